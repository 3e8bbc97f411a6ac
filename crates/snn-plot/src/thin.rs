//! Cuts a picture down to what its pixels can show, so that a frame costs by size and not by data.

use crate::picture::Projection;
use crate::{Geometry, Grid, Picture, Point};

/// A raster with more events becomes a bitmap.
const MOST_TICKS: usize = 1200;
/// The side of an event in such a bitmap, in CSS pixels.
const EVENT_SIZE: f64 = 1.5;

impl Picture {
    /// `ratio` is device pixels per CSS pixel.
    pub fn thin(&mut self, ratio: f64) {
        for panel in &mut self.panels {
            let mut marks = std::mem::take(&mut panel.marks);
            marks.retain(|mark| !matches!(mark.geometry, Geometry::Hint(..)));
            let projection = panel.projection();
            let column = |x: f64| projection.pixel([x, 0.0])[0].floor();
            let columns = projection.frame.width() as usize;
            for mark in &mut marks {
                mark.geometry = match &mark.geometry {
                    Geometry::Line(points) if points.len() > columns => {
                        Geometry::Line(outline(points, column))
                    }
                    Geometry::Band(rows) if rows.len() > columns => {
                        Geometry::Band(hull(rows, column))
                    }
                    Geometry::Raster(events) if events.len() > MOST_TICKS => {
                        let corners = [0, 1].map(|end| [panel.x.range[end], panel.y.range[end]]);
                        bin(events, &projection, corners, ratio)
                    }
                    Geometry::Heat(grid) => shade(grid, &projection, ratio),
                    _ => continue,
                };
            }
            panel.marks = marks;
        }
    }
}

/// Of each run of points in one pixel column, the lowest and the highest, in their order.
fn outline(points: &[Point], column: impl Fn(f64) -> f64) -> Vec<Point> {
    let mut kept = points[..1].to_vec();
    for run in points.chunk_by(|a, b| column(a[0]) == column(b[0])) {
        let by_height = |&a: &usize, &b: &usize| run[a][1].total_cmp(&run[b][1]);
        let mut extremes = [(0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height)];
        extremes.sort_unstable();
        kept.extend(extremes.into_iter().flatten().map(|index| run[index]));
    }
    kept.extend(points.last());
    kept.dedup();
    kept
}

fn hull(rows: &[[f64; 3]], column: impl Fn(f64) -> f64) -> Vec<[f64; 3]> {
    let widen = |[x, low, high]: [f64; 3], row: &[f64; 3]| [x, low.min(row[1]), high.max(row[2])];
    let runs = rows.chunk_by(|a, b| column(a[0]) == column(b[0]));
    runs.map(|run| run.iter().fold(run[0], widen)).collect()
}

/// Overlapping events darken their cell, as overprinted ink would.
fn bin(events: &[Point], projection: &Projection, corners: [Point; 2], ratio: f64) -> Geometry {
    let frame = projection.frame;
    let cell = (EVENT_SIZE * ratio).floor().max(1.0) / ratio;
    let row_count = (corners[1][1] - corners[0][1]).abs().ceil();
    let columns = (frame.width() / cell).ceil() as usize;
    let rows = (frame.height() / cell).ceil().min(row_count).max(1.0) as usize;
    let mut levels = vec![0u8; columns * rows];
    for &event in events {
        let [x, y] = projection.pixel(event);
        let (column, row) = ((x - frame.left) / frame.width(), (frame.bottom - y) / frame.height());
        if (0.0..1.0).contains(&column) && (0.0..1.0).contains(&row) {
            let index = (row * rows as f64) as usize * columns + (column * columns as f64) as usize;
            levels[index] = u8::MAX - (u8::MAX - levels[index]) / 4;
        }
    }
    Geometry::Bitmap { corners, columns, levels }
}

/// Cells smaller than a device pixel are averaged.
fn shade(grid: &Grid, projection: &Projection, ratio: f64) -> Geometry {
    let [near, far] = grid.corners.map(|corner| projection.pixel(corner));
    let fit = |cells: usize, axis: usize| {
        cells.min(((far[axis] - near[axis]).abs() * ratio).ceil() as usize).max(1)
    };
    let (columns, rows) = (fit(grid.columns, 0), fit(grid.rows(), 1));
    let mut sums = vec![(0.0, 0.0); columns * rows];
    for (row, values) in grid.values.chunks(grid.columns).enumerate() {
        let sums = &mut sums[row * rows / grid.rows() * columns..];
        for (column, &value) in values.iter().enumerate() {
            let (sum, count) = &mut sums[column * columns / grid.columns];
            (*sum, *count) = (*sum + f64::from(value), *count + 1.0);
        }
    }
    let [none, full] = grid.range;
    let level =
        |&(sum, count): &(f64, f64)| (255.0 * (sum / count - none) / (full - none)).round() as u8;
    Geometry::Bitmap { corners: grid.corners, columns, levels: sums.iter().map(level).collect() }
}
