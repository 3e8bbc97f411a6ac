//! What drives a population from outside the network.

use serde::{Deserialize, Serialize};

use super::{Spread, Synapse};

/// A drive to every neuron of a population. Each kind may have an `id`, which is its identity
/// through edits and names its random stream. Times are in ms and round up to a step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Input {
    /// A constant current of `amplitude` nA.
    Current {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        amplitude: Spread,
    },
    /// A current that is 0 at first and takes each of `amplitudes` nA from its time on.
    StepCurrent {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        times: Vec<f64>,
        amplitudes: Vec<f64>,
    },
    /// `amplitude` nA for `duration` from `start`, and again every `period` if there is one.
    Pulse {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        amplitude: f64,
        start: f64,
        duration: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        period: Option<f64>,
    },
    /// A current that rises evenly from 0 at `start` to `amplitude` nA after `duration`, and stays.
    Ramp {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        amplitude: f64,
        start: f64,
        duration: f64,
    },
    /// `amplitude` nA times the sine of `frequency` Hz, which starts at `phase` degrees.
    Sine {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        amplitude: f64,
        frequency: f64,
        #[serde(default)]
        phase: f64,
    },
    /// A white noise current for each neuron. Its mean over 1 ms has the deviation `sigma` nA,
    /// whatever `dt` is.
    Noise {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        sigma: f64,
    },
    /// An independent Poisson train of `rate` Hz for each neuron.
    Poisson {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        rate: f64,
        synapse: Synapse,
        weight: f64,
    },
    /// One spike that has just reached each neuron at time 0: a synapse's starting state.
    InitialSpike {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        synapse: Synapse,
        weight: Spread,
    },
}

impl Input {
    /// A constant current in nA.
    pub fn current(amplitude: impl Into<Spread>) -> Self {
        Self::Current { id: None, amplitude: amplitude.into() }
    }

    /// A current that takes each amplitude from its time on.
    pub fn steps(changes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (times, amplitudes) = changes.into_iter().unzip();
        Self::StepCurrent { id: None, times, amplitudes }
    }

    /// One pulse of current.
    pub fn pulse(amplitude: f64, start: f64, duration: f64) -> Self {
        Self::Pulse { id: None, amplitude, start, duration, period: None }
    }

    /// A white noise current.
    pub fn noise(sigma: f64) -> Self {
        Self::Noise { id: None, sigma }
    }

    /// Poisson spikes at `rate` Hz.
    pub fn poisson(rate: f64, synapse: Synapse, weight: f64) -> Self {
        Self::Poisson { id: None, rate, synapse, weight }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        let (Self::Current { id, .. }
        | Self::StepCurrent { id, .. }
        | Self::Pulse { id, .. }
        | Self::Ramp { id, .. }
        | Self::Sine { id, .. }
        | Self::Noise { id, .. }
        | Self::Poisson { id, .. }
        | Self::InitialSpike { id, .. }) = self;
        id.as_deref()
    }

    /// Inputs of one family pair up through an edit.
    pub(crate) fn family(&self) -> &'static str {
        match self {
            Self::Poisson { .. } => "poisson",
            Self::Noise { .. } => "noise",
            Self::InitialSpike { .. } => "initial_spike",
            Self::Current { .. } => "current",
            _ => "waveform",
        }
    }

    pub(crate) fn synapse(&self) -> Option<Synapse> {
        match self {
            Self::Poisson { synapse, .. } | Self::InitialSpike { synapse, .. } => Some(*synapse),
            _ => None,
        }
    }
}
