//! The state decoders against closed forms and each other, and their promises to callers.

#![cfg(test)]

use proptest::prelude::*;
use snn_core::decoding::Method::{Bootstrap, Grid, Snpf};
use snn_core::decoding::dimension::{Observation, Trial};
use snn_core::decoding::receptor::{Receptor, rescaled_intervals};
use snn_core::decoding::{
    Drift, Filter, FitOptions, Form, Shape, StateDecoder, StateModel, StateOptions, World,
};
use snn_core::random::Stream;
use snn_core::statistics::rms_error;
use snn_core::synapse::{Dynamics, Recording, Transmitter};

#[test]
fn a_spike_shifts_a_normal_belief_by_its_variance() {
    let still = StateOptions {
        drift: Drift::Linear { gain: 0.0 },
        noise: 0.0,
        rate: 1e-6,
        range: Some(6.0),
        particles: 200_000,
        ..Default::default()
    };
    for method in [Grid, Bootstrap, Snpf] {
        let options = StateOptions { method, encoding: vec![vec![0.5, -1.0]], ..still.clone() };
        let estimate = StateDecoder::new(&options).unwrap().decode(&[1]).unwrap();
        let ours = [estimate.mean, estimate.variance].concat();
        assert!(rms_error(&ours, &[0.5, -1.0, 1.0, 1.0]) < 0.02, "{method:?}: {ours:?}");
    }
}

#[test]
fn without_evidence_the_variance_follows_the_closed_form() {
    // The second step is far narrower than the grid's spacing.
    for (dt, noise) in [(2.0, 4.0), (0.02, 1.0)] {
        for method in [Grid, Bootstrap, Snpf] {
            let options = StateOptions {
                method,
                dt,
                noise,
                beta: 0.0,
                particles: 4000,
                drift: Drift::Linear { gain: 1.0 },
                ..Default::default()
            };
            let variance = StateDecoder::new(&options)
                .unwrap()
                .decode(&vec![0; (5e3 / dt) as usize])
                .unwrap()
                .variance;
            let exact = noise / 2.0 + (1.0 - noise / 2.0) * libm::exp(-1.0);
            assert!(
                (variance[variance.len() - 1] / exact - 1.0).abs() < 0.06,
                "{method:?} at {dt}"
            );
        }
    }
}

#[test]
fn many_particles_reach_kalman_and_the_grid() {
    for method in [Bootstrap, Snpf] {
        let filter = Filter { form: Form::Midpoint, ..Filter::new(method, 300, 1) };
        assert!(
            (Trial::new(Observation::Diffusion.model(1), filter).unwrap().run(200_000).error()
                - 0.5)
                .abs()
                < 0.025
        );
    }
    let task = StateOptions { particles: 20_000, ..StateOptions::recurrent_example() };
    let counts = World::new(task.model().unwrap(), 1).record(1500).counts;
    let [grid, bootstrap] = [Grid, Bootstrap].map(|method| {
        StateDecoder::new(&StateOptions { method, ..task.clone() })
            .unwrap()
            .decode(&counts)
            .unwrap()
    });
    assert!(
        rms_error(&grid.mean, &bootstrap.mean) < 0.01
            && rms_error(&grid.variance, &bootstrap.variance) < 0.01
    );
}

#[test]
fn a_fit_recovers_tuning_across_gaps_and_in_any_unit() {
    let task = StateOptions {
        dt: 20.0,
        drift: Drift::Linear { gain: 1.0 },
        noise: 2.0,
        rate: 5.0,
        ..Default::default()
    };
    let mut world = World::new(task.model().unwrap(), 1);
    let (fitted, fresh) = (world.record(30_000), world.record(5000));
    let exact = StateDecoder::of(task.model().unwrap(), Filter::grid())
        .unwrap()
        .decode(&fresh.counts)
        .unwrap();
    let signal = Vec::from_iter(
        fitted
            .states
            .iter()
            .enumerate()
            .map(|(bin, x)| if bin % 1000 < 100 { f64::NAN } else { 1e6 + 1e-3 * x }),
    );
    for tuning in [Shape::LogLinear, Shape::Place] {
        let mut decoder =
            StateDecoder::new(&StateOptions { method: Grid, ..Default::default() }).unwrap();
        decoder.train(&fitted.counts, &signal, FitOptions { dimensions: 1, tuning }).unwrap();
        let counts = decoder.model().expected_counts(0, &[1e6, 1e6 + 1e-3], 0.0);
        assert!(
            (counts[0] / 0.1 - 1.0).abs() < 0.15
                && (libm::log(counts[1] / counts[0]) - 1.0).abs() < 0.15,
            "{tuning:?}: {counts:?}"
        );
        let means = Vec::from_iter(
            decoder.decode(&fresh.counts).unwrap().mean.iter().map(|mean| (mean - 1e6) * 1e3),
        );
        assert!(
            rms_error(&means, &fresh.states) < 1.05 * rms_error(&exact.mean, &fresh.states),
            "{tuning:?}"
        );
    }
}

#[test]
fn a_fit_names_what_it_cannot_use() {
    let ramp = Vec::from_iter((0..200).map(f64::from));
    let refusal = |counts: &[u32], signal: &[f64]| {
        StateModel::fit(counts, signal, FitOptions::default()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[1; 200], &[3.0; 200]), "signal: it stays at 3 in the part that is fitted");
    assert_eq!(refusal(&[0; 200], &ramp), "counts: no neuron fires in the part that is fitted");
    assert_eq!(
        refusal(&[1; 300], &ramp),
        "counts: got 300 values, which the signal's 200 bins do not divide"
    );
    assert_eq!(
        refusal(&[1; 200], &[f64::NAN; 200]),
        "signal: it is known in 0 bins of the fit, but that needs 100"
    );
    assert!(refusal(&[1; 200], &[f64::INFINITY; 200]).starts_with("signal[0]: got Infinity"));
}

#[test]
fn a_receptor_is_recovered_and_passes_time_rescaling() {
    let mut stream = Stream::new(1, &[]);
    let sound = Vec::from_iter((0..60_000).map(|_| stream.normal()));
    let count = |bin: usize| stream.poisson(libm::exp(0.8 * sound[bin.saturating_sub(5)] - 3.0));
    let counts = Vec::from_iter((0..sound.len()).map(count));
    let receptor = Receptor::fit(&sound, &counts, true).unwrap();
    let filter = Vec::from_iter((0..20).map(|lag| if lag == 5 { 0.8 } else { 0.0 }));
    // A coefficient's standard error is one over the root of the spikes that inform it.
    let error = rms_error(receptor.stimulus_filter(), &filter);
    assert!(error < 2.0 / f64::from(counts.iter().sum::<u32>()).sqrt(), "{error}");
    let history = Vec::from_iter((1..=30).map(|lag| receptor.history_filter(lag.into())));
    assert!(rms_error(&history, &[0.0; 30]) < 0.06, "{history:?}");
    let chances = rescaled_intervals(&receptor.expected(&sound, &counts), &counts, &mut stream);
    let intervals = chances.len() as f64;
    assert!((0..).zip(chances).all(
        |(rank, chance)| (chance - f64::from(rank) / intervals).abs() < 1.36 / intervals.sqrt()
    ));
}

#[test]
fn a_static_synapse_counts_every_spike_of_a_bin() {
    let counts = [1, 0, 3, 0, 0, 2, 0, 0].repeat(50);
    let decay = |level: &mut f64, &count: &u32| {
        Some(*level * libm::exp(-0.25) + f64::from(count)).inspect(|&next| *level = next)
    };
    let recording = Recording { potential: counts.iter().scan(0.0, decay).collect(), counts };
    let synapse = Transmitter::fit(Dynamics::Static, &recording, 1.0, 10.0).unwrap();
    assert!(
        (synapse.efficacy - 1.0).abs() < 0.02 && (synapse.tau - 4.0).abs() < 0.2,
        "{synapse:?}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_counts_give_finite_estimates_in_pieces_as_at_once(
        method in prop::sample::select(vec![Grid, Bootstrap, Snpf]),
        form in prop::sample::select(vec![Form::OwnRate, Form::Midpoint, Form::MeanRate]),
        [beta, noise, rate, dt] in [0.0, 0.0, 1e-6, 0.001].into_iter().zip([100.0, 1e4, 1e4, 80.0])
            .map(|(least, most)| prop::sample::select(vec![least, 1.0, most])).collect::<Vec<_>>()
            .prop_map(|values| <[f64; 4]>::try_from(values).unwrap()),
        weight in prop::sample::select(vec![-1e3, 0.0, 1e3]),
        counts in prop::collection::vec(prop::sample::select(vec![0, 0, 0, 1, 50, u32::MAX]), 24),
        (particles, cut) in (2..12u32, 0..12usize),
    ) {
        let (encoding, recurrent) = (vec![vec![1.0], vec![weight]], Some(vec![vec![weight; 2]; 2]));
        let options = StateOptions { method, form, particles, beta, noise, rate, dt, encoding, recurrent, ..Default::default() };
        let mut decoder = StateDecoder::new(&options).unwrap();
        let at_once = decoder.decode(&counts).unwrap();
        prop_assert!(at_once.mean.iter().all(|mean| mean.is_finite()));
        prop_assert!(at_once.variance.iter().all(|variance| (0.0..f64::INFINITY).contains(variance)));
        decoder.reset();
        let mut pieces = decoder.decode(&counts[..2 * cut]).unwrap();
        prop_assert!(decoder.decode(&[1]).is_err());
        pieces.append(decoder.decode(&counts[2 * cut..]).unwrap());
        prop_assert_eq!(pieces, at_once);
    }
}
