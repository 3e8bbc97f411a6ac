//! Hides a figure's own types, so that the host is compiled once for all figures.

use snn_core::digits::sdnn::Training;
use snn_core::speech::Sound;
use snn_core::{Error, Result, Scene};
use snn_plot::Picture;

use crate::action::{Action, File, Menu};
use crate::figure::{About, Figure, View};
use crate::gesture::Gesture;
use crate::parameter::{Parameter, Values};
use crate::settings::Settings;

/// A [`Figure`] with its settings.
pub(crate) trait Run {
    fn retune(&mut self, values: &Values) -> Result<bool>;
    fn advance(&mut self, ms: f64) -> Result<()>;
    fn is_finished(&self) -> bool;
    /// Returns the values as the gesture wants them.
    fn gesture(&mut self, values: &Values, gesture: &Gesture) -> Result<Values>;
    fn actions(&self) -> Vec<Action>;
    fn press(&mut self, values: &Values, label: &str) -> Result<Values>;
    fn open(&mut self, label: &str, files: &[File]) -> Result<()>;
    fn menus(&self) -> Vec<Menu>;
    fn choose(&mut self, label: &str, option: usize) -> Result<()>;
    fn save(&self) -> Option<Vec<u8>>;
    fn sound(&self, label: &str) -> Sound;
    fn hear(&mut self, sound: &Sound) -> Result<()>;
    fn wants(&self) -> Vec<String>;
    fn supply(&mut self, files: &[File]) -> Result<()>;
    fn training(&mut self) -> Option<&mut Training>;
    fn scene(&self) -> Option<Scene>;
    fn picture(&self, view: &View) -> Picture;
}

pub(crate) fn start<F: Figure>(values: &Values, seed: u64) -> Result<Box<dyn Run>> {
    let settings = read(values)?;
    Ok(Box::new(Running { figure: F::start(&settings, seed)?, settings }))
}

/// Holds a run's place, and no memory.
pub(crate) fn nothing() -> Box<dyn Run> {
    struct Nothing;
    impl Settings for Nothing {
        fn parameters() -> Vec<Parameter> {
            Vec::new()
        }
        fn from_values(_: &Values) -> Option<Self> {
            Some(Self)
        }
        fn to_values(&self) -> Values {
            Values::new()
        }
    }
    impl Figure for Nothing {
        type Settings = Self;
        const ABOUT: About = About::still([0; 2], "");
        fn start(_: &Self, _: u64) -> Result<Self> {
            Ok(Self)
        }
        fn picture(&self, _: &Self, _: &View) -> Picture {
            Picture::default()
        }
    }
    Box::new(Running { figure: Nothing, settings: Nothing })
}

fn read<S: Settings>(values: &Values) -> Result<S> {
    S::from_values(values).ok_or_else(|| Error::new("settings", "they do not fit this figure"))
}

struct Running<F: Figure> {
    figure: F,
    settings: F::Settings,
}

impl<F: Figure> Run for Running<F> {
    fn retune(&mut self, values: &Values) -> Result<bool> {
        let settings = read(values)?;
        let is_applied = self.figure.retune(&settings)?;
        if is_applied {
            self.settings = settings;
        }
        Ok(is_applied)
    }

    fn advance(&mut self, ms: f64) -> Result<()> {
        self.figure.advance(&self.settings, ms)
    }

    fn is_finished(&self) -> bool {
        self.figure.is_finished()
    }

    fn gesture(&mut self, values: &Values, gesture: &Gesture) -> Result<Values> {
        let mut settings = read(values)?;
        self.figure.gesture(&mut settings, gesture)?;
        Ok(settings.to_values())
    }

    fn actions(&self) -> Vec<Action> {
        self.figure.actions(&self.settings)
    }

    fn press(&mut self, values: &Values, label: &str) -> Result<Values> {
        let mut settings = read(values)?;
        self.figure.press(&mut settings, label)?;
        Ok(settings.to_values())
    }

    fn open(&mut self, label: &str, files: &[File]) -> Result<()> {
        self.figure.open(&self.settings, label, files)
    }

    fn menus(&self) -> Vec<Menu> {
        self.figure.menus()
    }

    fn choose(&mut self, label: &str, option: usize) -> Result<()> {
        self.figure.choose(label, option)
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.figure.save()
    }

    fn hear(&mut self, sound: &Sound) -> Result<()> {
        self.figure.hear(sound)
    }

    fn sound(&self, label: &str) -> Sound {
        self.figure.sound(&self.settings, label)
    }

    fn wants(&self) -> Vec<String> {
        self.figure.wants()
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.figure.supply(files)
    }

    fn training(&mut self) -> Option<&mut Training> {
        self.figure.training()
    }

    fn scene(&self) -> Option<Scene> {
        F::SCENE.map(|scene| scene(&self.figure))
    }

    fn picture(&self, view: &View) -> Picture {
        self.figure.picture(&self.settings, view)
    }
}
