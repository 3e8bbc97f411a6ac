//! The reader's own recording is fitted and decoded.

use std::rc::Rc;

use snn_core::decoding::Shape;
use snn_core::recording::Role;

use crate::action::Menu;
use crate::kit::study::report::{self, Measured};
use crate::kit::study::sources::Sources;
use crate::kit::study::{Data, FILTERS, Plan, Study, example};
use crate::parameter::excerpt;
use crate::prelude::*;

const OPEN_SPIKES: Action = Action::open("Open spikes");
const OPEN_SIGNAL: Action = Action::open("Open a signal");
const UNIT: &str = "Tuning of unit";
/// Bins times units times particles for each ms of the clock, which keeps the worker busy.
const HASTE: f64 = 400_000.0;

choices!(Tuning {
    Place = "Place fields",
    Loglinear = "Log-linear",
});

settings! {
    tuning: Tuning = choice("Tuning", Tuning::Place),
    fitted: usize = slider("Fit on the first", [10.0, 90.0], 5.0, 50.0).unit("%").ink(Ink::Weight),
    from: f64 = slider("Show from", [0.0, 100.0], 0.5, 45.0).unit("%").ink(Ink::Time),
    length: f64 = slider("Show as much as", [0.5, 100.0], 0.5, 25.0).unit("%").ink(Ink::Time),
    particles: usize = slider("Particles", [100.0, 3000.0], 100.0, 1000.0).symbol("M").ink(Ink::Estimate).more(),
}

impl Settings {
    fn plan(&self) -> Plan {
        let shape = if self.tuning == Tuning::Place { Shape::Place } else { Shape::LogLinear };
        Plan { shape, fitted_percent: self.fitted, particles: self.particles }
    }
}

pub struct YourData {
    sources: Sources,
    /// It stays until the next one has finished, so a bad file loses nothing.
    finished: Option<(Study, Measured)>,
    running: Option<(Study, Measured)>,
    /// The latest that could be read, even if it could not be fitted.
    data: Option<Rc<Data>>,
    plan: Plan,
    unit: usize,
}

impl Figure for YourData {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [640, 860],
        "A raster of spikes, a signal with three filters’ estimates of it, and the units’ tuning curves.",
    )
    .task();

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let mut figure = Self {
            sources: Sources::default(),
            finished: None,
            running: None,
            data: None,
            plan: settings.plan(),
            unit: 6,
        };
        figure.sources.open(&example::files(), None)?;
        figure.sources.is_example = true;
        figure.read()?;
        while !figure.is_finished() {
            figure.advance(settings, 1e3)?;
        }
        Ok(figure)
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        if std::mem::replace(&mut self.plan, settings.plan()) != self.plan {
            self.begin();
        }
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        let Some((mut study, measured)) = self.running.take() else { return Ok(()) };
        study.work(
            (ms * HASTE / (study.data.units.len().max(10) * study.plan.particles) as f64).ceil()
                as usize,
        )?;
        let place = if study.is_finished() { &mut self.finished } else { &mut self.running };
        *place = Some((study, measured));
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.running.is_none()
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        let is_ready = self.is_finished() && self.sources.missing().is_none();
        let save = is_ready.then_some(Action::save("Save the result", "decoded.csv"));
        [OPEN_SPIKES, OPEN_SIGNAL].into_iter().chain(save).collect()
    }

    fn open(&mut self, _: &Settings, label: &str, files: &[File]) -> Result<()> {
        let buttons = [(OPEN_SPIKES, Role::Spikes), (OPEN_SIGNAL, Role::Signal)];
        self.sources.open(
            files,
            buttons.iter().find(|button| button.0.label == label).map(|button| button.1),
        )?;
        self.read()
    }

    fn menus(&self) -> Vec<Menu> {
        let units = self.shown().map(|(study, _)| {
            Menu::new(
                "Decoding",
                UNIT,
                study.data.units.iter().map(|name| excerpt(name)),
                self.unit_in(study),
            )
        });
        self.sources.menus().into_iter().chain(units).collect()
    }

    fn choose(&mut self, label: &str, option: usize) -> Result<()> {
        if label == UNIT {
            self.unit = option;
            return Ok(());
        }
        self.sources.choose(label, option);
        self.read()
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.finished.as_ref()?.0.to_csv().ok()
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let Some((study, measured)) = self.shown() else { return Picture::default() };
        let binned = &study.data.binned;
        let [banner, rest] = view.area.rows([30.0, view.area.height() - 30.0]);
        let [raster, signals, tuning] =
            rest.rows(if view.is_narrow() { [0.14, 0.41, 0.45] } else { [0.2, 0.46, 0.34] });
        let length = (settings.length / 100.0 * binned.bins() as f64).ceil() as usize;
        let first = ((settings.from / 100.0 * binned.bins() as f64) as usize)
            .min(binned.bins() - length.min(binned.bins()));
        let window = first..binned.bins().min(first + length);

        let mut picture =
            Picture::new([self.banner(banner, study), report::raster(raster, study, &window)]);
        let areas =
            if binned.dimensions == 1 { vec![signals] } else { signals.rows([0.43, 0.57]).into() };
        picture.panels.extend(
            areas
                .into_iter()
                .enumerate()
                .map(|(at, area)| report::signal(area, study, measured, &window, at)),
        );
        picture.panels.extend(report::tuning(
            view.part(tuning).split(0.5, 0.5),
            study,
            measured,
            self.unit_in(study),
        ));
        picture = picture
            .readout("Spikes", study.data.spikes.len() as f64, 0, "")
            .readout("Units", binned.neurons as f64, 0, "")
            .readout("Bin", binned.width * 1e3, usize::from(binned.width < 1e-3) * 3, "ms");
        let decimals = study.errors[3]
            .filter(|&error| error > 0.0)
            .map_or(1.0, |error| 2.0 - error.log10().floor())
            .clamp(1.0, 12.0);
        let names = FILTERS.iter().map(|filter| filter.1).chain(["constant"]);
        names.zip(study.errors).fold(picture, |picture, (name, error)| {
            picture.readout(&format!("Median error, {name}"), error, decimals as usize, "")
        })
    }
}

impl YourData {
    fn read(&mut self) -> Result<()> {
        if let Some(data) = self.sources.read()? {
            self.data = Some(data.into());
            self.begin();
        }
        Ok(())
    }

    fn begin(&mut self) {
        self.running = self.data.clone().map(|data| {
            let study = Study::new(data, self.plan);
            let measured = Measured::new(&study);
            (study, measured)
        });
    }

    fn shown(&self) -> Option<&(Study, Measured)> {
        self.running.as_ref().or(self.finished.as_ref())
    }

    fn unit_in(&self, study: &Study) -> usize {
        self.unit.min(study.data.units.len() - 1)
    }

    fn banner(&self, area: Rect, study: &Study) -> Panel {
        let mut panel = Panel::diagram(area, [area.width(), area.height()]);
        let state = match self.sources.missing() {
            Some(Role::Spikes) => ". Now open the spikes.".into(),
            Some(Role::Signal) => ". Now open the signal.".into(),
            None if study.errors[0] > study.errors[3].map(|constant| 0.85 * constant) => {
                ": a poor fit. Check the menus.".into()
            }
            None if study.is_finished() => String::new(),
            None => format!(
                ": {}%",
                100 * (study.done() - study.split) / (study.data.binned.bins() - study.split)
            ),
        };
        panel
            .label(format!("{}{state}", study.data.title), [10.0, 12.0], Side::Right, Ink::Text)
            .bold();
        panel
    }
}
