//! Brunel's (2000) sparse network at full size, with a map of its regimes.

use std::sync::LazyLock;

use snn_core::scene::{Connect, Input, Lif, Population, Projection, Synapse};
use snn_core::statistics::{cv, histogram};
use snn_core::{Network, Scene};

use crate::kit::recorder::Recorder;
use crate::kit::{binned, headroom, highest, spaced};
use crate::prelude::*;

const CELL: Lif =
    Lif { tau_m: 20.0, cm: 0.25, v_rest: 0.0, v_reset: 10.0, v_thresh: 20.0, tau_refrac: 2.0 };
/// Each kind's name, its neurons, and how many of them each neuron hears.
const KINDS: [(&str, u32, u32); 2] = [("exc", 10_000, 1000), ("inh", 2500, 250)];
/// An excitatory synapse's mV, and the outside rate in Hz whose mean drive just reaches threshold.
const WEIGHT: f64 = 0.1;
const THRESHOLD_RATE: f64 = 10_000.0;

const RECORDED: u32 = 1000;
const IN_RASTER: u32 = 50;
const WINDOW: f64 = 200.0;
/// Intervals are collected from this long after a change.
const SETTLING: f64 = 50.0;
const MOST_INTERVALS: usize = 100_000;

const INHIBITION: [f64; 2] = [2.0, 8.0];
const DRIVE: [f64; 2] = [0.5, 4.5];
/// Brunel's four examples: `[g, drive]`.
const REGIMES: [(&str, Point); 4] =
    [("SR", [3.0, 2.0]), ("AI", [5.0, 2.0]), ("SI fast", [6.0, 4.0]), ("SI slow", [4.5, 0.9])];

settings! {
    inhibition: f64 = slider("Inhibition", INHIBITION, 0.1, 5.0).symbol("g").ink(Ink::Inhibition),
    drive: f64 = slider("Drive, in thresholds", DRIVE, 0.1, 2.0).symbol("η").ink(Ink::Current),
}

fn scene(settings: &Settings, seed: u64) -> Scene {
    let drive = Input::poisson(settings.drive * THRESHOLD_RATE, Synapse::Delta {}, WEIGHT);
    let populations =
        KINDS.map(|(name, size, _)| Population::new(name, size, CELL).with_input(drive.clone()));
    let senders = KINDS.into_iter().zip([WEIGHT, -settings.inhibition * WEIGHT]);
    let projections = senders.flat_map(|((from, _, n), weight)| {
        KINDS.map(|(to, ..)| {
            Projection::new(
                [from, to],
                Connect::FixedIndegree { n },
                Synapse::Delta {},
                weight,
                1.5,
            )
        })
    });
    Scene::new(seed, populations.into(), projections.collect())
}

fn mean_field([inhibition, drive]: Point) -> f64 {
    let recurrent = [(KINDS[0].2.into(), WEIGHT), (KINDS[1].2.into(), -inhibition * WEIGHT)];
    CELL.mean_field_rate(&recurrent, (drive * THRESHOLD_RATE, WEIGHT))
}

static MAP: LazyLock<Grid> = LazyLock::new(|| {
    let cells = spaced(DRIVE, 17)
        .flat_map(|drive| spaced(INHIBITION, 25).map(move |g| mean_field([g, drive]) as f32));
    let corners =
        [[INHIBITION[0] - 0.125, DRIVE[0] - 0.125], [INHIBITION[1] + 0.125, DRIVE[1] + 0.125]];
    Grid { corners, columns: 25, values: cells.collect(), range: [0.0, 200.0], unit: "Hz".into() }
});

pub struct Brunel {
    recorder: Recorder,
    predicted: f64,
    changed_at: f64,
    last_spikes: Vec<f64>,
    intervals: Vec<f64>,
}

impl Figure for Brunel {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [520, 860],
        "A map of inhibition against drive with four marked regimes, beside the raster, the rate and \
         the intervals of 12,500 neurons running at the chosen point.",
    )
    .random()
    .moving(Pace::Live, 0.04, 1.0, WINDOW + SETTLING);
    const SCENE: Option<fn(&Self) -> Scene> =
        Some(|figure| figure.recorder.network.scene().clone());

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        Ok(Self {
            recorder: Recorder::new(Network::new(scene(settings, seed))?, RECORDED, WINDOW, 0.5),
            predicted: mean_field([settings.inhibition, settings.drive]),
            changed_at: 0.0,
            last_spikes: vec![0.0; RECORDED as usize],
            intervals: Vec::new(),
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        let network = &mut self.recorder.network;
        network.update(scene(settings, network.scene().seed))?;
        (self.predicted, self.changed_at) =
            (mean_field([settings.inhibition, settings.drive]), network.time());
        self.intervals.clear();
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.recorder.advance(ms, |_, spikes| {
            for (time, neuron) in spikes.iter().filter(|spike| spike.1 < RECORDED) {
                let last = std::mem::replace(&mut self.last_spikes[neuron as usize], time);
                if last > self.changed_at + SETTLING && self.intervals.len() < MOST_INTERVALS {
                    self.intervals.push(time - last);
                }
            }
            Ok(())
        })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            let [g, drive] = gesture
                .nearest(REGIMES.map(|regime| regime.1), 16.0)
                .map_or(gesture.at, |at| REGIMES[at].1);
            let snap = |value: f64, [least, most]: [f64; 2]| {
                ((value * 10.0).round() / 10.0).clamp(least, most)
            };
            (settings.inhibition, settings.drive) = (snap(g, INHIBITION), snap(drive, DRIVE));
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.42, 0.55);
        let ([map, intervals], [upper, lower]) = (left.rows([0.6, 0.4]), right.rows([0.55, 0.45]));
        let mut raster = Panel::plot(
            upper,
            self.recorder.time_axis().hidden(),
            Axis::counting("neuron", IN_RASTER as usize).reversed(),
        );
        raster.raster(self.recorder.events(0..IN_RASTER), Ink::Text).named("neuron");
        let mut rate = self.recorder.rate_panel(lower, 1.0, 100.0);
        rate.level(self.predicted, Ink::Threshold).dashed().named("mean field");
        rate.key("mean field");

        let settled = self.recorder.network.time() - self.changed_at - SETTLING;
        Picture::new([map_panel(map, settings), self.interval_panel(intervals), raster, rate])
            .readout("Rate, measured", self.recorder.mean_rate(settled.min(WINDOW)), 1, "Hz")
            .readout("Rate, mean field", self.predicted, 1, "Hz")
            .readout("CV of intervals", cv(&self.intervals), 2, "")
    }
}

fn map_panel(area: Rect, settings: &Settings) -> Panel {
    let [x, y] = [0, 1].map(|axis| MAP.corners.map(|corner| corner[axis]));
    let mut panel = Panel::plot(
        area,
        Axis::new("inhibition g", "", x),
        Axis::new("drive η: click the map", "", y),
    );
    panel.grip = Some(Grip::Tap);
    panel.heat(MAP.clone(), Ink::Excitation).named("mean-field rate").opacity(0.5);
    for (name, at) in REGIMES {
        panel.dots([at], Ink::Text);
        panel.label(name, at, Side::Above, Ink::Text).radius(9.0).bold();
    }
    panel.rings([[settings.inhibition, settings.drive]], Ink::Voltage).radius(8.0).width(2.5);
    panel
}

impl Brunel {
    fn interval_panel(&self, area: Rect) -> Panel {
        const BINS: usize = 30;
        let longest = headroom(2500.0 / self.predicted.max(4.0), 7.5);
        let width = longest / BINS as f64;
        let counts = histogram(self.intervals.iter().copied(), width, BINS);
        let bars = binned(
            counts.iter().map(|count| 100.0 * count / self.intervals.len().max(1) as f64),
            0.0,
            width,
        );
        let height = Axis::new("intervals", "%", [0.0, headroom(highest(&bars), 15.0).min(100.0)]);
        let mut panel = Panel::plot(area, Axis::new("interval", "ms", [0.0, longest]), height);
        panel.bars(bars, width, Ink::Voltage).named("intervals").opacity(0.7);
        panel
    }
}
