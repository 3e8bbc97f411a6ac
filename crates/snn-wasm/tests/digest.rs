//! One seeded run gives the same bits natively and in each browser.

use std::hash::Hasher;

use snn_core::decoding::{FitOptions, Method, Shape, StateOptions, World};
use snn_core::digits::{Dataset, Options, PIXELS};
use snn_core::sequence::{Membrane, Pattern, SequenceOptions, SequenceRule};
use snn_core::synapse::{PresynapticNeuron, SynapseModel};
use snn_core::{
    DigitClassifier, Network, Result, Scene, SequenceLearner, StateDecoder, SynapseDecoder,
};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

/// A change of rounding or sampling may renew these, in a commit of its own with a changelog line.
const DIGEST: &str = "b9edeb6f49814f38";
const SEQUENCE_DIGEST: &str = "2230b83b03516abf";
const STATE_DIGEST: &str = "9a56f4eb5e4df185";
const LEARNERS_DIGEST: &str = "4a2b1aadb2f0ddef";
const CLASSIFIER_DIGEST: &str = "8fd4ee3009ffe95e";

fn digest(numbers: &[f64]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    numbers.iter().for_each(|number| hasher.write(&number.to_le_bytes()));
    format!("{:016x}", hasher.finish())
}

#[wasm_bindgen_test(unsupported = test)]
fn seeded_run_has_the_committed_digest() -> Result<()> {
    let mut numbers = Vec::new();
    let reference = [
        include_str!("../../../scenes/cuba.json"),
        include_str!("../../../scenes/coba.json"),
        include_str!("../../../scenes/hodgkin_huxley.json"),
        include_str!("../../../scenes/synfire.json"),
    ];
    for text in reference {
        let spikes = Network::new(Scene::from_json(text)?)?.step(150.0)?;
        numbers.extend(spikes.iter().flat_map(|(time, neuron)| [time, neuron.into()]));
    }

    let mut network = Network::new(Scene::from_json(include_str!("digest.json"))?)?;
    let training = network.train(300.0)?;
    assert!(training.spikes.times.len() > 1000, "the run is too quiet to show a difference");
    numbers.extend(training.spikes.iter().flat_map(|(time, neuron)| [time, neuron.into()]));
    numbers.push(training.convergence);
    numbers.extend(network.voltages("a")?);

    let model = SynapseModel { beta: 2.0, ..SynapseModel::default() };
    let recording = PresynapticNeuron::new(model, 7)?.record(5000);
    let estimate = SynapseDecoder::new(model)?.decode(&recording.counts)?;
    numbers.extend([recording.potential, estimate.mean, estimate.variance].concat());

    assert_eq!(digest(&numbers), DIGEST);
    Ok(())
}

#[wasm_bindgen_test(unsupported = test)]
fn seeded_sequence_learners_have_the_committed_digest() -> Result<()> {
    use SequenceRule::{Adam, Batch, Importance, Online};
    let songs = [Pattern::spell("AB..C", 5)?, Pattern::spell("A...D.E", 5)?];
    let mut numbers = Vec::new();
    for rule in [Batch, Online, Importance, Adam].map(Some) {
        for (lambda, continuous) in [(0.0, None), (0.5, None), (0.0, Some(Membrane::default()))] {
            let options = SequenceOptions { rule, lambda, continuous, ..Default::default() };
            let mut learner = SequenceLearner::new(options)?;
            learner.train(&songs, 500)?;
            numbers.extend(learner.weights());
            numbers.push(learner.divergence(&songs)?);
        }
    }
    assert_eq!(digest(&numbers), SEQUENCE_DIGEST);
    Ok(())
}

#[wasm_bindgen_test(unsupported = test)]
fn seeded_state_decoders_have_the_committed_digest() -> Result<()> {
    let task = StateOptions { particles: 30, ..StateOptions::recurrent_example() };
    let run = World::new(task.model()?, 7).record(1500);
    let mut numbers = run.states.clone();
    for method in [Method::Grid, Method::Bootstrap, Method::Snpf] {
        let mut decoder = StateDecoder::new(&StateOptions { method, ..task.clone() })?;
        numbers.extend(decoder.decode(&run.counts)?.variance);
        for tuning in [Shape::Place, Shape::LogLinear] {
            decoder.train(&run.counts, &run.states, FitOptions { dimensions: 1, tuning })?;
            numbers.extend(decoder.decode(&run.counts)?.mean);
        }
    }
    assert_eq!(digest(&numbers), STATE_DIGEST);
    Ok(())
}

#[wasm_bindgen_test(unsupported = test)]
fn seeded_classifier_has_the_committed_digest() -> Result<()> {
    let mut classifier = DigitClassifier::new(Options { maps: (32, 32), ..Options::default() })?;
    classifier.train(stripes()?)?;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&classifier.save()?);
    assert_eq!(format!("{:016x}", hasher.finish()), CLASSIFIER_DIGEST);
    Ok(())
}

#[wasm_bindgen_test(unsupported = test)]
fn the_other_learners_have_the_committed_digest() -> Result<()> {
    use snn_core::digits::System::*;
    let mut hasher = fnv::FnvHasher::default();
    for system in [Dendritic, Tempotron, Querlioz, Dbn, DiehlCook, ConvertedCnn] {
        let size = (system != ConvertedCnn).then_some(5);
        let mut classifier =
            DigitClassifier::new(Options { size, passes: Some(1), ..Options::of(system) })?;
        classifier.train(stripes()?)?;
        hasher.write(&classifier.save()?);
    }
    assert_eq!(format!("{:016x}", hasher.finish()), LEARNERS_DIGEST);
    Ok(())
}

fn stripes() -> Result<Dataset> {
    let ink = |at: usize| 255 * u8::from((at % 28 + at / PIXELS * (at / 28)) % 9 < 3);
    Dataset::new((0..4 * PIXELS).map(ink).collect(), vec![0, 1, 2, 1])
}
