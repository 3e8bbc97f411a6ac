//! The synaptic state of a population, for one kind of synapse.
//!
//! All its neurons' currents decay by the same factor, so that factor is kept apart, as `scale`,
//! and a step only reads the stored values. With `r` the time since they were last rescaled, in
//! units of `tau`, and `scale = exp(-r)`, the current is
//!
//! ```text
//! exponential:  I = scale · level
//! alpha:        I = scale · (level + r · rise)
//! ```

use std::collections::BTreeMap;
use std::f64::consts::E;
use std::mem::discriminant;

use super::lanes::{Block, FLUSH_PERIOD, Lanes};
use crate::scene::Synapse;
use crate::time::TimeStep;

/// Rescaling here costs an alpha synapse at most three bits to cancellation.
const LEAST_SCALE: f64 = 1.0 / 1024.0;

#[derive(Debug, Clone)]
pub(super) struct Channel {
    /// `None` for a current that is held for one step, as noise is.
    pub synapse: Option<Synapse>,
    level: Lanes,
    /// Empty unless the synapse is an alpha function.
    rise: Lanes,
    step_in_taus: f64,
    decay: f64,
    scale: f64,
    /// Steps since the last rescaling.
    age: u32,
    /// Whether any stored value may be other than zero.
    is_active: bool,
}

/// A channel for each distinct synapse, in an order that the scene's lists do not change, so that
/// they do not change how sums round. One whose synapse was edited keeps what is flowing.
pub(super) fn open(
    synapses: impl Iterator<Item = Option<Synapse>>,
    size: usize,
    dt: TimeStep,
    old: Vec<Channel>,
) -> Vec<Channel> {
    let key = |synapse: Option<Synapse>| synapse.map(Synapse::key);
    let wanted: BTreeMap<_, _> = synapses.map(|synapse| (key(synapse), synapse)).collect();
    let (kept, mut spare): (Vec<_>, Vec<_>) =
        old.into_iter().partition(|channel| wanted.contains_key(&key(channel.synapse)));
    let mut kept = kept.into_iter().peekable();
    let open = |synapse: Option<Synapse>| {
        let same_kind = |channel: &Channel| {
            channel.synapse.as_ref().map(discriminant) == synapse.as_ref().map(discriminant)
        };
        let old = kept
            .next_if(|channel| key(channel.synapse) == key(synapse))
            .or_else(|| Some(spare.remove(spare.iter().position(same_kind)?)));
        Channel::new(synapse, size, dt, old)
    };
    wanted.into_values().map(open).collect()
}

/// Where [`open`] has put a synapse's channel.
pub(super) fn position(channels: &[Channel], synapse: Option<Synapse>) -> usize {
    channels
        .partition_point(|channel| channel.synapse.map(Synapse::key) < synapse.map(Synapse::key))
}

impl Channel {
    fn new(synapse: Option<Synapse>, size: usize, dt: TimeStep, old: Option<Self>) -> Self {
        let step_in_taus = synapse.and_then(Synapse::tau).map_or(0.0, |tau| dt.ms() / tau);
        let decay = libm::exp(-step_in_taus);
        let (level, rise) = Default::default();
        let mut channel = old.unwrap_or(Self {
            synapse,
            level,
            rise,
            step_in_taus,
            decay,
            scale: 1.0,
            age: 0,
            is_active: false,
        });
        if channel.synapse != synapse {
            channel.rescale();
        }
        channel.level.resize(size, 0.0);
        if synapse.is_some_and(|synapse| synapse.variables() == 2) {
            channel.rise.resize(size, 0.0);
        }
        Self { synapse, step_in_taus, decay, ..channel }
    }

    /// Whether what it holds acts in one step only.
    pub fn is_fleeting(&self) -> bool {
        self.step_in_taus == 0.0
    }

    pub fn is_jump(&self) -> bool {
        self.synapse == Some(Synapse::Delta {})
    }

    /// The reversal potential, if it holds conductances.
    pub fn e_rev(&self) -> Option<f64> {
        self.synapse.and_then(Synapse::e_rev)
    }

    fn elapsed(&self) -> f64 {
        f64::from(self.age) * self.step_in_taus
    }

    /// Visits each stored array, with how much of each part of [`Self::response`] it stands for.
    #[inline]
    pub fn terms<'a>(&'a self, mut visit: impl FnMut(&'a Lanes, [f32; 2])) {
        if self.is_active {
            visit(&self.level, [self.scale as f32, 0.0]);
            if !self.rise.blocks.is_empty() {
                visit(&self.rise, [(self.scale * self.elapsed()) as f32, self.scale as f32]);
            }
        }
    }

    /// The arrays that arriving spikes go to, each with the factor for their weights.
    #[inline]
    pub fn inlets(&mut self) -> impl Iterator<Item = (&mut Lanes, f32)> {
        self.is_active = true;
        let (gain, elapsed) = (1.0 / self.scale, self.elapsed());
        let (level, rise) = if self.rise.blocks.is_empty() {
            (gain, None)
        } else {
            (-elapsed * E * gain, Some((&mut self.rise, (E * gain) as f32)))
        };
        std::iter::once((&mut self.level, level as f32)).chain(rise)
    }

    /// Lets one step pass.
    #[inline]
    pub fn decay(&mut self) {
        if !self.is_active {
            return;
        }
        if self.is_fleeting() {
            self.level.blocks.fill(Block::ZERO);
            self.is_active = false;
            return;
        }
        self.scale *= self.decay;
        self.age += 1;
        if self.scale < LEAST_SCALE || self.age == FLUSH_PERIOD {
            self.rescale();
        }
    }

    fn rescale(&mut self) {
        self.level.add_scaled(&self.rise, self.elapsed() as f32);
        let scale = self.scale as f32;
        self.is_active = self.level.scale_and_flush(scale) | self.rise.scale_and_flush(scale);
        (self.scale, self.age) = (1.0, 0);
    }

    /// The mV that a membrane gains in one step from the currents `exp(-s/tau)` nA and
    /// `(s/tau) exp(-s/tau)` nA, exactly (Rotter and Diesmann 1999).
    pub fn response(&self, tau_m: f64, cm: f64, dt: f64) -> [f64; 2] {
        if self.is_jump() {
            return [1.0, 0.0];
        }
        let (leak, decay) = (libm::exp(-dt / tau_m), self.decay);
        let z = dt / tau_m - self.step_in_taus;
        // `leak` times the integrals of exp(z u) and u exp(z u) for u from 0 to 1. The closed
        // forms cancel where the time constants are close, and the series take over.
        let (flat, ramp) = if z.abs() < 0.01 {
            let flat = 1.0 + z * (1.0 / 2.0 + z * (1.0 / 6.0 + z * (1.0 / 24.0 + z / 120.0)));
            let ramp = 0.5 + z * (1.0 / 3.0 + z * (1.0 / 8.0 + z * (1.0 / 30.0 + z / 144.0)));
            (leak * flat, leak * ramp)
        } else {
            ((decay - leak) / z, (decay * (z - 1.0) + leak) / (z * z))
        };
        [flat, self.step_in_taus * ramp].map(|integral| integral * dt / cm)
    }
}
