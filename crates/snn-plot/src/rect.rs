//! Rectangles in CSS pixels, from the top left, and ways to divide them.

use serde::Serialize;

use crate::Point;

/// A rectangle in CSS pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "the fields are the four edges")]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// At the origin.
    pub fn sized(width: f64, height: f64) -> Self {
        Self { left: 0.0, top: 0.0, right: width, bottom: height }
    }

    /// Between two corners, in any order.
    pub fn spanning([x0, y0]: Point, [x1, y1]: Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    /// Around a centre.
    pub fn around([x, y]: Point, [width, height]: [f64; 2]) -> Self {
        Self::spanning([x - width / 2.0, y - height / 2.0], [x + width / 2.0, y + height / 2.0])
    }

    /// From left to right.
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    /// From top to bottom.
    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// The middle.
    pub fn centre(&self) -> Point {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    /// Smaller by a margin on every side, or larger by a negative one.
    pub fn inset(self, margin: f64) -> Self {
        Self::around(self.centre(), [self.width() - 2.0 * margin, self.height() - 2.0 * margin])
    }

    /// Edges included.
    pub fn contains(&self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Whether they share more than an edge.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// Moved as little as possible to lie within `bounds`.
    pub fn within(self, bounds: &Self) -> Self {
        let left = self.left.min(bounds.right - self.width()).max(bounds.left);
        let top = self.top.min(bounds.bottom - self.height()).max(bounds.top);
        Self { left, top, right: left + self.width(), bottom: top + self.height() }
    }

    /// Stacked parts with heights in proportion to `shares`.
    pub fn rows<const N: usize>(self, shares: [f64; N]) -> [Self; N] {
        divide(self.top, self.bottom, shares).map(|[top, bottom]| Self { top, bottom, ..self })
    }

    /// Parts side by side with widths in proportion to `shares`.
    pub fn columns<const N: usize>(self, shares: [f64; N]) -> [Self; N] {
        divide(self.left, self.right, shares).map(|[left, right]| Self { left, right, ..self })
    }

    pub(crate) fn corners(&self) -> Vec<Point> {
        let Self { left, top, right, bottom } = *self;
        vec![[left, top], [right, top], [right, bottom], [left, bottom]]
    }
}

fn divide<const N: usize>(start: f64, end: f64, shares: [f64; N]) -> [[f64; 2]; N] {
    let unit = (end - start) / shares.iter().sum::<f64>();
    let mut edge = start;
    shares.map(|share| {
        let before = edge;
        edge += share * unit;
        [before.round(), edge.round()]
    })
}
