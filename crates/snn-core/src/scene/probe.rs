//! What a network records while it runs.

use serde::{Deserialize, Serialize};

/// Samples that `step` returns under the probe's `name`. It takes one at each multiple of `every`
/// ms, which rounds like a delay; the default is every step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Probe {
    /// The voltage, or another state `variable`, of some `neurons` of a population, or of all.
    Voltage {
        name: String,
        population: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        neurons: Option<Vec<u32>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        variable: Option<String>,
        #[serde(default)]
        every: f64,
    },
    /// A population's spikes since the last sample, in Hz per neuron.
    Rate {
        name: String,
        population: String,
        #[serde(default)]
        every: f64,
    },
    /// The weights of a projection's synapses onto some `targets`, or of all. The projection is
    /// named by its `id`, or as `from->to`.
    Weight {
        name: String,
        projection: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        targets: Option<Vec<u32>>,
        #[serde(default)]
        every: f64,
    },
}

impl Probe {
    /// One variable of all of a population's neurons at every step, under the variable's name.
    pub fn of(population: &str, variable: &str) -> Self {
        let (name, population) = (variable.into(), population.into());
        Self::Voltage {
            name,
            population,
            neurons: None,
            variable: Some(variable.into()),
            every: 0.0,
        }
    }

    /// The voltage of some of a population's neurons, or of all, at every step.
    pub fn voltage(population: &str, neurons: Option<Vec<u32>>) -> Self {
        let (name, population) = (format!("voltage of {population}"), population.into());
        Self::Voltage { name, population, neurons, variable: None, every: 0.0 }
    }

    /// What its samples are returned under.
    pub fn name(&self) -> &str {
        let (Self::Voltage { name, .. } | Self::Rate { name, .. } | Self::Weight { name, .. }) =
            self;
        name
    }

    pub(crate) fn every(&self) -> f64 {
        let (Self::Voltage { every, .. } | Self::Rate { every, .. } | Self::Weight { every, .. }) =
            self;
        *every
    }
}
