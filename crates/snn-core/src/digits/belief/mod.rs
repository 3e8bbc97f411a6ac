//! A deep belief network (O'Connor et al. 2013): two restricted Boltzmann machines learn on firing
//! rates, and their weights then join spiking neurons.
//!
//! ```text
//! pixels <-> features        features and label <-> associations
//! ```

mod machine;
mod stacking;

use serde::{Deserialize, Serialize};
use wide::f32x16;

use super::classifier::Reader;
use super::rate_code::{RateCode, noise_for};
use super::weights::{Row, dot, flat, flat_mut, for_lanes, zeros};
use super::{Cost, Image, Options, PIXELS, System, Weights};
use crate::random::Stream;
use machine::Machine;
pub(super) use stacking::Stacking;

const STEPS: usize = 25;
/// The echoes in a dream, and how hard its label is driven above the others.
const DREAM_STEPS: usize = 12;
const DREAM_LABEL: f32 = 5.5;

/// The two machines.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stack {
    lower: Machine,
    upper: Machine,
    /// From each label to the associations. Read backwards, they give the answer.
    labels: Weights,
}

impl Stack {
    /// From the pixels to the features.
    pub fn weights(&self) -> &Weights {
        &self.lower.weights
    }

    fn associations(&self, features: &[f32], label: &[f32]) -> Vec<f32x16> {
        let mut drive = self.upper.drive(features);
        self.labels.drive(label, &mut drive);
        machine::rates(drive)
    }

    /// Holds a label on, lets the upper machine wander, and gives the pixels' rates that result.
    pub fn dream(&self, class: usize, stream: &mut Stream) -> Vec<f32> {
        let size = self.labels.neurons();
        let label = Vec::from_iter((0..self.labels.inputs()).map(|other| {
            DREAM_LABEL * (f32::from(other == class) - 1.0 / self.labels.inputs() as f32)
        }));
        let mut features = zeros(size);
        for _ in 0..DREAM_STEPS {
            let spikes =
                machine::fire(&self.associations(&flat(&features)[..size], &label), stream);
            flat_mut(&mut features)[..size].copy_from_slice(&self.upper.reconstruct(&spikes));
        }
        self.lower.reconstruct(&features)
    }
}

/// Integrate-and-fire neurons without leak, whose rate per step is [`machine::rates`].
struct Neurons<'a> {
    machine: &'a Machine,
    biases: Vec<f32x16>,
    potentials: Vec<f32x16>,
    fired: Vec<u16>,
}

impl<'a> Neurons<'a> {
    fn new(machine: &'a Machine) -> Self {
        let biases = machine.drive(&[]);
        Self {
            machine,
            potentials: vec![f32x16::splat(0.5); biases.len()],
            biases,
            fired: Vec::new(),
        }
    }

    fn step(&mut self, inputs: &[u16], cost: &mut Cost) -> &[u16] {
        self.machine.weights.deliver(inputs, &mut self.potentials);
        self.fired.clear();
        for (block, (potential, &bias)) in self.potentials.iter_mut().zip(&self.biases).enumerate()
        {
            let fires = (*potential + bias).simd_ge(f32x16::ONE);
            *potential += bias - (fires & f32x16::ONE);
            for_lanes(block, fires, |neuron| self.fired.push(neuron as u16));
        }
        cost.updates += self.machine.weights.neurons() as f64;
        &self.fired
    }
}

fn label_scores(labels: &Weights, associations: &Row) -> Vec<f32> {
    (0..labels.inputs()).map(|class| dot(labels.row(class), associations)).collect()
}

impl Reader for Stack {
    /// The label neuron that has gathered most charge wins.
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        let size = self.labels.neurons();
        let mut code = RateCode::poisson(image, 1.0, &mut noise_for(image));
        let [mut features, mut associations] = [&self.lower, &self.upper].map(Neurons::new);
        let mut counts = zeros(size);
        for _ in 0..STEPS {
            let fired = features.step(code.step(size, cost), cost);
            cost.send(fired.len(), size);
            let fired = associations.step(fired, cost);
            cost.send(fired.len(), self.labels.inputs());
            fired.iter().for_each(|&neuron| flat_mut(&mut counts)[usize::from(neuron)] += 1.0);
        }
        cost.ordinary_multiply_adds +=
            self.lower.weights.count() + self.upper.weights.count() + self.labels.count();
        label_scores(&self.labels, &counts)
    }

    fn options(&self) -> Options {
        Options { size: u32::try_from(self.labels.neurons()).ok(), ..Options::of(System::Dbn) }
    }

    fn is_whole(&self, classes: usize) -> bool {
        let size = self.labels.neurons();
        self.labels.inputs() == classes
            && self.lower.joins(PIXELS, size)
            && self.upper.joins(size, size)
    }
}
