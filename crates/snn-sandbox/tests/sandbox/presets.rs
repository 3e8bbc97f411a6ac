//! Each preset does what its note says, also after the edit that the note suggests.

use snn_core::Network;
use snn_core::statistics::{correlation, cv, intervals, mean_and_deviation};
use snn_sandbox::Item::{Population, Projection};
use snn_sandbox::{Command, Editor};

use crate::{preset, select, set};

/// Each population's spike times, neuron by neuron, and the network at the end.
struct Run(Vec<Vec<Vec<f64>>>, Network);

fn run(editor: &Editor, ms: f64) -> Run {
    let mut network = Network::new(editor.scene().clone()).unwrap();
    let mut trains = vec![Vec::new(); editor.scene().size().unwrap().neurons as usize];
    network
        .run(ms, true)
        .unwrap()
        .iter()
        .for_each(|(time, neuron)| trains[neuron as usize].push(time));
    let populations =
        editor.scene().populations.iter().map(|one| trains.drain(..one.size as usize).collect());
    Run(populations.collect(), network)
}

impl Run {
    fn counts(&self, population: usize, span: std::ops::Range<f64>) -> Vec<f64> {
        self.0[population]
            .iter()
            .map(|train| train.iter().filter(|time| span.contains(time)).count() as f64)
            .collect()
    }

    fn rate(&self, population: usize, span: std::ops::Range<f64>) -> f64 {
        1e3 * self.counts(population, span.clone()).iter().sum::<f64>()
            / (span.end - span.start)
            / self.0[population].len() as f64
    }
}

#[test]
fn feedforward() {
    let mut editor = preset("feedforward");
    let firsts = Vec::from_iter(
        run(&editor, 40.0)
            .0
            .iter()
            .map(|layer| layer[0][..].try_into().map(|[only]: [f64; 1]| only).unwrap()),
    );
    assert_eq!(Vec::from_iter(intervals(&firsts).iter().map(|gap| gap.round())), [5.0, 7.0, 5.0]);
    set(&mut editor, Projection(0), "Weight", "2").unwrap();
    assert_eq!(run(&editor, 200.0).rate(1, 0.0..200.0), 0.0);
}

#[test]
fn recurrent() {
    let mut editor = preset("recurrent");
    let held = run(&editor, 3000.0);
    let irregularity =
        cv(&Vec::from_iter(held.0[0].iter().flat_map(|train| intervals(train)))).unwrap();
    let rate = held.rate(0, 200.0..3000.0);
    assert!((4.0..20.0).contains(&rate) && irregularity > 0.7, "{rate} Hz, CV {irregularity}");
    select(&mut editor, Population(1));
    editor.apply(Command::Delete).unwrap();
    let rate = run(&editor, 300.0).rate(0, 200.0..300.0);
    assert!(rate > 200.0, "{rate}");
}

#[test]
fn synfire_chain() {
    let mut editor = preset("synfire-chain");
    let volley = run(&editor, 60.0);
    let [first, last] =
        [0, 4].map(|group| mean_and_deviation(&volley.0[group].concat()).unwrap().1);
    assert!(volley.counts(4, 0.0..60.0) == [1.0; 12] && last < first / 3.0, "{first} {last}");
    for link in 0..4 {
        set(&mut editor, Projection(link), "Weight", "0.8").unwrap();
        assert_eq!(run(&editor, 300.0).rate(link + 1, 0.0..300.0), 0.0);
        editor.apply(Command::Undo).unwrap();
    }
}

#[test]
fn reservoir() {
    let run = run(&preset("reservoir"), 2400.0);
    let [a, b, a_again] =
        [820.0, 1220.0, 1620.0].map(|input| run.counts(2, input + 10.0..input + 35.0));
    for input in [820.0, 1220.0] {
        assert!(run.rate(2, input + 40.0..input + 80.0) > 3.0);
        assert_eq!(run.rate(2, input + 300.0..input + 400.0), 0.0);
    }
    assert!(correlation(&a, &a_again) > 0.9 && correlation(&a, &b) < 0.4);
}

#[test]
fn coincidence_detector() {
    let mut editor = preset("coincidence-detector");
    let strict = run(&editor, 720.0);
    let together = Vec::from_iter(
        strict.0[0][0]
            .iter()
            .filter(|time| strict.0[1][0].iter().any(|other| (other - **time).abs() < 1.0)),
    );
    assert_eq!((together.len(), strict.0[2][0].len()), (2, 2));
    assert!(
        together
            .iter()
            .zip(&strict.0[2][0])
            .all(|(input, output)| (*output - **input - 6.0).abs() < 1.0)
    );
    set(&mut editor, Population(2), "Time constant", "20 ms").unwrap();
    assert!(run(&editor, 720.0).0[2][0].len() >= 6);
}

#[test]
fn lateral_inhibition() {
    let counts = run(&preset("lateral-inhibition"), 1000.0).counts(1, 0.0..1000.0);
    assert!(
        (0..12).all(|cell| (cell == 5 || counts[cell] < counts[5])
            && (cell == 6 || counts[cell] > counts[6])),
        "{counts:?}"
    );
}

#[test]
fn winner_takes_all() {
    let mut editor = preset("winner-take-all");
    let active =
        |editor: &Editor| [0, 1, 2].map(|cell| run(editor, 400.0).rate(cell, 50.0..400.0) > 0.0);
    assert_eq!(active(&editor), [false, false, true]);
    set(&mut editor, Population(0), "Current", "0.5").unwrap();
    assert_eq!(active(&editor), [true, false, false]);
    editor.apply(Command::Undo).unwrap();
    (0..6).for_each(|link| set(&mut editor, Projection(link), "Weight", "0").unwrap());
    assert_eq!(active(&editor), [true; 3]);
}

#[test]
fn half_centre_oscillator() {
    let mut editor = preset("half-centre-oscillator");
    let taking_turns = run(&editor, 4000.0);
    let mut spikes = Vec::from_iter(
        (0..2)
            .flat_map(|cell| taking_turns.0[cell][0].iter().map(move |&time| (time, cell)))
            .filter(|spike| spike.0 > 1000.0),
    );
    spikes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let bursts = Vec::from_iter(spikes.chunk_by(|a, b| a.1 == b.1).map(<[_]>::len));
    assert!(
        bursts.len() > 6 && bursts[1..bursts.len() - 1].iter().all(|&spikes| spikes >= 4),
        "{bursts:?}"
    );
    (0..2).for_each(|link| set(&mut editor, Projection(link), "Short-term", "none").unwrap());
    assert_eq!(run(&editor, 2000.0).rate(1, 100.0..2000.0), 0.0);
}

#[test]
fn sound_localisation() {
    let mut editor = preset("sound-localisation");
    assert_eq!(run(&editor, 60.0).counts(2, 0.0..60.0), [0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0]);
    set(&mut editor, Population(0), "Start", "5").unwrap();
    assert_eq!(run(&editor, 60.0).counts(2, 0.0..60.0), [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0]);
}

#[test]
fn direction_selectivity() {
    let run = run(&preset("direction-selectivity"), 200.0);
    assert_eq!(
        [3, 4].map(|cell| [0.0..100.0, 100.0..200.0].map(|sweep| run.counts(cell, sweep)[0])),
        [[1.0, 0.0], [0.0, 1.0]]
    );
}

#[test]
fn working_memory() {
    let run = run(&preset("working-memory"), 1200.0);
    assert!(run.rate(2, 350.0..450.0) > 30.0 && run.rate(2, 1100.0..1200.0) > 30.0);
    assert_eq!([run.rate(2, 0.0..50.0), run.rate(2, 470.0..850.0)], [0.0; 2]);
}

#[test]
fn hidden_pattern() {
    let run = run(&preset("hidden-pattern"), 20_000.0);
    let [patterned, unrelated] = [1, 2].map(|inputs| run.rate(inputs, 0.0..20_000.0));
    assert!((patterned / unrelated - 1.0).abs() < 0.15, "{patterned} {unrelated}");
    let strong = |inputs: &str| {
        run.1
            .connections(&format!("{inputs}->learner"))
            .unwrap()
            .filter(|one| one.weight > 0.75)
            .count()
    };
    assert!((10..=15).contains(&strong("patterned")) && strong("unrelated") == 0);
    let late = |population: usize| {
        Vec::from_iter(run.0[population][0].iter().filter(|&&time| time > 10_000.0))
    };
    let answers = late(3)
        .iter()
        .filter(|time| run.0[0][0].iter().any(|pattern| (0.0..20.0).contains(&(**time - pattern))))
        .count() as f64;
    assert!(answers > 0.9 * late(0).len() as f64 && answers > 0.95 * late(3).len() as f64);
}

#[test]
fn a_hundred_thousand_neurons() {
    let editor = preset("hundred-thousand");
    assert!(!editor.overview().unwrap().is_large);
    assert_eq!(run(&editor, 400.0).rate(0, 200.0..400.0).round(), 6.0);
}
