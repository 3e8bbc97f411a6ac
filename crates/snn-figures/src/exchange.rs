//! What the page and a figure's session say to each other.

use serde::{Deserialize, Serialize};
use snn_plot::{Grip, Reading, Rect};

use crate::action::{Action, Menu};
use crate::gesture::Phase;
use crate::parameter::Values;

/// All that the reader has chosen. The page owns it, so it survives the loss of a worker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Setup {
    /// Decides everything random.
    pub seed: u32,
    /// A parameter that is left out has its default.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Value>"))]
    pub values: Values,
}

impl Default for Setup {
    fn default() -> Self {
        Self { seed: 1, values: Values::new() }
    }
}

/// A pointer event in CSS pixels.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Pointer {
    /// What it does.
    pub phase: Phase,
    /// From the picture's top left.
    pub at: [f64; 2],
}

/// What has happened on the page since the last frame.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Request {
    /// The picture's size in CSS pixels.
    pub size: [f64; 2],
    /// Device pixels per CSS pixel.
    pub ratio: f64,
    /// The reader's present choices.
    pub setup: Setup,
    /// Simulated ms to advance, as far as there is time for.
    pub elapsed: f64,
    /// Whether to go back to time 0 first.
    pub restart: bool,
    /// Whether a ghost is wanted. It is taken when this turns true, before the rest is applied.
    pub pinned: bool,
    /// In order.
    pub pointers: Vec<Pointer>,
    /// The label of a button that was pressed after them.
    #[serde(default)]
    pub pressed: Option<String>,
    /// Where values are to be read.
    #[serde(default)]
    pub hover: Option<[f64; 2]>,
}

/// What the page shows beside a picture.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Frame {
    /// In simulated ms.
    pub time: f64,
    /// The simulated ms that this frame advanced.
    pub advanced: f64,
    /// Whether a job has ended.
    pub is_finished: bool,
    /// Each read-out's label and text.
    pub readouts: Vec<(String, String)>,
    /// The values under the pointer.
    pub reading: Option<Reading>,
    /// The parts that answer the pointer.
    pub grips: Vec<(Rect, Grip)>,
    /// The figure's own buttons.
    pub actions: Vec<Action>,
    /// Its own menus.
    pub menus: Vec<Menu>,
    /// Why a button or a task could not do its work.
    pub refusal: Option<String>,
    /// The site's files that the figure is waiting for.
    pub wants: Vec<String>,
    /// Whether other workers could help.
    pub has_errands: bool,
    /// The values that gestures and buttons have changed.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Value>"))]
    pub edits: Values,
}
