//! A reservoir forecasts a series, beside three plainer ways.

use snn_core::recording::{History, Table};
use snn_core::reservoir::{ForecasterOptions, series};
use snn_core::{Error, Forecaster};

use crate::action::Menu;
use crate::kit::{Pacer, headroom};
use crate::parameter::excerpt;
use crate::prelude::*;

const LENGTH: usize = 4000;
/// Of the future, as many samples are drawn.
const SHOWN: usize = 400;
const METHODS: [(&str, Ink); 4] = [
    ("Same as now", Ink::Muted),
    ("Linear", Ink::Time),
    ("Reservoir", Ink::Estimate),
    ("Unconnected", Ink::Weight),
];
const TIMES: &str = "Order by";
const FORGET: Action = Action::press("Close my file");

choices!(Series {
    MackeyGlass = "Mackey–Glass",
    Lorenz = "Lorenz",
});

settings! {
    series: Series = choice("Example, without a file", Series::MackeyGlass),
    horizon: usize = slider("Steps ahead", [1.0, 100.0], 1.0, 20.0).ink(Ink::Time),
    memory: f64 = slider("Slowest synapse", [1.0, 60.0], 1.0, 20.0).unit("steps").ink(Ink::Current),
    recurrence: f64 = slider("Recurrence", [0.0, 3.0], 0.1, 1.0).ink(Ink::Weight),
    neurons: usize = slider("Neurons", [50.0, 1000.0], 50.0, 400.0).more(),
    // The figure's own seed would start it afresh, and lose the reader's file.
    wiring: usize = slider("Seed of the wiring", [1.0, 100.0], 1.0, 1.0).more(),
}

struct Own {
    table: Table,
    time: Option<usize>,
    value: usize,
}

pub struct Forecast {
    own: Option<Own>,
    example: Series,
    history: History,
    /// Of each method that has finished. It stops at the first that fails.
    forecasts: Vec<Vec<f64>>,
    has_failed: bool,
    free_run: Vec<f64>,
    pacer: Pacer,
}

impl Figure for Forecast {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [600, 720],
        "A series that the reservoir has not seen, with its forecasts. Bars compare its error with three \
         plainer methods, and a last plot shows it running on its own output.",
    )
    .task();

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let history = History { values: Vec::new(), is_measured: Vec::new() };
        let (forecasts, free_run, pacer) = Default::default();
        let mut figure = Self {
            own: None,
            example: settings.series,
            history,
            forecasts,
            has_failed: false,
            free_run,
            pacer,
        };
        figure.read().map(|()| figure)
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.example = settings.series;
        match self.own {
            Some(_) => self.begin(),
            None => self.read()?,
        }
        Ok(true)
    }

    fn advance(&mut self, settings: &Settings, ms: f64) -> Result<()> {
        if self.pacer.due(ms, 16.0) > 0 {
            let next = self.forecast(settings).inspect_err(|_| self.has_failed = true)?;
            self.forecasts.push(next);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.has_failed || self.forecasts.len() == METHODS.len()
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        [Action::open("Open a CSV file")]
            .into_iter()
            .chain(self.own.is_some().then_some(FORGET))
            .collect()
    }

    fn press(&mut self, _: &mut Settings, label: &str) -> Result<()> {
        self.own.take_if(|_| label == FORGET.label).map_or(Ok(()), |_| self.read())
    }

    fn open(&mut self, _: &Settings, _: &str, files: &[File]) -> Result<()> {
        let [file] = files else { return Err(Error::new("files", "choose one")) };
        let table = Table::read(&file.name, &file.bytes)?;
        let (time, value) = History::guess(&table);
        self.own = Some(Own { table, time, value });
        self.read()
    }

    fn menus(&self) -> Vec<Menu> {
        let Some(Own { table, time, value }) = &self.own else { return Vec::new() };
        let titles = || (0..table.width()).map(|column| excerpt(&table.title(column)));
        let orders = ["the rows as they stand".into()].into_iter().chain(titles());
        vec![
            Menu::new(table.name(), "Forecast", titles(), *value),
            Menu::new(table.name(), TIMES, orders, time.map_or(0, |column| column + 1)),
        ]
    }

    fn choose(&mut self, label: &str, option: usize) -> Result<()> {
        match &mut self.own {
            Some(own) if label == TIMES => own.time = option.checked_sub(1),
            Some(own) => own.value = option,
            None => {}
        }
        self.read()
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] =
            view.area.rows(if view.is_narrow() { [0.36, 0.64] } else { [0.5, 0.5] });
        let [bars, free] = view.part(bottom).split(0.42, 0.54);
        let (later, horizon) = (&self.history.values[self.known()..], settings.horizon);
        let shown = &later[..later.len().min(SHOWN)];
        let [low, high] =
            [f64::min, f64::max].map(|pick| shown.iter().copied().reduce(pick).unwrap_or(0.0));
        let margin = (0.2 * (high - low)).max(1e-6 * high.abs()).max(1e-9);
        let plot = |area, quantity: &str, name: &str| {
            let x = Axis::new("time after training", "steps", [0.0, shown.len().max(2) as f64]);
            let mut panel =
                Panel::plot(area, x, Axis::new(quantity, "", [low - margin, high + margin]));
            panel.line(from(0, later), Ink::Text).width(1.3).named(name);
            panel.key("true");
            panel
        };
        let mut ahead = plot(top, &format!("{horizon} steps ahead"), "true");
        for (forecasts, (name, ink)) in self.forecasts.iter().zip(METHODS).skip(1).take(2) {
            ahead.line(from(horizon, forecasts), ink).width(1.6).named(name);
            ahead.key(name.to_lowercase());
        }
        let mut free = plot(free, "running freely", "true, beside the free run");
        free.line(from(0, &self.free_run), Ink::Estimate).width(1.6).named("free run");

        let errors = [0, 1, 2, 3].map(|method| self.error(self.forecasts.get(method)?, horizon));
        let x = Axis::new(
            "error",
            "NRMSE",
            [0.0, headroom(errors.into_iter().flatten().fold(0.0, f64::max), 1.0)],
        );
        let mut bars = Panel::plot(bars, x, Axis::new("method", "", [4.0, 0.0]).hidden());
        for ((row, (name, ink)), error) in (0..).map(f64::from).zip(METHODS).zip(errors) {
            let text = error.map_or(format!("{name} …"), |error| {
                format!("{name}: {}", format::fixed(error, 3))
            });
            bars.label(text, [0.0, row + 0.3], Side::Right, Ink::Text);
            bars.line(
                error.into_iter().flat_map(|error| [0.0, error].map(|x| [x, row + 0.76])),
                ink,
            )
            .width(7.0);
        }
        let filled = self.history.is_measured.iter().filter(|&&is| !is).count();
        let picture = METHODS
            .into_iter()
            .zip(errors)
            .fold(Picture::new([ahead, bars, free]), |picture, (method, error)| {
                picture.readout(method.0, error, 3, "")
            });
        match self.own {
            Some(_) => picture.readout("Steps", self.history.values.len() as f64, 0, "").readout(
                "Gaps filled",
                filled as f64,
                0,
                "",
            ),
            None => picture,
        }
    }
}

fn from(start: usize, values: &[f64]) -> impl Iterator<Item = Point> {
    (start..).zip(values).map(|(step, &value)| [step as f64, value])
}

impl Forecast {
    fn begin(&mut self) {
        (self.forecasts, self.free_run, self.pacer) = Default::default();
        self.has_failed = self.history.values.is_empty();
    }

    /// After an error there is no series, so that none passes for the reader's.
    fn read(&mut self) -> Result<()> {
        let whole = |values: Vec<f64>| History { is_measured: vec![true; values.len()], values };
        let read = match (&self.own, self.example) {
            (Some(own), _) => History::read(&own.table, own.time, own.value),
            (None, Series::MackeyGlass) => Ok(whole(series::mackey_glass(LENGTH))),
            (None, Series::Lorenz) => Ok(whole(series::lorenz(LENGTH))),
        };
        self.history = read.clone().unwrap_or_else(|_| whole(Vec::new()));
        self.begin();
        read.map(drop)
    }

    /// The samples that are the past.
    fn known(&self) -> usize {
        self.history.values.len() * 3 / 4
    }

    /// By the next method.
    fn forecast(&mut self, settings: &Settings) -> Result<Vec<f64>> {
        let (all, horizon) = (&self.history.values, settings.horizon);
        let (past, later) = all.split_at(self.known());
        let needed = 4 * (horizon + 8);
        if all.len() < needed {
            let problem = format!(
                "{horizon} needs a series of {needed} steps, but it has {}; look less far ahead",
                all.len()
            );
            return Err(Error::new("Steps ahead", problem));
        }
        let recurrence = match self.forecasts.len() {
            0 => return Ok(later.to_vec()),
            1 => {
                return series::linear_forecasts(all, past.len(), horizon)
                    .ok_or_else(|| Error::new("series", "its values are too large"));
            }
            2 => settings.recurrence,
            _ => 0.0,
        };
        let (horizon, neurons) = (horizon as u32, settings.neurons as u32);
        let options = ForecasterOptions {
            horizon,
            neurons,
            recurrence,
            memory: settings.memory,
            seed: settings.wiring as u64,
        };
        let mut forecaster = Forecaster::new(options)?;
        forecaster.train(past)?;
        if self.free_run.is_empty() {
            self.free_run = forecaster.generate(later.len().min(SHOWN))?;
        }
        forecaster.decode(later)
    }

    /// Filled gaps are not scored.
    fn error(&self, forecasts: &[f64], horizon: usize) -> Option<f64> {
        let History { values, is_measured } = &self.history;
        let scored = forecasts
            .iter()
            .zip(self.known() + horizon..values.len())
            .filter(|&(_, at)| is_measured[at]);
        let (forecasts, truths): (Vec<f64>, Vec<f64>) =
            scored.map(|(&forecast, at)| (forecast, values[at])).unzip();
        series::nrmse(&forecasts, &truths, 0)
    }
}
