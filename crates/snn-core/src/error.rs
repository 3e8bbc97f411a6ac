//! Errors that name the field, the value and what is allowed.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Input that was refused. The object that refused it is unchanged.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct Error {
    /// Where the fault is, such as `populations[0].model.tau_m`.
    pub field: String,
    /// What was given and what is allowed.
    pub problem: String,
}

/// A value, or the reason why the input was refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error about `field`.
    pub fn new(field: impl Display, problem: impl Display) -> Self {
        Self { field: field.to_string(), problem: problem.to_string() }
    }

    /// An error for a name that is not one of `known`.
    pub(crate) fn not_among<'a>(
        field: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        const SHOWN: usize = 12;
        let mut known: Vec<String> = known.take(SHOWN + 1).map(|one| format!("{one:?}")).collect();
        if let Some(last) = known.get_mut(SHOWN) {
            *last = "…".into();
        }
        Self::new(field, format!("got {name:?}, but the scene has [{}]", known.join(", ")))
    }

    /// The same error, seen from the object that holds `parent`.
    pub(crate) fn under(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

/// Refuses a value outside `allowed`, and NaN.
pub(crate) fn check_range(
    field: impl Display,
    value: f64,
    allowed: RangeInclusive<f64>,
    unit: &str,
) -> Result<()> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let [value, least, most] = [value, *allowed.start(), *allowed.end()].map(readable);
    let problem = format!("got {value}, but it must be from {least} to {most} {unit}");
    Err(Error::new(field, problem.trim_end()))
}

/// A number without a long run of zeros.
pub(crate) fn readable(value: f64) -> String {
    if value.is_infinite() {
        if value > 0.0 { "Infinity" } else { "-Infinity" }.into()
    } else if value == 0.0 || (1e-4..1e10).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
