//! Draws a state and its spikes from the model.

use wide::f32x4;

use super::StateModel;
use super::cloud::{Cloud, flat_mut};
use super::model::History;
use super::motion::{Mover, scatter};
use super::tuning::{Evidence, Reader, Tuning};
use crate::random::Stream;

/// Drawing a count costs by its size, and a rate can run away.
const MOST_EXPECTED: f64 = 1000.0;

/// A simulated state and population.
#[derive(Debug, Clone)]
pub struct World {
    model: StateModel,
    state: Cloud,
    history: History,
    mover: Mover,
    reader: Reader,
    /// Evidence that leaves each channel's tuning as it is.
    neutral: Vec<Evidence>,
    expected: Vec<Vec<f32x4>>,
    observed: Vec<f64>,
    // Separate, so that a seed gives the same path whatever the neurons are.
    noise: Stream,
    spikes: Stream,
}

/// What happened, bin by bin.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Run {
    /// `[bin * dimensions + d]`.
    pub states: Vec<f64>,
    /// `[bin * neurons + i]`.
    pub counts: Vec<u32>,
}

impl World {
    /// Draws the first state.
    pub fn new(model: StateModel, seed: u64) -> Self {
        let [mut noise, spikes] = ["state", "spikes"].map(|name| Stream::new(seed, &[name]));
        let (mover, reader, expected) = Default::default();
        Self {
            state: scatter(&model.laws, 1, &mut noise),
            history: History::new(&model),
            neutral: vec![Evidence { observed: 0.0, base: 1.0 }; model.channels()],
            observed: vec![0.0; model.neurons()],
            model,
            mover,
            reader,
            expected,
            noise,
            spikes,
        }
    }

    /// Moves on by a bin, and returns what each neuron did.
    pub fn step(&mut self) -> &[f64] {
        self.mover.advance(&self.model.laws, &mut self.state, Some(&mut self.noise));
        self.observe()
    }

    /// The same with the state put at `place` instead.
    pub fn step_to(&mut self, place: &[f64]) -> &[f64] {
        self.state
            .positions
            .iter_mut()
            .zip(place)
            .for_each(|(row, &x)| flat_mut(row)[0] = x as f32);
        self.observe()
    }

    fn observe(&mut self) -> &[f64] {
        self.reader.expect(&self.model.tuning, &self.state, &self.neutral, &mut self.expected);
        for ((observed, neuron), base) in
            self.observed.iter_mut().zip(&self.model.neurons).zip(&self.history.bases)
        {
            let mean = base * f64::from(self.expected[neuron.channel][0].to_array()[0]);
            *observed = match self.model.tuning {
                Tuning::Direct => mean + self.spikes.normal(),
                _ => self.spikes.poisson(mean.min(MOST_EXPECTED)).into(),
            };
        }
        self.history.remember(&self.model, &self.observed);
        &self.observed
    }

    /// The reported coordinates.
    pub fn state(&self) -> impl Iterator<Item = f64> {
        self.model
            .outputs
            .iter()
            .map(|output| output.of(self.state.coordinate(output.coordinate)[0].into()))
    }

    /// Runs on for `bins`.
    pub fn record(&mut self, bins: usize) -> Run {
        let mut run = Run::default();
        for _ in 0..bins {
            run.counts.extend(self.step().iter().map(|&count| count as u32));
            run.states.extend(self.state());
        }
        run
    }
}
