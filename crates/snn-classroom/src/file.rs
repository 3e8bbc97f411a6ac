//! The two kinds of file, both JSON.

use serde::Serialize;
use serde_json::Value;
use snn_core::{Error, Result, config};

use crate::{Answers, Assignment};

const MOST_MEGABYTES: f64 = 8.0;

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "ClassDocument"))]
#[serde(untagged)]
pub enum Document {
    /// A teacher's.
    Assignment(Assignment),
    /// A student's.
    Answers(Answers),
}

/// Refuses a file that is too large, before it is read.
pub fn check_size(name: &str, bytes: f64) -> Result<()> {
    if bytes > MOST_MEGABYTES * 1e6 {
        return Err(Error::new(
            name,
            format!("it is over {MOST_MEGABYTES} MB, which is the limit"),
        ));
    }
    Ok(())
}

pub(crate) fn check_version(version: u32) -> Result<()> {
    if version == 1 {
        Ok(())
    } else {
        Err(Error::new("version", format!("got {version}, but this site reads 1")))
    }
}

impl Document {
    /// Reads and checks either. Errors call the file `name`.
    pub fn read(name: &str, text: &str) -> Result<Self> {
        check_size(name, text.len() as f64)?;
        let foreign = |cause: String| {
            Error::new(name, format!("it is not a whole file of answers or an assignment{cause}"))
        };
        let value: Value =
            serde_json::from_str(text).map_err(|error| foreign(format!(" ({error})")))?;
        let is_answers = value.get("student").is_some();
        if !is_answers && value.get("questions").is_none() {
            return Err(foreign(String::new()));
        }
        let read = || {
            check_version(value["version"].as_u64().unwrap_or(0) as u32)?;
            match is_answers {
                true => config::from_value("answers", value)
                    .and_then(|one: Answers| one.check().map(|()| Self::Answers(one))),
                false => config::from_value("assignment", value)
                    .and_then(|one: Assignment| one.check().map(|()| Self::Assignment(one))),
            }
        };
        read().map_err(|error| Error::new(name, error))
    }

    /// The assignment, or the one that is answered.
    pub fn into_assignment(self) -> Assignment {
        match self {
            Self::Assignment(assignment) | Self::Answers(Answers { assignment, .. }) => assignment,
        }
    }
}
