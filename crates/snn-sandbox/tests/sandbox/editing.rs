use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;
use snn_core::Network;
use snn_core::random::Stream;
use snn_sandbox::Item::{Population, Projection};
use snn_sandbox::{
    Command, Editor, Meter, Order, Part, Simulation, Tool, Touch, TouchPhase, Widget, document,
    link,
};

use crate::{open, preset, select, set, small_presets};

const EMPTY: &str = r#"{ "populations": [] }"#;

fn order(editor: &Editor, elapsed: f64) -> Order {
    let (scene, view) = (Some(editor.text().into()), editor.view().clone());
    Order {
        scene,
        view,
        ratio: 1.0,
        builds: true,
        restart: false,
        elapsed,
        speed: 0.02,
        learns: true,
        shots: editor.shots("Enter"),
    }
}

fn pick<T: Clone>(stream: &mut Stream, options: &[T]) -> T {
    options[stream.below(options.len() as u32) as usize].clone()
}

/// Does something that a reader could do.
fn act(editor: &mut Editor, stream: &mut Stream) -> snn_core::Result<()> {
    let overview = editor.overview()?;
    let command = match stream.below(14) {
        0 | 1 => Command::Add(pick(
            stream,
            &[Part::Neuron, Part::Population, Part::Current, Part::Poisson, Part::Key, Part::Note],
        )),
        2 => Command::Connect(stream.below(6) as usize),
        3 => Command::Attach(pick(stream, &[Meter::Voltage, Meter::Rate, Meter::Weight])),
        4 => pick(
            stream,
            &[
                Command::Duplicate,
                Command::Delete,
                Command::Undo,
                Command::Redo,
                Command::Nudge([5.0, 0.0]),
                Command::Zoom(0.3, None),
                Command::Fit,
            ],
        ),
        5 | 6 if !overview.outline.is_empty() => Command::Select {
            item: Some(pick(stream, &overview.outline).item),
            extends: stream.below(4) == 0,
        },
        7 => {
            let (tool, extends) =
                (pick(stream, &[Tool::Move, Tool::Connect, Tool::Fire]), stream.below(3) == 0);
            let mut places = Vec::from_iter(
                editor
                    .scene()
                    .populations
                    .iter()
                    .map(|one| editor.view().camera.to_pixel(one.at.unwrap())),
            );
            places.push([stream.between(0.0, 900.0), stream.between(0.0, 500.0)]);
            let phases = [TouchPhase::Press, TouchPhase::Drag, TouchPhase::Release];
            return phases.into_iter().try_for_each(|phase| {
                editor.touch(Touch { phase, at: pick(stream, &places), tool, extends }).map(drop)
            });
        }
        _ if overview.fields.is_empty() => Command::Select { item: None, extends: false },
        _ => {
            let field = pick(stream, &overview.fields);
            let text = match field.control {
                Widget::Choice { options, .. } => pick(stream, &options).0,
                _ => pick(
                    stream,
                    &[
                        "", "0", "1", "2", "0,5", "-60", "200", "1 to 3", "2 ± 1", "[0]", "1, 2",
                        "x", "1e300", "neuron 1", "\"<\n",
                    ],
                )
                .into(),
            };
            Command::Set { path: field.path, text, is_sliding: false }
        }
    };
    editor.apply(command)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_edits_run_save_link_undo_and_redo(seed: u64) {
        let mut stream = Stream::new(seed, &[]);
        let mut editor = open(&pick(&mut stream, &[small_presets(), vec![EMPTY.into(); 5]].concat()));
        let (start, mut simulation) = (editor.text().to_owned(), Simulation::default());
        for _ in 0..40 {
            let before = editor.text().to_owned();
            if act(&mut editor, &mut stream).is_err() {
                prop_assert_eq!(editor.text(), before);
            }
            simulation.frame(&order(&editor, 2.0), &mut || true).unwrap();
        }
        prop_assert_eq!(&document::read(editor.text()).unwrap(), editor.scene());
        prop_assert_eq!(&link::read(&link::write(editor.scene()).unwrap()).unwrap(), editor.scene());
        for target in ["brian2", "nest"] {
            let _ = snn_core::export_scene(editor.scene().clone(), target);
        }
        let (end, mut steps) = (editor.scene().clone(), 0);
        while editor.overview().unwrap().can_undo {
            editor.apply(Command::Undo).unwrap();
            steps += 1;
        }
        prop_assert_eq!(editor.text(), start);
        (0..steps).for_each(|_| editor.apply(Command::Redo).unwrap());
        prop_assert_eq!(editor.scene(), &end);
    }
}

/// The paths of the values that are not objects, lists of objects or types.
fn leaves(path: String, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields)
            if !fields.contains_key("uniform") && !fields.contains_key("normal") =>
        {
            fields
                .iter()
                .filter(|field| field.0 != "type")
                .for_each(|(key, value)| leaves(format!("{path}/{key}"), value, found));
        }
        Value::Array(items) if items.iter().all(Value::is_object) => {
            (0..items.len()).for_each(|at| leaves(format!("{path}/{at}"), &items[at], found))
        }
        _ => drop(found.insert(path)),
    }
}

#[test]
fn every_field_is_shown_and_reads_back_as_shown() {
    let scenes = [
        include_str!("../../../snn-wasm/tests/digest.json"),
        include_str!("../../../snn-core/tests/exports/synapses_and_currents.json"),
        include_str!("../../../snn-core/tests/exports/other_neurons.json"),
        include_str!("../../../snn-core/tests/exports/adapting_in_noise.json"),
        include_str!("../../../../www/public/presets/reservoir.json"),
    ];
    for mut editor in scenes.map(open) {
        let (before, mut unseen) =
            (Network::new(editor.scene().clone()).unwrap().step(50.0), BTreeSet::new());
        leaves(String::new(), &serde_json::to_value(editor.scene()).unwrap(), &mut unseen);
        for item in
            editor.overview().unwrap().outline.iter().map(|entry| Some(entry.item)).chain([None])
        {
            editor.apply(Command::Select { item, extends: false }).unwrap();
            for field in editor.overview().unwrap().fields {
                unseen.remove(&field.path);
                if !matches!(field.control, Widget::Choice { heads: true, .. }) {
                    editor
                        .apply(Command::Set {
                            path: field.path,
                            text: field.text,
                            is_sliding: false,
                        })
                        .unwrap();
                }
            }
        }
        assert_eq!(Vec::from_iter(unseen), ["/version"]);
        assert_eq!(Network::new(editor.scene().clone()).unwrap().step(50.0), before);
    }
}

#[test]
fn every_type_can_be_chosen() {
    let mut editor = open(EMPTY);
    for command in [Command::Add(Part::Neuron), Command::Add(Part::Neuron), Command::Connect(0)] {
        editor.apply(command).unwrap();
    }
    for item in [Population(1), Projection(0)] {
        select(&mut editor, item);
        let start = editor.clone();
        for field in start.overview().unwrap().fields {
            let Widget::Choice { options, heads: true } = field.control else { continue };
            for (text, _) in options {
                let mut editor = start.clone();
                editor
                    .apply(Command::Set {
                        path: field.path.clone(),
                        text: text.clone(),
                        is_sliding: false,
                    })
                    .expect(&text);
                assert!(
                    editor
                        .overview()
                        .unwrap()
                        .fields
                        .iter()
                        .any(|shown| shown.path == field.path && shown.text == text)
                );
            }
        }
    }
}

#[test]
fn a_refusal_speaks_in_the_inspector_s_words() {
    let mut editor = preset("feedforward");
    for (label, text, message) in [
        ("Name", "", "Name: it needs a value"),
        ("Name", "input", "Name: \"input\" is taken; each needs its own"),
        ("Size", "2.5", "Size: it must be a whole number"),
        ("Threshold", "-80", "Reset: got -70, but it must be below where the neuron fires, -80 mV"),
    ] {
        assert_eq!(set(&mut editor, Population(1), label, text).unwrap_err().to_string(), message);
    }
}

#[test]
fn edits_leave_the_rest_running() {
    let (mut editor, untouched) = (preset("recurrent"), preset("recurrent"));
    let [mut edited, mut plain] = [(); 2].map(|()| Simulation::default());
    let edits: [&dyn Fn(&mut Editor); 5] = [
        &|editor| editor.apply(Command::Add(Part::Current)).unwrap(),
        &|editor| set(editor, Population(0), "Name", "renamed").unwrap(),
        &|editor| editor.apply(Command::Connect(2)).unwrap(),
        &|editor| editor.apply(Command::Undo).unwrap(),
        &|editor| editor.apply(Command::Nudge([30.0, 0.0])).unwrap(),
    ];
    for edit in edits {
        edit(&mut editor);
        for (simulation, editor) in [(&mut edited, &editor), (&mut plain, &untouched)] {
            simulation
                .frame(&Order { shots: Vec::new(), ..order(editor, 30.0) }, &mut || true)
                .unwrap();
        }
    }
    assert_eq!(
        edited.network().unwrap().voltages("renamed"),
        plain.network().unwrap().voltages("excitatory")
    );
}

#[test]
fn a_slide_or_a_drag_is_one_step_and_a_copy_keeps_its_wiring() {
    let mut editor = preset("half-centre-oscillator");
    let start = editor.text().to_owned();
    select(&mut editor, Population(0));
    for (text, is_sliding) in [("11", true), ("12", true), ("12", false)] {
        editor
            .apply(Command::Set {
                path: "/populations/0/model/tau_m".into(),
                text: text.into(),
                is_sliding,
            })
            .unwrap();
    }
    let [x, y] = editor.view().camera.to_pixel([0.0, 0.0]);
    for (phase, step) in [
        (TouchPhase::Press, 0.0),
        (TouchPhase::Drag, 20.0),
        (TouchPhase::Drag, 40.0),
        (TouchPhase::Release, 40.0),
    ] {
        editor.touch(Touch { phase, at: [x, y + step], tool: Tool::Move, extends: false }).unwrap();
    }
    assert_eq!(editor.scene().populations[0].at, Some([0.0, 40.0]));
    [Command::SelectAll, Command::Duplicate]
        .into_iter()
        .for_each(|command| editor.apply(command).unwrap());
    let ends =
        Vec::from_iter(editor.scene().projections[2..].iter().map(|one| [&*one.from, &*one.to]));
    assert_eq!(ends, [["flexor 1", "extensor 1"], ["extensor 1", "flexor 1"]]);
    (0..3).for_each(|_| editor.apply(Command::Undo).unwrap());
    assert_eq!(editor.text(), start);
}
