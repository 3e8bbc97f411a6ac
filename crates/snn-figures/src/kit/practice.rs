//! A sequence learner's training, in rounds that grow so that its start can be watched too.

use snn_core::sequence::{Pattern, SequenceLearner, SequenceOptions};

use crate::prelude::*;

/// The real ms of one round.
pub const ROUND: f64 = 50.0;
const ROUNDS: u32 = 100;

pub struct Practice {
    pub learner: SequenceLearner,
    pub songs: Vec<Pattern>,
    /// A score after each round, against the presentations so far.
    pub curve: Vec<Point>,
    pub shown: u32,
    total: u32,
}

impl Practice {
    pub fn new(options: SequenceOptions, songs: Vec<Pattern>, total: u32) -> Result<Self> {
        Ok(Self {
            learner: SequenceLearner::new(options)?,
            songs,
            curve: Vec::new(),
            shown: 0,
            total,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.shown >= self.total
    }

    /// The presentations of the next round.
    pub fn due(&self) -> u32 {
        let share = (self.curve.len() + 1) as f64 / f64::from(ROUNDS);
        let goal = libm::pow(self.total.into(), share).round() as u32;
        goal.max(self.shown + 1).min(self.total) - self.shown
    }

    pub fn train(&mut self, presentations: u32) -> Result<()> {
        self.shown += presentations;
        self.learner.train(&self.songs, presentations)
    }

    /// Ends a round.
    pub fn record(&mut self, score: f64) {
        self.curve.push([self.shown.into(), score]);
    }

    pub fn score(&self) -> Option<f64> {
        self.curve.last().map(|point| point[1])
    }

    /// `ln P` of the first song. On the way, a quick estimate is good enough.
    pub fn log_likelihood(&self) -> Result<f64> {
        if self.is_finished() {
            self.learner.log_likelihood(&self.songs[0])
        } else {
            self.learner.sampled_log_likelihood(&self.songs[0], 200)
        }
    }

    pub fn axis(&self) -> Axis {
        let ticks = [(1.0, "1"), (1e2, "100"), (1e4, "10,000")];
        Axis::new("presentations", "", [1.0, 1.5 * f64::from(self.total)])
            .logarithmic()
            .named(ticks)
    }
}

/// `[bin, neuron]` of each spike.
pub fn spikes(pattern: &Pattern) -> impl Iterator<Item = Point> {
    pattern.bins().enumerate().flat_map(|(time, bin)| {
        (0..bin.len()).filter(|&neuron| bin[neuron]).map(move |neuron| [time as f64, neuron as f64])
    })
}

/// Fills the cell of each point, in a plot that counts in both directions.
pub fn fill_cells(
    panel: &mut Panel,
    cells: impl IntoIterator<Item = Point>,
    ink: Ink,
    opacity: f64,
) {
    for [x, y] in cells {
        panel.rectangle([x - 0.46, y - 0.44], [x + 0.46, y + 0.44], ink).opacity(opacity);
    }
}
