//! Random numbers that are the same on every platform.
//!
//! The distributions are written on `libm`, because `rand_distr` moves to the platform's maths as
//! soon as any crate in the build enables `num-traits/std`.

use std::hash::Hasher;
use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use wide::{f32x4, u32x4};

use crate::vector::{all, ln, sin_cos, unit_interval};

const LAYERS: usize = 256;
/// Where the tail begins if the layers are to end at the bell's top.
const TAIL: f64 = 3.654_152_885_361_009;

/// The half widths of layers of equal area that cover the bell. The first includes the tail.
static ZIGGURAT: LazyLock<[f64; LAYERS + 1]> = LazyLock::new(|| {
    let tail_area =
        std::f64::consts::FRAC_PI_2.sqrt() * libm::erfc(TAIL / std::f64::consts::SQRT_2);
    let area = TAIL * bell(TAIL) + tail_area;
    let mut edges = [0.0; LAYERS + 1];
    (edges[0], edges[1]) = (area / bell(TAIL), TAIL);
    for layer in 2..LAYERS {
        let below = edges[layer - 1];
        edges[layer] = (-2.0 * libm::log(area / below + bell(below))).sqrt();
    }
    edges
});

fn bell(x: f64) -> f64 {
    libm::exp(-x * x / 2.0)
}

/// One of a seed's independent streams.
#[derive(Debug, Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream that belongs to `names`. It does not depend on what other streams exist.
    pub fn new(seed: u64, names: &[&str]) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&seed.to_le_bytes());
        for name in names {
            hasher.write(name.as_bytes());
            // Never part of UTF-8, so names cannot run together.
            hasher.write(&[0xff]);
        }
        Self(Xoshiro256PlusPlus::seed_from_u64(hasher.finish()))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// 32 random bits in each lane.
    #[inline(always)]
    pub(crate) fn lanes(&mut self) -> u32x4 {
        bytemuck::cast([self.bits(), self.bits()])
    }

    /// Fills `values` with standard normal numbers, eight at a time, by Box and Muller's method.
    /// None is beyond 5.8.
    pub(crate) fn normals(&mut self, values: &mut [f32x4]) {
        // In a copy, the generator's state can stay in registers.
        let mut stream = self.clone();
        for pair in values.chunks_mut(2) {
            let (length, turn) = (stream.lanes(), stream.lanes());
            let radius = (all(-2.0) * ln(unit_interval(length))).sqrt();
            let [sine, cosine] =
                sin_cos((unit_interval(turn) - all(0.5)) * all(std::f32::consts::PI));
            // The angle covers half a circle, and a spare bit picks the half.
            pair[pair.len() - 1] = (radius * cosine) ^ bytemuck::cast::<_, f32x4>(turn << 31);
            pair[0] = radius * sine;
        }
        *self = stream;
    }

    /// Uniform from 0 up to, but not including, 1.
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// Uniform from `low` to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// A whole number below `bound`, which is at least 1.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.random_range(0..bound)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last as u32 + 1) as usize));
    }

    /// Exponential with mean 1.
    pub fn exponential(&mut self) -> f64 {
        -libm::log(1.0 - self.uniform())
    }

    /// Standard normal, by Marsaglia and Tsang's ziggurat.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        let edges = &*ZIGGURAT;
        loop {
            let bits = self.bits();
            let layer = bits as usize % LAYERS;
            let x = (bits as i64 >> 11) as f64 / (1u64 << 52) as f64 * edges[layer];
            if x.abs() < edges[layer + 1] {
                return x;
            }
            if let Some(x) = self.normal_at_edge(layer, x) {
                return x;
            }
        }
    }

    /// Settles a point in the part of a layer that the bell only partly covers.
    #[cold]
    fn normal_at_edge(&mut self, layer: usize, x: f64) -> Option<f64> {
        if layer > 0 {
            let height = self.between(bell(ZIGGURAT[layer]), bell(ZIGGURAT[layer + 1]));
            return (height < bell(x)).then_some(x);
        }
        loop {
            let beyond = self.exponential() / TAIL;
            if 2.0 * self.exponential() > beyond * beyond {
                return Some((TAIL + beyond).copysign(x));
            }
        }
    }

    /// A Poisson count: the arrivals of a unit-rate process before `mean`. It costs by the count.
    pub fn poisson(&mut self, mean: f64) -> u32 {
        let mut count = 0;
        let mut time = self.exponential();
        while time < mean {
            count += 1;
            time += self.exponential();
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAWS: f64 = 4e6;

    #[test]
    fn normal_draws_follow_the_error_function_into_the_tail() {
        let mut stream = Stream::new(1, &[]);
        let draws: Vec<f64> = (0..DRAWS as usize).map(|_| stream.normal()).collect();
        assert_normal(&draws);
        let mut vectors = vec![f32x4::ZERO; DRAWS as usize / 4];
        stream.normals(&mut vectors);
        assert_normal(&Vec::from_iter(
            vectors.iter().flat_map(|four| four.to_array().map(f64::from)),
        ));
    }

    fn assert_normal(draws: &[f64]) {
        for level in [-4.0, -2.0, -0.1, 0.0, 0.2, 1.0, 3.0, 3.7, 4.2] {
            let share = libm::erfc(level / std::f64::consts::SQRT_2) / 2.0;
            let above = draws.iter().filter(|&&draw| draw > level).count() as f64;
            assert!(
                (above - DRAWS * share).abs() < 4.0 * (DRAWS * share * (1.0 - share)).sqrt(),
                "{level}"
            );
        }
    }
}
