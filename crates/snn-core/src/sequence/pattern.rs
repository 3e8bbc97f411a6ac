//! What the visible neurons do, bin by bin.

use crate::error::{check_range, readable};
use crate::{Error, Result, limits};

/// Whether each visible neuron fires in each time bin. The first bin is the cue.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    neurons: usize,
    cells: Vec<bool>,
}

impl Pattern {
    /// No bins yet.
    pub fn empty(neurons: usize) -> Self {
        Self { neurons: neurons.max(1), cells: Vec::new() }
    }

    /// `bins` bins in which `fires(bin, neuron)` decides.
    pub fn from_fn(neurons: usize, bins: usize, fires: impl Fn(usize, usize) -> bool) -> Self {
        let cells = (0..bins * neurons).map(|cell| fires(cell / neurons, cell % neurons));
        Self { cells: cells.collect(), ..Self::empty(neurons) }
    }

    /// A bin for each character: `A` fires the first neuron, `B` the second, and `.` none.
    pub fn spell(text: &str, neurons: usize) -> Result<Self> {
        let letters = Vec::from_iter(('A'..='Z').take(neurons));
        let notes = Vec::from_iter(text.chars());
        match notes.iter().find(|&note| *note != '.' && !letters.contains(note)) {
            Some(note) => Err(Error::new("pattern", format!("no neuron is called {note:?}"))),
            None => Ok(Self::from_fn(neurons, notes.len(), |bin, neuron| {
                letters.get(neuron) == Some(&notes[bin])
            })),
        }
    }

    /// Adds a bin of 0s and 1s. An error calls it `field`.
    pub fn push(&mut self, field: impl std::fmt::Display, bin: &[f64]) -> Result<()> {
        self.check_width(&field, bin.len())?;
        if let Some(at) = bin.iter().position(|&value| value != 0.0 && value != 1.0) {
            let problem = format!("got {}, but it must be 0 or 1", readable(bin[at]));
            return Err(Error::new(format_args!("{field}[{at}]"), problem));
        }
        self.cells.extend(bin.iter().map(|&value| value == 1.0));
        Ok(())
    }

    /// Refuses a bin that does not have a value for each neuron.
    pub fn check_width(&self, field: impl std::fmt::Display, values: usize) -> Result<()> {
        if values == self.neurons {
            return Ok(());
        }
        let wanted = self.neurons;
        let problem = format!("got {values} values, but it needs {wanted}: one per visible neuron");
        Err(Error::new(field, problem))
    }

    /// Refuses a length that is only a cue, or too long.
    pub fn check_length(field: impl std::fmt::Display, bins: usize) -> Result<()> {
        check_range(field, bins as f64, 2.0..=limits::PATTERN_BINS as f64, "time bins long")
    }

    pub(super) fn push_spikes(&mut self, spikes: impl Iterator<Item = bool>) {
        self.cells.extend(spikes.take(self.neurons));
    }

    /// How many neurons a bin holds.
    pub fn neurons(&self) -> usize {
        self.neurons
    }

    /// Each bin in turn.
    pub fn bins(&self) -> std::slice::ChunksExact<'_, bool> {
        self.cells.chunks_exact(self.neurons)
    }

    /// The first bin, or nothing if there is none.
    pub fn cue(&self) -> &[bool] {
        self.bins().next().unwrap_or_default()
    }
}
