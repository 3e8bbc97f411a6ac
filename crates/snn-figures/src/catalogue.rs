//! Finds a figure by its name. The build script lists the files in `figures/`.

use serde::Serialize;
use snn_core::{Error, Result};

use crate::figure::{About, Figure};
use crate::parameter::{Parameter, Values, excerpt};
use crate::run::{self, Run};
use crate::settings::Settings;

include!(concat!(env!("OUT_DIR"), "/figures.rs"));

pub(crate) struct Entry {
    name: &'static str,
    about: About,
    is_scene: bool,
    parameters: fn() -> Vec<Parameter>,
    pub start: fn(&Values, u64) -> Result<Box<dyn Run>>,
}

impl Entry {
    pub const fn of<F: Figure>(name: &'static str) -> Self {
        Self {
            name,
            about: F::ABOUT,
            is_scene: F::SCENE.is_some(),
            parameters: F::Settings::parameters,
            start: run::start::<F>,
        }
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let entry = ENTRIES.iter().find(|entry| entry.name == name);
        entry.ok_or_else(|| {
            Error::new("figure", format!("there is none called “{}”", excerpt(name)))
        })
    }

    pub fn describe(&self) -> Description {
        Description {
            name: self.name,
            about: self.about,
            is_scene: self.is_scene,
            parameters: (self.parameters)(),
        }
    }
}

/// All that is known of a figure without running it.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Description {
    /// Its name in lessons and links.
    pub name: &'static str,
    /// Its size and its clock.
    pub about: About,
    /// Whether the sandbox can open it.
    pub is_scene: bool,
    /// In the order of their controls.
    pub parameters: Vec<Parameter>,
}

impl Description {
    /// The parameter with this name.
    pub fn parameter(&self, name: &str) -> Result<&Parameter> {
        let parameter = self.parameters.iter().find(|parameter| parameter.name == name);
        parameter.ok_or_else(|| Error::new(excerpt(name), "this figure has no such setting"))
    }

    /// Checks `given` and fills in the defaults.
    pub fn complete(&self, given: &Values) -> Result<Values> {
        given.iter().try_for_each(|(name, value)| self.parameter(name)?.check(value))?;
        let value = |one: &Parameter| {
            (one.name.into(), given.get(one.name).unwrap_or(&one.default).clone())
        };
        Ok(self.parameters.iter().map(value).collect())
    }
}

/// Every figure's name.
pub fn names() -> impl Iterator<Item = &'static str> {
    ENTRIES.iter().map(|entry| entry.name)
}

/// The figure with this name.
pub fn describe(name: &str) -> Result<Description> {
    Ok(Entry::named(name)?.describe())
}
