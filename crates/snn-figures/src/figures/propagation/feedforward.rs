//! A volley crosses a network of six layers.

use snn_core::random::Stream;

use crate::kit::circuit::{self, Circuit, CircuitFigure, Click, Plan, Wired};
use crate::kit::stage::{Axon, CELL, Node};
use crate::prelude::*;

const PERIOD: f64 = 70.0;
const LAYERS: [usize; 6] = [5, 8, 8, 8, 6, 3];
const NEURONS: usize = 38;
const CONNECTED: f64 = 0.75;

settings! {
    inputs: usize = slider("Inputs that fire", [1.0, 5.0], 1.0, 5.0).ink(Ink::Excitation),
    weight: f64 = slider("Excitatory weight", [2.0, 12.0], 0.5, 6.5).symbol("w").unit("mV").ink(Ink::Weight),
    inhibition: f64 = slider("Inhibitory weight", [-16.0, 0.0], 0.5, -3.0).unit("mV").ink(Ink::Inhibition),
    click: Click = circuit::click(),
    watched: usize = circuit::watched(NEURONS, NEURONS - 2),
}

pub type Feedforward = Wired<Settings>;

impl CircuitFigure for Settings {
    const ABOUT: About = About::still(
        [670, 670],
        "Six layers of neurons, each sending to the next. A volley in the first layer \
                  travels to the last, and shows as a staircase in the raster.",
    )
    .random()
    .moving(Pace::Loop(PERIOD), 0.01, 0.5, 20.5);

    fn plan(&self, seed: u64) -> Plan {
        let mut stream = Stream::new(seed, &["wiring"]);
        let (mut nodes, mut axons) = (Vec::<Node>::new(), Vec::new());
        let mut senders = 0..0;
        for (layer, size) in LAYERS.into_iter().enumerate() {
            let inhibitor = (1..=4).contains(&layer).then(|| stream.below(size as u32) as usize);
            for member in 0..size {
                let at = [
                    0.08 + 0.168 * layer as f64,
                    0.5 + 0.116 * ((size - 1) as f64 / 2.0 - member as f64),
                ];
                let to = nodes.len();
                for from in senders.clone() {
                    let weight = if nodes[from].inhibits { self.inhibition } else { self.weight };
                    let axon = Axon { from, to, weight, delay: stream.between(5.0, 8.0) };
                    axons.extend((stream.uniform() < CONNECTED).then_some(axon));
                }
                nodes.push(Node {
                    inhibits: inhibitor == Some(member),
                    ..Node::new(format!("neuron {to}"), at)
                });
            }
            senders = senders.end..nodes.len();
        }
        let stimulus = (0..self.inputs).map(|input| (input, 4.0 + 0.3 * input as f64)).collect();
        Plan { cell: CELL, nodes, axons, stimulus, period: PERIOD }
    }

    fn choices(&mut self) -> (Click, &mut usize) {
        (self.click, &mut self.watched)
    }

    fn picture(&self, circuit: &Circuit, view: &View) -> Picture {
        let first_output = (NEURONS - LAYERS[5]) as f64;
        let outputs: Vec<Point> =
            circuit.spikes().filter(|spike| spike[1] >= first_output).collect();
        let crossing =
            outputs.first().zip(circuit.spikes().next()).map(|(last, first)| last[0] - first[0]);
        circuit
            .picture(view, self.watched)
            .readout("Spikes in all", circuit.spikes().count() as f64, 0, "")
            .readout("Spikes in the last layer", outputs.len() as f64, 0, "")
            .readout("Time to cross", crossing, 1, "ms")
    }
}
