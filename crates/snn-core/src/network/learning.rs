//! Applies the soft-bound rule to a projection.

use std::ops::Range;
use std::sync::Arc;

use super::wiring::{self, Wiring};
use crate::stdp::SoftBound;
use crate::time::{Steps, TimeStep};

/// Depression stops at this share of `w_max`, short of the subnormal numbers.
const FAINTEST: f64 = 1e-15;

/// No spike arrives at time 0, so it can stand for never.
const NEVER: Steps = 0;

#[derive(Debug, Clone)]
pub(super) struct Learning {
    rule: SoftBound,
    window: Steps,
    /// The synapses of each target, as rows.
    incoming: Arc<(Vec<u32>, Vec<u32>)>,
    /// When a spike last reached each synapse.
    pub last_arrival: Vec<Steps>,
}

impl Learning {
    /// `old` belongs to the same wiring.
    pub fn new(
        rule: SoftBound,
        dt: TimeStep,
        wiring: &Wiring,
        targets: u32,
        old: Option<Self>,
    ) -> Self {
        let (incoming, last_arrival) = old.map_or_else(
            || {
                let synapses = || (0..wiring.len()).map(|at| (wiring.target(at), at as u32));
                (Arc::new(wiring::group(targets, synapses)), vec![NEVER; wiring.len()])
            },
            |old| (old.incoming, old.last_arrival),
        );
        // The bound as the weights store it, so that a saturated weight is exactly 1.
        let rule = SoftBound { w_max: f64::from(rule.w_max as f32), ..rule };
        Self { rule, window: dt.rounded_down(rule.window), incoming, last_arrival }
    }

    pub fn w_max(&self) -> f32 {
        self.rule.w_max as f32
    }

    pub fn fraction(&self, weight: f32) -> f64 {
        f64::from(weight) / self.rule.w_max
    }

    pub fn note_arrival(&mut self, now: Steps, synapses: Range<usize>) {
        self.last_arrival[synapses].fill(now);
    }

    /// Changes every weight onto `target`, which has just fired.
    pub fn on_spike(&self, now: Steps, target: u32, weights: &mut [f32]) {
        let (starts, synapses) = &*self.incoming;
        let column = starts[target as usize] as usize..starts[target as usize + 1] as usize;
        for &synapse in &synapses[column] {
            let arrival = self.last_arrival[synapse as usize];
            let in_time = arrival != NEVER && now - arrival <= self.window;
            let weight = &mut weights[synapse as usize];
            let w = self.fraction(*weight);
            let changed = (w + self.rule.change(w, in_time)).max(w.min(FAINTEST));
            *weight = (changed * self.rule.w_max) as f32;
        }
    }
}
