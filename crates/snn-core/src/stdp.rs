//! Spike-timing-dependent plasticity.
//!
//! The soft-bound rule of Kheradpisheh et al. (2018): when a neuron fires, each of its weights
//! changes by `Δw = a w (1 - w)`, with `a = a_plus` if that input came in time and `a = a_minus`
//! if it came late or never.

use serde::{Deserialize, Serialize};

/// The soft-bound rule's parameters.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct SoftBound {
    /// Learning rate for an input that came in time, from 0 to 1. Default 0.004.
    pub a_plus: f64,
    /// Learning rate for every other input, from -1 to 0. Default -0.003.
    pub a_minus: f64,
    /// An input is in time if it arrived with the neuron's spike or up to this many ms before
    /// it. The window stands for the one presentation that the original rule sees. Default 20.
    pub window: f64,
    /// The weight, in the synapse's unit, for which the rule's `w` is 1. Default 1.
    pub w_max: f64,
}

impl Default for SoftBound {
    fn default() -> Self {
        Self { a_plus: 0.004, a_minus: -0.003, window: 20.0, w_max: 1.0 }
    }
}

impl SoftBound {
    /// The change of a weight `w` between 0 and 1.
    pub fn change(&self, w: f64, in_time: bool) -> f64 {
        let rate = if in_time { self.a_plus } else { self.a_minus };
        rate * w * (1.0 - w)
    }
}

/// The parameters of additive STDP over all pairs (Song, Miller and Abbott 2000). Each pair of an
/// arrival and a spike changes `w` by [`exponential_window`], and `w` is clipped to 0 and 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Pair {
    /// The change for an arrival just before a spike, or with it, from -1 to 1. Default 0.01.
    pub a_plus: f64,
    /// The change for an arrival just after a spike, from -1 to 1. Default -0.0105.
    pub a_minus: f64,
    /// How fast `a_plus` fades with the lag, in ms. Default 20.
    pub tau_plus: f64,
    /// How fast `a_minus` fades, in ms. Default 20.
    pub tau_minus: f64,
    /// The weight, in the synapse's unit, for which `w` is 1. Default 1.
    pub w_max: f64,
}

impl Default for Pair {
    fn default() -> Self {
        Self { a_plus: 0.01, a_minus: -0.0105, tau_plus: 20.0, tau_minus: 20.0, w_max: 1.0 }
    }
}

/// Learning has converged when [`convergence_index`] is below this.
pub const CONVERGED: f64 = 0.01;

/// The convergence index `C`, the mean of `w (1 - w)`: 0.25 when all weights are 1/2, and 0 when
/// each is 0 or 1. `None` without weights.
pub fn convergence_index(weights: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        weights.into_iter().fold((0.0, 0.0), |(sum, count), w| (sum + w * (1.0 - w), count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The classic window of Bi and Poo (1998): the change for one pair, where `lag` is the
/// postsynaptic spike's time less the presynaptic one's, and `tau` is in the same unit.
pub fn exponential_window(lag: f64, a_plus: f64, a_minus: f64, tau: f64) -> f64 {
    let amplitude = if lag >= 0.0 { a_plus } else { a_minus };
    amplitude * libm::exp(-lag.abs() / tau)
}
