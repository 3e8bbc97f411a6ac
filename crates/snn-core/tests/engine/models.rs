//! Spreads, noise and sources against theory, and every model under abuse.

use snn_core::scene::{Input, Lif, Model, PerfectIntegrator, Population, Spread, Synapse};
use snn_core::{Network, Scene};

use crate::support::*;

fn alone(population: Population) -> Scene {
    Scene::new(1, vec![population], vec![])
}

#[test]
fn each_neuron_of_a_spread_behaves_as_it_would_alone() {
    let member = |neuron: u32| {
        let share = f64::from(neuron) / 20.0;
        (
            Lif {
                tau_m: 8.0 + 20.0 * share,
                v_thresh: 12.0 + share,
                tau_refrac: 5.0 - 4.0 * share,
                ..CELL
            },
            0.2 + share / 7.0,
        )
    };
    let each = |pick: fn(Lif, f64) -> f64| {
        Spread::Each((0..20).map(member).map(|(cell, nanoamps)| pick(cell, nanoamps)).collect())
    };
    let varied = Lif {
        tau_m: each(|cell, _| cell.tau_m),
        v_thresh: each(|cell, _| cell.v_thresh),
        tau_refrac: each(|cell, _| cell.tau_refrac),
        ..CELL.shared()
    };
    for synapse in
        [Synapse::AlphaCurrent { tau: 9.0 }, Synapse::ExpConductance { tau: 9.0, e_rev: 60.0 }]
    {
        let driven = |size, model: Model, current: Spread| {
            let kick = Input::InitialSpike { id: None, synapse, weight: 0.02.into() };
            run(
                alone(
                    Population::new("a", size, model)
                        .with_input(Input::current(current))
                        .with_input(kick),
                ),
                100.0,
            )
        };
        let together = driven(20, Model::Lif(varied.clone()), each(|_, nanoamps| nanoamps));
        for neuron in 0..20 {
            let (cell, current) = member(neuron);
            assert_eq!(times_of(&together, neuron), driven(1, cell.into(), current.into()).times);
        }
    }
}

#[test]
fn noise_spreads_the_voltage_alike_at_any_step() {
    let cell = Lif { v_thresh: 1e5, ..CELL };
    for (dt, model) in
        [(0.02, cell.into()), (0.5, cell.into()), (0.1, Model::from(cell.adapting(0.0, 0.0, 1.0)))]
    {
        let population = Population::new("a", 4000, model).with_input(Input::noise(0.2));
        let mut network = Network::new(Scene { dt, ..alone(population) }).unwrap();
        network.step(50.0).unwrap();
        assert_close(
            mean_and_deviation(&network.voltages("a").unwrap()).1,
            cell.voltage_deviation(0.2),
            0.15,
        );
    }
}

#[test]
fn noisy_rates_approach_siegerts() {
    for current in [0.1, 0.15, 0.3] {
        let population =
            cells("a", 200).with_input(Input::current(current)).with_input(Input::noise(0.15));
        let rate = run(Scene { dt: 0.01, ..alone(population) }, 1000.0).times.len() as f64 / 200.0;
        let theory = CELL.siegert_rate(CELL.steady_voltage(current), CELL.voltage_deviation(0.15));
        assert_close(rate, theory, 0.06 * theory);
    }
    assert_close(CELL.siegert_rate(20.0, 0.01), CELL.firing_rate(0.2), 0.001);
}

#[test]
fn mean_field_theory_gives_brunels_rate() {
    let cell = Lif { tau_m: 20.0, v_reset: 10.0, v_thresh: 20.0, ..CELL };
    assert_close(cell.mean_field_rate(&[(1000.0, 0.1), (250.0, -0.5)], (20_000.0, 0.1)), 38.0, 0.2);
}

#[test]
fn poisson_sources_fire_at_their_own_rates_with_exponential_intervals() {
    let rates = [0.0, 20.0, 300.0];
    let spikes = run(
        alone(Population::new("a", 3, Model::Poisson { rate: Spread::Each(rates.into()) })),
        200_000.0,
    );
    for (source, rate) in (0..).zip(rates) {
        assert_close(
            times_of(&spikes, source).len() as f64,
            200.0 * rate,
            4.0 * (200.0 * rate).sqrt(),
        );
    }
    let intervals: Vec<_> = times_of(&spikes, 2).windows(2).map(|pair| pair[1] - pair[0]).collect();
    let (mean, deviation) = mean_and_deviation(&intervals);
    assert_close(deviation / mean, 1.0, 0.02);
}

#[test]
fn no_current_is_too_small_for_a_perfect_integrator() {
    let cell = PerfectIntegrator {
        cm: 1.0,
        v_rest: -65.0,
        v_reset: -65.0,
        v_thresh: -50.0,
        tau_refrac: 0.0,
    };
    let scene = Scene {
        dt: 0.005,
        ..alone(Population::new("a", 1, cell).with_input(Input::current(0.001)))
    };
    assert_close(run(scene, 15_001.0).times[0], 15_000.0, 0.011);
}

#[test]
fn a_pulse_train_keeps_its_rate_between_steps() {
    let pulses = Input::Pulse {
        id: None,
        amplitude: 100.0,
        start: 0.0,
        duration: 0.1,
        period: Some(1000.0 / 30.0),
    };
    let times = run(alone(cells("a", 1).with_input(pulses)), 10_001.0).times;
    assert_eq!((times.len(), times[1], times[300]), (301, 33.5, 10_000.1));
}

#[test]
fn every_model_stays_finite_under_the_most_extreme_input() {
    for model in every_model() {
        for (dt, amplitude) in [(0.1, 1e6), (0.1, -1e6), (1000.0, 1e6), (1000.0, -1e6), (5.0, 3.0)]
        {
            let synapse = Synapse::ExpConductance { tau: 1e6, e_rev: amplitude };
            for input in
                [Input::current(amplitude), Input::poisson(5000.0, synapse, 1e6), Input::noise(1e6)]
            {
                let population = Population::new("a", 2, model.clone()).with_input(input);
                let mut network = Network::new(Scene { dt, ..alone(population) }).unwrap();
                network.step(500.0 * dt).unwrap();
                for variable in model.variables() {
                    assert!(
                        network.state("a", variable).unwrap()[0].is_finite(),
                        "{:?}",
                        network.scene()
                    );
                }
            }
        }
    }
}
