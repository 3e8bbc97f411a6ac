//! A trained classifier of any system.

use serde::{Deserialize, Serialize};

use super::belief::Stack;
use super::competition::Layer;
use super::converted::Converted;
use super::dataset::count_images;
use super::dendritic::Trees;
use super::tempotron::Tempotrons;
use super::{Cost, Dataset, Image, Options, Training, best, file, sdnn};
use crate::{Error, Result, limits};

/// A network that can be run and stored.
pub(super) trait Reader {
    /// A score for each class. The highest is the answer.
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32>;
    /// The options that it was made with, as far as they show.
    fn options(&self) -> Options;
    /// Whether its parts fit each other and this many classes, as a damaged file's might not.
    fn is_whole(&self, classes: usize) -> bool;
}

/// The systems other than the SDNN. Files hold a variant's position.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each holds its module's network")]
pub enum Network {
    Dendritic(Trees),
    Tempotron(Tempotrons),
    Competition(Layer),
    Belief(Stack),
    Converted(Converted),
}

impl Network {
    fn reader(&self) -> &dyn Reader {
        match self {
            Self::Dendritic(network) => network,
            Self::Tempotron(network) => network,
            Self::Competition(network) => network,
            Self::Belief(network) => network,
            Self::Converted(network) => network,
        }
    }
}

/// A trained network and its labels.
#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "there are never many")]
pub enum Classifier {
    /// It holds its labels itself.
    Sdnn(sdnn::Classifier),
    /// With its labels, rising.
    Other(Network, Vec<u8>),
}

impl From<sdnn::Classifier> for Classifier {
    fn from(classifier: sdnn::Classifier) -> Self {
        Self::Sdnn(classifier)
    }
}

impl Classifier {
    /// The labels that it knows, rising.
    pub fn classes(&self) -> &[u8] {
        match self {
            Self::Sdnn(classifier) => classifier.classes(),
            Self::Other(_, labels) => labels,
        }
    }

    /// The options that it was made with, as far as they show.
    pub fn options(&self) -> Options {
        match self {
            Self::Sdnn(classifier) => classifier.options(),
            Self::Other(network, _) => network.reader().options(),
        }
    }

    /// Each class's score for an image. The work is added to `cost`.
    pub fn scores(&mut self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        match self {
            Self::Sdnn(classifier) => {
                let scores = classifier.scores(image);
                classifier.count_last(image, cost);
                scores
            }
            Self::Other(network, _) => network.reader().scores(image, cost),
        }
    }

    /// The label with the highest score.
    pub fn read(&mut self, image: &Image, cost: &mut Cost) -> u8 {
        let class = best(&self.scores(image, cost));
        self.classes()[class]
    }

    /// The SDNN, if it is one.
    pub fn sdnn(&self) -> Option<&sdnn::Classifier> {
        if let Self::Sdnn(classifier) = self { Some(classifier) } else { None }
    }

    /// The bytes of its file.
    pub fn save(&self) -> Vec<u8> {
        match self {
            Self::Sdnn(classifier) => classifier.save(),
            Self::Other(network, labels) => file::write(file::OTHER, &(labels, network)),
        }
    }

    /// Whether a file claims to be one.
    pub fn is_saved_in(bytes: &[u8]) -> bool {
        bytes.starts_with(file::MAGIC)
    }

    /// Reads a file. Errors call it `name`.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self> {
        let (version, body) = file::open(name, bytes)?;
        if version == file::SDNN {
            return sdnn::Classifier::load(name, bytes).map(Self::Sdnn);
        }
        let is_whole = |(labels, network): &(Vec<u8>, Network)| {
            (2..=limits::CLASSES).contains(&labels.len())
                && network.reader().is_whole(labels.len())
                && network.reader().options().check().is_ok()
        };
        let (labels, network) =
            file::read(version, body).filter(is_whole).ok_or_else(|| file::damaged(name))?;
        Ok(Self::Other(network, labels))
    }
}

/// Learns to label images, and labels them.
#[derive(Debug, Clone)]
pub struct DigitClassifier {
    options: Options,
    trained: Option<Classifier>,
    cost: Cost,
}

impl DigitClassifier {
    /// Checks the options.
    pub fn new(options: Options) -> Result<Self> {
        options.check().map(|()| Self { options, trained: None, cost: Cost::default() })
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let trained = Classifier::load("model", bytes)?;
        Ok(Self { options: trained.options(), trained: Some(trained), cost: Cost::default() })
    }

    /// Starts afresh. After an error it knows what it knew before.
    pub fn train(&mut self, data: Dataset) -> Result<()> {
        let mut training = Training::new(self.options, data)?;
        training.run();
        self.trained = training.classifier();
        Ok(())
    }

    /// A label for each image.
    pub fn decode(&mut self, images: &[u8]) -> Result<Vec<u8>> {
        let count = count_images(images.len())?;
        let (trained, mut cost) = (self.trained.as_mut().ok_or_else(untrained)?, Cost::default());
        let labels = images.as_chunks().0.iter().map(|image| trained.read(image, &mut cost));
        let labels = labels.collect();
        self.cost = cost.per(count);
        Ok(labels)
    }

    /// The mean work for an image in the last call of [`Self::decode`].
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The bytes of its file.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.trained.as_ref().map(Classifier::save).ok_or_else(untrained)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        (self.trained, self.cost) = (None, Cost::default());
    }
}

fn untrained() -> Error {
    Error::new("classifier", "it has not been trained; call train or load first")
}
