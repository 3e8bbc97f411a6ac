//! The things that a panel holds.

use super::Point;
use crate::Style;

/// Something drawn. A mark with a name is data: it is read on hover, pinned and exported.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// Empty for decoration.
    pub name: String,
    /// Its shape, in data coordinates.
    pub geometry: Geometry,
    /// Its look.
    pub style: Style,
}

/// The shapes that a mark can have.
#[derive(Debug, Clone, PartialEq)]
pub enum Geometry {
    /// Joined points.
    Line(Vec<Point>),
    /// Separate lines, each between two successive points.
    Segments(Vec<Point>),
    /// A filled outline.
    Polygon(Vec<Point>),
    /// The area between two curves, as `[x, low, high]` with rising `x`.
    Band(Vec<[f64; 3]>),
    /// Filled circles.
    Dots(Vec<Point>),
    /// Open circles.
    Rings(Vec<Point>),
    /// Soft lights.
    Glows(Vec<Point>),
    /// Bars from 0 to each point, and their width.
    Bars(Vec<Point>, f64),
    /// A tick for each event, as `[time, row]`.
    Raster(Vec<Point>),
    /// An upright tick through each point, reaching the style's radius each way.
    Ticks(Vec<Point>),
    /// A value in each cell.
    Heat(Grid),
    /// Levels of ink in the cells between two corners, by rows from the first corner. Thinning
    /// turns heat maps and crowded rasters into this.
    Bitmap {
        /// Opposite corners.
        corners: [Point; 2],
        /// Cells in a row.
        columns: usize,
        /// From 0 for none to 255 for full.
        levels: Vec<u8>,
    },
    /// Text beside a point. It gives way to curves and to other text.
    Label(Point, String, Side),
    /// Nothing is drawn; hovering within the radius shows the text.
    Hint(Point, String),
}

/// Values on a regular grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// The outer corner of the first cell, and of the last.
    pub corners: [Point; 2],
    /// Cells in a row.
    pub columns: usize,
    /// Row by row.
    pub values: Vec<f32>,
    /// The value that gets no ink, and the one that gets full ink.
    pub range: [f64; 2],
    /// The values' unit.
    pub unit: String,
}

/// Where a label would like to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
    Centre,
}

impl Grid {
    /// Cells centred on whole coordinates from 0, to go with [`crate::Axis::counting`].
    pub fn counting(columns: usize, values: Vec<f32>, range: [f64; 2], unit: &str) -> Self {
        let far = [columns, values.len() / columns].map(|count| count as f64 - 0.5);
        Self { corners: [[-0.5, -0.5], far], columns, values, range, unit: unit.into() }
    }

    pub(crate) fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// The middle of a cell.
    pub fn centre_of(&self, cell: usize) -> Point {
        let [near, far] = self.corners;
        let along = |axis: usize, index: usize, count: usize| {
            near[axis] + (far[axis] - near[axis]) * (index as f64 + 0.5) / count as f64
        };
        [along(0, cell % self.columns, self.columns), along(1, cell / self.columns, self.rows())]
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: Point) -> Option<usize> {
        let [near, far] = self.corners;
        let along = |axis: usize, count: usize| {
            let fraction = (point[axis] - near[axis]) / (far[axis] - near[axis]);
            (0.0..1.0).contains(&fraction).then_some((fraction * count as f64) as usize)
        };
        Some(along(1, self.rows())? * self.columns + along(0, self.columns)?)
    }
}

impl Geometry {
    /// Its points, where it is made of points.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Line(points)
            | Self::Segments(points)
            | Self::Polygon(points)
            | Self::Dots(points)
            | Self::Rings(points)
            | Self::Glows(points)
            | Self::Bars(points, _)
            | Self::Ticks(points)
            | Self::Raster(points) => points,
            Self::Label(point, ..) | Self::Hint(point, _) => std::slice::from_ref(point),
            Self::Band(_) | Self::Heat(_) | Self::Bitmap { .. } => &[],
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::Band(rows) => rows.as_flattened().iter().all(|value| value.is_finite()),
            Self::Heat(grid) => grid.values.iter().all(|value| value.is_finite()),
            _ => self.points().as_flattened().iter().all(|value| value.is_finite()),
        }
    }
}

impl Mark {
    /// Makes it data.
    pub fn named(&mut self, name: impl Into<String>) -> &mut Self {
        self.name = name.into();
        self
    }

    /// Sets a line's width in CSS pixels.
    pub fn width(&mut self, width: f64) -> &mut Self {
        self.style.width = width as f32;
        self
    }

    /// Sets a circle's radius in CSS pixels.
    pub fn radius(&mut self, radius: f64) -> &mut Self {
        self.style.radius = radius as f32;
        self
    }

    /// Sets the opacity, from 0 to 1.
    pub fn opacity(&mut self, opacity: f64) -> &mut Self {
        self.style.opacity = opacity.clamp(0.0, 1.0) as f32;
        self
    }

    /// Thin and dashed, as theory is drawn.
    pub fn dashed(&mut self) -> &mut Self {
        self.style.is_dashed = true;
        self.width(1.3)
    }

    /// Sets text in bold.
    pub fn bold(&mut self) -> &mut Self {
        self.style.is_bold = true;
        self
    }
}
