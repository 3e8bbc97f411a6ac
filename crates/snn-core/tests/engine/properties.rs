use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snn_core::scene::{Connect, Input, Plasticity, Population, Probe, Projection, Spread, Synapse};
use snn_core::short_term::TsodyksMarkram;
use snn_core::stdp::{Pair, SoftBound};
use snn_core::{Network, Scene};

use crate::support::*;

fn synapse() -> impl Strategy<Value = Synapse> {
    prop_oneof![
        Just(Synapse::Delta {}),
        (0.05..20.0).prop_map(|tau| Synapse::ExpCurrent { tau }),
        (0.05..20.0).prop_map(|tau| Synapse::AlphaCurrent { tau }),
        (0.05..20.0).prop_map(|tau| Synapse::ExpConductance { tau, e_rev: 40.0 }),
    ]
}

fn spread(most: f64) -> impl Strategy<Value = Spread> {
    prop_oneof![(0.0..most).prop_map(Spread::Same), Just(Spread::uniform(0.0, most))]
}

fn projection() -> impl Strategy<Value = Projection> {
    let end = || prop::sample::select(&["a", "b"][..]);
    let connect = prop_oneof![
        (0.0..1.0).prop_map(|p| Connect::Random { p }),
        (0..4u32).prop_map(|n| Connect::FixedIndegree { n }),
        Just(Connect::AllToAll {}),
        Just(Connect::Distance { p: 0.7, sigma: Some(3.0), radius: None, wrap: true }),
    ];
    let rule = prop_oneof![
        Just(None),
        Just(Some(Plasticity::SoftBound(SoftBound {
            a_plus: 0.3,
            a_minus: -0.2,
            window: 5.0,
            w_max: 0.05
        }))),
        Just(Some(Plasticity::Pair(Pair { w_max: 0.05, ..Pair::default() }))),
    ];
    let short_term =
        prop::option::of(Just(TsodyksMarkram { u: 0.3, tau_rec: 50.0, tau_facil: 20.0 }));
    ([end(), end()], connect, synapse(), spread(0.05), spread(6.0), rule, short_term).prop_map(
        |(ends, connect, synapse, weight, delay, plasticity, short_term)| Projection {
            weight,
            delay,
            plasticity,
            short_term,
            ..Projection::new(ends, connect, synapse, 0.0, 0.0)
        },
    )
}

fn scene() -> impl Strategy<Value = Scene> {
    let population = |name: &'static str| {
        let extra = prop_oneof![
            Just(Input::noise(0.1)),
            Just(Input::Pulse {
                id: None,
                amplitude: 0.2,
                start: 3.0,
                duration: 2.05,
                period: Some(7.33)
            }),
            Just(Input::Sine { id: None, amplitude: 0.1, frequency: 40.0, phase: 0.0 }),
            Just(Input::InitialSpike {
                id: None,
                synapse: Synapse::ExpCurrent { tau: 9.0 },
                weight: 0.3.into()
            }),
        ];
        (3..40u32, prop::sample::select(every_model()), spread(3.0), 0.0..3000.0, synapse(), extra)
            .prop_map(move |(size, model, current, rate, synapse, extra)| Population {
                inputs: vec![Input::current(current), Input::poisson(rate, synapse, 0.01), extra],
                ..Population::new(name, size, model)
            })
    };
    (population("a"), population("b"), prop::collection::vec(projection(), 0..5)).prop_map(
        |(a, b, projections)| Scene {
            probes: vec![Probe::of("a", "v")],
            ..Scene::new(1, vec![a, b], projections)
        },
    )
}

/// Trains where the scene can, and returns the spikes.
fn advance(network: &mut Network, ms: f64) -> Vec<(f64, u32)> {
    let spikes = network.train(ms).map(|training| training.spikes).or_else(|_| network.step(ms));
    spikes.unwrap().iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn slicing_changes_nothing(scene in scene(), slices in prop::collection::vec(0.0..9.0, 1..25)) {
        let mut whole = Network::new(scene).unwrap();
        let mut sliced = whole.clone();
        let pieces: Vec<_> = slices.iter().flat_map(|&ms| advance(&mut sliced, ms)).collect();
        prop_assert_eq!(pieces, advance(&mut whole, slices.iter().sum()));
        prop_assert_eq!(sliced.voltages("b"), whole.voltages("b"));
    }

    #[test]
    fn an_edit_that_changes_nothing_changes_nothing(scene in scene(), at in 0.0..40.0) {
        let mut plain = Network::new(scene.clone()).unwrap();
        advance(&mut plain, at);
        let mut edited = plain.clone();
        edited.update(scene).unwrap();
        prop_assert_eq!(advance(&mut edited, 40.0), advance(&mut plain, 40.0));
        prop_assert_eq!(edited.voltages("a"), plain.voltages("a"));
    }

    #[test]
    fn any_edit_leaves_a_network_that_runs(scenes in prop::collection::vec(scene(), 2..5)) {
        let mut network = Network::new(scenes[0].clone()).unwrap();
        for scene in scenes {
            let neurons = scene.size().unwrap().neurons;
            network.update(scene).unwrap();
            let spikes = advance(&mut network, 20.0);
            prop_assert!(spikes.windows(2).all(|pair| pair[0] < pair[1]));
            prop_assert!(spikes.iter().all(|&(_, neuron)| f64::from(neuron) < neurons));
            prop_assert!(network.voltages("b").unwrap().iter().all(|v| v.is_finite()));
        }
    }

    #[test]
    fn a_scene_survives_json(scene in scene()) {
        prop_assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()), Ok(scene));
    }
}

#[test]
fn sixty_sixtieths_of_a_second_make_a_second() {
    let mut network = Network::new(reference("lif")).unwrap();
    (0..60).for_each(|_| drop(network.step(1000.0 / 60.0)));
    assert_eq!(network.time(), 1000.0);
    (0..1000).for_each(|_| drop(network.step(0.0001)));
    assert_eq!(network.time(), 1000.1);
}
