//! Decoding a hidden state from spikes (Kutschireiter, Surace, Sprekeler and Pfister 2017).
//!
//! ```text
//! dx = f(x) dt + sqrt(Sigma) dW        dN_i ~ Poisson(rho_i dt)        rho = g0 exp(beta (W y + V x))
//! ```
//!
//! `y` holds traces of the spikes themselves. One [`StateModel`] is simulated by [`World`] and
//! assumed by each method of [`StateDecoder`].
//!
//! ```
//! use snn_core::decoding::{StateDecoder, StateOptions, World};
//!
//! let options = StateOptions::default();
//! let run = World::new(options.model()?, 1).record(5000);
//! let estimate = StateDecoder::new(&options)?.decode(&run.counts)?;
//! assert!(snn_core::statistics::rms_error(&estimate.mean, &run.states) < 0.5);
//! # Ok::<(), snn_core::Error>(())
//! ```

mod bootstrap;
mod cloud;
mod decoder;
pub mod dimension;
mod feedback;
mod fit;
mod grid;
mod lattice;
mod model;
mod motion;
mod options;
pub mod receptor;
mod survey;
mod tuning;
mod world;

pub use decoder::StateDecoder;
pub use fit::{FitOptions, Shape};
pub use model::StateModel;
pub use options::{Drift, Filter, Form, Method, StateOptions};
pub use world::{Run, World};
pub(crate) use {lattice::Span, model::Coupling, model::Output, motion::Law};
