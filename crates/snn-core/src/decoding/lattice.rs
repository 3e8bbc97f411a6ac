//! Evenly spaced nodes along one or two coordinates. The first coordinate runs fastest.

use wide::{f32x4, i32x4};

use super::cloud::{Cloud, flat_mut};
use crate::vector::{all, clamp};

/// `points` nodes from `-reach` to `reach`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub reach: f64,
    pub points: usize,
}

impl Span {
    pub fn spacing(self) -> f64 {
        2.0 * self.reach / (self.points - 1) as f64
    }

    pub fn node(self, index: usize) -> f64 {
        index as f64 * self.spacing() - self.reach
    }

    /// A value in spacings from the first node.
    pub fn place(self, value: f64) -> f64 {
        (value + self.reach) / self.spacing()
    }
}

pub(super) fn size(spans: &[Span]) -> usize {
    spans.iter().map(|span| span.points).product()
}

/// The coordinates of a node.
pub(super) fn node(spans: &[Span], index: usize) -> impl Iterator<Item = f64> {
    (0..spans.len()).map(move |at| spans[at].node(index / size(&spans[..at]) % spans[at].points))
}

/// A point at each node.
pub(super) fn nodes(spans: &[Span]) -> Cloud {
    let mut cloud = Cloud::new(size(spans), spans.len());
    for index in 0..cloud.count {
        for (row, value) in cloud.positions.iter_mut().zip(node(spans, index)) {
            flat_mut(row)[index] = value as f32;
        }
    }
    cloud
}

/// Sets `nearest` to each point's nearest node.
pub(super) fn locate(spans: &[Span], cloud: &Cloud, nearest: &mut Vec<i32x4>) {
    nearest.clear();
    nearest.resize(cloud.weights.len(), i32x4::ZERO);
    for (at, (span, row)) in spans.iter().zip(&cloud.positions).enumerate() {
        let [reach, density] = [span.reach, 1.0 / span.spacing()].map(|value| all(value as f32));
        let stride = i32x4::splat(size(&spans[..at]) as i32);
        let index = |value: f32x4| {
            clamp((value + reach) * density + all(0.5), 0.0, (span.points - 1) as f32).trunc_int()
        };
        nearest.iter_mut().zip(row).for_each(|(node, &value)| *node += index(value) * stride);
    }
}
