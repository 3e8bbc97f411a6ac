//! How the state moves in one bin.

use wide::f32x4;

use super::cloud::Cloud;
use crate::random::Stream;
use crate::vector::{all, clamp};

/// One coordinate's law: `x += offset + sum(pull * x_source) - cubic x³ + spread N(0, 1)`.
#[derive(Debug, Clone)]
pub(crate) struct Law {
    pub pulls: Vec<(usize, f64)>,
    pub offset: f64,
    pub cubic: f64,
    pub spread: f64,
    /// The standard deviation about 0 at the start.
    pub start: f64,
    /// It stays within this of 0.
    pub bound: f64,
}

impl Law {
    /// Moves by `pull` times its own value, from a standard normal start.
    pub fn linear(coordinate: usize, pull: f64, spread: f64) -> Self {
        Self {
            pulls: vec![(coordinate, pull)],
            offset: 0.0,
            cubic: 0.0,
            spread,
            start: 1.0,
            bound: 1e4,
        }
    }
}

/// Moves points by the laws.
#[derive(Debug, Clone, Default)]
pub(super) struct Mover {
    next: Vec<Vec<f32x4>>,
}

impl Mover {
    /// Each point draws its own noise. Without a stream it goes to its mean.
    pub fn advance(&mut self, laws: &[Law], cloud: &mut Cloud, mut stream: Option<&mut Stream>) {
        self.next.resize_with(laws.len(), || vec![f32x4::ZERO; cloud.weights.len()]);
        for ((law, next), now) in laws.iter().zip(&mut self.next).zip(&cloud.positions) {
            let [offset, cubic, spread] =
                [law.offset, law.cubic, law.spread].map(|value| all(value as f32));
            match stream.as_deref_mut().filter(|_| law.spread > 0.0) {
                Some(stream) => stream.normals(next),
                None => next.fill(f32x4::ZERO),
            }
            next.iter_mut()
                .zip(now)
                .for_each(|(step, &x)| *step = *step * spread + offset - cubic * x * x * x);
            for &(source, pull) in &law.pulls {
                let pull = all(pull as f32);
                next.iter_mut()
                    .zip(&cloud.positions[source])
                    .for_each(|(step, &x)| *step += pull * x);
            }
            let bound = law.bound as f32;
            next.iter_mut().zip(now).for_each(|(step, &x)| *step = clamp(x + *step, -bound, bound));
        }
        std::mem::swap(&mut self.next, &mut cloud.positions);
    }
}

/// Draws points from the start's distribution.
pub(super) fn scatter(laws: &[Law], count: usize, stream: &mut Stream) -> Cloud {
    let mut cloud = Cloud::new(count, laws.len());
    for (law, row) in laws.iter().zip(&mut cloud.positions) {
        stream.normals(row);
        let bound = law.bound as f32;
        row.iter_mut().for_each(|x| *x = clamp(*x * all(law.start as f32), -bound, bound));
    }
    cloud
}
