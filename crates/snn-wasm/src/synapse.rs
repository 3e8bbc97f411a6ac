//! `SynapseDecoder`.

use wasm_bindgen::prelude::*;

use crate::convert;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** The posterior after each bin's spikes. */
export interface Estimate { mean: Float64Array; variance: Float64Array }
"#;

/// Estimates a presynaptic potential from its spikes.
#[wasm_bindgen]
pub struct SynapseDecoder(snn_core::SynapseDecoder);

#[wasm_bindgen]
impl SynapseDecoder {
    /// Starts from the model's prior.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "SynapseModel")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::SynapseDecoder::new(convert::options(&options)?)?))
    }

    /// Reads the spike count of each bin, going on from the last call.
    #[wasm_bindgen(unchecked_return_type = "Estimate")]
    pub fn decode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint32Array | number[]")] counts: &JsValue,
    ) -> Result<JsValue, JsError> {
        let counts = convert::counts("counts", counts, snn_core::SynapseDecoder::check_length)?;
        Ok(convert::estimate(&self.0.decode(&counts)?))
    }

    /// Returns to the prior.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}
