//! Seven spiking networks that learn to read handwritten digits. [`System`] lists them, and
//! [`DigitClassifier`] trains and runs any of them.

pub mod belief;
mod classifier;
pub mod competition;
pub mod converted;
mod cost;
mod dataset;
pub mod dendritic;
pub mod drawing;
mod file;
pub mod idx;
mod options;
mod rate_code;
pub mod sdnn;
mod syllabus;
pub mod tempotron;
mod training;
mod weights;

pub use classifier::{Classifier, DigitClassifier, Network};
pub use cost::Cost;
pub use dataset::Dataset;
pub use options::{Options, System, Variant, Vote};
pub use training::Training;
pub use weights::Weights;

/// An image's width and height.
pub const SIDE: usize = 28;
/// The bytes of an image, row by row from the top. 0 is background and 255 full ink.
pub const PIXELS: usize = SIDE * SIDE;

/// See [`PIXELS`].
pub type Image = [u8; PIXELS];

/// The index of the first of the highest scores.
pub fn best(scores: &[f32]) -> usize {
    (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

/// Turns scores into probabilities.
fn softmax(scores: &mut [f32]) {
    let highest = scores[best(scores)];
    scores.iter_mut().for_each(|score| *score = libm::expf((*score - highest).max(-30.0)));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}
