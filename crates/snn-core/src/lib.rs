//! The science behind SNN Playground: no I/O, no browser and no drawing.
//!
//! Units are PyNN's: ms, mV, nA, nF and Hz. A scene and a seed give the same spikes on every
//! platform, however the run is cut into calls.
//!
//! ```
//! use snn_core::{Network, Scene};
//!
//! let scene = Scene::from_json(r#"{ "version": 1, "populations": [{
//!     "name": "cell", "size": 1,
//!     "model": { "type": "lif", "tau_m": 10, "cm": 0.1, "v_rest": 0,
//!                "v_reset": 0, "v_thresh": 15, "tau_refrac": 2 },
//!     "inputs": [{ "type": "current", "amplitude": 0.2 }]
//! }] }"#)?;
//! let spikes = Network::new(scene)?.step(40.0)?;
//! assert_eq!(spikes.times, [13.9, 29.8]);
//! # Ok::<(), snn_core::Error>(())
//! ```

pub mod coding;
pub mod config;
pub mod decoding;
pub mod digits;
mod error;
mod export;
pub mod limits;
pub mod network;
pub mod random;
pub mod recording;
pub mod regression;
pub mod reservoir;
pub mod scene;
pub mod sequence;
pub mod short_term;
pub mod speech;
pub mod statistics;
pub mod stdp;
pub mod surrogate;
pub mod synapse;
pub mod theory;
mod time;
mod vector;

pub use decoding::StateDecoder;
pub use digits::DigitClassifier;
pub use error::{Error, Result};
pub use export::export_scene;
pub use network::{Network, Spikes};
pub use reservoir::Forecaster;
pub use scene::Scene;
pub use sequence::SequenceLearner;
pub use synapse::SynapseDecoder;
