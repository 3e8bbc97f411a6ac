//! Each figure is the median over 20 seeds.

use snn_core::sequence::SequenceRule::{Batch, Importance, Online};
use snn_core::sequence::{Membrane, Pattern, SequenceLearner, SequenceOptions, SequenceRule};
use snn_core::statistics::median;

use crate::row;

const GAP: [&str; 1] = ["ABC...DBE"];
const DELAYED: [&str; 2] = ["AB..C", "A...D"];
const FORK: [&str; 2] = ["A.BD", "A.CE"];

fn options(rule: SequenceRule, hidden: u32, eta_visible: f64, eta_hidden: f64) -> SequenceOptions {
    let (eta_visible, eta_hidden) = (Some(eta_visible), Some(eta_hidden));
    SequenceOptions { rule: Some(rule), hidden, eta_visible, eta_hidden, ..Default::default() }
}

fn reservoir(hidden: u32, eta_visible: f64, spread: f64) -> SequenceOptions {
    SequenceOptions { spread: Some(spread), ..options(Batch, hidden, eta_visible, 0.0) }
}

/// The divergence in bits for each seed.
fn divergences(songs: &[&str], options: SequenceOptions, presentations: u32) -> Vec<f64> {
    let songs = Vec::from_iter(songs.iter().map(|song| Pattern::spell(song, 5).unwrap()));
    let run = |seed| {
        let mut learner = SequenceLearner::new(SequenceOptions { seed, ..options }).unwrap();
        learner.train(&songs, presentations).unwrap();
        learner.divergence(&songs).unwrap()
    };
    (1..=20).map(run).collect()
}

/// The median chance of a perfect recall, and how many seeds pass 0.9.
fn recall(song: &[&str], options: SequenceOptions, presentations: u32) -> (f64, f64) {
    let bits = divergences(song, options, presentations);
    let chances = Vec::from_iter(bits.iter().map(|bits| libm::exp2(-bits)));
    (median(&chances).unwrap(), chances.iter().filter(|&&chance| chance > 0.9).count() as f64)
}

fn bits(songs: &[&str], options: SequenceOptions, presentations: u32) -> f64 {
    median(&divergences(songs, options, presentations)).unwrap()
}

#[test]
fn visible_neurons_learn_a_chain_and_not_a_gap() {
    let visible = options(Batch, 0, 0.3, 0.0);
    row("Markov, visible only", recall(&["ABCDE"], visible, 5000).0, 0.991, 0.98..);
    row("Gap, visible only", recall(&GAP, visible, 20_000).0, 0.0092, 0.008..=1.0 / 108.0);
    let lasting = SequenceOptions { lambda: 0.5, ..visible };
    row("Gap, visible only, lambda 0.5", recall(&GAP, lasting, 20_000).0, 0.956, 0.95..0.96);
}

#[test]
fn a_reservoir_is_unreliable() {
    for (spread, source, most) in [(1.0, 0.09, 0.2), (3.0, 0.22, 0.4), (8.0, 0.47, 0.75)] {
        let ours = recall(&GAP, reservoir(8, 0.3, spread), 20_000).0;
        row(&format!("Gap, reservoir, spread {spread}"), ours, source, ..most);
    }
}

#[test]
fn every_hidden_rule_bridges_the_gap() {
    let (chance, solved) = recall(&GAP, SequenceOptions::default(), 20_000);
    row("Gap, batch", chance, 0.987, 0.97..);
    row("Gap, batch, seeds above 0.9", solved, 20.0, 18.0..);
    row(
        "Gap, batch, 4 hidden",
        recall(&GAP, options(Batch, 4, 0.3, 0.02), 20_000).0,
        0.978,
        0.95..,
    );
    let (chance, solved) = recall(&GAP, options(Online, 8, 0.3, 0.3), 20_000);
    row("Gap, online", chance, 0.980, 0.95..);
    row("Gap, online, seeds above 0.9", solved, 18.0, 14.0..);
    row("Gap, importance", recall(&GAP, options(Importance, 8, 1.0, 1.0), 20_000).0, 0.985, 0.97..);
}

#[test]
fn the_bound_learns_a_delay_and_not_a_fork() {
    let visible = options(Batch, 0, 0.05, 0.0);
    row("Delayed, visible only, bits", bits(&DELAYED, visible, 50_000), 3.63, 3.6..3.75);
    row("Delayed, reservoir, bits", bits(&DELAYED, reservoir(8, 0.05, 8.0), 50_000), 1.9, 1.0..);
    row(
        "Delayed, batch, bits",
        bits(&DELAYED, options(Batch, 8, 0.05, 0.01), 100_000),
        0.034,
        ..0.15,
    );
    row("Fork, visible only, bits", bits(&FORK, visible, 50_000), 1.02, 0.97..1.15);
    row("Fork, batch, bits", bits(&FORK, options(Batch, 8, 0.05, 0.02), 50_000), 1.04, 0.97..1.15);
}

#[test]
#[ignore = "slow"]
fn importance_sampling_learns_both() {
    let options = SequenceOptions { samples: 20, ..options(Importance, 8, 0.1, 0.1) };
    row("Delayed, importance, bits", bits(&DELAYED, options, 400_000), 0.036, ..0.1);
    row("Fork, importance, bits", bits(&FORK, options, 400_000), 0.040, ..0.1);
}

#[test]
#[ignore = "slow"]
fn larger_reservoirs_do_better() {
    let usual = recall(&GAP, reservoir(8, 0.3, 3.0), 20_000).0;
    row(
        "Gap, reservoir, spread 20",
        recall(&GAP, reservoir(8, 0.3, 20.0), 20_000).0,
        0.71,
        usual..,
    );
    row("Gap, reservoir of 32", recall(&GAP, reservoir(32, 0.1, 8.0), 20_000).0, 0.83, usual..);
}

/// There is no reference for continuous time. Each row stands beside visible neurons alone.
#[test]
#[ignore = "slow"]
fn hidden_neurons_in_continuous_time() {
    let song = String::from_iter(GAP[0].chars().map(|note| format!("{note}.........")));
    let usual = SequenceOptions { continuous: Some(Membrane::default()), ..Default::default() };
    let run = |options| (bits(&[&song], options, 20_000) * 100.0).round() / 100.0;
    let visible = run(SequenceOptions { hidden: 0, ..usual });
    for (name, options, accepted) in [
        ("frozen", SequenceOptions { eta_hidden: Some(0.0), ..usual }, visible + 1.0),
        ("online", usual, visible + 1.0),
        ("adam", SequenceOptions { rule: Some(SequenceRule::Adam), ..usual }, visible - 2.0),
    ] {
        row(
            &format!("Gap in 10 ms notes, {name}, bits, beside no hidden"),
            run(options),
            visible,
            ..accepted,
        );
    }
}
