//! A quantity, its unit and the range in view.

use plotters::coord::combinators::{IntoLogRange, LogCoord};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::format;

/// One direction of a panel.
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    /// What it measures.
    pub quantity: String,
    /// Empty for a pure number.
    pub unit: String,
    /// The values at the left or bottom edge, and at the other.
    pub range: [f64; 2],
    pub(crate) ticks: Ticks,
    pub(crate) is_logarithmic: bool,
    pub(crate) scrolls: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Ticks {
    Round,
    Whole,
    Named(Vec<(f64, String)>),
    Hidden,
}

impl Axis {
    /// A linear axis with round ticks.
    pub fn new(quantity: &str, unit: &str, range: [f64; 2]) -> Self {
        let (quantity, unit) = (quantity.into(), unit.into());
        Self { quantity, unit, range, ticks: Ticks::Round, is_logarithmic: false, scrolls: false }
    }

    /// Rows or columns numbered from 0, with half a row to spare at each end.
    pub fn counting(quantity: &str, count: usize) -> Self {
        Self { ticks: Ticks::Whole, ..Self::new(quantity, "", [-0.5, count as f64 - 0.5]) }
    }

    /// Rows or columns with a name each.
    pub fn categories(quantity: &str, names: &[&str]) -> Self {
        let ticks = names.iter().enumerate().map(|(index, name)| (index as f64, *name));
        Self::counting(quantity, names.len()).named(ticks)
    }

    /// With these ticks instead of round ones.
    pub fn named<S: Into<String>>(self, ticks: impl IntoIterator<Item = (f64, S)>) -> Self {
        let ticks = ticks.into_iter().map(|(value, name)| (value, name.into())).collect();
        Self { ticks: Ticks::Named(ticks), ..self }
    }

    /// Without ticks; along x also without a title, for a panel that shares the axis below it.
    pub fn hidden(&self) -> Self {
        Self { ticks: Ticks::Hidden, ..self.clone() }
    }

    /// Logarithmic. The range is positive.
    pub fn logarithmic(self) -> Self {
        Self { is_logarithmic: true, ..self }
    }

    /// Running the other way.
    pub fn reversed(self) -> Self {
        Self { range: [self.range[1], self.range[0]], ..self }
    }

    /// A window that moves with time. A pinned run moves along with it.
    pub fn scrolling(self) -> Self {
        Self { scrolls: true, ..self }
    }

    /// The quantity with its unit.
    pub fn title(&self) -> String {
        let Self { quantity, unit, .. } = self;
        if unit.is_empty() { quantity.clone() } else { format!("{quantity} ({unit})") }
    }

    /// Takes in the range of `other`, unless it scrolls.
    pub(crate) fn widen_to(&mut self, other: &Self) {
        let [start, end] = self.range;
        if start < end && !self.scrolls {
            self.range = [start.min(other.range[0]), end.max(other.range[1])];
        }
    }

    /// The name of a value, on an axis with named ticks.
    pub(crate) fn name_of(&self, value: f64) -> Option<&str> {
        let Ticks::Named(names) = &self.ticks else { return None };
        names.iter().find(|&&(at, _)| at == value).map(|(_, name)| name.as_str())
    }

    pub(crate) fn is_usable(&self) -> bool {
        let [start, end] = self.range.map(|value| self.warp(value));
        start.is_finite() && end.is_finite() && start != end
    }

    fn warp(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.max(f64::MIN_POSITIVE).ln() } else { value }
    }

    /// 0 at the start of the range and 1 at its end.
    pub(crate) fn fraction(&self, value: f64) -> f64 {
        let [start, end] = self.range.map(|value| self.warp(value));
        (self.warp(value) - start) / (end - start)
    }

    pub(crate) fn value_at(&self, fraction: f64) -> f64 {
        let [start, end] = self.range.map(|value| self.warp(value));
        let warped = start + fraction * (end - start);
        if self.is_logarithmic { warped.exp() } else { warped }
    }

    /// A value as a reader would want it: by name, or with its unit.
    pub(crate) fn describe(&self, value: f64) -> String {
        if let Some(name) = self.name_of(value).filter(|_| self.unit.is_empty()) {
            return name.into();
        }
        let digits = if self.scrolls { 6 } else { 4 };
        format::with_unit(format::brief(value, digits), &self.unit)
    }

    /// At most about `most` ticks, with their labels.
    pub(crate) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let [start, end] = self.range;
        let range = start.min(end)..start.max(end);
        let mut values = match &self.ticks {
            Ticks::Hidden => return Vec::new(),
            Ticks::Named(names) => return names.clone(),
            _ if self.is_logarithmic => LogCoord::from(range.log_scale()).key_points(most),
            _ => {
                // Asking for few can give fewer than the two that a scale needs.
                let axis = RangedCoordf64::from(range);
                let attempts = (most..most + 6).map(|most| axis.key_points(most));
                attempts.into_iter().find(|values| values.len() >= 2).unwrap_or_default()
            }
        };
        values.retain(|value| self.ticks != Ticks::Whole || (value - value.round()).abs() < 1e-9);
        let label = |value: f64| match values[..] {
            [first, second, ..] if !self.is_logarithmic => {
                format::fixed(value, format::decimals_of(second - first))
            }
            _ => format::brief(value, 3),
        };
        values.iter().map(|&value| (value, label(value))).collect()
    }
}
