//! Runs a figure or a scene again and again, with one parameter varied.

mod trial;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use snn_core::{Error, Result, Scene};

use crate::{Control, Setup, Value, describe};
pub(crate) use trial::Trial;

/// What is varied.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// Its name, and the settings that stay.
    Figure(String, Setup),
    /// The text of its file.
    Scene(String),
}

/// A number that can be varied.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Knob {
    /// A setting's name, or a JSON pointer into the scene.
    pub key: String,
    /// In words.
    pub label: String,
    /// May be empty.
    pub unit: String,
    /// A range to begin with.
    pub range: [f64; 2],
    /// Whether it counts something.
    pub is_whole: bool,
}

/// What the reader asks for.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "SweepPlan"))]
pub struct Plan {
    /// What is run.
    pub subject: Subject,
    /// A [`Knob::key`].
    pub key: String,
    /// Its first and last value.
    pub range: [f64; 2],
    /// How many values, evenly spaced.
    pub steps: u32,
    /// Runs for each value, with the subject's seed and those after it.
    pub seeds: u32,
    /// The simulated ms of a run that has no end of its own.
    pub ms: f64,
}

impl Subject {
    /// All its numbers that can be varied.
    pub fn knobs(&self) -> Result<Vec<Knob>> {
        let mut knobs = Vec::new();
        match self {
            Self::Figure(name, _) => {
                for one in describe(name)?.parameters {
                    if let Control::Slider { min, max, is_whole, .. } = one.control {
                        knobs.push(Knob {
                            key: one.name.into(),
                            label: one.label.into(),
                            unit: one.unit.into(),
                            range: [min, max],
                            is_whole,
                        });
                    }
                }
            }
            Self::Scene(text) => {
                let scene = json_of(text)?;
                for list in ["populations", "projections"] {
                    for (at, item) in scene[list].as_array().into_iter().flatten().enumerate() {
                        let name = Vec::from_iter(
                            ["name", "from", "to"].iter().filter_map(|key| item[key].as_str()),
                        )
                        .join(" → ");
                        collect(item, &format!("/{list}/{at}"), &format!("{name}:"), &mut knobs);
                    }
                }
            }
        }
        Ok(knobs)
    }
}

/// With its defaults written out.
fn json_of(text: &str) -> Result<Json> {
    serde_json::to_value(Scene::from_json(text)?).map_err(|error| Error::new("scene", error))
}

/// Long lists hold a value for each neuron or spike, and are left out.
fn collect(value: &Json, key: &str, label: &str, knobs: &mut Vec<Knob>) {
    match value {
        Json::Number(number) => {
            let (now, is_whole) = (number.as_f64().unwrap_or(0.0), !number.is_f64());
            let range = if now == 0.0 { [0.0, 1.0] } else { [0.5 * now, 1.5 * now] };
            knobs.push(Knob {
                key: key.into(),
                label: label.into(),
                unit: String::new(),
                range: range.map(|end| (end * 1e9).round() / 1e9),
                is_whole,
            });
        }
        Json::Array(items) if items.len() <= 2 || key.ends_with("/inputs") => {
            for (at, item) in items.iter().enumerate() {
                let label =
                    if items.len() > 1 { format!("{label} {}", at + 1) } else { label.into() };
                collect(item, &format!("{key}/{at}"), &label, knobs);
            }
        }
        Json::Object(fields) => {
            for (name, field) in
                fields.iter().filter(|field| !["at", "grid", "pairs"].contains(&&field.0[..]))
            {
                let label = if name == "model" { label.into() } else { format!("{label} {name}") };
                collect(field, &format!("{key}/{name}"), &label, knobs);
            }
        }
        _ => {}
    }
}

impl Plan {
    /// The knob and its values. Refuses a plan that cannot be run to its end.
    pub(crate) fn values(&self) -> Result<(Knob, Vec<f64>)> {
        for (field, value, [least, most]) in [
            ("Values", self.steps.into(), [2.0, 100.0]),
            ("Seeds", self.seeds.into(), [1.0, 50.0]),
            ("Duration", self.ms, [1.0, 1e6]),
        ] {
            if !(least..=most).contains(&value) {
                return Err(Error::new(
                    field,
                    format!("got {value}, but it must be from {least} to {most}"),
                ));
            }
        }
        let knob = self.subject.knobs()?.into_iter().find(|knob| knob.key == self.key);
        let knob = knob.ok_or_else(|| Error::new("Vary", "there is no such number"))?;
        let tidy = |value: f64| {
            if knob.is_whole {
                value.round()
            } else {
                snn_plot::cell_number(value).parse().unwrap_or(value)
            }
        };
        let mut values =
            Vec::from_iter(crate::kit::spaced(self.range, self.steps as usize).map(tidy));
        values.sort_by(f64::total_cmp);
        values.dedup();
        if values.len() < 2 {
            return Err(Error::new("From and to", "they must differ"));
        }
        for end in [values[0], values[values.len() - 1]] {
            match &self.subject {
                Subject::Figure(name, _) => {
                    describe(name)?.parameter(&self.key)?.check(&Value::Number(end))?
                }
                Subject::Scene(text) => drop(trial::varied(text, &knob, end)?.size()?),
            }
        }
        Ok((knob, values))
    }

    /// A figure without chance needs one run for each value.
    pub(crate) fn runs(&self) -> usize {
        match &self.subject {
            Subject::Figure(name, _) if describe(name).is_ok_and(|one| !one.about.is_random) => 1,
            _ => self.seeds as usize,
        }
    }
}
