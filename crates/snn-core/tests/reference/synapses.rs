use snn_core::SynapseDecoder;
use snn_core::synapse::{Dynamics, Estimate, PresynapticNeuron, SynapseModel, Transmitter};

use crate::{near, row};

/// The grid's, the estimator's, the depressing and the static synapse's score, and the variance of z.
type Figures = [f64; 5];

/// Fits on 1000 s, and scores on eight other runs of 300 s. The grid is slow, and may be left out.
fn check(name: &str, model: SynapseModel, source: Figures, has_grid: bool) {
    let record = |seed, bins| PresynapticNeuron::new(model, seed).unwrap().record(bins);
    let fitted = record(0, 1_000_000);
    let [depressing, fixed] = [Dynamics::Depressing, Dynamics::Static]
        .map(|dynamics| Transmitter::fit(dynamics, &fitted, 1.0, model.tau / 2.0).unwrap());
    let mut ours = [0.0; 5];
    for truth in (1..=8).map(|seed| record(seed, 300_000)) {
        let score = |estimates: &[f64]| model.performance(estimates, &truth.potential);
        let synapse =
            |synapse: Transmitter| score(&Vec::from_iter(synapse.potentials(&truth.counts, 1.0)));
        let Estimate { mean, variance } =
            SynapseDecoder::new(model).unwrap().decode(&truth.counts).unwrap();
        let errors = truth.potential.iter().zip(&mean).map(|(u, m)| (u - m) * (u - m));
        let z = errors.zip(&variance).map(|(error, q)| error / q).sum::<f64>() / mean.len() as f64;
        let grid = if has_grid {
            score(&model.exact_filter().unwrap().decode(&truth.counts).unwrap().mean)
        } else {
            0.0
        };
        let run = [grid, score(&mean), synapse(depressing), synapse(fixed), z];
        ours = std::array::from_fn(|at| ours[at] + run[at] / 8.0);
    }
    let columns = [
        ("grid", 0.02),
        ("estimator", 0.02),
        ("depressing", 0.02),
        ("static", 0.04),
        ("var z", 0.05),
    ];
    for (at, (column, tolerance)) in columns.into_iter().enumerate().skip(usize::from(!has_grid)) {
        near(&format!("{name}, {column}"), ours[at], source[at], tolerance);
    }
    if has_grid {
        row(&format!("{name}, grid less estimator"), ours[0] - ours[1], 0.0, ..0.003);
    }
    row(&format!("{name}, estimator less depressing"), ours[1] - ours[2], 0.0, ..0.012);
}

fn table() -> [(&'static str, SynapseModel, Figures); 9] {
    let usual = SynapseModel::default();
    [
        ("defaults", usual, [0.172, 0.172, 0.172, 0.153, 1.03]),
        ("beta 0.5", SynapseModel { beta: 0.5, ..usual }, [0.061, 0.061, 0.061, 0.061, 0.99]),
        ("beta 1.5", SynapseModel { beta: 1.5, ..usual }, [0.263, 0.263, 0.262, 0.137, 1.10]),
        ("beta 2", SynapseModel { beta: 2.0, ..usual }, [0.335, 0.334, 0.328, 0.067, 1.16]),
        ("tau 20", SynapseModel { tau: 20.0, ..usual }, [0.065, 0.065, 0.065, 0.064, 1.01]),
        ("tau 500", SynapseModel { tau: 500.0, ..usual }, [0.326, 0.326, 0.325, 0.241, 1.06]),
        ("40 Hz", SynapseModel { rate: 40.0, ..usual }, [0.310, 0.309, 0.309, 0.235, 1.05]),
        // The source has no grid for this row, so it stands beside the estimator's figure.
        (
            "adapting",
            SynapseModel { adaptation: 3.0, tau_adaptation: 50.0, ..usual },
            [0.109, 0.109, 0.107, 0.107, 1.00],
        ),
        // Only beta times sigma matters.
        (
            "rescaled",
            SynapseModel { sigma: 4.0, beta: 0.25, rest: -60.0, ..usual },
            [0.172, 0.172, 0.172, 0.153, 1.03],
        ),
    ]
}

#[test]
fn depression_matches_the_estimator() {
    table().into_iter().for_each(|(name, model, source)| check(name, model, source, false));
}

#[test]
#[ignore = "slow"]
fn the_estimator_matches_the_grid() {
    table().into_iter().for_each(|(name, model, source)| check(name, model, source, true));
}

#[test]
fn protocols_depress_and_with_adaptation_facilitate() {
    let usual = SynapseModel { dt: 0.05, ..SynapseModel::default() };
    let rest = SynapseDecoder::new(usual).unwrap().decode(&[0; 40_000]).unwrap();
    near("rest, m", rest.mean[39_999], -0.611, 0.01);
    near("rest, q", rest.variance[39_999], 0.766, 0.01);
    let rates = [1.0, 10.0, 20.0, 50.0, 100.0, 200.0];
    for (at, ours) in usual.steady_increments(&rates).unwrap().into_iter().enumerate() {
        near(
            &format!("increment at {} Hz", rates[at]),
            ours,
            [0.766, 0.723, 0.660, 0.539, 0.431, 0.327][at],
            0.01,
        );
    }
    let intervals = [10.0, 20.0, 50.0, 100.0, 500.0];
    for (beta, adaptation, source) in [
        (1.0, 0.0, [0.952, 0.930, 0.926, 0.955, 1.000]),
        (1.0, 3.0, [1.048, 1.085, 1.139, 1.126, 1.001]),
        (2.0, 0.0, [0.694, 0.694, 0.794, 0.906, 1.001]),
        (2.0, 2.0, [1.105, 1.169, 1.194, 1.103, 1.001]),
    ] {
        let ratios =
            SynapseModel { beta, adaptation, ..usual }.paired_pulse_ratios(&intervals).unwrap();
        for (at, ours) in ratios.into_iter().enumerate() {
            near(
                &format!(
                    "paired pulses, beta {beta}, adaptation {adaptation}, {} ms",
                    intervals[at]
                ),
                ours,
                source[at],
                0.01,
            );
        }
    }
}
