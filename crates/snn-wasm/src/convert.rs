//! Carries values across the boundary to JavaScript.
//!
//! wasm-bindgen would coerce a wrong argument, or trap on it, and serde-wasm-bindgen would pass a
//! misspelt field. So arguments come in as they are and are checked here.

use js_sys::{
    Array, ArrayBuffer, Float64Array, Object, Reflect, Uint8Array, Uint8ClampedArray, Uint32Array,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};
use snn_core::{Error, Result, config};
use wasm_bindgen::prelude::*;

/// No scene nests this deep, unless it holds itself.
const DEEPEST: usize = 16;
/// The most values in one scene or set of options.
const MOST_VALUES: u32 = 20_000_000;

pub fn number(field: impl std::fmt::Display, value: &JsValue) -> Result<f64> {
    value.as_f64().ok_or_else(|| mismatch(field, value, "a number"))
}

pub fn whole_number(field: impl std::fmt::Display, value: &JsValue) -> Result<u32> {
    let whole = value.as_f64().filter(|&number| f64::from(number as u32) == number);
    whole
        .map(|number| number as u32)
        .ok_or_else(|| mismatch(field, value, "a whole number, 0 or more"))
}

pub fn text(field: &str, value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| mismatch(field, value, "text"))
}

/// A `Uint32Array`, or any other array of whole numbers. `admit` sees the length first.
pub fn counts(
    field: &str,
    value: &JsValue,
    admit: impl FnOnce(usize) -> Result<()>,
) -> Result<Vec<u32>> {
    let length = length_of(value).ok_or_else(|| mismatch(field, value, "a Uint32Array"))?;
    admit(length as usize)?;
    if let Some(counts) = value.dyn_ref::<Uint32Array>() {
        return Ok(counts.to_vec());
    }
    let count = |index| whole_number(format_args!("{field}[{index}]"), &element(value, index));
    (0..length).map(count).collect()
}

/// A `Uint8Array`, or any other array of numbers from 0 to 255. `admit` sees the length first.
pub fn bytes(field: &str, value: &JsValue, admit: impl Fn(usize) -> Result<()>) -> Result<Vec<u8>> {
    let length = length_of(value).ok_or_else(|| mismatch(field, value, "a Uint8Array"))?;
    admit(length as usize)?;
    if value.is_instance_of::<Uint8Array>() || value.is_instance_of::<Uint8ClampedArray>() {
        return Ok(value.unchecked_ref::<Uint8Array>().to_vec());
    }
    let byte = |index| {
        let item = element(value, index);
        let byte = item.as_f64().filter(|&number| f64::from(number as u8) == number);
        let refusal =
            || mismatch(format_args!("{field}[{index}]"), &item, "a whole number from 0 to 255");
        byte.map(|number| number as u8).ok_or_else(refusal)
    };
    (0..length).map(byte).collect()
}

/// The items of any array. `admit` sees the length first.
pub fn list(
    field: impl std::fmt::Display,
    value: &JsValue,
    wanted: &str,
    admit: impl FnOnce(usize) -> Result<()>,
) -> Result<impl Iterator<Item = JsValue>> {
    let length = length_of(value).ok_or_else(|| mismatch(field, value, wanted))?;
    admit(length as usize)?;
    Ok((0..length).map(|index| element(value, index)))
}

/// A `Float64Array`, or any other array of numbers. `admit` sees the length first.
pub fn numbers(
    field: impl std::fmt::Display,
    value: &JsValue,
    admit: impl FnOnce(usize) -> Result<()>,
) -> Result<Vec<f64>> {
    let items = list(&field, value, "an array of numbers", admit)?;
    if let Some(numbers) = value.dyn_ref::<Float64Array>() {
        return Ok(numbers.to_vec());
    }
    items.enumerate().map(|(index, item)| number(format_args!("{field}[{index}]"), &item)).collect()
}

/// Options, all of which have defaults.
pub fn options<T: DeserializeOwned + Default>(value: &JsValue) -> Result<T> {
    if value.is_undefined() {
        Ok(T::default())
    } else {
        config::from_value("options", json("options", value)?)
    }
}

/// A plain object as JSON. Typed arrays become lists, and `undefined` fields are left out.
pub fn json(field: &str, value: &JsValue) -> Result<Value> {
    let mut room = MOST_VALUES;
    to_json(value, DEEPEST, &mut room).map_err(|problem| Error::new(field, problem))
}

fn to_json(value: &JsValue, depth: usize, room: &mut u32) -> Result<Value, String> {
    if let Some(whole) = value.is_bigint().then(|| u64::try_from(value.clone()).ok()).flatten() {
        return Ok(whole.into());
    }
    if let Some(number) = value.as_f64() {
        let is_whole = (number as i64) as f64 == number;
        let finite = if is_whole { Some((number as i64).into()) } else { Number::from_f64(number) };
        // As text, NaN is refused by the field's name; as JSON's null it could pass for "not given".
        return Ok(finite.map_or_else(|| describe(value).into(), Value::Number));
    }
    if let Some(plain) = value.as_string().map(Value::from).or(value.as_bool().map(Value::from)) {
        return Ok(plain);
    }
    if !value.is_object() {
        return Ok(if value.is_null_or_undefined() { Value::Null } else { describe(value).into() });
    }
    let depth = depth.checked_sub(1).ok_or("it is nested too deeply, or holds itself")?;
    let mut reserve = |count: u32| -> Result<(), String> {
        let left = room.checked_sub(count);
        *room = left.ok_or_else(|| format!("it holds more than {MOST_VALUES} values"))?;
        Ok(())
    };
    if let Some(length) = length_of(value) {
        reserve(length)?;
        return (0..length).map(|index| to_json(&element(value, index), depth, room)).collect();
    }
    let entries = Object::entries(value.unchecked_ref::<Object>());
    reserve(entries.length())?;
    let mut fields = Map::new();
    for entry in entries.iter() {
        let (key, field) = (element(&entry, 0), element(&entry, 1));
        if let Some(key) = key.as_string().filter(|_| !field.is_undefined()) {
            fields.insert(key, to_json(&field, depth, room)?);
        }
    }
    Ok(fields.into())
}

fn length_of(value: &JsValue) -> Option<u32> {
    let is_array = Array::is_array(value) || ArrayBuffer::is_view(value);
    is_array
        .then(|| Reflect::get(value, &"length".into()).ok()?.as_f64())?
        .map(|length| length as u32)
}

fn element(array: &JsValue, index: u32) -> JsValue {
    array.unchecked_ref::<Array>().get(index)
}

fn mismatch(field: impl std::fmt::Display, value: &JsValue, wanted: &str) -> Error {
    Error::new(field, format!("got {}, but it must be {wanted}", describe(value)))
}

fn describe(value: &JsValue) -> String {
    match (value.as_f64(), value.as_string()) {
        (Some(number), _) => number.to_string().replace("inf", "Infinity"),
        (_, Some(text)) => format!("{:?}", text.chars().take(40).collect::<String>()),
        _ if value.is_null() => "null".into(),
        _ if value.is_undefined() => "undefined".into(),
        _ => format!("a value of type {}", value.js_typeof().as_string().unwrap_or_default()),
    }
}

/// A plain object. Any key is safe, `__proto__` included.
pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, JsValue)>) -> JsValue {
    let entries: Array =
        fields.into_iter().map(|(key, value)| Array::of2(&key.into(), &value)).collect();
    Object::from_entries(&entries).unwrap_or_default().into()
}

/// A copy that JavaScript owns.
pub fn floats(values: &[f64]) -> JsValue {
    Float64Array::from(values).into()
}

/// A copy that JavaScript owns.
pub fn indices(values: &[u32]) -> JsValue {
    Uint32Array::from(values).into()
}

/// `{ mean, variance }`.
pub fn estimate(estimate: &snn_core::synapse::Estimate) -> JsValue {
    object([("mean", floats(&estimate.mean)), ("variance", floats(&estimate.variance))])
}

/// Plain objects and arrays, as `JSON.parse` would give.
pub fn plain(value: &impl Serialize) -> Result<JsValue, JsError> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(value.serialize(&serializer)?)
}

/// The bytes of a file, as an array or its buffer.
pub fn file(value: &JsValue) -> Result<Vec<u8>> {
    let whole =
        value.dyn_ref::<js_sys::ArrayBuffer>().map(|buffer| js_sys::Uint8Array::new(buffer).into());
    bytes("file", whole.as_ref().unwrap_or(value), |length| {
        snn_figures::File::check_size(length as f64)
    })
}

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const SOUND: &str = r#"
/** One channel, with full scale at ±1, and its rate in Hz. */
export interface Sound { samples: Float32Array; rate: number }
"#;

pub fn sound(sound: &snn_core::speech::Sound) -> JsValue {
    object([
        ("samples", js_sys::Float32Array::from(&sound.samples[..]).into()),
        ("rate", sound.rate.into()),
    ])
}
