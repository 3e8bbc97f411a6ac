//! Deterministic scenes against what a peer gave. `cargo xtask reproduce traces` reruns the peers.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use snn_core::{Network, Scene};

use crate::support::assert_close;

#[derive(Deserialize)]
struct Experiment {
    scene: Scene,
    every: f64,
    tolerance: f64,
}

#[derive(Deserialize)]
struct Outcome {
    spikes: Vec<(f64, u32)>,
    voltages: BTreeMap<String, Vec<f64>>,
    #[serde(default)]
    weights: BTreeMap<String, Vec<f64>>,
}

fn read<T: DeserializeOwned>(name: &str) -> T {
    let path = format!("{}/tests/traces/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn assert_matches_peer(name: &str) {
    let Experiment { scene, every, tolerance } = read(name);
    let peer: Outcome = read(&format!("{name}.result"));
    let mut network = Network::new(scene).unwrap();
    let mut spikes = Vec::new();
    for sample in 0..peer.voltages.values().next().unwrap().len() {
        let run = if peer.weights.is_empty() {
            network.step(every)
        } else {
            network.train(every).map(|t| t.spikes)
        };
        spikes.extend(run.unwrap().iter());
        for (population, voltages) in &peer.voltages {
            let (ours, theirs) = (network.voltages(population).unwrap()[0], voltages[sample]);
            let time = network.time();
            assert!((ours - theirs).abs() < tolerance, "{population} at {time}: {ours}, {theirs}");
        }
    }
    assert_eq!(spikes, peer.spikes);
    for (projection, weights) in &peer.weights {
        for (ours, theirs) in network.connections(projection).unwrap().zip(weights) {
            assert_close(ours.weight, *theirs, 1e-6);
        }
    }
}

#[test]
fn current_synapses_match_nest() {
    assert_matches_peer("current_synapses");
}

#[test]
fn conductances_match_nest() {
    assert_matches_peer("conductances");
}

#[test]
fn short_term_plasticity_matches_nest() {
    assert_matches_peer("short_term");
}

#[test]
fn izhikevich_matches_nest() {
    assert_matches_peer("izhikevich");
}

#[test]
fn waveforms_match_brian2() {
    assert_matches_peer("waveforms");
}

#[test]
fn adaptive_lif_matches_brian2() {
    assert_matches_peer("adaptive_lif");
}

#[test]
fn adex_matches_brian2() {
    assert_matches_peer("adex");
}

#[test]
fn hodgkin_huxley_matches_brian2() {
    assert_matches_peer("hodgkin_huxley");
}

#[test]
fn stdp_matches_brian2() {
    assert_matches_peer("stdp");
}
