//! Runs the editor's scene: one order in, one picture out.

use serde::{Deserialize, Serialize};
use snn_core::scene::Probe;
use snn_core::{Error, Network, Result, Scene};
use snn_plot::Picture;

use crate::activity::Activity;
use crate::camera::areas;
use crate::editor::View;
use crate::edits;
use crate::gestures::Shot;
use crate::plots::{self, MOST_PLOTS};
use crate::{document, stage};

/// The real ms over which a spike's flash fades.
const FLASH: f64 = 150.0;
/// Neuron updates between looks at the clock.
const SLICE_WORK: f64 = 1e6;

/// What has happened on the page since the last frame.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Order {
    /// The editor's text, if it has changed.
    #[serde(default)]
    pub scene: Option<String>,
    /// The editor's view.
    pub view: View,
    /// Device pixels per CSS pixel.
    pub ratio: f64,
    /// Without this the scene is only drawn.
    pub builds: bool,
    /// Whether to go back to time 0 first.
    pub restart: bool,
    /// Simulated ms to advance, as far as there is time for.
    pub elapsed: f64,
    /// Simulated time per real time.
    pub speed: f64,
    /// Whether plasticity is on.
    pub learns: bool,
    /// What to fire first.
    pub shots: Vec<Shot>,
}

/// What the page shows beside the picture.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Report {
    /// In simulated ms.
    pub time: f64,
    /// The simulated ms that this frame advanced.
    pub advanced: f64,
    /// The selected population's, in Hz.
    pub rate: Option<f64>,
    /// When the picked neuron fired, in ms from this frame's start.
    pub clicks: Vec<f64>,
}

/// A scene, running.
#[derive(Debug)]
pub struct Simulation {
    scene: Scene,
    network: Option<Network>,
    activity: Activity,
    /// Whether the network has still to take the scene.
    is_behind: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            scene: Scene::new(1, Vec::new(), Vec::new()),
            network: None,
            activity: Activity::default(),
            is_behind: true,
        }
    }
}

impl Simulation {
    /// Applies an order and pictures the result. Work stops when `has_time` says no.
    pub fn frame(
        &mut self,
        order: &Order,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<(Picture, Report)> {
        if let Some(text) = &order.scene {
            (self.scene, self.is_behind) = (document::read(text)?, true);
        }
        if order.restart || !order.builds {
            (self.network, self.activity, self.is_behind) = (None, Activity::default(), true);
        }
        if self.is_behind {
            self.catch_up(order.builds)?;
        }
        let report = self.advance(order, has_time)?;
        let mut picture = self.picture(&order.view);
        if picture.first_non_finite().is_some() {
            return Err(Error::new(
                "The run diverged",
                "a voltage is no longer a finite number. Undo, or restart with a smaller time step",
            ));
        }
        picture.thin(order.ratio);
        Ok((picture, report))
    }

    /// The network, once it is built.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref()
    }

    /// The present moment with all its data.
    pub fn picture(&self, view: &View) -> Picture {
        let [top, bottom] = areas(view.size, &self.scene);
        let now = self.network.as_ref().map_or(0.0, Network::time);
        let stage = stage::draw(top, &self.scene, self.network.as_ref(), &self.activity, view);
        Picture::new([stage].into_iter().chain(plots::draw(
            bottom,
            &self.scene,
            &self.activity,
            now,
        )))
    }

    fn catch_up(&mut self, builds: bool) -> Result<()> {
        let running = for_the_engine(&self.scene);
        let before = self.network.as_ref().map_or(0.0, Network::time);
        match &mut self.network {
            Some(network) if *network.scene() != running => network.update(running.clone())?,
            None if builds => self.network = Some(Network::new(running.clone())?),
            _ => {}
        }
        if self.network.as_ref().is_some_and(|network| network.time() < before) {
            self.activity = Activity::default();
        }
        self.activity.adopt(&running);
        self.is_behind = false;
        Ok(())
    }

    fn advance(&mut self, order: &Order, has_time: &mut dyn FnMut() -> bool) -> Result<Report> {
        let Some(network) = &mut self.network else { return Ok(Report::default()) };
        for &Shot { population, member } in &order.shots {
            let Some((first, one)) =
                self.activity.first(population).zip(self.scene.populations.get(population))
            else {
                continue;
            };
            let members = member.map_or(0..one.size, |member| member..one.size.min(member + 1));
            members.into_iter().try_for_each(|member| network.fire(first + member))?;
        }
        let picked = edits::populations(&order.view.selected).next();
        let heard = picked
            .and_then(|index| self.activity.first(index))
            .map(|first| first + order.view.member);
        let work: f64 = self.scene.populations.iter().map(|one| f64::from(one.size) + 500.0).sum();
        let slice = self.scene.dt * (SLICE_WORK / work).floor().clamp(1.0, 100.0);
        let (start, mut report) = (network.time(), Report::default());
        while report.advanced < order.elapsed {
            let ms = slice.min(order.elapsed - report.advanced);
            let run = network.run(ms, order.learns)?;
            report.clicks.extend(
                run.iter().filter(|spike| Some(spike.1) == heard).map(|spike| spike.0 - start),
            );
            self.activity.fade((-ms / (FLASH * order.speed.min(0.1))).exp() as f32);
            self.activity.record(&run, network.time());
            report.advanced += ms;
            if !has_time() {
                break;
            }
        }
        let past = picked.and_then(|index| self.activity.populations.get(index));
        report.rate = past.map(|(_, past)| {
            past.rate(network.time(), self.scene.playback.unwrap_or_default().window)
        });
        Ok(Report { time: network.time(), ..report })
    }
}

/// The scene without what only the stage shows, so that moving things is no edit to the engine.
/// Its probes take no more than can be plotted.
fn for_the_engine(scene: &Scene) -> Scene {
    let mut scene = Scene { title: None, notes: Vec::new(), ..scene.clone() };
    scene.populations.iter_mut().for_each(|one| (one.at, one.key) = (None, None));
    scene.probes.drain(..scene.probes.len().saturating_sub(MOST_PLOTS));
    let window = scene.playback.unwrap_or_default().window;
    let size = |name: &str| {
        scene.populations.iter().find(|one| one.name == name).map_or(0, |one| one.size)
    };
    for probe in &mut scene.probes {
        let (every, samples) = match probe {
            Probe::Voltage { population, neurons, every, .. } => {
                neurons.get_or_insert_with(|| (0..size(population).min(6)).collect()).truncate(6);
                (every, 2000.0)
            }
            Probe::Rate { every, .. } => (every, 2000.0),
            Probe::Weight { projection, targets, every, .. } => {
                let receivers = scene
                    .projections
                    .iter()
                    .find(|one| one.id.as_ref() == Some(projection))
                    .map_or(0, |one| size(&one.to));
                targets.get_or_insert_with(|| (0..receivers.min(8)).collect()).truncate(8);
                (every, 200.0)
            }
        };
        *every = every.max(window / samples);
    }
    scene
}
