//! Each figure is from 8 runs of 200 s, without the first 5 s.

use snn_core::decoding::Form::{MeanRate, Midpoint, OwnRate};
use snn_core::decoding::{Drift, Filter, Method, Run, StateDecoder, StateOptions, World};

use crate::near;

const BINS: usize = 100_000;
const DROPPED: usize = 2500;

fn runs(task: &StateOptions) -> Vec<Run> {
    (1..=8).map(|seed| World::new(task.model().unwrap(), seed).record(BINS)).collect()
}

/// The mean squared error and the mean posterior variance.
fn score(task: &StateOptions, filter: Filter, runs: &[Run]) -> [f64; 2] {
    let mut sums = [0.0; 2];
    for (seed, run) in (1..).zip(runs) {
        let mut decoder =
            StateDecoder::of(task.model().unwrap(), Filter { seed, ..filter }).unwrap();
        let estimate = decoder.decode(&run.counts).unwrap();
        for bin in DROPPED..BINS {
            let error = estimate.mean[bin] - run.states[bin];
            sums = [sums[0] + error * error, sums[1] + estimate.variance[bin]];
        }
    }
    sums.map(|sum| sum / (runs.len() * (BINS - DROPPED)) as f64)
}

/// `source` has the grid, the bootstrap filter and the three forms. A variance of 0 is not given.
fn check(name: &str, task: &StateOptions, particles: u32, source: [[f64; 2]; 5]) {
    let (runs, share) = (runs(task), if particles < 100 { 0.2 } else { 0.12 });
    let spiking = |form| Filter { form, ..Filter::new(Method::Snpf, particles, 0) };
    let filters = [
        ("grid", Filter::grid()),
        ("bootstrap", Filter::new(Method::Bootstrap, particles, 0)),
        ("own rate", spiking(OwnRate)),
        ("midpoint", spiking(Midpoint)),
        ("mean rate", spiking(MeanRate)),
    ];
    let ours = filters.map(|(_, filter)| score(task, filter, &runs));
    for (at, (filter, _)) in filters.into_iter().enumerate() {
        let (name, [error, variance]) = (format!("{name}, {filter}"), source[at]);
        near(&name, ours[at][0], error, share * error);
        if variance > 0.0 {
            near(&format!("{name}, variance"), ours[at][1], variance, share * variance);
        }
        let ratio = (1e3 * error / source[0][0]).round() / 1e3;
        near(
            &format!("{name}, over the grid"),
            ours[at][0] / ours[0][0],
            ratio,
            if ratio > 1.25 { 0.2 } else { 0.08 },
        );
    }
}

#[test]
fn wells() {
    let source = [[0.127, 0.125], [0.130, 0.122], [0.136, 0.102], [0.131, 0.137], [0.154, 0.275]];
    check("Wells", &StateOptions::default(), 100, source);
}

#[test]
#[ignore = "slow"]
fn wells_with_ten_particles() {
    check(
        "Wells, 10",
        &StateOptions::default(),
        10,
        [0.127, 0.170, 0.164, 0.146, 0.160].map(|error| [error, 0.0]),
    );
}

#[test]
fn recurrent() {
    let task = StateOptions::recurrent_example();
    check(
        "Recurrent",
        &task,
        100,
        [[0.113, 0.114], [0.116, 0.111], [0.123, 0.091], [0.116, 0.122], [0.143, 0.247]],
    );
    let blind = StateOptions { recurrent: None, ..task.clone() };
    near(
        "Recurrent, grid ignoring W",
        score(&blind, Filter::grid(), &runs(&task))[0],
        0.274,
        0.12 * 0.274,
    );
}

#[test]
#[ignore = "slow"]
fn linear() {
    let task =
        StateOptions { drift: Drift::Linear { gain: 1.0 }, noise: 2.0, ..Default::default() };
    check(
        "Linear",
        &task,
        100,
        [[0.232, 0.231], [0.236, 0.227], [0.242, 0.171], [0.235, 0.230], [0.463, 0.985]],
    );
}

#[test]
fn the_state_has_its_spread() {
    let linear =
        StateOptions { drift: Drift::Linear { gain: 1.0 }, noise: 2.0, ..Default::default() };
    for (name, task, source) in [("Wells", StateOptions::default(), 0.84), ("Linear", linear, 0.93)]
    {
        let squares: f64 = runs(&task).iter().flat_map(|run| &run.states).map(|x| x * x).sum();
        near(&format!("{name}, guessing 0"), squares / (8 * BINS) as f64, source, 0.12 * source);
    }
}
