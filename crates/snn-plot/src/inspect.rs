//! Reads the values under a pointer.

use serde::Serialize;

use crate::{Backdrop, Geometry, Ink, Mark, Panel, Picture, Point, format};

/// How near, in pixels, the pointer must come to a point.
const REACH: f64 = 14.0;

/// What lies under a pointer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reading {
    /// The position first, and then each value there.
    pub lines: Vec<ReadingLine>,
}

/// One value under a pointer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ReadingLine {
    /// What it is.
    pub name: String,
    /// With its unit.
    pub value: String,
    /// The colour of its mark.
    pub ink: Ink,
}

/// A mark's value at the pointer.
struct Found {
    line: ReadingLine,
    at: Point,
}

impl Picture {
    /// Reads the data at a pixel, and marks in the picture what was read.
    pub fn inspect(&mut self, pixel: Point) -> Option<Reading> {
        let index = self.panel_at(pixel)?;
        let panel = &mut self.panels[index];
        if !panel.frame().inset(-4.0).contains(pixel) {
            return None;
        }
        let data = || panel.marks.iter().filter(|mark| !mark.name.is_empty());
        let nearest = data().filter_map(|mark| nearest_point(panel, mark, pixel));
        let nearest = nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found);
        let mut pointer = panel.to_data(pixel);
        if let Some(found) = &nearest {
            pointer[0] = found.at[0];
        }
        let spanning = data().filter_map(|mark| value_at(panel, mark, pointer));
        let found: Vec<Found> = spanning.chain(nearest).collect();

        let mut lines = Vec::new();
        let x = found.last()?.at[0];
        if panel.backdrop == Backdrop::Plot {
            let (name, value) = (panel.x.quantity.clone(), panel.x.describe(x));
            lines.push(ReadingLine { name, value, ink: Ink::Muted });
            panel.upright(x, Ink::Muted).opacity(0.6);
            for found in &found {
                panel.rings([found.at], found.line.ink).radius(4.5);
            }
        }
        lines.extend(found.into_iter().map(|found| found.line));
        Some(Reading { lines })
    }
}

fn found(mark: &Mark, value: String, at: Point) -> Found {
    Found { line: ReadingLine { name: mark.name.clone(), value, ink: mark.style.ink }, at }
}

fn is_function(points: &[Point]) -> bool {
    points.is_sorted_by(|a, b| a[0] <= b[0])
}

/// The value of a mark that has one at every x, or in every cell.
fn value_at(panel: &Panel, mark: &Mark, pointer: Point) -> Option<Found> {
    let x = pointer[0];
    match &mark.geometry {
        Geometry::Line(points) if is_function(points) => {
            let at = interpolate(points, x)?;
            Some(found(mark, panel.y.describe(at[1]), at))
        }
        Geometry::Band(rows) => {
            let [x, low, high] = interpolate(rows, x)?;
            let value = format!("{} to {}", format::brief(low, 4), panel.y.describe(high));
            Some(found(mark, value, [x, high]))
        }
        Geometry::Bars(tops, width) => {
            let &top = tops.iter().find(|top| (top[0] - x).abs() <= width / 2.0)?;
            Some(found(mark, panel.y.describe(top[1]), top))
        }
        Geometry::Heat(grid) => {
            let cell = grid.cell_at(pointer)?;
            let value = format::with_unit(format::brief(grid.values[cell].into(), 3), &grid.unit);
            Some(found(mark, value, grid.centre_of(cell)))
        }
        _ => None,
    }
}

fn interpolate<const N: usize>(rows: &[[f64; N]], x: f64) -> Option<[f64; N]> {
    let after = rows.partition_point(|row| row[0] < x);
    let right = rows.get(after)?;
    if right[0] == x {
        return Some(*right);
    }
    let left = rows.get(after.checked_sub(1)?)?;
    let share = (x - left[0]) / (right[0] - left[0]);
    Some(std::array::from_fn(|index| left[index] + share * (right[index] - left[index])))
}

/// The point of a scattered mark that is nearest to the pointer, with its distance.
fn nearest_point(panel: &Panel, mark: &Mark, [x, y]: Point) -> Option<(f64, Found)> {
    let reach = match &mark.geometry {
        Geometry::Hint(..) => f64::from(mark.style.radius),
        Geometry::Dots(_) | Geometry::Rings(_) | Geometry::Raster(_) | Geometry::Ticks(_) => REACH,
        Geometry::Line(points) if !is_function(points) => REACH,
        _ => return None,
    };
    let projection = panel.projection();
    let distances = mark.geometry.points().iter().map(|&point| {
        let pixel = projection.pixel(point);
        ((pixel[0] - x).hypot(pixel[1] - y), point)
    });
    let (distance, at) =
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|one| one.0 <= reach)?;
    let value = match &mark.geometry {
        Geometry::Hint(_, text) => text.clone(),
        Geometry::Ticks(_) => panel.x.describe(at[0]),
        _ => panel.y.describe(at[1]),
    };
    Some((distance, found(mark, value, at)))
}
