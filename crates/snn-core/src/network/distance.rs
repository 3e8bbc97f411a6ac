//! Draws a source's targets by their distance on a grid.

use crate::random::Stream;
use crate::scene::{self, Layout};

pub(super) struct Neighbourhood {
    targets: Layout,
    p: f64,
    sigma: Option<f64>,
    reach: f64,
    wraps: bool,
}

impl Neighbourhood {
    pub fn new(
        targets: Layout,
        p: f64,
        sigma: Option<f64>,
        radius: Option<f64>,
        wraps: bool,
    ) -> Self {
        // A neighbour at exactly the radius counts, however its distance rounds.
        Self { targets, p, sigma, reach: scene::reach(sigma, radius) * (1.0 + 1e-9), wraps }
    }

    /// The first cell in reach along an axis, and how many are. With wrapping, cells count on
    /// beyond the edges, and each target is taken once, by its shortest way.
    fn span(&self, axis: usize, position: f64) -> (f64, f64) {
        let count = f64::from(self.targets.counts[axis]);
        let (centre, reach) =
            (position / self.targets.spacing - 0.5, self.reach / self.targets.spacing);
        let least = if self.wraps { (centre - count / 2.0).ceil() } else { 0.0 };
        let (first, last) =
            ((centre - reach).ceil().max(least), (centre + reach).floor().min(least + count - 1.0));
        (first, (last - first + 1.0).max(0.0))
    }

    /// Candidates are skipped to at the peak probability, and then thinned by their distance.
    pub fn draw(&self, source: [f64; 2], stream: &mut Stream, mut connect: impl FnMut(u32)) {
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| self.span(axis, source[axis]));
        super::wiring::each_success(self.p, columns * rows, stream, |candidate, stream| {
            let cell = [left + candidate % columns, top + (candidate / columns).floor()];
            let [across, down] =
                [0, 1].map(|axis| (cell[axis] + 0.5) * self.targets.spacing - source[axis]);
            let squared = across * across + down * down;
            if squared <= self.reach * self.reach
                && self
                    .sigma
                    .is_none_or(|sigma| 2.0 * sigma * sigma * stream.exponential() >= squared)
            {
                let [column, row] = [0, 1]
                    .map(|axis| cell[axis].rem_euclid(self.targets.counts[axis].into()) as u32);
                connect(row * self.targets.counts[0] + column);
            }
        });
    }
}
