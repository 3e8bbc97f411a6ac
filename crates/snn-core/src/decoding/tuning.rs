//! What a state makes the neurons do, and so how likely it makes what they did.
//!
//! Neurons with the same tuning say the same, so they are pooled into one channel.

use wide::{f32x4, i32x4};

use super::cloud::Cloud;
use super::lattice::{self, Span};
use crate::vector::{all, exp};

#[derive(Debug, Clone)]
pub(crate) enum Tuning {
    /// Each channel's slope along the coordinates on which it depends.
    LogLinear(Vec<Vec<(usize, f32)>>),
    /// Each channel's expected count at each node, with its logarithm, and their sum.
    Map { spans: Vec<Span>, counts: Vec<Vec<f32>>, logs: Vec<Vec<f32>>, total: Vec<f32> },
    /// Not spikes: a channel is a coordinate times its base, plus standard normal noise.
    Direct,
}

/// What one channel says in one bin.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Evidence {
    pub observed: f32,
    /// The factor that does not depend on the state.
    pub base: f32,
}

impl Tuning {
    pub fn map(spans: Vec<Span>, counts: Vec<Vec<f32>>) -> Self {
        let logs =
            counts.iter().map(|row| row.iter().map(|&count| libm::logf(count)).collect()).collect();
        let total = (0..lattice::size(&spans))
            .map(|node| counts.iter().map(|row| row[node]).sum())
            .collect();
        Self::Map { spans, counts, logs, total }
    }
}

/// Evaluates a tuning at a cloud's points.
#[derive(Debug, Clone, Default)]
pub(super) struct Reader {
    nodes: Vec<i32x4>,
    drive: Vec<f32x4>,
}

impl Reader {
    /// Sets a row of `expected` for each channel.
    pub fn expect(
        &mut self,
        tuning: &Tuning,
        cloud: &Cloud,
        evidence: &[Evidence],
        expected: &mut Vec<Vec<f32x4>>,
    ) {
        expected.resize_with(evidence.len(), || vec![f32x4::ZERO; cloud.weights.len()]);
        if let Tuning::Map { spans, .. } = tuning {
            lattice::locate(spans, cloud, &mut self.nodes);
        }
        for (channel, (row, evidence)) in expected.iter_mut().zip(evidence).enumerate() {
            let base = all(evidence.base);
            match tuning {
                Tuning::LogLinear(slopes) => {
                    drive(&slopes[channel], cloud, row);
                    row.iter_mut().for_each(|value| *value = base * exp(*value));
                }
                Tuning::Map { counts, .. } => {
                    row.iter_mut()
                        .zip(&self.nodes)
                        .for_each(|(value, nodes)| *value = gather(&counts[channel], nodes));
                }
                Tuning::Direct => {
                    row.iter_mut()
                        .zip(&cloud.positions[channel])
                        .for_each(|(value, &x)| *value = base * x);
                }
            }
        }
    }

    /// Adds each point's log-likelihood, up to a constant, to `logs`.
    pub fn score(
        &mut self,
        tuning: &Tuning,
        cloud: &Cloud,
        evidence: &[Evidence],
        logs: &mut [f32x4],
    ) {
        let channels = evidence.iter().map(|one| [one.observed, one.base].map(all));
        match tuning {
            Tuning::LogLinear(slopes) => {
                self.drive.resize(logs.len(), f32x4::ZERO);
                for (slopes, [observed, base]) in slopes.iter().zip(channels) {
                    drive(slopes, cloud, &mut self.drive);
                    logs.iter_mut()
                        .zip(&self.drive)
                        .for_each(|(log, &u)| *log += observed * u - base * exp(u));
                }
            }
            Tuning::Map { spans, logs: tables, total, .. } => {
                lattice::locate(spans, cloud, &mut self.nodes);
                let fired = tables.iter().zip(evidence).filter(|(_, one)| one.observed > 0.0);
                for (table, factor) in
                    fired.map(|(table, one)| (table, one.observed)).chain([(total, -1.0)])
                {
                    logs.iter_mut()
                        .zip(&self.nodes)
                        .for_each(|(log, nodes)| *log += all(factor) * gather(table, nodes));
                }
            }
            Tuning::Direct => {
                for (row, [observed, base]) in cloud.positions.iter().zip(channels) {
                    logs.iter_mut()
                        .zip(row)
                        .for_each(|(log, &x)| *log += base * x * (observed - all(0.5) * base * x));
                }
            }
        }
    }
}

fn drive(slopes: &[(usize, f32)], cloud: &Cloud, sums: &mut [f32x4]) {
    let (first, slope) = slopes.first().copied().unwrap_or_default();
    sums.iter_mut().zip(&cloud.positions[first]).for_each(|(sum, &x)| *sum = all(slope) * x);
    for &(coordinate, slope) in slopes.iter().skip(1) {
        sums.iter_mut()
            .zip(&cloud.positions[coordinate])
            .for_each(|(sum, &x)| *sum += all(slope) * x);
    }
}

fn gather(table: &[f32], nodes: &i32x4) -> f32x4 {
    nodes.to_array().map(|node| table[node as usize]).into()
}
