//! The JavaScript API. These are bindings only: they convert values and hold no logic.

mod convert;
mod network;
mod synapse;

pub use network::Network;
pub use synapse::SynapseDecoder;
