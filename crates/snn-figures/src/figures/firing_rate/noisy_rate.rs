//! What noise does to the rate curve, beside Siegert's formula.

use snn_core::scene::{Input, Population};
use snn_core::{Network, Scene};

use crate::kit::neuron::CELL;
use crate::kit::trace::{Trace, voltage_panel};
use crate::kit::{Pacer, rates, spaced, time_axis};
use crate::prelude::*;

const CURRENTS: usize = 16;
const COPIES: usize = 16;
const MOST_CURRENT: f64 = 0.3;
const TICK: f64 = 10.0;
const DURATION: f64 = 4000.0;
const SHOWN: f64 = 400.0;

settings! {
    noise: f64 = slider("Noise in the voltage", [0.0, 8.0], 0.5, 3.0).symbol("σ").unit("mV").ink(Ink::Voltage),
    current: f64 = slider("Current of the trace", [0.0, MOST_CURRENT], 0.02, 0.12).symbol("I").unit("nA").ink(Ink::Current),
}

pub struct NoisyRate {
    network: Network,
    pacer: Pacer,
    counts: [f64; CURRENTS],
    trace: Trace,
    siegert: Vec<Point>,
}

fn theory(settings: &Settings, current: f64) -> f64 {
    CELL.siegert_rate(CELL.steady_voltage(current), settings.noise)
}

impl Figure for NoisyRate {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [520, 520],
        "A noisy voltage now and then reaches a threshold that its mean does not. Below, the rate \
         curve has lost its corner, and the simulated points settle on Siegert's formula.",
    )
    .random()
    .moving(Pace::Job, 1.0, TICK, 200.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let noise = Input::noise(settings.noise / CELL.voltage_deviation(1.0));
        let currents = spaced([0.0, MOST_CURRENT], CURRENTS).cycle().take(CURRENTS * COPIES);
        let cells = rates::population(CELL, currents.collect()).with_input(noise.clone());
        // A fine step, since a crossing between two steps goes unseen.
        let mut network =
            Network::new(Scene { dt: 0.02, ..Scene::new(seed, vec![cells], vec![]) })?;
        network.step(5.0 * TICK)?;
        let one = Population::new("cell", 1, CELL)
            .with_input(Input::current(settings.current))
            .with_input(noise);
        Ok(Self {
            network,
            pacer: Pacer::default(),
            counts: [0.0; CURRENTS],
            trace: Trace::record(Scene::new(seed, vec![one], vec![]), SHOWN)?,
            siegert: spaced([0.0, MOST_CURRENT], 121)
                .map(|current| [current, theory(settings, current)])
                .collect(),
        })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, TICK) {
            if !self.is_finished() {
                self.network
                    .step(TICK)?
                    .neurons
                    .iter()
                    .for_each(|&neuron| self.counts[neuron as usize % CURRENTS] += 1.0);
            }
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.counted() >= DURATION
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.42, 0.58]);
        let mut voltage = voltage_panel(upper, time_axis(SHOWN), &CELL, [-6.0, 22.0]);
        self.trace.draw(&mut voltage, "the neuron", Ink::Voltage).width(1.0);

        let mut curve = rates::panel(lower, MOST_CURRENT, 140.0);
        curve
            .formula([0.0, MOST_CURRENT], |current| CELL.firing_rate(current), Ink::Muted)
            .named("no noise")
            .opacity(0.6);
        curve.label("no noise", [0.155, 12.0], Side::Right, Ink::Muted);
        curve.line(self.siegert.iter().copied(), Ink::Text).dashed().named("Siegert");
        curve.key("Siegert");
        let hertz = |count: f64| 1e3 * count / (COPIES as f64 * self.counted().max(TICK));
        curve
            .dots(
                spaced([0.0, MOST_CURRENT], CURRENTS).zip(self.counts.map(hertz)).map(Point::from),
                Ink::Voltage,
            )
            .named("simulated");
        curve.key("simulated");

        let place = settings.current / MOST_CURRENT * (CURRENTS - 1) as f64;
        let measured = ((place - place.round()).abs() < 1e-6)
            .then(|| hertz(self.counts[place.round() as usize]));
        Picture::new([voltage, curve])
            .readout("At I, simulated", measured, 1, "Hz")
            .readout("At I, Siegert", theory(settings, settings.current), 1, "Hz")
            .readout("At I, no noise", CELL.firing_rate(settings.current), 1, "Hz")
    }
}

impl NoisyRate {
    /// The ms since the neurons settled.
    fn counted(&self) -> f64 {
        self.network.time() - 5.0 * TICK
    }
}
