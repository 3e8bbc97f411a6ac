//! Draws a potential and its spikes from the model.

use super::SynapseModel;
use crate::Result;
use crate::random::Stream;

/// A simulated presynaptic neuron. It starts from the stationary distribution.
#[derive(Debug, Clone)]
pub struct PresynapticNeuron {
    model: SynapseModel,
    deviation: f64,
    threshold: f64,
    // Separate, so that a seed gives the same potential whatever the rate is.
    noise: Stream,
    spikes: Stream,
}

/// What the neuron did in each bin.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Recording {
    /// In mV.
    pub potential: Vec<f64>,
    /// Spikes.
    pub counts: Vec<u32>,
}

impl PresynapticNeuron {
    /// Checks the model.
    pub fn new(model: SynapseModel, seed: u64) -> Result<Self> {
        model.check()?;
        let [mut noise, spikes] = ["potential", "spikes"].map(|name| Stream::new(seed, &[name]));
        Ok(Self { model, deviation: model.sigma * noise.normal(), threshold: 0.0, noise, spikes })
    }

    /// Runs on for `bins`. The potential is stepped exactly.
    pub fn record(&mut self, bins: usize) -> Recording {
        let model = &self.model;
        let (memory, adaptation_memory) = (model.memory(), model.adaptation_memory());
        let kick = model.sigma * (1.0 - memory * memory).sqrt();
        let (potential, counts) = (0..bins)
            .map(|_| {
                self.deviation = memory * self.deviation + kick * self.noise.normal();
                self.threshold *= adaptation_memory;
                let rate = model.expected_rate(self.deviation - self.threshold, 0.0);
                let count = self.spikes.poisson(rate * model.dt);
                self.threshold += model.adaptation * f64::from(count);
                (model.rest + self.deviation, count)
            })
            .unzip();
        Recording { potential, counts }
    }
}
