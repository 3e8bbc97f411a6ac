//! Oriented filters that compete, and whose winners fire once: the stronger, the earlier.

use std::f32::consts::PI;
use std::sync::LazyLock;

use wide::f32x4;

use super::STEPS;
use crate::digits::{Cost, Image, PIXELS, SIDE};

const SIZES: [usize; 4] = [3, 5, 7, 9];
/// Four sizes, four orientations, every pixel.
pub const UNITS: usize = 16 * PIXELS;
const LEAST_INK: u8 = 103;
const WEAKEST: f32 = 0.2;
/// A response that fires at once.
const STRONGEST: f32 = 1.4;
/// The widest kernel reaches this far, blurred.
const MARGIN: usize = 5;
const PADDED: usize = SIDE + 2 * MARGIN;

/// For each size, with an orientation in each lane. Blurring has widened each by two.
static KERNELS: LazyLock<[Vec<f32x4>; 4]> = LazyLock::new(|| {
    SIZES.map(|size| {
        let [a, b, c, d] = [0.0, 0.25, 0.5, 0.75].map(|turn| kernel(size, turn * PI));
        (0..a.len()).map(|at| f32x4::from_array([a[at], b[at], c[at], d[at]])).collect()
    })
});

fn kernel(size: usize, angle: f32) -> Vec<f32> {
    let wavelength = 2.0 * size as f32 / (4.0 - 0.025 * (size as f32 - 7.0));
    let (width, (sine, cosine)) = (0.8 * wavelength, libm::sincosf(angle));
    let value = |at: usize| {
        let [x, y] = [at % size, at / size].map(|along| along as f32 - (size / 2) as f32);
        let (across, along) = (x * cosine - y * sine, x * sine + y * cosine);
        let bell = libm::expf(-(across * across + 0.09 * along * along) / (2.0 * width * width));
        let is_inside = 4.0 * (x * x + y * y) <= (size * size) as f32;
        f32::from(is_inside) * bell * libm::cosf(2.0 * PI * across / wavelength)
    };
    let mean = (0..size * size).map(value).sum::<f32>() / (size * size) as f32;
    let values = Vec::from_iter((0..size * size).map(|at| value(at) - mean));
    let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
    let mut blurred = vec![0.0; (size + 2).pow(2)];
    for (at, value) in values.iter().enumerate() {
        for shift in 0..9 {
            blurred[(at / size + shift / 3) * (size + 2) + at % size + shift % 3] +=
                value / (9.0 * length);
        }
    }
    blurred
}

/// A unit's spike.
#[derive(Debug, Clone, Copy)]
pub struct Spike {
    /// When it fires.
    pub step: u8,
    /// Counted as `[size][row][column][orientation]`.
    pub unit: u16,
}

/// An image's spikes, in order of step.
pub fn encode(image: &Image, cost: &mut Cost) -> Vec<Spike> {
    let events = Vec::from_iter((0..PIXELS).filter(|&pixel| image[pixel] >= LEAST_INK));
    let (mut spikes, mut maps) = (Vec::new(), vec![f32x4::ZERO; PADDED * PADDED]);
    cost.send(events.len(), KERNELS.iter().map(|kernel| 4 * kernel.len()).sum());
    for (index, (size, kernel)) in SIZES.into_iter().zip(&*KERNELS).enumerate() {
        cost.ordinary_multiply_adds += (PIXELS * 4 * kernel.len()) as f64;
        maps.fill(f32x4::ZERO);
        let corner = |pixel: usize, reach| {
            (pixel / SIDE + MARGIN - reach) * PADDED + pixel % SIDE + MARGIN - reach
        };
        for &pixel in &events {
            for (sums, row) in
                maps[corner(pixel, size / 2 + 1)..].chunks_mut(PADDED).zip(kernel.chunks(size + 2))
            {
                sums.iter_mut().zip(row).for_each(|(sum, &weights)| *sum += weights);
            }
        }
        maps.iter_mut().for_each(|response| *response = response.abs());
        let across = running_highest(&maps, size, 1);
        let highest = running_highest(&across, size, PADDED);
        for pixel in 0..PIXELS {
            let response = maps[corner(pixel, 0)];
            let bar = highest[corner(pixel, size / 2)].fast_max(f32x4::splat(WEAKEST));
            let winners = response.simd_ge(bar).to_bitmask();
            for lane in (0..4).filter(|lane| winners >> lane & 1 == 1) {
                let delay = 1.0 - response.to_array()[lane] / STRONGEST;
                let unit = (4 * (index * PIXELS + pixel) + lane) as u16;
                spikes.push(Spike { step: (delay * STEPS as f32) as u8, unit });
            }
        }
    }
    cost.updates += UNITS as f64;
    spikes.sort_by_key(|spike| spike.step);
    spikes
}

/// From each place on, the highest of `count` values that lie `stride` apart.
fn running_highest(values: &[f32x4], count: usize, stride: usize) -> Vec<f32x4> {
    let mut highest = values.to_vec();
    for shift in 1..count {
        highest
            .iter_mut()
            .zip(&values[shift * stride..])
            .for_each(|(most, &value)| *most = most.fast_max(value));
    }
    highest
}
