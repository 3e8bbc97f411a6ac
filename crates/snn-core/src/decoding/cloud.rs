//! Weighted points in the state's space: particles, or a grid's nodes.

use wide::f32x4;

use crate::vector::{all, exp, sum_over};

/// The logarithm of a weight that counts for nothing, and leaves sums finite.
pub(super) const NEVER: f32 = -1e30;

#[derive(Debug, Clone)]
pub(super) struct Cloud {
    pub count: usize,
    /// A row for each coordinate. The last vector of a row may have spare lanes.
    pub positions: Vec<Vec<f32x4>>,
    /// They sum to 1, and are 0 in spare lanes.
    pub weights: Vec<f32x4>,
}

impl Cloud {
    /// At the origin, with equal weights.
    pub fn new(count: usize, dimensions: usize) -> Self {
        let zeros = vec![f32x4::ZERO; count.div_ceil(4)];
        let mut cloud = Self { count, positions: vec![zeros.clone(); dimensions], weights: zeros };
        flat_mut(&mut cloud.weights)[..count].fill(1.0 / count as f32);
        cloud
    }

    pub fn coordinate(&self, coordinate: usize) -> &[f32] {
        &flat(&self.positions[coordinate])[..self.count]
    }

    pub fn mean(&self, values: &[f32x4]) -> f64 {
        sum_over(values, &self.weights, |value, weight| value * weight)
    }

    /// The mean and the variance of a coordinate.
    pub fn moments(&self, coordinate: usize) -> [f64; 2] {
        let values = &self.positions[coordinate];
        let mean = self.mean(values);
        let centre = all(mean as f32);
        [
            mean,
            sum_over(values, &self.weights, |value, weight| {
                (value - centre) * (value - centre) * weight
            }),
        ]
    }

    /// Sets the weights from their logarithms, whose greatest becomes 0.
    pub fn weigh(&mut self, logs: &mut [f32x4]) {
        flat_mut(logs)[self.count..].fill(NEVER);
        let most = all(greatest(logs));
        for (weight, log) in self.weights.iter_mut().zip(logs) {
            *log = (*log - most).fast_max(all(NEVER));
            *weight = exp(*log);
        }
        flat_mut(&mut self.weights)[self.count..].fill(0.0);
        let share = all(1.0 / sum_over(&self.weights, &self.weights, |weight, _| weight) as f32);
        self.weights.iter_mut().for_each(|weight| *weight *= share);
    }

    /// How many equal weights would serve as well.
    pub fn effective_size(&self) -> f64 {
        // The floor keeps the squares normal numbers.
        1.0 / sum_over(&self.weights, &self.weights, |weight, _| {
            weight * weight.fast_max(all(1e-9))
        })
    }
}

pub(super) fn greatest(values: &[f32x4]) -> f32 {
    let most = values.iter().fold(all(f32::MIN), |most, &value| most.fast_max(value));
    most.to_array().into_iter().fold(f32::MIN, f32::max)
}

pub(super) fn flat(vectors: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

pub(super) fn flat_mut(vectors: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}
