//! A projection while it runs.

use std::ops::Range;
use std::sync::Arc;

use super::Connection;
use super::delay_line::{DelayLine, Flight};
use super::identity::{Candidate, Identity};
use super::learning::Learning;
use super::population::Cells;
use super::wiring::{Target, Targets, Wiring};
use crate::random::Stream;
use crate::scene::{Plasticity, Projection, ValidScene};
use crate::time::{Steps, TimeStep};

/// A projection in the context of its scene.
pub(super) struct Plan<'a> {
    scene: &'a ValidScene,
    pub projection: &'a Projection,
    pub ends: [usize; 2],
}

impl<'a> Plan<'a> {
    pub fn all(scene: &'a ValidScene) -> impl Iterator<Item = Self> {
        let projections = scene.projections.iter().zip(&scene.ends);
        projections.map(move |(projection, &ends)| Self { scene, projection, ends })
    }

    pub fn candidate(&self) -> Candidate<'a> {
        Candidate { id: self.projection.id.as_deref(), family: self.end_names().join("->") }
    }

    fn end_names(&self) -> [&'a str; 2] {
        self.ends.map(|end| self.scene.populations[end].identity())
    }

    fn sizes(&self) -> [u32; 2] {
        self.ends.map(|end| self.scene.populations[end].size)
    }

    /// Whether both plans give the same rows in the same order.
    fn has_wiring_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.projection, other.projection);
        let both_share_a_delay = ours.delay.shared().and(theirs.delay.shared()).is_some();
        self.sizes() == other.sizes()
            && ours.connect == theirs.connect
            && (ours.delay == theirs.delay || both_share_a_delay)
    }

    /// Wiring, weights and delays have a stream each, so an edit of one leaves the others alone.
    fn draw(&self, identity: &Identity) -> Synapses {
        let Projection { connect, weight, delay, .. } = self.projection;
        let stream = |purpose| Stream::new(self.scene.seed, &[purpose, &identity.name]);
        let mut wiring = Wiring::new(connect, self.sizes(), stream("connect"));
        let mut weights = Vec::new();
        if weight.shared().is_none() {
            let mut stream = stream("weight");
            weights = wiring.per_synapse(connect, |at| weight.value(at, &mut stream) as f32);
        }
        if delay.shared().is_none() {
            let (mut stream, dt) = (stream("delay"), self.scene.time_step);
            let steps = |at| dt.delay(delay.value(at, &mut stream)) as u16;
            wiring.set_delays(wiring.per_synapse(connect, steps), &mut weights);
        }
        Synapses { wiring: Arc::new(wiring), weights: Arc::new(weights), learning: None }
    }
}

#[derive(Debug, Clone)]
struct Synapses {
    wiring: Arc<Wiring>,
    /// Empty if they share one weight.
    weights: Arc<Vec<f32>>,
    learning: Option<Learning>,
}

impl Synapses {
    /// Gives the pairs that were already connected the weights that they had learned.
    fn inherit(&mut self, old: &Self, shared_weight: f32) {
        let weights = Arc::make_mut(&mut self.weights);
        weights.resize(self.wiring.len(), shared_weight);
        let by_target = |wiring: &Wiring, source| {
            let mut row: Vec<_> = wiring.row(source).map(|at| (wiring.target(at), at)).collect();
            row.sort_unstable();
            row.into_iter().peekable()
        };
        for source in self.wiring.sources().take(old.wiring.sources().len()) {
            let mut earlier = by_target(&old.wiring, source);
            for (target, synapse) in by_target(&self.wiring, source) {
                while earlier.next_if(|&(other, _)| other < target).is_some() {}
                if let Some((_, at)) = earlier.next_if(|&(other, _)| other == target) {
                    weights[synapse] = old.weights[at];
                }
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Pathway {
    pub identity: Identity,
    pub is_instant: bool,
    ends: [usize; 2],
    channel: usize,
    synapses: Synapses,
    shared_weight: f32,
    shared_delay: u16,
    has_learned: bool,
    line: DelayLine,
}

impl Pathway {
    /// `earlier` is the same projection before an edit.
    pub fn new(
        plan: &Plan,
        identity: Identity,
        channel: usize,
        earlier: Option<(Self, &Plan)>,
    ) -> Self {
        let Projection { weight, delay, synapse, plasticity, .. } = plan.projection;
        let dt = plan.scene.time_step;
        let shared_weight = weight.shared().unwrap_or(0.0) as f32;

        let (mut synapses, mut line, has_learned) =
            match earlier.filter(|(_, before)| before.end_names() == plan.end_names()) {
                Some((old, before)) => old.edited(before, plan, shared_weight),
                None => (plan.draw(&identity), DelayLine::default(), false),
            };
        let wiring = &synapses.wiring;
        line.retain(|flight| {
            wiring.sources().contains(&flight.source)
                && (flight.passed as usize) < wiring.row(flight.source).len()
        });
        let old_learning = synapses.learning.take();
        if let Some(Plasticity::SoftBound(rule)) = *plasticity {
            let learning = Learning::new(rule, dt, wiring, plan.sizes()[1], old_learning);
            let weights = Arc::make_mut(&mut synapses.weights);
            weights.resize(wiring.len(), shared_weight);
            weights.iter_mut().for_each(|weight| *weight = weight.min(learning.w_max()));
            synapses.learning = Some(learning);
        }
        Self {
            identity,
            is_instant: synapse.tau().is_none(),
            ends: plan.ends,
            channel,
            synapses,
            shared_weight,
            shared_delay: dt.delay(delay.shared().unwrap_or(0.0)) as u16,
            has_learned,
            line,
        }
    }

    /// What is left of this pathway after an edit, and whether learned weights are among it.
    fn edited(self, before: &Plan, plan: &Plan, shared_weight: f32) -> (Synapses, DelayLine, bool) {
        let weight = &plan.projection.weight;
        let same_weights = *weight == before.projection.weight;
        let has_learned = self.has_learned && same_weights;
        let synapses = match (plan.has_wiring_of(before), same_weights) {
            (true, true) => self.synapses,
            (true, false) if weight.shared().is_some() => {
                Synapses { weights: Arc::default(), ..self.synapses }
            }
            _ => {
                let mut synapses = plan.draw(&self.identity);
                if has_learned {
                    synapses.inherit(&self.synapses, shared_weight);
                }
                synapses
            }
        };
        (synapses, self.line, has_learned)
    }

    pub fn is_plastic(&self) -> bool {
        self.synapses.learning.is_some()
    }

    /// Its weights as shares of `w_max`, or nothing if it is not plastic.
    pub fn fractional_weights(&self) -> impl Iterator<Item = f64> {
        let Synapses { weights, learning, .. } = &self.synapses;
        learning.iter().flat_map(|learning| weights.iter().map(|&weight| learning.fraction(weight)))
    }

    pub fn connections(&self, dt: TimeStep) -> impl Iterator<Item = Connection> {
        let Synapses { wiring, weights, .. } = &self.synapses;
        wiring.sources().flat_map(move |source| {
            wiring.row(source).map(move |at| Connection {
                source,
                target: wiring.target(at),
                weight: weights.get(at).copied().unwrap_or(self.shared_weight).into(),
                delay: dt.ms_of(wiring.delays.get(at).copied().unwrap_or(self.shared_delay).into()),
            })
        })
    }

    /// Sends off the spikes that its sources have just fired.
    pub fn send(&mut self, populations: &[Cells]) {
        let wiring = &self.synapses.wiring;
        for &source in &populations[self.ends[0]].fired {
            let row = wiring.row(source);
            if !row.is_empty() {
                let steps = wiring.delays.get(row.start).copied().unwrap_or(self.shared_delay);
                self.line.schedule(steps, Flight { source, passed: 0 });
            }
        }
    }

    /// Hands the spikes that arrive at `now` to their targets.
    pub fn deliver(&mut self, now: Steps, populations: &mut [Cells]) {
        let channel = &mut populations[self.ends[1]].channels[self.channel];
        let Synapses { wiring, weights, learning } = &mut self.synapses;
        self.line.advance(|flight, line| {
            let reached = reach(wiring, flight, line);
            let own_weights = weights.get(reached.clone());
            for (values, gain) in channel.inlets() {
                let (values, shared) = (values.values_mut(), self.shared_weight);
                match &wiring.targets {
                    Targets::Narrow(all) => {
                        add(values, &all[reached.clone()], own_weights, shared, gain)
                    }
                    Targets::Wide(all) => {
                        add(values, &all[reached.clone()], own_weights, shared, gain)
                    }
                }
            }
            if let Some(learning) = learning {
                learning.note_arrival(now, reached);
            }
        });
    }

    /// Changes the weights onto the targets that have just fired.
    pub fn learn(&mut self, now: Steps, populations: &[Cells]) {
        let Some(learning) = &self.synapses.learning else { return };
        for &target in &populations[self.ends[1]].fired {
            learning.on_spike(
                now,
                target,
                Arc::make_mut(&mut self.synapses.weights).as_mut_slice(),
            );
            self.has_learned = true;
        }
    }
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

#[inline]
fn add<T: Target>(values: &mut [f32], targets: &[T], own: Option<&[f32]>, shared: f32, gain: f32) {
    if let Some(weights) = own {
        for (&target, weight) in targets.iter().zip(weights) {
            values[target.into() as usize] += gain * weight;
        }
    } else {
        let amount = gain * shared;
        // In groups, because a browser checks for interrupts on every turn of a loop.
        let (groups, rest) = targets.as_chunks::<8>();
        let mut reach = |&target: &T| values[target.into() as usize] += amount;
        groups.iter().for_each(|group| group.iter().for_each(&mut reach));
        rest.iter().for_each(reach);
    }
}
