//! A classifier's way from its first weights to its test score.

use std::rc::Rc;

use snn_core::Result;
use snn_core::digits::sdnn::{self, Encoder, Stage};
use snn_core::digits::{Classifier, Cost, Dataset, Options, System, Training, competition};

enum Pupil {
    Learning(Training),
    Trained(Box<Classifier>),
}

pub struct Course {
    pupil: Pupil,
    system: System,
    pub test: Rc<Dataset>,
    /// For each test image so far.
    pub answers: Vec<u8>,
    /// Clock time that has not been spent.
    credit: f64,
}

impl Course {
    pub fn new(options: Options, training: Dataset, test: Rc<Dataset>) -> Result<Self> {
        Ok(Self::of(options.system, Pupil::Learning(Training::new(options, training)?), test))
    }

    /// Only the test.
    pub fn testing(classifier: Classifier, test: Rc<Dataset>) -> Self {
        Self::of(classifier.options().system, Pupil::Trained(Box::new(classifier)), test)
    }

    fn of(system: System, pupil: Pupil, test: Rc<Dataset>) -> Self {
        Self { pupil, system, test, answers: Vec::new(), credit: 0.0 }
    }

    /// If it `is_watched`, kernels and templates are slowed down enough to be seen forming.
    pub fn advance(&mut self, ms: f64, is_watched: bool) {
        self.credit += ms;
        while self.credit > 0.0 && !self.is_finished() {
            let is_forming_templates = self.progress().0 == competition::COMPETING;
            // These are below the real costs in ms, so the processor sets the pace.
            self.credit -= match self.training().map(|training| training.stage()) {
                Some(Stage::Layer(0)) if is_watched => 0.3,
                Some(Stage::Layer(_)) => 0.05,
                Some(Stage::Readout) => 0.004,
                _ if is_watched && is_forming_templates => 0.6,
                _ if self.system == System::ConvertedCnn => 0.2,
                _ if matches!(self.system, System::Sdnn | System::Tempotron) => 0.03,
                _ => 0.08,
            };
            self.step();
        }
    }

    fn step(&mut self) {
        match &mut self.pupil {
            Pupil::Learning(training) => {
                training.step();
                if training.progress().is_none()
                    && let Some(classifier) = training.classifier()
                {
                    self.pupil = Pupil::Trained(Box::new(classifier));
                }
            }
            Pupil::Trained(classifier) => {
                let image = &self.test.images()[self.answers.len()];
                self.answers.push(classifier.read(image, &mut Cost::default()));
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.classifier().is_some() && self.answers.len() == self.test.labels().len()
    }

    pub fn training(&mut self) -> Option<&mut sdnn::Training> {
        if let Pupil::Learning(training) = &mut self.pupil { training.sdnn_mut() } else { None }
    }

    pub fn classifier(&self) -> Option<&Classifier> {
        if let Pupil::Trained(classifier) = &self.pupil { Some(classifier) } else { None }
    }

    /// The classifier as it is now, finished or not.
    pub fn snapshot(&self) -> Option<Classifier> {
        match &self.pupil {
            Pupil::Learning(training) => training.classifier(),
            Pupil::Trained(classifier) => Some((**classifier).clone()),
        }
    }

    /// An SDNN's layers as they are now, and their convergence curves.
    pub fn layers(&self) -> Option<(Encoder, &[Vec<[f64; 2]>; 2])> {
        match &self.pupil {
            Pupil::Learning(training) => training.sdnn().map(|one| (one.snapshot(), one.curves())),
            Pupil::Trained(trained) => trained.sdnn().map(|one| (one.encoder.clone(), &one.curves)),
        }
    }

    /// What it is doing, and how far that has come from 0 to 1.
    pub fn progress(&self) -> (&'static str, f64) {
        let tested = self.answers.len() as f64 / self.test.labels().len().max(1) as f64;
        let learning = if let Pupil::Learning(one) = &self.pupil { one.progress() } else { None };
        learning.unwrap_or(("testing on unseen images", tested))
    }

    /// The index of each test image that it got wrong.
    pub fn mistakes(&self) -> impl Iterator<Item = usize> {
        (0..self.answers.len()).filter(|&image| self.answers[image] != self.test.labels()[image])
    }

    /// In percent, once the test is over.
    pub fn accuracy(&self) -> Option<f64> {
        let is_scored = self.is_finished() && !self.answers.is_empty();
        is_scored
            .then(|| 100.0 - 100.0 * self.mistakes().count() as f64 / self.answers.len() as f64)
    }
}
