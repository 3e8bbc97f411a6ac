//! An AdEx neuron in the plane of its two variables.

use snn_core::scene::{Adex, Input};
use snn_core::statistics::{cv, intervals};

use crate::kit::trace::Trace;
use crate::kit::{headroom, highest, spaced, time_axis};
use crate::prelude::*;

const DURATION: f64 = 600.0;
const VOLTAGES: [f64; 2] = [-72.0, -34.0];

settings! {
    current: f64 = slider("Current", [0.0, 0.4], 0.01, 0.21).symbol("I").unit("nA").ink(Ink::Current),
    reset: f64 = slider("Reset", [-62.0, -45.0], 0.5, -46.0).symbol("V_reset").unit("mV").ink(Ink::Voltage),
    increment: f64 = slider("Added by a spike", [0.02, 0.2], 0.01, 0.1).symbol("b").unit("nA").ink(Ink::Weight),
}

pub struct PhasePlane {
    cell: Adex,
    trace: Trace,
    /// The time, and the point `[v, w]` then.
    path: Vec<(f64, Point)>,
}

impl Figure for PhasePlane {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 520],
        "Adaptation against voltage, with a U-shaped and a straight nullcline. The path makes quick \
         spikes until it is reset inside the U, and then takes a long detour: a pause between bursts.",
    )
    .moving(Pace::Loop(DURATION), 0.04, 1.0, 250.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let cell = Adex {
            tau_m: 20.0,
            cm: 0.2,
            v_rest: -58.0,
            v_reset: settings.reset,
            v_thresh: -50.0,
            delta_t: 2.0,
            v_spike: -35.0,
            tau_refrac: 0.0,
            a: 0.002,
            b: settings.increment,
            tau_w: 120.0,
        };
        let trace = Trace::of(cell, Input::current(settings.current), DURATION)?;
        let (mut adaptation, mut w) = (trace.others[0].iter().peekable(), 0.0);
        let mut path = Vec::new();
        for &[time, v] in &trace.points {
            // The top of a spike comes before `w` jumps.
            if v < cell.v_spike {
                w = adaptation.next_if(|sample| sample[0] <= time).map_or(w, |sample| sample[1]);
            }
            path.push((time, [v, w]));
        }
        Ok(Self { cell, trace, path })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.68, 0.32]);
        let (cell, current) = (&self.cell, settings.current);
        let top = headroom(highest(&self.trace.others[0]) * 1.1, 0.45);
        let mut plane = Panel::plot(
            upper,
            Axis::new("voltage V", "mV", VOLTAGES),
            Axis::new("adaptation w", "nA", [-0.05, top]),
        );
        self.flow(&mut plane, current);
        plane
            .formula(VOLTAGES, |v| cell.voltage_nullcline(v, current), Ink::Voltage)
            .named("V stands still")
            .width(1.8);
        plane.key("V stands still");
        plane
            .formula(VOLTAGES, |v| cell.adaptation_nullcline(v), Ink::Weight)
            .named("w stands still")
            .width(1.8);
        plane.key("w stands still");
        plane.upright(cell.v_reset, Ink::Muted).opacity(0.5);
        plane.label("reset", [cell.v_reset, -0.05], Side::Above, Ink::Muted);

        let past = &self.path[..self.path.partition_point(|step| step.0 <= view.time).max(1)];
        plane
            .line(self.path.iter().map(|step| step.1), Ink::Text)
            .named("path")
            .width(1.0)
            .opacity(0.25);
        for run in past.split_inclusive(|step| step.1[0] >= cell.v_spike) {
            plane.line(run.iter().map(|step| step.1), Ink::Text).width(1.8);
        }
        plane.dots(past.last().map(|step| step.1), Ink::Threshold).radius(6.0);

        let mut voltage =
            Panel::plot(lower, time_axis(DURATION), Axis::new("voltage V", "mV", VOLTAGES));
        voltage.line(self.trace.points.iter().copied(), Ink::Voltage).named("voltage").width(1.5);
        voltage.playhead = Some(view.time);
        let late = &self.trace.spikes[self.trace.spikes.partition_point(|&time| time < 100.0)..];
        Picture::new([plane, voltage])
            .readout("Spikes", self.trace.spikes.len() as f64, 0, "")
            .readout("Spread of later intervals", cv(&intervals(late)).map(|cv| 100.0 * cv), 0, "%")
    }
}

impl PhasePlane {
    /// Short strokes along the flow, each with a dot at its head.
    fn flow(&self, panel: &mut Panel, current: f64) {
        let (cell, scale) = (&self.cell, panel.scale());
        let mut strokes = Vec::new();
        for v in spaced([-70.5, -37.5], 12) {
            for w in spaced([0.0, 0.93 * panel.y.range[1]], 7) {
                let slope = [
                    (cell.voltage_nullcline(v, current) - w) / cell.cm,
                    (cell.adaptation_nullcline(v) - w) / cell.tau_w,
                ];
                let length = (slope[0] * scale[0]).hypot(slope[1] * scale[1]).max(1e-9);
                strokes
                    .push([[v, w], [v + 11.0 * slope[0] / length, w + 11.0 * slope[1] / length]]);
            }
        }
        panel.segments(strokes.iter().copied(), Ink::Muted).width(1.0).opacity(0.35);
        panel.dots(strokes.iter().map(|stroke| stroke[1]), Ink::Muted).radius(1.5).opacity(0.45);
    }
}
