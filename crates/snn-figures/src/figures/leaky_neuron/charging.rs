//! The membrane without a threshold: a pulse of current charges it, and it discharges again.

use snn_core::scene::{Input, Lif};

use crate::kit::neuron::{self, CELL, OUT_OF_REACH};
use crate::kit::rc_circuit::{self, Moment};
use crate::kit::trace::Trace;
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const ON: f64 = 10.0;
const OFF: f64 = 80.0;
const DURATION: f64 = 140.0;

settings! {
    current: f64 = neuron::current(),
    resistance: f64 = neuron::resistance(),
    capacitance: f64 = neuron::capacitance(),
}

pub struct Charging {
    membrane: Lif,
    trace: Trace,
}

impl Figure for Charging {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [450, 660],
        "A circuit of a current source, a resistor and a capacitor, beside its voltage. \
                  The voltage rises towards R times I while the current is on, and decays after.",
    )
    .moving(Pace::Loop(DURATION), 0.02, 1.0, 94.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let (cm, tau_m) = (settings.capacitance, settings.resistance * settings.capacitance);
        let membrane = Lif { tau_m, cm, v_thresh: OUT_OF_REACH, ..CELL };
        let pulse = Input::steps([(ON, settings.current), (OFF, 0.0)]);
        Ok(Self { membrane, trace: Trace::of(membrane, pulse, DURATION)? })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [circuit, plots] = view.split(0.27, 0.3);
        let [upper, lower] = plots.rows([0.6, 0.4]);
        let steady = self.membrane.steady_voltage(settings.current);
        let top = headroom(steady * 1.15, 25.0);
        let moment = Moment::of(&self.trace, &self.membrane, view.time, top);
        let mut plots =
            [self.voltage(upper, settings.current, top), self.currents(lower, settings.current)];
        plots.iter_mut().for_each(|plot| plot.playhead = Some(view.time));

        let gaps = self
            .trace
            .points
            .iter()
            .map(|&[time, v]| (v - self.formula(settings.current, time)).abs());
        Picture::new([rc_circuit::panel(circuit, &moment)].into_iter().chain(plots))
            .readout("Time constant RC", self.membrane.tau_m, 1, "ms")
            .readout("Steady voltage RI", steady, 1, "mV")
            .readout("Most off the formula", gaps.fold(0.0, f64::max), 3, "mV")
    }
}

impl Charging {
    fn formula(&self, current: f64, time: f64) -> f64 {
        let charged = self.membrane.voltage_after(0.0, current, time.clamp(ON, OFF) - ON);
        self.membrane.voltage_after(charged, 0.0, (time - OFF).max(0.0))
    }

    fn voltage(&self, area: Rect, current: f64, top: f64) -> Panel {
        let mut panel =
            Panel::plot(area, time_axis(DURATION).hidden(), Axis::new("voltage", "mV", [0.0, top]));
        let (tau, steady) = (self.membrane.tau_m, self.membrane.steady_voltage(current));
        panel.level(steady, Ink::Muted).opacity(0.6);
        panel
            .line(self.trace.points.iter().copied(), Ink::Voltage)
            .named("simulated")
            .width(4.0)
            .opacity(0.55);
        panel.key("simulated");
        panel
            .formula([ON, OFF], |time| self.formula(current, time), Ink::Text)
            .named("charging formula");
        panel
            .formula([OFF, DURATION], |time| self.formula(current, time), Ink::Text)
            .named("discharging formula");
        panel.key("formulas");

        let landmarks = [
            (ON + tau, OFF, "63% at τ", Side::Right),
            (ON + 5.0 * tau, OFF, "99% at 5τ", Side::Above),
            (OFF + tau, DURATION, "37% left at τ", Side::Right),
        ];
        for (time, _, text, side) in landmarks.into_iter().filter(|&(time, end, ..)| time <= end) {
            let point = [time, self.trace.at(time + 0.05)];
            panel.line([[time, 0.0], point], Ink::Time).width(1.0).opacity(0.5);
            panel.dots([point], Ink::Time).radius(4.0);
            panel.label(text, point, side, Ink::Time).radius(6.0);
        }
        panel.label("RI", [DURATION, steady], Side::Above, Ink::Muted);
        panel
    }

    /// Kirchhoff's law at work: the two branches' currents add up to the injected one.
    fn currents(&self, area: Rect, current: f64) -> Panel {
        let top = headroom(current, 0.25);
        let mut panel =
            Panel::plot(area, time_axis(DURATION), Axis::new("current", "nA", [-top, top]));
        let injected = |time: f64| if time > ON && time <= OFF { current } else { 0.0 };
        let leak = |voltage: f64| voltage / self.membrane.resistance();
        let points = || self.trace.points.iter();
        panel
            .line(points().map(|&[time, _]| [time, injected(time)]), Ink::Current)
            .named("injected");
        panel.key("injected");
        panel
            .line(points().map(|&[time, v]| [time, leak(v)]), Ink::Time)
            .named("through R")
            .width(1.5);
        panel.key("through R");
        let stored = points().map(|&[time, v]| [time, injected(time) - leak(v)]);
        panel.line(stored, Ink::Muted).named("onto C").width(1.0);
        panel.key("onto C");
        panel
    }
}
