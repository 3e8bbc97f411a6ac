use serde_json::{Value, json};
use snn_figures::{Control, File, describe, names};

use crate::lab::{Lab, assert_close};

fn sweep(
    subject: Value,
    key: &str,
    range: [f64; 2],
    [steps, seeds]: [u32; 2],
    ms: f64,
) -> snn_core::Result<Lab> {
    let plan = json!({ "subject": subject, "key": key, "range": range, "steps": steps, "seeds": seeds, "ms": ms });
    let mut lab = Lab::open("sweep", "");
    lab.session.open_files("", &[File { name: String::new(), bytes: plan.to_string().into() }])?;
    while !lab.finish().frame().1.is_finished {}
    Ok(lab)
}

fn scene(model: Value, inputs: Value) -> Value {
    json!({ "scene": json!({ "populations": [{ "name": "cell", "size": 1, "model": model, "inputs": inputs }] }).to_string() })
}

#[test]
fn a_neurons_rate_follows_its_formula() {
    let model = json!({ "type": "lif", "tau_m": 10, "cm": 0.1, "v_rest": 0, "v_reset": 0, "v_thresh": 15, "tau_refrac": 2 });
    let subject = scene(model, json!([{ "type": "current", "amplitude": 0.2 }]));
    let means =
        sweep(subject.clone(), "/populations/0/inputs/0/amplitude", [0.4, 0.2], [5, 1], 2000.0)
            .unwrap()
            .points("mean");
    assert_eq!(means.len(), 5);
    for [current, rate] in means {
        assert_close(rate, 1e3 / (2.0 + 10.0 * (current / (current - 0.15)).ln()), 0.02 * rate);
    }
    let error =
        sweep(subject, "/populations/0/model/tau_m", [-1.0, 5.0], [5, 1], 10.0).err().unwrap();
    assert!(error.field.contains("tau_m"));
}

#[test]
fn error_bars_on_poisson_counts_are_the_root_of_the_mean() {
    let subject = scene(json!({ "type": "poisson", "rate": 10 }), json!([]));
    let bars = sweep(subject, "/populations/0/model/rate", [100.0, 400.0], [2, 50], 1000.0)
        .unwrap()
        .points("mean ± standard deviation");
    for [[rate, low], [_, high]] in bars.as_chunks().0 {
        assert_close((high - low) / 2.0, rate.sqrt(), 0.25 * rate.sqrt());
    }
}

#[test]
fn every_figure_with_a_slider_can_be_swept() {
    // These train for seconds even on stand-in data.
    for name in names().filter(|name| !["train-digits", "digit-controls"].contains(name)) {
        let sliders =
            describe(name).unwrap().parameters.into_iter().filter_map(|one| match one.control {
                Control::Slider { min, step, .. } => Some((one.name, [min, min + step])),
                _ => None,
            });
        for (key, range) in sliders.take(1) {
            let lab = sweep(
                json!({ "figure": [name, { "seed": 1, "values": {} }] }),
                key,
                range,
                [2, 1],
                20.0,
            )
            .unwrap();
            assert_eq!(lab.value("Runs done"), 2.0, "{name}");
            assert!(
                !lab.points("mean").is_empty()
                    || !Lab::open(name, "").picture().readouts.is_empty(),
                "{name} has no read-out"
            );
        }
    }
}
