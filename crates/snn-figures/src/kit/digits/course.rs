//! A classifier's way from its first weights to its test score.

use std::rc::Rc;

use snn_core::Result;
use snn_core::digits::{Classifier, Dataset, Encoder, Options, Stage, Training};

enum Pupil {
    Learning(Box<Training>),
    Trained(Box<Classifier>),
}

pub struct Course {
    pupil: Pupil,
    pub test: Rc<Dataset>,
    /// For each test image so far.
    pub answers: Vec<u8>,
    /// Clock time that has not been spent.
    credit: f64,
}

impl Course {
    pub fn new(options: Options, training: Dataset, test: Rc<Dataset>) -> Result<Self> {
        Ok(Self::of(Pupil::Learning(Box::new(Training::new(options, training)?)), test))
    }

    /// Only the test.
    pub fn testing(classifier: Classifier, test: Rc<Dataset>) -> Self {
        Self::of(Pupil::Trained(Box::new(classifier)), test)
    }

    fn of(pupil: Pupil, test: Rc<Dataset>) -> Self {
        Self { pupil, test, answers: Vec::new(), credit: 0.0 }
    }

    /// If it `is_watched`, layer 1 is slowed down enough for its kernels to be seen forming.
    pub fn advance(&mut self, ms: f64, is_watched: bool) {
        self.credit += ms;
        while self.credit > 0.0 && !self.is_finished() {
            // These are below the real costs in ms, so the processor sets the pace.
            self.credit -= match self.training().map(|training| training.stage()) {
                Some(Stage::Layer(0)) if is_watched => 0.3,
                Some(Stage::Layer(_)) => 0.05,
                Some(Stage::Readout) => 0.004,
                _ => 0.03,
            };
            self.step();
        }
    }

    fn step(&mut self) {
        match &mut self.pupil {
            Pupil::Learning(training) => match training.classifier() {
                Some(classifier) => self.pupil = Pupil::Trained(Box::new(classifier)),
                None => training.step(),
            },
            Pupil::Trained(classifier) => {
                self.answers.push(classifier.read(&self.test.images()[self.answers.len()]))
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.classifier().is_some() && self.answers.len() == self.test.labels().len()
    }

    pub fn training(&mut self) -> Option<&mut Training> {
        if let Pupil::Learning(training) = &mut self.pupil { Some(training) } else { None }
    }

    pub fn classifier(&self) -> Option<&Classifier> {
        if let Pupil::Trained(classifier) = &self.pupil { Some(classifier) } else { None }
    }

    /// The layers as they are now, and their convergence curves.
    pub fn layers(&self) -> (Encoder, &[Vec<[f64; 2]>; 2]) {
        match &self.pupil {
            Pupil::Learning(training) => (training.snapshot(), training.curves()),
            Pupil::Trained(classifier) => (classifier.encoder.clone(), &classifier.curves),
        }
    }

    /// What it is doing, and how far that has come from 0 to 1.
    pub fn progress(&self) -> (&'static str, f64) {
        let Pupil::Learning(training) = &self.pupil else {
            return (
                "testing on unseen images",
                self.answers.len() as f64 / self.test.labels().len().max(1) as f64,
            );
        };
        let doing = match training.stage() {
            Stage::Layer(0) => "layer 1 learns, without labels",
            Stage::Layer(_) => "layer 2 learns, without labels",
            Stage::Features => "running the training images",
            Stage::Readout | Stage::Done => "the read-out learns, with labels",
        };
        (doing, training.progress())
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
