use snn_core::sequence::{ChanceNeuron, Link, Membrane};

use crate::near;

fn neuron(link: Link, rate: f64, weight: f64, afterpotential: f64, tau_k: f64) -> ChanceNeuron {
    let membrane = Membrane { dt: 0.1, rate, tau_m: 10.0, tau_s: 0.0, afterpotential, tau_k };
    ChanceNeuron::new(membrane, link, weight).unwrap()
}

#[test]
fn the_window_has_its_dip() {
    let dip = neuron(Link::Exponential, 10.0, 0.5, 1.0, 20.0);
    let lags = [-100.0, -20.0, -10.0, -1.0, 1.0, 10.0, 20.0, 100.0];
    let changes = [-0.130, -0.167, -0.199, -0.256, 0.656, 0.198, -0.008, -0.129];
    for (lag, change) in lags.into_iter().zip(changes) {
        near(&format!("Dip, lag {lag} ms"), dip.pairing(lag, 1.0, 1).total(), change, 0.015);
    }
}

#[test]
fn frequency_favours_growth() {
    let adapting = neuron(Link::Exponential, 10.0, 0.5, -3.0, 20.0);
    let triplet = neuron(Link::Quadratic, 20.0, 0.05, 0.3, 40.0);
    for (name, neuron, lag, changes) in [
        ("Adapting", adapting, 10.0, [0.272, 0.302, 0.377, 0.411]),
        ("Adapting", adapting, -10.0, [-0.040, -0.017, 0.220, 0.406]),
        ("Triplet", triplet, 10.0, [-0.031, 0.006, 0.065, 0.088]),
        ("Triplet", triplet, -10.0, [-0.084, -0.111, -0.042, 0.084]),
    ] {
        for (hz, change) in [1.0, 20.0, 40.0, 50.0].into_iter().zip(changes) {
            let ours = neuron.pairing(lag, hz, 60).total();
            near(&format!("{name}, lag {lag} ms, {hz} Hz"), ours, change, 0.015);
        }
    }
}
