//! `StateDecoder`.

use snn_core::decoding::StateModel;
use wasm_bindgen::prelude::*;

use crate::convert;

/// Estimates a hidden state from the spikes of many neurons.
#[wasm_bindgen]
pub struct StateDecoder(snn_core::StateDecoder);

#[wasm_bindgen]
impl StateDecoder {
    /// Starts from the model's prior.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "StateOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::StateDecoder::new(&convert::options(&options)?)?))
    }

    /// Replaces the model with one fitted to a signal and its spikes. NaN in the signal is a gap.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint32Array | number[]")] counts: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Float64Array | number[]")] signal: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "FitOptions")] options: JsValue,
    ) -> Result<(), JsError> {
        let counts = convert::counts("counts", counts, |length| {
            StateModel::check_fit_size("counts", length)
        })?;
        let signal = convert::numbers("signal", signal, |length| {
            StateModel::check_fit_size("signal", length)
        })?;
        Ok(self.0.train(&counts, &signal, convert::options(&options)?)?)
    }

    /// Reads a count for each neuron in each bin, going on from the last call.
    #[wasm_bindgen(unchecked_return_type = "Estimate")]
    pub fn decode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint32Array | number[]")] counts: &JsValue,
    ) -> Result<JsValue, JsError> {
        let counts = convert::counts("counts", counts, |length| self.0.check_length(length))?;
        Ok(convert::estimate(&self.0.decode(&counts)?))
    }

    /// Returns to the prior. It keeps a model that was trained.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}
