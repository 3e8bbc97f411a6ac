//! What is remembered of a run. It grows with the picture, and not with the network.

use std::collections::{BTreeMap, VecDeque};

use snn_core::scene::{Population, Probe};
use snn_core::{Scene, Spikes};

use crate::layout::{MOST_DRAWN, Shape};

/// The cells along a sheet's side.
const SHEET_CELLS: u32 = 100;
const MOST_SPIKES: usize = 20_000;
/// Of one probe.
const MOST_CURVES: usize = 60;

/// One population's recent past.
#[derive(Debug, Clone)]
pub struct Past {
    shape: Shape,
    /// The spikes of its first `kept` neurons, oldest first.
    pub spikes: VecDeque<(f64, u32)>,
    pub kept: u32,
    /// For each neuron, or each cell of a sheet, spikes that fade.
    pub glow: Vec<f32>,
    /// Columns and rows of those.
    pub cells: [u32; 2],
}

impl Past {
    fn new(population: &Population) -> Self {
        let shape = Shape::of(population);
        let cells =
            shape.counts.map(|count| if shape.is_sheet() { count.min(SHEET_CELLS) } else { count });
        let kept = if shape.is_sheet() { 100 } else { shape.size.min(MOST_DRAWN) };
        Self {
            shape,
            spikes: VecDeque::new(),
            kept,
            glow: vec![0.0; (cells[0] * cells[1]) as usize],
            cells,
        }
    }

    fn note(&mut self, time: f64, member: u32) {
        let [columns, rows] = self.shape.counts;
        let cell = (member / columns) * self.cells[1] / rows * self.cells[0]
            + (member % columns) * self.cells[0] / columns;
        let glow = &mut self.glow[cell as usize];
        *glow = if self.shape.is_sheet() { *glow + 1.0 } else { 1.0 };
        if member < self.kept {
            self.spikes.push_back((time, member));
        }
    }

    /// In Hz, over as much of the last `window` ms as is known.
    pub fn rate(&self, now: f64, window: f64) -> f64 {
        let known = if self.spikes.len() < MOST_SPIKES { now } else { now - self.spikes[0].0 };
        let span = window.min(known).max(1e-3);
        1e3 * self.spikes.iter().rev().take_while(|spike| spike.0 > now - span).count() as f64
            / span
            / f64::from(self.kept)
    }
}

/// A probe's samples: each time with its values.
pub type Trace = VecDeque<(f64, Vec<f32>)>;

#[derive(Debug, Default)]
pub struct Activity {
    /// In the scene's order, with their identities.
    pub populations: Vec<(String, Past)>,
    pub traces: Vec<(Probe, Trace)>,
    firsts: Vec<u32>,
    /// The ms that spikes are kept for.
    memory: f64,
}

impl Activity {
    /// Follows an edit, and keeps the past of what is still there.
    pub fn adopt(&mut self, scene: &Scene) {
        let mut old = BTreeMap::from_iter(self.populations.drain(..));
        let past = |population: &Population| {
            let (fresh, identity) = (Past::new(population), population.identity().to_owned());
            let kept = old.remove(&identity).filter(|past| {
                (past.shape.counts, past.shape.size) == (fresh.shape.counts, fresh.shape.size)
            });
            (identity, kept.unwrap_or(fresh))
        };
        self.populations = scene.populations.iter().map(past).collect();
        self.firsts = scene
            .populations
            .iter()
            .scan(0, |next, one| Some(std::mem::replace(next, *next + one.size)))
            .collect();
        let mut old = std::mem::take(&mut self.traces);
        let trace = |probe: &Probe| {
            old.iter()
                .position(|one| one.0 == *probe)
                .map_or_else(|| (probe.clone(), Trace::new()), |at| old.swap_remove(at))
        };
        self.traces = scene.probes.iter().map(trace).collect();
        let delays = scene.projections.iter().map(|one| one.delay.bounds()[1]);
        self.memory = delays.fold(scene.playback.unwrap_or_default().window, f64::max);
    }

    /// The number of a population's first neuron.
    pub fn first(&self, population: usize) -> Option<u32> {
        self.firsts.get(population).copied()
    }

    pub fn fade(&mut self, share_left: f32) {
        let glows = self.populations.iter_mut().flat_map(|(_, past)| &mut past.glow);
        glows.for_each(|glow| *glow = if *glow > 0.01 { *glow * share_left } else { 0.0 });
    }

    pub fn record(&mut self, run: &Spikes, now: f64) {
        for (time, neuron) in run.iter() {
            let population = self.firsts.partition_point(|&first| first <= neuron) - 1;
            self.populations[population].1.note(time, neuron - self.firsts[population]);
        }
        for (_, Past { spikes, .. }) in &mut self.populations {
            let stale = spikes.partition_point(|spike| spike.0 < now - self.memory);
            spikes.drain(..stale.max(spikes.len().saturating_sub(MOST_SPIKES)));
        }
        for ((_, trace), samples) in self.traces.iter_mut().zip(&run.probes) {
            let rows =
                samples.values.chunks((samples.values.len() / samples.times.len().max(1)).max(1));
            let thinned = |row: &[f64]| {
                row.iter()
                    .step_by(row.len().div_ceil(MOST_CURVES))
                    .map(|&value| value as f32)
                    .collect()
            };
            trace.extend(samples.times.iter().copied().zip(rows.map(thinned)));
            trace.drain(..trace.partition_point(|sample| sample.0 < now - self.memory));
        }
    }
}
