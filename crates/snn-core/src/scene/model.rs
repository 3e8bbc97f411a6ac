//! The kinds of neuron and spike source.

use serde::{Deserialize, Serialize};

/// What the members of a population are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Model {
    /// Leaky integrate-and-fire neurons.
    Lif(Lif),
    /// Integrate-and-fire neurons without a leak.
    PerfectIntegrator(PerfectIntegrator),
    /// Sources that fire at listed times.
    SpikeTimes {
        /// A list of times in ms for each source. They are after 0 and round up to a step.
        times: Vec<Vec<f64>>,
    },
}

/// `cm dv/dt = -cm (v - v_rest) / tau_m + I`, with a threshold and a reset.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Lif {
    /// Membrane time constant in ms.
    pub tau_m: f64,
    /// Capacitance in nF.
    pub cm: f64,
    /// Where the leak pulls the voltage, in mV.
    pub v_rest: f64,
    /// The voltage after a spike, in mV. It is below `v_thresh`.
    pub v_reset: f64,
    /// The voltage at which the neuron fires, in mV.
    pub v_thresh: f64,
    /// How long it stays at `v_reset`, in ms.
    pub tau_refrac: f64,
}

/// `cm dv/dt = I`, with a threshold and a reset.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct PerfectIntegrator {
    /// Capacitance in nF.
    pub cm: f64,
    /// The default voltage at the start, in mV.
    pub v_rest: f64,
    /// The voltage after a spike, in mV. It is below `v_thresh`.
    pub v_reset: f64,
    /// The voltage at which the neuron fires, in mV.
    pub v_thresh: f64,
    /// How long it stays at `v_reset`, in ms.
    pub tau_refrac: f64,
}

impl Lif {
    /// The same neuron with its leak removed.
    pub fn without_leak(self) -> PerfectIntegrator {
        let Self { cm, v_rest, v_reset, v_thresh, tau_refrac, .. } = self;
        PerfectIntegrator { cm, v_rest, v_reset, v_thresh, tau_refrac }
    }
}

impl Model {
    /// The membrane's parameters, or `None` for a spike source. No leak is an infinite `tau_m`.
    pub fn membrane(&self) -> Option<Lif> {
        match *self {
            Self::Lif(lif) => Some(lif),
            Self::PerfectIntegrator(PerfectIntegrator {
                cm,
                v_rest,
                v_reset,
                v_thresh,
                tau_refrac,
            }) => Some(Lif { tau_m: f64::INFINITY, cm, v_rest, v_reset, v_thresh, tau_refrac }),
            Self::SpikeTimes { .. } => None,
        }
    }
}
