//! Random numbers that are the same on every platform.
//!
//! The distributions are written on `libm`, because `rand_distr` moves to the platform's maths as
//! soon as any crate in the build enables `num-traits/std`.

use std::hash::Hasher;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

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

    /// Exponential with mean 1.
    pub fn exponential(&mut self) -> f64 {
        -libm::log(1.0 - self.uniform())
    }

    /// Standard normal, by Box and Muller's method.
    pub fn normal(&mut self) -> f64 {
        (2.0 * self.exponential()).sqrt() * libm::cos(std::f64::consts::TAU * self.uniform())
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
