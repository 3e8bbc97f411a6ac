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

/// The ages, in steps, for which a trace's fading is looked up.
const TABULATED: usize = 2048;

/// No spike comes at time 0, so it can stand for never.
const NEVER: Steps = 0;

#[derive(Debug, Clone)]
pub(super) struct Learning {
    rule: Plasticity,
    /// The bound as the weights store it, so that a saturated weight is exactly 1.
    w_max: f32,
    dt: TimeStep,
    incoming: Arc<Incoming>,
    arrivals: Traces,
    spikes: Traces,
}

/// When each had its last spike and, for the pair rule, the sum of all its spikes then, each faded by its age.
#[derive(Debug, Clone, Default)]
struct Traces {
    last: Vec<Steps>,
    sums: Vec<f32>,
    /// In steps.
    tau: f64,
    /// What is left after each of the first few steps.
    fading: Arc<[f64]>,
}

impl Traces {
    /// Only the pair rule has a `tau`. The table is never longer than the `synapses`, so it costs little beside them.
    fn fit(&mut self, count: usize, tau: Option<f64>, synapses: usize) {
        self.last.resize(count, NEVER);
        self.sums.resize(tau.map_or(0, |_| count), 0.0);
        self.tau = tau.unwrap_or(1.0);
        self.fading = (0..tau.map_or(0, |_| TABULATED.min(synapses) as Steps))
            .map(|age| self.faded(age))
            .collect();
    }

    fn faded(&self, age: Steps) -> f64 {
        libm::exp(-(age as f64) / self.tau)
    }

    #[inline]
    fn sum(&self, index: usize, now: Steps) -> f64 {
        let age = now - self.last[index];
        let known = usize::try_from(age).ok().and_then(|age| self.fading.get(age));
        f64::from(self.sums[index]) * known.copied().unwrap_or_else(|| self.faded(age))
    }

    fn add(&mut self, index: usize, now: Steps) {
        if !self.sums.is_empty() {
            self.sums[index] = (self.sum(index, now) + 1.0) as f32;
        }
        self.last[index] = now;
    }
}

/// The synapses of each target, as rows.
#[derive(Debug)]
struct Incoming {
    starts: Vec<u32>,
    synapses: Vec<u32>,
    /// Where all delays are equal, a source's synapses share one trace, which then stays in the
    /// processor's cache. This holds each one's source, and is otherwise empty.
    sources: Vec<u32>,
}

impl Incoming {
    fn new(wiring: &Wiring, targets: u32) -> Self {
        let (starts, synapses) =
            wiring::group(targets, || (0..wiring.len()).map(|at| (wiring.target(at), at as u32)));
        let by_source = || {
            wiring
                .sources()
                .flat_map(|source| wiring.row(source).map(move |at| (wiring.target(at), source)))
        };
        let sources =
            if wiring.delays.is_empty() { wiring::group(targets, by_source).1 } else { Vec::new() };
        Self { starts, synapses, sources }
    }

    /// Each synapse of a target, with its trace.
    fn of(&self, target: usize) -> impl Iterator<Item = (usize, usize)> {
        let row = self.starts[target] as usize..self.starts[target + 1] as usize;
        let synapses = &self.synapses[row.clone()];
        let traces = self.sources.get(row).unwrap_or(synapses);
        synapses.iter().zip(traces).map(|(&synapse, &trace)| (synapse as usize, trace as usize))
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
            || (Arc::new(Incoming::new(wiring, targets)), Traces::default(), Traces::default()),
            |old| (old.incoming, old.arrivals, old.spikes),
        );
        let pair = if let Plasticity::Pair(pair) = rule { Some(pair) } else { None };
        let traces = if wiring.delays.is_empty() { wiring.sources().len() } else { wiring.len() };
        arrivals.fit(traces, pair.map(|pair| pair.tau_plus / dt.ms()), wiring.len());
        spikes.fit(targets as usize, pair.map(|pair| pair.tau_minus / dt.ms()), wiring.len());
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

    /// A spike of `source` has reached `synapses` and has acted. `weights` are given if they may change.
    pub fn on_arrival(
        &mut self,
        now: Steps,
        source: u32,
        synapses: Range<usize>,
        wiring: &Wiring,
        weights: Option<&mut [f32]>,
    ) {
        if wiring.delays.is_empty() {
            self.arrivals.add(source as usize, now);
        } else {
            synapses.clone().for_each(|synapse| self.arrivals.add(synapse, now));
        }
        if let (Plasticity::Pair(rule), Some(weights)) = (self.rule, weights) {
            for synapse in synapses {
                let earlier = self.spikes.sum(wiring.target(synapse) as usize, now);
                self.change(&mut weights[synapse], |w| w + rule.a_minus * earlier);
            }
        }
    }

    /// `target` has fired. `weights` are given if they may change.
    pub fn on_spike(&mut self, now: Steps, target: u32, weights: Option<&mut [f32]>) {
        self.spikes.add(target as usize, now);
        let Some(weights) = weights else { return };
        let column = self.incoming.of(target as usize);
        match self.rule {
            Plasticity::SoftBound(rule) => {
                let window = self.dt.rounded_down(rule.window);
                for (synapse, trace) in column {
                    let arrival = self.arrivals.last[trace];
                    let in_time = arrival != NEVER && now - arrival <= window;
                    self.change(&mut weights[synapse], |w| {
                        (w + rule.change(w, in_time)).max(w.min(FAINTEST))
                    });
                }
            }
            Plasticity::Pair(rule) => {
                for (synapse, trace) in column {
                    self.change(&mut weights[synapse], |w| {
                        w + rule.a_plus * self.arrivals.sum(trace, now)
                    });
                }
            }
        }
    }
}
