//! `WordRecogniser`.

use snn_core::Error;
use snn_core::reservoir::Rows;
use snn_core::speech::{Recogniser, Sound, Word};
use wasm_bindgen::prelude::*;

use crate::convert;

/// Learns to label spoken words.
#[wasm_bindgen]
pub struct WordRecogniser(Recogniser);

fn sound(value: &JsValue) -> snn_core::Result<Sound> {
    let field = |name: &str| js_sys::Reflect::get(value, &name.into()).unwrap_or_default();
    let rate = convert::number("rate", &field("rate"))?;
    let samples = field("samples").dyn_into::<js_sys::Float32Array>();
    let samples = samples.map_err(|_| Error::new("samples", "expected a Float32Array"))?;
    Sound::check_size(samples.length() as usize, rate)?;
    Sound::new(samples.to_vec(), rate)
}

#[wasm_bindgen]
impl WordRecogniser {
    /// Builds its network.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "WordOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(Recogniser::new(convert::options(&options)?)?))
    }

    /// Learns afresh from one word and one label for each sound.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Sound[]")] sounds: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | number[]")] labels: &JsValue,
    ) -> Result<(), JsError> {
        let labels = convert::bytes("labels", labels, Recogniser::check_count)?;
        let features = Rows::of(self.features(sounds)?);
        Ok(self.0.train(features, &labels)?)
    }

    /// A label for each sound.
    pub fn decode(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Sound[]")] sounds: &JsValue,
    ) -> Result<Vec<u8>, JsError> {
        let labels = self.features(sounds)?.into_iter().map(|features| self.0.read(&features));
        Ok(labels.collect::<Result<_, _>>()?)
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// The sound in an uncompressed WAV file, with its channels mixed.
    #[wasm_bindgen(js_name = readWav, unchecked_return_type = "Sound")]
    pub fn read_wav(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] contents: &JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(convert::sound(&Sound::read_wav("file", &convert::file(contents)?)?))
    }

    fn features(&self, sounds: &JsValue) -> snn_core::Result<Vec<Vec<f32>>> {
        let one = |(at, value): (usize, JsValue)| {
            let word = sound(&value).and_then(|sound| Word::hear(&sound));
            Ok(self
                .0
                .hear(&word.map_err(|error| Error::new(format!("sounds[{at}]"), error))?)?
                .features)
        };
        convert::list("sounds", sounds, "an array of sounds", Recogniser::check_count)?
            .enumerate()
            .map(one)
            .collect()
    }
}
