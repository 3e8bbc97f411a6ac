//! What a pointer does on the stage.

use serde::{Deserialize, Serialize};
use snn_core::Result;
use snn_plot::{Point, Rect};

use crate::editor::Editor;
use crate::edits::{self, Item};
use crate::layout::{Layout, Shape, distance, note_bounds};

/// How near a pointer must come, in the picture's pixels. A finger is blunt.
const REACH: f64 = 14.0;
/// A press that moves less than this is a click.
const SLACK: f64 = 4.0;

/// What a press on a neuron does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Tool {
    Move,
    Connect,
    Fire,
}

/// The stages of a gesture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum TouchPhase {
    Press,
    Drag,
    Release,
    Cancel,
}

/// A pointer's event.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Touch {
    /// What it does.
    pub phase: TouchPhase,
    /// In the picture's pixels.
    pub at: [f64; 2],
    /// The tool in hand.
    pub tool: Tool,
    /// Whether it adds to the selection, as with Shift.
    pub extends: bool,
}

/// A neuron to fire, or without a member its whole population.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "each name is its meaning")]
pub struct Shot {
    pub population: usize,
    #[serde(default)]
    pub member: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Drag {
    action: Action,
    /// Where it began on the stage, and in the picture.
    origin: [Point; 2],
    has_moved: bool,
}

#[derive(Debug, Clone, Copy)]
enum Action {
    Pan,
    Frame,
    /// With how far the selection has been moved.
    Move(Point),
    Wire(usize),
}

impl Editor {
    /// Answers the pointer, and returns what it fires.
    pub fn touch(&mut self, touch: Touch) -> Result<Option<Shot>> {
        let point = self.view.camera.to_stage(touch.at);
        match (touch.phase, self.drag) {
            (TouchPhase::Press, _) if self.stage().contains(touch.at) => {
                return Ok(self.press(touch, point));
            }
            (TouchPhase::Drag, Some(drag))
                if drag.has_moved || distance(drag.origin[1], touch.at) > SLACK =>
            {
                self.pull(drag, touch.at, point)?
            }
            (TouchPhase::Release, Some(drag)) => {
                self.end_drag();
                self.open_step = None;
                return self.release(drag, point);
            }
            (TouchPhase::Cancel, _) => self.end_drag(),
            _ => {}
        }
        Ok(None)
    }

    /// What a key fires. Enter fires the selection.
    pub fn shots(&self, key: &str) -> Vec<Shot> {
        let answers = |&index: &usize| match self.scene.populations[index].key {
            _ if key == "Enter" => self.view.selected.contains(&Item::Population(index)),
            own => own.is_some_and(|own| own.to_lowercase().eq(key.to_lowercase().chars())),
        };
        (0..self.scene.populations.len())
            .filter(answers)
            .map(|population| Shot { population, member: None })
            .collect()
    }

    pub(crate) fn end_drag(&mut self) {
        (self.drag, self.view.wire, self.view.marquee) = (None, None, None);
    }

    fn population_at(&self, point: Point) -> Option<(usize, u32)> {
        let shapes = self.scene.populations.iter().map(Shape::of).enumerate();
        let near = shapes
            .filter(|(_, shape)| shape.bounds.inset(-4.0 / self.view.camera.zoom).contains(point));
        let area = |shape: &Shape| shape.bounds.width() * shape.bounds.height();
        // The smallest is the hardest to hit, and of equals the last is drawn on top.
        near.rev()
            .min_by(|a, b| area(&a.1).total_cmp(&area(&b.1)))
            .map(|(index, shape)| (index, shape.member_at(point)))
    }

    fn other_at(&self, point: Point) -> Option<Item> {
        let gap = |route: &crate::layout::Route| {
            (0..=60)
                .map(|step| distance(route.at(f64::from(step) / 60.0), point))
                .fold(f64::MAX, f64::min)
        };
        let gaps = Layout::of(&self.scene).routes.into_iter().map(|route| gap(&route)).enumerate();
        let nearest = gaps
            .filter(|&(_, gap)| gap < REACH / self.view.camera.zoom)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let note = self.scene.notes.iter().rposition(|note| note_bounds(note).contains(point));
        note.map(Item::Note).or(nearest.map(|(index, _)| Item::Projection(index)))
    }

    fn press(&mut self, Touch { at, tool, extends, .. }: Touch, point: Point) -> Option<Shot> {
        self.open_step = None;
        let zoom = self.view.camera.zoom;
        let is_at_port = |&index: &usize| {
            distance(Shape::of(&self.scene.populations[index]).port(zoom), point) < REACH / zoom
        };
        let port = edits::populations(&self.view.selected).find(is_at_port);
        let population = self.population_at(point);
        let item =
            population.map(|(index, _)| Item::Population(index)).or_else(|| self.other_at(point));
        let action = match (port, population, tool) {
            (_, Some((population, member)), Tool::Fire) => {
                let is_whole = self.scene.populations[population].key.is_some();
                return Some(Shot { population, member: (!is_whole).then_some(member) });
            }
            (Some(from), ..) | (_, Some((from, _)), Tool::Connect) => Action::Wire(from),
            _ if item.is_none() => {
                if extends {
                    Action::Frame
                } else {
                    Action::Pan
                }
            }
            _ => {
                if extends || item.is_some_and(|item| !self.view.selected.contains(&item)) {
                    self.select(item, extends);
                }
                self.view.member = population.map_or(0, |(_, member)| member);
                self.choose(self.view.selected.clone());
                Action::Move([0.0; 2])
            }
        };
        self.drag = Some(Drag { action, origin: [point, at], has_moved: false });
        None
    }

    fn pull(&mut self, mut drag: Drag, pixel: Point, point: Point) -> Result<()> {
        let origin = drag.origin[0];
        match &mut drag.action {
            Action::Pan => self.view.camera.hold(origin, pixel),
            Action::Frame => self.view.marquee = Some([origin, point]),
            Action::Wire(_) => self.view.wire = Some([origin, point]),
            Action::Move(moved) => {
                let (total, selected) = (
                    [0, 1].map(|axis| (point[axis] - origin[axis]).round()),
                    self.view.selected.clone(),
                );
                self.alter(Some("drag"), |scene| {
                    edits::shift(scene, &selected, [total[0] - moved[0], total[1] - moved[1]])
                })?;
                *moved = total;
            }
        }
        self.drag = Some(Drag { has_moved: true, ..drag });
        Ok(())
    }

    fn release(
        &mut self,
        Drag { action, origin, has_moved }: Drag,
        point: Point,
    ) -> Result<Option<Shot>> {
        let under = self.population_at(point).map(|(index, _)| index);
        match (action, has_moved) {
            (Action::Pan, false) => self.choose(Vec::new()),
            (Action::Wire(from), false) => self.choose(vec![Item::Population(from)]),
            (Action::Wire(from), true) => under
                .map_or(Ok(()), |to| self.edit(None, |scene| edits::connect(scene, [from, to])))?,
            (Action::Frame, true) => {
                let (frame, scene) = (Rect::spanning(origin[0], point), &self.scene);
                let populations = (0..scene.populations.len())
                    .filter(|&at| frame.overlaps(&Shape::of(&scene.populations[at]).bounds));
                let notes = (0..scene.notes.len())
                    .filter(|&at| frame.overlaps(&note_bounds(&scene.notes[at])));
                self.choose(
                    populations.map(Item::Population).chain(notes.map(Item::Note)).collect(),
                );
            }
            // A key is a button, also for a finger.
            (Action::Move(_), false) => {
                return Ok(under
                    .filter(|&index| self.scene.populations[index].key.is_some())
                    .map(|population| Shot { population, member: None }));
            }
            _ => {}
        }
        Ok(None)
    }
}
