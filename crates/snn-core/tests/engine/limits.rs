use snn_core::scene::{Connect, Input, Lif, Model, Population, Projection, Synapse};
use snn_core::{Network, Scene, limits};

use crate::support::*;

fn restless(size: u32) -> Population {
    let model = Model::from(Lif { tau_refrac: 0.0, ..CELL });
    Population::new("a", size, model).with_input(Input::current(1000.0))
}

fn looped(size: u32, connect: Connect, delay: f64) -> Scene {
    let link = Projection::new(["a", "a"], connect, Synapse::Delta {}, 0.1, delay);
    Scene::new(1, vec![restless(size)], vec![link])
}

#[test]
fn every_neuron_firing_at_every_step_stops_at_the_limit_and_loses_nothing() {
    let mut network = Network::new(looped(10_000, Connect::OneToOne {}, 1.0)).unwrap();
    assert_eq!(network.step(1.05).unwrap().times.len(), 100_000);
    let error = network.step(1e6).unwrap_err().to_string();
    assert!(
        error.contains("limit of 10000000 spikes") && error.contains("100 ms or less"),
        "{error}"
    );
    assert_eq!(network.time(), 1.0);
    assert_eq!(network.step(0.05).unwrap().times, [1.1; 10_000]);
}

#[test]
fn impossible_durations_are_refused() {
    let mut network = Network::new(reference("lif")).unwrap();
    for ms in [f64::INFINITY, f64::NAN, -1.0, 1e15] {
        assert_eq!(network.step(ms).unwrap_err().field, "ms");
    }
    assert_eq!(network.step(20.0).unwrap().times, [13.9]);
}

#[test]
fn a_million_neurons_with_80_synapses_each_are_admitted() {
    let mut scene = reference("cuba");
    scene.populations.iter_mut().for_each(|population| population.size *= 250);
    scene.projections.iter_mut().for_each(|link| link.connect = Connect::Random { p: 8e-5 });
    let size = scene.size().unwrap();
    assert_eq!((size.neurons, size.synapses.round()), (1e6, 80e6));
    assert!(size.bytes < limits::BYTES / 2.0);
}

#[test]
fn scenes_past_a_limit_are_refused_before_they_are_built() {
    let crowd = Scene::new(1, vec![cells("a", 3_000_000), cells("b", 3_000_000)], vec![]);
    let cases = [
        (crowd, "6000000 neurons, but the limit is 4000000"),
        (looped(1_000_000, Connect::AllToAll {}, 1.0), "1e12 synapses"),
        (looped(10, Connect::AllToAll {}, 6000.1), "projections[0].delay"),
        // The wiring is small, but the spikes in flight would not be.
        (looped(1_000_000, Connect::OneToOne {}, 1000.0), "MB of memory"),
    ];
    for (scene, expected) in cases {
        let error = Network::new(scene).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_most_extreme_scene_stays_finite() {
    for weight in [-1e6, 1e6] {
        let model = Lif { tau_m: 1e6, cm: 1e-6, v_thresh: 1e6, v_reset: -1e6, ..CELL };
        let synapse = Synapse::AlphaCurrent { tau: 1e6 };
        let population = Population::new("a", 1, model)
            .with_input(Input::poisson(1e7, synapse, weight))
            .with_input(Input::current(weight));
        let scene = Scene { dt: 1.0, ..Scene::new(1, vec![population], vec![]) };
        let mut network = Network::new(scene).unwrap();
        let spikes = network.step(1e6).unwrap();
        let voltage = network.voltages("a").unwrap()[0];
        assert!(if weight < 0.0 { voltage < -1e20 } else { spikes.times.len() > 300_000 });
        assert!(voltage.is_finite());
    }
}
