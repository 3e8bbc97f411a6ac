//! A small network in which every neuron and every travelling pulse can be seen.

use std::collections::VecDeque;

use snn_core::scene::{Connect, Input, Lif, Population, Projection, Spread, Synapse};
use snn_core::{Network, Scene};

use crate::prelude::*;

const CELLS: &str = "cells";
/// How long a spike's flash lasts, in ms.
const FLASH: f64 = 6.0;
/// The length of a pulse's tail, in pixels.
const TAIL: f64 = 20.0;

/// Real voltages, and a reset below rest.
pub const CELL: Lif =
    Lif { tau_m: 10.0, cm: 0.1, v_rest: -65.0, v_reset: -72.0, v_thresh: -50.0, tau_refrac: 2.0 };

pub struct Node {
    pub name: String,
    /// From 0 to 1 in both directions.
    pub at: Point,
    pub inhibits: bool,
}

impl Node {
    pub fn new(name: impl Into<String>, at: Point) -> Self {
        Self { name: name.into(), at, inhibits: false }
    }

    pub fn ink(&self) -> Ink {
        if self.inhibits { Ink::Inhibition } else { Ink::Excitation }
    }
}

/// An axon with a delta synapse.
#[derive(Clone, Copy)]
pub struct Axon {
    pub from: usize,
    pub to: usize,
    pub weight: f64,
    pub delay: f64,
}

pub struct Stage {
    pub network: Network,
    pub nodes: Vec<Node>,
    cell: Lif,
    /// By sender, with delays as the engine has rounded them.
    axons: Vec<Axon>,
    /// Spikes that still flash or travel, oldest first.
    recent: VecDeque<(f64, usize)>,
    memory: f64,
}

impl Stage {
    pub fn new(
        cell: Lif,
        nodes: Vec<Node>,
        axons: &[Axon],
        noise: Option<Input>,
        seed: u64,
    ) -> Result<Self> {
        let mut cells = Population::new(CELLS, nodes.len() as u32, cell);
        cells.inputs.extend(noise);
        let pairs = axons.iter().map(|axon| (axon.from as u32, axon.to as u32)).collect();
        let projection = Projection {
            id: Some(CELLS.into()),
            weight: Spread::Each(axons.iter().map(|axon| axon.weight).collect()),
            delay: Spread::Each(axons.iter().map(|axon| axon.delay).collect()),
            ..Projection::new([CELLS; 2], Connect::List { pairs }, Synapse::Delta {}, 0.0, 0.0)
        };
        let network = Network::new(Scene::new(seed, vec![cells], vec![projection]))?;
        let axons: Vec<Axon> = network
            .connections(CELLS)?
            .map(|one| Axon {
                from: one.source as usize,
                to: one.target as usize,
                weight: one.weight,
                delay: one.delay,
            })
            .collect();
        let memory = axons.iter().map(|axon| axon.delay).fold(FLASH, f64::max);
        Ok(Self { network, nodes, cell, axons, recent: VecDeque::new(), memory })
    }

    /// Runs on, and returns the neurons that fired.
    pub fn step(&mut self, ms: f64) -> Result<Vec<u32>> {
        let spikes = self.network.step(ms)?;
        self.recent.extend(spikes.iter().map(|(time, neuron)| (time, neuron as usize)));
        let forgotten = self.network.time() - self.memory;
        while self.recent.pop_front_if(|spike| spike.0 < forgotten).is_some() {}
        Ok(spikes.neurons)
    }

    /// The same network with each neuron a population of its own, so that each can be edited.
    pub fn scene(&self) -> Scene {
        let whole = self.network.scene();
        let name = |neuron: usize| format!("{}: {}", neuron + 1, self.nodes[neuron].name);
        let height = 160.0 * (self.nodes.len() as f64).sqrt();
        let population = |(neuron, node): (usize, &Node)| Population {
            at: Some([1.6 * height * node.at[0], -height * node.at[1]].map(f64::round)),
            inputs: whole.populations[0].inputs.clone(),
            ..Population::new(&name(neuron), 1, self.cell)
        };
        let projection = |axon: &Axon| {
            // Back from single precision.
            let weight = (axon.weight * 1e4).round() / 1e4;
            Projection::new(
                [&name(axon.from), &name(axon.to)],
                Connect::AllToAll {},
                Synapse::Delta {},
                weight,
                axon.delay,
            )
        };
        Scene::new(
            whole.seed,
            self.nodes.iter().enumerate().map(population).collect(),
            self.axons.iter().map(projection).collect(),
        )
    }

    pub fn voltages(&self) -> Vec<f64> {
        self.network.voltages(CELLS).unwrap_or_default()
    }

    /// Draws axons, neurons of `radius` pixels, and pulses. `wires` is the axons' opacity.
    pub fn draw(&self, panel: &mut Panel, radius: f64, wires: f64) {
        let [across, up] = panel.scale();
        // An axon runs from rim to rim. Its length is in pixels.
        let course = |axon: &Axon| {
            let (from, to) = (self.nodes[axon.from].at, self.nodes[axon.to].at);
            let length =
                ((to[0] - from[0]) * across).hypot((to[1] - from[1]) * up).max(2.5 * radius);
            let ends =
                [radius / length, 1.0 - radius / length].map(|share| between(from, to, share));
            (ends, length - 2.0 * radius)
        };
        for inhibits in [false, true] {
            let axons = self.axons.iter().filter(|axon| self.nodes[axon.from].inhibits == inhibits);
            let ink = if inhibits { Ink::Inhibition } else { Ink::Excitation };
            panel
                .segments(axons.map(|axon| course(axon).0), ink)
                .width(wires.sqrt() * 2.0)
                .opacity(wires);
        }
        self.draw_neurons(panel, radius);

        let now = self.network.time();
        let head = (radius / 5.0).clamp(1.4, 4.0);
        for &(fired, sender) in &self.recent {
            let first = self.axons.partition_point(|axon| axon.from < sender);
            let outgoing = self.axons[first..].iter().take_while(|axon| axon.from == sender);
            for axon in outgoing.filter(|axon| now - fired < axon.delay - 1e-6) {
                let ([from, to], length) = course(axon);
                let share = (now - fired) / axon.delay;
                let (tip, tail) =
                    (between(from, to, share), between(from, to, (share - TAIL / length).max(0.0)));
                panel.line([tail, tip], self.nodes[sender].ink()).width(head * 0.9).opacity(0.8);
                panel.dots([tip], Ink::Text).radius(head);
            }
        }
    }

    /// The disc in a neuron grows with its voltage, and fills the ring at the threshold.
    fn draw_neurons(&self, panel: &mut Panel, radius: f64) {
        let cell = &self.cell;
        let floor = cell.v_reset - 1.5;
        let disc = |voltage: f64| {
            (radius - 2.0) * ((voltage - floor) / (cell.v_thresh - floor)).clamp(0.0, 1.0)
        };
        let is_large = radius >= 9.0;
        for (node, voltage) in self.nodes.iter().zip(self.voltages()) {
            let ink = node.ink();
            panel.dots([node.at], ink).radius(disc(voltage)).opacity(0.6);
            let ring = panel.rings([node.at], ink).radius(radius);
            if !is_large {
                ring.width(1.0).opacity(0.55);
                continue;
            }
            // Not by colour alone: an inhibitory neuron's ring is double.
            if node.inhibits {
                panel.rings([node.at], ink).radius(radius + 3.0).width(1.0);
            }
            panel.rings([node.at], Ink::Text).radius(disc(cell.v_rest)).width(0.7).opacity(0.5);
        }
        for &(fired, neuron) in &self.recent {
            let brightness = 1.0 - (self.network.time() - fired) / FLASH;
            if brightness > 0.0 {
                let node = &self.nodes[neuron];
                let halo = if is_large { 2.6 } else { 4.0 };
                panel.glows([node.at], node.ink()).radius(halo * radius).opacity(brightness);
                panel.dots([node.at], node.ink()).radius(radius).opacity(1.6 * brightness - 0.6);
            }
        }
    }
}

/// The point `share` of the way from one point to another.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// Brackets around the neuron whose voltage is plotted, `reach` pixels from its middle.
pub fn mark_watched(panel: &mut Panel, [x, y]: Point, reach: f64) {
    let [across, up] = panel.scale().map(|scale| reach / scale);
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let corner = [[0.55, 1.0], [1.0, 1.0], [1.0, 0.55]];
        panel
            .line(corner.map(|[a, b]| [x + side * a * across, y + end * b * up]), Ink::Text)
            .width(1.5);
    }
}
