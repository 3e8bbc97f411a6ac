//! A number for each synapse, in rows by source.

use wide::f32x4;

use crate::vector::all;

/// Vectors that a sum keeps in registers. A row is a whole number of such blocks.
pub(super) const BLOCK: usize = 4;

/// A source whose trace is not 0.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Input {
    pub source: u32,
    pub trace: f32,
}

/// A row for each slot of a vector of neurons, and a last one for the biases.
#[derive(Debug, Clone)]
pub(super) struct Matrix {
    /// Vectors in a row.
    pub width: usize,
    pub values: Vec<f32x4>,
}

impl Matrix {
    pub fn zeros(width: usize) -> Self {
        Self { width, values: vec![f32x4::ZERO; width * (4 * width + 1)] }
    }

    /// The row of the input that is always 1.
    pub fn bias(&self) -> usize {
        4 * self.width
    }

    pub fn row(&self, source: usize) -> &[f32] {
        bytemuck::cast_slice(&self.values[source * self.width..][..self.width])
    }

    pub fn row_mut(&mut self, source: usize) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.values[source * self.width..][..self.width])
    }

    /// Sets `sums` to the inputs' rows times their traces.
    pub fn weigh(&self, inputs: &[Input], sums: &mut [f32x4]) {
        let (blocks, stride) = (self.values.as_chunks::<BLOCK>().0, self.width / BLOCK);
        for (column, out) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sum = [f32x4::ZERO; BLOCK];
            for input in inputs {
                let (block, trace) =
                    (&blocks[input.source as usize * stride + column], all(input.trace));
                sum = std::array::from_fn(|at| sum[at] + block[at] * trace);
            }
            *out = sum;
        }
    }

    /// Adds `errors` times each input's trace to its row. The vectors before `split` are scaled
    /// by the first factor, and the rest by the second.
    pub fn add(&mut self, inputs: &[Input], errors: &[f32x4], split: usize, factors: [f64; 2]) {
        let factors = factors.map(|factor| all(factor as f32));
        let (blocks, stride) = (self.values.as_chunks_mut::<BLOCK>().0, self.width / BLOCK);
        for (column, errors) in errors.as_chunks::<BLOCK>().0.iter().enumerate() {
            let step: [f32x4; BLOCK] = std::array::from_fn(|at| {
                errors[at] * factors[usize::from(column * BLOCK + at >= split)]
            });
            for input in inputs {
                let (block, trace) =
                    (&mut blocks[input.source as usize * stride + column], all(input.trace));
                *block = std::array::from_fn(|at| block[at] + step[at] * trace);
            }
        }
    }

    /// Each vector with the first factor if it stands before `split` in its row, else the second.
    pub fn with_factors(
        &mut self,
        split: usize,
        factors: [f64; 2],
    ) -> impl Iterator<Item = (&mut f32x4, f32x4)> {
        let factors = factors.map(|factor| all(factor as f32));
        let (width, mut column) = (self.width, 0);
        self.values.iter_mut().map(move |value| {
            let factor = factors[usize::from(column >= split)];
            column = if column + 1 == width { 0 } else { column + 1 };
            (value, factor)
        })
    }
}
