//! Prints the ms of each call as JSON, for jobs of a given multiple of their usual size.
//! `cargo xtask bench calls` sets them beside the same jobs in a browser.

use std::collections::BTreeMap;
use std::time::Instant;

use serde_json::json;
use snn_core::digits::{Dataset, Options};
use snn_core::reservoir::{ForecasterOptions, Rows};
use snn_core::sequence::{Pattern, SequenceOptions};
use snn_core::speech::{Recogniser, Sound, Word, WordOptions};
use snn_core::{
    DigitClassifier, Forecaster, Network, Result, Scene, SequenceLearner, StateDecoder,
    SynapseDecoder, export_scene,
};

#[derive(Default)]
struct Times(BTreeMap<&'static str, f64>);

impl Times {
    fn of<T>(&mut self, call: &'static str, task: impl FnOnce() -> Result<T>) -> Result<T> {
        let (start, result) = (Instant::now(), task());
        self.0.insert(call, 1e3 * start.elapsed().as_secs_f64());
        result
    }
}

fn wave(length: usize) -> Vec<f64> {
    (0..length).map(|at| libm::sin(at as f64 / 37.0) + libm::sin(at as f64 / 11.0) / 2.0).collect()
}

fn counts(length: usize) -> Vec<u32> {
    (0..length).map(|at| (at % 1009).pow(2).is_multiple_of(53).into()).collect()
}

fn network(times: &mut Times, scale: usize) -> Result<()> {
    let model = json!({ "type": "lif", "tau_m": 15, "cm": 0.2, "v_rest": 0, "v_reset": 0, "v_thresh": 14, "tau_refrac": 3 });
    let cells = json!({ "name": "a", "size": 3000 * scale, "model": model, "v_init": { "uniform": [0, 14] },
        "inputs": [{ "type": "current", "amplitude": 0.3 }] });
    let projection = |weight: f64, delay: f64| {
        json!({ "from": "a", "to": "a", "weight": weight, "delay": delay,
        "connect": { "type": "fixed_indegree", "n": 60 }, "synapse": { "type": "exp_current", "tau": 4 } })
    };
    let mut learning = projection(0.001, 2.0);
    learning["plasticity"] = json!({ "type": "pair", "w_max": 0.002 });
    let scene = |delay| {
        Scene::from_value(
            json!({ "populations": [cells], "projections": [projection(-0.01, delay), learning] }),
        )
    };
    let mut network = times.of("Network.new", || Network::new(scene(2.0)?))?;
    times.of("Network.step", || network.step(300.0))?;
    times.of("Network.train", || network.train(300.0))?;
    times.of("Network.update", || network.update(scene(3.0)?))?;
    times.of("Network.voltages", || network.voltages("a"))?;
    times.of("Network.connections", || network.connections("a->a").map(Vec::from_iter))?;
    times.of("Network.reset", || {
        network.reset();
        Ok(())
    })?;
    times.of("Network.exportScene", || export_scene(scene(2.0)?, "brian2")).map(drop)
}

fn lecture(times: &mut Times, scale: usize) -> Result<()> {
    let tune = String::from_iter((0..12 * scale).map(|bin| char::from(b"ABCDEF."[bin * bin % 7])));
    let pattern = [Pattern::spell(&tune, 6)?];
    let mut song =
        SequenceLearner::new(SequenceOptions { visible: 6, hidden: 16, ..Default::default() })?;
    times.of("SequenceLearner.train", || song.train(&pattern, 5000))?;
    times.of("SequenceLearner.recall", || {
        song.recall(&[true, false, false, false, false, false], 1000 * scale)
    })?;
    times.of("SequenceLearner.divergence", || song.divergence(&pattern))?;

    let bins = counts(500_000 * scale);
    times.of("SynapseDecoder.decode", || SynapseDecoder::new(Default::default())?.decode(&bins))?;
    let (bins, signal) = (counts(50_000 * scale), wave(5000 * scale));
    let mut filter = StateDecoder::new(&Default::default())?;
    times.of("StateDecoder.decode", || filter.decode(&bins))?;
    times.of("StateDecoder.train", || filter.train(&bins, &signal, Default::default()))
}

fn reservoirs(times: &mut Times, scale: usize) -> Result<()> {
    let (series, mut forecaster) =
        (wave(2000 * scale), Forecaster::new(ForecasterOptions::default())?);
    times.of("Forecaster.train", || forecaster.train(&series))?;
    times.of("Forecaster.decode", || forecaster.decode(&series))?;
    times.of("Forecaster.generate", || forecaster.generate(500 * scale))?;

    let labels = Vec::from_iter((0..40 * scale).map(|word| (word % 4) as u8));
    let chirp = |&label: &u8| {
        let sample = |at: u32| libm::sin(f64::from(at * at * (1 + u32::from(label))) / 3e5) as f32;
        Sound { samples: (0..20_000).map(sample).collect(), rate: 44_100.0 }
    };
    let sounds = Vec::from_iter(labels.iter().map(chirp));
    let mut words = times.of("WordRecogniser.new", || Recogniser::new(WordOptions::default()))?;
    let heard = |words: &Recogniser| -> Result<Vec<_>> {
        sounds.iter().map(|sound| Ok(words.hear(&Word::hear(sound)?)?.features)).collect()
    };
    times.of("WordRecogniser.train", || words.train(Rows::of(heard(&words)?), &labels))?;
    times.of("WordRecogniser.decode", || {
        heard(&words)?.iter().try_for_each(|one| words.read(one).map(drop))
    })
}

fn digits(times: &mut Times, scale: usize) -> Result<()> {
    let ink = |at: usize| 255 * u8::from((at % 28 + at / 784 % 7 * (at % 784 / 28)) % 17 < 2);
    let images = Vec::from_iter((0..784_000 * scale).map(ink));
    let labels = (0..1000 * scale).map(|at| (at % 7) as u8).collect();
    let mut digits = DigitClassifier::new(Options::default())?;
    times.of("DigitClassifier.train", || digits.train(Dataset::new(images.clone(), labels)?))?;
    times.of("DigitClassifier.decode", || digits.decode(&images))?;
    let saved = times.of("DigitClassifier.save", || digits.save())?;
    times.of("DigitClassifier.load", || DigitClassifier::load(&saved)).map(drop)
}

fn main() -> Result<()> {
    let scale = std::env::args().nth(1).and_then(|scale| scale.parse().ok()).unwrap_or(1);
    let mut times = Times::default();
    [network, lecture, reservoirs, digits].iter().try_for_each(|job| job(&mut times, scale))?;
    println!("{}", json!(times.0));
    Ok(())
}
