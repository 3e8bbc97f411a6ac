//! Short-term depression and facilitation (Tsodyks and Markram 1997).
//!
//! A synapse has a store `x`, which refills to 1, and releases the share `y` of it, which relaxes
//! to `u`. A spike acts with `x y` times the weight, and then `x -= x y` and `y += u (1 - y)`.

use serde::{Deserialize, Serialize};

/// The model's parameters.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct TsodyksMarkram {
    /// The share of the store that a rested synapse releases, from 0 to 1.
    pub u: f64,
    /// How long the store takes to refill, in ms. 0 is no depression.
    pub tau_rec: f64,
    /// How long the raised share lasts, in ms. Default 0, which is no facilitation.
    #[serde(default)]
    pub tau_facil: f64,
}

/// How far a synapse is from rest. The default is at rest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fatigue {
    /// `1 - x`.
    spent: f64,
    /// `y - u`.
    primed: f64,
}

impl TsodyksMarkram {
    /// The state `ms` later, without a spike.
    pub fn rested(&self, state: Fatigue, ms: f64) -> Fatigue {
        let left = |tau: f64| if tau > 0.0 { libm::exp(-ms / tau) } else { 0.0 };
        Fatigue {
            spent: state.spent * left(self.tau_rec),
            primed: state.primed * left(self.tau_facil),
        }
    }

    /// The store `x`, and the share `y` that a spike would release.
    pub fn store_and_share(&self, state: Fatigue) -> [f64; 2] {
        [1.0 - state.spent, (self.u + state.primed).min(1.0)]
    }

    /// Takes a spike and returns the factor for its weight.
    pub fn release(&self, state: &mut Fatigue) -> f64 {
        let [store, share] = self.store_and_share(*state);
        *state = Fatigue { spent: state.spent + store * share, primed: share * (1.0 - self.u) };
        store * share
    }
}
