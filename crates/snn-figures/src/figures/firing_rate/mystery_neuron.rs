//! A neuron with hidden parameters, for the reader to find by injecting currents.

use snn_core::random::Stream;
use snn_core::scene::{Input, Lif};

use crate::kit::neuron::{self, CELL};
use crate::kit::time_axis;
use crate::kit::trace::{Trace, current_panel, pulse_outline};
use crate::prelude::*;

const DURATION: f64 = 200.0;
const PULSE: [f64; 2] = [10.0, 140.0];
const MOST_CURRENT: f64 = 0.8;

settings! {
    resistance: f64 = neuron::resistance().starting_at(40.0),
    tau: f64 = neuron::time_constant([2.0, 40.0]).starting_at(4.0),
    threshold: f64 = neuron::threshold().starting_at(30.0),
    refractory: f64 = neuron::refractory().starting_at(0.0),
    current: f64 = slider("Injected current", [0.0, MOST_CURRENT], 0.01, 0.06).symbol("I").unit("nA").ink(Ink::Current).more(),
}

fn neuron(resistance: f64, tau_m: f64, v_thresh: f64, tau_refrac: f64) -> Lif {
    Lif { tau_m, cm: tau_m / resistance, v_thresh, tau_refrac, ..CELL }
}

pub struct MysteryNeuron {
    hidden: Lif,
    /// The mystery's, and the guess's.
    traces: [Trace; 2],
}

impl Figure for MysteryNeuron {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 440],
        "The voltage of an unknown neuron under a pulse of current, with a dashed curve for the \
         neuron that the sliders describe.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let mut stream = Stream::new(seed, &["mystery"]);
        let mut pick =
            |least: f64, choices: u32, step: f64| least + step * f64::from(stream.below(choices));
        let hidden = neuron(
            pick(60.0, 11, 10.0),
            pick(8.0, 17, 1.0),
            pick(12.0, 14, 1.0),
            pick(3.0, 10, 1.0),
        );
        let guess =
            neuron(settings.resistance, settings.tau, settings.threshold, settings.refractory);
        let run =
            |cell| Trace::of(cell, Input::pulse(settings.current, PULSE[0], PULSE[1]), DURATION);
        Ok(Self { hidden, traces: [run(hidden)?, run(guess)?] })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            settings.current = ((gesture.at[1] * 100.0).round() / 100.0).clamp(0.0, MOST_CURRENT);
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.6, 0.4]);
        let mut voltage = Panel::plot(
            upper,
            time_axis(DURATION).hidden(),
            Axis::new("voltage", "mV", [0.0, 34.0]),
        );
        self.traces[0].draw(&mut voltage, "the mystery", Ink::Voltage);
        voltage.key("the mystery");
        voltage.line(self.traces[1].points.iter().copied(), Ink::Text).dashed().named("your guess");
        voltage.key("your guess");

        let outline = pulse_outline(&[(PULSE[0], PULSE[1], settings.current)], DURATION);
        let mut current = current_panel(lower, time_axis(DURATION), &outline, MOST_CURRENT);
        current.grip = Some(Grip::Drag);
        current.label(
            format!("{:.2} nA: drag up or down", settings.current),
            [80.0, settings.current],
            Side::Above,
            Ink::Current,
        );

        let hidden = &self.hidden;
        let errors = [
            (settings.resistance - hidden.resistance()) / 5.0,
            settings.tau - hidden.tau_m,
            settings.threshold - hidden.v_thresh,
            settings.refractory - hidden.tau_refrac,
        ];
        let found = errors.iter().filter(|error| error.abs() <= 0.501).count();
        Picture::new([voltage, current]).readout("Found, of four", found as f64, 0, "")
    }
}
