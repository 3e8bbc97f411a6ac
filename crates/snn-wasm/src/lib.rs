//! The JavaScript API. These are bindings only: they convert values and hold no logic.

mod convert;
mod figure;
mod network;
mod synapse;

pub use network::Network;
pub use synapse::SynapseDecoder;

/// Without this a panic reaches the console as a bare "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start, private)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
