//! Draws a projection's synapses from its description.

use std::sync::Arc;

use super::delay_line::DelayLine;
use super::identity::{Candidate, Identity};
use super::synapses::Synapses;
use super::wiring::Wiring;
use crate::limits;
use crate::random::Stream;
use crate::scene::{Layout, Projection, ValidScene};

/// A projection in the context of its scene.
pub(super) struct Plan<'a> {
    pub scene: &'a ValidScene,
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

    pub fn end_names(&self) -> [&'a str; 2] {
        self.ends.map(|end| self.scene.populations[end].identity())
    }

    pub fn layouts(&self) -> [Layout; 2] {
        self.ends.map(|end| self.scene.populations[end].layout())
    }

    /// Whether both plans give the same rows in the same order.
    pub fn has_wiring_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.projection, other.projection);
        let both_share_a_delay = ours.delay.shared().and(theirs.delay.shared()).is_some();
        self.layouts() == other.layouts()
            && ours.connect == theirs.connect
            && (ours.delay == theirs.delay || both_share_a_delay)
    }

    /// Wiring, weights and delays have a stream each, so an edit of one leaves the others alone.
    pub fn draw(&self, identity: &Identity) -> Synapses {
        let Projection { connect, weight, delay, .. } = self.projection;
        let stream = |purpose| Stream::new(self.scene.seed, &[purpose, &identity.name]);
        let mut wiring = Wiring::new(connect, self.layouts(), stream("connect"));
        let mut weights = Vec::new();
        if weight.shared().is_none() {
            let (mut stream, allowed) = (stream("weight"), self.projection.allowed_weights());
            weights =
                wiring.per_synapse(connect, |at| weight.value(at, &allowed, &mut stream) as f32);
        }
        if delay.shared().is_none() {
            let (mut stream, dt) = (stream("delay"), self.scene.time_step);
            let allowed = dt.delays(limits::DELAY_STEPS);
            let steps = |at| dt.delay(delay.value(at, &allowed, &mut stream)) as u16;
            wiring.set_delays(wiring.per_synapse(connect, steps), &mut weights);
        }
        Synapses {
            wiring: Arc::new(wiring),
            weights: Arc::new(weights),
            shared_weight: weight.shared().unwrap_or(0.0) as f32,
            learning: None,
            line: DelayLine::default(),
        }
    }
}
