//! The seven systems, their shipped models, and the scores that were measured on those.

use std::collections::BTreeMap;

use serde::Deserialize;
use snn_core::Error;
use snn_core::digits::{Classifier, Cost, System};

use crate::prelude::*;
use crate::settings::Choice;

choices!(Learner {
    Dendritic = "Dendritic neurons",
    Tempotron = "Tempotrons",
    Querlioz = "Memristive STDP",
    Dbn = "Belief network",
    DiehlCook = "Diehl and Cook",
    Sdnn = "Deep STDP",
    ConvertedCnn = "Converted CNN",
});

impl Learner {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::OPTIONS.iter().map(|option| option.0)
    }

    pub fn name(self) -> &'static str {
        Self::OPTIONS[self as usize].2
    }

    pub fn system(self) -> System {
        match self {
            Self::Dendritic => System::Dendritic,
            Self::Tempotron => System::Tempotron,
            Self::Querlioz => System::Querlioz,
            Self::Dbn => System::Dbn,
            Self::DiehlCook => System::DiehlCook,
            Self::Sdnn => System::Sdnn,
            Self::ConvertedCnn => System::ConvertedCnn,
        }
    }

    fn key(self) -> String {
        serde_json::to_string(&self.system()).unwrap_or_default().replace('"', "")
    }

    fn path(self) -> String {
        format!("models/{}.snn", self.key())
    }
}

/// The shipped models that have been loaded.
#[derive(Default)]
pub struct Models(pub [Option<Classifier>; 7]);

impl Models {
    pub fn missing(&self, learner: Learner) -> Option<String> {
        self.0[learner as usize].is_none().then(|| learner.path())
    }

    pub fn supply(&mut self, files: &[File]) -> Result<()> {
        for learner in Learner::all() {
            if let Some(file) = files.iter().find(|file| file.name == learner.path()) {
                self.0[learner as usize] = Some(Classifier::load(&file.name, &file.bytes)?);
            }
        }
        Ok(())
    }
}

/// A shipped model on all the test digits.
#[derive(Deserialize)]
pub struct Score {
    pub published: Option<f64>,
    pub accuracy: f64,
    pub cost: Cost,
}

/// `cargo xtask reproduce learners` writes them, and a browser test measures them again.
#[derive(Default)]
pub struct Scores(BTreeMap<String, Score>);

const SCORES: &str = "models/scores.json";

impl Scores {
    pub fn missing(&self) -> Option<String> {
        self.0.is_empty().then(|| SCORES.into())
    }

    pub fn supply(&mut self, files: &[File]) -> Result<()> {
        if let Some(file) = files.iter().find(|file| file.name == SCORES) {
            self.0 =
                serde_json::from_slice(&file.bytes).map_err(|error| Error::new(SCORES, error))?;
        }
        Ok(())
    }

    pub fn of(&self, learner: Learner) -> Option<&Score> {
        self.0.get(&learner.key())
    }

    /// A linear classifier on the pixels.
    pub fn linear(&self) -> Option<&Score> {
        self.0.get("pixels")
    }
}
