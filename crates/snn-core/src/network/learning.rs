//! Applies a learning rule to a projection.
//!
//! An arrival in the same step as its target's spike counts as before it: the engine delivers
//! first. Spikes are remembered also while the weights are fixed.

use std::ops::Range;
use std::sync::Arc;

use super::wiring::{self, Wiring};
use crate::scene::Plasticity;
use crate::time::{Steps, TimeStep};

/// Soft depression stops at this share of `w_max`, short of the subnormal numbers.
const FAINTEST: f64 = 1e-15;

/// No spike comes at time 0, so it can stand for never.
const NEVER: Steps = 0;

#[derive(Debug, Clone)]
pub(super) struct Learning {
    rule: Plasticity,
    /// The bound as the weights store it, so that a saturated weight is exactly 1.
    w_max: f32,
    dt: TimeStep,
    /// The synapses of each target, as rows.
    incoming: Arc<(Vec<u32>, Vec<u32>)>,
    arrivals: Traces,
    spikes: Traces,
}

/// When each synapse or neuron last had a spike and, for the pair rule, the sum of all its spikes
/// then, each faded by its age.
#[derive(Debug, Clone, Default)]
struct Traces {
    last: Vec<Steps>,
    sums: Vec<f32>,
}

impl Traces {
    fn resize(&mut self, count: usize, has_sums: bool) {
        self.last.resize(count, NEVER);
        self.sums.resize(if has_sums { count } else { 0 }, 0.0);
    }

    /// `tau` is in steps.
    fn sum(&self, index: usize, now: Steps, tau: f64) -> f64 {
        f64::from(self.sums[index]) * libm::exp(-((now - self.last[index]) as f64) / tau)
    }

    fn add(&mut self, index: usize, now: Steps, tau: f64) {
        self.sums[index] = (self.sum(index, now, tau) + 1.0) as f32;
        self.last[index] = now;
    }
}

impl Learning {
    /// `old` belongs to the same wiring.
    pub fn new(
        rule: Plasticity,
        dt: TimeStep,
        wiring: &Wiring,
        targets: u32,
        old: Option<Self>,
    ) -> Self {
        let (incoming, mut arrivals, mut spikes) = old.map_or_else(
            || {
                let synapses = || (0..wiring.len()).map(|at| (wiring.target(at), at as u32));
                (Arc::new(wiring::group(targets, synapses)), Traces::default(), Traces::default())
            },
            |old| (old.incoming, old.arrivals, old.spikes),
        );
        let is_pair = matches!(rule, Plasticity::Pair(_));
        arrivals.resize(wiring.len(), is_pair);
        spikes.resize(targets as usize, is_pair);
        Self { rule, w_max: rule.w_max() as f32, dt, incoming, arrivals, spikes }
    }

    pub fn w_max(&self) -> f32 {
        self.w_max
    }

    pub fn fraction(&self, weight: f32) -> f64 {
        f64::from(weight) / f64::from(self.w_max)
    }

    /// Sets a weight from its new share of `w_max`.
    fn change(&self, weight: &mut f32, new_share: impl FnOnce(f64) -> f64) {
        *weight =
            (new_share(self.fraction(*weight)).clamp(0.0, 1.0) * f64::from(self.w_max)) as f32;
    }

    /// A spike has reached `synapses` and has acted. `weights` are given if they may change.
    pub fn on_arrival(
        &mut self,
        now: Steps,
        synapses: Range<usize>,
        wiring: &Wiring,
        mut weights: Option<&mut [f32]>,
    ) {
        let Plasticity::Pair(rule) = self.rule else {
            return self.arrivals.last[synapses].fill(now);
        };
        for synapse in synapses {
            self.arrivals.add(synapse, now, rule.tau_plus / self.dt.ms());
            if let Some(weights) = &mut weights {
                let earlier = self.spikes.sum(
                    wiring.target(synapse) as usize,
                    now,
                    rule.tau_minus / self.dt.ms(),
                );
                self.change(&mut weights[synapse], |w| w + rule.a_minus * earlier);
            }
        }
    }

    /// `target` has fired. `weights` are given if they may change.
    pub fn on_spike(&mut self, now: Steps, target: u32, weights: Option<&mut [f32]>) {
        let target = target as usize;
        if let Plasticity::Pair(rule) = self.rule {
            self.spikes.add(target, now, rule.tau_minus / self.dt.ms());
        }
        let Some(weights) = weights else { return };
        let (starts, synapses) = &*self.incoming;
        let column = synapses[starts[target] as usize..starts[target + 1] as usize]
            .iter()
            .map(|&at| at as usize);
        match self.rule {
            Plasticity::SoftBound(rule) => {
                let window = self.dt.rounded_down(rule.window);
                for synapse in column {
                    let arrival = self.arrivals.last[synapse];
                    let in_time = arrival != NEVER && now - arrival <= window;
                    self.change(&mut weights[synapse], |w| {
                        (w + rule.change(w, in_time)).max(w.min(FAINTEST))
                    });
                }
            }
            Plasticity::Pair(rule) => {
                let tau = rule.tau_plus / self.dt.ms();
                for synapse in column {
                    self.change(&mut weights[synapse], |w| {
                        w + rule.a_plus * self.arrivals.sum(synapse, now, tau)
                    });
                }
            }
        }
    }
}
