//! How populations are connected.

use serde::{Deserialize, Serialize};

use std::ops::RangeInclusive;

use super::{Layout, Spread};
use crate::limits::{CONDUCTANCE, MAGNITUDE};
use crate::short_term::TsodyksMarkram;
use crate::stdp::{Pair, SoftBound};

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
    /// How recent spikes scale the next one, whether or not the network trains.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub short_term: Option<TsodyksMarkram>,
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
    /// Each pair independently, by the distance `d` between their places on their grids.
    Distance {
        /// The probability at no distance.
        p: f64,
        /// If given, the probability falls as `exp(-d² / 2 sigma²)`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sigma: Option<f64>,
        /// If given, no synapse is longer. One of `sigma` and `radius` is needed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        radius: Option<f64>,
        /// Whether opposite edges of the target's grid meet.
        #[serde(default)]
        wrap: bool,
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
    /// Opens a conductance of `w exp(-s/tau)` µS. Weights are not negative.
    ExpConductance {
        /// In ms.
        tau: f64,
        /// The voltage that it pulls towards, in mV.
        e_rev: f64,
    },
}

/// A learning rule.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Plasticity {
    /// STDP that heeds only the order of spikes.
    SoftBound(SoftBound),
    /// Additive STDP over all pairs of spikes.
    Pair(Pair),
}

impl Plasticity {
    pub(crate) fn w_max(self) -> f64 {
        let (Self::SoftBound(SoftBound { w_max, .. }) | Self::Pair(Pair { w_max, .. })) = self;
        w_max
    }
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
        Self {
            id: None,
            from,
            to,
            connect,
            synapse,
            weight,
            delay,
            plasticity: None,
            short_term: None,
        }
    }

    /// The number of its synapses, or its mean where it is random.
    pub fn expected_synapses(&self, ends: [&super::Population; 2]) -> f64 {
        self.connect.expected_count(ends.map(super::Population::layout))
    }

    /// What its weights may be.
    pub(crate) fn allowed_weights(&self) -> RangeInclusive<f64> {
        self.plasticity.map_or(self.synapse.allowed_weights(), |rule| 0.0..=rule.w_max())
    }
}

/// Beyond five deviations lie four synapses in a million.
const REACH_IN_SIGMAS: f64 = 5.0;

/// The greatest length of a synapse by distance.
pub(crate) fn reach(sigma: Option<f64>, radius: Option<f64>) -> f64 {
    radius.unwrap_or(f64::INFINITY).min(REACH_IN_SIGMAS * sigma.unwrap_or(f64::INFINITY))
}

impl Connect {
    /// Whether the seed decides the pairs.
    pub(crate) fn is_random(&self) -> bool {
        matches!(self, Self::Random { .. } | Self::FixedIndegree { .. } | Self::Distance { .. })
    }

    /// The number of synapses, or its mean where it is random. By distance it is an upper estimate.
    pub(crate) fn expected_count(&self, [from, to]: [Layout; 2]) -> f64 {
        let (sources, targets) = (f64::from(from.size()), f64::from(to.size()));
        match self {
            Self::Random { p } => p * sources * targets,
            Self::FixedIndegree { n } => f64::from(*n) * targets,
            Self::AllToAll {} => sources * targets,
            Self::OneToOne {} => sources,
            Self::List { pairs } => pairs.len() as f64,
            &Self::Distance { p, sigma, radius, .. } => {
                let bell =
                    sigma.map_or(f64::INFINITY, |sigma| sigma * std::f64::consts::TAU.sqrt());
                let across = 1.0 + bell.min(2.0 * reach(sigma, radius)) / to.spacing;
                p * sources
                    * to.counts.map(|count| across.min(count.into())).iter().product::<f64>()
            }
        }
    }
}

impl Synapse {
    /// The unit of its weights.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Delta {} => "mV",
            Self::ExpCurrent { .. } | Self::AlphaCurrent { .. } => "nA",
            Self::ExpConductance { .. } => "µS",
        }
    }

    pub(crate) fn tau(self) -> Option<f64> {
        match self {
            Self::Delta {} => None,
            Self::ExpCurrent { tau }
            | Self::AlphaCurrent { tau }
            | Self::ExpConductance { tau, .. } => Some(tau),
        }
    }

    /// How many numbers each neuron keeps for it.
    pub(crate) fn variables(self) -> usize {
        if matches!(self, Self::AlphaCurrent { .. }) { 2 } else { 1 }
    }

    /// The reversal potential of a conductance.
    pub fn e_rev(self) -> Option<f64> {
        if let Self::ExpConductance { e_rev, .. } = self { Some(e_rev) } else { None }
    }

    pub(crate) fn allowed_weights(self) -> RangeInclusive<f64> {
        if self.e_rev().is_some() { CONDUCTANCE } else { MAGNITUDE }
    }

    /// Equal for synapses that can share their state.
    pub(crate) fn key(self) -> (usize, [Option<u64>; 2]) {
        (self.variables(), [self.tau(), self.e_rev()].map(|value| value.map(f64::to_bits)))
    }
}
