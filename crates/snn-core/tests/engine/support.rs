use serde_json::{Value, json};
use snn_core::scene::{Lif, Model, Population, Spread};
use snn_core::{Network, Scene, Spikes};

pub const CELL: Lif =
    Lif { tau_m: 10.0, cm: 0.1, v_rest: 0.0, v_reset: 0.0, v_thresh: 15.0, tau_refrac: 2.0 };

pub fn every_model() -> Vec<Model> {
    let traced = |name: &str, index: usize| {
        let path = format!("{}/tests/traces/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let trace: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        serde_json::from_value(trace["scene"]["populations"][index]["model"].clone()).unwrap()
    };
    let varied = Lif {
        tau_m: Spread::uniform(5.0, 30.0),
        tau_refrac: Spread::uniform(0.0, 4.0),
        ..CELL.shared()
    };
    vec![
        CELL.into(),
        Model::Lif(varied),
        CELL.without_leak().into(),
        CELL.adapting(0.002, 0.05, 40.0).into(),
        traced("adex", 1),
        traced("izhikevich", 1),
        traced("hodgkin_huxley", 0),
        traced("hodgkin_huxley", 1),
    ]
}

pub fn cells(name: &str, size: u32) -> Population {
    Population::new(name, size, CELL)
}

pub fn sources(name: &str, times: &[&[f64]]) -> Population {
    let times: Vec<_> = times.iter().map(|times| times.to_vec()).collect();
    Population::new(name, times.len() as u32, Model::SpikeTimes { times })
}

pub fn reference_json(name: &str) -> Value {
    let path = format!("{}/../../scenes/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn reference(name: &str) -> Scene {
    Scene::from_value(reference_json(name)).unwrap()
}

/// `scene` with the field at a JSON pointer set, or added.
pub fn with(mut scene: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    scene.pointer_mut(parent).unwrap()[key] = json!(value);
    scene
}

pub fn run(scene: Scene, ms: f64) -> Spikes {
    Network::new(scene).unwrap().step(ms).unwrap()
}

pub fn times_of(spikes: &Spikes, neuron: u32) -> Vec<f64> {
    spikes.iter().filter(|&(_, other)| other == neuron).map(|(time, _)| time).collect()
}

pub fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, (squares / values.len() as f64).sqrt())
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
