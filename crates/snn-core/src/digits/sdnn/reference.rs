//! The fast layers against their definitions, written out with no thought for speed.

use super::layer::{Kernels, Spike, Spiking};
use super::summing::Summing;
use super::{PIXELS, SIDE, STEPS, retina};
use crate::random::Stream;

fn blots(stream: &mut Stream) -> [u8; PIXELS] {
    std::array::from_fn(|_| if stream.uniform() < 0.3 { stream.below(256) as u8 } else { 0 })
}

fn potential(kernels: &Kernels, input: &[Spike], [x, y, map, step]: [usize; 4]) -> u32 {
    let weight = |spike: &Spike| {
        let [column, row] = [(spike.x, x), (spike.y, y)]
            .map(|(at, centre)| (usize::from(at) + 2).checked_sub(centre).filter(|&tap| tap < 5));
        Some(u32::from(
            kernels.weights
                [((usize::from(spike.map) * 5 + row?) * 5 + column?) * kernels.maps + map],
        ))
    };
    input.iter().filter(|spike| usize::from(spike.step) <= step).filter_map(weight).sum()
}

fn trial(seed: u64, weight: fn(&mut Stream) -> u8) -> (Kernels, Vec<Spike>) {
    let (mut stream, mut input) = (Stream::new(seed, &[]), Vec::new());
    retina::encode(&blots(&mut stream), &mut input);
    (
        Kernels {
            inputs: 2,
            maps: 64,
            weights: (0..64 * 50).map(|_| weight(&mut stream)).collect(),
        },
        input,
    )
}

#[test]
fn the_latency_code_ranks_the_filtered_image() {
    let (image, mut spikes) = (blots(&mut Stream::new(1, &[])), Vec::new());
    retina::encode(&image, &mut spikes);
    let offsets = || (-3..=3).flat_map(|y| (-3..=3).map(move |x| (x, y)));
    let bell = |(x, y): (i32, i32)| {
        libm::exp(-f64::from(x * x + y * y) / 2.0)
            - libm::exp(-f64::from(x * x + y * y) / 8.0) / 4.0
    };
    let mean = offsets().map(bell).sum::<f64>() / 49.0;
    let response = |x: i32, y: i32| {
        let inside = offsets().filter(|(right, down)| {
            (0..28).contains(&(x + right)) && (0..28).contains(&(y + down))
        });
        let part = |at: (i32, i32)| {
            (bell(at) - mean) * f64::from(image[((y + at.1) * 28 + x + at.0) as usize])
        };
        inside.map(part).sum::<f64>() / (bell((0, 0)) - mean)
    };
    assert_eq!(
        spikes.len(),
        (0..784).filter(|pixel| response(pixel % 28, pixel / 28).abs() >= 50.0).count()
    );
    let mut last = f64::INFINITY;
    for (rank, spike) in spikes.iter().enumerate() {
        let contrast =
            response(spike.x.into(), spike.y.into()) * [1.0, -1.0][usize::from(spike.map)];
        assert!((50.0..last + 1e-3).contains(&contrast));
        assert_eq!(usize::from(spike.step), STEPS * rank / spikes.len());
        last = contrast;
    }
}

#[test]
fn each_position_fires_its_strongest_map_once_at_the_first_crossing() {
    let ((kernels, input), mut output) = (trial(2, |stream| stream.below(256) as u8), Vec::new());
    Spiking::new(&kernels, SIDE, 9).run(&input, &mut output);
    assert!((100..PIXELS).contains(&output.len()));
    for (x, y) in (0..PIXELS).map(|pixel| (pixel % SIDE, pixel / SIDE)) {
        let near = Vec::from_iter(
            input.iter().copied().filter(|spike| usize::from(spike.y).abs_diff(y) < 3),
        );
        let strongest = |step| {
            (0..64)
                .rev()
                .map(|map| (step, map, potential(&kernels, &near, [x, y, map, step])))
                .max_by_key(|one| one.2)
        };
        let expected = (0..STEPS).filter_map(strongest).find(|one| one.2 >= 9 * 255);
        let here = output.iter().filter(|spike| [spike.x, spike.y] == [x as u8, y as u8]);
        let fired = here.map(|spike| (spike.step.into(), spike.map.into(), spike.potential as u32));
        assert_eq!(Vec::from_iter(fired), Vec::from_iter(expected));
    }
}

#[test]
fn final_potentials_are_right_for_decided_and_for_undecided_kernels() {
    let decided = |stream: &mut Stream| 255 * u8::from(stream.uniform() < 0.3);
    for ((kernels, input), parts) in
        [(trial(3, decided), 8), (trial(4, |stream| 190 + stream.below(30) as u8), 3)]
    {
        let mut layer = Summing::new(&kernels, SIDE);
        assert_eq!(layer.parts(), parts);
        for (cell, &level) in layer.run(&input).iter().enumerate().step_by(7) {
            let exact =
                potential(&kernels, &input, [cell / 64 % SIDE, cell / 64 / SIDE, cell % 64, STEPS]);
            assert!((f64::from(level) - f64::from(exact * u32::from(parts)) / 255.0).abs() <= 0.5);
        }
    }
}
