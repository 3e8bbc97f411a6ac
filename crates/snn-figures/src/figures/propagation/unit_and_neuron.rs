//! An ordinary artificial unit and a spiking neuron, on the same input.

use snn_core::scene::Input;

use crate::kit::neuron::CELL;
use crate::kit::trace::{Trace, current_panel, voltage_panel};
use crate::kit::{headroom, highest, time_axis};
use crate::prelude::*;

const DURATION: f64 = 300.0;
/// The unit is asked for its output once in this many ms.
const TICK: f64 = 1.0;
const KNOTS: usize = 60;
const MOST_CURRENT: f64 = 0.6;

settings! {
    weight: f64 = slider("Input weight", [0.0, 2.0], 0.05, 1.0).symbol("w").ink(Ink::Weight),
    offset: f64 = slider("Steady extra input", [0.0, 0.3], 0.01, 0.0).unit("nA").ink(Ink::Current),
    signal: Vec<f64> = samples("Input signal", [0.0, MOST_CURRENT], two_bumps()),
}

fn two_bumps() -> Vec<f64> {
    let bump =
        |knot: usize, centre: f64, width: f64| libm::exp(-((knot as f64 - centre) / width).powi(2));
    (0..KNOTS)
        .map(|knot| to_picoamps(0.24 * bump(knot, 15.0, 8.0) + 0.5 * bump(knot, 43.0, 7.0)))
        .collect()
}

fn to_picoamps(current: f64) -> f64 {
    (current.clamp(0.0, MOST_CURRENT) * 1e3).round() / 1e3
}

pub struct UnitAndNeuron {
    input: Vec<Point>,
    output: Vec<Point>,
    trace: Trace,
}

impl Figure for UnitAndNeuron {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [470, 470],
        "One input with two bumps. An artificial unit answers with a number at every tick, \
                  and a spiking neuron with a few spikes that crowd where the input is high.",
    )
    .moving(Pace::Loop(DURATION), 0.05, 1.0, 270.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let signal_at = |time: f64| {
            let position = (time / DURATION * KNOTS as f64 - 0.5).clamp(0.0, KNOTS as f64 - 1.001);
            let (before, after) =
                (settings.signal[position as usize], settings.signal[position as usize + 1]);
            before + position.fract() * (after - before)
        };
        let times = (0..(DURATION / TICK) as usize).map(|tick| tick as f64 * TICK);
        let input: Vec<Point> = times.map(|time| [time, signal_at(time)]).collect();
        let summed =
            || input.iter().map(|&[time, x]| (time, settings.weight * x + settings.offset));
        // A rectifier whose bias is the neuron's threshold current.
        let output =
            summed().map(|(time, sum)| [time, (sum - CELL.threshold_current()).max(0.0)]).collect();
        let trace = Trace::of(CELL, Input::steps(summed()), DURATION)?;
        Ok(Self { input, output, trace })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            gesture.draw(&mut settings.signal, DURATION, to_picoamps);
        }
        Ok(())
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.28, 0.28, 0.44]);
        let time = time_axis(DURATION);
        let mut input = current_panel(top, time.hidden(), &self.input, MOST_CURRENT);
        input.y.quantity = "input to both".into();
        input.label("drag to redraw", [0.0, MOST_CURRENT], Side::Right, Ink::Current);
        input.grip = Some(Grip::Drag);

        let height =
            Axis::new("artificial unit: output", "", [0.0, headroom(highest(&self.output), 0.4)]);
        let mut unit = Panel::plot(middle, time.hidden(), height);
        unit.dots(self.output.iter().copied(), Ink::Text).named("artificial unit").radius(1.2);

        let mut neuron = voltage_panel(bottom, time, &CELL, [0.0, 20.0]);
        neuron.y.quantity = "spiking neuron: voltage".into();
        self.trace.draw(&mut neuron, "the neuron", Ink::Voltage);
        (unit.playhead, neuron.playhead) = (Some(view.time), Some(view.time));
        Picture::new([input, unit, neuron])
            .readout("Numbers the unit sends", self.output.len() as f64, 0, "")
            .readout("Spikes the neuron sends", self.trace.spikes.len() as f64, 0, "")
    }
}
