//! `DigitClassifier`.

use snn_core::digits::{Cost, Dataset, drawing, idx};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{self, bytes, file};

/// Learns to label images of 28 by 28 pixels.
#[wasm_bindgen]
pub struct DigitClassifier(snn_core::DigitClassifier);

#[wasm_bindgen]
impl DigitClassifier {
    /// Checks the options.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "DigitOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::DigitClassifier::new(convert::options(&options)?)?))
    }

    /// Reads what `save` returned.
    pub fn load(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] saved: &JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::DigitClassifier::load(&file(saved)?)?))
    }

    /// Learns afresh from 784 pixels and one label for each image.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | number[]")] images: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | number[]")] labels: &JsValue,
    ) -> Result<(), JsError> {
        let images = bytes("images", images, Dataset::check_pixels)?;
        let labels = bytes("labels", labels, |count| Dataset::check_labels(images.len(), count))?;
        Ok(self.0.train(Dataset::new(images, labels)?)?)
    }

    /// A label for each image.
    pub fn decode(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | number[]")] images: &JsValue,
    ) -> Result<Vec<u8>, JsError> {
        Ok(self.0.decode(&bytes("images", images, Dataset::check_pixels)?)?)
    }

    /// The mean work for an image in the last call of `decode`.
    pub fn cost(&self) -> Result<Ts<Cost>, JsError> {
        Ok(self.0.cost().into_ts()?)
    }

    /// The bytes of its file.
    pub fn save(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.save()?)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// Centres and scales a drawing of any size as MNIST's digits were, into 784 pixels.
    pub fn normalize(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | number[]")] pixels: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] width: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] height: &JsValue,
    ) -> Result<Vec<u8>, JsError> {
        let (width, height) = (
            convert::whole_number("width", width)? as usize,
            convert::whole_number("height", height)? as usize,
        );
        let pixels = bytes("pixels", pixels, |count| drawing::check_size(count, width, height))?;
        Ok(drawing::normalize(&pixels, width, height)?.into())
    }

    /// The pixels or the labels in an IDX file, plain or gzipped.
    #[wasm_bindgen(js_name = readIdx)]
    pub fn read_idx(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] contents: &JsValue,
    ) -> Result<Vec<u8>, JsError> {
        let (idx::Contents::Images(values) | idx::Contents::Labels(values)) =
            idx::read("file", &file(contents)?)?;
        Ok(values)
    }
}
