use libm::exp;
use snn_core::scene::{Connect, Input, Lif, Model, Population, Projection, Spread, Synapse};
use snn_core::{Network, Scene};

use crate::support::*;

const NEVER_FIRES: Lif = Lif { v_thresh: 1e5, ..CELL };

fn driven(model: Model, input: Input) -> Scene {
    Scene::new(1, vec![Population::new("cell", 1, model).with_input(input)], vec![])
}

#[test]
fn threshold_current_never_fires_and_a_hair_more_does() {
    let spikes = |current| run(driven(Model::from(CELL), Input::current(current)), 20_000.0);
    assert!(spikes(0.15).times.is_empty());
    assert_eq!(spikes(0.150001).times[0], 119.2);
}

#[test]
fn intervals_are_the_closed_form_rounded_up() {
    let cell = Lif { v_rest: -65.0, v_reset: -72.0, v_thresh: -50.0, ..CELL };
    for current in [0.151, 0.2, 0.77, 5.0] {
        let times = run(driven(Model::from(cell), Input::current(current)), 300.0).times;
        assert_close(times[2] - times[1], 1e3 / cell.firing_rate(current) + 0.05, 0.05);
    }
}

#[test]
fn the_finest_step_keeps_the_time_constant() {
    let cell = Lif { tau_m: 100.0, ..NEVER_FIRES };
    let scene = Scene { dt: 0.001, ..driven(Model::from(cell), Input::current(0.01)) };
    let mut network = Network::new(scene).unwrap();
    network.step(100.0).unwrap();
    assert_close(network.voltages("cell").unwrap()[0], 10.0 * (1.0 - exp(-1.0)), 1e-3);
}

#[test]
fn step_current_charges_and_discharges() {
    let scene = driven(Model::from(CELL), Input::steps([(5.0, 0.1), (25.0, 0.0)]));
    let mut network = Network::new(scene).unwrap();
    network.step(35.0).unwrap();
    assert_close(network.voltages("cell").unwrap()[0], 10.0 * (1.0 - exp(-2.0)) * exp(-1.0), 1e-5);
}

#[test]
fn perfect_integrator_keeps_its_charge() {
    let model = Model::from(CELL.without_leak());
    let mut network = Network::new(driven(model, Input::steps([(0.0, 0.1), (10.0, 0.0)]))).unwrap();
    network.step(500.0).unwrap();
    assert_close(network.voltages("cell").unwrap()[0], 10.0, 1e-4);
}

/// The voltage from one spike, by Simpson's rule on the convolution with the membrane.
fn convolved(current: impl Fn(f64) -> f64, elapsed: f64) -> f64 {
    const PARTS: u32 = 20_000;
    let width = elapsed / f64::from(PARTS);
    let at = |s: f64| current(s) * exp((s - elapsed) / CELL.tau_m) / CELL.cm;
    let part = |s: f64| (at(s) + 4.0 * at(s + width / 2.0) + at(s + width)) * width / 6.0;
    (0..PARTS).map(|index| part(f64::from(index) * width)).sum()
}

#[test]
fn postsynaptic_potentials_are_exact_even_where_time_constants_meet() {
    for tau in [0.02, 0.3, 5.0, 9.999_999, 10.0, 10.001, 400.0] {
        let exponential = |s: f64| exp(-s / tau);
        let alpha = |s: f64| s / tau * exp(1.0 - s / tau);
        let kinds: [(_, &dyn Fn(f64) -> f64); 2] =
            [(Synapse::ExpCurrent { tau }, &exponential), (Synapse::AlphaCurrent { tau }, &alpha)];
        for (synapse, current) in kinds {
            let cell = Population::new("cell", 1, NEVER_FIRES);
            let link = Projection::new(["in", "cell"], Connect::AllToAll {}, synapse, 1.0, 1.0);
            let scene = Scene::new(1, vec![sources("in", &[&[1.0, 2.7]]), cell], vec![link]);
            let mut network = Network::new(scene).unwrap();
            for time in [3.8, 5.0, 12.0, 60.0] {
                network.step(time - network.time()).unwrap();
                let expected = convolved(current, time - 2.0) + convolved(current, time - 3.7);
                assert_close(network.voltages("cell").unwrap()[0], expected, 1e-5 * expected);
            }
        }
    }
}

#[test]
fn many_kinds_of_synapse_add_up() {
    let voltage = |taus: &[f64]| {
        let link = |&tau: &f64| {
            Projection::new(
                ["in", "cell"],
                Connect::AllToAll {},
                Synapse::AlphaCurrent { tau },
                0.01,
                1.0,
            )
        };
        let populations = vec![sources("in", &[&[1.0]]), cells("cell", 1)];
        let mut network =
            Network::new(Scene::new(1, populations, taus.iter().map(link).collect())).unwrap();
        network.step(10.0).unwrap();
        network.voltages("cell").unwrap()[0]
    };
    let taus = [1.0, 2.0, 3.0, 4.0, 5.0];
    assert_close(voltage(&taus), taus.iter().map(|&tau| voltage(&[tau])).sum(), 1e-5);
}

#[test]
fn poisson_input_obeys_campbells_theorem() {
    // The rates cover both samplers.
    for rate in [200.0, 700.0, 900.0, 20_000.0, 3e6] {
        let population = Population::new("cell", 4000, NEVER_FIRES).with_input(Input::poisson(
            rate,
            Synapse::Delta {},
            0.01,
        ));
        let mut network = Network::new(Scene::new(1, vec![population], vec![])).unwrap();
        network.step(150.0).unwrap();
        let (mean, deviation) = mean_and_deviation(&network.voltages("cell").unwrap());
        let (per_step, kept) = (rate * 1e-4, exp(-0.01));
        let expected = 0.01 * (per_step / (1.0 - kept * kept)).sqrt();
        assert_close(mean, 0.01 * per_step / (1.0 - kept), 0.06 * expected);
        assert_close(deviation, expected, 0.05 * expected);
    }
}

#[test]
fn delays_round_halves_up_and_listed_spikes_round_up() {
    let mut link =
        Projection::new(["in", "out"], Connect::AllToAll {}, Synapse::Delta {}, 15.0, 0.0);
    link.delay = Spread::Each(vec![0.25, 0.0, 0.3, 0.24]);
    let spikes =
        run(Scene::new(1, vec![sources("in", &[&[0.91]]), cells("out", 4)], vec![link]), 5.0);
    assert_eq!(Vec::from_iter(spikes.iter()), [(1.0, 0), (1.1, 2), (1.2, 4), (1.3, 1), (1.3, 3)]);
}

#[test]
fn refractory_neuron_misses_a_delta_spike() {
    let link = Projection::new(["in", "out"], Connect::AllToAll {}, Synapse::Delta {}, 20.0, 1.0);
    let populations = vec![sources("in", &[&[1.0, 3.0, 10.0, 12.1]]), cells("out", 1)];
    assert_eq!(times_of(&run(Scene::new(1, populations, vec![link]), 20.0), 1), [2.0, 11.0, 13.1]);
}

#[test]
fn a_neuron_told_to_fire_does_so_once_unless_refractory() {
    let mut network =
        Network::new(Scene::new(1, vec![cells("a", 2), cells("b", 2)], vec![])).unwrap();
    [3, 0, 3].into_iter().for_each(|neuron| network.fire(neuron).unwrap());
    assert_eq!(Vec::from_iter(network.step(1.0).unwrap().iter()), [(0.1, 0), (0.1, 3)]);
    network.fire(3).unwrap();
    assert!(network.step(5.0).unwrap().times.is_empty());
    assert_eq!(network.fire(4).unwrap_err().field, "neuron");
}

#[test]
fn a_quiet_network_comes_to_exact_rest_instead_of_subnormals() {
    let synapse = Synapse::ExpCurrent { tau: 5.0 };
    let link = Projection::new(["in", "out"], Connect::AllToAll {}, synapse, 0.1, 1.0);
    let scene = Scene::new(1, vec![sources("in", &[&[1.0]]), cells("out", 1)], vec![link]);
    let mut network = Network::new(scene).unwrap();
    network.step(1000.0).unwrap();
    assert_eq!(network.voltages("out").unwrap(), [0.0]);
}
