//! `SequenceLearner`.

use js_sys::Array;
use snn_core::sequence::Pattern;
use wasm_bindgen::prelude::*;

use crate::convert::{self, list, numbers, whole_number};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Time bins, each with a 0 or a 1 for every visible neuron. The first bin is the cue. */
export type Pattern = ArrayLike<number>[];
"#;

/// A recurrent network that learns to produce patterns of spikes.
#[wasm_bindgen]
pub struct SequenceLearner(snn_core::SequenceLearner);

#[wasm_bindgen]
impl SequenceLearner {
    /// Checks the options and draws the first weights.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "SequenceOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::SequenceLearner::new(convert::options(&options)?)?))
    }

    /// Learns on from the present weights. Each update draws one of `patterns` at random.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Pattern[]")] patterns: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] presentations: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self
            .0
            .train(&self.patterns(patterns)?, whole_number("presentations", presentations)?)?)
    }

    /// Draws a free run of `length` bins, the first of which is `cue`.
    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn recall(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] cue: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] length: &JsValue,
    ) -> Result<Array, JsError> {
        let mut start = self.empty();
        push(&mut start, "cue", cue)?;
        let recalled = self.0.recall(start.cue(), whole_number("length", length)? as usize)?;
        let row = |bin: &[bool]| {
            Array::from_iter(bin.iter().map(|&fired| JsValue::from(u8::from(fired))))
        };
        Ok(recalled.bins().map(row).collect())
    }

    /// The natural logarithm of the chance that a free run from the cue gets every bin right.
    #[wasm_bindgen(js_name = logLikelihood)]
    pub fn log_likelihood(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pattern")] pattern: &JsValue,
    ) -> Result<f64, JsError> {
        Ok(self.0.log_likelihood(&self.pattern("pattern", pattern, &mut 0)?)?)
    }

    /// The Kullback-Leibler divergence in bits from `patterns` to what the network produces.
    pub fn divergence(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pattern[]")] patterns: &JsValue,
    ) -> Result<f64, JsError> {
        Ok(self.0.divergence(&self.patterns(patterns)?)?)
    }

    /// Whether those two are exact. If not, they are estimated from clamped runs.
    #[wasm_bindgen(getter, js_name = isExact)]
    pub fn is_exact(&self) -> bool {
        self.0.is_exact()
    }

    /// A row for each neuron, visible ones first: its weight from each neuron, then its bias.
    pub fn weights(&self) -> Vec<f64> {
        self.0.weights()
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}

impl SequenceLearner {
    fn empty(&self) -> Pattern {
        Pattern::empty(self.0.options().visible as usize)
    }

    fn patterns(&self, value: &JsValue) -> snn_core::Result<Vec<Pattern>> {
        let admit = |count: usize| self.0.check_size("patterns", count.saturating_mul(2));
        let mut bins = 0;
        let read = |(at, one)| self.pattern(&format!("patterns[{at}]"), &one, &mut bins);
        list("patterns", value, "an array of patterns", admit)?.enumerate().map(read).collect()
    }

    /// `total` counts the bins of all the patterns in a call.
    fn pattern(
        &self,
        field: &str,
        value: &JsValue,
        total: &mut usize,
    ) -> snn_core::Result<Pattern> {
        let admit = |bins| {
            Pattern::check_length(field, bins)?;
            *total += bins;
            self.0.check_size(field, *total)
        };
        let mut pattern = self.empty();
        for (at, bin) in list(field, value, "an array of time bins", admit)?.enumerate() {
            push(&mut pattern, format_args!("{field}[{at}]"), &bin)?;
        }
        Ok(pattern)
    }
}

fn push(
    pattern: &mut Pattern,
    field: impl std::fmt::Display,
    bin: &JsValue,
) -> snn_core::Result<()> {
    let values = numbers(&field, bin, |width| pattern.check_width(&field, width))?;
    pattern.push(field, &values)
}
