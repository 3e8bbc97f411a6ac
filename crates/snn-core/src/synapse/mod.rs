//! A synapse as an estimator of the presynaptic potential (Pfister, Dayan and Lengyel 2010).
//!
//! The potential `u` is an Ornstein-Uhlenbeck process, and the neuron fires at random:
//!
//! ```text
//! du = -(u - u0)/tau dt + sigma sqrt(2/tau) dW        rate = g0 exp(beta (u - u0 - theta))
//! ```
//!
//! `theta` is adaptation: each spike raises it, and it decays.

mod decoder;
mod presynaptic;
mod protocols;
mod transmitter;

use serde::{Deserialize, Serialize};

pub use decoder::{Estimate, SynapseDecoder};
pub use presynaptic::{PresynapticNeuron, Recording};
pub use transmitter::{Dynamics, Transmitter};

use crate::Result;
use crate::decoding::{Coupling, Filter, Law, Output, Span, StateDecoder, StateModel};
use crate::error::check_range;
use crate::limits::{DT, TIME_CONSTANT};

/// The presynaptic neuron. The same model generates spikes and is assumed by the decoder.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct SynapseModel {
    /// How long the potential remembers, in ms. Default 100.
    pub tau: f64,
    /// Its stationary standard deviation, in mV. Default 1.
    pub sigma: f64,
    /// How steeply the rate rises with it, per mV. `beta * sigma` is at most 4. Default 1.
    pub beta: f64,
    /// The rate `g0` at the mean potential, in Hz. The mean rate is higher. Default 10.
    pub rate: f64,
    /// The mean potential `u0`, in mV. Default 0.
    pub rest: f64,
    /// The width of a bin, in ms. Default 1.
    pub dt: f64,
    /// How far a spike raises the threshold, in mV. Default 0, which is no adaptation.
    pub adaptation: f64,
    /// How long that lasts, in ms. Default 100.
    pub tau_adaptation: f64,
}

impl Default for SynapseModel {
    fn default() -> Self {
        Self {
            tau: 100.0,
            sigma: 1.0,
            beta: 1.0,
            rate: 10.0,
            rest: 0.0,
            dt: 1.0,
            adaptation: 0.0,
            tau_adaptation: 100.0,
        }
    }
}

impl SynapseModel {
    fn check(&self) -> Result<()> {
        check_range("tau", self.tau, TIME_CONSTANT, "ms")?;
        check_range("sigma", self.sigma, 1e-6..=1e3, "mV")?;
        check_range("beta", self.beta, 0.0..=4.0 / self.sigma, "per mV at this sigma")?;
        check_range("rate", self.rate, 1e-6..=1e6, "Hz")?;
        check_range("rest", self.rest, -1e3..=1e3, "mV")?;
        check_range("adaptation", self.adaptation, 0.0..=1e3, "mV")?;
        check_range("tau_adaptation", self.tau_adaptation, TIME_CONSTANT, "ms")?;
        check_range("dt", self.dt, DT, "ms")
    }

    /// The share of a deviation from `rest` that is left after one bin.
    fn memory(&self) -> f64 {
        libm::exp(-self.dt / self.tau)
    }

    /// The same of the threshold.
    fn adaptation_memory(&self) -> f64 {
        libm::exp(-self.dt / self.tau_adaptation)
    }

    /// The exact posterior on a grid, with no assumption that it is normal.
    pub fn exact_filter(&self) -> Result<StateDecoder> {
        self.check()?;
        let (memory, decay) = (self.memory(), self.adaptation_memory());
        let law = Law::linear(0, memory - 1.0, (1.0 - memory * memory).sqrt());
        let neuron = (self.rate / 1e3 * self.dt, vec![self.beta * self.sigma]);
        let model = StateModel {
            couplings: vec![Coupling {
                decay,
                weights: vec![-self.beta * self.adaptation * decay],
            }],
            spans: vec![Span { reach: 6.0, points: 161 }],
            outputs: vec![Output { coordinate: 0, centre: self.rest, scale: self.sigma }],
            ..StateModel::log_linear(vec![law], [neuron].into_iter())
        };
        StateDecoder::of(model, Filter::grid())
    }

    /// Spikes per ms, averaged over a Gaussian deviation from `rest`.
    fn expected_rate(&self, deviation: f64, variance: f64) -> f64 {
        self.rate / 1e3 * libm::exp(self.beta * (deviation + self.beta * variance / 2.0))
    }

    /// The firing rate in Hz at a potential.
    pub fn rate_at(&self, potential: f64) -> f64 {
        1e3 * self.expected_rate(potential - self.rest, 0.0)
    }

    /// The long-run firing rate in Hz, without adaptation.
    pub fn mean_rate(&self) -> f64 {
        1e3 * self.expected_rate(0.0, self.sigma * self.sigma)
    }

    /// 1 less the estimate's RMS error over that of always guessing `rest`, which tends to `sigma`.
    pub fn performance(&self, estimates: &[f64], potentials: &[f64]) -> f64 {
        let square = |value: f64| value * value;
        let ours: f64 = estimates.iter().zip(potentials).map(|(m, u)| square(m - u)).sum();
        let lazy: f64 = potentials.iter().map(|u| square(self.rest - u)).sum();
        1.0 - (ours / lazy).sqrt()
    }
}
