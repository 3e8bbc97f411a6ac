//! A leaky neuron beside one that tires.

use snn_core::scene::{Input, Model};
use snn_core::statistics::intervals;

use crate::kit::neuron::{self, CELL};
use crate::kit::trace::{Trace, pulse_outline, voltage_panel};
use crate::kit::{headroom, highest, time_axis};
use crate::prelude::*;

const DURATION: f64 = 400.0;
const PULSE: [f64; 2] = [20.0, 280.0];

settings! {
    current: f64 = neuron::current().starting_at(0.3),
    increment: f64 = slider("Added by a spike", [0.0, 0.1], 0.005, 0.03).symbol("b").unit("nA").ink(Ink::Weight),
    recovery: f64 = slider("Time to recover", [10.0, 500.0], 10.0, 150.0).symbol("τ_w").unit("ms").ink(Ink::Time),
}

pub struct Adaptation([Trace; 2]);

impl Figure for Adaptation {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [470, 470],
        "Under a steady current the leaky neuron fires like a clock. The adaptive one slows down, as \
         each spike adds to a current that opposes the input.",
    );
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side(&figure.0));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let run = |model: Model| {
            Trace::of(model, Input::pulse(settings.current, PULSE[0], PULSE[1]), DURATION)
        };
        Ok(Self([
            run(CELL.into())?,
            run(CELL.adapting(0.0, settings.increment, settings.recovery).into())?,
        ]))
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.29, 0.35, 0.36]);
        let [leaky, adaptive] = &self.0;
        let lowest = adaptive.points.iter().map(|point| -point[1]).fold(0.0, f64::max);
        let neurons =
            [(top, leaky, "leaky", 0.0), (middle, adaptive, "adaptive", -headroom(lowest, 10.0))];
        let voltages = neurons.map(|(area, trace, name, low)| {
            let mut panel = voltage_panel(area, time_axis(DURATION).hidden(), &CELL, [low, 24.0]);
            panel.y.quantity = format!("{name} neuron: voltage");
            trace.draw(&mut panel, &format!("the {name} neuron"), Ink::Voltage).width(1.5);
            panel
        });

        let top = headroom(highest(&adaptive.others[0]).max(settings.current), 0.35);
        let mut currents =
            Panel::plot(bottom, time_axis(DURATION), Axis::new("current", "nA", [0.0, top]));
        let outline = pulse_outline(&[(PULSE[0], PULSE[1], settings.current)], DURATION);
        currents.line(outline, Ink::Current).named("injected").width(1.2);
        currents.key("injected I");
        currents.line(adaptive.others[0].iter().copied(), Ink::Weight).named("adaptation");
        currents.key("adaptation w");

        let gaps = intervals(&adaptive.spikes);
        Picture::new(voltages.into_iter().chain([currents]))
            .readout("Leaky, every interval", intervals(&leaky.spikes).first().copied(), 1, "ms")
            .readout("Adaptive, first", gaps.first().copied(), 1, "ms")
            .readout("Adaptive, last", gaps.last().copied(), 1, "ms")
    }
}
