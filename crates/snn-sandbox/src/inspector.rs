//! The form for a part of a scene. It is read off the scene's JSON, so no field can be missed.

use serde::Serialize;
use serde_json::Value;
use snn_core::Scene;
use snn_core::scene::Probe;
use snn_plot::Ink;

use crate::edits::Item;
use crate::typing::show;
use crate::vocabulary::{WORDS, Word, optional, strength, templates};

/// One row of the form.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Field {
    /// A JSON pointer into the scene.
    pub path: String,
    /// What the reader sees.
    pub label: &'static str,
    /// May be empty.
    pub unit: &'static str,
    /// Its quantity's colour.
    pub ink: Ink,
    /// Its value as it would be typed, or the key of its option.
    pub text: String,
    /// How it is set.
    pub control: Widget,
}

/// How a field is set.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Widget {
    Text,
    /// It can also be typed, beyond these ends too.
    Slider {
        min: f64,
        max: f64,
        step: f64,
    },
    /// Each option's key and label. One that `heads` begins a part of the form.
    Choice {
        options: Vec<(String, String)>,
        heads: bool,
    },
}

/// The fields of an item and of its probes, or without one those of the scene itself.
pub(crate) fn fields(scene: &Scene, item: Option<Item>) -> Vec<Field> {
    let mut form = Form { scene, fields: Vec::new() };
    match item {
        None => {
            let (populations, projections, probes, notes) = Default::default();
            form.object(
                "",
                "",
                &json(&Scene {
                    populations,
                    projections,
                    probes,
                    notes,
                    title: scene.title.clone(),
                    ..*scene
                }),
            );
        }
        Some(Item::Population(index)) => form.object(
            &format!("/populations/{index}"),
            "populations",
            &json(&scene.populations[index]),
        ),
        Some(Item::Projection(index)) => form.object(
            &format!("/projections/{index}"),
            "projections",
            &json(&scene.projections[index]),
        ),
        Some(Item::Note(index)) => {
            form.object(&format!("/notes/{index}"), "notes", &json(&scene.notes[index]))
        }
    }
    for (index, probe) in scene.probes.iter().enumerate() {
        let is_its = match (probe, item) {
            (Probe::Weight { projection, .. }, Some(Item::Projection(at))) => {
                scene.projections[at].id.as_ref() == Some(projection)
            }
            (
                Probe::Voltage { population, .. } | Probe::Rate { population, .. },
                Some(Item::Population(at)),
            ) => scene.populations[at].name == *population,
            _ => false,
        };
        if is_its {
            let options = vec![("on".into(), "Attached".into()), ("none".into(), "None".into())];
            form.push(
                format!("/probes/{index}"),
                &Word("", "Probe", "", Ink::Text, None),
                "on".into(),
                Widget::Choice { options, heads: true },
            );
            form.object(&format!("/probes/{index}"), "probes", &json(probe));
        }
    }
    form.fields
}

pub(crate) fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

pub(crate) fn kind_of(object: &Value) -> &str {
    object["type"].as_str().unwrap_or(if object.is_null() { "none" } else { "on" })
}

struct Form<'a> {
    scene: &'a Scene,
    fields: Vec<Field>,
}

impl Form<'_> {
    fn push(
        &mut self,
        path: String,
        &Word(_, label, unit, ink, _): &Word,
        text: String,
        control: Widget,
    ) {
        self.fields.push(Field { path, label, unit, ink, text, control });
    }

    fn object(&mut self, path: &str, owner: &str, object: &Value) {
        let (kind, mut done) = (kind_of(object), Vec::new());
        for word in WORDS {
            let (scope, key) = word.0.split_once('.').unwrap_or((owner, word.0));
            let is_there = object.get(key).is_some() || optional(owner, kind).contains(&key);
            if !is_there || ![owner, kind].contains(&scope) || done.contains(&key) {
                continue;
            }
            done.push(key);
            let (path, value) = (format!("{path}/{key}"), &object[key]);
            if key == "inputs" {
                let inputs = value.as_array().map_or(&[][..], Vec::as_slice);
                inputs
                    .iter()
                    .enumerate()
                    .for_each(|(at, input)| self.part(format!("{path}/{at}"), word, input));
                self.part(
                    format!("{path}/{}", inputs.len()),
                    &Word(key, "Add an input", "", Ink::Text, None),
                    &Value::Null,
                );
            } else if key == "playback" {
                self.object(&path, key, value);
            } else if templates(key).is_empty() {
                self.leaf(path, word, key, object);
            } else {
                self.part(path, word, value);
            }
        }
    }

    /// An object with a choice of types.
    fn part(&mut self, path: String, word: &Word, object: &Value) {
        let options =
            templates(word.0).iter().map(|&(key, label, _)| (key.into(), label.into())).collect();
        self.push(
            path.clone(),
            word,
            kind_of(object).into(),
            Widget::Choice { options, heads: true },
        );
        if !object.is_null() {
            self.object(&path, word.0, object);
        }
    }

    fn leaf(
        &mut self,
        path: String,
        &Word(_, label, mut unit, ink, mut slider): &Word,
        key: &str,
        object: &Value,
    ) {
        if key == "weight" {
            let (firing, kind) =
                (strength(kind_of(&object["synapse"])), kind_of(&object["synapse"]));
            (unit, slider) = (
                firing.1,
                Some(
                    [if kind == "exp_conductance" { 0.0 } else { -1.5 }, 1.5, 0.005]
                        .map(|share| share * firing.0),
                ),
            );
        }
        let choice = |options: Vec<String>| Widget::Choice {
            options: options.into_iter().map(|key| (key.clone(), key)).collect(),
            heads: false,
        };
        let control = match (key, slider.zip(object[key].as_f64())) {
            ("from" | "to" | "population", _) => {
                choice(self.scene.populations.iter().map(|one| one.name.clone()).collect())
            }
            ("projection", _) => {
                choice(self.scene.projections.iter().filter_map(|one| one.id.clone()).collect())
            }
            ("wrap", _) => choice(vec!["false".into(), "true".into()]),
            (_, Some(([min, max, step], value))) => {
                Widget::Slider { min: min.min(value), max: max.max(value), step }
            }
            _ => Widget::Text,
        };
        self.push(path, &Word("", label, unit, ink, None), show(&object[key]), control);
    }
}
