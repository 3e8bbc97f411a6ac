//! What a figure yields.

mod axis;
mod mark;
mod panel;

pub use axis::Axis;
pub use mark::{Geometry, Grid, Mark, Side};
pub use panel::{Backdrop, Grip, Panel};
pub(crate) use panel::{HEADER_ROW, KEY_SAMPLE, Projection, Sample};

use crate::format;

/// `[x, y]`, in a panel's data coordinates unless it is said to be in pixels.
pub type Point = [f64; 2];

/// Panels and the numbers that go beside them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    /// Drawn in order.
    pub panels: Vec<Panel>,
    /// Shown as text by the page.
    pub readouts: Vec<Readout>,
}

/// A named number.
#[derive(Debug, Clone, PartialEq)]
pub struct Readout {
    /// What it is.
    pub label: String,
    /// `None` where there is nothing to measure yet.
    pub value: Option<f64>,
    /// Places shown.
    pub decimals: usize,
    /// May be empty.
    pub unit: String,
}

impl Readout {
    /// The value with its unit.
    pub fn text(&self) -> String {
        let show = |value| format::with_unit(format::fixed(value, self.decimals), &self.unit);
        self.value.map_or_else(|| "–".into(), show)
    }
}

impl Picture {
    /// Panels without read-outs.
    pub fn new(panels: impl IntoIterator<Item = Panel>) -> Self {
        Self { panels: panels.into_iter().collect(), readouts: Vec::new() }
    }

    /// The same picture with one more read-out.
    pub fn readout(
        mut self,
        label: &str,
        value: impl Into<Option<f64>>,
        decimals: usize,
        unit: &str,
    ) -> Self {
        let value = value.into();
        self.readouts.push(Readout { label: label.into(), value, decimals, unit: unit.into() });
        self
    }

    /// The value of the read-out with this label.
    pub fn value(&self, label: &str) -> Option<f64> {
        self.readouts.iter().find(|readout| readout.label == label)?.value
    }

    /// The first visible mark with this name.
    pub fn mark(&self, name: &str) -> Option<&Mark> {
        let mut marks = self.panels.iter().flat_map(|panel| &panel.marks);
        marks.find(|mark| mark.name == name && !matches!(mark.geometry, Geometry::Hint(..)))
    }

    /// The name of something that holds NaN or an infinity, if anything does.
    pub fn first_non_finite(&self) -> Option<&str> {
        let in_panels = self.panels.iter().find_map(|panel| {
            let broken = panel.marks.iter().find(|mark| !mark.geometry.is_finite());
            let named =
                broken.map(|mark| if mark.name.is_empty() { "a drawing" } else { &mark.name });
            let axis = [&panel.x, &panel.y].into_iter().find(|axis| !axis.is_usable());
            named.or(axis.map(|axis| axis.quantity.as_str()))
        });
        let is_broken = |readout: &&Readout| readout.value.is_some_and(|value| !value.is_finite());
        in_panels.or(self.readouts.iter().find(is_broken).map(|readout| readout.label.as_str()))
    }

    /// The topmost panel whose area holds a pixel.
    pub fn panel_at(&self, pixel: Point) -> Option<usize> {
        self.panels.iter().rposition(|panel| panel.area.contains(pixel))
    }
}
