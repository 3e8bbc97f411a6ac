//! The grid filter follows a wandering animal.

use snn_core::StateDecoder;
use snn_core::decoding::{Filter, Run, StateModel, World};
use snn_core::statistics::rms_error;

use crate::kit::binned;
use crate::kit::filtering::{density, density_map, events, field};
use crate::prelude::*;

const CELLS: usize = 8;
/// In seconds.
const BIN: f64 = 0.02;
const SHOWN: usize = 500;
const SCORED: usize = 15_000;
/// How far the animal wanders in a second, in m.
const WANDER: f64 = 0.4;

settings! {
    peak: f64 = slider("Peak rate", [0.5, 20.0], 0.5, 3.0).unit("Hz").ink(Ink::Current),
    assumed: f64 = slider("Assumed wandering", [0.04, 2.0], 0.04, WANDER).unit("m").ink(Ink::Estimate),
}

pub struct DriftingState {
    run: Run,
    densities: Vec<Vec<Point>>,
    error: f64,
    claimed: f64,
    lazy: f64,
}

impl Figure for DriftingState {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 460],
        "The belief about a wandering animal’s place snaps together at each spike and spreads \
        out between spikes. The true path stays within it.",
    )
    .random()
    .moving(Pace::Loop(SHOWN as f64 * BIN * 1e3), 1.0, 100.0, 8000.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let centre = |cell: usize| [(2 * cell + 1) as f64 / CELLS as f64 - 1.0];
        let count = |cell, place: &[f64]| settings.peak * BIN * field(&centre(cell), place, 0.15);
        let model =
            |wander: f64| StateModel::place_cells(1, 101, wander * BIN.sqrt(), CELLS, count);
        let mut world = World::new(model(WANDER), seed);
        let (run, later) = (world.record(SHOWN), world.record(SCORED));
        let mut grid = StateDecoder::of(model(settings.assumed), Filter::grid())?;
        let densities = run
            .counts
            .chunks(CELLS)
            .map(|bin| grid.decode(bin).map(|_| density(&grid)))
            .collect::<Result<_>>()?;
        let estimate = grid.decode(&later.counts)?;
        Ok(Self {
            run,
            densities,
            error: rms_error(&estimate.mean, &later.states),
            claimed: (estimate.variance.iter().sum::<f64>() / SCORED as f64).sqrt(),
            lazy: rms_error(&vec![0.0; SCORED], &later.states),
        })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, bottom] = view.area.rows([0.62, 0.38]);
        let time = Axis::new("time", "s", [0.0, SHOWN as f64 * BIN]);
        let mut track = Panel::plot(
            top,
            time.hidden(),
            Axis::new("place, with the belief shaded", "m", [-1.0, 1.0]),
        );
        track
            .heat(density_map(&self.densities, time.range[1], 3.5), Ink::Estimate)
            .named("belief")
            .opacity(0.8);
        track
            .line(binned(self.run.states.iter().copied(), 0.0, BIN), Ink::Voltage)
            .named("true place");
        track.key("true");
        let mut spikes = Panel::plot(bottom, time, Axis::counting("cell", CELLS));
        spikes.raster(events(&self.run.counts, CELLS, BIN), Ink::Text).named("spike");
        let mut panels = [track, spikes];
        panels.iter_mut().for_each(|panel| panel.playhead = Some(view.time / 1e3));
        Picture::new(panels)
            .readout("Error over 300 s", self.error, 2, "m")
            .readout("Error that it claims", self.claimed, 2, "m")
            .readout("Guessing the middle", self.lazy, 2, "m")
    }
}
