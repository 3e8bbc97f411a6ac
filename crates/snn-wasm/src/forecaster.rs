//! `Forecaster`.

use wasm_bindgen::prelude::*;

use crate::convert;

/// Forecasts a series from the spikes of a reservoir.
#[wasm_bindgen]
pub struct Forecaster(snn_core::Forecaster);

#[wasm_bindgen]
impl Forecaster {
    /// Checks the options.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "ForecasterOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::Forecaster::new(convert::options(&options)?)?))
    }

    /// Learns afresh from a series' past.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Float64Array | number[]")] series: &JsValue,
    ) -> Result<(), JsError> {
        let series = convert::numbers("series", series, |length| self.0.check_training(length))?;
        Ok(self.0.train(&series)?)
    }

    /// Goes on from the last sample that it has seen. Element `t` forecasts `later[t + horizon]`.
    pub fn decode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Float64Array | number[]")] later: &JsValue,
    ) -> Result<Vec<f64>, JsError> {
        Ok(self.0.decode(&convert::numbers(
            "series",
            later,
            snn_core::Forecaster::check_length,
        )?)?)
    }

    /// The samples that follow if it is fed its own forecasts. Its state is unchanged.
    pub fn generate(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] samples: &JsValue,
    ) -> Result<Vec<f64>, JsError> {
        Ok(self.0.generate(convert::whole_number("samples", samples)? as usize)?)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}
