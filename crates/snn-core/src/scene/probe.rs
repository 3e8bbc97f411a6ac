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

    pub(crate) fn name(&self) -> &str {
        let (Self::Voltage { name, .. } | Self::Weight { name, .. }) = self;
        name
    }

    pub(crate) fn every(&self) -> f64 {
        let (Self::Voltage { every, .. } | Self::Weight { every, .. }) = self;
        *every
    }
}
