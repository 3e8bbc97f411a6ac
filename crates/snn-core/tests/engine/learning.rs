use snn_core::random::Stream;
use snn_core::scene::{Connect, Plasticity, Projection, Synapse};
use snn_core::stdp::{Pair, SoftBound};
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

fn pair_scene(pre: &[f64], post: &[f64], synapse: Synapse, rule: Pair) -> Scene {
    let mut scene = pairing(synapse);
    scene.populations[0] = sources("in", &[pre]);
    scene.populations[1] = sources("teacher", &[post]);
    scene.projections[0].plasticity = Some(Plasticity::Pair(rule));
    scene
}

const PAIR: Pair =
    Pair { a_plus: 0.01, a_minus: -0.012, tau_plus: 15.0, tau_minus: 30.0, w_max: 0.05 };

#[test]
fn pair_stdp_equals_the_sum_over_all_pairs() {
    let mut stream = Stream::new(1, &[]);
    for synapse in [Synapse::Delta {}, Synapse::ExpCurrent { tau: 1.0 }] {
        for _ in 0..20 {
            // On a coarse grid, so that many spikes are simultaneous.
            let mut train = || {
                Vec::from_iter(
                    (1..40).map(|slot| f64::from(slot) * 5.0).filter(|_| stream.uniform() < 0.3),
                )
            };
            let (pre, post) = (train(), train());
            let mut network = Network::new(pair_scene(&pre, &post, synapse, PAIR)).unwrap();
            network.train(250.0).unwrap();
            let window = |lag: f64| {
                if lag >= 0.0 {
                    0.01 * libm::exp(-lag / 15.0)
                } else {
                    -0.012 * libm::exp(lag / 30.0)
                }
            };
            let sum: f64 =
                pre.iter().flat_map(|pre| post.iter().map(move |post| window(post - pre))).sum();
            assert_close(weights(&network)[0] / 0.05, 0.5 + sum, 2e-6);
        }
    }
}

#[test]
fn one_pair_changes_the_weight_in_the_step_that_completes_it() {
    for (pre, post, change) in [
        (10.0, 25.0, 0.01 * libm::exp(-1.0)),
        (25.0, 10.0, -0.012 * libm::exp(-0.5)),
        (25.0, 25.0, 0.01),
    ] {
        let mut network =
            Network::new(pair_scene(&[pre], &[post], Synapse::Delta {}, PAIR)).unwrap();
        // The first of the pair is remembered although it came while the weights were fixed.
        network.step(25.9).unwrap();
        assert_close(weights(&network)[0], 0.025, 1e-9);
        network.train(0.1).unwrap();
        assert_close(weights(&network)[0] / 0.05, 0.5 + change, 1e-6);
    }
}

#[test]
fn pair_stdp_stops_at_its_bounds() {
    let rule = Pair { a_plus: 1.0, a_minus: -1.0, ..PAIR };
    for (pre, post, bound) in [(10.0, 11.0, 0.05), (11.0, 10.0, 0.0)] {
        let mut network =
            Network::new(pair_scene(&[pre], &[post], Synapse::Delta {}, rule)).unwrap();
        network.train(20.0).unwrap();
        assert_close(weights(&network)[0], bound, 1e-9);
    }
}
