//! Tracks the potential's posterior as a Gaussian with mean `m` and variance `q`:
//!
//! ```text
//! gamma = g0 exp(beta (m - u0 - theta) + beta² q / 2) the rate that it expects
//! dm/dt = -(m - u0)/tau + beta q (S(t) - gamma)       S is the spike train
//! dq/dt = -2 (q - sigma²)/tau - gamma beta² q²
//! ```

use super::SynapseModel;
use crate::error::check_range;
use crate::{Result, limits};

/// A substep drains at most this share of the variance. In one whole step it could turn negative.
const MOST_DRAINED: f64 = 0.1;

/// A substep raises the logarithm of the expected rate by at most this. Only a count far beyond
/// what the model expects meets this bound, and would overflow without it.
const MOST_RAISED: f64 = 30.0;

/// Estimates a presynaptic potential from its spikes.
#[derive(Debug, Clone)]
pub struct SynapseDecoder {
    model: SynapseModel,
    /// `m - u0`.
    deviation: f64,
    variance: f64,
    threshold: f64,
}

/// The posterior after each bin's spikes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Estimate {
    /// In mV, or in the units of the state.
    pub mean: Vec<f64>,
    /// In the square of those.
    pub variance: Vec<f64>,
}

impl Estimate {
    /// Adds later bins.
    pub fn append(&mut self, later: Self) {
        self.mean.extend(later.mean);
        self.variance.extend(later.variance);
    }
}

impl SynapseDecoder {
    /// Checks the model and starts from its prior.
    pub fn new(model: SynapseModel) -> Result<Self> {
        model.check()?;
        Ok(Self { model, deviation: 0.0, variance: model.sigma * model.sigma, threshold: 0.0 })
    }

    /// Returns to the prior.
    pub fn reset(&mut self) {
        (self.deviation, self.threshold) = (0.0, 0.0);
        self.variance = self.model.sigma * self.model.sigma;
    }

    /// Reads the spike count of each bin, going on from the last call.
    pub fn decode(&mut self, counts: &[u32]) -> Result<Estimate> {
        Self::check_length(counts.len())?;
        let (memory, adaptation_memory) = (self.model.memory(), self.model.adaptation_memory());
        let prior = self.model.sigma * self.model.sigma;
        let (mean, variance) = counts
            .iter()
            .map(|&count| {
                self.deviation *= memory;
                self.variance = prior + memory * memory * (self.variance - prior);
                self.threshold *= adaptation_memory;
                self.observe(count);
                self.threshold += self.model.adaptation * f64::from(count);
                (self.model.rest + self.deviation, self.variance)
            })
            .unzip();
        Ok(Estimate { mean, variance })
    }

    /// Refuses more bins than one call takes.
    pub fn check_length(bins: usize) -> Result<()> {
        check_range("counts", bins as f64, 0.0..=limits::BINS_PER_CALL as f64, "bins in one call")
    }

    fn observe(&mut self, count: u32) {
        let SynapseModel { beta, dt, .. } = self.model;
        let observed = f64::from(count) / dt;
        let mut left = dt;
        while left > 0.0 {
            let expected = self.model.expected_rate(self.deviation - self.threshold, self.variance);
            let sensitivity = beta * beta * self.variance;
            let haste = sensitivity * (expected / MOST_DRAINED).max(observed / MOST_RAISED);
            let substep = if haste * left <= 1.0 { left } else { 1.0 / haste };
            self.deviation += beta * self.variance * (observed - expected) * substep;
            self.variance -= expected * sensitivity * self.variance * substep;
            left -= substep;
        }
    }
}
