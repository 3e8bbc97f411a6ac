//! One number per neuron, stored so that sixteen neurons are updated at a time.

use wide::{f32x4, f32x16};

/// The values of sixteen neurons.
pub(super) type Block = f32x16;

/// The values of four neurons: one register.
pub(super) type Quad = f32x4;

pub(super) const WIDTH: usize = 16;

/// Far below anything that matters, and far above the subnormal numbers that slow processors down.
/// WebAssembly cannot flush those to zero by itself.
const NEGLIGIBLE: f32 = 1e-18;

/// Steps between two flushes of negligible values.
pub(super) const FLUSH_PERIOD: u32 = 256;

/// A value for each neuron, padded to whole blocks.
#[derive(Debug, Clone, Default)]
pub(super) struct Lanes {
    pub blocks: Vec<Block>,
    len: usize,
}

impl Lanes {
    pub fn zeros(len: usize) -> Self {
        Self { blocks: vec![Block::ZERO; len.div_ceil(WIDTH)], len }
    }

    /// Keeps the first values. New values and the padding are `fill`.
    pub fn resize(&mut self, len: usize, fill: f32) {
        self.blocks.resize(len.div_ceil(WIDTH), Block::splat(fill));
        bytemuck::cast_slice_mut(&mut self.blocks)[len.min(self.len)..].fill(fill);
        self.len = len;
    }

    /// Makes it `len` zeros.
    pub fn clear_to(&mut self, len: usize) {
        self.blocks.fill(Block::ZERO);
        self.resize(len, 0.0);
    }

    /// Takes as many of `other`'s values as fit.
    pub fn copy_from(&mut self, other: &Self) {
        let count = self.len.min(other.len);
        self.values_mut()[..count].copy_from_slice(&other.values()[..count]);
    }

    pub fn quads(&self) -> &[Quad] {
        bytemuck::cast_slice(&self.blocks)
    }

    pub fn quads_mut(&mut self) -> &mut [Quad] {
        bytemuck::cast_slice_mut(&mut self.blocks)
    }

    pub fn values(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.blocks)[..self.len]
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.len]
    }

    /// Multiplies by `factor` and zeroes what is negligible. Says whether anything is left.
    pub fn scale_and_flush(&mut self, factor: f32) -> bool {
        let (factor, negligible) = (Block::splat(factor), Block::splat(NEGLIGIBLE));
        let mut left = Block::ZERO;
        for block in &mut self.blocks {
            let scaled = *block * factor;
            *block = scaled & !scaled.abs().simd_lt(negligible);
            left |= *block;
        }
        any(left.simd_ne(Block::ZERO))
    }

    /// Adds `factor` times `other`.
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        let factor = Block::splat(factor);
        for (block, other) in self.blocks.iter_mut().zip(&other.blocks) {
            *block += *other * factor;
        }
    }
}

/// Whether a comparison held in any lane, for the price of one branch.
#[inline(always)]
pub(super) fn any(mask: Block) -> bool {
    let [a, b, c, d]: [f32x4; 4] = bytemuck::cast(mask);
    ((a | b) | (c | d)).any()
}

/// The lanes in which a comparison held.
#[inline(always)]
pub(super) fn set_lanes(mask: Block) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Appends the neurons of quad number `quad` for which a comparison held.
#[inline(always)]
pub(super) fn push_neurons(mask: Quad, quad: usize, neurons: &mut Vec<u32>) {
    let mut bits = mask.to_bitmask();
    while bits != 0 {
        neurons.push(4 * quad as u32 + bits.trailing_zeros());
        bits &= bits - 1;
    }
}

/// Gathers `K` numbers for each of `count` neurons into quads. The last neuron fills the padding,
/// so one neuron fills a whole quad.
pub(super) fn tabulate<const K: usize>(
    count: usize,
    of: impl Fn(usize) -> [f64; K],
) -> Vec<[Quad; K]> {
    let mut table = vec![[Quad::ZERO; K]; count.div_ceil(4)];
    let mut row = [0.0; K];
    for neuron in 0..table.len() * 4 {
        if neuron < count {
            row = of(neuron);
        }
        for (quad, value) in table[neuron / 4].iter_mut().zip(row) {
            bytemuck::cast_mut::<_, [f32; 4]>(quad)[neuron % 4] = value as f32;
        }
    }
    table
}
