//! Conductance neurons with adaptive thresholds and triplet STDP (Diehl and Cook 2015):
//! `100 ms · dV/dt = (−65 mV − V) − g V`, where `g` decays within a millisecond.
//!
//! The inhibitory cells are folded into their effect: a spike moves every other potential towards
//! −100 mV at once. There are no delays, and the state is reset between images.

use wide::f32x16;

use super::{Cells, HEAVIEST, STEPS, Showing, winner};
use crate::digits::rate_code::RateCode;
use crate::digits::weights::{flat_mut, zeros};
use crate::digits::{Cost, Image, PIXELS, Weights};
use crate::random::Stream;

const REST: f32 = -65.0;
const INHIBITORY_REVERSAL: f32 = -100.0;
const REFRACTORY: usize = 5;
/// Each neuron's weights sum to this.
const TOTAL: f32 = 78.0;
/// 64 Hz. If an image gives too few spikes, it is shown again with half of this more.
const CHANCE: f32 = 0.063_75;
const FEWEST_SPIKES: usize = 5;
const SHOWINGS: u8 = 8;
/// What is kept of the conductance after a step.
const KEPT: f32 = 0.367_879_44;
/// The inhibitory conductance, which lasts 2 ms, while learning and while reading. Learning needs one
/// neuron to fire again and again. Reading gains from several having a say, so it uses the paper's.
const INHIBITION: [f32; 2] = [120.0, 17.0];
/// The first steps of a weight, and of a threshold in mV. All fall to 0 as training ends.
const POTENTIATION: f32 = 0.03;
const DEPRESSION: f32 = 0.0001;
const GAIN: f32 = 0.1;
const SPIKES_PER_IMAGE: f32 = 15.0;

pub fn newborn(neurons: usize, stream: &mut Stream) -> Cells {
    let mut weights = Weights::from_fn(PIXELS, neurons, |_, _| stream.between(0.003, 0.303) as f32);
    (0..neurons).for_each(|neuron| normalise(&mut weights, neuron));
    Cells { weights, thresholds: vec![-45.0; neurons] }
}

fn normalise(weights: &mut Weights, neuron: usize) {
    let factor = TOTAL / weights.of_neuron(neuron).sum::<f32>().max(1e-6);
    // The floor keeps a weight clear of the subnormal numbers.
    weights
        .of_neuron_mut(neuron)
        .for_each(|weight| *weight = (*weight * factor).clamp(1e-9, HEAVIEST));
}

pub fn show(
    mut showing: Showing,
    image: &Image,
    stream: &mut Stream,
    cost: &mut Cost,
) -> Vec<usize> {
    let mut fired = Vec::new();
    for again in 0..SHOWINGS {
        let code = RateCode::poisson(image, CHANCE * (1.0 + f32::from(again) / 2.0), stream);
        fired = run(&mut showing, code, cost);
        if let Showing::Learning(cells, remaining) = &mut showing {
            adapt(cells, &fired, *remaining);
        }
        if fired.len() >= FEWEST_SPIKES {
            break;
        }
    }
    fired
}

fn adapt(cells: &mut Cells, fired: &[usize], remaining: f32) {
    cells.adapt(fired, GAIN * remaining, SPIKES_PER_IMAGE, REST + 1.0);
    for (index, &neuron) in fired.iter().enumerate() {
        if !fired[..index].contains(&neuron) {
            normalise(&mut cells.weights, neuron);
        }
    }
}

fn run(showing: &mut Showing, mut code: RateCode, cost: &mut Cost) -> Vec<usize> {
    let (neurons, thresholds) = (showing.cells().thresholds.len(), showing.cells().threshold_row());
    let (mut potentials, mut conductances) = (zeros(neurons), zeros(neurons));
    potentials.fill(f32x16::splat(REST));
    let spared = f32x16::splat(libm::expf(
        -0.02
            * match showing {
                Showing::Reading(_) => INHIBITION[1],
                Showing::Learning(..) => INHIBITION[0],
            },
    ));
    // The steps of the last spikes: of each pixel, and of each neuron that has fired.
    let (mut last_inputs, mut last_outputs) = ([None; PIXELS], Vec::<(usize, usize)>::new());
    let mut fired = Vec::new();
    for step in 0..STEPS {
        let inputs = code.step(neurons, cost);
        showing.cells().weights.deliver(inputs, &mut conductances);
        let mut margins = f32x16::splat(f32::MIN);
        for ((v, g), &threshold) in potentials.iter_mut().zip(&mut conductances).zip(&thresholds) {
            *v = *v * (f32x16::splat(0.99) - *g * (0.01 * (1.0 - KEPT))) + 0.01 * REST;
            // The trickle keeps it clear of the subnormal numbers.
            *g = *g * KEPT + 1e-12;
            margins = margins.fast_max(*v - threshold);
        }
        for &(neuron, _) in last_outputs.iter().filter(|last| step <= last.1 + REFRACTORY) {
            flat_mut(&mut potentials)[neuron] = REST;
        }
        let has_crossed = margins.simd_ge(f32x16::ZERO).any();
        let winner = has_crossed.then(|| winner(&potentials, &thresholds)).flatten();
        if let Showing::Learning(cells, remaining) = showing {
            inputs.iter().for_each(|&pixel| last_inputs[usize::from(pixel)] = Some(step));
            for &(neuron, when) in &last_outputs {
                let fall = DEPRESSION * *remaining * trace(step - when, 20);
                for &pixel in inputs {
                    let weight = &mut flat_mut(cells.weights.row_mut(pixel.into()))[neuron];
                    *weight = (*weight - fall).max(0.0);
                }
            }
            // Only a neuron that has fired before gains: it takes a triplet of spikes.
            if let Some(&(neuron, when)) = last_outputs.iter().find(|last| Some(last.0) == winner) {
                let rise = POTENTIATION * *remaining * trace(step - when, 40);
                for (weight, last) in cells.weights.of_neuron_mut(neuron).zip(&last_inputs) {
                    if let Some(last) = last {
                        *weight = (*weight + rise * trace(step - last, 20)).min(1.0);
                    }
                }
            }
        }
        if let Some(neuron) = winner {
            fired.push(neuron);
            last_outputs.retain(|last| last.0 != neuron);
            last_outputs.push((neuron, step));
            for (v, &threshold) in potentials.iter_mut().zip(&thresholds) {
                *v = (v.fast_min(threshold) - INHIBITORY_REVERSAL) * spared + INHIBITORY_REVERSAL;
            }
            flat_mut(&mut potentials)[neuron] = REST;
        }
    }
    cost.updates += (STEPS * neurons) as f64;
    fired
}

/// What is left after `steps` of a trace with a time constant of 20 or 40 ms.
fn trace(steps: usize, time_constant: usize) -> f32 {
    static DECAY: std::sync::LazyLock<[f32; 2 * STEPS]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|steps| libm::expf(steps as f32 / -40.0)));
    DECAY[steps * 40 / time_constant]
}
