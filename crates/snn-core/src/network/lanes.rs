//! One number per neuron, stored so that sixteen neurons are updated at a time.

use wide::{f32x4, f32x16};

/// The values of sixteen neurons.
pub(super) type Block = f32x16;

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
    pub fn add_scaled(&mut self, other: &[Block], factor: f32) {
        let factor = Block::splat(factor);
        for (block, other) in self.blocks.iter_mut().zip(other) {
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
