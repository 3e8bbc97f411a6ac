//! Poisson trains, and the distribution of their intervals.

use snn_core::statistics::{cv, histogram, intervals};

use crate::kit::{binned, headroom, highest, irregular, time_axis};
use crate::prelude::*;

const TRIALS: usize = 16;
const DURATION: f64 = 20_000.0;
const BIN: f64 = 4.0;
const LONGEST: f64 = 200.0;

settings! {
    rate: f64 = irregular::rate(),
    dead: f64 = slider("Dead time", [0.0, 16.0], 4.0, 0.0).symbol("t_ref").unit("ms").ink(Ink::Time),
}

pub struct PoissonTrain {
    trains: Vec<Vec<f64>>,
    intervals: Vec<f64>,
}

impl Figure for PoissonTrain {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [470, 470],
        "Sixteen trains with clumps and gaps, above a histogram of intervals that falls exponentially: \
         the shortest intervals are the most common.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let trains =
            irregular::with_dead_time(settings.rate, settings.dead, TRIALS, DURATION, seed)?;
        Ok(Self { intervals: trains.iter().flat_map(|train| intervals(train)).collect(), trains })
    }

    fn picture(&self, &Settings { rate, dead }: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.5, 0.5]);
        let raster = irregular::raster_panel(upper, time_axis(1000.0), self.trains.iter());

        let counts = histogram(self.intervals.iter().copied(), BIN, (LONGEST / BIN) as usize);
        let bars = binned(
            counts.iter().map(|count| 100.0 * count / (self.intervals.len() as f64 * BIN)),
            0.0,
            BIN,
        );
        let height =
            Axis::new("share of intervals", "% per ms", [0.0, headroom(highest(&bars) * 1.1, 2.4)]);
        let mut shares = Panel::plot(lower, Axis::new("interval", "ms", [0.0, LONGEST]), height);
        shares.bars(bars, BIN, Ink::Voltage).named("measured").opacity(0.55);
        shares.key("measured");
        let wait = 1e3 / rate - dead;
        shares
            .formula(
                [dead, LONGEST],
                |interval| 100.0 / wait * ((dead - interval) / wait).exp(),
                Ink::Text,
            )
            .named("formula");
        shares.key("formula");
        Picture::new([raster, shares])
            .readout("Intervals", self.intervals.len() as f64, 0, "")
            .readout("CV, measured", cv(&self.intervals), 2, "")
            .readout("CV, formula", 1.0 - rate * dead / 1e3, 2, "")
    }
}
