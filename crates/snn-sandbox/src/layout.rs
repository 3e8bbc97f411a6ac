//! Where things are on the stage, in its own pixels with y running down.

use snn_core::Scene;
use snn_core::scene::{Note, Population};
use snn_plot::{Point, Rect};

use crate::document;

/// A larger population is drawn as a sheet of activity, and not neuron by neuron.
pub const MOST_DRAWN: u32 = 144;
const SHEET: f64 = 220.0;
/// The page's CSS has the same width.
const NOTE_WIDTH: f64 = 460.0;
const GAP: f64 = 90.0;

/// A population's neurons, in rows.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub bounds: Rect,
    /// Columns and rows.
    pub counts: [u32; 2],
    pub size: u32,
    /// From one neuron to the next.
    pitch: f64,
}

impl Shape {
    pub fn of(population: &Population) -> Self {
        let size = population.size;
        let usual = if size <= 12 { 1 } else { f64::from(size).sqrt().ceil() as u32 };
        let columns = population.grid.map_or(usual, |grid| grid.columns);
        let counts = [columns, size.div_ceil(columns)];
        let pitch = match size {
            1 => 48.0,
            2..=12 => 38.0,
            13..=MOST_DRAWN => 22.0,
            _ => SHEET / f64::from(counts[0].max(counts[1])),
        };
        let sides = counts.map(|count| (f64::from(count) * pitch).max(22.0));
        Self { bounds: Rect::around(population.at.unwrap_or_default(), sides), counts, size, pitch }
    }

    pub fn is_sheet(&self) -> bool {
        self.size > MOST_DRAWN
    }

    pub fn radius(&self) -> f64 {
        0.37 * self.pitch
    }

    pub fn place(&self, member: u32) -> Point {
        let cell = [member % self.counts[0], member / self.counts[0]]
            .map(|cell| (f64::from(cell) + 0.5) * self.pitch);
        [self.bounds.left + cell[0], self.bounds.top + cell[1]]
    }

    pub fn member_at(&self, [x, y]: Point) -> u32 {
        let cell = |offset: f64, count: u32| ((offset / self.pitch) as u32).min(count - 1);
        (cell(y - self.bounds.top, self.counts[1]) * self.counts[0]
            + cell(x - self.bounds.left, self.counts[0]))
        .min(self.size - 1)
    }

    /// Where a drag starts a connection, once it is selected.
    pub fn port(&self, zoom: f64) -> Point {
        [self.bounds.right + 16.0 / zoom, self.bounds.centre()[1]]
    }

    /// Where a line from its middle towards a point leaves it.
    fn rim(&self, towards: Point) -> Point {
        let centre = self.bounds.centre();
        let [dx, dy] = [towards[0] - centre[0], towards[1] - centre[1]];
        let share = match self.size {
            1 => (self.radius() + 2.0) / dx.hypot(dy),
            _ => (self.bounds.width() / dx.abs()).min(self.bounds.height() / dy.abs()) / 2.0,
        };
        between(centre, towards, share.min(1.0))
    }
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// A cubic Bézier curve.
#[derive(Debug, Clone, Copy)]
pub struct Route([Point; 4]);

impl Route {
    /// With its middle `bend` pixels to the left of the straight line.
    pub fn bent(from: Point, to: Point, bend: f64) -> Self {
        let aside = |share| sidestep(from, to, share, bend * 4.0 / 3.0);
        Self([from, aside(1.0 / 3.0), aside(2.0 / 3.0), to])
    }

    pub fn at(&self, share: f64) -> Point {
        let [a, b, c, d] = self.0;
        let middle = between(b, c, share);
        between(
            between(between(a, b, share), middle, share),
            between(middle, between(c, d, share), share),
            share,
        )
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..=16).map(|step| self.at(f64::from(step) / 16.0))
    }
}

fn sidestep(from: Point, to: Point, share: f64, pixels: f64) -> Point {
    let (point, scale) = (between(from, to, share), pixels / distance(from, to).max(1e-9));
    [point[0] + scale * (to[1] - from[1]), point[1] - scale * (to[0] - from[0])]
}

/// Every population's shape, and every projection's route as a whole.
pub struct Layout {
    pub shapes: Vec<Shape>,
    pub ends: Vec<[usize; 2]>,
    pub routes: Vec<Route>,
}

impl Layout {
    pub fn of(scene: &Scene) -> Self {
        let (shapes, ends) =
            (Vec::from_iter(scene.populations.iter().map(Shape::of)), document::ends(scene));
        let pairs = std::collections::BTreeSet::from_iter(&ends);
        let mut seen = std::collections::BTreeMap::new();
        let route = |&[from, to]: &[usize; 2]| {
            // Projections between the same two fan out, so that each can be picked.
            let twins = *seen.entry([from, to]).and_modify(|count| *count += 1.0).or_insert(0.0);
            let (source, target) = (&shapes[from], &shapes[to]);
            if from == to {
                let ([x, _], top, reach) =
                    (source.bounds.centre(), source.bounds.top + 6.0, 60.0 + 34.0 * twins);
                return Route([
                    [x - 10.0, top],
                    [x - 0.8 * reach, top - reach],
                    [x + 0.8 * reach, top - reach],
                    [x + 10.0, top],
                ]);
            }
            let bend = 26.0 * twins + if pairs.contains(&[to, from]) { 20.0 } else { 0.0 };
            let middle = sidestep(source.bounds.centre(), target.bounds.centre(), 0.5, 2.0 * bend);
            Route::bent(source.rim(middle), target.rim(middle), bend / 2.0)
        };
        Self { routes: ends.iter().map(route).collect(), shapes, ends }
    }
}

/// An estimate: the page sets the text.
pub fn note_bounds(Note { text, at: [left, top] }: &Note) -> Rect {
    let widths = Vec::from_iter(text.lines().map(|line| 7.0 * line.chars().count() as f64));
    let rows: f64 = widths.iter().map(|width| (width / (NOTE_WIDTH - 30.0)).ceil().max(1.0)).sum();
    let width = (widths.iter().copied().fold(20.0, f64::max) + 24.0).min(NOTE_WIDTH);
    Rect::spanning([*left, *top], [left + width, top + 20.0 * rows.max(1.0) + 16.0])
}

/// The room that each thing takes, a population's name included.
pub fn occupied(scene: &Scene) -> impl Iterator<Item = Rect> {
    let placed = scene.populations.iter().filter(|one| one.at.is_some());
    placed.map(|one| Shape::of(one).bounds.inset(-24.0)).chain(scene.notes.iter().map(note_bounds))
}

/// The nearest free place at or to the right of `near`, or else in a row below.
pub fn free_place(scene: &Scene, near: Point, sides: [f64; 2]) -> Point {
    let taken = Vec::from_iter(occupied(scene));
    let mut places = (0..).map(|step: u32| {
        [near[0] + f64::from(step % 6) * 120.0, near[1] + f64::from(step / 6) * 110.0]
    });
    places
        .find(|&place| !taken.iter().any(|other| other.overlaps(&Rect::around(place, sides))))
        .unwrap_or(near)
}

/// Lines up the populations that have no place, under those that have.
pub fn place_all(scene: &mut Scene) {
    let mut top = occupied(scene).map(|rect| rect.bottom + GAP).fold(0.0, f64::max).min(9e5);
    let mut unplaced = Vec::from_iter(scene.populations.iter_mut().filter(|one| one.at.is_none()));
    let per_row = (2.0 * unplaced.len() as f64).sqrt().ceil().max(3.0) as usize;
    for row in unplaced.chunks_mut(per_row) {
        let height = row.iter().map(|one| Shape::of(one).bounds.height()).fold(0.0, f64::max);
        let mut left = 0.0;
        for population in row {
            let width = Shape::of(population).bounds.width();
            population.at = Some([left + width / 2.0, top + height / 2.0].map(f64::round));
            left += width + GAP;
        }
        top += height + GAP;
    }
}
