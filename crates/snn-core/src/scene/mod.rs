//! Scenes: populations and the projections between them, as in PyNN.

mod board;
mod grid;
mod input;
mod model;
mod probe;
mod projection;
mod size;
mod spread;
mod validate;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use board::{Note, Playback};
pub use grid::Grid;
pub(crate) use grid::Layout;
pub use input::Input;
pub use model::Field;
pub use model::{AdaptiveLif, Adex, HodgkinHuxley, Izhikevich, Lif, Model, PerfectIntegrator};
pub use probe::Probe;
pub(crate) use projection::reach;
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
    /// What the sandbox calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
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
    /// What to record besides spikes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub probes: Vec<Probe>,
    /// Text on the sandbox's stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// How the sandbox plays it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playback: Option<Playback>,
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
    /// Voltages at the start, in mV. Default: at rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub v_init: Option<Spread>,
    /// What drives each neuron from outside the network.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// Where its neurons are. Default: one row with a spacing of 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// Its middle on the sandbox's stage, in pixels with y running down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    /// The key that fires it in the sandbox.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<char>,
}

impl Scene {
    /// A scene with the default step.
    pub fn new(seed: u64, populations: Vec<Population>, projections: Vec<Projection>) -> Self {
        Self {
            version: VERSION,
            seed,
            dt: default_dt(),
            populations,
            projections,
            probes: Vec::new(),
            title: None,
            notes: Vec::new(),
            playback: None,
        }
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

    /// Gives each projection the `id` that it has by default, so that no edit can shift it.
    pub fn name_projections(&mut self) {
        let identity = |name: &str| {
            self.populations
                .iter()
                .find(|one| one.name == name)
                .map_or(name, |one| one.identity())
                .to_owned()
        };
        let family = |one: &Projection| format!("{}->{}", identity(&one.from), identity(&one.to));
        let ids = crate::network::default_identities(
            self.projections.iter().map(|one| (one.id.as_deref(), family(one))),
        );
        for (projection, id) in self.projections.iter_mut().zip(ids) {
            if projection.id.is_none() {
                // A probe calls it by its ends' names, which may differ from their identities.
                let called = format!("{}->{}", projection.from, projection.to);
                for probe in &mut self.probes {
                    if let Probe::Weight { projection, .. } = probe
                        && *projection == called
                    {
                        projection.clone_from(&id);
                    }
                }
            }
            projection.id = Some(id);
        }
    }

    /// Checks the scene and says how large its network would be, without building it.
    pub fn size(&self) -> Result<Size> {
        Ok(ValidScene::new(self.clone())?.size)
    }
}

impl Population {
    /// A population at rest, without inputs.
    pub fn new(name: &str, size: u32, model: impl Into<Model>) -> Self {
        let (name, model) = (name.into(), model.into());
        Self {
            id: None,
            name,
            size,
            model,
            v_init: None,
            inputs: Vec::new(),
            grid: None,
            at: None,
            key: None,
        }
    }

    /// The same population with one more input.
    pub fn with_input(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    /// Where a state variable is among its model's.
    pub(crate) fn variable_index(&self, variable: &str) -> Result<usize> {
        let known = self.model.variables();
        if known.is_empty() {
            return Err(Error::new(
                "population",
                format!("{:?} is a spike source and has no voltage", self.name),
            ));
        }
        let index = known.iter().position(|&one| one == variable);
        index.ok_or_else(|| Error::not_among("variable", variable, known.iter().copied()))
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout::new(self.size, self.grid)
    }

    /// Whether all its neurons have the same parameters and constant current.
    pub(crate) fn is_uniform(&self) -> bool {
        let has_own_current = |input: &Input| matches!(input, Input::Current { amplitude, .. } if amplitude.shared().is_none());
        self.model.fields().iter().all(|(_, spread)| spread.shared().is_some())
            && !self.inputs.iter().any(has_own_current)
    }

    /// What it is known by through edits.
    pub fn identity(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.name)
    }
}
