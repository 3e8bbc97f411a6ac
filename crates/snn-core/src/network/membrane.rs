//! Integrate-and-fire neurons, integrated exactly: `cm dv/dt = -cm (v - v_rest) / tau_m + I`.
//!
//! Voltages are stored relative to the steady state under the injected current. Single precision
//! is then finest where it matters: just below a threshold that the current barely reaches.
//! A refractory neuron's voltage is NaN, which stays NaN and never reaches the threshold, so the
//! update needs no test for it.

use std::collections::VecDeque;

use super::channel::{Channel, Term};
use super::lanes::{self, Block, FLUSH_PERIOD, Lanes, WIDTH};
use crate::scene::Lif;
use crate::theory::AT_THRESHOLD;
use crate::time::{Steps, TimeStep};

/// The update reads this many synaptic arrays itself. More are summed beforehand.
const DIRECT_TERMS: usize = 3;

#[derive(Debug, Clone)]
pub(super) struct Membranes {
    model: Lif,
    dt: TimeStep,
    /// Voltages less `origin`.
    offsets: Lanes,
    origin: f64,
    coefficients: Coefficients,
    refractory_steps: Steps,
    /// When each refractory neuron fired, oldest first.
    refractory: VecDeque<(Steps, u32)>,
    scratch: Lanes,
}

/// One step's update, in mV relative to the origin.
#[derive(Debug, Clone, Copy, Default)]
struct Coefficients {
    /// The share of the offset that leaks away. Near 0 it is far more precise than the share left.
    leak: f32,
    /// What the injected current adds where there is no steady state to absorb it.
    drift: f32,
    threshold: f32,
    reset: f32,
}

impl Membranes {
    /// Neurons that `old` already has keep their state; the others start from `initial`.
    pub fn new(model: Lif, dt: TimeStep, current: f64, initial: &[f64], old: Option<Self>) -> Self {
        let (offsets, origin, mut refractory) =
            old.map(|old| (old.offsets, old.origin, old.refractory)).unwrap_or_default();
        refractory.retain(|&(_, neuron)| (neuron as usize) < initial.len());
        let kept = offsets.values().len();
        let mut membranes = Self {
            model,
            dt,
            offsets,
            origin,
            coefficients: Coefficients::default(),
            refractory_steps: dt.rounded_up(model.tau_refrac),
            refractory,
            scratch: Lanes::default(),
        };
        membranes.inject(current);
        membranes.offsets.resize(initial.len(), f32::NAN);
        for (offset, voltage) in membranes.offsets.values_mut().iter_mut().zip(initial).skip(kept) {
            *offset = (voltage - membranes.origin) as f32;
        }
        membranes
    }

    /// Sets the injected current, in nA.
    pub fn inject(&mut self, current: f64) {
        let model = &self.model;
        let (origin, drift) = if model.tau_m.is_finite() {
            (model.steady_voltage(current), 0.0)
        } else {
            (model.v_thresh, current * self.dt.ms() / model.cm)
        };
        if origin != self.origin {
            for offset in self.offsets.values_mut() {
                *offset = (f64::from(*offset) + (self.origin - origin)) as f32;
            }
            self.origin = origin;
        }
        let gap = model.v_thresh - origin;
        let never_reached = model.tau_m.is_finite() && gap.abs() <= AT_THRESHOLD;
        self.coefficients = Coefficients {
            leak: -libm::expm1(-self.dt.ms() / model.tau_m) as f32,
            drift: drift as f32,
            threshold: if never_reached { AT_THRESHOLD } else { gap } as f32,
            reset: (model.v_reset - origin) as f32,
        };
    }

    pub fn voltage(&self, neuron: u32) -> f64 {
        let offset = self.offsets.values()[neuron as usize];
        if offset.is_nan() { self.model.v_reset } else { self.origin + f64::from(offset) }
    }

    /// Takes the step that ends at `now`. `fired` arrives with the neurons that are told to fire,
    /// and leaves with those that did, in order.
    #[inline]
    pub fn advance(&mut self, now: Steps, channels: &[Channel], fired: &mut Vec<u32>) {
        self.release(now);
        let was_forced = !fired.is_empty();
        fired.retain(|&neuron| !self.offsets.values()[neuron as usize].is_nan());
        self.integrate(channels, fired);
        if was_forced {
            fired.sort_unstable();
            fired.dedup();
        }
        for &neuron in fired.iter() {
            self.offsets.values_mut()[neuron as usize] = f32::NAN;
            self.refractory.push_back((now, neuron));
        }
        if now.is_multiple_of(FLUSH_PERIOD.into()) {
            self.offsets.scale_and_flush(1.0);
        }
    }

    fn release(&mut self, now: Steps) {
        while let Some(&(fired_at, neuron)) = self.refractory.front()
            && fired_at + self.refractory_steps < now
        {
            self.offsets.values_mut()[neuron as usize] = self.coefficients.reset;
            self.refractory.pop_front();
        }
    }

    fn integrate(&mut self, channels: &[Channel], fired: &mut Vec<u32>) {
        let mut terms: [Term; DIRECT_TERMS + 1] = Default::default();
        let mut count = 0;
        for channel in channels {
            channel.terms(|(values, factor)| {
                if count < DIRECT_TERMS {
                    terms[count] = (values, factor);
                } else {
                    if count == DIRECT_TERMS {
                        self.scratch.blocks.clear();
                        self.scratch.blocks.resize(values.len(), Block::ZERO);
                    }
                    self.scratch.add_scaled(values, factor);
                }
                count += 1;
            });
        }
        terms[DIRECT_TERMS] = (&self.scratch.blocks, 1.0);

        let (offsets, coefficients) = (&mut self.offsets.blocks, &self.coefficients);
        let [a, b, c, d] = terms;
        match count {
            0 => update(offsets, coefficients, [], fired),
            1 => update(offsets, coefficients, [a], fired),
            2 => update(offsets, coefficients, [a, b], fired),
            3 => update(offsets, coefficients, [a, b, c], fired),
            _ => update(offsets, coefficients, [a, b, c, d], fired),
        }
    }
}

fn update<const N: usize>(
    offsets: &mut [Block],
    coefficients: &Coefficients,
    terms: [Term; N],
    fired: &mut Vec<u32>,
) {
    let Coefficients { leak, drift, threshold, .. } = *coefficients;
    let mut next = 0;
    while let Some(block) = if drift == 0.0 {
        update_until_spike(offsets, next, threshold, &terms, |offset| offset * Block::splat(-leak))
    } else {
        update_until_spike(offsets, next, threshold, &terms, |_| Block::splat(drift))
    } {
        let lanes = lanes::set_lanes(offsets[block].simd_ge(Block::splat(threshold)));
        fired.extend(lanes.map(|lane| (block * WIDTH + lane) as u32));
        next = block + 1;
    }
}

/// The engine's inner loop. It makes no calls, so its constants stay in registers.
#[inline(never)]
fn update_until_spike<const N: usize>(
    offsets: &mut [Block],
    first: usize,
    threshold: f32,
    terms: &[Term; N],
    own_change: impl Fn(Block) -> Block,
) -> Option<usize> {
    let offsets = &mut offsets[first..];
    let threshold = Block::splat(threshold);
    let terms =
        terms.map(|(values, factor)| (&values[first..][..offsets.len()], Block::splat(factor)));
    for block in 0..offsets.len() {
        let mut change = own_change(offsets[block]);
        for (values, factor) in terms {
            change += values[block] * factor;
        }
        offsets[block] += change;
        if lanes::any(offsets[block].simd_ge(threshold)) {
            return Some(first + block);
        }
    }
    None
}
