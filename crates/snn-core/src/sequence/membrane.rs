//! A neuron in continuous time: its EPSP, its afterpotential and its rate at rest.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::check_range;

/// The neuron of the continuous-time network. Potentials are in units of `1 / beta`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Membrane {
    /// The width of a bin, in ms. Default 1.
    pub dt: f64,
    /// The rate at a potential of 0, in Hz. Default 10.
    pub rate: f64,
    /// How long an EPSP takes to decay, in ms. Default 10.
    pub tau_m: f64,
    /// How long it takes to rise, in ms: 0, or up to 0.9 `tau_m`. Its peak is 1. Default 2.
    pub tau_s: f64,
    /// The jump of the potential after the neuron's own spike. Default -20: a pause.
    pub afterpotential: f64,
    /// How long that takes to decay, in ms. Default 20.
    pub tau_k: f64,
}

impl Default for Membrane {
    fn default() -> Self {
        Self { dt: 1.0, rate: 10.0, tau_m: 10.0, tau_s: 2.0, afterpotential: -20.0, tau_k: 20.0 }
    }
}

impl Membrane {
    pub(super) fn check(&self) -> Result<()> {
        check_range("dt", self.dt, 0.01..=10.0, "ms")?;
        check_range("rate", self.rate, 0.01..=100.0, "Hz")?;
        check_range("tau_m", self.tau_m, 0.1..=1e3, "ms")?;
        check_range("tau_s", self.tau_s, 0.0..=0.9 * self.tau_m, "ms at this tau_m")?;
        check_range("afterpotential", self.afterpotential, -100.0..=3.0, "")?;
        check_range("tau_k", self.tau_k, 0.1..=1e3, "ms")
    }

    /// What one bin leaves of the EPSP's two exponentials, and of the afterpotential.
    pub(super) fn decays(&self) -> [f64; 3] {
        [self.tau_m, self.tau_s, self.tau_k].map(|tau| libm::exp(-self.dt / tau))
    }

    /// The factor that gives the difference of the two exponentials a peak of 1.
    pub(super) fn epsp_scale(&self) -> f64 {
        let ratio = self.tau_s / self.tau_m;
        1.0 / (libm::pow(ratio, ratio / (1.0 - ratio)) * (1.0 - ratio))
    }
}
