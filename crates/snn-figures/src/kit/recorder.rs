//! The recent past of a large running network, and its raster and rate.

use std::collections::VecDeque;
use std::ops::Range;

use snn_core::{Network, Spikes};

use super::{Pacer, headroom, highest, population_rate};
use crate::prelude::*;

/// Advances a network in ticks of a fixed length and remembers a window of its spikes.
pub struct Recorder {
    pub network: Network,
    window: f64,
    tick: f64,
    pacer: Pacer,
    /// The spikes of this many of the first neurons are kept.
    neurons: u32,
    spikes: VecDeque<(f64, u32)>,
}

impl Recorder {
    pub fn new(network: Network, neurons: u32, window: f64, tick: f64) -> Self {
        Self { network, window, tick, pacer: Pacer::default(), neurons, spikes: VecDeque::new() }
    }

    /// Calls `sample` after each tick, with its spikes.
    pub fn advance(
        &mut self,
        ms: f64,
        mut sample: impl FnMut(&Network, &Spikes) -> Result<()>,
    ) -> Result<()> {
        for _ in 0..self.pacer.due(ms, self.tick) {
            let spikes = self.network.step(self.tick)?;
            self.spikes.extend(spikes.iter().filter(|spike| spike.1 < self.neurons));
            sample(&self.network, &spikes)?;
        }
        let [start, _] = self.span();
        while self.spikes.pop_front_if(|spike| spike.0 <= start).is_some() {}
        Ok(())
    }

    /// The times that it remembers.
    pub fn span(&self) -> [f64; 2] {
        let end = self.network.time().max(self.window);
        [end - self.window, end]
    }

    /// It moves on a quarter at a time, since a dense raster that glides would flicker.
    pub fn time_axis(&self) -> Axis {
        let stride = self.window / 4.0;
        let end = (self.span()[1] / stride - 1e-9).ceil() * stride;
        Axis::new("time", "ms", [end - self.window, end]).scrolling()
    }

    /// The spikes of the last `ms`, latest first, each with its age.
    pub fn latest(&self, ms: f64) -> impl Iterator<Item = (f64, u32)> {
        let ages =
            self.spikes.iter().rev().map(|&(time, neuron)| (self.network.time() - time, neuron));
        ages.take_while(move |&(age, _)| age < ms - 1e-6)
    }

    /// The spikes in view of some neurons, as `[time, neuron]`.
    pub fn events(&self, neurons: Range<u32>) -> impl Iterator<Item = Point> {
        let chosen = self.spikes.iter().filter(move |spike| neurons.contains(&spike.1));
        chosen.map(|&(time, neuron)| [time, neuron.into()])
    }

    /// The rate in Hz over the last `ms`.
    pub fn mean_rate(&self, ms: f64) -> Option<f64> {
        let ms = ms.min(self.network.time());
        let count = self.latest(ms).count();
        (ms > 0.0).then(|| 1e3 * count as f64 / (ms * f64::from(self.neurons)))
    }

    /// A plot of the rate. Its axis reaches at least `usual` Hz.
    pub fn rate_panel(&self, area: Rect, bin: f64, usual: f64) -> Panel {
        // Bins keep their place in time, or the curve would shimmer as it scrolls.
        let start = (self.span()[0] / bin).ceil() * bin;
        let times = self.events(0..self.neurons).map(|spike| spike[0]);
        let rates = population_rate(
            times,
            self.neurons as usize,
            [start, self.network.time().max(start)],
            bin,
        );
        let top = headroom(highest(&rates), usual);
        let mut panel =
            Panel::plot(area, self.time_axis(), Axis::new("rate per neuron", "Hz", [0.0, top]));
        panel.line(rates, Ink::Text).named("rate").width(1.5);
        panel
    }
}
