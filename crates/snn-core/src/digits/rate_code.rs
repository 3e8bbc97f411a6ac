//! Pixels that fire at a rate in proportion to their ink.

use wide::i16x8;

use super::{Cost, Image};
use crate::random::Stream;

/// Chances and phases count in parts of this.
const WHOLE: f32 = 32_767.0;

pub(super) struct RateCode {
    /// Those with ink.
    pixels: Vec<u16>,
    chances: Vec<i16x8>,
    /// For a regular code.
    phases: Option<Vec<i16x8>>,
    stream: Stream,
    fired: Vec<u16>,
}

/// The noise of reading an image. It depends on the image alone, so the answer does too.
pub(super) fn noise_for(image: &Image) -> Stream {
    Stream::new(u32::from_le_bytes(super::file::checksum(image)).into(), &["reading"])
}

fn fractions(stream: &mut Stream) -> i16x8 {
    bytemuck::cast::<_, i16x8>(stream.lanes()) & i16x8::splat(i16::MAX)
}

impl RateCode {
    /// In each step a pixel with full ink fires with this `chance`.
    pub fn poisson(image: &Image, chance: f32, stream: &mut Stream) -> Self {
        let pixels = Vec::from_iter((0..).zip(image).filter(|lit| *lit.1 > 0).map(|lit| lit.0));
        let mut chances = vec![i16x8::ZERO; pixels.len().div_ceil(8)];
        for (part, &pixel) in
            bytemuck::cast_slice_mut::<_, i16>(&mut chances).iter_mut().zip(&pixels)
        {
            *part = (f32::from(image[usize::from(pixel)]) * (chance * WHOLE / 255.0)) as i16;
        }
        let stream = Stream::new(stream.bits(), &[]);
        Self { pixels, chances, phases: None, stream, fired: Vec::new() }
    }

    /// The same rates with even intervals, and a random phase for each pixel.
    pub fn regular(image: &Image, chance: f32, stream: &mut Stream) -> Self {
        let code = Self::poisson(image, chance, stream);
        Self { phases: Some(code.chances.iter().map(|_| fractions(stream)).collect()), ..code }
    }

    /// The pixels that fire in the next step. Each reaches this many `synapses`.
    pub fn step(&mut self, synapses: usize, cost: &mut Cost) -> &[u16] {
        self.fired.clear();
        for (group, &chances) in self.chances.iter().enumerate() {
            let draws = match &mut self.phases {
                Some(phases) => {
                    phases[group] = (phases[group] + chances) & i16x8::splat(i16::MAX);
                    phases[group]
                }
                None => fractions(&mut self.stream),
            };
            let mut firing = draws.simd_lt(chances).to_bitmask();
            while firing != 0 {
                self.fired.push(self.pixels[8 * group + firing.trailing_zeros() as usize]);
                firing &= firing - 1;
            }
        }
        cost.send(self.fired.len(), synapses);
        cost.updates += self.pixels.len() as f64;
        &self.fired
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_binomial_or_within_one_of_the_mean() {
        let image: Image = std::array::from_fn(|pixel| [0, 51, 255][pixel % 3]);
        let stream = &mut Stream::new(1, &[]);
        let codes =
            [RateCode::poisson(&image, 0.5, stream), RateCode::regular(&image, 0.5, stream)];
        let [random, regular] = codes.map(|mut code| {
            let mut counts = vec![0.0; image.len()];
            for _ in 0..1000 {
                code.step(1, &mut Cost::default())
                    .iter()
                    .for_each(|&at| counts[usize::from(at)] += 1.0);
            }
            counts
        });
        let mean = |pixel: usize| [0.0f64, 100.0, 500.0][pixel % 3];
        assert!((0..image.len()).all(|pixel| (regular[pixel] - mean(pixel)).abs() <= 1.0));
        let faint = Vec::from_iter(random.iter().skip(1).step_by(3));
        let variance = faint.iter().map(|&&count| (count - 100.0) * (count - 100.0)).sum::<f64>();
        assert!((variance / faint.len() as f64 / 90.0 - 1.0).abs() < 0.25);
    }
}
