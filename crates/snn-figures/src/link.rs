//! The fragment of a link that restores a figure: `figure=NAME&seed=1&current=0.2&…&v=1`.
//!
//! A link holds every value, so that it outlives a change of defaults. The version comes last,
//! so that a link that was cut short is known to be.

use serde::Serialize;
use snn_core::{Error, Result};

use crate::parameter::excerpt;
use crate::{Setup, describe};

const VERSION: &str = "1";
const LONGEST: usize = 16_000;

/// What a link restores.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Link {
    /// The figure's name.
    pub figure: String,
    /// Its seed and values.
    pub setup: Setup,
    /// The moment at which a looping figure was paused.
    pub paused_at: Option<f64>,
}

impl Link {
    /// The fragment, without its `#`.
    pub fn write(&self) -> Result<String> {
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        fragment
            .append_pair("figure", &self.figure)
            .append_pair("seed", &self.setup.seed.to_string());
        for (name, value) in describe(&self.figure)?.complete(&self.setup.values)? {
            fragment.append_pair(&name, &value.to_text());
        }
        if let Some(time) = self.paused_at {
            fragment.append_pair("t", &format!("{time:.2}"));
        }
        Ok(fragment.append_pair("v", VERSION).finish())
    }

    /// Reads a fragment, without its `#`.
    pub fn read(fragment: &str) -> Result<Self> {
        if fragment.len() > LONGEST {
            return Err(Error::new("link", format!("it is longer than {LONGEST} characters")));
        }
        let pairs: Vec<_> = form_urlencoded::parse(fragment.as_bytes()).collect();
        let find = |key: &str| pairs.iter().find(|pair| pair.0 == key).map(|pair| &*pair.1);
        // A sentence's closing punctuation often ends up inside a pasted link.
        match find("v").map(|version| version.trim_end_matches(['.', ',', ')', ';'])) {
            Some(VERSION) => {}
            None | Some("") => return Err(Error::new("link", "its end is missing")),
            Some(other) => {
                let problem =
                    format!("it has version “{}”, and this site reads {VERSION}", excerpt(other));
                return Err(Error::new("link", problem));
            }
        }

        let figure = describe(find("figure").unwrap_or_default())?;
        let mut link =
            Self { figure: figure.name.into(), setup: Setup::default(), paused_at: None };
        let refuse = |key: &str, text: &str, allowed: &str| {
            Error::new(key, format!("got “{}”, but it must be {allowed}", excerpt(text)))
        };
        for (key, text) in &pairs {
            match &**key {
                "figure" | "v" => {}
                "seed" => {
                    link.setup.seed =
                        text.parse().map_err(|_| refuse(key, text, "a whole number"))?
                }
                "t" => {
                    let time = text.parse().ok().filter(|time| (0.0..1e9).contains(time));
                    link.paused_at = Some(time.ok_or_else(|| refuse(key, text, "a time in ms"))?);
                }
                name => drop(
                    link.setup.values.insert(name.into(), figure.parameter(name)?.parse(text)?),
                ),
            }
        }
        link.setup.values = figure.complete(&link.setup.values)?;
        Ok(link)
    }
}
