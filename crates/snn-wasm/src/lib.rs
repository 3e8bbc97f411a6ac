//! The JavaScript API. These are bindings only: they convert values and hold no logic.

#![cfg_attr(not(feature = "whole"), allow(unused, reason = "the front page uses a few parts"))]

#[cfg(feature = "whole")]
mod classroom;
mod convert;
#[cfg(feature = "whole")]
mod digits;
mod figure;
#[cfg(feature = "whole")]
mod forecaster;
#[cfg(feature = "whole")]
mod network;
#[cfg(feature = "whole")]
mod sandbox;
#[cfg(feature = "whole")]
mod sequence;
#[cfg(feature = "whole")]
mod state;
#[cfg(feature = "whole")]
mod synapse;
#[cfg(feature = "whole")]
mod words;

/// The shell is the same for both modules, so the front page's needs these names too.
#[cfg(not(feature = "whole"))]
#[wasm_bindgen::prelude::wasm_bindgen]
pub struct SandboxRun;

/// See [`SandboxRun`].
#[cfg(not(feature = "whole"))]
#[wasm_bindgen::prelude::wasm_bindgen]
pub struct Classroom;

/// Without this a panic reaches the console as a bare "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start, private)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
