use snn_core::scene::{Connect, Plasticity, Projection, Synapse};
use snn_core::stdp::SoftBound;
use snn_core::{Network, Scene};

use crate::support::*;

/// A teacher fires the cell at 31 ms. The five inputs arrive too long before that, in time, with
/// it, after it, and never.
pub fn pairing(synapse: Synapse) -> Scene {
    let inputs = sources("in", &[&[9.9], &[10.0], &[30.0], &[30.1], &[]]);
    let mut plastic = Projection::new(["in", "cell"], Connect::AllToAll {}, synapse, 0.025, 1.0);
    let rule = SoftBound { a_plus: 0.2, a_minus: -0.1, window: 20.0, w_max: 0.05 };
    plastic.plasticity = Some(Plasticity::SoftBound(rule));
    let teach =
        Projection::new(["teacher", "cell"], Connect::AllToAll {}, Synapse::Delta {}, 50.0, 1.0);
    let populations = vec![inputs, sources("teacher", &[&[30.0]]), cells("cell", 1)];
    Scene::new(1, populations, vec![plastic, teach])
}

pub fn weights(network: &Network) -> Vec<f64> {
    network.connections("in->cell").unwrap().map(|one| one.weight).collect()
}

#[test]
fn inputs_in_time_grow_and_late_or_silent_ones_shrink() {
    for synapse in [Synapse::Delta {}, Synapse::ExpCurrent { tau: 1.0 }] {
        let mut network = Network::new(pairing(synapse)).unwrap();
        let training = network.train(50.0).unwrap();
        for (weight, expected) in weights(&network).iter().zip([0.475, 0.55, 0.55, 0.475, 0.475]) {
            assert_close(weight / 0.05, expected, 1e-6);
        }
        assert_close(training.convergence, (3.0 * 0.475 * 0.525 + 2.0 * 0.55 * 0.45) / 5.0, 1e-6);
        assert_eq!(network.convergence("in->cell").unwrap(), training.convergence);
    }
}

#[test]
fn step_does_not_learn_and_reset_forgets() {
    let mut network = Network::new(pairing(Synapse::Delta {})).unwrap();
    let initial = weights(&network);
    network.step(50.0).unwrap();
    assert_eq!(weights(&network), initial);
    network.reset();
    network.train(50.0).unwrap();
    assert_ne!(weights(&network), initial);
    network.reset();
    assert_eq!(weights(&network), initial);
}

#[test]
fn training_without_plasticity_is_refused() {
    let error = Network::new(reference("lif")).unwrap().train(1.0).unwrap_err();
    assert!(error.to_string().contains("plasticity"));
}
