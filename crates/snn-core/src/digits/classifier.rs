//! A trained classifier, and its file.
//!
//! A file is [`MAGIC`], a version byte, the CRC-32 of the rest, and then [`Stored`] in postcard.

use serde::{Deserialize, Serialize};

use super::dataset::count_images;
use super::encoder::{Encoder, Layers};
use super::readout::Readout;
use super::{Dataset, Options, PIXELS, Training};
use crate::{Error, Result};

const MAGIC: &[u8] = b"SNN digits\n";
const VERSION: u8 = 1;

/// postcard stores fields and variants by position, so no type in here may change within a version.
#[derive(Serialize, Deserialize)]
struct Stored {
    layers: Layers,
    readout: Readout,
    curves: [Vec<[f64; 2]>; 2],
}

/// Trained layers and their read-out.
#[derive(Debug, Clone)]
pub struct Classifier {
    /// The layers.
    pub encoder: Encoder,
    pub(super) readout: Readout,
    /// For each layer, `[images, convergence index]` as it learned.
    pub curves: [Vec<[f64; 2]>; 2],
}

impl Classifier {
    /// The labels that it knows, rising.
    pub fn classes(&self) -> &[u8] {
        &self.readout.classes
    }

    /// Each class's score for an image.
    pub fn scores(&mut self, image: &[u8; PIXELS]) -> Vec<f32> {
        let mut features = Vec::with_capacity(self.encoder.feature_count());
        self.encoder.encode(image, &mut features);
        self.readout.scores(&features)
    }

    /// The label with the highest score.
    pub fn read(&mut self, image: &[u8; PIXELS]) -> u8 {
        let scores = self.scores(image).into_iter().zip(self.classes());
        scores.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, &label)| label)
    }

    /// Each class's score after each of an image's time steps. A positive score says yes.
    pub fn scores_by_step(&mut self, image: &[u8; PIXELS]) -> Vec<Vec<f32>> {
        let response = self.encoder.respond(image).clone();
        let scores = |step: usize| {
            let mut features = Vec::new();
            match self.encoder.layers.variant {
                super::Variant::Pixels => self.encoder.encode(image, &mut features),
                _ => self.encoder.encode_first(response.pooled_by(step).len(), &mut features),
            }
            self.readout.scores(&features)
        };
        (0..super::STEPS).map(scores).collect()
    }

    /// The bytes of its file.
    pub fn save(&self) -> Vec<u8> {
        let stored = Stored {
            layers: self.encoder.layers.clone(),
            readout: self.readout.clone(),
            curves: self.curves.clone(),
        };
        let body = postcard::to_stdvec(&stored).unwrap_or_default();
        [MAGIC, &[VERSION], &checksum(&body), &body].concat()
    }

    /// Whether a file claims to be one.
    pub fn is_saved_in(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads a file. Errors call it `name`.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self> {
        let refuse = |problem: &str| Error::new(name, problem);
        let damaged = || refuse("the file is damaged or cut short");
        let rest = bytes
            .strip_prefix(MAGIC)
            .ok_or_else(|| refuse("this is not a saved digit classifier"))?;
        let (&[version, ref sum @ ..], body) = rest.split_first_chunk::<5>().ok_or_else(damaged)?;
        if version != VERSION {
            return Err(refuse(&format!(
                "the file has version {version}, but this release reads version {VERSION}"
            )));
        }
        let stored = (checksum(body) == *sum).then(|| postcard::from_bytes(body).ok()).flatten();
        let Stored { layers, readout, curves } = stored.ok_or_else(damaged)?;
        layers.check()?;
        let classes = readout.classes.len();
        let fits = (2..=crate::limits::CLASSES).contains(&classes)
            && readout.biases.len() == classes
            && readout.weights.len() == classes * layers.feature_count()
            && readout.weights.iter().chain(&readout.biases).all(|weight| weight.abs() < 1e6)
            && curves.iter().flatten().flatten().all(|value| value.is_finite());
        fits.then(|| Self { encoder: Encoder::new(layers), readout, curves }).ok_or_else(damaged)
    }
}

pub(super) fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Learns to label images, and labels them.
#[derive(Debug, Clone)]
pub struct DigitClassifier {
    options: Options,
    trained: Option<Classifier>,
}

impl DigitClassifier {
    /// Checks the options.
    pub fn new(options: Options) -> Result<Self> {
        options.check().map(|()| Self { options, trained: None })
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let trained = Classifier::load("model", bytes)?;
        let [first, second] = [0, 1].map(|layer| trained.encoder.maps(layer) as u32);
        let options = Options {
            maps: (first, second),
            variant: trained.encoder.layers.variant,
            ..Options::default()
        };
        Ok(Self { options, trained: Some(trained) })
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
        count_images(images.len())?;
        let trained = self.trained.as_mut().ok_or_else(untrained)?;
        Ok(images.as_chunks().0.iter().map(|image| trained.read(image)).collect())
    }

    /// The bytes of its file.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.trained.as_ref().map(Classifier::save).ok_or_else(untrained)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.trained = None;
    }
}

fn untrained() -> Error {
    Error::new("classifier", "it has not been trained; call train or load first")
}
