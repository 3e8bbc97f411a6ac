//! Where neurons are, for connections by distance.

use serde::{Deserialize, Serialize};

/// A population laid out in rows. Neuron `i` is in the middle of the cell in column `i % columns`
/// and row `i / columns`, and the first cell's corner is at the origin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// Neurons in a row. It divides the population's size.
    pub columns: u32,
    /// The side of a cell, in any unit of length. Default 1.
    #[serde(default = "unit_spacing")]
    pub spacing: f64,
}

fn unit_spacing() -> f64 {
    1.0
}

/// A population's size and shape. Without a grid it is one row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    /// Columns and rows.
    pub counts: [u32; 2],
    pub spacing: f64,
}

impl Layout {
    pub fn new(size: u32, grid: Option<Grid>) -> Self {
        let Grid { columns, spacing } = grid.unwrap_or(Grid { columns: size, spacing: 1.0 });
        Self { counts: [columns, size / columns], spacing }
    }

    pub fn size(&self) -> u32 {
        self.counts[0] * self.counts[1]
    }

    pub fn position(&self, neuron: u32) -> [f64; 2] {
        let columns = self.counts[0];
        [neuron % columns, neuron / columns].map(|cell| (f64::from(cell) + 0.5) * self.spacing)
    }
}
