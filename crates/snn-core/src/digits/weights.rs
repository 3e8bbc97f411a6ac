//! Weights with a row for each input, so that a spike adds one stretch of memory.

use serde::{Deserialize, Serialize};
use wide::f32x16;

/// A value for each neuron of a layer, sixteen at a time. Spare lanes hold 0.
pub(super) type Row = [f32x16];

pub(super) fn zeros(neurons: usize) -> Vec<f32x16> {
    vec![f32x16::ZERO; neurons.div_ceil(16)]
}

pub(super) fn flat(row: &Row) -> &[f32] {
    bytemuck::cast_slice(row)
}

pub(super) fn flat_mut(row: &mut Row) -> &mut [f32] {
    bytemuck::cast_slice_mut(row)
}

/// `sums += factor * row`.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut Row, factor: f32, row: &Row) {
    let factor = f32x16::splat(factor);
    sums.iter_mut().zip(row).for_each(|(sum, &values)| *sum += values * factor);
}

/// Summed in one order on every machine.
#[inline(always)]
pub(super) fn dot(a: &Row, b: &Row) -> f32 {
    let sums = a.iter().zip(b).fold(f32x16::ZERO, |sum, (&a, &b)| sum + a * b);
    let [a, b, c, d]: [wide::f32x4; 4] = bytemuck::cast(sums);
    let [w, x, y, z] = ((a + b) + (c + d)).to_array();
    (w + x) + (y + z)
}

/// Calls `each` with the neuron of each lane that is set in one block's mask.
#[inline(always)]
pub(super) fn for_lanes(block: usize, mask: f32x16, mut each: impl FnMut(usize)) {
    let mut bits = mask.to_bitmask();
    while bits != 0 {
        each(16 * block + bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

/// The weights from each input to each neuron.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(into = "Bytes", try_from = "Bytes")]
pub struct Weights {
    neurons: usize,
    blocks: Vec<f32x16>,
}

/// Weights as they are stored: whole multiples of a power of two, so that storing them twice
/// changes nothing. Each neuron's are together, which deflates best.
#[derive(Serialize, Deserialize)]
struct Bytes {
    neurons: usize,
    exponent: i8,
    levels: Vec<i8>,
}

impl From<Weights> for Bytes {
    fn from(weights: Weights) -> Self {
        let largest = flat(&weights.blocks).iter().fold(1e-9f32, |most, w| most.max(w.abs()));
        let exponent = libm::log2f(largest / 127.0).ceil();
        let per_level = libm::exp2f(-exponent);
        let all = (0..weights.neurons).flat_map(|neuron| weights.of_neuron(neuron));
        let levels = all.map(|weight| (weight * per_level).round() as i8).collect();
        Self { neurons: weights.neurons, exponent: exponent as i8, levels }
    }
}

impl TryFrom<Bytes> for Weights {
    type Error = &'static str;

    fn try_from(Bytes { neurons, exponent, levels }: Bytes) -> Result<Self, Self::Error> {
        let inputs = levels.len().checked_div(neurons).unwrap_or(0);
        if !(1..=MOST_INPUTS).contains(&inputs) || inputs * neurons != levels.len() || exponent > 20
        {
            return Err("weights");
        }
        let level = libm::exp2f(exponent.into());
        let weight = |input, neuron| f32::from(levels[neuron * inputs + input]) * level;
        Ok(Self::from_fn(inputs, neurons, weight))
    }
}

const MOST_INPUTS: usize = 20_000;

impl Weights {
    pub(super) fn from_fn(
        inputs: usize,
        neurons: usize,
        mut weight: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut weights = Self { neurons, blocks: zeros(neurons).repeat(inputs) };
        for input in 0..inputs {
            let row = &mut flat_mut(weights.row_mut(input))[..neurons];
            row.iter_mut().enumerate().for_each(|(neuron, value)| *value = weight(input, neuron));
        }
        weights
    }

    /// Rounds them to what their file will hold.
    pub(super) fn round(&mut self) {
        if let Ok(rounded) = Bytes::from(self.clone()).try_into() {
            *self = rounded;
        }
    }

    /// How many receive.
    pub fn neurons(&self) -> usize {
        self.neurons
    }

    /// How many send.
    pub fn inputs(&self) -> usize {
        self.blocks.len() / self.width()
    }

    pub(super) fn count(&self) -> f64 {
        (self.inputs() * self.neurons) as f64
    }

    fn width(&self) -> usize {
        self.neurons.div_ceil(16)
    }

    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &Row {
        &self.blocks[input * self.width()..][..self.width()]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, input: usize) -> &mut Row {
        let width = self.width();
        &mut self.blocks[input * width..][..width]
    }

    pub(super) fn all_mut(&mut self) -> &mut Row {
        &mut self.blocks
    }

    /// One neuron's, input by input.
    pub fn of_neuron(&self, neuron: usize) -> impl Iterator<Item = f32> {
        flat(&self.blocks)[neuron..].iter().step_by(16 * self.width()).copied()
    }

    pub(super) fn of_neuron_mut(&mut self, neuron: usize) -> impl Iterator<Item = &mut f32> {
        let stride = 16 * self.width();
        flat_mut(&mut self.blocks)[neuron..].iter_mut().step_by(stride)
    }

    /// Adds the rows of inputs that have fired.
    #[inline(always)]
    pub(super) fn deliver(&self, fired: &[u16], sums: &mut Row) {
        // Several rows at a time spare most of the stores.
        let (fours, rest) = fired.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = four.map(|input| &self.row(input.into())[..sums.len()]);
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum += (a[at] + b[at]) + (c[at] + d[at]);
            }
        }
        for &input in rest {
            sums.iter_mut().zip(self.row(input.into())).for_each(|(sum, &row)| *sum += row);
        }
    }

    /// Adds each row times its input's rate.
    pub(super) fn drive(&self, rates: &[f32], sums: &mut Row) {
        for (input, &rate) in rates.iter().enumerate().filter(|(_, rate)| **rate != 0.0) {
            add_scaled(sums, rate, self.row(input));
        }
    }

    /// Hebb's rule: adds `step` times each input's rate times each neuron's.
    pub(super) fn associate(&mut self, step: f32, inputs: &[f32], neurons: &Row) {
        for (input, &rate) in inputs.iter().enumerate().filter(|(_, rate)| **rate != 0.0) {
            add_scaled(self.row_mut(input), step * rate, neurons);
        }
    }
}
