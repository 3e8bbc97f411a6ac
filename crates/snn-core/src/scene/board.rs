//! What the sandbox shows of a scene. The engine ignores it.

use serde::{Deserialize, Serialize};

use super::Scene;
use crate::Result;
use crate::error::check_range;

/// How far from the origin something may stand, in pixels at the usual zoom.
const REACH: f64 = 1e6;

/// Text on the sandbox's stage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// Plain text, of up to 2,000 characters.
    pub text: String,
    /// Its top left corner, with y running down.
    pub at: [f64; 2],
}

/// How a scene is best watched.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Playback {
    /// Simulated time per real time. Default 0.02.
    pub speed: f64,
    /// The ms that the plots span. Default 200.
    pub window: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 0.02, window: 200.0 }
    }
}

impl Scene {
    pub(super) fn check_board(&self) -> Result<()> {
        let place = |field: String, at: [f64; 2]| {
            at.iter().try_for_each(|&x| check_range(&field, x, -REACH..=REACH, "px"))
        };
        for (index, population) in self.populations.iter().enumerate() {
            population.at.map_or(Ok(()), |at| place(format!("populations[{index}].at"), at))?;
        }
        for (index, Note { text, at }) in self.notes.iter().enumerate() {
            place(format!("notes[{index}].at"), *at)?;
            check_range(
                format_args!("notes[{index}].text"),
                text.chars().count() as f64,
                0.0..=2000.0,
                "characters long",
            )?;
        }
        let Playback { speed, window } = self.playback.unwrap_or_default();
        check_range("playback.speed", speed, 1e-4..=1e3, "")?;
        check_range("playback.window", window, 1.0..=1e5, "ms")
    }
}
