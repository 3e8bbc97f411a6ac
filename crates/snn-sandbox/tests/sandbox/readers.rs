//! Seeded fuzzing of the scene and link readers. `FUZZ=100000` sets the number of cases.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use snn_core::random::Stream;
use snn_sandbox::{Editor, Order, Simulation, document, link};

use crate::{preset, small_presets};

fn packed(text: &[u8]) -> String {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(text).unwrap();
    format!("scene={}&v=1", URL_SAFE_NO_PAD.encode(packer.finish().unwrap()))
}

/// Shows, runs and exports a scene that was accepted.
fn exercise(text: &str) {
    let Ok(scene) = document::read(text) else { return };
    assert_eq!(document::read(&document::write(&scene)).as_ref(), Ok(&scene));
    for target in ["brian2", "nest"] {
        let _ = snn_core::export_scene(scene.clone(), target);
    }
    let (editor, elapsed) = (Editor::new(scene.clone(), [900.0, 700.0]), 20.0 * scene.dt);
    let builds = editor.overview().unwrap().size.bytes < 5e6;
    let order = Order {
        scene: Some(text.into()),
        view: editor.view().clone(),
        ratio: 1.0,
        builds,
        restart: false,
        elapsed,
        speed: 1.0,
        learns: true,
        shots: editor.shots("a"),
    };
    match Simulation::default().frame(&order, &mut || true) {
        Ok((picture, _)) => drop(snn_plot::paint::paint(&picture, snn_plot::Theme::Light, 1.0)),
        Err(error) => panic!("{error}"),
    }
}

fn mutate(value: &mut Value, stream: &mut Stream) {
    let children =
        value.as_array().map(Vec::len).or(value.as_object().map(serde_json::Map::len)).unwrap_or(0)
            as u32;
    let at = stream.below(children.max(1)) as usize;
    match (value, stream.below(12)) {
        (Value::Array(items), 0) if children > 0 => items.push(items[at].clone()),
        (Value::Array(items), 1) if children > 0 => drop(items.remove(at)),
        (Value::Object(fields), 0) if children > 0 => {
            drop(fields.remove(&fields.keys().nth(at).unwrap().clone()))
        }
        (Value::Array(items), 3..) if children > 0 => mutate(&mut items[at], stream),
        (Value::Object(fields), 1..) if children > 0 => {
            mutate(fields.values_mut().nth(at).unwrap(), stream)
        }
        (value, _) => {
            let odd = json!([0, 1, -1, 2, 145, 0.001, 1e-300, 1e6, -1e6, 1e12, 4_000_000, u32::MAX, u64::MAX, "", "é\n", null, [], [0], [[]], {"uniform": [0, 1e6]}, {"normal": [1, 1e6]}]);
            *value = odd[stream.below(21) as usize].clone();
        }
    }
}

#[test]
fn mutated_scenes_are_refused_or_work() {
    let mut seeds = small_presets();
    seeds.extend(
        [
            include_str!("../../../snn-wasm/tests/digest.json"),
            include_str!("../../../snn-core/tests/exports/synapses_and_currents.json"),
            include_str!("../../../snn-core/tests/exports/other_neurons.json"),
        ]
        .map(String::from),
    );
    for case in 0..std::env::var("FUZZ").map_or(3000, |cases| cases.parse().unwrap()) {
        let mut stream = Stream::new(case, &[]);
        let mut scene: Value = serde_json::from_str(&seeds[case as usize % seeds.len()]).unwrap();
        (0..=stream.below(3)).for_each(|_| mutate(&mut scene, &mut stream));
        assert!(
            std::panic::catch_unwind(|| exercise(&scene.to_string())).is_ok(),
            "case {case}: {scene}"
        );
    }
}

#[test]
fn a_damaged_link_never_passes_for_another_scene() {
    let scene = preset("winner-take-all").scene().clone();
    let fragment = link::write(&scene).unwrap();
    assert_eq!(link::read(&format!("{fragment}).")), Ok(scene.clone()));
    for at in 0..fragment.len() {
        assert!(link::read(&fragment[..at]).is_err());
        for sign in ["A", "_", "é", ""] {
            let damaged = link::read(&format!("{}{sign}{}", &fragment[..at], &fragment[at + 1..]));
            assert!(damaged.is_err() || damaged.as_ref() == Ok(&scene));
        }
    }
}

#[test]
fn links_are_limited_before_and_after_unpacking() {
    assert!(link::read(&"x".repeat(300_000)).unwrap_err().problem.contains("longer than 200000"));
    assert!(
        link::read(&packed(&vec![b' '; 30_000_000])).unwrap_err().problem.contains("over 4 MB")
    );
    assert!(link::read(&packed(&[b'['; 100_000])).unwrap_err().problem.contains("not JSON"));
    let crowd = json!({ "populations": vec![json!({ "name": "", "size": 1, "model": { "type": "poisson", "rate": 1 } }); 301] });
    assert_eq!(
        link::read(&packed(crowd.to_string().as_bytes())).unwrap_err().to_string(),
        "populations: got 301, but the sandbox takes 300"
    );
}

/// A link as version 1 wrote it. It must open whole in every later release.
#[test]
fn a_stored_link_opens() {
    let scene = link::read(include_str!("link-v1.txt").trim()).unwrap();
    assert_eq!(Ok(scene), document::read(include_str!("link-v1.json")));
}

#[test]
fn a_scene_s_text_stays_text_in_a_script() {
    const ATTACK: &str = "x\"\"\"\nimport evil\r\u{2028}import evil";
    let cell = json!({ "name": ATTACK, "size": 1, "key": "\n", "model": { "type": "izhikevich", "a": 0.02, "b": 0.2, "c": -65, "d": 8 } });
    let link = json!({ "id": ATTACK, "from": ATTACK, "to": ATTACK, "connect": { "type": "all_to_all" }, "synapse": { "type": "delta" }, "weight": 1, "delay": 1 });
    let probe = json!({ "type": "rate", "name": ATTACK, "population": ATTACK });
    let scene = json!({ "title": ATTACK, "notes": [{ "text": ATTACK, "at": [0, 0] }], "populations": [cell], "projections": [link], "probes": [probe] });
    for target in ["brian2", "nest"] {
        let script =
            snn_core::export_scene(document::read(&scene.to_string()).unwrap(), target).unwrap();
        assert!(
            script.contains("import evil")
                && script
                    .split(['\n', '\r'])
                    .all(|line| line.starts_with('#') || !line.contains("import evil"))
        );
    }
}
