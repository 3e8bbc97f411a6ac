//! The work of reading an image.

use serde::{Deserialize, Serialize};

/// Operations, from the pixels to the answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "DigitCost"))]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    /// Spikes, those of the input included.
    pub spikes: f64,
    /// Additions of a weight: one for each spike and each synapse that it reaches.
    pub synaptic_operations: f64,
    /// One for each step and each neuron, branch or pixel that must be attended to in every step.
    /// A neuron without leak need not be: it changes only when a spike arrives.
    pub updates: f64,
    /// Multiply-adds in input filters and read-outs, which do not spike.
    pub multiply_adds: f64,
    /// The multiply-adds of an ordinary network with the same weights, which passes numbers once.
    pub ordinary_multiply_adds: f64,
}

impl Cost {
    /// Counts spikes that each reach the same number of synapses.
    pub(super) fn send(&mut self, spikes: usize, synapses: usize) {
        self.spikes += spikes as f64;
        self.synaptic_operations += spikes as f64 * synapses as f64;
    }

    /// The mean, if this is the sum over some images.
    pub fn per(self, images: usize) -> Self {
        let images = images.max(1) as f64;
        Self {
            spikes: self.spikes / images,
            synaptic_operations: self.synaptic_operations / images,
            updates: self.updates / images,
            multiply_adds: self.multiply_adds / images,
            ordinary_multiply_adds: self.ordinary_multiply_adds / images,
        }
    }
}
