//! The same pulses into a neuron with a leak and one without.

use snn_core::scene::{Input, Lif, Model};

use crate::kit::neuron::{self, CELL};
use crate::kit::time_axis;
use crate::kit::trace::{Trace, current_panel, pulse_outline, voltage_panel};
use crate::prelude::*;

const DURATION: f64 = 200.0;
const FIRST: f64 = 10.0;
const PULSES: u32 = 6;
const PULSE_WIDTH: f64 = 2.0;

settings! {
    interval: f64 = slider("Time between pulses", [3.0, 35.0], 1.0, 25.0).unit("ms").ink(Ink::Current),
    tau: f64 = neuron::time_constant([2.0, 100.0]),
    current: f64 = slider("Pulse height", [0.1, 0.5], 0.01, 0.3).symbol("I").unit("nA").ink(Ink::Current),
}

pub struct LeakOrNot {
    outline: Vec<Point>,
    leaky: Trace,
    perfect: Trace,
}

impl Figure for LeakOrNot {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [450, 450],
        "Six pulses of current go into two neurons. The one without a leak adds them up and \
                  fires. The leaky one fires only if they come close together.",
    );
    const SCENE: Option<fn(&Self) -> Scene> =
        Some(|figure| Trace::side_by_side([&figure.leaky, &figure.perfect]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let onset = |pulse: u32| FIRST + f64::from(pulse) * settings.interval;
        let pulses =
            Vec::from_iter((0..PULSES).map(|pulse| (onset(pulse), PULSE_WIDTH, settings.current)));
        let outline = pulse_outline(&pulses, DURATION);
        let changes =
            pulses.iter().flat_map(|&(on, width, height)| [(on, height), (on + width, 0.0)]);

        let cell = Lif { tau_m: settings.tau, tau_refrac: 0.0, ..CELL };
        let run = |model| Trace::of(model, Input::steps(changes.clone()), DURATION);
        let (leaky, perfect) = (run(Model::from(cell))?, run(Model::from(cell.without_leak()))?);
        Ok(Self { outline, leaky, perfect })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.36, 0.36, 0.28]);
        let neurons = [(top, &self.perfect, "no leak"), (middle, &self.leaky, "with a leak")];
        let voltages = neurons.map(|(area, trace, name)| {
            let mut panel = voltage_panel(area, time_axis(DURATION).hidden(), &CELL, [0.0, 20.0]);
            panel.y.quantity = format!("voltage, {name}");
            trace.draw(&mut panel, name, Ink::Voltage);
            panel
        });
        let current = current_panel(bottom, time_axis(DURATION), &self.outline, 0.5);
        Picture::new(voltages.into_iter().chain([current]))
            .readout("Spikes, no leak", self.perfect.spikes.len() as f64, 0, "")
            .readout("Spikes, with a leak", self.leaky.spikes.len() as f64, 0, "")
    }
}
