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

use std::f64::consts::E;

use super::lanes::{Block, FLUSH_PERIOD, Lanes};
use crate::scene::{Lif, Synapse};
use crate::time::TimeStep;

/// Rescaling here costs an alpha synapse at most three bits to cancellation.
const LEAST_SCALE: f64 = 1.0 / 1024.0;

/// Stored values, and the mV that each unit of them adds in the coming step.
pub(super) type Term<'a> = (&'a [Block], f32);

#[derive(Debug, Clone)]
pub(super) struct Channel {
    pub synapse: Synapse,
    level: Lanes,
    /// Empty unless the synapse is an alpha function.
    rise: Lanes,
    propagator: Propagator,
    scale: f64,
    /// Steps since the last rescaling.
    age: u32,
    /// Whether any stored value may be other than zero.
    is_active: bool,
}

impl Channel {
    /// Takes over the currents of `old`, which has the same kind of synapse but maybe another `tau`.
    pub fn new(
        synapse: Synapse,
        size: usize,
        membrane: &Lif,
        dt: TimeStep,
        old: Option<Self>,
    ) -> Self {
        let propagator = Propagator::new(synapse, membrane, dt.ms());
        let mut channel = old.unwrap_or(Self {
            synapse,
            level: Lanes::default(),
            rise: Lanes::default(),
            propagator,
            scale: 1.0,
            age: 0,
            is_active: false,
        });
        if channel.synapse != synapse {
            channel.rescale();
        }
        channel.level.resize(size, 0.0);
        if synapse.variables() == 2 {
            channel.rise.resize(size, 0.0);
        }
        Self { synapse, propagator, ..channel }
    }

    pub fn is_instant(&self) -> bool {
        self.synapse.tau().is_none()
    }

    fn elapsed(&self) -> f64 {
        f64::from(self.age) * self.propagator.step_in_taus
    }

    /// Visits what this channel adds to the voltages in the coming step.
    #[inline]
    pub fn terms<'a>(&'a self, mut visit: impl FnMut(Term<'a>)) {
        if !self.is_active {
            return;
        }
        let Propagator { from_level, from_rise, .. } = self.propagator;
        visit((&self.level.blocks, (self.scale * from_level) as f32));
        if !self.rise.blocks.is_empty() {
            let factor = self.scale * (self.elapsed() * from_level + from_rise);
            visit((&self.rise.blocks, factor as f32));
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
        if self.is_instant() {
            self.level.blocks.fill(Block::ZERO);
            self.is_active = false;
            return;
        }
        self.scale *= self.propagator.decay;
        self.age += 1;
        if self.scale < LEAST_SCALE || self.age == FLUSH_PERIOD {
            self.rescale();
        }
    }

    fn rescale(&mut self) {
        self.level.add_scaled(&self.rise.blocks, self.elapsed() as f32);
        let scale = self.scale as f32;
        self.is_active = self.level.scale_and_flush(scale) | self.rise.scale_and_flush(scale);
        (self.scale, self.age) = (1.0, 0);
    }
}

/// The exact effect of one step (Rotter and Diesmann 1999).
#[derive(Debug, Clone, Copy)]
struct Propagator {
    step_in_taus: f64,
    decay: f64,
    /// mV from a current that starts the step at 1 nA and decays.
    from_level: f64,
    /// mV from the current `(s/tau) exp(-s/tau)` nA.
    from_rise: f64,
}

impl Propagator {
    fn new(synapse: Synapse, membrane: &Lif, dt: f64) -> Self {
        let Some(tau) = synapse.tau() else {
            return Self { step_in_taus: 0.0, decay: 0.0, from_level: 1.0, from_rise: 0.0 };
        };
        let step_in_taus = dt / tau;
        let decay = libm::exp(-step_in_taus);
        let leak = libm::exp(-dt / membrane.tau_m);
        let z = dt / membrane.tau_m - step_in_taus;
        // `leak` times the integrals of exp(z u) and u exp(z u) for u from 0 to 1. The closed
        // forms cancel where the time constants are close, and the series take over.
        let (flat, ramp) = if z.abs() < 0.01 {
            let flat = 1.0 + z * (1.0 / 2.0 + z * (1.0 / 6.0 + z * (1.0 / 24.0 + z / 120.0)));
            let ramp = 0.5 + z * (1.0 / 3.0 + z * (1.0 / 8.0 + z * (1.0 / 30.0 + z / 144.0)));
            (leak * flat, leak * ramp)
        } else {
            ((decay - leak) / z, (decay * (z - 1.0) + leak) / (z * z))
        };
        let per_nanoamp = dt / membrane.cm;
        Self {
            step_in_taus,
            decay,
            from_level: per_nanoamp * flat,
            from_rise: per_nanoamp * step_in_taus * ramp,
        }
    }
}
