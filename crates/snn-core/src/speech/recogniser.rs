//! A reservoir that listens to the cochlea, and the read-out of its spike counts.

use serde::Deserialize;

use super::cochlea::FIBRE_RATE;
use super::{BANDS, Word};
use crate::error::check_range;
use crate::random::Stream;
use crate::reservoir::{Liquid, Ridge, Rows};
use crate::scene::{Connect, Model, Population, Projection, Spread, Synapse};
use crate::{Error, Network, Result, Spikes, limits};

/// In ms. Each fibre reaches a neuron through both, so the neuron can answer to a change.
const TAUS: [f64; 2] = [5.0, 30.0];
/// The bands that one neuron listens to.
const SPAN: usize = 8;

/// A recogniser's options.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct WordOptions {
    /// Decides the network. Default 1.
    pub seed: u64,
    /// Default 2,000. With 0 the read-out sees the bands themselves, as a control.
    pub neurons: u32,
    /// The strength of their synapses onto each other, from 0 for none. Default 0.8.
    pub recurrence: f64,
}

impl Default for WordOptions {
    fn default() -> Self {
        Self { seed: 1, neurons: 2000, recurrence: 0.8 }
    }
}

/// What a word did.
#[derive(Debug, Clone, Default)]
pub struct Hearing {
    /// The reservoir's neurons come first, and then the fibres.
    pub spikes: Spikes,
    /// What the read-out sees.
    pub features: Vec<f32>,
}

/// Learns to label words.
#[derive(Debug, Clone)]
pub struct Recogniser {
    /// At rest.
    network: Option<Network>,
    neurons: u32,
    /// With its labels, rising.
    readout: Option<(Ridge, Vec<u8>)>,
}

fn network(&WordOptions { seed, neurons, recurrence }: &WordOptions) -> Result<Network> {
    let liquid = Liquid { neurons, recurrence, seed };
    let (mut scene, mut stream) = (liquid.scene(TAUS[0]), Stream::new(seed, &["fibres"]));
    scene.populations.push(Population::new(
        "fibres",
        2 * BANDS as u32,
        Model::SpikeTimes { times: vec![Vec::new(); 2 * BANDS] },
    ));
    for (name, size) in Liquid::NAMES.into_iter().zip(liquid.sizes()) {
        let (mut pairs, mut weights) = (Vec::new(), [Vec::new(), Vec::new()]);
        for neuron in 0..size {
            // Each listens to a stretch of neighbouring bands.
            let first = stream.below((BANDS - SPAN + 1) as u32) as usize;
            for band in first..first + SPAN {
                let [level, change] = [1.2, 2.4].map(|spread| {
                    spread * stream.normal() / (SPAN as f64).sqrt() / f64::from(FIBRE_RATE)
                });
                for (fibre, sign) in [(band, 1.0), (BANDS + band, -1.0)] {
                    pairs.push((fibre as u32, neuron));
                    weights[0].push(sign * (level + change) / TAUS[0]);
                    weights[1].push(sign * -change / TAUS[1]);
                }
            }
        }
        for (tau, weights) in TAUS.into_iter().zip(weights) {
            let connect = Connect::List { pairs: pairs.clone() };
            let plain =
                Projection::new(["fibres", name], connect, Synapse::ExpCurrent { tau }, 0.0, 1.0);
            scene.projections.push(Projection { weight: Spread::Each(weights), ..plain });
        }
    }
    Network::new(scene)
}

impl Recogniser {
    /// Builds its network.
    pub fn new(options: WordOptions) -> Result<Self> {
        let WordOptions { neurons, recurrence, .. } = options;
        check_range("recurrence", recurrence, 0.0..=3.0, "")?;
        let build = || {
            check_range("neurons", neurons.into(), 20.0..=4000.0, "or 0")
                .and_then(|()| network(&options))
        };
        Ok(Self { network: (neurons > 0).then(build).transpose()?, neurons, readout: None })
    }

    /// Refuses too many words to train on.
    pub fn check_count(words: usize) -> Result<()> {
        check_range("sounds", words as f64, 0.0..=limits::WORDS as f64, "words")
    }

    /// Plays a word to the reservoir, from rest.
    pub fn hear(&self, word: &Word) -> Result<Hearing> {
        let Some(mut network) = self.network.clone() else {
            return Ok(Hearing { features: word.thirds(), ..Hearing::default() });
        };
        let mut hearing =
            Hearing { features: vec![0.0; self.neurons as usize], ..Hearing::default() };
        for fibres in word.spikes() {
            fibres.into_iter().try_for_each(|fibre| network.fire(self.neurons + fibre as u32))?;
            let spikes = network.step(1.0)?;
            hearing.spikes.times.extend(spikes.times);
            hearing.spikes.neurons.extend(spikes.neurons);
        }
        for &neuron in hearing.spikes.neurons.iter().filter(|&&neuron| neuron < self.neurons) {
            hearing.features[neuron as usize] += 1.0;
        }
        // The root evens out the noise of small and large counts.
        hearing.features.iter_mut().for_each(|count| *count = (*count + 1.0).sqrt());
        Ok(hearing)
    }

    /// Learns afresh from each word's [`Hearing::features`]. After an error it knows what it knew before.
    pub fn train(&mut self, features: Rows, labels: &[u8]) -> Result<()> {
        let words = features.values.len().checked_div(features.width).unwrap_or(0);
        if words != labels.len() {
            return Err(Error::new(
                "labels",
                format!("got {} labels for {words} sounds", labels.len()),
            ));
        }
        let classes = Vec::from_iter(std::collections::BTreeSet::from_iter(labels.iter().copied()));
        check_range(
            "labels",
            classes.len() as f64,
            2.0..=limits::CLASSES as f64,
            "different ones",
        )?;
        let targets =
            Rows::of(labels.iter().map(|&label| {
                Vec::from_iter(classes.iter().map(|&class| f32::from(class == label)))
            }));
        // The more words there are for each weight, the less help they need.
        let penalty = 0.05 * features.width as f64 / words as f64;
        let ridge = Ridge::fit(features, targets, &[penalty])
            .ok_or_else(|| Error::new("sounds", "no read-out fits them"))?;
        self.readout = Some((ridge, classes));
        Ok(())
    }

    /// Each label with its score, which is near 1 for a clear yes and near 0 for a no.
    pub fn scores(&self, features: &[f32]) -> Result<Vec<(u8, f64)>> {
        let untrained = || Error::new("recogniser", "it has not been trained; call train first");
        let (ridge, classes) = self.readout.as_ref().ok_or_else(untrained)?;
        Ok(classes.iter().copied().zip(ridge.predict(features)).collect())
    }

    /// The label with the highest score.
    pub fn read(&self, features: &[f32]) -> Result<u8> {
        Ok(self
            .scores(features)?
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
            .0)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.readout = None;
    }
}
