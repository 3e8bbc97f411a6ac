//! The grid filter: the whole posterior on fixed nodes, in one or two dimensions.

use std::sync::Arc;

use wide::f32x4;

use super::StateModel;
use super::cloud::{Cloud, flat, flat_mut};
use super::lattice;
use super::motion::Mover;
use crate::vector::{all, ln};

/// A kernel reaches this many standard deviations.
const REACH: f64 = 5.5;
/// Less mass than this is not moved. It is still every node's floor, so none is ever ruled out.
const FAINT: f32 = 1e-15;

/// Where one node's mass goes along one coordinate.
#[derive(Debug)]
struct Kernel {
    first: usize,
    shares: Vec<f32>,
}

#[derive(Debug, Clone)]
pub(super) struct Grid {
    columns: usize,
    /// For each node, along each coordinate.
    kernels: Arc<[[Kernel; 2]]>,
}

impl Grid {
    /// With its nodes, weighted as at the start.
    pub fn new(model: &StateModel) -> (Self, Cloud) {
        let mut nodes = lattice::nodes(&model.spans);
        let mut moved = nodes.clone();
        Mover::default().advance(&model.laws, &mut moved, None);
        let kernel = |node: usize, coordinate: usize| {
            let Some(span) = model.spans.get(coordinate) else {
                return Kernel { first: 0, shares: vec![1.0] };
            };
            let centre = span.place(moved.coordinate(coordinate)[node].into());
            Kernel::new(centre, model.laws[coordinate].spread / span.spacing(), span.points)
        };
        let kernels = (0..nodes.count).map(|node| [kernel(node, 0), kernel(node, 1)]).collect();
        let mut logs = vec![f32x4::ZERO; nodes.weights.len()];
        for (law, row) in model.laws.iter().zip(&nodes.positions) {
            logs.iter_mut()
                .zip(row)
                .for_each(|(log, &x)| *log -= x * x / all((2.0 * law.start * law.start) as f32));
        }
        nodes.weigh(&mut logs);
        (Self { columns: model.spans[0].points, kernels }, nodes)
    }

    /// Sets `logs` to the logarithm of each node's mass, a bin later.
    pub fn predict(&self, nodes: &Cloud, logs: &mut [f32x4]) {
        logs.fill(all(FAINT * FAINT));
        let masses = flat_mut(logs);
        let sources = flat(&nodes.weights).iter().zip(&*self.kernels);
        for (&mass, [across, up]) in sources.filter(|source| *source.0 > FAINT) {
            for (row, share) in (up.first..).zip(&up.shares) {
                let (targets, moved) =
                    (&mut masses[row * self.columns + across.first..], mass * share);
                targets
                    .iter_mut()
                    .zip(&across.shares)
                    .for_each(|(target, share)| *target += moved * share);
            }
        }
        logs.iter_mut().for_each(|mass| *mass = ln(*mass));
    }
}

impl Kernel {
    /// A normal step, in spacings. What would leave the grid stays at its edge.
    fn new(centre: f64, spread: f64, points: usize) -> Self {
        let last = (points - 1) as f64;
        let centre = centre.clamp(0.0, last);
        let nearest = centre.round();
        let reach = if spread < 0.7 { 1.0 } else { (REACH * spread).ceil().min(4.0 * last) };
        let share = |node: f64| {
            if spread >= 0.7 {
                return libm::exp(-(node - centre) * (node - centre) / (2.0 * spread * spread));
            }
            // So narrow a bell would lose the drift. Three nodes can match its mean instead.
            let shift = centre - nearest;
            let square = (spread * spread + shift * shift).max(shift.abs());
            if node == nearest { 1.0 - square } else { (square + shift * (node - nearest)) / 2.0 }
        };
        let first = (nearest - reach).max(0.0);
        let mut shares = vec![0.0; ((nearest + reach).min(last) - first) as usize + 1];
        for node in (0..=2 * reach as u32).map(|step| nearest - reach + f64::from(step)) {
            shares[(node.clamp(0.0, last) - first) as usize] += share(node);
        }
        let total: f64 = shares.iter().sum();
        Self {
            first: first as usize,
            shares: shares.iter().map(|share| (share / total) as f32).collect(),
        }
    }
}
