//! A figure's own buttons and menus, and the files that pass through them.

use serde::Serialize;
use snn_core::{Error, Result};

const MOST_MEGABYTES: f64 = 400.0;

/// A button above a figure's picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Action {
    /// Its text, which also names it.
    pub label: &'static str,
    /// What the page does with a click.
    pub effect: Effect,
}

/// What the page does with a click.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It passes it on.
    Press,
    /// It lets the reader choose files.
    Open,
    /// It plays the figure's sound.
    Play,
    /// It turns the microphone on or off.
    Listen,
    /// It downloads the figure's file under this name.
    Save(&'static str),
}

impl Action {
    pub(crate) const fn press(label: &'static str) -> Self {
        Self { label, effect: Effect::Press }
    }

    pub(crate) const fn open(label: &'static str) -> Self {
        Self { label, effect: Effect::Open }
    }

    pub(crate) const fn play(label: &'static str) -> Self {
        Self { label, effect: Effect::Play }
    }

    pub(crate) const fn listen(label: &'static str) -> Self {
        Self { label, effect: Effect::Listen }
    }

    pub(crate) const fn save(label: &'static str, name: &'static str) -> Self {
        Self { label, effect: Effect::Save(name) }
    }
}

/// A choice whose options depend on the reader's files, so that it is no parameter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Menu {
    /// The heading that it stands under.
    pub group: String,
    /// Its text, which also names it.
    pub label: &'static str,
    /// They may hold the reader's text.
    pub options: Vec<String>,
    /// The index of the one in force.
    pub chosen: usize,
}

impl Menu {
    pub(crate) fn new(
        group: &str,
        label: &'static str,
        options: impl IntoIterator<Item = String>,
        chosen: usize,
    ) -> Self {
        Self { group: group.into(), label, options: options.into_iter().collect(), chosen }
    }
}

/// A file of the reader's, or of the site's.
#[derive(Debug, Clone)]
pub struct File {
    /// For a file of the site's, its path from the front page.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl File {
    /// Refuses more bytes than can be opened at once, before they are read.
    pub fn check_size(bytes: f64) -> Result<()> {
        if bytes > MOST_MEGABYTES * 1e6 {
            return Err(Error::new(
                "files",
                format!("got {} MB, but the limit is {MOST_MEGABYTES}", (bytes / 1e6).ceil()),
            ));
        }
        Ok(())
    }

    pub(crate) fn parts(&self) -> (&str, &[u8]) {
        (&self.name, &self.bytes)
    }
}
