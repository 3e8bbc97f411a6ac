//! Scenes: populations and the projections between them, as in PyNN.

mod model;
mod projection;
mod size;
mod spread;
mod validate;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use model::{Lif, Model, PerfectIntegrator};
pub use projection::{Connect, Plasticity, Projection, Synapse};
pub use size::Size;
pub use spread::{Distribution, Spread};
pub(crate) use validate::ValidScene;

use crate::{Error, Result, config};

/// The version of the scene format that this release writes.
pub const VERSION: u32 = 1;

/// A network and what drives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// The format's version. Default 1.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Decides everything random. Default 1.
    #[serde(default = "default_seed")]
    pub seed: u64,
    /// The step in ms. Default 0.1.
    #[serde(default = "default_dt")]
    pub dt: f64,
    /// Neurons are numbered through these in order.
    pub populations: Vec<Population>,
    /// Connections between populations.
    #[serde(default)]
    pub projections: Vec<Projection>,
}

fn first_version() -> u32 {
    1
}

fn default_seed() -> u64 {
    1
}

fn default_dt() -> f64 {
    0.1
}

/// Neurons of one model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Population {
    /// Its identity through edits, so that it can be renamed. Default: its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What projections and callers call it.
    pub name: String,
    /// The number of neurons.
    pub size: u32,
    /// How they behave.
    pub model: Model,
    /// Voltages at the start, in mV. Default: `v_rest`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub v_init: Option<Spread>,
    /// What drives each neuron from outside the network.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
}

/// A drive to every neuron of a population.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Input {
    /// A constant current.
    Current {
        /// Its identity through edits.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        /// In nA.
        amplitude: f64,
    },
    /// A current that is 0 at first and takes each amplitude from its time on.
    StepCurrent {
        /// Its identity through edits.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        /// In ms, rising. They round up to a step.
        times: Vec<f64>,
        /// In nA, one for each time.
        amplitudes: Vec<f64>,
    },
    /// An independent Poisson train for each neuron.
    Poisson {
        /// Its identity through edits, which also names its random stream.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        /// In Hz.
        rate: f64,
        /// What a spike does.
        synapse: Synapse,
        /// In the synapse's unit.
        weight: f64,
    },
}

impl Scene {
    /// A scene with the default step.
    pub fn new(seed: u64, populations: Vec<Population>, projections: Vec<Projection>) -> Self {
        Self { version: VERSION, seed, dt: default_dt(), populations, projections }
    }

    /// Reads a scene file.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        Self::from_value(value.map_err(|error| Error::new("scene", format!("not JSON: {error}")))?)
    }

    /// Reads a scene that is already parsed.
    pub fn from_value(value: Value) -> Result<Self> {
        // First, because a newer file's new fields would be reported as misspelt.
        if let Some(version) = value.get("version").and_then(Value::as_u64) {
            validate::version(version)?;
        }
        config::from_value("scene", value)
    }

    /// Checks the scene and says how large its network would be, without building it.
    pub fn size(&self) -> Result<Size> {
        Ok(ValidScene::new(self.clone())?.size)
    }
}

impl Population {
    /// A population at rest, without inputs.
    pub fn new(name: &str, size: u32, model: Model) -> Self {
        Self { id: None, name: name.into(), size, model, v_init: None, inputs: Vec::new() }
    }

    /// The same population with one more input.
    pub fn with_input(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    pub(crate) fn identity(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.name)
    }
}

impl Input {
    /// A constant current of `amplitude` nA.
    pub fn current(amplitude: f64) -> Self {
        Self::Current { id: None, amplitude }
    }

    /// A current that takes each amplitude from its time on.
    pub fn steps(changes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (times, amplitudes) = changes.into_iter().unzip();
        Self::StepCurrent { id: None, times, amplitudes }
    }

    /// Poisson spikes at `rate` Hz.
    pub fn poisson(rate: f64, synapse: Synapse, weight: f64) -> Self {
        Self::Poisson { id: None, rate, synapse, weight }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        let (Self::Current { id, .. } | Self::StepCurrent { id, .. } | Self::Poisson { id, .. }) =
            self;
        id.as_deref()
    }

    pub(crate) fn synapse(&self) -> Option<Synapse> {
        match self {
            Self::Poisson { synapse, .. } => Some(*synapse),
            _ => None,
        }
    }
}
