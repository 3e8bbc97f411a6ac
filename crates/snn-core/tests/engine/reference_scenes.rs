//! The figures that NEST gives for the scenes in `scenes/`.

use snn_core::scene::Model;
use snn_core::{Network, Scene};

use crate::support::*;

/// The rate in Hz and the mean CV of intervals, after the first 200 ms.
fn rate_and_cv(scene: Scene, ms: f64) -> (f64, f64) {
    let neurons = scene.size().unwrap().neurons;
    let mut network = Network::new(scene).unwrap();
    network.step(200.0).unwrap();
    let spikes = network.step(ms - 200.0).unwrap();
    let mut trains = vec![Vec::new(); neurons as usize];
    spikes.iter().for_each(|(time, neuron)| trains[neuron as usize].push(time));
    let cv = |train: &Vec<f64>| {
        let intervals: Vec<_> = train.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let (mean, deviation) = mean_and_deviation(&intervals);
        deviation / mean
    };
    let cvs: Vec<_> = trains.iter().filter(|train| train.len() > 3).map(cv).collect();
    (spikes.times.len() as f64 / neurons / (ms - 200.0) * 1e3, mean_and_deviation(&cvs).0)
}

#[test]
fn lif_fires_at_the_closed_form_rounded_up() {
    assert_eq!(run(reference("lif"), 100.0).times, [13.9, 29.8, 45.7, 61.6, 77.5, 93.4]);
}

#[test]
fn cuba_fires_at_the_published_rate() {
    for seed in 1..=3 {
        let (rate, cv) = rate_and_cv(Scene { seed, ..reference("cuba") }, 2000.0);
        assert!((5.2..=6.3).contains(&rate), "{rate} Hz");
        assert_close(cv, 0.61, 0.05);
    }
}

#[test]
fn brunel_fires_at_the_published_rate() {
    let (rate, cv) = rate_and_cv(reference("brunel"), 500.0);
    assert!((35.5..=39.0).contains(&rate), "{rate} Hz");
    assert_close(cv, 0.41, 0.05);
}

/// The spike times of a group of the chain, within 2 ms of their median after the packet.
fn volley(scene: Scene, group: u32) -> Vec<f64> {
    let first = scene.populations[0].size + 100 * (group - 1);
    let spikes = run(scene, 130.0);
    let in_group = spikes.iter().filter(|(_, neuron)| (first..first + 100).contains(neuron));
    let times: Vec<_> = in_group.map(|(time, _)| time).filter(|&time| time > 99.0).collect();
    times.iter().copied().filter(|time| (time - times[times.len() / 2]).abs() < 2.0).collect()
}

#[test]
fn synfire_volley_arrives_whole_and_sharp() {
    let [first, last] = [1, 10].map(|group| volley(reference("synfire"), group));
    let (arrival, width) = mean_and_deviation(&last);
    assert!((98..=100).contains(&last.len()), "{} spikes", last.len());
    assert_close(arrival - mean_and_deviation(&first).0, 14.0, 0.5);
    assert_close(width, 0.3, 0.1);
}

#[test]
fn synfire_packet_of_40_dies_and_of_60_survives() {
    let survivors = |size: u32| {
        let survives = |&seed: &u64| {
            let mut scene = Scene { seed, ..reference("synfire") };
            scene.populations[0].size = size;
            scene.populations[0].model =
                Model::SpikeTimes { times: vec![vec![100.0]; size as usize] };
            volley(scene, 10).len() > 50
        };
        (1..=10).filter(survives).count()
    };
    assert!(survivors(40) <= 1);
    assert!(survivors(60) >= 9);
}

#[test]
fn coba_fires_at_the_published_rate() {
    for seed in 1..=3 {
        let (rate, cv) = rate_and_cv(Scene { seed, ..reference("coba") }, 2000.0);
        assert!((18.0..=25.0).contains(&rate), "{rate} Hz");
        assert_close(cv, 1.7, 0.2);
    }
}

#[test]
fn the_stdp_neuron_splits_its_weights() {
    let mut network = Network::new(reference("stdp_neuron")).unwrap();
    network.train(100_000.0).unwrap();
    let shares: Vec<_> =
        network.connections("inputs->cell").unwrap().map(|one| one.weight / 1e-4).collect();
    let count =
        |low: f64| shares.iter().filter(|share| (low..=low + 0.1001).contains(share)).count();
    assert!(
        count(0.0) > 200 && count(0.9) > 150 && count(0.45) < 70,
        "{} {} {}",
        count(0.0),
        count(0.9),
        count(0.45)
    );
}
