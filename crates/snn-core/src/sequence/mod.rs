//! Learning sequences with hidden neurons (Brea, Senn and Pfister 2013).
//!
//! Neurons fire by chance. In training the visible ones `v` are clamped to a target and the hidden
//! ones `h` fire freely; in recall only the first bin is clamped. With `z` for the inputs' traces,
//! `x` for the spikes and `p` for how many were expected,
//!
//! ```text
//! u_i = b_i + sum_j w_ij z_j          s_ij = (x_i - p_i) z_j          P(v, h) = R(v|h) Q(h|v)
//! ```
//!
//! Every rule adds `s_ij` to a visible neuron's weight, and `s_ij` times one global factor, made
//! from `ln R`, to a hidden neuron's.
//!
//! ```
//! use snn_core::sequence::{Pattern, SequenceLearner, SequenceOptions};
//!
//! let song = [Pattern::spell("ABC...DBE", 5)?];
//! let mut learner = SequenceLearner::new(SequenceOptions::default())?;
//! learner.train(&song, 20_000)?;
//! assert!(learner.log_likelihood(&song[0])? > -0.1);
//! # Ok::<(), snn_core::Error>(())
//! ```

mod circuit;
mod exact;
mod learner;
mod matrix;
mod membrane;
mod neuron;
mod options;
mod pattern;
mod rules;

pub use learner::{Moment, SequenceLearner};
pub use membrane::Membrane;
pub use neuron::{ChanceNeuron, Change, Instant, Link};
pub use options::{SequenceOptions, SequenceRule};
pub use pattern::Pattern;
