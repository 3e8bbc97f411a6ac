//! A convolutional layer of neurons that integrate without leak and fire at most once.
//!
//! It runs on weights rounded to bytes, so sums are exact in any order and eight or sixteen maps
//! fit a register. Learning keeps weights of its own in full precision.

use serde::{Deserialize, Serialize};
use wide::i16x8;

use super::WINDOW;
use crate::random::Stream;

/// Maps are summed this many at a time.
pub const GROUP: usize = 32;
/// The byte that stands for a weight of 1.
pub(super) const ONE: u8 = 255;
pub(super) const MARGIN: usize = WINDOW / 2;

/// A spike in a stack of maps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spike {
    /// Its column.
    pub x: u8,
    /// Its row, from the top.
    pub y: u8,
    /// When it was fired.
    pub step: u8,
    /// Which kernel fired it.
    pub map: u16,
    pub(super) potential: i16,
}

/// A layer's weights as `[input][row][column][map]`, so that a spike adds contiguous rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Kernels {
    pub inputs: usize,
    pub maps: usize,
    pub weights: Vec<u8>,
}

impl Kernels {
    /// The weights in one kernel.
    pub fn size(&self) -> usize {
        self.inputs * WINDOW * WINDOW
    }

    pub fn of_map(&self, map: usize) -> impl Iterator<Item = f32> {
        self.weights
            .iter()
            .skip(map)
            .step_by(self.maps)
            .map(|&weight| f32::from(weight) / f32::from(ONE))
    }

    /// Keeps each kernel's weights and loses its shape.
    pub fn shuffle(&mut self, stream: &mut Stream) {
        for map in 0..self.maps {
            let mut kernel = Vec::from_iter(self.weights[map..].iter().step_by(self.maps).copied());
            stream.shuffle(&mut kernel);
            self.weights[map..]
                .iter_mut()
                .step_by(self.maps)
                .zip(kernel)
                .for_each(|(weight, new)| *weight = new);
        }
    }
}

/// Visits each position that a spike reaches, with the index of its weight there.
#[inline(always)]
fn each_reached(spike: &Spike, side: usize, mut visit: impl FnMut(usize, usize)) {
    let (x, y) = (usize::from(spike.x), usize::from(spike.y));
    for row in y.saturating_sub(MARGIN)..(y + MARGIN + 1).min(side) {
        let first_tap = (usize::from(spike.map) * WINDOW + y + MARGIN - row) * WINDOW + x + MARGIN;
        for column in x.saturating_sub(MARGIN)..(x + MARGIN + 1).min(side) {
            visit(row * side + column, first_tap - column);
        }
    }
}

type Sums = [i16x8; GROUP / 8];

/// Runs a layer with thresholds and lateral inhibition.
#[derive(Debug, Clone)]
pub(super) struct Spiking {
    side: usize,
    groups: usize,
    threshold: i16,
    weights: Vec<Sums>,
    potentials: Vec<Sums>,
    /// Inputs so far at each position, or [`Self::SILENT`] once it has fired.
    heard: Vec<u8>,
    /// The last step in which each position was put up for a test.
    queued: Vec<u8>,
    to_test: Vec<usize>,
}

impl Spiking {
    const SILENT: u8 = u8::MAX;

    pub fn new(kernels: &Kernels, side: usize, threshold: u8) -> Self {
        let groups = kernels.maps / GROUP;
        let widen = |group: &[u8; GROUP]| bytemuck::cast(group.map(i16::from));
        Self {
            side,
            groups,
            threshold: i16::from(threshold) * i16::from(ONE),
            weights: kernels.weights.as_chunks().0.iter().map(widen).collect(),
            potentials: vec![Sums::default(); side * side * groups],
            heard: vec![0; side * side],
            queued: vec![0; side * side],
            to_test: Vec::new(),
        }
    }

    /// In the order of [`Kernels`].
    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(&self.weights)
    }

    pub fn weights_mut(&mut self) -> &mut [i16] {
        bytemuck::cast_slice_mut(&mut self.weights)
    }

    /// `input` is in order of step, and so is `output`. Where a map reaches the threshold, the one
    /// with the highest potential fires and silences that position.
    pub fn run(&mut self, input: &[Spike], output: &mut Vec<Spike>) {
        let Self { side, groups, threshold, .. } = *self;
        // No weight is above 1, so fewer inputs than this cannot fire a neuron.
        let fewest = (threshold / i16::from(ONE)) as u8;
        self.potentials.fill(Sums::default());
        self.heard.fill(0);
        self.queued.fill(u8::MAX);
        output.clear();
        for volley in input.chunk_by(|a, b| a.step == b.step) {
            let step = volley[0].step;
            for spike in volley {
                each_reached(spike, side, |position, tap| {
                    let heard = &mut self.heard[position];
                    if *heard == Self::SILENT {
                        return;
                    }
                    *heard += 1;
                    if *heard >= fewest
                        && std::mem::replace(&mut self.queued[position], step) != step
                    {
                        self.to_test.push(position);
                    }
                    let sums = &mut self.potentials[position * groups..][..groups];
                    for (sums, weights) in
                        sums.iter_mut().zip(&self.weights[tap * groups..][..groups])
                    {
                        *sums = std::array::from_fn(|at| sums[at].saturating_add(weights[at]));
                    }
                });
            }
            for position in self.to_test.drain(..) {
                let sums = self.potentials[position * groups..][..groups].as_flattened();
                let highest = sums.iter().fold(i16x8::ZERO, |most, &sums| most.max(sums));
                if highest.simd_ge(i16x8::splat(threshold)).any() {
                    let potential = highest.reduce_max();
                    let map = bytemuck::cast_slice::<_, i16>(sums)
                        .iter()
                        .position(|&sum| sum == potential)
                        .unwrap_or(0) as u16;
                    output.push(Spike {
                        x: (position % side) as u8,
                        y: (position / side) as u8,
                        step,
                        map,
                        potential,
                    });
                    self.heard[position] = Self::SILENT;
                }
            }
        }
    }
}

/// Halves the side: each map passes on the first spike of each square of four.
pub(super) fn pool(input: &[Spike], side: usize, output: &mut Vec<Spike>) {
    let half = side / 2;
    // A bit for each map at each position.
    let mut seen = vec![0u128; half * half];
    output.clear();
    for spike in input {
        let pooled = Spike { x: spike.x / 2, y: spike.y / 2, ..*spike };
        let seen = &mut seen[usize::from(pooled.y) * half + usize::from(pooled.x)];
        if *seen >> spike.map & 1 == 0 {
            *seen |= 1 << spike.map;
            output.push(pooled);
        }
    }
}
