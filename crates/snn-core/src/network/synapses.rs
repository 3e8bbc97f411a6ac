//! A projection's synapses, and the spikes on their way to them.

use std::ops::Range;
use std::sync::Arc;

use super::channel::Channel;
use super::delay_line::{DelayLine, Flight};
use super::learning::Learning;
use super::wiring::{Target, Targets, Wiring};
use crate::time::Steps;

#[derive(Debug, Clone)]
pub(super) struct Synapses {
    pub wiring: Arc<Wiring>,
    /// Empty if they all have `shared_weight`.
    pub weights: Arc<Vec<f32>>,
    pub shared_weight: f32,
    pub learning: Option<Learning>,
    pub line: DelayLine,
}

impl Synapses {
    /// The weights, one for each synapse from now on.
    pub fn own_weights(&mut self) -> &mut [f32] {
        let weights = Arc::make_mut(&mut self.weights);
        weights.resize(self.wiring.len(), self.shared_weight);
        weights
    }

    /// Gives the pairs that were already connected the weights that they had learned.
    pub fn inherit(&mut self, old: &Self) {
        let wiring = Arc::clone(&self.wiring);
        let weights = self.own_weights();
        let by_target = |wiring: &Wiring, source| {
            let mut row: Vec<_> = wiring.row(source).map(|at| (wiring.target(at), at)).collect();
            row.sort_unstable();
            row.into_iter().peekable()
        };
        for source in wiring.sources().take(old.wiring.sources().len()) {
            let mut earlier = by_target(&old.wiring, source);
            for (target, synapse) in by_target(&wiring, source) {
                while earlier.next_if(|&(other, _)| other < target).is_some() {}
                if let Some((_, at)) = earlier.next_if(|&(other, _)| other == target) {
                    weights[synapse] = old.weights[at];
                }
            }
        }
    }

    /// Hands the spikes that arrive at `now` to their targets.
    #[inline]
    pub fn deliver(&mut self, now: Steps, channel: &mut Channel, is_training: bool) {
        let Self { wiring, weights, shared_weight: shared, learning, line } = self;
        line.advance(|flight, line| {
            let reached = reach(wiring, flight, line);
            let own = weights.get(reached.clone());
            for (values, gain) in channel.inlets() {
                let (values, gain) = (values.values_mut(), gain * flight.strength);
                match &wiring.targets {
                    Targets::Narrow(all) => add(values, &all[reached.clone()], own, *shared, gain),
                    Targets::Wide(all) => add(values, &all[reached.clone()], own, *shared, gain),
                }
            }
            if let Some(learning) = learning {
                learning.on_arrival(
                    now,
                    flight.source,
                    reached,
                    wiring,
                    changeable(weights, is_training),
                );
            }
        });
    }

    /// Tells the learning rule of the targets that have just fired.
    #[inline]
    pub fn learn(&mut self, now: Steps, fired: &[u32], is_training: bool) {
        let Some(learning) = &mut self.learning else { return };
        for &target in fired {
            learning.on_spike(now, target, changeable(&mut self.weights, is_training));
        }
    }
}

fn changeable(weights: &mut Arc<Vec<f32>>, is_training: bool) -> Option<&mut [f32]> {
    is_training.then(|| Arc::make_mut(weights).as_mut_slice())
}

/// The synapses that `flight` has reached. If its row goes on, it travels on to the next delay.
#[inline]
fn reach(wiring: &Wiring, flight: Flight, line: &mut DelayLine) -> Range<usize> {
    let row = wiring.row(flight.source);
    let start = row.start + flight.passed as usize;
    let Some(delays @ [delay, ..]) = wiring.delays.get(start..row.end) else {
        return start..row.end;
    };
    let count = delays.iter().take_while(|&other| other == delay).count();
    if let Some(later) = delays.get(count) {
        line.schedule(later - delay, Flight { passed: flight.passed + count as u32, ..flight });
    }
    start..start + count
}

/// A target that an edit has removed is passed over.
#[inline]
fn add<T: Target>(values: &mut [f32], targets: &[T], own: Option<&[f32]>, shared: f32, gain: f32) {
    let mut add = |target: T, amount: f32| {
        if let Some(value) = values.get_mut(target.into() as usize) {
            *value += amount;
        }
    };
    if let Some(weights) = own {
        targets.iter().zip(weights).for_each(|(&target, weight)| add(target, gain * weight));
    } else {
        // In groups, because a browser checks for interrupts on every turn of a loop.
        let (groups, rest) = targets.as_chunks::<8>();
        let amount = gain * shared;
        groups.iter().for_each(|group| group.iter().for_each(|&target| add(target, amount)));
        rest.iter().for_each(|&target| add(target, amount));
    }
}
