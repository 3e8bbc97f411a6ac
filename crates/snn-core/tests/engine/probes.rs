use snn_core::Network;
use snn_core::scene::{Probe, Synapse};

use crate::learning::{pairing, weights};
use crate::support::*;

#[test]
fn probes_sample_at_their_own_times_however_the_run_is_sliced() {
    let mut scene = reference("cuba");
    let (name, population) = ("some".into(), "inh".into());
    scene.probes.push(Probe::Voltage {
        name,
        population,
        neurons: Some(vec![7, 2]),
        variable: None,
        every: 2.0,
    });
    let mut network = Network::new(scene).unwrap();
    assert_eq!(network.step(5.0).unwrap().probes[0].times, [2.0, 4.0]);
    let samples = network.step(1.0).unwrap().probes.remove(0);
    let voltages = network.voltages("inh").unwrap();
    assert_eq!((samples.times, samples.values), (vec![6.0], vec![voltages[7], voltages[2]]));
}

#[test]
fn a_weight_probe_sees_learning_when_it_happens() {
    let mut scene = pairing(Synapse::Delta {});
    let (name, projection) = ("weights".into(), "in->cell".into());
    scene.probes.push(Probe::Weight { name, projection, targets: Some(vec![0]), every: 20.0 });
    let mut network = Network::new(scene).unwrap();
    let before = weights(&network);
    let samples = network.train(40.0).unwrap().spikes.probes.remove(0);
    assert_ne!(before, weights(&network));
    assert_eq!(samples.values, [before, weights(&network)].concat());
}

#[test]
fn too_many_samples_are_refused_before_the_run() {
    let mut scene = reference("cuba");
    scene.probes.push(Probe::of("exc", "v"));
    let mut network = Network::new(scene).unwrap();
    assert!(
        network
            .step(10_000.0)
            .unwrap_err()
            .problem
            .contains("the probes would return 320100000 values")
    );
    assert_eq!(network.time(), 0.0);
}

#[test]
fn a_rate_probe_counts_the_spikes_since_its_last_sample() {
    let scene = r#"{ "populations": [{ "name": "in", "size": 2, "model": { "type": "spike_times", "times": [[1, 10, 25], [4]] } }],
        "probes": [{ "type": "rate", "name": "rate", "population": "in", "every": 10 }] }"#;
    let mut network = snn_core::Network::new(snn_core::Scene::from_json(scene).unwrap()).unwrap();
    let rates = [7.0, 23.0].map(|ms| network.step(ms).unwrap().probes.remove(0).values);
    assert_eq!(rates.concat(), [150.0, 0.0, 50.0]);
}
