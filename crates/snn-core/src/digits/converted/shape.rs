//! Which input of a convolution reaches which neurons, through which weights. Rates, gradients
//! and spikes all take this way, and skip every input that is silent.

use std::ops::Range;

use crate::digits::SIDE;

/// A convolution without padding. Inputs and neurons are counted as `[row][column][map]`.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    input_side: usize,
    input_maps: usize,
    window: usize,
    pub maps: usize,
}

/// The last layer's window covers all of its input.
#[inline(always)]
pub fn shapes(classes: usize) -> [Shape; 3] {
    [
        Shape { input_side: SIDE, input_maps: 1, window: 5, maps: 12 },
        Shape { input_side: 12, input_maps: 12, window: 5, maps: 64 },
        Shape { input_side: 4, input_maps: 64, window: 4, maps: classes },
    ]
}

impl Shape {
    fn side(&self) -> usize {
        self.input_side + 1 - self.window
    }

    /// The blocks of sixteen neurons at one place.
    fn width(&self) -> usize {
        self.maps.div_ceil(16)
    }

    /// The blocks at all places.
    pub fn blocks(&self) -> usize {
        self.side().pow(2) * self.width()
    }

    pub fn inputs(&self) -> usize {
        self.input_side.pow(2) * self.input_maps
    }

    /// The weights in one kernel.
    pub fn rows(&self) -> usize {
        self.window.pow(2) * self.input_maps
    }

    pub fn synapses(&self) -> usize {
        self.side().pow(2) * self.rows() * self.maps
    }

    /// Calls `each` with a row of the weights and the blocks that it joins the input to.
    #[inline(always)]
    pub fn for_synapses(&self, input: usize, mut each: impl FnMut(usize, Range<usize>)) {
        let (place, map) = (input / self.input_maps, input % self.input_maps);
        let (x, y) = (place % self.input_side, place / self.input_side);
        let reached = |at: usize| (at + 1).saturating_sub(self.window)..(at + 1).min(self.side());
        for row in reached(y) {
            for column in reached(x) {
                let first = (row * self.side() + column) * self.width();
                each(
                    (map * self.window + y - row) * self.window + x - column,
                    first..first + self.width(),
                );
            }
        }
    }

    /// The next layer's input that pools a neuron, which is counted with its blocks' spare lanes.
    #[inline(always)]
    pub fn pool_of(&self, neuron: usize) -> usize {
        let (place, map) = (neuron / (16 * self.width()), neuron % (16 * self.width()));
        (place / self.side() / 2 * (self.side() / 2) + place % self.side() / 2) * self.maps + map
    }
}
