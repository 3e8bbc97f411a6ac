//! A figure's parameters: all that controls, validation and links need to know.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use snn_core::{Error, Result};
use snn_plot::{Ink, format};

/// A parameter's value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Value {
    /// Of a toggle.
    Flag(bool),
    /// Of a slider.
    Number(f64),
    /// The key of a choice.
    Key(String),
    /// What the reader has drawn.
    Samples(Vec<f64>),
}

/// Values by their parameter's name.
pub type Values = BTreeMap<String, Value>;

/// One thing that the reader can change.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parameter {
    /// Its name in links and lessons.
    pub name: &'static str,
    /// What the reader sees.
    pub label: &'static str,
    /// As in the equations, with `_` before a subscript. May be empty.
    pub symbol: &'static str,
    /// May be empty.
    pub unit: &'static str,
    /// Its quantity's colour.
    pub ink: Ink,
    /// Where its control is.
    pub tier: Tier,
    /// What it may be.
    pub control: Control,
    /// What it is at first.
    pub default: Value,
}

/// Where a parameter's control is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// In view.
    Main,
    /// Under "More".
    More,
    /// Nowhere: gestures set it.
    Hidden,
}

/// The values that a parameter may take.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Control {
    /// A typed value may lie between the steps, unless the parameter counts something.
    Slider {
        min: f64,
        max: f64,
        step: f64,
        decimals: usize,
        is_whole: bool,
    },
    Toggle,
    /// Each option's key and label.
    Choice {
        options: Vec<(String, &'static str)>,
    },
    /// From `fewest` to `most` numbers.
    Samples {
        min: f64,
        max: f64,
        fewest: usize,
        most: usize,
    },
}

/// A number from `min` to `max`.
pub(crate) fn slider(
    label: &'static str,
    [min, max]: [f64; 2],
    step: f64,
    default: f64,
) -> Parameter {
    let decimals = format::decimals_of(step);
    let control = Control::Slider { min, max, step, decimals, is_whole: false };
    Parameter::new(label, control, Value::Number(default))
}

/// On or off.
pub(crate) fn toggle(label: &'static str, default: bool) -> Parameter {
    Parameter::new(label, Control::Toggle, Value::Flag(default))
}

/// As many numbers as `default` has, which gestures set.
pub(crate) fn samples(label: &'static str, [min, max]: [f64; 2], default: Vec<f64>) -> Parameter {
    let control = Control::Samples { min, max, fewest: default.len(), most: default.len() };
    Parameter::new(label, control, Value::Samples(default)).hidden()
}

impl Parameter {
    pub(crate) fn new(label: &'static str, control: Control, default: Value) -> Self {
        Self {
            name: "",
            label,
            symbol: "",
            unit: "",
            ink: Ink::Text,
            tier: Tier::Main,
            control,
            default,
        }
    }

    pub(crate) fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    pub(crate) fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub(crate) fn starting_at(self, default: f64) -> Self {
        Self { default: Value::Number(default), ..self }
    }

    pub(crate) fn more(self) -> Self {
        Self { tier: Tier::More, ..self }
    }

    pub(crate) fn hidden(self) -> Self {
        Self { tier: Tier::Hidden, ..self }
    }

    /// Lets samples be any number up to `count`.
    pub(crate) fn up_to(mut self, count: usize) -> Self {
        if let Control::Samples { fewest, most, .. } = &mut self.control {
            (*fewest, *most) = (0, count);
        }
        self
    }

    /// Reads what a reader typed or a link holds. A unit, a decimal comma and a true minus sign
    /// are all fine.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let text = text.trim();
        let value = match self.control {
            Control::Slider { .. } => {
                let number = text.strip_suffix(self.unit).unwrap_or(text).trim();
                format::parse_number(number).map(Value::Number)
            }
            Control::Toggle => text.parse().ok().map(Value::Flag),
            Control::Choice { .. } => Some(Value::Key(text.into())),
            Control::Samples { .. } => {
                let numbers = text.split_terminator('_').map(|number| number.parse().ok());
                numbers.collect::<Option<_>>().map(Value::Samples)
            }
        };
        value.filter(|value| self.allows(value)).ok_or_else(|| self.refusal(text))
    }

    /// Refuses a value that the parameter cannot take.
    pub fn check(&self, value: &Value) -> Result<()> {
        if self.allows(value) { Ok(()) } else { Err(self.refusal(&value.to_text())) }
    }

    fn allows(&self, value: &Value) -> bool {
        match (&self.control, value) {
            (&Control::Slider { min, max, is_whole, .. }, Value::Number(number)) => {
                (min..=max).contains(number) && (!is_whole || number.fract() == 0.0)
            }
            (Control::Toggle, Value::Flag(_)) => true,
            (Control::Choice { options }, Value::Key(key)) => {
                options.iter().any(|one| one.0 == *key)
            }
            (&Control::Samples { min, max, fewest, most }, Value::Samples(samples)) => {
                (fewest..=most).contains(&samples.len())
                    && samples.iter().all(|sample| (min..=max).contains(sample))
            }
            _ => false,
        }
    }

    fn refusal(&self, given: &str) -> Error {
        let span = |min, max| {
            format!(
                "from {} to {}",
                format::brief(min, 6),
                format::with_unit(format::brief(max, 6), self.unit)
            )
        };
        let allowed = match self.control {
            Control::Slider { min, max, is_whole, .. } => {
                format!("a {}number {}", if is_whole { "whole " } else { "" }, span(min, max))
            }
            Control::Toggle => "true or false".into(),
            Control::Choice { ref options } => {
                format!("one of {}", Vec::from_iter(options.iter().map(|one| &*one.0)).join(", "))
            }
            Control::Samples { min, max, fewest, most } => {
                format!(
                    "{}{most} numbers {}",
                    if fewest < most { "up to " } else { "" },
                    span(min, max)
                )
            }
        };
        Error::new(self.label, format!("got “{}”, but it must be {allowed}", excerpt(given)))
    }
}

/// The start of untrusted text, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(32).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

impl Value {
    /// The form that [`Parameter::parse`] reads.
    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Key(key) => key.clone(),
            Self::Samples(samples) => Vec::from_iter(samples.iter().map(f64::to_string)).join("_"),
        }
    }
}
