//! A train of spikes through a current synapse and through a conductance synapse.

use snn_core::scene::Synapse;

use crate::kit::neuron::PASSIVE;
use crate::kit::trace::{Stimulus, Trace};
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const DURATION: f64 = 100.0;
const SPIKES: u32 = 8;
const TAU: f64 = 3.0;

settings! {
    interval: f64 = slider("Time between spikes", [0.5, 11.0], 0.5, 5.0).unit("ms").ink(Ink::Time),
    weight: f64 = slider("Conductance", [1.0, 40.0], 1.0, 8.0).symbol("g").unit("nS").ink(Ink::Weight),
}

pub struct Summation {
    arrivals: Vec<f64>,
    single: Trace,
    current: Trace,
    conductance: Trace,
}

impl Figure for Summation {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 420],
        "Eight potentials pile up. Through a current synapse they add exactly. Through a conductance \
         they add to less, and never pass the reversal potential.",
    );
    const SCENE: Option<fn(&Self) -> Scene> =
        Some(|figure| Trace::side_by_side([&figure.current, &figure.conductance]));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let arrivals: Vec<f64> =
            (0..SPIKES).map(|spike| 5.0 + f64::from(spike) * settings.interval).collect();
        let run = |count, synapse, weight| {
            Trace::stimulated(
                PASSIVE,
                &[Stimulus::new(arrivals.iter().copied().take(count), synapse, weight)],
                DURATION,
            )
        };
        // The current that the conductance would pass at rest.
        let (microsiemens, current) = (settings.weight / 1e3, Synapse::ExpCurrent { tau: TAU });
        let nanoamps = -PASSIVE.v_rest * microsiemens;
        Ok(Self {
            single: run(1, current, nanoamps)?,
            current: run(arrivals.len(), current, nanoamps)?,
            conductance: run(
                arrivals.len(),
                Synapse::ExpConductance { tau: TAU, e_rev: 0.0 },
                microsiemens,
            )?,
            arrivals,
        })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let rest = PASSIVE.v_rest;
        let top = rest + headroom(self.current.highest() - rest, 36.0);
        let mut panel =
            Panel::plot(view.area, time_axis(DURATION), Axis::new("voltage", "mV", [rest, top]));
        for arrival in &self.arrivals {
            let shifted = self
                .single
                .points
                .iter()
                .step_by(4)
                .map(|&[time, v]| [time + arrival - self.arrivals[0], v]);
            panel.line(shifted, Ink::Muted).width(1.0).opacity(0.45);
        }
        panel.key("each alone");
        panel.level(0.0, Ink::Threshold);
        panel.label("reversal potential", [DURATION, 0.0], Side::Above, Ink::Threshold);
        panel
            .line(self.current.points.iter().copied(), Ink::Current)
            .named("current synapse")
            .width(1.4);
        panel.key("current synapse");
        panel
            .line(self.conductance.points.iter().copied(), Ink::Voltage)
            .named("conductance synapse")
            .width(2.6);
        panel.key("conductance synapse");
        Picture::new([panel]).readout("Peak, current", self.current.highest(), 1, "mV").readout(
            "Peak, conductance",
            self.conductance.highest(),
            1,
            "mV",
        )
    }
}
