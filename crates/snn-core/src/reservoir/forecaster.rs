//! Forecasts a series from the spikes of a reservoir.
//!
//! Each sample reaches every neuron through four synapses, from fast to slow, with random weights.
//! The read-out sees the neurons' filtered spikes, and gives what the last sample alone does not tell.

use serde::Deserialize;

use super::{Liquid, Ridge, Rows};
use crate::error::{check_range, readable};
use crate::random::Stream;
use crate::scene::{Input, Synapse};
use crate::statistics::{correlation, mean_and_deviation};
use crate::{Error, Network, Result, limits};

/// The reservoir runs this many ms for a sample.
const SAMPLE: f64 = 20.0;
/// What a filtered count keeps from one sample to the next.
const KEPT: f32 = 0.6;
/// From a clean series to a noisy one. The end of the training samples chooses.
const PENALTIES: [f64; 4] = [1e-3, 0.1, 10.0, 1000.0];
/// The input is limited to this many deviations.
const REACH: f64 = 8.0;
/// Training needs this many samples beyond the horizon.
const FEWEST: usize = 20;

/// A forecaster's options.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct ForecasterOptions {
    /// How many samples ahead it forecasts. Default 20.
    pub horizon: u32,
    /// Decides the network. Default 1.
    pub seed: u64,
    /// Default 1,000.
    pub neurons: u32,
    /// The strength of their synapses onto each other, from 0 for none. Default 1.
    pub recurrence: f64,
    /// The time constant of the slowest input synapse, in samples. Default 20.
    pub memory: f64,
}

impl Default for ForecasterOptions {
    fn default() -> Self {
        Self { horizon: 20, seed: 1, neurons: 1000, recurrence: 1.0, memory: 20.0 }
    }
}

/// The network, and its filtered spikes.
#[derive(Debug, Clone)]
struct Reservoir {
    network: Network,
    /// Each input synapse, with its weight onto each neuron.
    inputs: Vec<(Synapse, Vec<f32>)>,
    traces: Vec<f32>,
    /// The mean and the deviation of the training samples.
    scale: (f64, f64),
    last: f64,
}

impl Reservoir {
    fn new(options: &ForecasterOptions, scale: (f64, f64)) -> Result<Self> {
        let &ForecasterOptions { neurons, recurrence, seed, memory, .. } = options;
        let taus = [0.0, 1.0, 2.0, 3.0].map(|rank| SAMPLE * libm::pow(memory, rank / 3.0));
        let mut stream = Stream::new(seed, &["input"]);
        let mut weights = taus.map(|_| Vec::new());
        for _ in 0..neurons {
            // Neighbouring synapses carry nearly the same, so it is their differences that are drawn.
            let [level, a, b, c] = [4.0, 8.0, 8.0, 8.0].map(|spread| spread * stream.normal());
            for ((weights, gain), tau) in
                weights.iter_mut().zip([a, b - a, c - b, level - c]).zip(taus)
            {
                weights.push((gain * SAMPLE / tau) as f32);
            }
        }
        let inputs =
            Vec::from_iter(taus.map(|tau| Synapse::ExpCurrent { tau }).into_iter().zip(weights));
        let mut scene = Liquid { neurons, recurrence, seed }.scene(SAMPLE);
        for population in &mut scene.populations {
            // A spike of no weight gives the neurons each synapse.
            let opened = inputs.iter().map(|&(synapse, _)| Input::InitialSpike {
                id: None,
                synapse,
                weight: 0.0.into(),
            });
            population.inputs.extend(opened);
        }
        Ok(Self {
            network: Network::new(scene)?,
            inputs,
            traces: vec![0.0; neurons as usize],
            scale,
            last: scale.0,
        })
    }

    fn take(&mut self, sample: f64) -> Result<&[f32]> {
        let level = ((sample - self.scale.0) / self.scale.1).clamp(-REACH, REACH) as f32;
        self.inputs
            .iter()
            .for_each(|(synapse, weights)| self.network.stimulate(*synapse, level, weights));
        // The floor keeps a trace clear of the subnormal numbers.
        self.traces.iter_mut().for_each(|trace| *trace = (*trace * KEPT).max(1e-6));
        self.network.count_spikes(SAMPLE as u32, &mut self.traces);
        self.last = sample;
        Ok(&self.traces)
    }
}

#[derive(Debug, Clone)]
struct Trained {
    reservoir: Reservoir,
    /// These two are for the horizon, and for one sample ahead. The share of the last sample that
    /// carries over is near 1 for a trend, and near 0 for noise.
    shares: [f64; 2],
    readout: Ridge,
}

impl Trained {
    fn forecast(&self, output: usize) -> f64 {
        let Reservoir { traces, scale, last, .. } = &self.reservoir;
        scale.0
            + self.shares[output] * (last - scale.0)
            + scale.1 * self.readout.predict(traces).nth(output).unwrap_or(0.0)
    }
}

/// Learns from a series' past, and forecasts it.
#[derive(Debug, Clone)]
pub struct Forecaster {
    options: ForecasterOptions,
    trained: Option<Trained>,
}

fn check_samples(samples: &[f64]) -> Result<()> {
    match samples.iter().position(|sample| sample.abs() > 1e100 || sample.is_nan()) {
        Some(at) => Err(Error::new(
            format!("series[{at}]"),
            format!("got {}, but it must be a number within ±1e100", readable(samples[at])),
        )),
        None => Ok(()),
    }
}

fn untrained() -> Error {
    Error::new("forecaster", "it has not been trained; call train first")
}

impl Forecaster {
    /// Checks the options.
    pub fn new(options: ForecasterOptions) -> Result<Self> {
        check_range("horizon", options.horizon.into(), 1.0..=10_000.0, "samples")?;
        check_range("neurons", options.neurons.into(), 20.0..=2000.0, "")?;
        check_range("recurrence", options.recurrence, 0.0..=3.0, "")?;
        check_range("memory", options.memory, 1.0..=1000.0, "samples")?;
        Ok(Self { options, trained: None })
    }

    /// Refuses too few or too many samples to train on.
    pub fn check_training(&self, samples: usize) -> Result<()> {
        let fewest = self.options.horizon as usize + FEWEST;
        check_range(
            "series",
            samples as f64,
            fewest as f64..=limits::TRAINING_SAMPLES as f64,
            "samples with this horizon",
        )
    }

    /// Refuses too many samples for one call.
    pub fn check_length(samples: usize) -> Result<()> {
        check_range("series", samples as f64, 0.0..=limits::FORECASTS as f64, "samples in one call")
    }

    /// Starts afresh. After an error it knows what it knew before.
    pub fn train(&mut self, series: &[f64]) -> Result<()> {
        self.check_training(series.len())?;
        check_samples(series)?;
        let (mean, deviation) = mean_and_deviation(series).unwrap_or_default();
        let unit = if deviation > 0.0 { deviation } else { 1.0 };
        let mut reservoir = Reservoir::new(&self.options, (mean, unit))?;
        let horizon = self.options.horizon as usize;
        // At first the slow synapses still remember that they began at rest.
        let usable = series.len() - horizon;
        let taught = (usable / 5).min(4 * self.options.memory as usize + 20)..usable;
        let width = reservoir.traces.len();
        let mut features = Rows { values: Vec::with_capacity(taught.len() * width), width };
        for (at, &sample) in series.iter().enumerate() {
            let traces = reservoir.take(sample)?;
            if taught.contains(&at) {
                features.values.extend(traces);
            }
        }
        let scaled = Vec::from_iter(series.iter().map(|sample| (sample - mean) / unit));
        let aheads = [horizon, 1];
        let shares =
            aheads.map(|ahead| correlation(&scaled[..scaled.len() - ahead], &scaled[ahead..]));
        let target = |at: usize| {
            [0, 1].map(|output| (scaled[at + aheads[output]] - shares[output] * scaled[at]) as f32)
        };
        let targets = Rows::of(taught.map(target));
        let readout = Ridge::fit(features, targets, &PENALTIES);
        let readout = readout.ok_or_else(|| Error::new("series", "no read-out fits it"))?;
        self.trained = Some(Trained { reservoir, shares, readout });
        Ok(())
    }

    /// Goes on from the last sample that it has seen. Element `t` forecasts `later[t + horizon]`.
    pub fn decode(&mut self, later: &[f64]) -> Result<Vec<f64>> {
        Self::check_length(later.len())?;
        check_samples(later)?;
        let trained = self.trained.as_mut().ok_or_else(untrained)?;
        later
            .iter()
            .map(|&sample| trained.reservoir.take(sample).map(drop).map(|()| trained.forecast(0)))
            .collect()
    }

    /// The samples that follow if it is fed its own forecasts, one at a time. Its state is unchanged.
    pub fn generate(&self, samples: usize) -> Result<Vec<f64>> {
        Self::check_length(samples)?;
        let mut dreamer = self.trained.clone().ok_or_else(untrained)?;
        (0..samples)
            .map(|_| {
                let next = dreamer.forecast(1);
                dreamer.reservoir.take(next).map(|_| next)
            })
            .collect()
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.trained = None;
    }
}
