//! Reads handwritten digits with a deep network that learns by STDP (Kheradpisheh et al. 2018).
//!
//! ```text
//! image -> contrast -> latency code -> layer 1 -> pooling -> layer 2 -> pooling -> linear read-out
//! ```
//!
//! The layers learn one after the other, without labels. The read-out uses labels.

mod classifier;
mod dataset;
pub mod drawing;
mod encoder;
pub mod errand;
pub mod idx;
mod layer;
mod options;
mod pupil;
mod readout;
#[cfg(test)]
mod reference;
mod retina;
mod summing;
mod training;

pub use classifier::{Classifier, DigitClassifier};
pub use dataset::Dataset;
pub use encoder::{Encoder, POOLED, Response};
pub use layer::Spike;
pub use options::{Options, System, Variant};
pub use training::{Stage, Training};

/// An image's width and height.
pub const SIDE: usize = 28;
/// The bytes of an image, row by row from the top. 0 is background and 255 full ink.
pub const PIXELS: usize = SIDE * SIDE;
/// The time steps in which an image's spikes are sent.
pub const STEPS: usize = 30;
/// The width and height of a kernel.
pub const WINDOW: usize = 5;
