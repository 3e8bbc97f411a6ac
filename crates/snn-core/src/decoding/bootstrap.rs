//! The bootstrap filter: particles move by the prior and are weighted by the likelihood.

use wide::f32x4;

use super::cloud::{Cloud, flat, flat_mut};
use crate::random::Stream;

/// Replaces uneven particles with copies of the heavy ones.
#[derive(Debug, Clone, Default)]
pub(super) struct Resampler {
    /// Each particle's ancestor, if the last bin began by resampling. Otherwise empty.
    pub ancestors: Vec<u32>,
    spare: Vec<f32x4>,
}

impl Resampler {
    /// Resamples systematically, once fewer than half of the particles count.
    pub fn renew(&mut self, cloud: &mut Cloud, logs: &mut [f32x4], stream: &mut Stream) {
        self.ancestors.clear();
        let count = cloud.count;
        if cloud.effective_size() >= count as f64 / 2.0 {
            return;
        }
        // Each particle marks its first copy, and the marks are then spread to the right.
        self.ancestors.resize(count + 1, 0);
        let mut copies = stream.uniform();
        for (particle, &weight) in (0..).zip(&flat(&cloud.weights)[..count]) {
            self.ancestors[(copies as usize).min(count)] = particle;
            copies += f64::from(weight) * count as f64;
        }
        self.ancestors.truncate(count);
        (1..count)
            .for_each(|at| self.ancestors[at] = self.ancestors[at].max(self.ancestors[at - 1]));
        self.spare.resize(logs.len(), f32x4::ZERO);
        for row in &mut cloud.positions {
            for (copy, &ancestor) in flat_mut(&mut self.spare).iter_mut().zip(&self.ancestors) {
                *copy = flat(row)[ancestor as usize];
            }
            std::mem::swap(row, &mut self.spare);
        }
        logs.fill(f32x4::ZERO);
    }
}
