//! What a figure is.

use serde::Serialize;
use snn_core::digits::sdnn::Training;
use snn_core::speech::Sound;
use snn_core::{Result, Scene};
use snn_plot::{Picture, Rect};

use crate::action::{Action, File, Menu};
use crate::gesture::Gesture;
use crate::settings::Settings;

/// Below this width in CSS pixels a figure stacks its panels. The page's CSS has the same number.
const NARROW_BELOW: f64 = 560.0;

/// A model, run and pictured.
pub(crate) trait Figure: Sized + 'static {
    type Settings: Settings;
    const ABOUT: About;
    /// For a figure that is a scene, the scene as the sandbox should open it.
    const SCENE: Option<fn(&Self) -> Scene> = None;

    /// The run at time 0.
    fn start(settings: &Self::Settings, seed: u64) -> Result<Self>;

    /// Takes new settings while running and says so. Otherwise the host starts it afresh.
    fn retune(&mut self, _settings: &Self::Settings) -> Result<bool> {
        Ok(false)
    }

    /// Runs on for `ms`. How the time is sliced must not change the result.
    /// A task's error is told and stops nothing.
    fn advance(&mut self, _settings: &Self::Settings, _ms: f64) -> Result<()> {
        Ok(())
    }

    /// Whether a job has ended.
    fn is_finished(&self) -> bool {
        false
    }

    /// Answers the pointer. What it writes to `settings` reaches the controls and the link.
    fn gesture(&mut self, _settings: &mut Self::Settings, _gesture: &Gesture) -> Result<()> {
        Ok(())
    }

    /// Its own buttons, as they are now.
    fn actions(&self, _settings: &Self::Settings) -> Vec<Action> {
        Vec::new()
    }

    /// Answers a button, as [`Self::gesture`] answers the pointer. An error is told and stops nothing.
    fn press(&mut self, _settings: &mut Self::Settings, _label: &str) -> Result<()> {
        Ok(())
    }

    /// Takes the reader's files, through a button or, without a label, dropped. An error loses nothing.
    fn open(&mut self, _settings: &Self::Settings, _label: &str, _files: &[File]) -> Result<()> {
        Ok(())
    }

    /// Its own menus, as they are now.
    fn menus(&self) -> Vec<Menu> {
        Vec::new()
    }

    /// Answers a menu with one of its options.
    fn choose(&mut self, _label: &str, _option: usize) -> Result<()> {
        Ok(())
    }

    /// The file that its Save button gives.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// What a button plays.
    fn sound(&self, _settings: &Self::Settings, _label: &str) -> Sound {
        Sound::default()
    }

    /// Takes the microphone's latest samples.
    fn hear(&mut self, _sound: &Sound) -> Result<()> {
        Ok(())
    }

    /// The site's files that it is waiting for. Its time stands still until they have come.
    fn wants(&self) -> Vec<String> {
        Vec::new()
    }

    /// Takes them.
    fn supply(&mut self, _files: &[File]) -> Result<()> {
        Ok(())
    }

    /// A training that other workers may help with.
    fn training(&mut self) -> Option<&mut Training> {
        None
    }

    /// All the data, unthinned.
    fn picture(&self, settings: &Self::Settings, view: &View) -> Picture;
}

/// What the page needs to know of a figure before it runs.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct About {
    /// What it shows, for a reader who cannot see it.
    pub summary: &'static str,
    /// In CSS pixels: with its panels side by side, and stacked.
    pub heights: [u32; 2],
    /// Whether the seed matters.
    pub is_random: bool,
    /// `None` for a figure that does not move.
    pub clock: Option<Clock>,
}

impl About {
    /// A figure that neither moves nor depends on the seed.
    pub(crate) const fn still(heights: [u32; 2], summary: &'static str) -> Self {
        Self { summary, heights, is_random: false, clock: None }
    }

    /// The same with a seed.
    pub(crate) const fn random(self) -> Self {
        Self { is_random: true, ..self }
    }

    /// The same as a [`Pace::Task`]. Its clock counts real ms.
    pub(crate) const fn task(self) -> Self {
        self.moving(Pace::Task, 1.0, 1.0, 0.0)
    }

    /// The same with a clock.
    pub(crate) const fn moving(self, pace: Pace, speed: f64, step: f64, opens_at: f64) -> Self {
        Self { clock: Some(Clock { pace, speed, step, opens_at }), ..self }
    }
}

/// How time passes in a figure. Times are simulated ms.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Clock {
    /// What kind of run it is.
    pub pace: Pace,
    /// Simulated time per real time, unless the reader changes it.
    pub speed: f64,
    /// What the Step button advances.
    pub step: f64,
    /// Where it opens: a moment that teaches even if the reader has asked for no motion.
    pub opens_at: f64,
}

/// The kinds of run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Time wraps around at this period, and new settings keep the moment.
    Loop(f64),
    /// It goes on for ever.
    Live,
    /// It ends. If the reader started it, it goes on out of sight.
    Job,
    /// Heavy work, which its own buttons start, on a worker of its own. It goes on out of sight.
    Task,
}

/// Where and when a picture is wanted.
pub(crate) struct View {
    pub area: Rect,
    pub time: f64,
    /// Whether the whole picture is narrow.
    is_narrow: bool,
}

impl View {
    pub fn new(area: Rect, time: f64) -> Self {
        Self { area, time, is_narrow: area.width() < NARROW_BELOW }
    }

    pub fn is_narrow(&self) -> bool {
        self.is_narrow
    }

    /// Equal parts by rows, in `columns[0]` columns or on a narrow screen in `columns[1]`.
    pub fn tiles(&self, count: usize, columns: [usize; 2]) -> impl Iterator<Item = Rect> {
        let (area, columns) = (self.area, columns[usize::from(self.is_narrow())]);
        let size = [area.width() / columns as f64, area.height() / count.div_ceil(columns) as f64];
        let corner = move |column: usize, row: usize| {
            [area.left + size[0] * column as f64, area.top + size[1] * row as f64].map(f64::round)
        };
        (0..count).map(move |at| {
            Rect::spanning(
                corner(at % columns, at / columns),
                corner(at % columns + 1, at / columns + 1),
            )
        })
    }

    /// The same moment in a part of the picture.
    pub fn part(&self, area: Rect) -> Self {
        Self { area, ..*self }
    }

    /// Two parts: side by side with the first taking `beside` of the width, or on a narrow
    /// screen stacked with the first taking `above` of the height.
    pub fn split(&self, beside: f64, above: f64) -> [Rect; 2] {
        if self.is_narrow() {
            self.area.rows([above, 1.0 - above])
        } else {
            self.area.columns([beside, 1.0 - beside])
        }
    }
}
