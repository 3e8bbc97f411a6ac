//! A linear read-out: a support vector machine for each class against the rest, with squared hinge
//! loss, trained by dual coordinate descent (Hsieh et al. 2008).

use serde::{Deserialize, Serialize};
use wide::{f32x16, i32x16, u8x16};

use super::encoder::FEATURE_UNIT;
use crate::random::Stream;

/// The penalty on errors, over the features' mean squared length.
const PENALTY: f32 = 30.0;
const PASSES: usize = 10;
/// Few examples get more passes, to make at least this many visits.
const FEWEST_VISITS: usize = 10_000;
/// In the later half of training, the weights are averaged this often.
const AVERAGED_EVERY: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Readout {
    pub classes: Vec<u8>,
    /// `[class][feature]`, for features as bytes.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Readout {
    pub fn scores(&self, features: &[u8]) -> Vec<f32> {
        let features: Vec<f32x16> = features.as_chunks().0.iter().map(widen).collect();
        let rows = self.weights.as_chunks::<16>().0.chunks_exact(features.len());
        let score = |(row, bias): (&[[f32; 16]], &f32)| {
            bias + dot(row.iter().map(|&weights| weights.into()), &features)
        };
        rows.zip(&self.biases).map(score).collect()
    }
}

#[inline(always)]
fn widen(bytes: &[u8; 16]) -> f32x16 {
    let shorts = wide::i16x16::from(u8x16::from(*bytes));
    i32x16::from_i16x16(shorts).round_float()
}

/// Summed in one order on every machine.
#[inline(always)]
fn dot(weights: impl Iterator<Item = f32x16>, features: &[f32x16]) -> f32 {
    weights
        .zip(features)
        .fold(f32x16::ZERO, |sum, (weight, &feature)| sum + weight * feature)
        .to_array()
        .iter()
        .sum()
}

/// A read-out in training. It sees each feature less its mean, and a constant 1.
#[derive(Debug, Clone)]
pub(super) struct Fitting {
    classes: Vec<u8>,
    means: Vec<f32x16>,
    /// The hinge's own curvature.
    softness: f32,
    /// A row for each class.
    weights: Vec<f32x16>,
    biases: Vec<f32>,
    /// `[example][class]`.
    duals: Vec<f32>,
    sums: (Vec<f32x16>, Vec<f32>, f32),
    order: Vec<u32>,
    stream: Stream,
    visits: usize,
    centred: Vec<f32x16>,
}

impl Fitting {
    /// `features` holds each example's in turn.
    pub fn new(features: &[u8], examples: usize, classes: Vec<u8>, stream: Stream) -> Self {
        let width = features.len() / examples;
        let (mut totals, mut squares) = (vec![0u32; width], 0u64);
        for row in features.chunks_exact(width) {
            totals.iter_mut().zip(row).for_each(|(total, &byte)| *total += u32::from(byte));
            squares += u64::from(row.iter().map(|&byte| u32::from(byte).pow(2)).sum::<u32>());
        }
        let means: Vec<f32> =
            totals.iter().map(|&total| (f64::from(total) / examples as f64) as f32).collect();
        let variance = squares as f64 / examples as f64
            - means.iter().map(|&mean| f64::from(mean * mean)).sum::<f64>();
        let squared_length = 1.0 + (variance as f32).max(0.0) / (FEATURE_UNIT * FEATURE_UNIT);
        let (weights, biases) =
            (vec![f32x16::ZERO; classes.len() * width / 16], vec![0.0; classes.len()]);
        Self {
            means: means.as_chunks().0.iter().map(|&means| means.into()).collect(),
            softness: squared_length / (2.0 * PENALTY),
            sums: (weights.clone(), biases.clone(), 0.0),
            weights,
            biases,
            duals: vec![0.0; examples * classes.len()],
            classes,
            order: (0..examples as u32).collect(),
            stream,
            visits: 0,
            centred: vec![f32x16::ZERO; width / 16],
        }
    }

    fn all_visits(&self) -> usize {
        self.order.len() * PASSES.max(FEWEST_VISITS / self.order.len())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.visits as f64 / self.all_visits() as f64
    }

    /// Improves every class on the next example.
    pub fn visit(&mut self, features: &[u8], labels: &[u8]) {
        let turn = self.visits % self.order.len();
        if turn == 0 {
            self.stream.shuffle(&mut self.order);
        }
        let (example, blocks) = (self.order[turn] as usize, self.means.len());
        let bytes = &features.as_chunks().0[example * blocks..][..blocks];
        for ((centred, bytes), &means) in self.centred.iter_mut().zip(bytes).zip(&self.means) {
            *centred = (widen(bytes) - means) * (1.0 / FEATURE_UNIT);
        }
        let curvature = 1.0 + dot(self.centred.iter().copied(), &self.centred) + self.softness;

        let duals = &mut self.duals[example * self.classes.len()..];
        for (class, weights) in self.weights.chunks_exact_mut(blocks).enumerate() {
            let sign = if self.classes[class] == labels[example] { 1.0 } else { -1.0 };
            let margin = sign * (self.biases[class] + dot(weights.iter().copied(), &self.centred));
            let dual =
                (duals[class] - (margin - 1.0 + self.softness * duals[class]) / curvature).max(0.0);
            let change = sign * (dual - std::mem::replace(&mut duals[class], dual));
            if change != 0.0 {
                weights
                    .iter_mut()
                    .zip(&self.centred)
                    .for_each(|(weights, &features)| *weights += features * change);
                self.biases[class] += change;
            }
        }

        self.visits += 1;
        if 2 * self.visits > self.all_visits() && self.visits.is_multiple_of(AVERAGED_EVERY) {
            let (weights, biases, count) = &mut self.sums;
            weights.iter_mut().zip(&self.weights).for_each(|(sum, &weights)| *sum += weights);
            biases.iter_mut().zip(&self.biases).for_each(|(sum, bias)| *sum += bias);
            *count += 1.0;
        }
    }

    /// The averaged weights, with the means and the unit folded in.
    pub fn finish(&self) -> Readout {
        let (weights, biases, count) = &self.sums;
        let weights: Vec<f32x16> =
            weights.iter().map(|&sum| sum / (count * FEATURE_UNIT)).collect();
        let rows = weights.chunks_exact(self.means.len()).zip(biases);
        let biases =
            rows.map(|(row, bias)| bias / count - dot(row.iter().copied(), &self.means)).collect();
        Readout {
            classes: self.classes.clone(),
            weights: bytemuck::cast_slice(&weights).to_vec(),
            biases,
        }
    }
}
