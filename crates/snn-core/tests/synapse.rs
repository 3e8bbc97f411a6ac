//! The synaptic estimator, against an exact filter.

#![cfg(test)]

use libm::exp;
use snn_core::SynapseDecoder;
use snn_core::synapse::{Estimate, PresynapticNeuron, SynapseModel};

fn decode(model: SynapseModel, counts: &[u32]) -> Estimate {
    SynapseDecoder::new(model).unwrap().decode(counts).unwrap()
}

/// Bayes' rule on a grid, with no Gaussian assumption. The model has `sigma` 1 and `rest` 0.
fn exact_means(model: SynapseModel, counts: &[u32]) -> Vec<f64> {
    const POINTS: usize = 161;
    let grid: Vec<f64> = (0..POINTS).map(|index| index as f64 * 0.075 - 6.0).collect();
    let memory = exp(-model.dt / model.tau);
    let moves: Vec<Vec<(usize, f64)>> = grid
        .iter()
        .map(|from| {
            let gaps = grid.iter().map(|to| to - memory * from);
            let kernel = gaps.map(|gap| exp(-gap * gap / 2.0 / (1.0 - memory * memory)));
            kernel.enumerate().filter(|&(_, weight)| weight > 1e-9).collect()
        })
        .collect();
    let expected: Vec<_> =
        grid.iter().map(|u| model.rate * 1e-3 * model.dt * exp(model.beta * u)).collect();
    let silence: Vec<_> = expected.iter().map(|mean| exp(-mean)).collect();
    let mut posterior: Vec<f64> = grid.iter().map(|u| exp(-u * u / 2.0)).collect();
    let step = |&count: &u32| {
        let mut next = vec![0.0; POINTS];
        for (mass, moves) in posterior.iter().zip(&moves) {
            moves.iter().for_each(|&(to, weight)| next[to] += mass * weight);
        }
        for (index, mass) in next.iter_mut().enumerate() {
            *mass *= (0..count).fold(silence[index], |product, _| product * expected[index]);
        }
        let total: f64 = next.iter().sum();
        posterior = next.iter().map(|mass| mass / total).collect();
        posterior.iter().zip(&grid).map(|(mass, u)| mass * u).sum()
    };
    counts.iter().map(step).collect()
}

#[test]
fn it_scores_like_the_exact_filter() {
    for beta in [1.0, 1.5, 2.0] {
        let model = SynapseModel { beta, ..SynapseModel::default() };
        let truth = PresynapticNeuron::new(model, 1).unwrap().record(60_000);
        let ours = model.performance(&decode(model, &truth.counts).mean, &truth.potential);
        let means = exact_means(model, &truth.counts);
        let grid = model.exact_filter().unwrap().decode(&truth.counts).unwrap().mean;
        assert!(grid.iter().zip(&means).all(|(grid, exact)| (grid - exact).abs() < 0.01));
        let exact = model.performance(&means, &truth.potential);
        assert!((exact - ours).abs() < 0.003, "beta {beta}: {ours} against {exact}");
    }
}

#[test]
fn decoding_in_pieces_equals_decoding_at_once() {
    let model = SynapseModel { adaptation: 1.0, ..SynapseModel::default() };
    let counts = PresynapticNeuron::new(model, 3).unwrap().record(2000).counts;
    let mut decoder = SynapseDecoder::new(model).unwrap();
    for size in [1, 7, 1999] {
        decoder.reset();
        let pieces = counts.chunks(size).flat_map(|piece| decoder.decode(piece).unwrap().mean);
        assert_eq!(Vec::from_iter(pieces), decode(model, &counts).mean);
    }
}

#[test]
fn absurd_counts_leave_it_finite() {
    for (beta, dt, rate) in
        [(0.0, 1.0, 10.0), (1.0, 1.0, 10.0), (4.0, 0.001, 1e-6), (4.0, 1000.0, 1e6)]
    {
        let model = SynapseModel { beta, dt, rate, ..SynapseModel::default() };
        let Estimate { mean, variance } = decode(model, &[u32::MAX, 0, 1000, u32::MAX, 0, 0]);
        assert!(mean.iter().all(|m| m.is_finite()), "{model:?}: {mean:?}");
        assert!(variance.iter().all(|&q| q > 0.0 && q <= 1.0), "{model:?}: {variance:?}");
    }
}
