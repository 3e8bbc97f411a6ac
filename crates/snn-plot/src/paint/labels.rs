//! Places labels where they cover neither each other nor, if it can be helped, a curve.

use std::ops::Range;

use super::{Align, Painter, Primitive, text_size};
use crate::{Backdrop, Geometry, Panel, Point, Rect, Side};

impl Painter {
    /// `marks` are the primitives that the panel's marks gave.
    pub(super) fn labels(&mut self, panel: &Panel, marks: Range<usize>) {
        let projection = panel.projection();
        let is_plot = panel.backdrop == Backdrop::Plot;
        let bounds = if is_plot { projection.frame } else { panel.area.inset(2.0) };
        let mut taken: Vec<Rect> = Vec::new();
        for mark in &panel.marks {
            let Geometry::Label(at, text, side) = &mark.geometry else { continue };
            let (anchor, is_bold) = (projection.pixel(*at), mark.style.is_bold);
            if !bounds.inset(-6.0).contains(anchor) {
                continue;
            }
            let size = text_size(text, is_bold);
            let free: Vec<Rect> = places(anchor, size, *side, mark.style.radius.into())
                .map(|place| place.within(&bounds))
                .filter(|place| !taken.iter().any(|other| other.inset(-2.0).overlaps(place)))
                .collect();
            // A drawing's author has placed its labels; a plot's curves move under the reader's hand.
            let is_clear =
                |place: &&Rect| !is_plot || !crosses(&self.primitives[marks.clone()], place);
            let clear = free.iter().find(is_clear);
            let Some(&place) = clear.or(free.first()) else { continue };
            if clear.is_none() {
                self.fill(place.inset(-1.0), self.colour(self.background, 0.85));
            }
            taken.push(place);
            let (text, colour) = (text.clone(), self.colour_of(&mark.style));
            // Widths are estimates, so text holds on to the edge that faces its point.
            let align = match anchor[0] {
                x if x < place.left => Align::Left,
                x if x > place.right => Align::Right,
                _ => Align::Centre,
            };
            self.primitives.push(Primitive::Text { text, bounds: place, align, colour, is_bold });
        }
    }
}

/// Places around an anchor, the wished-for one first.
fn places([x, y]: Point, size: [f64; 2], side: Side, gap: f64) -> impl Iterator<Item = Rect> {
    let directions: &[(f64, f64)] = match side {
        Side::Above => &[(0., -1.), (-1., -1.), (1., -1.), (0., 1.), (1., 1.), (-1., 1.)],
        Side::Below => &[(0., 1.), (1., 1.), (-1., 1.), (0., -1.), (-1., -1.), (1., -1.)],
        Side::Left => &[(-1., 0.), (-1., -1.), (-1., 1.), (1., 0.), (1., 1.), (1., -1.)],
        Side::Right => &[(1., 0.), (1., 1.), (1., -1.), (-1., 0.), (-1., -1.), (-1., 1.)],
        Side::Centre => &[(0., 0.), (0., -1.), (0., 1.)],
    };
    [0.0, size[1]].into_iter().flat_map(move |further| {
        directions.iter().map(move |(across, down)| {
            let reach = [size[0] / 2.0 + gap + 2.0, size[1] / 2.0 + gap + further];
            Rect::around([x + across * reach[0], y + down * reach[1]], size)
        })
    })
}

fn crosses(primitives: &[Primitive], place: &Rect) -> bool {
    primitives.iter().any(|primitive| match primitive {
        Primitive::Line { points, .. } => {
            points.windows(2).any(|ends| cuts(ends[0], ends[1], place))
        }
        Primitive::Circle { centre, radius, .. } => place.inset(1.0 - radius).contains(*centre),
        _ => false,
    })
}

/// A segment cuts a rectangle if their bounds overlap and it has corners on both its sides.
fn cuts(from: Point, to: Point, rect: &Rect) -> bool {
    let is_left =
        |[x, y]: Point| (to[0] - from[0]) * (y - from[1]) > (to[1] - from[1]) * (x - from[0]);
    Rect::spanning(from, to).overlaps(rect)
        && !matches!(rect.corners().into_iter().filter(|&corner| is_left(corner)).count(), 0 | 4)
}
