//! Runs one figure for the page: one request in, one frame out.

use snn_core::digits::sdnn::Training;
use snn_core::speech::Sound;
use snn_core::{Error, Result, Scene};
use snn_plot::{Panel, Picture, Rect};

use crate::action::File;
use crate::catalogue::{Description, Entry};
use crate::exchange::{Frame, Pointer, Request, Setup};
use crate::figure::{Pace, View};
use crate::gesture::{Gesture, Phase};
use crate::run::{self, Run};

/// The real ms of playback that one slice of work covers, at the figure's own speed.
const SLICE: f64 = 16.0;

/// A running figure.
pub struct Session {
    entry: &'static Entry,
    description: Description,
    setup: Setup,
    run: Box<dyn Run>,
    time: f64,
    pinned: Option<Picture>,
    size: [f64; 2],
    /// The last picture's panels without their marks, to place gestures.
    layout: Picture,
    /// The panel in which a drag began, as it was then, and the drag's last gesture.
    drag: Option<(Panel, Gesture)>,
}

impl Session {
    /// Starts a figure at its opening moment, or a looping one at `time`.
    pub fn open(name: &str, setup: &Setup, time: Option<f64>) -> Result<Self> {
        Self::of(Entry::named(name)?, setup, time)
    }

    fn of(entry: &'static Entry, setup: &Setup, time: Option<f64>) -> Result<Self> {
        let description = entry.describe();
        let setup = Setup { seed: setup.seed, values: description.complete(&setup.values)? };
        let mut session = Self {
            entry,
            run: (entry.start)(&setup.values, setup.seed.into())?,
            size: [800.0, description.about.heights[0].into()],
            description,
            setup,
            time: 0.0,
            pinned: None,
            layout: Picture::default(),
            drag: None,
        };
        session.advance(session.resuming_time(time), &mut || true)?;
        Ok(session)
    }

    /// Applies a request and pictures the result, thinned. Work stops when `has_time` says no.
    pub fn frame(
        &mut self,
        request: &Request,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<(Picture, Frame)> {
        self.size = request.size;
        if request.pinned != self.pinned.is_some() {
            self.pinned = None;
            self.pinned = request.pinned.then(|| self.picture()).transpose()?;
        }
        let asked = self.description.complete(&request.setup.values)?;
        let mut values = asked.clone();
        for &pointer in &request.pointers {
            if let Some(gesture) = self.place(pointer) {
                values = self.run.gesture(&values, &gesture)?;
            }
        }
        let mut refusal = None;
        // A second click may arrive for a button that the first has taken away.
        let is_offered =
            |label: &&str| self.run.actions().iter().any(|action| action.label == *label);
        if let Some(label) = request.pressed.as_deref().filter(is_offered) {
            match self.run.press(&values, label) {
                Ok(edited) => values = edited,
                Err(error) => refusal = Some(error.to_string()),
            }
        }
        self.apply(Setup { seed: request.setup.seed, values: values.clone() }, request.restart)?;
        values.retain(|name, value| asked.get(name) != Some(value));
        let is_task = self.description.about.clock.is_some_and(|clock| clock.pace == Pace::Task);
        let advanced = match self.advance(request.elapsed, has_time) {
            Err(error) if is_task => {
                refusal = Some(error.to_string());
                0.0
            }
            result => result?,
        };

        let mut picture = self.picture()?;
        let reading = request.hover.and_then(|pixel| picture.inspect(pixel));
        picture.thin(request.ratio);
        self.layout = Picture::new(picture.panels.iter().map(Panel::without_marks));
        let frame = Frame {
            time: self.time,
            advanced,
            is_finished: self.run.is_finished(),
            readouts: picture
                .readouts
                .drain(..)
                .map(|one| (one.label.clone(), one.text()))
                .collect(),
            reading,
            grips: picture.panels.iter().filter_map(|one| Some((one.frame(), one.grip?))).collect(),
            actions: self.run.actions(),
            menus: self.run.menus(),
            refusal,
            wants: self.run.wants(),
            has_errands: self.run.training().is_some_and(|training| training.has_errands()),
            edits: values,
        };
        Ok((picture, frame))
    }

    /// The present picture with all its data, ghost included.
    pub fn picture(&self) -> Result<Picture> {
        self.compose(true)
    }

    /// The same for export, where a pinned run keeps its own times.
    pub fn data(&self) -> Result<Picture> {
        self.compose(false)
    }

    fn compose(&self, ghost_follows: bool) -> Result<Picture> {
        let area = Rect::sized(self.size[0], self.size[1]);
        let mut picture = self.run.picture(&View::new(area, self.time));
        if let Some(name) = picture.first_non_finite() {
            return Err(Error::new(
                "The run diverged",
                format!("{name} is no longer a finite number"),
            ));
        }
        if let Some(pinned) = &self.pinned {
            picture.add_ghost(pinned, ghost_follows);
        }
        Ok(picture)
    }

    /// Takes files that the reader has chosen through a button, or dropped.
    pub fn open_files(&mut self, label: &str, files: &[File]) -> Result<()> {
        self.run.open(label, files)
    }

    /// Answers a menu. One that has changed meanwhile may no longer have the option.
    pub fn choose(&mut self, label: &str, option: usize) -> Result<()> {
        let has_it =
            self.run.menus().iter().any(|menu| menu.label == label && option < menu.options.len());
        if has_it { self.run.choose(label, option) } else { Ok(()) }
    }

    /// Takes the files of [`Frame::wants`].
    pub fn supply(&mut self, files: &[File]) -> Result<()> {
        self.run.supply(files)
    }

    /// The file that the figure's Save button gives.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.run.save().ok_or_else(|| Error::new("Save", "there is nothing to save yet"))
    }

    /// Takes the microphone's latest samples.
    pub fn hear(&mut self, sound: &Sound) -> Result<()> {
        self.run.hear(sound)
    }

    /// What a button plays.
    pub fn sound(&self, label: &str) -> Sound {
        self.run.sound(label)
    }

    /// The training that [`Frame::has_errands`] speaks of.
    pub fn training(&mut self) -> Option<&mut Training> {
        self.run.training()
    }

    /// The figure's scene, if [`Description::is_scene`], at the figure's own speed.
    pub fn scene(&self) -> Option<Scene> {
        let mut scene = self.run.scene()?;
        let playback = scene.playback.get_or_insert_default();
        playback.speed = self.description.about.clock.map_or(playback.speed, |clock| clock.speed);
        Some(Scene { title: Some(self.description.name.replace('-', " ")), ..scene })
    }

    /// The size of the last frame, in CSS pixels.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    pub(crate) fn wants(&self) -> Vec<String> {
        self.run.wants()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.run.is_finished()
    }

    fn apply(&mut self, setup: Setup, restart: bool) -> Result<()> {
        let goes_on = !restart
            && setup.seed == self.setup.seed
            && (setup.values == self.setup.values || self.run.retune(&setup.values)?);
        if !goes_on {
            let resume_at = if restart { 0.0 } else { self.resuming_time(Some(self.time)) };
            // What has started once starts again, so the old run can make room first.
            if setup == self.setup {
                self.run = run::nothing();
            }
            self.run = (self.entry.start)(&setup.values, setup.seed.into())?;
            self.time = 0.0;
            self.advance(resume_at, &mut || true)?;
        }
        self.setup = setup;
        Ok(())
    }

    /// Only a loop returns to a given moment: for others the way there has no bound.
    fn resuming_time(&self, wished: Option<f64>) -> f64 {
        self.description.about.clock.map_or(0.0, |clock| match (clock.pace, wished) {
            (Pace::Loop(period), Some(time)) => time % period,
            _ => clock.opens_at,
        })
    }

    /// Returns the ms that there was time for.
    pub(crate) fn advance(&mut self, ms: f64, has_time: &mut dyn FnMut() -> bool) -> Result<f64> {
        let Some(clock) = self.description.about.clock else { return Ok(0.0) };
        let mut left = ms;
        let is_held = |run: &dyn Run| run.is_finished() || !run.wants().is_empty();
        while left > 0.0 && !is_held(&*self.run) {
            let slice = left.min(clock.step.max(clock.speed * SLICE));
            self.run.advance(slice)?;
            left -= slice;
            self.time += slice;
            if let Pace::Loop(period) = clock.pace {
                self.time %= period;
            }
            if !has_time() {
                break;
            }
        }
        Ok(ms - left)
    }

    /// Turns pixels into a panel's data coordinates.
    fn place(&mut self, Pointer { phase, at }: Pointer) -> Option<Gesture> {
        let (index, panel, origin, from) = match (phase, self.drag.take()) {
            (Phase::Drag | Phase::Release, drag) => {
                drag.map(|(panel, last)| (last.panel, panel, last.origin, last.at))?
            }
            (Phase::Hover | Phase::Press, _) => {
                let index = self.layout.panel_at(at)?;
                let panel = &self.layout.panels[index];
                panel.grip.filter(|_| panel.frame().inset(-8.0).contains(at))?;
                (index, panel.clone(), panel.to_data(at), panel.to_data(at))
            }
        };
        let gesture = Gesture {
            phase,
            panel: index,
            at: panel.to_data(at),
            origin,
            from,
            scale: panel.scale(),
        };
        self.drag = gesture.is_held().then_some((panel, gesture));
        Some(gesture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;
    use crate::prelude::*;

    settings! {
        divisor: f64 = slider("Divisor", [0.0, 1.0], 0.1, 1.0),
    }

    struct Fragile;

    impl Figure for Fragile {
        type Settings = Settings;
        const ABOUT: About =
            About { summary: "", heights: [100; 2], is_random: false, clock: None };

        fn start(_: &Settings, _: u64) -> Result<Self> {
            Ok(Self)
        }

        fn picture(&self, settings: &Settings, _: &View) -> Picture {
            Picture::default().readout("the quotient", 1.0 / settings.divisor, 1, "")
        }
    }

    #[test]
    fn a_run_that_diverges_says_so_and_recovers() {
        static ENTRY: Entry = Entry::of::<Fragile>("fragile");
        let mut session = Session::of(&ENTRY, &Setup::default(), None).unwrap();
        let mut request = Request::default();
        request.setup.values.insert("divisor".into(), Value::Number(0.0));
        let message = session.frame(&request, &mut || true).unwrap_err().to_string();
        assert_eq!(message, "The run diverged: the quotient is no longer a finite number");
        assert_eq!(
            session.frame(&Request::default(), &mut || true).unwrap().1.readouts[0].1,
            "1.0"
        );
    }
}
