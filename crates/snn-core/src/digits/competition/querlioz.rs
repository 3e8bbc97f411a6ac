//! Leaky neurons with a rule that a memristor can follow (Querlioz et al. 2013): when a neuron fires,
//! the weights of recently active inputs rise and all its others fall.

use wide::{f32x4, f32x16};

use super::{Cells, HEAVIEST, STEPS, Showing, winner};
use crate::digits::rate_code::RateCode;
use crate::digits::weights::zeros;
use crate::digits::{Cost, Image, PIXELS, Weights};
use crate::random::Stream;
use crate::vector::{all, exp};

/// 22 Hz.
const CHANCE: f32 = 0.022;
/// A leak of 100 ms.
const KEPT: f32 = 0.99;
/// An input counts as recent for this many ms.
const WINDOW: usize = 25;
/// The first steps of a weight and of a threshold. Both fall to 0 as training ends.
const RATE: f32 = 0.02;
const GAIN: f32 = 0.01;
const SPIKES_PER_IMAGE: f32 = 20.0;

pub fn newborn(neurons: usize, stream: &mut Stream) -> Cells {
    let first = |_, _| (0.5 + 0.1 * stream.normal() as f32).clamp(0.0, HEAVIEST);
    Cells { weights: Weights::from_fn(PIXELS, neurons, first), thresholds: vec![20.0; neurons] }
}

pub fn show(
    mut showing: Showing,
    image: &Image,
    stream: &mut Stream,
    cost: &mut Cost,
) -> Vec<usize> {
    let (neurons, thresholds) = (showing.cells().thresholds.len(), showing.cells().threshold_row());
    let (mut code, mut potentials) = (RateCode::regular(image, CHANCE, stream), zeros(neurons));
    let (mut fired, mut recent_until) = (Vec::new(), [0; PIXELS]);
    for step in 0..STEPS {
        let inputs = code.step(neurons, cost);
        inputs.iter().for_each(|&pixel| recent_until[usize::from(pixel)] = step + WINDOW);
        potentials.iter_mut().for_each(|potential| *potential *= f32x16::splat(KEPT));
        showing.cells().weights.deliver(inputs, &mut potentials);
        if let Some(neuron) = winner(&potentials, &thresholds) {
            fired.push(neuron);
            // All start level again. Deafening the losers for a while, as the paper does, would hand
            // the winner the next spike too, and with it the whole vote.
            potentials.fill(f32x16::ZERO);
            if let Showing::Learning(cells, remaining) = &mut showing {
                learn(&mut cells.weights, neuron, RATE * *remaining, |pixel| {
                    step < recent_until[pixel]
                });
            }
        }
    }
    cost.updates += (STEPS * neurons) as f64;
    if let Showing::Learning(cells, remaining) = showing {
        cells.adapt(&fired, GAIN * remaining, SPIKES_PER_IMAGE, 1.0);
    }
    fired
}

fn learn(weights: &mut Weights, neuron: usize, rate: f32, is_recent: impl Fn(usize) -> bool) {
    let mut values = [0.0; PIXELS];
    values.iter_mut().zip(weights.of_neuron(neuron)).for_each(|(value, weight)| *value = weight);
    for (block, four) in values.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let recent =
            f32x4::from_array(std::array::from_fn(|lane| is_recent(4 * block + lane).into()));
        let (rises, weight) = (recent.simd_gt(f32x4::ZERO), f32x4::from_array(*four));
        // A step is smaller the further the weight has already gone that way.
        let size = exp(all(-3.0) * rises.select(weight, all(1.0) - weight));
        *four = crate::vector::clamp(
            weight + rises.select(all(rate), all(-rate)) * size,
            0.0,
            HEAVIEST,
        )
        .to_array();
    }
    weights.of_neuron_mut(neuron).zip(values).for_each(|(weight, value)| *weight = value);
}
