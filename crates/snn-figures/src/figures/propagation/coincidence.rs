//! Two pulses fire a neuron only if they arrive together.

use snn_core::scene::Lif;

use crate::kit::circuit::{self, Circuit, CircuitFigure, Click, Plan, Wired};
use crate::kit::neuron;
use crate::kit::stage::{Axon, CELL, Node};
use crate::prelude::*;

const PERIOD: f64 = 100.0;
const A_FIRES: f64 = 20.0;
const DELAY_OF_B: f64 = 4.0;

settings! {
    lag: f64 = slider("B fires after A by", [-10.0, 25.0], 0.5, 8.0).unit("ms").ink(Ink::Time),
    delay: f64 = slider("Delay of A’s axon", [2.0, 20.0], 0.5, 12.0).symbol("d").unit("ms").ink(Ink::Time),
    weight: f64 = slider("Each weight", [5.0, 14.0], 0.5, 9.0).symbol("w").unit("mV").ink(Ink::Weight),
    click: Click = circuit::click(),
    tau: f64 = neuron::time_constant([2.0, 12.0]).more(),
    watched: usize = circuit::watched(3, 2),
}

pub type Coincidence = Wired<Settings>;

impl CircuitFigure for Settings {
    const ABOUT: About = About::still(
        [470, 470],
        "Neurons A and B both send to C, A through a slow axon and B through a fast one. \
                  C fires only if the two pulses arrive within a few milliseconds.",
    )
    .moving(Pace::Loop(PERIOD), 0.01, 0.5, 30.0);

    fn plan(&self, _: u64) -> Plan {
        let to_c = |from, delay| Axon { from, to: 2, weight: self.weight, delay };
        Plan {
            cell: Lif { tau_m: self.tau, ..CELL },
            nodes: vec![
                Node::new("A", [0.16, 0.76]),
                Node::new("B", [0.45, 0.22]),
                Node::new("C", [0.82, 0.55]),
            ],
            axons: vec![to_c(0, self.delay), to_c(1, DELAY_OF_B)],
            stimulus: vec![(0, A_FIRES), (1, A_FIRES + self.lag)],
            period: PERIOD,
        }
    }

    fn choices(&mut self) -> (Click, &mut usize) {
        (self.click, &mut self.watched)
    }

    fn picture(&self, circuit: &Circuit, view: &View) -> Picture {
        let tolerance = self.tau * (self.weight / (CELL.v_thresh - CELL.v_rest - self.weight)).ln();
        circuit
            .picture(view, self.watched)
            .readout("Gap between arrivals", (self.lag + DELAY_OF_B - self.delay).abs(), 1, "ms")
            .readout("Longest gap, formula", (tolerance >= 0.0).then_some(tolerance), 2, "ms")
            .readout("Spikes of C", circuit.trace(2).spikes.len() as f64, 0, "")
    }
}
