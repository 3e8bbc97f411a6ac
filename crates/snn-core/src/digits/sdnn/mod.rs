//! A deep network that learns by STDP (Kheradpisheh et al. 2018).
//!
//! ```text
//! image -> contrast -> latency code -> layer 1 -> pooling -> layer 2 -> pooling -> linear read-out
//! ```
//!
//! The layers learn one after the other, without labels. The read-out uses labels.

mod classifier;
mod encoder;
pub mod errand;
mod layer;
mod pupil;
mod readout;
#[cfg(test)]
mod reference;
mod retina;
mod summing;
mod training;

pub use classifier::Classifier;
pub use encoder::{Encoder, POOLED, Response};
pub(super) use layer::GROUP;
pub use layer::Spike;
pub use training::{Stage, Training};

use super::{Dataset, Options, PIXELS, SIDE, Variant};

/// The time steps in which an image's spikes are sent.
pub const STEPS: usize = 30;
/// The width and height of a kernel.
pub const WINDOW: usize = 5;
