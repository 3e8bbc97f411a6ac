//! The learning rules. Each presents a pattern and changes the weights.

use wide::f32x4;

use super::circuit::{Activity, Bin, Circuit};
use super::matrix::Matrix;
use super::{Pattern, SequenceOptions, SequenceRule};
use crate::random::Stream;
use crate::vector::all;

/// The share of the way that a baseline moves to each new score.
const BASELINE_STEP: f64 = 0.1;
/// The online rule's baseline is this many times as slow as its other averages.
const SLOWER: f64 = 10.0;
/// The bins over which the Adam rule credits a hidden spike. More are mostly noise.
const CREDIT_BINS: f64 = 3.0;
/// Adam's averages of the gradient and of its square move by these shares.
const ADAM_STEPS: [f32; 2] = [0.1, 0.001];
/// Keeps a decaying average from becoming subnormal, which is slow.
const FLOOR: f32 = 1e-25;

/// A rule with all that it keeps between presentations.
#[derive(Debug, Clone)]
pub(super) struct Teacher {
    options: SequenceOptions,
    /// A pattern's length, and the learning rates for it.
    rates: (usize, [f64; 2]),
    memory: Memory,
    activity: Activity,
    bins: Vec<Bin>,
    /// At the end of the last update.
    pub global_factor: f64,
}

#[derive(Debug, Clone)]
enum Memory {
    Batch { baseline: Option<f64> },
    Online { eligibility: Matrix, averages: Option<[f64; 2]> },
    Importance { samples: usize },
    Adam { baselines: Vec<f64>, gradient: Matrix, moments: Vec<[f32x4; 2]>, unseen: [f32; 2] },
}

impl Teacher {
    pub fn new(options: &SequenceOptions, circuit: &Circuit) -> Self {
        let zeros = || Matrix::zeros(circuit.weights.width);
        let memory = match options.rule() {
            SequenceRule::Batch => Memory::Batch { baseline: None },
            SequenceRule::Online => Memory::Online { eligibility: zeros(), averages: None },
            SequenceRule::Importance => Memory::Importance { samples: options.samples as usize },
            SequenceRule::Adam => Memory::Adam {
                baselines: Vec::new(),
                gradient: zeros(),
                moments: vec![[f32x4::ZERO; 2]; circuit.weights.values.len()],
                unseen: [1.0; 2],
            },
        };
        let (activity, bins) = Default::default();
        Self {
            options: *options,
            rates: Default::default(),
            memory,
            activity,
            bins,
            global_factor: 0.0,
        }
    }

    /// The presentations that one update takes.
    pub fn presentations(&self) -> usize {
        if let Memory::Importance { samples } = self.memory { samples } else { 1 }
    }

    /// Makes one update.
    pub fn teach(&mut self, circuit: &mut Circuit, pattern: &Pattern, stream: &mut Stream) {
        let length = pattern.bins().len() - 1;
        let needed = length * self.presentations();
        if self.bins.len() < needed {
            self.bins.resize_with(needed, Bin::default);
        }
        if self.rates.0 != length {
            self.rates = (length, self.options.learning_rates(length));
        }
        let (activity, bins) = (&mut self.activity, &mut self.bins[..needed]);
        let ([eta_visible, eta_hidden], split) = (self.rates.1, circuit.split);
        let add = |matrix: &mut Matrix, bins: &[Bin], factors: [f64; 2]| {
            bins.iter().for_each(|bin| matrix.add(&bin.inputs, &bin.errors, split, factors));
        };
        match &mut self.memory {
            Memory::Batch { baseline } => {
                let score = circuit.present(pattern, activity, stream, bins);
                self.global_factor = surprise(score, baseline.get_or_insert(score));
                add(&mut circuit.weights, bins, [eta_visible, eta_hidden * self.global_factor]);
            }
            Memory::Online { eligibility, averages } => {
                let (step, bin) =
                    (1.0 / self.options.memory.unwrap_or(length as f64), &mut bins[0]);
                circuit.begin(activity, pattern.cue(), bin);
                for target in pattern.bins().skip(1) {
                    circuit.step(activity, Some(target), stream, bin);
                    let score = bin.chance.ln();
                    let [recent, usual] = averages.get_or_insert([score; 2]);
                    *recent += step * (score - *recent);
                    *usual += step / SLOWER * (*recent - *usual);
                    self.global_factor = *recent - *usual;
                    add(eligibility, std::slice::from_ref(bin), [step; 2]);
                    let rates = [eta_visible, eta_hidden * self.global_factor];
                    let (kept, synapses) =
                        (all(1.0 - step as f32), circuit.weights.with_factors(split, rates));
                    for ((weight, rate), trace) in synapses.zip(&mut eligibility.values) {
                        *weight += rate * *trace;
                        *trace = *trace * kept + all(FLOOR);
                    }
                    circuit.cut_self_weights();
                }
            }
            Memory::Importance { samples } => {
                let present = |trial| circuit.present(pattern, activity, stream, trial);
                let mut shares = Vec::from_iter(bins.chunks_mut(length).map(present));
                softmax(&mut shares);
                for (trial, share) in bins.chunks(length).zip(shares) {
                    self.global_factor = share - 1.0 / *samples as f64;
                    add(
                        &mut circuit.weights,
                        trial,
                        [eta_visible * share, eta_hidden * self.global_factor],
                    );
                }
            }
            Memory::Adam { baselines, gradient, moments, unseen } => {
                circuit.present(pattern, activity, stream, bins);
                baselines.extend(bins.iter().skip(baselines.len()).map(|bin| bin.chance.ln()));
                // A hidden spike can only affect what comes after it, so only that is its credit.
                let kept =
                    1.0 - 1.0 / self.options.memory.unwrap_or(CREDIT_BINS * self.options.beat());
                self.global_factor = 0.0;
                for (bin, baseline) in bins.iter().zip(baselines).rev() {
                    add(gradient, std::slice::from_ref(bin), [1.0, self.global_factor]);
                    self.global_factor =
                        kept * self.global_factor + surprise(bin.chance.ln(), baseline);
                }
                *unseen = [0, 1].map(|moment| unseen[moment] * (1.0 - ADAM_STEPS[moment]) + FLOOR);
                let unbias = f64::from((1.0 - unseen[1]).sqrt() / (1.0 - unseen[0]));
                let synapses = circuit
                    .weights
                    .with_factors(split, [eta_visible * unbias, eta_hidden * unbias]);
                for (((weight, rate), slope), [mean, square]) in
                    synapses.zip(&mut gradient.values).zip(moments)
                {
                    let slope = std::mem::take(slope) + all(FLOOR);
                    *mean += all(ADAM_STEPS[0]) * (slope - *mean);
                    *square +=
                        all(ADAM_STEPS[1]) * ((slope * slope).fast_max(all(1e-10)) - *square);
                    *weight += rate * *mean / square.sqrt();
                }
            }
        }
        circuit.cut_self_weights();
    }
}

/// How much better than usual a score is. The baseline then moves towards it.
fn surprise(score: f64, baseline: &mut f64) -> f64 {
    let surprise = score - *baseline;
    *baseline += BASELINE_STEP * surprise;
    surprise
}

/// Turns logarithms into shares that sum to 1, and returns the logarithm of the sum before.
pub(super) fn softmax(values: &mut [f64]) -> f64 {
    let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    values.iter_mut().for_each(|value| *value = libm::exp(*value - most));
    let sum: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
    most + libm::log(sum)
}
