//! What the figures on the synaptic estimator share.

use snn_core::synapse::{
    Dynamics, Estimate, PresynapticNeuron, Recording, SynapseModel, Transmitter,
};

use crate::Parameter;
use crate::prelude::*;

pub const DURATION: f64 = 2000.0;

pub fn tau() -> Parameter {
    slider("Memory", [20.0, 500.0], 10.0, 100.0).symbol("τ").unit("ms").ink(Ink::Time)
}

pub fn beta() -> Parameter {
    slider("Steepness", [0.0, 2.0], 0.1, 1.5).symbol("β").unit("/mV").ink(Ink::Weight)
}

pub fn rate() -> Parameter {
    slider("Rate at rest", [1.0, 40.0], 1.0, 10.0).symbol("g_0").unit("Hz").ink(Ink::Current)
}

/// A deviation of 1 mV about 0, in bins of 1 ms.
pub fn model(tau: f64, beta: f64, rate: f64) -> SynapseModel {
    SynapseModel { tau, beta, rate, ..SynapseModel::default() }
}

/// Values of successive bins, each at its bin's end.
pub fn series(values: impl IntoIterator<Item = f64>) -> impl Iterator<Item = Point> {
    (1..).map(f64::from).zip(values).map(Point::from)
}

/// A strip of spikes.
pub fn spike_panel(area: Rect, time: Axis, title: &str, counts: &[u32]) -> Panel {
    let mut panel = Panel::plot(area, time, Axis::counting(title, 1).hidden());
    let spikes =
        (1..).zip(counts).flat_map(|(bin, &count)| (0..count).map(move |_| [f64::from(bin), 0.0]));
    panel.ticks(spikes, Ink::Text).named("spike").width(1.0).radius(9.0);
    panel
}

/// Draws the estimate's mean within a band of one standard deviation.
pub fn draw_estimate(panel: &mut Panel, Estimate { mean, variance }: &Estimate) {
    let rows = series(mean.iter().copied())
        .zip(variance)
        .map(|([time, m], q)| [time, m - q.sqrt(), m + q.sqrt()]);
    panel.band(rows, Ink::Estimate).named("m ± √q");
    panel.key("m ± √q");
    panel.line(series(mean.iter().copied()), Ink::Estimate).named("estimate");
    panel.key("estimate m");
}

/// A model with spikes to fit on, and fresh ones to score on. Each lasts 100 s.
pub struct Sender {
    pub model: SynapseModel,
    training: Recording,
    pub fresh: Recording,
}

impl Sender {
    pub fn new(model: SynapseModel, seed: u64) -> Result<Self> {
        let mut neuron = PresynapticNeuron::new(model, seed)?;
        let [fresh, training] = [100_000; 2].map(|bins| neuron.record(bins));
        Ok(Self { model, training, fresh })
    }

    pub fn fit(&self, dynamics: Dynamics) -> Result<Transmitter> {
        Transmitter::fit(dynamics, &self.training, 1.0, self.model.tau / 2.0)
    }

    /// A synapse's potential under the fresh spikes.
    pub fn answer(&self, synapse: &Transmitter) -> Vec<f64> {
        synapse.potentials(&self.fresh.counts, 1.0).collect()
    }

    pub fn exact(&self) -> Result<Estimate> {
        self.model.exact_filter()?.decode(&self.fresh.counts)
    }

    pub fn score(&self, estimates: &[f64]) -> f64 {
        self.model.performance(estimates, &self.fresh.potential)
    }
}

/// The part of a long series that a figure shows.
pub fn excerpt(values: &[f64]) -> impl Iterator<Item = Point> {
    series(values[..DURATION as usize].iter().copied())
}

pub fn adaptation() -> Parameter {
    slider("Adaptation", [0.0, 5.0], 0.5, 0.0).symbol("θ_0").unit("mV").ink(Ink::Threshold)
}
