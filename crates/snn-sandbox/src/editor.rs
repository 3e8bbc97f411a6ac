//! The scene that the reader is building, with its history and what is selected.

use serde::{Deserialize, Serialize};
use snn_core::{Error, Result, Scene};
use snn_plot::{Point, Rect};

use crate::camera::{Camera, areas};
use crate::document;
use crate::edits::{self, Item, Meter, Part};
use crate::gestures::Drag;
use crate::typing;

/// The oldest steps are forgotten once their texts add up to this.
const HISTORY_BYTES: usize = 50_000_000;

/// Something that the reader asks for. Most act on the selection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Command {
    Add(Part),
    /// From the selected population to this one.
    Connect(usize),
    Attach(Meter),
    /// A field of the inspector. While it `is_sliding`, its changes are one step to undo.
    Set {
        path: String,
        text: String,
        is_sliding: bool,
    },
    /// `extends` toggles it within the selection.
    Select {
        item: Option<Item>,
        extends: bool,
    },
    SelectAll,
    /// Moves the selection, or without one the view.
    Nudge([f64; 2]),
    Duplicate,
    Delete,
    Undo,
    Redo,
    /// By a factor about a pixel, or about the middle.
    Zoom(f64, Option<[f64; 2]>),
    Fit,
}

/// What the picture shows besides the scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct View {
    /// The picture's, in CSS pixels.
    pub size: [f64; 2],
    /// Which part of the stage.
    pub camera: Camera,
    /// The selection.
    pub selected: Vec<Item>,
    /// The neuron that was picked in it.
    pub member: u32,
    /// The ends of a connection that is being drawn.
    #[serde(default)]
    pub wire: Option<[[f64; 2]; 2]>,
    /// The corners of a frame that is being drawn.
    #[serde(default)]
    pub marquee: Option<[[f64; 2]; 2]>,
}

#[derive(Debug, Clone)]
pub(crate) struct Step {
    text: String,
    selected: Vec<Item>,
}

/// Edits a scene. After an error nothing has changed.
#[derive(Debug, Clone)]
pub struct Editor {
    pub(crate) scene: Scene,
    text: String,
    pub(crate) view: View,
    pub(crate) drag: Option<Drag>,
    pub(crate) past: Vec<Step>,
    pub(crate) future: Vec<Step>,
    /// The gesture or field whose further changes join the last step.
    pub(crate) open_step: Option<String>,
}

impl Editor {
    /// Takes a scene from [`document::read`] or [`document::admit`], and a picture's size.
    pub fn new(scene: Scene, size: [f64; 2]) -> Self {
        let camera = Camera::fitted(&scene, areas(size, &scene)[0]);
        let view =
            View { size, camera, selected: Vec::new(), member: 0, wire: None, marquee: None };
        Self {
            text: document::write(&scene),
            scene,
            view,
            drag: None,
            past: Vec::new(),
            future: Vec::new(),
            open_step: None,
        }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the picture should show.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Takes the picture's new size. A view of everything stays one.
    pub fn resize(&mut self, size: [f64; 2]) {
        let was_fitted = self.view.camera == Camera::fitted(&self.scene, self.stage());
        if std::mem::replace(&mut self.view.size, size)[0] != size[0] || was_fitted {
            self.fit();
        }
    }

    /// The part of the picture that the stage takes.
    pub fn stage(&self) -> Rect {
        areas(self.view.size, &self.scene)[0]
    }

    fn fit(&mut self) {
        self.view.camera = Camera::fitted(&self.scene, self.stage());
    }

    /// Carries out a command.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        let (selected, member) = (self.view.selected.clone(), self.view.member);
        // Its items may be about to go.
        self.end_drag();
        match command {
            Command::Add(part) => {
                let stage = self.stage();
                let near = self
                    .view
                    .camera
                    .to_stage([0.2 * stage.width(), 0.4 * stage.height()])
                    .map(f64::round);
                self.edit(None, |scene| Ok(edits::add(scene, part, &selected, near)))?;
                self.keep_in_view();
            }
            Command::Connect(to) => {
                let from = edits::populations(&selected)
                    .next()
                    .ok_or_else(|| Error::new("Connect", "select a neuron first"))?;
                self.edit(None, |scene| edits::connect(scene, [from, to]))?;
            }
            Command::Attach(meter) => {
                self.alter(None, |scene| {
                    selected.iter().for_each(|&item| edits::attach(scene, meter, item, member))
                })?;
                self.keep_in_view();
            }
            Command::Set { path, text, is_sliding } => self.set(&path, &text, is_sliding)?,
            Command::Select { item, extends } => {
                self.select(item.filter(|item| self.items().any(|other| other == *item)), extends)
            }
            Command::SelectAll => self.choose(self.items().collect()),
            Command::Nudge(by) if selected.is_empty() => {
                self.view.camera.hold(self.view.camera.to_stage(by), [0.0; 2])
            }
            Command::Nudge(by) => {
                self.alter(Some("nudge"), |scene| edits::shift(scene, &selected, by))?
            }
            Command::Duplicate => {
                self.edit(None, |scene| Ok(edits::duplicate(scene, &selected)))?
            }
            Command::Delete => self.edit(None, |scene| {
                edits::remove(scene, &selected);
                Ok(Vec::new())
            })?,
            Command::Undo => self.travel(true)?,
            Command::Redo => self.travel(false)?,
            Command::Zoom(factor, pixel) => {
                self.view.camera.magnify(factor, pixel.unwrap_or(self.stage().centre()))
            }
            Command::Fit => self.fit(),
        }
        Ok(())
    }

    fn set(&mut self, path: &str, text: &str, is_sliding: bool) -> Result<()> {
        let field = self.fields().into_iter().find(|field| field.path == path);
        let field =
            field.ok_or_else(|| Error::new("Inspector", "that field is no longer shown"))?;
        let selected = self.view.selected.clone();
        let result = self.edit(Some(path), |scene| {
            *scene = typing::set(scene, &field, text)?;
            Ok(selected)
        });
        self.open_step.take_if(|_| !is_sliding);
        result.map_err(|error| typing::explain(error, &field))
    }

    /// Makes a change that keeps the selection.
    pub(crate) fn alter(
        &mut self,
        step: Option<&str>,
        change: impl FnOnce(&mut Scene),
    ) -> Result<()> {
        let selected = self.view.selected.clone();
        self.edit(step, |scene| {
            change(scene);
            Ok(selected)
        })
    }

    /// Tries a change on a copy. Successive ones with the same `step` are undone together.
    pub(crate) fn edit(
        &mut self,
        step: Option<&str>,
        change: impl FnOnce(&mut Scene) -> Result<Vec<Item>>,
    ) -> Result<()> {
        let mut scene = self.scene.clone();
        let selected = change(&mut scene)?;
        let scene = document::admit(scene)?;
        let text = document::write(&scene);
        document::check_size(text.len() as f64)?;
        if text == self.text {
            return Ok(());
        }
        let before = Step {
            text: std::mem::replace(&mut self.text, text),
            selected: self.view.selected.clone(),
        };
        if step.is_none() || step != self.open_step.as_deref() {
            self.past.push(before);
        }
        while self.past.iter().map(|step| step.text.len()).sum::<usize>() > HISTORY_BYTES {
            self.past.remove(0);
        }
        self.future.clear();
        self.scene = scene;
        self.choose(selected);
        self.open_step = step.map(Into::into);
        Ok(())
    }

    fn travel(&mut self, is_back: bool) -> Result<()> {
        let (from, to) = if is_back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        let Some(Step { text, selected }) = from.pop() else { return Ok(()) };
        self.scene = document::read(&text)?;
        to.push(Step {
            text: std::mem::replace(&mut self.text, text),
            selected: self.view.selected.clone(),
        });
        self.choose(selected);
        Ok(())
    }

    pub(crate) fn select(&mut self, item: Option<Item>, extends: bool) {
        let mut selected = if extends { self.view.selected.clone() } else { Vec::new() };
        match selected.iter().position(|&other| Some(other) == item) {
            Some(at) => drop(selected.remove(at)),
            None => selected.extend(item),
        }
        self.choose(selected);
    }

    pub(crate) fn choose(&mut self, selected: Vec<Item>) {
        let smallest =
            edits::populations(&selected).map(|index| self.scene.populations[index].size).min();
        self.view.member = self.view.member.min(smallest.unwrap_or(1) - 1);
        (self.view.selected, self.open_step) = (selected, None);
    }

    fn keep_in_view(&mut self) {
        let is_seen = |at: Point| self.stage().inset(24.0).contains(self.view.camera.to_pixel(at));
        let places = self
            .scene
            .populations
            .iter()
            .filter_map(|one| one.at)
            .chain(self.scene.notes.iter().map(|note| note.at));
        if !places.into_iter().all(is_seen) {
            self.fit();
        }
    }
}
