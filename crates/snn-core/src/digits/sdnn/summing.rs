//! Runs a layer with no threshold, for its final potentials as bytes.

use wide::{i16x8, u8x16};

use super::WINDOW;
use super::layer::{Kernels, MARGIN, ONE, Spike};
use crate::stdp::convergence_index;

/// Above this convergence index, weights are too far from 0 and 1 to be rounded coarsely.
const UNDECIDED: f64 = 0.03;

#[derive(Debug, Clone)]
pub(super) enum Summing {
    /// Decided kernels are sparse, so sums of eighths fit a byte, and 16 maps a register.
    Coarse(Sums<u8x16>),
    /// Summed exactly, and then rounded to thirds.
    Exact(Sums<i16x8>, Vec<u8>),
}

impl Summing {
    pub fn new(kernels: &Kernels, side: usize) -> Self {
        let weights = kernels.weights.iter().map(|&weight| f64::from(weight) / f64::from(ONE));
        if convergence_index(weights).is_some_and(|index| index > UNDECIDED) {
            Self::Exact(
                Sums::new(kernels, side, |weights: [u8; 8]| weights.map(i16::from).into()),
                Vec::new(),
            )
        } else {
            Self::Coarse(Sums::new(kernels, side, |weights: [u8; 16]| {
                weights.map(|weight| in_parts(weight.into(), 8)).into()
            }))
        }
    }

    /// A potential of 1 is this many.
    pub fn parts(&self) -> u8 {
        if let Self::Coarse(_) = self { 8 } else { 3 }
    }

    /// `[position][map]`. They stop at 255.
    pub fn run(&mut self, input: &[Spike]) -> &[u8] {
        let parts = self.parts();
        match self {
            Self::Coarse(sums) => bytemuck::cast_slice(sums.run(input, u8x16::saturating_add)),
            Self::Exact(sums, rounded) => {
                let sums: &[u16] = bytemuck::cast_slice(sums.run(input, i16x8::saturating_add));
                rounded.clear();
                rounded.extend(sums.iter().map(|&sum| in_parts(sum, parts)));
                rounded
            }
        }
    }
}

fn in_parts(sum: u16, parts: u8) -> u8 {
    ((u32::from(sum) * u32::from(parts) + u32::from(ONE / 2)) / u32::from(ONE)).min(255) as u8
}

#[derive(Debug, Clone)]
pub(super) struct Sums<V> {
    side: usize,
    /// Registers for one position.
    width: usize,
    /// With each row of a kernel reversed, so that a spike adds it to one stretch of potentials.
    weights: Vec<V>,
    potentials: Vec<V>,
}

impl<V: Copy + Default> Sums<V> {
    fn new<const LANES: usize>(
        kernels: &Kernels,
        side: usize,
        load: impl Fn([u8; LANES]) -> V,
    ) -> Self {
        let rows = kernels.weights.chunks(WINDOW * kernels.maps);
        let taps = rows.flat_map(|row| row.rchunks(kernels.maps));
        let weights = taps.flat_map(|maps| maps.as_chunks().0).map(|&lanes| load(lanes)).collect();
        let width = kernels.maps / LANES;
        Self { side, width, weights, potentials: vec![V::default(); side * side * width] }
    }

    fn run(&mut self, input: &[Spike], add: impl Fn(V, V) -> V) -> &[V] {
        let Self { side, width, .. } = *self;
        self.potentials.fill(V::default());
        for spike in input {
            let [x, y] = [spike.x, spike.y].map(usize::from);
            let (left, right) = (x.saturating_sub(MARGIN), (x + MARGIN + 1).min(side));
            for row in y.saturating_sub(MARGIN)..(y + MARGIN + 1).min(side) {
                let tap =
                    (usize::from(spike.map) * WINDOW + y + MARGIN - row) * WINDOW + left + MARGIN
                        - x;
                let sums =
                    &mut self.potentials[(row * side + left) * width..(row * side + right) * width];
                let weights = self.weights[tap * width..].as_chunks::<2>().0;
                for (sums, weights) in sums.as_chunks_mut::<2>().0.iter_mut().zip(weights) {
                    *sums = [add(sums[0], weights[0]), add(sums[1], weights[1])];
                }
            }
        }
        &self.potentials
    }
}
