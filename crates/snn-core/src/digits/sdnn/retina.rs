//! Turns an image into spikes: a contrast filter, and then a latency code.

use std::sync::LazyLock;

use wide::f32x8;

use super::layer::Spike;
use super::{PIXELS, SIDE, STEPS};

const REACH: usize = 3;
/// The weights of the filter.
pub(super) const TAPS: usize = (2 * REACH + 1).pow(2);
/// A weaker response, in grey levels, makes no spike.
const CUT_OFF: f32 = 50.0;
const STRIDE: usize = SIDE + 8;

/// A difference of Gaussians with no mean and a centre of 1. Each row is padded to eight.
static FILTER: LazyLock<[[f32; 8]; 7]> = LazyLock::new(|| {
    let bell = |x: usize, y: usize| {
        let squared = (x.abs_diff(REACH).pow(2) + y.abs_diff(REACH).pow(2)) as f64;
        libm::exp(-squared / 2.0) - libm::exp(-squared / 8.0) / 4.0
    };
    let mean = (0..TAPS).map(|cell| bell(cell % 7, cell / 7)).sum::<f64>() / TAPS as f64;
    let weight = |x, y| if x < 7 { (bell(x, y) - mean) / (bell(REACH, REACH) - mean) } else { 0.0 };
    std::array::from_fn(|y| std::array::from_fn(|x| weight(x, y) as f32))
});

/// Map 0 is brighter than its surround and map 1 darker. Stronger contrast fires earlier.
pub(super) fn encode(image: &[u8; PIXELS], spikes: &mut Vec<Spike>) {
    let filter = FILTER.map(f32x8::from);
    let mut responses = [0.0f32; STRIDE * (SIDE + 2 * REACH)];
    // Most pixels are blank, so each inked one spreads its share.
    for (pixel, &ink) in image.iter().enumerate().filter(|&(_, &ink)| ink > 0) {
        for (row, weights) in filter.iter().enumerate() {
            if let Some(sums) =
                responses[(pixel / SIDE + row) * STRIDE + pixel % SIDE..].first_chunk_mut::<8>()
            {
                *sums = (f32x8::from(*sums) + *weights * f32::from(ink)).to_array();
            }
        }
    }

    // Keys sort by falling strength, and then by pixel.
    let mut keys: Vec<u64> = Vec::with_capacity(PIXELS);
    for pixel in 0..PIXELS {
        let response = responses[(pixel / SIDE + REACH) * STRIDE + pixel % SIDE + REACH];
        if response.abs() >= CUT_OFF {
            keys.push(
                u64::from(!response.abs().to_bits()) << 32
                    | (pixel as u64) << 1
                    | u64::from(response < 0.0),
            );
        }
    }
    keys.sort_unstable();
    spikes.clear();
    spikes.extend(keys.iter().enumerate().map(|(rank, &key)| {
        let pixel = (key as u32 >> 1) as usize;
        let (x, y, step) =
            ((pixel % SIDE) as u8, (pixel / SIDE) as u8, (STEPS * rank / keys.len()) as u8);
        Spike { x, y, step, map: (key & 1) as u16, potential: 0 }
    }));
}
