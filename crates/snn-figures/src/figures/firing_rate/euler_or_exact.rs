//! Euler's method beside exact integration, and the errors of both against the step.

use snn_core::Scene;
use snn_core::scene::{Input, Lif, Population};

use crate::kit::neuron::{CELL, OUT_OF_REACH};
use crate::kit::trace::{Trace, voltage_panel};
use crate::kit::{headroom, highest, time_axis};
use crate::prelude::*;

const DURATION: f64 = 40.0;
const CURRENT: f64 = 0.2;
const STEPS: [f64; 10] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0];

settings! {
    step: f64 = slider("Step", [0.1, 20.0], 0.1, 4.0).symbol("Δt").unit("ms").ink(Ink::Time),
}

/// The charging curve by Euler's method and by the engine, with no threshold.
fn charge(current: f64, dt: f64, duration: f64) -> Result<[Vec<Point>; 2]> {
    let cell = Population::new("cell", 1, Lif { v_thresh: OUT_OF_REACH, ..CELL })
        .with_input(Input::current(current));
    let exact = Trace::record(Scene { dt, ..Scene::new(1, vec![cell], vec![]) }, duration)?.points;
    let mut voltage = 0.0;
    let step = |&[time, _]: &Point| {
        let next = CELL.euler_step(voltage, current, dt);
        [time, std::mem::replace(&mut voltage, next)]
    };
    Ok([exact.iter().map(step).collect(), exact])
}

fn voltage_error(points: &[Point]) -> f64 {
    points
        .iter()
        .map(|&[time, v]| (v - CELL.voltage_after(0.0, CURRENT, time)).abs())
        .fold(0.0, f64::max)
}

/// When a method first finds the voltage at the threshold.
fn first_spike(points: &[Point]) -> Option<f64> {
    points.iter().find(|point| point[1] >= CELL.v_thresh).map(|point| point[0])
}

/// The mean size of the first spike's error over several currents, so that no lucky one decides.
fn timing_errors(dt: f64) -> Result<[f64; 2]> {
    const TRIED: u32 = 12;
    let mut errors = [0.0; 2];
    for current in (0..TRIED).map(|index| 0.17 + 0.011 * f64::from(index)) {
        let due = CELL.time_to_threshold(0.0, current).unwrap_or(0.0);
        for (error, points) in errors.iter_mut().zip(charge(current, dt, due + 2.0 * dt)?) {
            *error += (first_spike(&points).unwrap_or(0.0) - due).abs() / f64::from(TRIED);
        }
    }
    Ok(errors)
}

pub struct EulerOrExact {
    shown: [Vec<Point>; 2],
    /// For voltage and for timing: each method's error against the step.
    errors: [[Vec<Point>; 2]; 2],
}

const METHODS: [(&str, Ink); 2] = [("Euler", Ink::Current), ("exact", Ink::Voltage)];

impl Figure for EulerOrExact {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 700],
        "Euler's steps overshoot the charging curve, and exact steps lie on it. Euler's voltage error \
         grows with the step while the exact one is mere rounding; the error in spike time grows for both.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let mut errors: [[Vec<Point>; 2]; 2] = Default::default();
        for dt in STEPS {
            let found = [
                charge(CURRENT, dt, DURATION)?.map(|points| voltage_error(&points)),
                timing_errors(dt)?,
            ];
            for (curve, error) in errors.as_flattened_mut().iter_mut().zip(found.as_flattened()) {
                curve.push([dt, *error]);
            }
        }
        Ok(Self { shown: charge(CURRENT, settings.step, DURATION)?, errors })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] =
            view.area.rows(if view.is_narrow() { [0.36, 0.64] } else { [0.5, 0.5] });
        let top = headroom(highest(&self.shown[0]) + 1.0, 24.0);
        let mut voltage = voltage_panel(upper, time_axis(DURATION), &CELL, [0.0, top]);
        voltage
            .formula([0.0, DURATION], |time| CELL.voltage_after(0.0, CURRENT, time), Ink::Text)
            .named("true");
        voltage.key("true");
        voltage.line(self.shown[0].iter().copied(), Ink::Current).width(1.2);
        voltage.rings(self.shown[0].iter().copied(), Ink::Current).named("Euler");
        voltage.key("Euler");
        voltage.dots(self.shown[1].iter().copied(), Ink::Voltage).named("exact");
        voltage.key("exact");

        let steps = Axis::new("step", "ms", [0.01, 20.0])
            .logarithmic()
            .named([0.01, 0.1, 1.0, 10.0].map(|dt| (dt, format::brief(dt, 1))));
        let heights = [
            Axis::new("voltage error", "mV", [1e-7, 30.0]).named([
                (1e-6, "1e−6"),
                (1e-4, "1e−4"),
                (0.01, "0.01"),
                (1.0, "1"),
            ]),
            Axis::new("spike-time error", "ms", [1e-3, 10.0])
                .named([0.01, 0.1, 1.0, 10.0].map(|ms| (ms, format::brief(ms, 1)))),
        ];
        let mut picture = Picture::new([voltage]);
        for ((area, height), curves) in
            view.part(lower).split(0.5, 0.5).into_iter().zip(heights).zip(&self.errors)
        {
            let mut panel = Panel::plot(area, steps.clone(), height.logarithmic());
            panel.upright(settings.step, Ink::Time);
            for (((name, ink), curve), width) in METHODS.into_iter().zip(curves).zip([1.2, 2.4]) {
                let series = format!("{}, {name}", panel.y.quantity);
                panel.line(curve.iter().copied(), ink).named(series).width(width);
                panel.key(name);
            }
            picture.panels.push(panel);
        }
        picture
            .readout("Spike, true", CELL.time_to_threshold(0.0, CURRENT), 2, "ms")
            .readout("Spike, Euler", first_spike(&self.shown[0]), 2, "ms")
            .readout("Spike, exact", first_spike(&self.shown[1]), 2, "ms")
            .readout("Voltage error, Euler", voltage_error(&self.shown[0]), 3, "mV")
            .readout("Voltage error, exact", voltage_error(&self.shown[1]), 3, "mV")
    }
}
