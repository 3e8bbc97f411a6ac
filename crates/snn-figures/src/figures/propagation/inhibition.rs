//! An inhibitory pulse vetoes an excitatory one, if it gets there first.

use crate::kit::circuit::{self, Circuit, CircuitFigure, Click, Plan, Wired};
use crate::kit::stage::{Axon, CELL, Node};
use crate::prelude::*;

const PERIOD: f64 = 120.0;
/// A fires alone, and then again with B near it.
const A_FIRES: [f64; 2] = [6.0, 70.0];
const EXCITATION: f64 = 17.0;
const DELAY: f64 = 8.0;

settings! {
    lead: f64 = slider("B fires before A by", [-10.0, 25.0], 0.5, 3.0).unit("ms").ink(Ink::Time),
    weight: f64 = slider("Weight of B", [-16.0, 0.0], 0.5, -8.0).symbol("w").unit("mV").ink(Ink::Inhibition),
    click: Click = circuit::click(),
    watched: usize = circuit::watched(3, 2),
}

pub type Inhibition = Wired<Settings>;

impl CircuitFigure for Settings {
    const ABOUT: About = About::still(
        [470, 470],
        "A pulse from A alone makes C fire. When inhibitory neuron B fires just before A, \
                  C starts from below rest and stays silent.",
    )
    .moving(Pace::Loop(PERIOD), 0.01, 0.5, 73.0);

    fn plan(&self, _: u64) -> Plan {
        let inhibitor = Node { inhibits: true, ..Node::new("B", [0.18, 0.24]) };
        let to_c = |from, weight| Axon { from, to: 2, weight, delay: DELAY };
        Plan {
            cell: CELL,
            nodes: vec![Node::new("A", [0.18, 0.76]), inhibitor, Node::new("C", [0.82, 0.5])],
            axons: vec![to_c(0, EXCITATION), to_c(1, self.weight)],
            stimulus: vec![(0, A_FIRES[0]), (0, A_FIRES[1]), (1, A_FIRES[1] - self.lead)],
            period: PERIOD,
        }
    }

    fn choices(&mut self) -> (Click, &mut usize) {
        (self.click, &mut self.watched)
    }

    fn picture(&self, circuit: &Circuit, view: &View) -> Picture {
        circuit.picture(view, self.watched).readout(
            "Spikes of C",
            circuit.trace(2).spikes.len() as f64,
            0,
            "",
        )
    }
}
