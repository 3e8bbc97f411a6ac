//! Ten seconds of a locust's auditory receptor, in bins of 1 ms.

use snn_core::Error;
use snn_core::recording::{Columns, Role, Signal, Table, Trains};
use snn_core::statistics::{histogram, mean_and_deviation};

use crate::prelude::*;

const FILES: [&str; 2] =
    ["recordings/grasshopper/spikes.csv", "recordings/grasshopper/stimulus.csv"];
/// The bins that models are fitted to. The rest are held out.
pub const HALF: usize = 5000;
/// The bins that an excerpt shows.
pub const EXCERPT: usize = 200;

pub struct Locust {
    /// The logarithm of the amplitude, standardised on the first half.
    pub loudness: Vec<f64>,
    pub counts: Vec<u32>,
}

impl Locust {
    /// The files that are still to come.
    pub fn wants<T>(loaded: &Option<T>) -> Vec<String> {
        FILES.iter().filter(|_| loaded.is_none()).map(|&path| path.into()).collect()
    }

    pub fn read(files: &[File]) -> Result<Self> {
        let [spikes, sound] = files else {
            return Err(Error::new("recording", "it needs both files"));
        };
        let (spikes, sound) =
            (Table::read(&spikes.name, &spikes.bytes)?, Table::read(&sound.name, &sound.bytes)?);
        let trains = Trains::read(&spikes, &Columns::guess(&spikes, Role::Spikes))?;
        let signal = Signal::read(&sound, &Columns::guess(&sound, Role::Signal))?;
        let logs = Vec::from_iter(signal.samples.iter().map(|sample| libm::log(sample.1[0])));
        if logs.len() != 2 * HALF {
            return Err(Error::new(sound.name(), "it is incomplete"));
        }
        let (mean, deviation) = mean_and_deviation(&logs[..HALF]).unwrap_or_default();
        let counts = histogram(trains.spikes.iter().map(|spike| spike.0 * 1e3), 1.0, logs.len());
        Ok(Self {
            loudness: logs.iter().map(|log| (log - mean) / deviation).collect(),
            counts: counts.iter().map(|&count| count as u32).collect(),
        })
    }

    /// `[time, height]` of each spike in the excerpt from `start`.
    pub fn spikes(&self, start: usize, height: f64) -> impl Iterator<Item = Point> {
        (start..start + EXCERPT)
            .filter(|&bin| self.counts[bin] > 0)
            .map(move |bin| [bin as f64 + 0.5, height])
    }

    /// The sound in the excerpt from `start`, under its spikes.
    pub fn panel(&self, area: Rect, start: usize) -> Panel {
        let mut panel = Panel::plot(area, time_axis(start), loudness_axis([-3.2, 4.4]));
        panel.line(excerpt(&self.loudness, start), Ink::Voltage).named("sound").width(1.3);
        panel.key("sound");
        panel.ticks(self.spikes(start, 3.8), Ink::Text).named("spike").width(1.5);
        panel
    }
}

pub fn time_axis(start: usize) -> Axis {
    Axis::new("time", "ms", [start as f64, (start + EXCERPT) as f64]).scrolling()
}

pub fn loudness_axis(range: [f64; 2]) -> Axis {
    Axis::new("loudness", "s.d.", range)
}

pub fn excerpt(values: &[f64], start: usize) -> Vec<Point> {
    super::binned(values.iter().skip(start).take(EXCERPT).copied(), start as f64, 1.0)
}

pub fn loading(view: &View) -> Picture {
    let mut panel = Panel::diagram(view.area, [1.0, 1.0]);
    panel.label("Loading the recording…", [0.5, 0.5], Side::Centre, Ink::Muted);
    Picture::new([panel])
}
