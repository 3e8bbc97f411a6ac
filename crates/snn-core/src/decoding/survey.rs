//! Where a state has been, and how often each neuron fired there: tuning from data.

use super::StateModel;
use super::lattice::{self, Span};
use super::motion::Law;
use super::tuning::Tuning;
use crate::regression::Design;

/// A node's rate leans to the neuron's mean, as if by this share of a usual node's visits.
const PRIOR_VISITS: f64 = 0.1;
/// Spikes credited to every neuron, so that no spike is impossible.
const PRIOR_SPIKES: f64 = 0.01;

pub(super) struct Survey {
    spans: Vec<Span>,
    visits: Vec<f64>,
    /// A row for each neuron.
    spikes: Vec<Vec<f64>>,
}

impl Survey {
    /// `path` has a row for each coordinate. Bins in which one is NaN are left out.
    pub fn new(spans: &[Span], path: &[&[f64]], counts: &[u32], neurons: usize) -> Self {
        let mut visits = vec![0.0; lattice::size(spans)];
        let mut spikes = vec![visits.clone(); neurons];
        for (bin, counts) in counts.chunks_exact(neurons).enumerate() {
            if path.iter().any(|row| row[bin].is_nan()) {
                continue;
            }
            let index = |span: &Span, x: f64| (span.place(x).round() as usize).min(span.points - 1);
            let node = spans
                .iter()
                .zip(path)
                .rfold(0, |node, (span, row)| node * span.points + index(span, row[bin]));
            visits[node] += 1.0;
            for (row, &count) in spikes.iter_mut().zip(counts).filter(|(_, count)| **count > 0) {
                row[node] += f64::from(count);
            }
        }
        Self { spans: spans.into(), visits, spikes }
    }

    fn mean_count(&self, spikes: &[f64]) -> f64 {
        (spikes.iter().sum::<f64>() + PRIOR_SPIKES) / self.visits.iter().sum::<f64>().max(1.0)
    }

    /// Spikes over visits, each blurred by a bell of `width` times the range.
    pub fn fields(&self, laws: Vec<Law>, width: f64) -> StateModel {
        let visits = self.blurred(&self.visits, width);
        let prior = PRIOR_VISITS * visits.iter().sum::<f64>().max(1.0) / visits.len() as f64;
        let field = |spikes: &Vec<f64>| {
            let mean = self.mean_count(spikes);
            // Never having fired says nothing of where a neuron would.
            let is_silent = spikes.iter().all(|&count| count == 0.0);
            let count = |(spikes, visits): (f64, &f64)| {
                if is_silent { mean } else { (spikes + prior * mean) / (visits + prior) }
            };
            self.blurred(spikes, width)
                .into_iter()
                .zip(&visits)
                .map(|node| count(node) as f32)
                .collect()
        };
        let tuning = Tuning::map(self.spans.clone(), self.spikes.iter().map(field).collect());
        StateModel {
            spans: self.spans.clone(),
            ..StateModel::unpooled(laws, tuning, self.spikes.len(), 1.0)
        }
    }

    /// Each neuron's likeliest log-linear tuning.
    pub fn slopes(&self, laws: Vec<Law>) -> StateModel {
        let row = |node| lattice::node(&self.spans, node).chain([1.0]);
        let features = Vec::from_iter((0..self.visits.len()).flat_map(row));
        let penalties = [&vec![0.1; self.spans.len()][..], &[1e-3]].concat();
        let design = Design { features: &features, penalties: &penalties };
        let neuron = |spikes: &Vec<f64>| {
            let mean = self.mean_count(spikes);
            let fit = design.poisson(spikes, |node| mean * self.visits[node]);
            let mut slopes = fit.unwrap_or_else(|| vec![0.0; penalties.len()]);
            (mean * libm::exp(slopes.pop().unwrap_or(0.0)), slopes)
        };
        StateModel {
            spans: self.spans.clone(),
            ..StateModel::log_linear(laws, self.spikes.iter().map(neuron))
        }
    }

    fn blurred(&self, values: &[f64], width: f64) -> Vec<f64> {
        let mut values = values.to_vec();
        for (at, span) in self.spans.iter().enumerate() {
            let (stride, nodes) =
                (lattice::size(&self.spans[..at]), (width * span.points as f64).max(0.7));
            let bell = Vec::from_iter(
                (0..=(3.0 * nodes) as u32)
                    .map(|gap| libm::exp(-f64::from(gap * gap) / (2.0 * nodes * nodes))),
            );
            let sum = |node: usize| {
                let place = node / stride % span.points;
                let near =
                    place.saturating_sub(bell.len() - 1)..(place + bell.len()).min(span.points);
                near.map(|other| {
                    bell[other.abs_diff(place)] * values[node - place * stride + other * stride]
                })
                .sum()
            };
            values = (0..values.len()).map(sum).collect();
        }
        values
    }
}
