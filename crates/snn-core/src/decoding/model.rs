//! The generative model: a moving state, and neurons that are tuned to it and to each other.

use std::collections::BTreeMap;

use super::cloud::{Cloud, flat, flat_mut};
use super::lattice::{self, Span};
use super::motion::Law;
use super::tuning::{Evidence, Reader, Tuning};
use crate::regression::dot;

/// Earlier spikes change the logarithm of a rate by at most this.
const MOST_COUPLED: f64 = 20.0;

/// A hidden state and the neurons that report it, in bins of time.
#[derive(Debug, Clone)]
pub struct StateModel {
    pub(crate) laws: Vec<Law>,
    pub(crate) tuning: Tuning,
    pub(crate) neurons: Vec<Neuron>,
    pub(crate) couplings: Vec<Coupling>,
    /// The nodes of the grid filter.
    pub(crate) spans: Vec<Span>,
    pub(crate) outputs: Vec<Output>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neuron {
    pub channel: usize,
    /// Its factor for the channel's tuning.
    pub base: f64,
}

/// Each spike leaves a trace, which adds to the logarithms of the rates from the next bin on.
#[derive(Debug, Clone)]
pub(crate) struct Coupling {
    pub decay: f64,
    /// A row for each target.
    pub weights: Vec<f64>,
}

/// A coordinate that is reported, as `centre + scale * x`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Output {
    pub coordinate: usize,
    pub centre: f64,
    pub scale: f64,
}

impl Output {
    pub fn plain(coordinate: usize) -> Self {
        Self { coordinate, centre: 0.0, scale: 1.0 }
    }

    pub fn of(self, x: f64) -> f64 {
        self.centre + self.scale * x
    }
}

impl StateModel {
    /// Each neuron has its count at the origin and its slopes. Every coordinate is reported.
    pub(crate) fn log_linear(
        laws: Vec<Law>,
        neurons: impl Iterator<Item = (f64, Vec<f64>)>,
    ) -> Self {
        let (mut channels, mut slopes) = (BTreeMap::new(), Vec::new());
        let pool = |(base, row): (f64, Vec<f64>)| {
            let key = Vec::from_iter(row.iter().map(|slope| slope.to_bits()));
            let channel = *channels.entry(key).or_insert_with(|| {
                slopes.push(
                    row.iter()
                        .map(|&slope| slope as f32)
                        .enumerate()
                        .filter(|term| term.1 != 0.0)
                        .collect(),
                );
                slopes.len() - 1
            });
            Neuron { channel, base }
        };
        let neurons = neurons.map(pool).collect();
        Self::new(laws, Tuning::LogLinear(slopes), neurons)
    }

    /// A channel for each neuron.
    pub(super) fn unpooled(laws: Vec<Law>, tuning: Tuning, neurons: usize, base: f64) -> Self {
        Self::new(laws, tuning, (0..neurons).map(|channel| Neuron { channel, base }).collect())
    }

    fn new(laws: Vec<Law>, tuning: Tuning, neurons: Vec<Neuron>) -> Self {
        let outputs = (0..laws.len()).map(Output::plain).collect();
        Self { laws, tuning, neurons, couplings: Vec::new(), spans: Vec::new(), outputs }
    }

    /// A state within ±1 that wanders by `spread` in a bin, on `points` nodes a side.
    /// `count(neuron, state)` is the neuron's expected count in a bin, and is positive.
    pub fn place_cells(
        dimensions: usize,
        points: usize,
        spread: f64,
        neurons: usize,
        count: impl Fn(usize, &[f64]) -> f64,
    ) -> Self {
        let spans = vec![Span { reach: 1.0, points }; dimensions];
        let row = |neuron| {
            let at_node = |node| count(neuron, &Vec::from_iter(lattice::node(&spans, node))) as f32;
            (0..lattice::size(&spans)).map(at_node).collect()
        };
        let tuning = Tuning::map(spans.clone(), (0..neurons).map(row).collect());
        let law =
            |coordinate| Law { start: 0.6, bound: 1.0, ..Law::linear(coordinate, 0.0, spread) };
        Self { spans, ..Self::unpooled((0..dimensions).map(law).collect(), tuning, neurons, 1.0) }
    }

    /// The counts in a bin.
    pub fn neurons(&self) -> usize {
        self.neurons.len()
    }

    /// The coordinates that are reported.
    pub fn dimensions(&self) -> usize {
        self.outputs.len()
    }

    pub(super) fn channels(&self) -> usize {
        self.neurons.iter().map(|neuron| neuron.channel + 1).max().unwrap_or(0)
    }

    /// Whether a fit has added the signal's velocity to the state.
    pub fn has_velocity(&self) -> bool {
        self.laws.len() > self.outputs.len()
    }

    /// A neuron's expected count in a bin at each of `states`, after a long silence. Any velocity
    /// is given as a share of the fastest.
    pub fn expected_counts(&self, neuron: usize, states: &[f64], velocity: f64) -> Vec<f64> {
        let mut cloud = Cloud::new(states.len() / self.dimensions(), self.laws.len());
        cloud.positions.iter_mut().for_each(|row| flat_mut(row).fill(velocity as f32));
        for (point, state) in states.chunks_exact(self.dimensions()).enumerate() {
            for (output, value) in self.outputs.iter().zip(state) {
                flat_mut(&mut cloud.positions[output.coordinate])[point] =
                    ((value - output.centre) / output.scale) as f32;
            }
        }
        let (evidence, mut rows) =
            (vec![Evidence { observed: 0.0, base: 1.0 }; self.channels()], Vec::new());
        Reader::default().expect(&self.tuning, &cloud, &evidence, &mut rows);
        let Neuron { channel, base } = self.neurons[neuron];
        flat(&rows[channel])[..cloud.count].iter().map(|&count| base * f64::from(count)).collect()
    }
}

/// What earlier spikes do to the rates. It is known, so all points share it.
#[derive(Debug, Clone)]
pub(super) struct History {
    traces: Vec<Vec<f64>>,
    /// Each neuron's factor in the coming bin.
    pub bases: Vec<f64>,
}

impl History {
    pub fn new(model: &StateModel) -> Self {
        let bases = Vec::from_iter(model.neurons.iter().map(|neuron| neuron.base));
        Self { traces: vec![vec![0.0; bases.len()]; model.couplings.len()], bases }
    }

    pub fn remember(&mut self, model: &StateModel, observed: &[f64]) {
        if model.couplings.is_empty() {
            return;
        }
        for (traces, coupling) in self.traces.iter_mut().zip(&model.couplings) {
            // The floor keeps a trace from becoming subnormal.
            traces
                .iter_mut()
                .zip(observed)
                .for_each(|(trace, count)| *trace = *trace * coupling.decay + count + 1e-100);
        }
        for (target, (base, neuron)) in self.bases.iter_mut().zip(&model.neurons).enumerate() {
            let input = |(traces, coupling): (&Vec<f64>, &Coupling)| {
                dot(traces, &coupling.weights[target * traces.len()..])
            };
            let coupled: f64 = self.traces.iter().zip(&model.couplings).map(input).sum();
            *base = neuron.base * libm::exp(coupled.clamp(-MOST_COUPLED, MOST_COUPLED));
        }
    }
}
