//! Any system's training, in small steps.

use super::classifier::{Classifier, Network};
use super::syllabus::Syllabus;
use super::{Dataset, Options, System, belief, competition, converted, dendritic, sdnn, tempotron};
use crate::Result;

/// A network that is learning.
pub(super) trait Pupil {
    /// Does about one image's worth of work.
    fn step(&mut self);
    /// What it is doing and how far that has come, or `None` when it has finished.
    fn progress(&self) -> Option<(&'static str, f64)>;
    /// As it is at this moment.
    fn network(&self) -> Network;
}

/// A classifier in training.
pub struct Training(Kind);

enum Kind {
    Sdnn(Box<sdnn::Training>),
    /// With its labels.
    Other(Box<dyn Pupil>, Vec<u8>),
}

impl Training {
    /// Checks the options and the data.
    pub fn new(options: Options, data: Dataset) -> Result<Self> {
        options.check()?;
        data.check_classes()?;
        let labels = data.classes();
        let syllabus = |data| Syllabus::new(data, options.seed, options.passes());
        let pupil: Box<dyn Pupil> = match options.system {
            System::Sdnn => {
                return Ok(Self(Kind::Sdnn(sdnn::Training::new(options, data)?.into())));
            }
            System::Dendritic => Box::new(dendritic::Rewiring::new(&options, syllabus(data))?),
            System::Tempotron => Box::new(tempotron::Drill::new(&options, syllabus(data))),
            System::Querlioz | System::DiehlCook => {
                Box::new(competition::Upbringing::new(&options, syllabus(data)))
            }
            System::Dbn => Box::new(belief::Stacking::new(&options, syllabus(data))),
            System::ConvertedCnn => Box::new(converted::Descent::new(&options, syllabus(data))),
        };
        Ok(Self(Kind::Other(pupil, labels)))
    }

    /// What it is doing and how far that has come from 0 to 1, or `None` when it has finished.
    pub fn progress(&self) -> Option<(&'static str, f64)> {
        match &self.0 {
            Kind::Sdnn(training) => Some((training.stage().describe()?, training.progress())),
            Kind::Other(pupil, _) => pupil.progress(),
        }
    }

    /// Does about one image's worth of work.
    pub fn step(&mut self) {
        match &mut self.0 {
            Kind::Sdnn(training) => training.step(),
            Kind::Other(pupil, _) if pupil.progress().is_some() => pupil.step(),
            Kind::Other(..) => {}
        }
    }

    /// Does all that is left.
    pub fn run(&mut self) {
        while self.progress().is_some() {
            self.step();
        }
    }

    /// The classifier as it is at this moment. An SDNN has none until it has finished.
    pub fn classifier(&self) -> Option<Classifier> {
        match &self.0 {
            Kind::Sdnn(training) => training.classifier().map(Classifier::from),
            Kind::Other(pupil, labels) => Some(Classifier::Other(pupil.network(), labels.clone())),
        }
    }

    /// An SDNN's own training.
    pub fn sdnn(&self) -> Option<&sdnn::Training> {
        if let Kind::Sdnn(training) = &self.0 { Some(training) } else { None }
    }

    /// The same, to share out its work.
    pub fn sdnn_mut(&mut self) -> Option<&mut sdnn::Training> {
        if let Kind::Sdnn(training) = &mut self.0 { Some(training) } else { None }
    }
}
