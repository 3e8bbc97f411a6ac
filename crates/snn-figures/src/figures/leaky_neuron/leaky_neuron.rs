//! The leaky integrate-and-fire neuron, under a current that the reader draws.

use snn_core::scene::{Input, Lif};

use crate::kit::neuron::{self, CELL};
use crate::kit::rc_circuit::{self, Moment};
use crate::kit::trace::{Trace, current_panel, voltage_panel};
use crate::kit::{headroom, staircase, time_axis};
use crate::prelude::*;

const DURATION: f64 = 100.0;
/// The width of one sample of the drawn current, in ms.
const TREAD: f64 = 2.0;
const MOST_CURRENT: f64 = 0.5;

settings! {
    current: f64 = neuron::current(),
    resistance: f64 = neuron::resistance(),
    capacitance: f64 = neuron::capacitance(),
    threshold: f64 = neuron::threshold(),
    reset: f64 = slider("Reset", [-10.0, 4.0], 1.0, CELL.v_reset)
        .symbol("V_reset").unit("mV").ink(Ink::Voltage).more(),
    refractory: f64 = neuron::refractory().more(),
    // In multiples of the current, so that its slider scales the drawing.
    shape: Vec<f64> = samples("Shape of the current", [0.0, 50.0], pulse()),
}

fn pulse() -> Vec<f64> {
    (0..50).map(|tread| f64::from((5..34).contains(&tread))).collect()
}

pub struct LeakyNeuron {
    membrane: Lif,
    amplitudes: Vec<f64>,
    trace: Trace,
    steady_rate: f64,
}

impl Figure for LeakyNeuron {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 620],
        "The membrane's circuit beside its voltage, which climbs to the threshold, fires \
                  and is reset, again and again while the current is on.",
    )
    .moving(Pace::Loop(DURATION), 0.02, 1.0, 88.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let membrane = Lif {
            tau_m: settings.resistance * settings.capacitance,
            cm: settings.capacitance,
            v_rest: 0.0,
            v_reset: settings.reset,
            v_thresh: settings.threshold,
            tau_refrac: settings.refractory,
        };
        let amplitudes: Vec<f64> = settings
            .shape
            .iter()
            .map(|share| (share * settings.current).min(MOST_CURRENT))
            .collect();
        let changes = amplitudes
            .iter()
            .enumerate()
            .map(|(tread, &nanoamps)| (tread as f64 * TREAD, nanoamps));
        let trace = Trace::of(membrane, Input::steps(changes), DURATION)?;
        // Long enough for two spikes at the slowest rate that the sliders reach.
        let steady_rate = Trace::of(membrane, Input::current(settings.current), 1000.0)?.rate();
        Ok(Self { membrane, amplitudes, trace, steady_rate })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            let current = settings.current;
            let share = |nanoamps: f64| {
                (nanoamps.clamp(0.0, MOST_CURRENT) / current * 100.0).round() / 100.0
            };
            gesture.draw(&mut settings.shape, DURATION, share);
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [circuit, plots] = view.split(0.27, 0.31);
        let [upper, lower] = plots.rows([0.64, 0.36]);
        let mut voltage = self.voltage(upper);
        voltage.playhead = Some(view.time);

        let outline = staircase(self.amplitudes.iter().copied(), TREAD);
        let mut current = current_panel(lower, time_axis(DURATION), &outline, MOST_CURRENT);
        current.grip = Some(Grip::Drag);
        if settings.shape == pulse() {
            current.label(
                "drag here to shape the current",
                [39.0, 0.31],
                Side::Centre,
                Ink::Current,
            );
        }

        let moment = Moment::of(&self.trace, &self.membrane, view.time, settings.threshold);
        Picture::new([rc_circuit::panel(circuit, &moment), voltage, current])
            .readout("Spikes in view", self.trace.spikes.len() as f64, 0, "")
            .readout("Steady I, measured", self.steady_rate, 1, "Hz")
            .readout("Steady I, formula", self.membrane.firing_rate(settings.current), 1, "Hz")
            .readout("Threshold current", self.membrane.threshold_current(), 3, "nA")
    }
}

impl LeakyNeuron {
    fn voltage(&self, area: Rect) -> Panel {
        let range = [self.membrane.v_reset.min(0.0), headroom(self.membrane.v_thresh + 6.0, 24.0)];
        let mut panel = voltage_panel(area, time_axis(DURATION).hidden(), &self.membrane, range);
        self.trace.draw(&mut panel, "the neuron", Ink::Voltage);
        panel.key("simulated");

        // The closed form, started afresh wherever the current changes.
        let mut start = 0.0;
        let mut points = Vec::new();
        for (tread, &current) in self.amplitudes.iter().enumerate() {
            let elapsed = (0..8).map(|part| f64::from(part) * TREAD / 8.0);
            let voltage = |elapsed| self.membrane.voltage_after(start, current, elapsed);
            points
                .extend(elapsed.map(|elapsed| [tread as f64 * TREAD + elapsed, voltage(elapsed)]));
            start = voltage(TREAD);
        }
        panel.line(points, Ink::Muted).dashed().named("formula, no threshold");
        panel.key("formula, no threshold");
        panel
    }
}
