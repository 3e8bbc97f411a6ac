//! Turns what the reader types or chooses in the inspector into an edit.

use serde_json::{Value, json};
use snn_core::scene::Probe;
use snn_core::{Error, Result, Scene};
use snn_plot::format::parse_number;

use crate::edits;
use crate::inspector::{self, Field, Widget, kind_of};
use crate::vocabulary::{WORDS, strength, templates};

const TEXTS: [&str; 10] =
    ["title", "name", "text", "id", "key", "variable", "from", "to", "population", "projection"];
const LISTS: [&str; 6] = ["times", "amplitudes", "neurons", "targets", "at", "pairs"];

/// A value as [`set`] reads it.
pub(crate) fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
        Value::Object(_) if value["normal"].is_array() => {
            format!("{} ± {}", show(&value["normal"][0]), show(&value["normal"][1]))
        }
        Value::Object(_) => {
            format!("{} to {}", show(&value["uniform"][0]), show(&value["uniform"][1]))
        }
        Value::Bool(flag) => flag.to_string(),
    }
}

fn parse(key: &str, text: &str, unit: &str) -> Option<Value> {
    if TEXTS.contains(&key) {
        return Some(if text.is_empty() && key != "text" { Value::Null } else { text.into() });
    }
    let text = text.trim().replace('−', "-").replace("+-", "±");
    let text = text.strip_suffix(unit).unwrap_or(&text).trim();
    let number = |text: &str| {
        let whole = text.trim().parse::<u64>().ok().map(Value::from);
        whole.or_else(|| {
            parse_number(text).map(|value| {
                if value.fract() == 0.0 && value.abs() < 1e15 {
                    (value as i64).into()
                } else {
                    value.into()
                }
            })
        })
    };
    let pair = |sign| text.split_once(sign).and_then(|(a, b)| Some([number(a)?, number(b)?]));
    match text {
        "" => Some(Value::Null),
        "true" | "false" => text.parse::<bool>().ok().map(Value::from),
        _ if text.starts_with('[') => serde_json::from_str(text).ok(),
        _ if LISTS.contains(&key) => serde_json::from_str(&format!("[{text}]")).ok(),
        _ => number(text)
            .or(pair("to").map(|ends| json!({ "uniform": ends })))
            .or(pair("±").map(|both| json!({ "normal": both }))),
    }
}

/// The scene with a field set. It is still to be checked.
pub(crate) fn set(scene: &Scene, field: &Field, text: &str) -> Result<Scene> {
    let steps = Vec::from_iter(field.path.split('/').skip(1));
    if let ["populations", index, "name"] = steps[..]
        && !text.trim().is_empty()
    {
        let mut scene = scene.clone();
        edits::rename(&mut scene, index.parse().unwrap_or(0), text.trim());
        return Ok(scene);
    }
    let (mut root, (parent_path, key)) =
        (inspector::json(scene), field.path.rsplit_once('/').unwrap_or_default());
    let (owner_path, owner) = parent_path.rsplit_once('/').unwrap_or_default();
    if owner == "inputs"
        && let Some(population) = root.pointer_mut(owner_path)
        && population["inputs"].is_null()
    {
        population["inputs"] = json!([]);
    }
    let parent = root
        .pointer_mut(parent_path)
        .ok_or_else(|| Error::new(field.label, "it is no longer there"))?;
    match (&field.control, key.parse::<usize>().ok().zip(parent.as_array_mut())) {
        (_, Some((index, list))) => {
            let new = (text != "none")
                .then(|| template(owner, text).unwrap_or_else(|| list[index].clone()));
            list.splice(index..list.len().min(index + 1), new);
        }
        (Widget::Choice { heads: true, .. }, None) => retype(parent, key, text),
        _ => {
            let wanted = if LISTS.contains(&key) {
                "a list such as [1, 2.5]"
            } else {
                "a number, or where values may vary 1 to 2, 5 ± 1 or a list such as [1, 2.5]"
            };
            parent[key] = parse(key, text, field.unit)
                .ok_or_else(|| Error::new(field.label, format!("it must be {wanted}")))?;
        }
    }
    if let Some(fields) = parent.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    if let ["populations", index, "size" | "model", ..] = steps[..] {
        fit_times(&mut root["populations"][index.parse().unwrap_or(0)], key == "times");
    }
    let mut edited = Scene::from_value(root)?;
    if let ["projections", index, "id"] = steps[..] {
        let [old, new] = [scene, &edited].map(|scene| {
            scene.projections[index.parse().unwrap_or(0)].id.clone().unwrap_or_default()
        });
        for probe in &mut edited.probes {
            if let Probe::Weight { projection, .. } = probe
                && *projection == old
            {
                projection.clone_from(&new);
            }
        }
    }
    Ok(edited)
}

/// An error of the scene's checks, in the inspector's words.
pub(crate) fn explain(error: Error, field: &Field) -> Error {
    let label = |key: &str| WORDS.iter().find(|word| word.0 == key).map(|word| word.1);
    let keys = error.field.rsplit('.').map(|step| step.split('[').next().unwrap_or(step));
    let blamed = keys.into_iter().find_map(label).unwrap_or(field.label);
    match error.problem.as_str() {
        problem if problem.starts_with("missing field") => {
            Error::new(field.label, "it needs a value")
        }
        problem if problem.contains("expected a whole number") => {
            Error::new(field.label, "it must be a whole number")
        }
        problem if problem.contains("expected a character") => {
            Error::new(field.label, "it must be one character")
        }
        problem if problem.starts_with("invalid") => {
            Error::new(field.label, "it cannot take a value of that kind")
        }
        problem => Error::new(blamed, problem.replace("plasticity.w_max", "the greatest weight")),
    }
}

fn template(owner: &str, kind: &str) -> Option<Value> {
    let (_, _, fields) =
        templates(owner).iter().find(|template| template.0 == kind && kind != "none")?;
    let mut object: Value = serde_json::from_str(&format!("{{{fields}}}")).ok()?;
    if kind != "on" {
        object["type"] = kind.into();
    }
    Some(object)
}

/// Gives an object another type, and keeps what still makes sense.
fn retype(parent: &mut Value, key: &str, kind: &str) {
    let (old, mut new) = (parent[key].take(), template(key, kind).unwrap_or_default());
    let resets = |model: &Value| model.get("v_reset").is_some();
    if let Some(fields) =
        new.as_object_mut().filter(|fields| resets(&old) && fields.contains_key("v_reset"))
    {
        fields
            .iter_mut()
            .filter(|(name, _)| *name != "type")
            .for_each(|(name, value)| *value = old.get(name).unwrap_or(value).clone());
    }
    let [least, most] = serde_json::from_value::<snn_core::scene::Spread>(parent["weight"].clone())
        .map_or([0.0; 2], |weight| weight.bounds());
    if key == "plasticity" && !new.is_null() {
        new["w_max"] = old.get("w_max").cloned().unwrap_or((2.0 * most).max(1e-6).into());
    }
    if key == "synapse" {
        // The weight changes its unit, and stays about as strong.
        let mut factor = strength(kind).0 / strength(kind_of(&old)).0;
        if kind == "exp_conductance" && least + most < 0.0 {
            (new["e_rev"], factor) = ((-80).into(), -4.0 * factor);
        } else if old["e_rev"].as_f64().is_some_and(|reversal| reversal < -55.0) {
            factor /= -4.0;
        }
        scale(&mut parent["weight"], factor);
        parent
            .pointer_mut("/plasticity/w_max")
            .into_iter()
            .for_each(|most| scale(most, factor.abs()));
    }
    parent[key] = new;
}

fn scale(spread: &mut Value, factor: f64) {
    match spread {
        Value::Number(number) => {
            *spread = format!("{:.5e}", number.as_f64().unwrap_or(0.0) * factor)
                .parse::<f64>()
                .unwrap_or(0.0)
                .into()
        }
        Value::Array(items) => items.iter_mut().for_each(|item| scale(item, factor)),
        Value::Object(fields) => {
            for (name, pair) in fields {
                scale(pair, factor);
                match (name.as_str(), pair.as_array_mut()) {
                    ("uniform", Some(ends)) if factor < 0.0 => ends.reverse(),
                    ("normal", Some(both)) => scale(&mut both[1], factor.signum()),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// Listed spikes need a list for each source. One plain list is for all of them.
fn fit_times(population: &mut Value, are_typed: bool) {
    let size = population["size"].as_u64().filter(|&size| size <= 10_000);
    if let Some((size, Value::Array(lists))) = size.zip(population.pointer_mut("/model/times")) {
        if lists.first().is_some_and(Value::is_number) && lists.len() * size as usize <= 1_000_000 {
            *lists = vec![Value::Array(lists.clone()); size as usize];
        } else if !are_typed || lists.is_empty() {
            lists.resize(size as usize, json!([]));
        }
    }
}
