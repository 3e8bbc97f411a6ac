//! The sequence learner against brute force and finite differences, and its promises to callers.

#![cfg(test)]

use libm::{exp, log};
use proptest::prelude::*;
use snn_core::random::Stream;
use snn_core::sequence::SequenceRule::{Adam, Batch, Importance, Online};
use snn_core::sequence::{ChanceNeuron, Link, Membrane, Pattern, SequenceLearner, SequenceOptions};

const SMALL: &str = "AB.AB";

fn spell(song: &str, neurons: usize) -> [Pattern; 1] {
    [Pattern::spell(song, neurons).unwrap()]
}

/// Two visible and two hidden neurons, with random weights.
fn small(options: SequenceOptions) -> (SequenceLearner, Vec<f64>) {
    let mut stream = Stream::new(options.seed, &[]);
    let weights = Vec::from_iter((0..20).map(|_| 0.7 * stream.normal()));
    let mut learner =
        SequenceLearner::new(SequenceOptions { visible: 2, hidden: 2, ..options }).unwrap();
    learner.set_weights(&weights).unwrap();
    (learner, weights)
}

/// `ln P` and Jensen's bound of [`SMALL`], from every history of the two hidden neurons.
fn enumerate(weights: &[f64], lambda: f64) -> [f64; 2] {
    let notes = Vec::from_iter(SMALL.chars());
    let (mut chance, mut bound) = (0.0, 0.0);
    for history in 0..1 << 8 {
        let (mut traces, mut log_r, mut log_q) = ([1.0, 0.0, 0.0, 0.0], 0.0, 0.0);
        for (bin, &note) in notes[1..].iter().enumerate() {
            let hidden = history >> (2 * bin);
            let fired = [note == 'A', note == 'B', hidden & 1 == 1, hidden & 2 == 2];
            for (neuron, row) in weights.chunks(5).enumerate() {
                let u = row[4] + (0..4).map(|source| row[source] * traces[source]).sum::<f64>();
                let p = 1.0 / (1.0 + exp(-u));
                *(if neuron < 2 { &mut log_r } else { &mut log_q }) +=
                    log(if fired[neuron] { p } else { 1.0 - p });
            }
            traces = std::array::from_fn(|at| lambda * traces[at] + f64::from(fired[at]));
        }
        chance += exp(log_r + log_q);
        bound += exp(log_q) * log_r;
    }
    [log(chance), bound]
}

#[test]
fn each_rule_climbs_its_finite_difference() {
    let (eta_visible, eta_hidden) = (Some(1.0), Some(1.0));
    for (rule, per_update, objective) in [(Batch, 1, 1), (Importance, 1000, 0)] {
        for lambda in [0.0, 0.5] {
            let options = SequenceOptions {
                rule: Some(rule),
                samples: 1000,
                lambda,
                eta_visible,
                eta_hidden,
                ..Default::default()
            };
            let (mut learner, weights) = small(options);
            let (song, updates) = (spell(SMALL, 2), 200_000 / per_update);
            let mut sums = [0.0; 20];
            for _ in 0..updates {
                learner.set_weights(&weights).unwrap();
                learner.train(&song, per_update).unwrap();
                sums.iter_mut().zip(learner.weights()).for_each(|(sum, weight)| *sum += weight);
            }
            for (at, sum) in sums.iter().enumerate() {
                let nudged = |by: f64| {
                    let mut weights = weights.clone();
                    weights[at] += by;
                    enumerate(&weights, lambda)[objective]
                };
                let (sampled, exact) =
                    (sum / f64::from(updates) - weights[at], (nudged(1e-5) - nudged(-1e-5)) / 2e-5);
                assert!(
                    (sampled - exact).abs() < 0.02,
                    "{rule:?}, weight {at}: {sampled} against {exact}"
                );
            }
        }
    }
}

#[test]
fn likelihoods_and_free_runs_agree_with_brute_force() {
    let [song] = spell(SMALL, 2);
    for (lambda, tolerance) in [(0.0, 1e-6), (0.5, 0.1)] {
        let (mut learner, weights) = small(SequenceOptions { lambda, ..Default::default() });
        let [exact, bound] = enumerate(&weights, lambda);
        assert!(bound < exact);
        assert_eq!(learner.is_exact(), lambda == 0.0);
        assert!((learner.log_likelihood(&song).unwrap() - exact).abs() < tolerance);
        let right = (0..400_000).filter(|_| learner.recall(song.cue(), 5).unwrap() == song).count();
        let expected = 400_000.0 * exp(exact);
        assert!(
            expected > 50.0 && (right as f64 - expected).abs() < 4.0 * expected.sqrt(),
            "{right} of {expected}"
        );
    }
}

#[test]
fn the_continuous_network_is_made_of_chance_neurons() {
    let membrane = Membrane { afterpotential: -2.0, ..Membrane::default() };
    let options = SequenceOptions {
        visible: 2,
        hidden: 0,
        rule: Some(Batch),
        eta_visible: Some(1.0),
        continuous: Some(membrane),
        ..Default::default()
    };
    let mut learner = SequenceLearner::new(options).unwrap();
    learner.set_weights(&[0.0, 0.0, 0.0, 1.5, 0.0, 0.0]).unwrap();
    learner.train(&spell("A....B..A...B.......", 2), 1).unwrap();
    let neuron = |weight| ChanceNeuron::new(membrane, Link::Exponential, weight).unwrap();
    let (input, output) = ([0.0, 8.0], [5.0, 12.0]);
    let change = neuron(1.5).change(&input, &output, 19.0).total();
    assert!((learner.weights()[3] - 1.5 - change).abs() < 1e-5);
    assert_eq!([learner.weights()[0], learner.weights()[4]], [0.0; 2]);
}

#[test]
fn a_chance_neuron_climbs_its_finite_difference_and_its_epsp_peaks_at_one() {
    let membrane = Membrane { dt: 0.1, afterpotential: 0.5, ..Membrane::default() };
    let (input, output) = ([5.0, 20.0, 22.0], [9.0, 26.0]);
    for link in [Link::Exponential, Link::Quadratic] {
        let neuron = |weight| ChanceNeuron::new(membrane, link, weight).unwrap();
        let [less, more] =
            [0.79999, 0.80001].map(|w| neuron(w).log_likelihood(&input, &output, 100.0));
        assert!(
            (neuron(0.8).change(&input, &output, 100.0).total() - (more - less) / 2e-5).abs()
                < 1e-6
        );
        let peak = neuron(1.0).clamped(&[0.0], &[], 50.0).map(|now| now.epsp).fold(0.0, f64::max);
        assert!((peak - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_free_continuous_network_fires_at_its_resting_rate() {
    let continuous = Some(Membrane { rate: 100.0, afterpotential: 0.0, ..Membrane::default() });
    let options = SequenceOptions {
        visible: 1,
        hidden: 1,
        spread: Some(0.0),
        continuous,
        ..Default::default()
    };
    let silence = Pattern::from_fn(1, 100_000, |_, _| false);
    let moments =
        SequenceLearner::new(options).unwrap().watch(&silence, &mut Stream::new(1, &[])).unwrap();
    for (count, expected) in [(1.0, 9048.4), (2.0, 452.4)] {
        let seen = moments.iter().filter(|moment| moment.spikes[1] == count).count() as f64;
        assert!((seen - expected).abs() < 4.0 * f64::sqrt(expected), "{seen} bins of {count}");
    }
}

#[test]
fn default_rates_suit_large_networks_and_long_songs() {
    for (song, hidden) in [("ABC...DBE".into(), 100), ("ABCDE".repeat(100), 0)] {
        let song: [Pattern; 1] = spell(&song, 5);
        let mut learner =
            SequenceLearner::new(SequenceOptions { hidden, ..Default::default() }).unwrap();
        learner.train(&song, 20_000).unwrap();
        assert!(learner.log_likelihood(&song[0]).unwrap() > -0.25, "{hidden} hidden");
    }
}

#[test]
fn divergence_is_given_the_cue_and_counts_repeats() {
    let learner =
        SequenceLearner::new(SequenceOptions { visible: 2, ..Default::default() }).unwrap();
    // An untrained network tosses a coin for each of the two cells.
    let bits = |songs: &[&str]| {
        learner.divergence(&Vec::from_iter(songs.iter().flat_map(|song| spell(song, 2)))).unwrap()
    };
    assert!((bits(&["AB", "BA"]) - 2.0).abs() < 1e-9);
    assert!((bits(&["AB", "AA"]) - 1.0).abs() < 1e-9);
    assert!((bits(&["AB", "AB", "AB", "AA"]) - (2.0 - 0.811_278_124)).abs() < 1e-6);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn pieces_recalls_and_resets_do_not_change_a_training(
        rule in prop::sample::select(vec![Batch, Online, Importance, Adam]),
        (visible, hidden, first) in (2..20u32, 0..20u32, 0..60u32),
        eta in prop::option::of(0.0..10.0),
        is_continuous: bool,
    ) {
        let continuous = is_continuous.then(Membrane::default);
        let options = SequenceOptions { rule: Some(rule), visible, hidden, eta_visible: eta, eta_hidden: eta, continuous, ..Default::default() };
        let songs = ["AB.A", "B..AAB"].map(|song| Pattern::spell(song, visible as usize).unwrap());
        let mut learner = SequenceLearner::new(options).unwrap();
        learner.train(&songs, 60).unwrap();
        let at_once = learner.weights();
        prop_assert!(at_once.iter().all(|weight| weight.is_finite()));
        learner.reset();
        learner.train(&songs, first).unwrap();
        prop_assert_eq!(learner.recall(songs[1].cue(), 3).unwrap().cue().to_vec(), songs[1].cue());
        prop_assert!(learner.train(&[], 5).is_err());
        learner.train(&songs, 60 - first).unwrap();
        prop_assert_eq!(learner.weights(), at_once);
    }
}
