//! How populations are connected.

use serde::{Deserialize, Serialize};

use super::Spread;
use crate::stdp::SoftBound;

/// Synapses of one kind from one population to another, or to itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Projection {
    /// Its identity through edits, which also names its random streams. Default: `from->to`,
    /// then `from->to#2` for a second one between the same populations.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The name of the sending population.
    pub from: String,
    /// The name of the receiving population.
    pub to: String,
    /// Which pairs have a synapse.
    pub connect: Connect,
    /// What a spike does.
    pub synapse: Synapse,
    /// In the synapse's unit. Negative weights inhibit.
    pub weight: Spread,
    /// In ms. It rounds to the nearest step and is at least one.
    pub delay: Spread,
    /// How the weights change while the network trains.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plasticity: Option<Plasticity>,
}

/// Which pairs of neurons have a synapse. A neuron may be connected to itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Connect {
    /// Each pair independently.
    Random {
        /// The probability of a synapse.
        p: f64,
    },
    /// Each target hears the same number of different sources.
    FixedIndegree {
        /// Sources per target.
        n: u32,
    },
    /// Every pair.
    AllToAll {},
    /// Each source to the target with the same index.
    OneToOne {},
    /// The given pairs.
    List {
        /// `[source, target]`, each counted from 0 within its population.
        pairs: Vec<(u32, u32)>,
    },
}

/// What a spike of weight `w` does, `s` ms after it arrives.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Synapse {
    /// Adds `w` mV at once. A refractory neuron misses it.
    Delta {},
    /// Adds `w exp(-s/tau)` nA.
    ExpCurrent {
        /// In ms.
        tau: f64,
    },
    /// Adds `w (s/tau) exp(1 - s/tau)` nA, which peaks at `w`.
    AlphaCurrent {
        /// In ms.
        tau: f64,
    },
}

/// A learning rule.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Plasticity {
    /// STDP that heeds only the order of spikes.
    SoftBound(SoftBound),
}

impl Projection {
    /// A projection with one weight and one delay, which does not learn.
    pub fn new(
        [from, to]: [&str; 2],
        connect: Connect,
        synapse: Synapse,
        weight: f64,
        delay: f64,
    ) -> Self {
        let (weight, delay) = (Spread::Same(weight), Spread::Same(delay));
        let (from, to) = (from.into(), to.into());
        Self { id: None, from, to, connect, synapse, weight, delay, plasticity: None }
    }
}

impl Connect {
    /// The number of synapses, or its mean where it is random.
    pub(crate) fn expected_count(&self, sources: u32, targets: u32) -> f64 {
        let (sources, targets) = (f64::from(sources), f64::from(targets));
        match self {
            Self::Random { p } => p * sources * targets,
            Self::FixedIndegree { n } => f64::from(*n) * targets,
            Self::AllToAll {} => sources * targets,
            Self::OneToOne {} => sources,
            Self::List { pairs } => pairs.len() as f64,
        }
    }
}

impl Synapse {
    pub(crate) fn tau(self) -> Option<f64> {
        match self {
            Self::Delta {} => None,
            Self::ExpCurrent { tau } | Self::AlphaCurrent { tau } => Some(tau),
        }
    }

    /// How many numbers each neuron keeps for it.
    pub(crate) fn variables(self) -> usize {
        if matches!(self, Self::AlphaCurrent { .. }) { 2 } else { 1 }
    }

    /// Equal for synapses that can share their state.
    pub(crate) fn key(self) -> (usize, Option<u64>) {
        (self.variables(), self.tau().map(f64::to_bits))
    }
}
