//! Reads scenes and options from JSON values, naming the field at fault.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::{Path, Segment};

use crate::{Error, Result};

/// Reads a `T`. An error about the value as a whole calls it `name`.
pub fn from_value<T: DeserializeOwned>(name: &str, mut value: Value) -> Result<T> {
    // serde would read a list as a struct's fields in order.
    if !value.is_object() {
        return Err(Error::new(name, format!("expected an object, got {}", kind_of(&value))));
    }
    let error = match serde_path_to_error::deserialize(&value) {
        Ok(read) => return Ok(read),
        Err(error) => error,
    };
    let problem = error.inner().to_string();
    let path = error.path();
    let field = match blame_tagged_field::<T>(&mut value, path, &problem) {
        Some(key) => format!("{path}.{key}"),
        None if path.iter().len() == 0 => name.to_owned(),
        None => path.to_string(),
    };
    Err(Error::new(field, in_plain_words(&problem)))
}

/// serde loses the path inside an object that has a `type`. This empties that object and puts
/// its fields back one by one, until the same problem returns.
fn blame_tagged_field<T: DeserializeOwned>(
    root: &mut Value,
    path: &Path,
    problem: &str,
) -> Option<String> {
    if problem.starts_with("missing field") {
        return None;
    }
    let object = object_at(root, path)?;
    let tag = object.remove("type")?;
    let fields = std::mem::replace(object, Map::from_iter([("type".to_owned(), tag)]));
    for (key, value) in fields {
        object_at(root, path)?.insert(key.clone(), value);
        let error = serde_path_to_error::deserialize::<_, T>(&*root).err();
        if error.is_some_and(|error| {
            error.inner().to_string() == problem && error.path().to_string() == path.to_string()
        }) {
            return Some(key);
        }
    }
    None
}

fn object_at<'a>(root: &'a mut Value, path: &Path) -> Option<&'a mut Map<String, Value>> {
    let found = path.iter().try_fold(root, |value, segment| match segment {
        Segment::Seq { index } => value.get_mut(index),
        Segment::Map { key } => value.get_mut(key),
        _ => None,
    });
    found?.as_object_mut()
}

fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

fn in_plain_words(problem: &str) -> String {
    problem
        .replace("invalid type: string \"NaN\"", "got NaN")
        .replace("invalid type: string \"Infinity\"", "got Infinity")
        .replace("invalid type: string \"-Infinity\"", "got -Infinity")
        .replace("invalid type: string", "got the text")
        .replace("expected f64", "expected a finite number")
        .replace("expected u32", "expected a whole number from 0 to 4294967295")
        .replace("expected u64", "expected a whole number, 0 or more")
        .replace("unknown variant", "unknown type")
}
