//! One neuron fires, and its pulse travels to another.

use crate::kit::circuit::{self, Circuit, CircuitFigure, Click, Plan, Wired};
use crate::kit::stage::{Axon, CELL, Node};
use crate::prelude::*;

const PERIOD: f64 = 80.0;

settings! {
    weight: f64 = slider("Weight", [0.0, 20.0], 0.5, 10.0).symbol("w").unit("mV").ink(Ink::Weight),
    delay: f64 = slider("Delay", [1.0, 15.0], 0.5, 8.0).symbol("d").unit("ms").ink(Ink::Time),
    click: Click = circuit::click(),
    watched: usize = circuit::watched(2, 1),
}

pub type TwoNeurons = Wired<Settings>;

impl CircuitFigure for Settings {
    const ABOUT: About = About::still(
        [470, 470],
        "Neuron A fires once, and later twice in quick succession. Each pulse travels to B \
                  and lifts its voltage. Only the close pair makes B fire.",
    )
    .moving(Pace::Loop(PERIOD), 0.01, 0.5, 41.0);

    fn plan(&self, _: u64) -> Plan {
        Plan {
            cell: CELL,
            nodes: vec![Node::new("A", [0.18, 0.5]), Node::new("B", [0.82, 0.5])],
            axons: vec![Axon { from: 0, to: 1, weight: self.weight, delay: self.delay }],
            stimulus: vec![(0, 4.0), (0, 35.0), (0, 39.0)],
            period: PERIOD,
        }
    }

    fn choices(&mut self) -> (Click, &mut usize) {
        (self.click, &mut self.watched)
    }

    fn picture(&self, circuit: &Circuit, view: &View) -> Picture {
        let spikes = |neuron| circuit.trace(neuron).spikes.len() as f64;
        let picture = circuit.picture(view, self.watched);
        picture.readout("Spikes of A", spikes(0), 0, "").readout("Spikes of B", spikes(1), 0, "")
    }
}
