//! The pointer, as a figure gets it.

use serde::{Deserialize, Serialize};
use snn_plot::Point;

/// The stages of a pointer's gesture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// It moves without a press.
    Hover,
    /// It is pressed.
    Press,
    /// It moves while pressed.
    Drag,
    /// It is let go.
    Release,
}

/// The pointer on a panel that has a grip, in that panel's data coordinates. A drag stays with
/// the panel in which it began.
#[derive(Clone, Copy)]
pub(crate) struct Gesture {
    pub phase: Phase,
    /// The panel's index in the picture.
    pub panel: usize,
    pub at: Point,
    /// Where a drag began, and where it was last.
    pub origin: Point,
    pub from: Point,
    /// Pixels per unit.
    pub scale: [f64; 2],
}

impl Gesture {
    pub fn is_held(&self) -> bool {
        matches!(self.phase, Phase::Press | Phase::Drag)
    }

    pub fn pixels_to(&self, [x, y]: Point) -> f64 {
        ((x - self.at[0]) * self.scale[0]).hypot((y - self.at[1]) * self.scale[1])
    }

    /// The index of the nearest point within `reach` pixels.
    pub fn nearest(&self, points: impl IntoIterator<Item = Point>, reach: f64) -> Option<usize> {
        let distances = points.into_iter().map(|point| self.pixels_to(point)).enumerate();
        let near = distances.filter(|&(_, distance)| distance <= reach);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// A press removes the event under it, or adds one at a whole x while there are under `most`.
    pub fn toggle_event(&self, times: &mut Vec<f64>, [first, last]: [f64; 2], most: usize) {
        if self.phase == Phase::Press {
            match self.nearest(times.iter().map(|&time| [time, self.at[1]]), 5.0) {
                Some(index) => drop(times.remove(index)),
                None if times.len() < most => times.push(self.at[0].round().clamp(first, last)),
                None => {}
            }
        }
    }

    /// Draws the drag's latest stroke into `samples`, which span x from 0 to `span`.
    pub fn draw(&self, samples: &mut [f64], span: f64, value: impl Fn(f64) -> f64) {
        let last = samples.len() - 1;
        let [start, end] =
            [self.from, self.at].map(|[x, _]| ((x / span * (last + 1) as f64) as usize).min(last));
        for (index, sample) in
            samples.iter_mut().enumerate().take(start.max(end) + 1).skip(start.min(end))
        {
            let share = if start == end {
                1.0
            } else {
                index.abs_diff(start) as f64 / end.abs_diff(start) as f64
            };
            *sample = value(self.from[1] + share * (self.at[1] - self.from[1]));
        }
    }
}
