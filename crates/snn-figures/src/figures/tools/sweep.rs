//! Any read-out against any parameter. The page hands it a [`Plan`] as a file.

use snn_core::statistics::mean_and_deviation;
use snn_core::{Error, config};
use snn_plot::Readout;
use web_time::Instant;

use crate::action::Menu;
use crate::kit::sweep::{Knob, Plan, Trial};
use crate::parameter::excerpt;
use crate::prelude::*;

settings! {
    shows_runs: bool = toggle("Show each run", true),
}

#[derive(Default)]
pub struct Sweep {
    plan: Option<(Plan, Knob, Vec<f64>)>,
    trial: Option<Trial>,
    /// Of each run so far, value by value.
    results: Vec<Vec<Readout>>,
    seconds: f64,
    has_stopped: bool,
    chosen: Option<String>,
}

impl Figure for Sweep {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [380, 340],
        "A read-out against a parameter: the mean of several runs, with bars of one standard deviation.",
    )
    .task();

    fn start(_: &Settings, _: u64) -> Result<Self> {
        Ok(Self::default())
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    /// Runs differ too much in cost to be paced, so it works by the clock.
    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        let (start, mut spent) = (Instant::now(), 0.0);
        while spent < ms / 1e3 && !self.is_finished() && self.wants().is_empty() {
            self.work()?;
            spent = start.elapsed().as_secs_f64();
        }
        self.seconds += spent;
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.has_stopped || self.results.len() == self.total()
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        Vec::from_iter((!self.is_finished()).then_some(Action::press("Stop")))
    }

    fn press(&mut self, _: &mut Settings, _: &str) -> Result<()> {
        (self.has_stopped, self.trial) = (true, None);
        Ok(())
    }

    fn open(&mut self, _: &Settings, _: &str, files: &[File]) -> Result<()> {
        let text = files.first().map_or(&[][..], |file| &file.bytes);
        let plan: Plan = config::from_value(
            "plan",
            serde_json::from_slice(text).map_err(|error| Error::new("plan", error))?,
        )?;
        let (knob, values) = plan.values()?;
        *self = Self {
            plan: Some((plan, knob, values)),
            chosen: self.chosen.take(),
            ..Self::default()
        };
        Ok(())
    }

    fn menus(&self) -> Vec<Menu> {
        let Some(shown) = self.shown() else { return Vec::new() };
        let labels = self.labels();
        let chosen = labels.iter().position(|label| **label == shown.label).unwrap_or(0);
        vec![Menu::new("Plot", "Read-out", labels.into_iter().cloned(), chosen)]
    }

    fn choose(&mut self, _: &str, option: usize) -> Result<()> {
        self.chosen = self.labels().get(option).map(|&label| label.clone());
        Ok(())
    }

    fn wants(&self) -> Vec<String> {
        self.trial.iter().flat_map(Trial::wants).collect()
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.trial.iter_mut().try_for_each(|trial| trial.supply(files))
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let (mut runs, mut means, mut bars) = (Vec::new(), Vec::new(), Vec::new());
        let (mut x, mut y) =
            (Axis::new("parameter", "", [0.0, 1.0]), Axis::new("read-out", "", [0.0, 1.0]));
        if let (Some((plan, knob, values)), Some(shown)) = (&self.plan, self.shown()) {
            for (&at, results) in values.iter().zip(self.results.chunks(plan.runs())) {
                let measured = Vec::from_iter(
                    results
                        .iter()
                        .flatten()
                        .filter(|one| one.label == shown.label)
                        .filter_map(|one| one.value),
                );
                let (mean, deviation) = mean_and_deviation(&measured).unzip();
                runs.extend(measured.iter().map(|&value| [at, value]));
                means.extend(mean.or(measured.first().copied()).map(|mean| [at, mean]));
                bars.extend(
                    mean.zip(deviation)
                        .map(|(mean, spread)| [[at, mean - spread], [at, mean + spread]]),
                );
            }
            x = Axis::new(&excerpt(&knob.label), &knob.unit, padded(values.iter().copied()));
            y = Axis::new(
                &excerpt(&shown.label),
                &shown.unit,
                padded(runs.iter().chain(bars.as_flattened()).map(|point| point[1])),
            );
        }
        let mut panel = Panel::plot(view.area, x, y);
        if settings.shows_runs {
            panel.dots(runs, Ink::Muted).radius(2.0).opacity(0.5).named("run");
        }
        if !bars.is_empty() {
            panel.segments(bars, Ink::Voltage).width(1.5).named("mean ± standard deviation");
            panel.key("± standard deviation");
        }
        panel.line(means.iter().copied(), Ink::Voltage).width(1.0).opacity(0.5);
        panel.dots(means, Ink::Voltage).named("mean");
        let (done, total) = (self.results.len() as f64, self.total() as f64);
        let left = (done > 0.0 && !self.is_finished()).then(|| self.seconds * (total / done - 1.0));
        Picture::new([panel])
            .readout("Runs done", done, 0, "")
            .readout("Runs planned", total, 0, "")
            .readout("Time left, about", left, 0, "s")
    }
}

fn padded(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let [low, high] = [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0));
    let margin = if high - low > 1e-9 * high.abs() {
        0.05 * (high - low)
    } else {
        0.1 * high.abs().max(1.0)
    };
    [low - margin, high + margin]
}

impl Sweep {
    fn work(&mut self) -> Result<()> {
        let Some((plan, knob, values)) = &self.plan else { return Ok(()) };
        let (value, run) =
            (values[self.results.len() / plan.runs()], self.results.len() % plan.runs());
        let mut work = || -> Result<()> {
            let mut trial =
                self.trial.take().map_or_else(|| Trial::new(plan, knob, value, run as u32), Ok)?;
            match trial.advance()? {
                Some(readouts) => self.results.push(readouts),
                None => self.trial = Some(trial),
            }
            Ok(())
        };
        work().map_err(|error| {
            self.has_stopped = true;
            Error::new(format!("At {value}"), error)
        })
    }

    fn total(&self) -> usize {
        self.plan.as_ref().map_or(0, |(plan, _, values)| values.len() * plan.runs())
    }

    fn labels(&self) -> Vec<&String> {
        self.results.iter().take(1).flatten().map(|readout| &readout.label).collect()
    }

    /// The chosen read-out, or else the first.
    fn shown(&self) -> Option<&Readout> {
        let first = self.results.first()?;
        first.iter().find(|readout| Some(&readout.label) == self.chosen.as_ref()).or(first.first())
    }
}
