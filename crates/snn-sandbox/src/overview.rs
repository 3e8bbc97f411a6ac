//! What the page shows of the editor.

use serde::Serialize;
use snn_core::scene::{Note, Playback, Size};
use snn_core::{Result, Scene};

use crate::document::{LARGE_BYTES, brief};
use crate::editor::Editor;
use crate::edits::Item;
use crate::inspector::{self, Field};

/// A line of the scene's outline.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "each name is its meaning")]
pub struct Entry {
    pub item: Item,
    pub label: String,
    pub neurons: Option<u32>,
    pub is_selected: bool,
    /// Whether it is a population that takes input.
    pub receives: bool,
}

/// All that the page shows of the editor.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "each name is its meaning")]
pub struct Overview {
    pub title: String,
    pub outline: Vec<Entry>,
    pub notes: Vec<Note>,
    pub fields: Vec<Field>,
    pub playback: Playback,
    pub size: Size,
    /// Whether it should wait to be asked before it is built.
    pub is_large: bool,
    pub can_learn: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl Editor {
    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        let Scene { populations, projections, notes, .. } = &self.scene;
        (0..populations.len())
            .map(Item::Population)
            .chain((0..projections.len()).map(Item::Projection))
            .chain((0..notes.len()).map(Item::Note))
    }

    pub(crate) fn fields(&self) -> Vec<Field> {
        match self.view.selected[..] {
            [] => inspector::fields(&self.scene, None),
            [item] => inspector::fields(&self.scene, Some(item)),
            _ => Vec::new(),
        }
    }

    /// All that the page shows of it.
    pub fn overview(&self) -> Result<Overview> {
        let scene = &self.scene;
        let entry = |item| {
            let (label, population) = match item {
                Item::Population(at) => {
                    (brief(&scene.populations[at].name), Some(&scene.populations[at]))
                }
                Item::Projection(at) => (
                    format!(
                        "{} → {}",
                        brief(&scene.projections[at].from),
                        brief(&scene.projections[at].to)
                    ),
                    None,
                ),
                Item::Note(at) => (format!("“{}”", brief(&scene.notes[at].text)), None),
            };
            let receives = population.is_some_and(|one| !one.model.is_source());
            Entry {
                item,
                label,
                neurons: population.map(|one| one.size),
                is_selected: self.view.selected.contains(&item),
                receives,
            }
        };
        let size = scene.size()?;
        Ok(Overview {
            title: scene.title.as_deref().map_or("Untitled".into(), brief),
            outline: self.items().map(entry).collect(),
            notes: scene.notes.clone(),
            fields: self.fields(),
            playback: scene.playback.unwrap_or_default(),
            size,
            is_large: size.bytes > LARGE_BYTES,
            can_learn: scene.projections.iter().any(|one| one.plasticity.is_some()),
            can_undo: !self.past.is_empty(),
            can_redo: !self.future.is_empty(),
        })
    }
}
