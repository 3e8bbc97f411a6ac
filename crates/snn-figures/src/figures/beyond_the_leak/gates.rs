//! The gates and conductances behind a Hodgkin-Huxley spike.

use snn_core::Scene;
use snn_core::scene::{HodgkinHuxley, Input, Population};

use crate::kit::neuron::SQUID;
use crate::kit::time_axis;
use crate::kit::trace::Trace;
use crate::prelude::*;

const DURATION: f64 = 40.0;
const FIRST: f64 = 2.0;
const WIDTH: f64 = 1.0;

settings! {
    current: f64 = slider("Pulse height", [0.0, 6.0], 0.05, 1.5).symbol("I").unit("nA").ink(Ink::Current),
    gap: f64 = slider("Time between them", [4.0, 28.0], 0.5, 22.0).unit("ms").ink(Ink::Time),
    sodium: f64 = slider("Sodium channels", [0.0, 100.0], 5.0, 100.0).unit("%").ink(Ink::Threshold),
}

pub struct Gates {
    cell: HodgkinHuxley,
    trace: Trace,
}

impl Figure for Gates {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [520, 560],
        "A brief current opens the fast sodium gate m, and the voltage shoots up. Then h closes the \
         sodium channels and n opens potassium ones, and the voltage falls below rest.",
    )
    .moving(Pace::Loop(DURATION), 0.004, 0.1, 35.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side([&figure.trace]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let cell = HodgkinHuxley { g_na: SQUID.g_na * settings.sodium / 100.0, ..SQUID };
        let inputs = [FIRST, FIRST + settings.gap]
            .map(|start| Input::pulse(settings.current, start, WIDTH))
            .into();
        let population = Population { inputs, ..Population::new("cell", 1, cell) };
        Ok(Self {
            cell,
            trace: Trace::record(
                Scene { dt: 0.02, ..Scene::new(1, vec![population], vec![]) },
                DURATION,
            )?,
        })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.34, 0.33, 0.33]);
        let time = time_axis(DURATION);
        let mut voltage =
            Panel::plot(top, time.hidden(), Axis::new("voltage", "mV", [-85.0, 55.0]));
        for start in [FIRST, FIRST + settings.gap] {
            voltage.rectangle([start, -85.0], [start + WIDTH, 55.0], Ink::Current).opacity(0.2);
        }
        voltage.line(self.trace.points.iter().copied(), Ink::Voltage).named("voltage");

        let mut gates =
            Panel::plot(middle, time.hidden(), Axis::new("gate, share open", "", [0.0, 1.0]));
        let looks = [("m", Ink::Threshold, 2.4), ("h", Ink::Weight, 1.0), ("n", Ink::Time, 1.8)];
        for ((name, ink, width), points) in looks.into_iter().zip(&self.trace.others) {
            gates.line(points.iter().copied(), ink).named(name).width(width);
            gates.key(name);
        }

        let mut open = Panel::plot(bottom, time, Axis::new("conductance", "µS", [0.0, 4.0]));
        if let [m, h, n] = &self.trace.others[..] {
            let sodium = m.iter().zip(h).map(|(m, h)| [m[0], self.cell.g_na * m[1].powi(3) * h[1]]);
            open.line(sodium, Ink::Threshold).named("sodium").width(2.4);
            open.key("sodium, m³h");
            open.line(n.iter().map(|n| [n[0], self.cell.g_k * n[1].powi(4)]), Ink::Time)
                .named("potassium")
                .width(1.4);
            open.key("potassium, n⁴");
        }
        let mut panels = [voltage, gates, open];
        panels.iter_mut().for_each(|panel| panel.playhead = Some(view.time));
        Picture::new(panels).readout("Spikes", self.trace.spikes.len() as f64, 0, "").readout(
            "Highest voltage",
            self.trace.highest(),
            0,
            "mV",
        )
    }
}
