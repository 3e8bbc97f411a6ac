//! A restricted Boltzmann machine of neurons that fire at most once in a step.

use serde::{Deserialize, Serialize};
use wide::f32x16;

use crate::digits::Weights;
use crate::digits::weights::{Row, dot, flat, flat_mut, zeros};
use crate::random::Stream;
use crate::vector::unit_interval;

/// A reconstructed rate below this counts as 0, which spares most of the work.
const SILENT: f32 = 0.05;
/// The mean rate that each neuron is drawn towards.
const SPARSENESS: f32 = 0.1;

/// The spikes per step of neurons without leak and with threshold 1.
pub fn rates(mut drive: Vec<f32x16>) -> Vec<f32x16> {
    drive.iter_mut().for_each(|drive| *drive = drive.fast_max(f32x16::ZERO).fast_min(f32x16::ONE));
    drive
}

/// One step's spikes at these rates.
pub fn fire(rates: &Row, stream: &mut Stream) -> Vec<f32x16> {
    let mut draw = || bytemuck::cast::<_, f32x16>([(); 4].map(|()| unit_interval(stream.lanes())));
    rates.iter().map(|&rates| draw().simd_lt(rates) & f32x16::ONE).collect()
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Machine {
    pub weights: Weights,
    input_biases: Vec<f32>,
    biases: Vec<f32>,
}

impl Machine {
    pub fn new(inputs: usize, neurons: usize, stream: &mut Stream) -> Self {
        let weights = Weights::from_fn(inputs, neurons, |_, _| 0.02 * stream.normal() as f32);
        Self { weights, input_biases: vec![0.0; inputs], biases: vec![0.0; neurons] }
    }

    pub fn joins(&self, inputs: usize, neurons: usize) -> bool {
        [self.weights.inputs(), self.input_biases.len()] == [inputs; 2]
            && [self.weights.neurons(), self.biases.len()] == [neurons; 2]
            && self.biases.iter().chain(&self.input_biases).all(|bias| bias.abs() < 1e6)
    }

    /// The charge that each neuron gets in a step.
    pub fn drive(&self, inputs: &[f32]) -> Vec<f32x16> {
        let mut drive = zeros(self.biases.len());
        flat_mut(&mut drive)[..self.biases.len()].copy_from_slice(&self.biases);
        self.weights.drive(inputs, &mut drive);
        drive
    }

    /// The inputs' rates when the same synapses run backwards.
    pub fn reconstruct(&self, neurons: &Row) -> Vec<f32> {
        let rate = |(input, bias): (usize, &f32)| {
            let rate = (bias + dot(self.weights.row(input), neurons)).min(1.0);
            if rate < SILENT { 0.0 } else { rate }
        };
        self.input_biases.iter().enumerate().map(rate).collect()
    }

    /// Contrastive divergence: Hebb's rule on what was seen, and its opposite on the machine's echo
    /// of that. Each is given as the inputs' rates and the neurons'.
    pub fn learn(&mut self, step: f32, seen: (&[f32], &Row), echo: (&[f32], &Row)) {
        for (step, (inputs, neurons)) in [(step, seen), (-step, echo)] {
            self.weights.associate(step, inputs, neurons);
            self.input_biases.iter_mut().zip(inputs).for_each(|(bias, rate)| *bias += step * rate);
            self.biases.iter_mut().zip(flat(neurons)).for_each(|(bias, rate)| *bias += step * rate);
        }
        self.biases
            .iter_mut()
            .zip(flat(seen.1))
            .for_each(|(bias, rate)| *bias += step * (SPARSENESS - rate));
    }
}
