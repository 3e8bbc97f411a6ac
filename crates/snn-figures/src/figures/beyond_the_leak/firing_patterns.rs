//! Six firing patterns from one pair of equations (Izhikevich 2003).

use snn_core::scene::{Input, Izhikevich};

use crate::kit::time_axis;
use crate::kit::trace::Trace;
use crate::prelude::*;

const DURATION: f64 = 240.0;
const PULSE: [f64; 2] = [20.0, 150.0];

/// Each cell's name and its `a`, `b`, `c` and `d`.
const CELLS: [(&str, [f64; 4]); 6] = [
    ("regular spiking", [0.02, 0.2, -65.0, 8.0]),
    ("first a burst", [0.02, 0.2, -55.0, 4.0]),
    ("chattering", [0.02, 0.2, -50.0, 2.0]),
    ("fast spiking", [0.1, 0.2, -65.0, 2.0]),
    ("low threshold", [0.02, 0.25, -65.0, 2.0]),
    ("thalamic relay", [0.02, 0.25, -65.0, 0.05]),
];

settings! {
    current: f64 = slider("Current", [-20.0, 20.0], 0.5, 8.0).symbol("I").unit("nA").ink(Ink::Current),
}

pub struct FiringPatterns(Vec<Trace>);

impl Figure for FiringPatterns {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [540, 900],
        "Six neurons answer the same pulse of current: with slowing spikes, an opening burst, repeated \
         bursts, or fast regular trains.",
    );
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side(&figure.0));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let pulse = Input::pulse(settings.current, PULSE[0], PULSE[1]);
        let run = |&(_, [a, b, c, d]): &(&str, [f64; 4])| {
            Trace::of(Izhikevich { a, b, c, d }, pulse.clone(), DURATION)
        };
        Ok(Self(CELLS.iter().map(run).collect::<Result<_>>()?))
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let mut picture = Picture::default();
        for ((area, (name, _)), trace) in view.tiles(CELLS.len(), [2, 1]).zip(CELLS).zip(&self.0) {
            let height = Axis::new(name, "mV", [-100.0, 35.0]).named([(-70.0, "−70"), (0.0, "0")]);
            let mut panel = Panel::plot(area, time_axis(DURATION), height);
            panel
                .rectangle([PULSE[0], -100.0], [PULSE[0] + PULSE[1], 35.0], Ink::Current)
                .opacity(0.09);
            panel.line(trace.points.iter().copied(), Ink::Voltage).named(name).width(1.3);
            picture.panels.push(panel);
            picture = picture.readout(&format!("Spikes, {name}"), trace.spikes.len() as f64, 0, "");
        }
        picture
    }
}
