use snn_core::decoding::Method::{Bootstrap, Snpf};
use snn_core::decoding::dimension::Observation::{self, Diffusion, Spikes};
use snn_core::decoding::dimension::{Trial, particles_at};
use snn_core::decoding::{Filter, Method};
use snn_core::statistics::median;

use crate::{near, row};

fn error(seen: Observation, method: Method, dimensions: usize, particles: u32, seed: u64) -> f64 {
    let bins = 200 + 100 * (2000 / dimensions).max(50);
    Trial::new(seen.model(dimensions), Filter::new(method, particles, seed))
        .unwrap()
        .run(bins)
        .error()
}

fn with_32_particles(columns: std::ops::Range<usize>) {
    for (seen, method, source) in [
        (Diffusion, Bootstrap, [0.53, 0.68, 0.99, 1.16]),
        (Diffusion, Snpf, [0.53, 0.56, 0.66, 0.76]),
        (Spikes, Bootstrap, [0.46, 0.62, 0.94, 1.11]),
        (Spikes, Snpf, [0.45, 0.50, 0.62, 0.72]),
    ] {
        for column in columns.clone() {
            let dimensions = [1, 10, 40, 80][column];
            let ours =
                (1..=4).map(|seed| error(seen, method, dimensions, 32, seed)).sum::<f64>() / 4.0;
            near(
                &format!("{seen:?}, {method:?}, d {dimensions}, error with 32"),
                ours,
                source[column],
                0.05,
            );
        }
    }
}

#[test]
fn error_grows_with_dimension() {
    with_32_particles(0..3);
}

#[test]
#[ignore = "slow"]
fn error_in_80_dimensions() {
    with_32_particles(3..4);
    for (seen, source) in [(Diffusion, 0.754), (Spikes, 0.716)] {
        near(
            &format!("{seen:?}, Bootstrap, d 80, error with 4096"),
            error(seen, Bootstrap, 80, 4096, 1),
            source,
            0.05,
        );
    }
}

#[test]
#[ignore = "slow"]
fn particles_needed() {
    let table: [(_, _, &[f64]); 4] = [
        (Diffusion, Bootstrap, &[5.0, 6.0, 11.0, 23.0, 76.0, 304.0]),
        (Diffusion, Snpf, &[4.0, 5.0, 6.0, 8.0, 13.0, 19.0, 38.0]),
        (Spikes, Bootstrap, &[5.0, 7.0, 13.0, 27.0, 91.0, 724.0]),
        (Spikes, Snpf, &[4.0, 5.0, 7.0, 10.0, 16.0, 27.0, 54.0]),
    ];
    for (seen, method, source) in table {
        for (dimensions, &source) in [1, 2, 5, 10, 20, 40, 80].into_iter().zip(source) {
            let needed = |seed| {
                let suffices = |&particles: &u32| {
                    error(seen, method, dimensions, particles, seed) <= seen.good_enough()
                };
                f64::from((4..48).map(particles_at).find(suffices).unwrap())
            };
            let factor = if (method, dimensions) == (Bootstrap, 40) { 2.0 } else { 1.5 };
            let name = format!("{seen:?}, {method:?}, d {dimensions}, particles needed");
            row(
                &name,
                median(&[1, 2, 3].map(needed)).unwrap(),
                source,
                source / factor..=source * factor,
            );
        }
    }
}
