//! A projection while it runs.

use std::sync::Arc;

use super::Connection;
use super::delay_line::Flight;
use super::identity::Identity;
use super::learning::Learning;
use super::plan::Plan;
use super::population::Cells;
use super::synapses::Synapses;
use crate::scene::Projection;
use crate::short_term::{Fatigue, TsodyksMarkram};
use crate::time::{Steps, TimeStep};

#[derive(Debug, Clone)]
pub(super) struct Pathway {
    pub identity: Identity,
    pub is_instant: bool,
    ends: [usize; 2],
    channel: usize,
    dt: TimeStep,
    synapses: Synapses,
    /// Wirings that edits have replaced, for as long as spikes still travel on them.
    retired: Vec<Synapses>,
    shared_delay: u16,
    has_learned: bool,
    short_term: Option<TsodyksMarkram>,
    /// With short-term plasticity, each source's last spike and the state that it left. All its
    /// synapses see the same intervals, so they share that state.
    fatigue: Vec<(Steps, Fatigue)>,
}

impl Pathway {
    /// `earlier` is the same projection before an edit.
    pub fn new(
        plan: &Plan,
        identity: Identity,
        channel: usize,
        earlier: Option<(Self, &Plan)>,
    ) -> Self {
        let Projection { delay, synapse, plasticity, short_term, .. } = plan.projection;
        let (dt, [sources, targets]) =
            (plan.scene.time_step, plan.layouts().map(|layout| layout.size()));
        let (mut synapses, retired, has_learned, mut fatigue) =
            match earlier.filter(|(_, before)| before.end_names() == plan.end_names()) {
                Some((mut old, before)) => {
                    old.edit(before, plan);
                    (old.synapses, old.retired, old.has_learned, old.fatigue)
                }
                None => (plan.draw(&identity), Vec::new(), false, Vec::new()),
            };
        fatigue.resize(short_term.map_or(0, |_| sources as usize), Default::default());
        let old_learning = synapses.learning.take();
        if let Some(rule) = *plasticity {
            let learning = Learning::new(rule, dt, &synapses.wiring, targets, old_learning);
            synapses
                .own_weights()
                .iter_mut()
                .for_each(|weight| *weight = weight.clamp(0.0, learning.w_max()));
            synapses.learning = Some(learning);
        }
        Self {
            identity,
            is_instant: synapse.tau().is_none(),
            ends: plan.ends,
            channel,
            dt,
            synapses,
            retired,
            shared_delay: dt.delay(delay.shared().unwrap_or(0.0)) as u16,
            has_learned,
            short_term: *short_term,
            fatigue,
        }
    }

    /// Brings the wiring and the weights up to date with an edit.
    fn edit(&mut self, before: &Plan, plan: &Plan) {
        let weight = &plan.projection.weight;
        let same_weights = *weight == before.projection.weight
            && plan.projection.synapse.allowed_weights()
                == before.projection.synapse.allowed_weights();
        self.has_learned &= same_weights;
        if !plan.has_wiring_of(before) {
            let old = std::mem::replace(&mut self.synapses, plan.draw(&self.identity));
            if self.has_learned {
                self.synapses.inherit(&old);
            }
            self.retired
                .extend((!old.line.is_empty()).then_some(Synapses { learning: None, ..old }));
        } else if !same_weights {
            self.synapses.shared_weight = weight.shared().unwrap_or(0.0) as f32;
            self.synapses.weights = weight
                .shared()
                .map_or_else(|| plan.draw(&self.identity).weights, |_| Arc::default());
        }
    }

    /// Its weights as shares of `w_max`, or nothing if it is not plastic.
    pub fn fractional_weights(&self) -> impl Iterator<Item = f64> {
        let Synapses { weights, learning, .. } = &self.synapses;
        learning.iter().flat_map(|learning| weights.iter().map(|&weight| learning.fraction(weight)))
    }

    pub fn weight(&self, synapse: usize) -> f64 {
        self.synapses.weights.get(synapse).copied().unwrap_or(self.synapses.shared_weight).into()
    }

    fn delay(&self, synapse: usize) -> u16 {
        self.synapses.wiring.delays.get(synapse).copied().unwrap_or(self.shared_delay)
    }

    pub fn connections(&self) -> impl Iterator<Item = Connection> {
        let wiring = &self.synapses.wiring;
        wiring.sources().flat_map(move |source| {
            wiring.row(source).map(move |at| Connection {
                source,
                target: wiring.target(at),
                weight: self.weight(at),
                delay: self.dt.ms_of(self.delay(at).into()),
            })
        })
    }

    /// Hands the spikes that arrive at `now` to their targets.
    pub fn deliver(&mut self, now: Steps, populations: &mut [Cells], is_training: bool) {
        let channel = &mut populations[self.ends[1]].channels[self.channel];
        self.synapses.deliver(now, channel, is_training);
        if !self.retired.is_empty() {
            self.retired.iter_mut().for_each(|old| old.deliver(now, channel, false));
            self.retired.retain(|old| !old.line.is_empty());
        }
    }

    /// Learns from the targets that have just fired, and sends off the sources' spikes.
    #[inline]
    pub fn answer_spikes(&mut self, now: Steps, populations: &[Cells], is_training: bool) {
        self.synapses.learn(now, &populations[self.ends[1]].fired, is_training);
        self.has_learned |= is_training && self.synapses.learning.is_some();
        for &source in &populations[self.ends[0]].fired {
            let strength = self.short_term.map_or(1.0, |model| {
                let (last, state) = &mut self.fatigue[source as usize];
                (*last, *state) = (now, model.rested(*state, self.dt.ms_of(now - *last)));
                model.release(state) as f32
            });
            let row = self.synapses.wiring.row(source);
            if !row.is_empty() {
                let steps = self.delay(row.start);
                self.synapses.line.schedule(steps, Flight { source, passed: 0, strength });
            }
        }
    }
}
