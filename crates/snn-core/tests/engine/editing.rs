use snn_core::scene::{Connect, Input, Lif, Model, Projection, Spread, Synapse};
use snn_core::{Network, Scene, Spikes};

use crate::learning::{pairing, weights};
use crate::support::*;

fn noisy(name: &str) -> snn_core::scene::Population {
    cells(name, 40).with_input(Input::poisson(1400.0, Synapse::Delta {}, 1.0))
}

fn recurrent(name: &str, weight: f64) -> Projection {
    let synapse = Synapse::ExpCurrent { tau: 3.0 };
    Projection::new([name, name], Connect::Random { p: 0.2 }, synapse, weight, 8.0)
}

/// The spikes of 50 ms that follow an edit at 50 ms.
fn after_edit(scene: &Scene, edit: impl FnOnce(&mut Scene)) -> Spikes {
    let mut network = Network::new(scene.clone()).unwrap();
    network.step(50.0).unwrap();
    let mut edited = scene.clone();
    edit(&mut edited);
    network.update(edited).unwrap();
    network.step(50.0).unwrap()
}

#[test]
fn a_population_put_in_front_leaves_the_others_alone() {
    let scene = Scene::new(1, vec![noisy("a")], vec![recurrent("a", 0.02)]);
    let edited = after_edit(&scene, |scene| {
        scene.populations.insert(0, noisy("new"));
        scene.projections.insert(0, recurrent("new", 0.01));
    });
    let kept: Vec<_> =
        edited.iter().filter(|s| s.1 >= 40).map(|(time, n)| (time, n - 40)).collect();
    assert!(kept.len() > 20);
    assert_eq!(kept, Vec::from_iter(after_edit(&scene, |_| ()).iter()));
}

#[test]
fn removing_an_unnamed_twin_does_not_pass_on_its_identity() {
    let mut population = noisy("a");
    population.inputs.insert(0, Input::poisson(900.0, Synapse::Delta {}, 0.0));
    let scene = Scene::new(1, vec![population], vec![recurrent("a", 0.0), recurrent("a", 0.02)]);
    let edited = after_edit(&scene, |scene| {
        scene.projections.remove(0);
        scene.populations[0].inputs.remove(0);
    });
    assert_eq!(edited, after_edit(&scene, |_| ()));
}

#[test]
fn a_population_with_an_id_can_be_renamed() {
    let scene = Scene::new(1, vec![noisy("a")], vec![recurrent("a", 0.02)]);
    let edited = after_edit(&scene, |scene| {
        scene.populations[0].id = Some("a".into());
        scene.populations[0].name = "b".into();
        scene.projections[0] = recurrent("b", 0.02);
    });
    assert_eq!(edited, after_edit(&scene, |_| ()));
}

#[test]
fn editing_weight_or_delay_keeps_the_wiring() {
    let mut scene = Scene::new(1, vec![noisy("a")], vec![recurrent("a", 0.02)]);
    let mut network = Network::new(scene.clone()).unwrap();
    let pairs = |network: &Network| {
        let all = network.connections("a->a").unwrap();
        std::collections::BTreeSet::from_iter(all.map(|one| (one.source, one.target)))
    };
    let before = pairs(&network);
    scene.projections[0].weight = Spread::uniform(0.0, 0.1);
    scene.projections[0].delay = Spread::uniform(1.0, 5.0);
    network.update(scene).unwrap();
    assert_eq!(pairs(&network), before);
}

#[test]
fn a_spike_in_flight_keeps_its_arrival_when_the_delay_is_edited() {
    let link = Projection::new(["in", "out"], Connect::AllToAll {}, Synapse::Delta {}, 20.0, 10.0);
    let scene = Scene::new(1, vec![sources("in", &[&[45.0, 70.0]]), cells("out", 1)], vec![link]);
    let spikes = after_edit(&scene, |scene| scene.projections[0].delay = Spread::Same(1.0));
    assert_eq!(times_of(&spikes, 1), [55.0, 71.0]);
}

#[test]
fn voltages_survive_new_parameters_and_a_new_size() {
    let mut scene = Scene::new(1, vec![noisy("a")], vec![]);
    let mut network = Network::new(scene.clone()).unwrap();
    network.step(50.0).unwrap();
    let before = network.voltages("a").unwrap();
    scene.populations[0].model = Model::from(Lif { tau_m: 30.0, v_rest: -5.0, ..CELL });
    scene.populations[0].inputs.push(Input::current(0.05));
    for size in [45, 20, 33] {
        scene.populations[0].size = size;
        network.update(scene.clone()).unwrap();
    }
    let after = network.voltages("a").unwrap();
    before.iter().zip(&after).take(20).for_each(|(old, new)| assert_close(*new, *old, 1e-5));
    assert_eq!(after[20..], [-5.0; 13]);
}

#[test]
fn a_synaptic_current_flows_on_when_its_time_constant_is_edited() {
    let synapse = Synapse::ExpCurrent { tau: 20.0 };
    let link = Projection::new(["in", "out"], Connect::AllToAll {}, synapse, 0.5, 1.0);
    let scene = Scene::new(1, vec![sources("in", &[&[48.0]]), cells("out", 1)], vec![link]);
    let edit =
        |scene: &mut Scene| scene.projections[0].synapse = Synapse::ExpCurrent { tau: 20.001 };
    assert!(!after_edit(&scene, |_| ()).times.is_empty());
    assert_eq!(after_edit(&scene, edit), after_edit(&scene, |_| ()));
}

#[test]
fn learned_weights_last_until_the_weight_is_edited() {
    let mut scene = pairing(Synapse::Delta {});
    let mut network = Network::new(scene.clone()).unwrap();
    network.train(50.0).unwrap();
    let learned = weights(&network);

    scene.projections[0].delay = Spread::uniform(1.0, 2.0);
    network.update(scene.clone()).unwrap();
    assert_eq!(weights(&network), learned);

    scene.projections[0].connect = Connect::List { pairs: vec![(4, 0), (1, 0)] };
    scene.projections[0].plasticity = None;
    network.update(scene.clone()).unwrap();
    assert_eq!(weights(&network), [learned[1], learned[4]]);

    scene.projections[0].weight = Spread::Same(0.5);
    network.update(scene).unwrap();
    assert_eq!(weights(&network), [0.5, 0.5]);
}

#[test]
fn a_new_seed_or_step_restarts() {
    let scene = Scene::new(1, vec![noisy("a")], vec![recurrent("a", 0.02)]);
    assert_eq!(
        after_edit(&scene, |scene| scene.seed = 2),
        run(Scene { seed: 2, ..scene.clone() }, 50.0)
    );
    assert_eq!(
        after_edit(&scene, |scene| scene.dt = 0.2),
        run(Scene { dt: 0.2, ..scene.clone() }, 50.0)
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let scene = Scene::new(1, vec![noisy("a")], vec![recurrent("a", 0.02)]);
    let mut network = Network::new(scene.clone()).unwrap();
    network.step(50.0).unwrap();
    let broken = Scene::new(2, vec![noisy("b")], scene.projections.clone());
    assert_eq!(network.update(broken).unwrap_err().field, "projections[0].from");
    assert_eq!(network.step(50.0).unwrap(), after_edit(&scene, |_| ()));
}

#[test]
fn a_spike_in_flight_reaches_each_synapse_once_whatever_the_edit() {
    let counter = snn_core::scene::Population::new("out", 2, CELL.without_leak());
    let mut link =
        Projection::new(["in", "out"], Connect::AllToAll {}, Synapse::Delta {}, 5.0, 0.0);
    link.delay = Spread::Each(vec![2.0, 8.0]);
    let scene = Scene::new(1, vec![sources("in", &[&[1.0]]), counter], vec![link]);
    for (delay, size) in
        [(Spread::Each(vec![8.0, 2.0]), 2), (Spread::Same(1.0), 2), (Spread::Same(1.0), 1)]
    {
        let mut network = Network::new(scene.clone()).unwrap();
        network.step(4.0).unwrap();
        let mut edited = scene.clone();
        (edited.projections[0].delay, edited.populations[1].size) = (delay, size);
        network.update(edited).unwrap();
        network.step(20.0).unwrap();
        assert_eq!(network.voltages("out").unwrap(), vec![5.0; size as usize]);
    }
}

#[test]
fn voltages_survive_a_change_of_model() {
    let mut scene = Scene::new(1, vec![noisy("a")], vec![]);
    let mut network = Network::new(scene.clone()).unwrap();
    network.step(50.0).unwrap();
    let before = network.voltages("a").unwrap();
    for model in [CELL.adapting(0.0, 0.1, 50.0).into(), CELL.without_leak().into(), CELL.into()] {
        scene.populations[0].model = model;
        network.update(scene.clone()).unwrap();
        before
            .iter()
            .zip(network.voltages("a").unwrap())
            .for_each(|(old, new)| assert_close(new, *old, 1e-5));
    }
}
