//! `Network`.

use snn_core::{Scene, Spikes};
use wasm_bindgen::prelude::*;

use crate::convert::{self, floats, indices, object};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A probe's samples: `values[sample * columns + column]`. */
export interface Samples { times: Float64Array; values: Float64Array }
/** Spikes by time, then by neuron, and each probe's samples. Times are ms since the start. */
export interface Spikes { times: Float64Array; neurons: Uint32Array; probes: Record<string, Samples> }
/** Spikes, and the convergence index of all plastic weights. */
export interface Training extends Spikes { convergence: number }
/** Synapses by source. Indices count within each population. */
export interface Connections {
    sources: Uint32Array; targets: Uint32Array; weights: Float64Array; delays: Float64Array;
}
"#;

/// A running scene. A call that throws has changed nothing.
#[wasm_bindgen]
pub struct Network(snn_core::Network);

fn read_scene(scene: &JsValue) -> snn_core::Result<Scene> {
    match scene.as_string() {
        Some(text) => Scene::from_json(&text),
        None => Scene::from_value(convert::json("scene", scene)?),
    }
}

/// A Python script that runs the scene in another simulator.
#[wasm_bindgen(js_name = exportScene)]
pub fn export_scene(
    #[wasm_bindgen(unchecked_param_type = "Scene | string")] scene: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "\"brian2\" | \"nest\"")] target: &JsValue,
) -> Result<String, JsError> {
    Ok(snn_core::export_scene(read_scene(scene)?, &convert::text("target", target)?)?)
}

fn spike_fields(spikes: &Spikes) -> [(&'static str, JsValue); 3] {
    let probes = spikes.probes.iter().map(|probe| {
        (
            probe.name.as_str(),
            object([("times", floats(&probe.times)), ("values", floats(&probe.values))]),
        )
    });
    [
        ("times", floats(&spikes.times)),
        ("neurons", indices(&spikes.neurons)),
        ("probes", object(probes)),
    ]
}

#[wasm_bindgen]
impl Network {
    /// Builds the network of a scene, given as an object or as a file's text.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Scene | string")] scene: &JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(snn_core::Network::new(read_scene(scene)?)?))
    }

    /// Checks a scene and says how large its network would be, without building it.
    #[wasm_bindgen(unchecked_return_type = "Size")]
    pub fn size(
        #[wasm_bindgen(unchecked_param_type = "Scene | string")] scene: &JsValue,
    ) -> Result<JsValue, JsError> {
        convert::plain(&read_scene(scene)?.size()?)
    }

    /// Applies an edited scene. What the edit does not touch goes on; a new `dt` or seed restarts.
    pub fn update(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Scene | string")] scene: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.update(read_scene(scene)?)?)
    }

    /// Runs for `ms` with the weights fixed, and returns this call's spikes.
    #[wasm_bindgen(unchecked_return_type = "Spikes")]
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: &JsValue,
    ) -> Result<JsValue, JsError> {
        let spikes = self.0.step(convert::number("ms", ms)?)?;
        Ok(object(spike_fields(&spikes)))
    }

    /// Like `step`, with plasticity on.
    #[wasm_bindgen(unchecked_return_type = "Training")]
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: &JsValue,
    ) -> Result<JsValue, JsError> {
        let training = self.0.train(convert::number("ms", ms)?)?;
        let convergence = ("convergence", training.convergence.into());
        Ok(object(spike_fields(&training.spikes).into_iter().chain([convergence])))
    }

    /// Makes a neuron fire in the next step, unless it is refractory then.
    pub fn fire(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] neuron: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.fire(convert::whole_number("neuron", neuron)?)?)
    }

    /// A population's voltages in mV.
    pub fn voltages(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] population: &JsValue,
    ) -> Result<Vec<f64>, JsError> {
        Ok(self.0.voltages(&convert::text("population", population)?)?)
    }

    /// One state variable of each of a population's neurons, such as `w` or `m`.
    pub fn state(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] population: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "string")] variable: &JsValue,
    ) -> Result<Vec<f64>, JsError> {
        Ok(self.0.state(
            &convert::text("population", population)?,
            &convert::text("variable", variable)?,
        )?)
    }

    /// A projection's synapses as they are now.
    #[wasm_bindgen(unchecked_return_type = "Connections")]
    pub fn connections(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] projection: &JsValue,
    ) -> Result<JsValue, JsError> {
        let id = convert::text("projection", projection)?;
        // One column at a time, so that a large projection is never held four times over.
        let all = || self.0.connections(&id);
        Ok(object([
            ("sources", indices(&Vec::from_iter(all()?.map(|one| one.source)))),
            ("targets", indices(&Vec::from_iter(all()?.map(|one| one.target)))),
            ("weights", floats(&Vec::from_iter(all()?.map(|one| one.weight)))),
            ("delays", floats(&Vec::from_iter(all()?.map(|one| one.delay)))),
        ]))
    }

    /// The convergence index of one plastic projection.
    pub fn convergence(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] projection: &JsValue,
    ) -> Result<f64, JsError> {
        Ok(self.0.convergence(&convert::text("projection", projection)?)?)
    }

    /// The identity of each projection, in the scene's order.
    #[wasm_bindgen(getter)]
    pub fn projections(&self) -> Vec<String> {
        self.0.projection_ids().map(String::from).collect()
    }

    /// The ms simulated so far.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.0.time()
    }

    /// Returns to time 0 and the scene's own weights.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}
