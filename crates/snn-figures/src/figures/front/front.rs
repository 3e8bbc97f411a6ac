//! The front page's network: a sheet of neurons that fire where the pointer passes.

use snn_core::random::Stream;
use snn_core::scene::{Input, Lif, Synapse};

use crate::kit::stage::{Axon, CELL, Node, Stage};
use crate::prelude::*;

const COLUMNS: usize = 19;
const ROWS: usize = 10;
const REACH: f64 = 1.75;
const INHIBITORY: f64 = 0.2;
/// The delay of an axon as long as the spacing of the sheet, in ms.
const DELAY: f64 = 5.0;
/// The least size at which the sheet is drawn. A smaller stage shows its middle.
const LEAST_SIZE: [f64; 2] = [720.0, 320.0];

settings! {
    weight: f64 = slider("Weight", [0.0, 16.0], 0.5, 9.0).unit("mV").ink(Ink::Weight),
}

pub struct Front(Stage);

impl Figure for Front {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [480, 320],
        "A live network of spiking neurons. Pulses run along its axons, and neurons fire \
                  where the pointer passes.",
    )
    .random()
    .moving(Pace::Live, 0.014, 1.0, 150.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let mut stream = Stream::new(seed, &["sheet"]);
        let mut places = Vec::new();
        let mut nodes = Vec::new();
        for index in 0..COLUMNS * ROWS {
            let (column, row) = ((index % COLUMNS) as f64, index / COLUMNS);
            let stagger = if row % 2 == 0 { 0.25 } else { 0.75 };
            let place = [column + stagger, row as f64 + 0.5]
                .map(|along| along + stream.between(-0.27, 0.27));
            let node = Node::new("", [place[0] / COLUMNS as f64, place[1] / ROWS as f64]);
            nodes.push(Node { inhibits: stream.uniform() < INHIBITORY, ..node });
            places.push(place);
        }
        let mut axons = Vec::new();
        for (from, start) in places.iter().enumerate() {
            for (to, end) in places.iter().enumerate() {
                let distance = libm::hypot(end[0] - start[0], end[1] - start[1]);
                if from != to && distance < REACH && stream.uniform() < 0.42 {
                    let weight =
                        if nodes[from].inhibits { -settings.weight } else { settings.weight };
                    axons.push(Axon { from, to, weight, delay: DELAY * distance });
                }
            }
        }
        let cell = Lif { tau_m: 20.0, tau_refrac: 22.0, ..CELL };
        let noise = Input::poisson(350.0, Synapse::Delta {}, 1.3);
        Ok(Self(Stage::new(cell, nodes, &axons, Some(noise), seed)?))
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.0.step(ms).map(drop)
    }

    fn gesture(&mut self, _: &mut Settings, gesture: &Gesture) -> Result<()> {
        let reach = if gesture.phase == Phase::Press { 85.0 } else { 42.0 };
        for (neuron, node) in (0..).zip(&self.0.nodes) {
            if gesture.pixels_to(node.at) < reach {
                self.0.network.fire(neuron)?;
            }
        }
        self.0.step(0.1).map(drop)
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let mut panel = Panel::stage(view.area);
        panel.grip = Some(Grip::Tap);
        let in_view =
            |pixels: f64, least: f64| [-0.5, 0.5].map(|end| 0.5 + end * (pixels / least).min(1.0));
        panel.x.range = in_view(view.area.width(), LEAST_SIZE[0]);
        panel.y.range = in_view(view.area.height(), LEAST_SIZE[1]);
        self.0.draw(&mut panel, if view.is_narrow() { 6.0 } else { 7.5 }, 0.17);
        Picture::new([panel]).readout("Neurons", self.0.nodes.len() as f64, 0, "")
    }
}
