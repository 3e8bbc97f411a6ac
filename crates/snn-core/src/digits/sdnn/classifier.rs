//! A trained SDNN.

use serde::{Deserialize, Serialize};

use super::encoder::{Encoder, Layers};
use super::readout::Readout;
use super::{Options, PIXELS};
use crate::digits::{Cost, file};
use crate::{Error, Result};

/// The body of its file.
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

    /// Adds the work for the last image that was scored.
    pub(in crate::digits) fn count_last(&self, image: &[u8; PIXELS], cost: &mut Cost) {
        self.encoder.count_last(image, cost);
        cost.multiply_adds += self.readout.weights.len() as f64;
        cost.ordinary_multiply_adds += self.readout.weights.len() as f64;
    }

    pub(in crate::digits) fn options(&self) -> Options {
        let [first, second] = [0, 1].map(|layer| self.encoder.maps(layer) as u32);
        Options { maps: (first, second), variant: self.encoder.variant(), ..Options::default() }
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
        file::write(file::SDNN, &stored)
    }

    /// Reads a file. Errors call it `name`.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self> {
        let (version, body) = file::open(name, bytes)?;
        if version != file::SDNN {
            return Err(Error::new(
                name,
                "it holds another kind of network than the deep STDP one",
            ));
        }
        let damaged = || file::damaged(name);
        let Stored { layers, readout, curves } = file::read(version, body).ok_or_else(damaged)?;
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
