//! A coordinate system and its marks.

use serde::Serialize;

use super::axis::Ticks;
use super::{Axis, Geometry, Grid, Mark, Point, Side};
use crate::paint::text_width;
use crate::{Ink, Rect, Style};

/// The same for every plot, so that stacked plots line up.
const LEFT_MARGIN: f64 = 52.0;
const RIGHT_MARGIN: f64 = 18.0;
pub(crate) const HEADER_ROW: f64 = 17.0;
pub(crate) const KEY_SAMPLE: f64 = 21.0;

/// A part of a picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Panel {
    /// Where it is, axes and titles included.
    pub area: Rect,
    /// What lies behind the marks.
    pub backdrop: Backdrop,
    /// From left to right.
    pub x: Axis,
    /// From bottom to top.
    pub y: Axis,
    /// Drawn in order, and labels last.
    pub marks: Vec<Mark>,
    /// The present, along x. What lies beyond it is veiled.
    pub playhead: Option<f64>,
    /// How it answers the pointer, beyond showing values.
    pub grip: Option<Grip>,
    pub(crate) keys: Vec<(String, Style, Sample)>,
}

/// How a key shows its mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sample {
    Line,
    Dot,
    Ring,
}

/// What lies behind a panel's marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backdrop {
    /// Axes and a grid.
    Plot,
    /// Nothing.
    Diagram,
    /// A dark field, in either theme.
    Stage,
}

/// How a panel answers the pointer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Grip {
    /// It takes clicks. A finger on it still scrolls the page.
    Tap,
    /// It takes drags, so a finger on it does not scroll.
    Drag,
}

/// Maps between a panel's data coordinates and pixels.
pub(crate) struct Projection<'a> {
    panel: &'a Panel,
    pub frame: Rect,
}

impl Projection<'_> {
    pub fn pixel(&self, [x, y]: Point) -> Point {
        let Self { panel, frame } = self;
        // Far outside the frame nothing shows, and whole pixel coordinates would overflow.
        let near = |fraction: f64| fraction.clamp(-8.0, 9.0);
        [
            frame.left + near(panel.x.fraction(x)) * frame.width(),
            frame.bottom - near(panel.y.fraction(y)) * frame.height(),
        ]
    }

    pub fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }
}

impl Panel {
    /// With axes.
    pub fn plot(area: Rect, x: Axis, y: Axis) -> Self {
        let (marks, keys) = (Vec::new(), Vec::new());
        Self { area, backdrop: Backdrop::Plot, x, y, marks, playhead: None, grip: None, keys }
    }

    /// Without axes, and with the box from `[0, 0]` to `size` centred and undistorted.
    pub fn diagram(area: Rect, size: [f64; 2]) -> Self {
        let scale = (area.width() / size[0]).min(area.height() / size[1]);
        let axis = |name, size: f64, pixels: f64| {
            Axis::new(name, "", [size - pixels / scale, size + pixels / scale].map(|end| end / 2.0))
        };
        let (x, y) = (axis("x", size[0], area.width()), axis("y", size[1], area.height()));
        Self { backdrop: Backdrop::Diagram, ..Self::plot(area, x, y) }
    }

    /// A [`Self::diagram`] on a dark field.
    pub fn stage_diagram(area: Rect, size: [f64; 2]) -> Self {
        Self { backdrop: Backdrop::Stage, ..Self::diagram(area, size) }
    }

    /// Dark, with coordinates from 0 to 1 in both directions.
    pub fn stage(area: Rect) -> Self {
        let [x, y] = ["x", "y"].map(|name| Axis::new(name, "", [0.0, 1.0]));
        Self { backdrop: Backdrop::Stage, ..Self::plot(area, x, y) }
    }

    /// The same coordinate system, empty.
    pub fn without_marks(&self) -> Self {
        let (x, y, keys) = (self.x.clone(), self.y.clone(), self.keys.clone());
        Self { x, y, keys, marks: Vec::new(), ..*self }
    }

    /// The part of the area that the axes' ranges span.
    pub fn frame(&self) -> Rect {
        if self.backdrop != Backdrop::Plot {
            return self.area;
        }
        let header_rows = self.key_places().last().map_or(0, |&(row, _)| row) + 1;
        let Rect { left, top, right, bottom } = self.area;
        let top = top + 17.0 + HEADER_ROW * header_rows as f64;
        let bottom = bottom - if self.x.ticks == Ticks::Hidden { 4.0 } else { 45.0 };
        Rect {
            left: left + LEFT_MARGIN,
            top,
            right: right - RIGHT_MARGIN,
            bottom: bottom.max(top + 1.0),
        }
    }

    /// The header row and left edge of each key. They follow the y axis's title and wrap.
    pub(crate) fn key_places(&self) -> Vec<(usize, f64)> {
        const GAP: f64 = 14.0;
        let start = self.title_start();
        let (mut row, mut left) = (0, start + text_width(&self.y.title(), false) + GAP + 4.0);
        let place = |(text, ..): &(String, Style, Sample)| {
            let width = KEY_SAMPLE + text_width(text, false);
            if left + width > self.area.right - 6.0 {
                (row, left) = (row + 1, start);
            }
            left += width + GAP;
            (row, left - width - GAP)
        };
        self.keys.iter().map(place).collect()
    }

    pub(crate) fn title_start(&self) -> f64 {
        self.area.left + 14.0
    }

    pub(crate) fn projection(&self) -> Projection<'_> {
        Projection { panel: self, frame: self.frame() }
    }

    /// The pixel of a point.
    pub fn to_pixel(&self, point: Point) -> Point {
        self.projection().pixel(point)
    }

    /// The point under a pixel.
    pub fn to_data(&self, [x, y]: Point) -> Point {
        let frame = self.frame();
        [
            self.x.value_at((x - frame.left) / frame.width()),
            self.y.value_at((frame.bottom - y) / frame.height()),
        ]
    }

    /// Pixels per unit along each linear axis.
    pub fn scale(&self) -> [f64; 2] {
        let span = |axis: &Axis| (axis.range[1] - axis.range[0]).abs();
        [self.frame().width() / span(&self.x), self.frame().height() / span(&self.y)]
    }

    /// Adds a mark, to be styled and named through the result.
    pub fn add(&mut self, geometry: Geometry, ink: Ink) -> &mut Mark {
        self.marks.push_mut(Mark { name: String::new(), geometry, style: ink.into() })
    }

    /// Adds joined points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Line(points.into_iter().collect()), ink)
    }

    /// Adds a function of x between two values, dashed as theory is.
    pub fn formula(&mut self, [from, to]: [f64; 2], f: impl Fn(f64) -> f64, ink: Ink) -> &mut Mark {
        const PARTS: u32 = 200;
        let axis = Axis { range: [from, to], ..self.x.clone() };
        let xs = (0..=PARTS).map(|part| axis.value_at(f64::from(part) / f64::from(PARTS)));
        self.line(xs.map(|x| [x, f(x)]), ink).dashed()
    }

    /// Adds a thin line across the panel at `y`.
    pub fn level(&mut self, y: f64, ink: Ink) -> &mut Mark {
        self.line(self.x.range.map(|x| [x, y]), ink).width(1.0)
    }

    /// Adds a thin line up the panel at `x`.
    pub fn upright(&mut self, x: f64, ink: Ink) -> &mut Mark {
        self.line(self.y.range.map(|y| [x, y]), ink).width(1.0)
    }

    /// Adds separate lines.
    pub fn segments(&mut self, ends: impl IntoIterator<Item = [Point; 2]>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Segments(ends.into_iter().flatten().collect()), ink)
    }

    /// Adds a filled outline.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Polygon(points.into_iter().collect()), ink)
    }

    /// Adds a filled rectangle between two corners.
    pub fn rectangle(&mut self, corner: Point, opposite: Point, ink: Ink) -> &mut Mark {
        self.polygon(Rect::spanning(corner, opposite).corners(), ink)
    }

    /// Adds a pale area through `[x, low, high]`.
    pub fn band(&mut self, rows: impl IntoIterator<Item = [f64; 3]>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Band(rows.into_iter().collect()), ink).opacity(0.16)
    }

    /// Adds filled circles.
    pub fn dots(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Dots(points.into_iter().collect()), ink)
    }

    /// Adds open circles.
    pub fn rings(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Rings(points.into_iter().collect()), ink).width(1.5)
    }

    /// Adds soft lights.
    pub fn glows(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Glows(points.into_iter().collect()), ink)
    }

    /// Adds bars that are `width` wide along x.
    pub fn bars(
        &mut self,
        tops: impl IntoIterator<Item = Point>,
        width: f64,
        ink: Ink,
    ) -> &mut Mark {
        self.add(Geometry::Bars(tops.into_iter().collect(), width), ink)
    }

    /// Adds a tick for each `[time, row]`.
    pub fn raster(&mut self, events: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Raster(events.into_iter().collect()), ink)
    }

    /// Adds ticks of a fixed height, for events that have no row.
    pub fn ticks(&mut self, events: impl IntoIterator<Item = Point>, ink: Ink) -> &mut Mark {
        self.add(Geometry::Ticks(events.into_iter().collect()), ink).radius(7.0)
    }

    /// Adds a heat map.
    pub fn heat(&mut self, grid: Grid, ink: Ink) -> &mut Mark {
        self.add(Geometry::Heat(grid), ink)
    }

    /// Adds text beside a point. Its radius is its distance from the point.
    pub fn label(&mut self, text: impl Into<String>, at: Point, side: Side, ink: Ink) -> &mut Mark {
        self.add(Geometry::Label(at, text.into(), side), ink)
    }

    /// Adds text that shows when the pointer is within `radius` pixels of a point.
    pub fn hint(&mut self, name: impl Into<String>, text: String, at: Point, radius: f64) {
        self.add(Geometry::Hint(at, text), Ink::Text).named(name).radius(radius);
    }

    /// Names the mark added last in the header, for a curve that moves too much for a label.
    pub fn key(&mut self, text: impl Into<String>) {
        if let Some(mark) = self.marks.last() {
            let (sample, width) = match mark.geometry {
                Geometry::Dots(_) => (Sample::Dot, 0.0),
                Geometry::Rings(_) => (Sample::Ring, mark.style.width),
                Geometry::Band(_) | Geometry::Bars(..) => (Sample::Line, 9.0),
                _ => (Sample::Line, mark.style.width),
            };
            self.keys.push((text.into(), Style { width, ..mark.style }, sample));
        }
    }
}
