//! The network's weights, and one bin of its activity.
//!
//! Neurons sit in the slots of a row of vectors: the visible ones first, then from a new vector
//! the hidden ones. A spare slot has a bias that keeps it silent.

use wide::{f32x4, i32x4};

use super::matrix::{BLOCK, Input, Matrix};
use super::{Membrane, Pattern, SequenceOptions};
use crate::random::Stream;
use crate::vector::{all, clamp, exp, unit_interval};

/// Potentials count up to this, either way. Errors and their squares then stay normal numbers.
pub(super) const MOST_POTENTIAL: f32 = 30.0;
/// The logarithm of the most spikes that a neuron in continuous time expects in one bin.
const MOST_LOG_EXPECTED: f32 = 1.0;
/// A trace below this is dropped.
const FAINT: f32 = 1e-6;

#[derive(Debug, Clone)]
pub(super) struct Circuit {
    pub visible: usize,
    pub hidden: usize,
    /// The vectors that hold the visible neurons.
    pub split: usize,
    pub weights: Matrix,
    law: Law,
}

#[derive(Debug, Clone, Copy)]
enum Law {
    /// At most one spike in a bin, with a logistic chance.
    Discrete { lambda: f32 },
    /// A Poisson count, at an exponential rate.
    Continuous { decays: [f32; 3], epsp_scale: f32, afterpotential: f32, log_resting: f32 },
}

impl Law {
    fn of(membrane: Membrane) -> Self {
        Self::Continuous {
            decays: membrane.decays().map(|decay| decay as f32),
            epsp_scale: membrane.epsp_scale() as f32,
            afterpotential: membrane.afterpotential as f32,
            log_resting: libm::log(membrane.rate * membrane.dt / 1e3) as f32,
        }
    }
}

/// What the network remembers of its spikes.
#[derive(Debug, Clone, Default)]
pub(super) struct Activity {
    /// What the synapses see.
    traces: Vec<f32x4>,
    /// In continuous time: the EPSP's two exponentials, and that of the afterpotential.
    parts: Vec<[f32x4; 3]>,
}

/// All that a rule needs of one bin.
#[derive(Debug, Clone, Default)]
pub(super) struct Bin {
    pub inputs: Vec<Input>,
    pub spikes: Vec<f32x4>,
    /// The spikes less those expected.
    pub errors: Vec<f32x4>,
    pub chance: Chance,
}

/// The probability of clamped spikes, as `exp(log) / odds`. A logarithm costs as much as the rest
/// of a bin, so it is taken late.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chance {
    log: f64,
    odds: f64,
}

impl Default for Chance {
    fn default() -> Self {
        Self { log: 0.0, odds: 1.0 }
    }
}

impl Chance {
    pub fn ln(self) -> f64 {
        self.log - libm::log(self.odds)
    }

    fn times(self, other: Self) -> Self {
        let both = Self { log: self.log + other.log, odds: self.odds * other.odds };
        if both.odds > 1e150 { Self { log: both.ln(), odds: 1.0 } } else { both }
    }
}

impl Circuit {
    pub fn new(options: &SequenceOptions) -> Self {
        let (visible, hidden) = (options.visible as usize, options.hidden as usize);
        let split = visible.div_ceil(4);
        let mut weights = Matrix::zeros((split + hidden.div_ceil(4)).next_multiple_of(BLOCK));
        let bias = weights.bias();
        weights.row_mut(bias).fill(-1e30);
        let law =
            options.continuous.map_or(Law::Discrete { lambda: options.lambda as f32 }, Law::of);
        let mut circuit = Self { visible, hidden, split, weights, law };
        let mut stream = Stream::new(options.seed, &["weights"]);
        for target in 0..visible + hidden {
            *circuit.weight_mut(target, visible + hidden) = 0.0;
            for source in (0..visible + hidden).filter(|_| target >= visible) {
                *circuit.weight_mut(target, source) = (options.spread() * stream.normal()) as f32;
            }
        }
        circuit.cut_self_weights();
        circuit
    }

    /// Neurons count from the visible ones. The one after the last is the bias.
    pub fn slot(&self, neuron: usize) -> usize {
        match neuron.checked_sub(self.visible) {
            None => neuron,
            Some(hidden) if hidden < self.hidden => 4 * self.split + hidden,
            Some(_) => self.weights.bias(),
        }
    }

    pub fn weight(&self, target: usize, source: usize) -> f64 {
        self.weights.row(self.slot(source))[self.slot(target)].into()
    }

    pub fn weight_mut(&mut self, target: usize, source: usize) -> &mut f32 {
        let (target, source) = (self.slot(target), self.slot(source));
        &mut self.weights.row_mut(source)[target]
    }

    /// In continuous time the afterpotential takes the place of a neuron's weight onto itself.
    pub fn cut_self_weights(&mut self) {
        if matches!(self.law, Law::Continuous { .. }) {
            (0..self.weights.bias()).for_each(|slot| self.weights.row_mut(slot)[slot] = 0.0);
        }
    }

    /// Forgets all activity, and takes the cue with the hidden neurons silent.
    pub fn begin(&self, activity: &mut Activity, cue: &[bool], bin: &mut Bin) {
        let width = self.weights.width;
        for vectors in [&mut activity.traces, &mut bin.spikes, &mut bin.errors] {
            vectors.clear();
            vectors.resize(width, f32x4::ZERO);
        }
        activity.parts.clear();
        activity.parts.resize(width, [f32x4::ZERO; 3]);
        impose(cue, &mut bin.spikes);
        self.remember(activity, &bin.spikes);
    }

    /// Runs a pattern with the weights fixed, and returns `ln R`. `bins` follow the cue.
    pub fn present(
        &self,
        pattern: &Pattern,
        activity: &mut Activity,
        stream: &mut Stream,
        bins: &mut [Bin],
    ) -> f64 {
        self.begin(activity, pattern.cue(), &mut bins[0]);
        let step = |(target, bin): (&[bool], &mut Bin)| {
            self.step(activity, Some(target), stream, bin);
            bin.chance
        };
        pattern.bins().skip(1).zip(bins).map(step).fold(Chance::default(), Chance::times).ln()
    }

    /// Moves on by a bin, with the visible neurons clamped if there is a `target`.
    pub fn step(
        &self,
        activity: &mut Activity,
        target: Option<&[bool]>,
        stream: &mut Stream,
        bin: &mut Bin,
    ) {
        self.gather(&activity.traces, &mut bin.inputs);
        if bin.spikes.is_empty() {
            bin.spikes.resize(self.weights.width, f32x4::ZERO);
            bin.errors.resize(self.weights.width, f32x4::ZERO);
        }
        // The errors' place holds the potentials first.
        self.weights.weigh(&bin.inputs, &mut bin.errors);
        let clamped = target.map_or(0, |target| impose(target, &mut bin.spikes));
        bin.chance = match self.law {
            Law::Discrete { .. } => fire_once(bin, clamped, stream),
            Law::Continuous { afterpotential, log_resting, .. } => {
                for (potential, [.., own]) in bin.errors.iter_mut().zip(&activity.parts) {
                    *potential += *own * all(afterpotential) + all(log_resting);
                }
                fire_counts(bin, clamped, stream)
            }
        };
        self.remember(activity, &bin.spikes);
    }

    fn gather(&self, traces: &[f32x4], inputs: &mut Vec<Input>) {
        inputs.clear();
        let slots: &[f32] = bytemuck::cast_slice(traces);
        for (first, block) in (0..).step_by(4 * BLOCK).zip(traces.as_chunks::<BLOCK>().0) {
            let bits = |at: usize| block[at].simd_gt(f32x4::ZERO).to_bitmask() << (4 * at);
            let mut active = (0..BLOCK).map(bits).sum::<u32>();
            while active != 0 {
                let source = first + active.trailing_zeros();
                inputs.push(Input { source, trace: slots[source as usize] });
                active &= active - 1;
            }
        }
        inputs.push(Input { source: self.weights.bias() as u32, trace: 1.0 });
    }

    fn remember(&self, Activity { traces, parts }: &mut Activity, spikes: &[f32x4]) {
        let unless_faint = |trace: f32x4| trace & trace.simd_gt(all(FAINT));
        for ((trace, parts), &spikes) in traces.iter_mut().zip(parts).zip(spikes) {
            *trace = match self.law {
                Law::Discrete { lambda } => unless_faint(*trace * all(lambda) + spikes),
                Law::Continuous { decays, epsp_scale, .. } => {
                    *parts = std::array::from_fn(|at| {
                        unless_faint((parts[at] + spikes) * all(decays[at]))
                    });
                    (parts[0] - parts[1]) * all(epsp_scale)
                }
            };
        }
    }
}

/// Discrete time: draws the spikes after the `clamped` vectors, and turns potentials into errors.
fn fire_once(bin: &mut Bin, clamped: usize, stream: &mut Stream) -> Chance {
    let sign = |spikes: f32x4| spikes + spikes - all(1.0);
    for (potential, &spikes) in bin.errors[..clamped].iter_mut().zip(&bin.spikes) {
        *potential *= sign(spikes);
    }
    // The odds against the clamped outcome, or against a spike. A block shares its constants.
    for block in bin.errors.as_chunks_mut::<BLOCK>().0 {
        let [a, b, c, d] =
            block.map(|potential| -clamp(potential, -MOST_POTENTIAL, MOST_POTENTIAL));
        *block = [exp(a), exp(b), exp(c), exp(d)];
    }
    let mut neurons = bin.errors.iter_mut().zip(&mut bin.spikes);
    let mut chance = Chance::default();
    for (error, spikes) in neurons.by_ref().take(clamped) {
        let inverse = all(1.0) + *error;
        *error *= sign(*spikes) / inverse;
        let [a, b, c, d] = inverse.to_array();
        chance = chance.times(Chance { log: 0.0, odds: f64::from(a * b) * f64::from(c * d) });
    }
    for (error, spikes) in neurons {
        let expected = all(1.0) / (all(1.0) + *error);
        *spikes = unit_interval(stream.lanes()).simd_lt(expected) & all(1.0);
        *error = *spikes - expected;
    }
    chance
}

/// The same in continuous time, from the logarithms of the expected counts.
fn fire_counts(bin: &mut Bin, clamped: usize, stream: &mut Stream) -> Chance {
    let mut chance = Chance::default();
    for (vector, (error, spikes)) in bin.errors.iter_mut().zip(&mut bin.spikes).enumerate() {
        let exponent = clamp(*error, -MOST_POTENTIAL, MOST_LOG_EXPECTED);
        let expected = exp(exponent);
        if vector < clamped {
            chance.log +=
                (*spikes * exponent - expected).to_array().map(f64::from).iter().sum::<f64>();
        } else {
            *spikes = poisson(expected, unit_interval(stream.lanes()));
        }
        *error = *spikes - expected;
    }
    chance
}

/// Writes a pattern's bin into the first vectors, and returns how many those are.
fn impose(bin: &[bool], spikes: &mut [f32x4]) -> usize {
    for (vector, four) in spikes.iter_mut().zip(bin.chunks(4)) {
        let bits = four.iter().rfold(0, |bits, &fires| 2 * bits + i32::from(fires));
        let fires = (i32x4::splat(bits) & i32x4::from_array([1, 2, 4, 8])).simd_gt(i32x4::ZERO);
        *vector = bytemuck::cast::<_, f32x4>(fires) & all(1.0);
    }
    bin.len().div_ceil(4)
}

/// The count at which the distribution's running sum passes `level`.
fn poisson(mean: f32x4, level: f32x4) -> f32x4 {
    let mut term = exp(-mean);
    let (mut below, mut count) = (term, f32x4::ZERO);
    for next in 1..16u8 {
        let goes_on = below.simd_lt(level);
        if !goes_on.any() {
            break;
        }
        count += goes_on & all(1.0);
        term = term * mean / all(next.into());
        below += term;
    }
    count
}
