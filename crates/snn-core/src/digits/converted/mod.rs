//! A convolutional network that learns by back-propagation, and then has each unit replaced by an
//! integrate-and-fire neuron (Diehl et al. 2015).
//!
//! ```text
//! 28×28 -> 12 maps of 24×24 -> mean of 2×2 -> 64 maps of 8×8 -> mean of 2×2 -> classes
//! ```

mod descent;
mod shape;

use serde::{Deserialize, Serialize};
use wide::f32x16;

use super::classifier::Reader;
use super::rate_code::{RateCode, noise_for};
use super::weights::{flat, for_lanes, zeros};
use super::{Cost, Image, Options, System, Weights};
pub(super) use descent::Descent;
use shape::{Shape, shapes};

/// The time steps of one image.
pub const STEPS: usize = 30;

/// The weights of the three layers, scaled so that neurons seldom fire in every step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Converted([Weights; 3]);

impl Converted {
    /// The first layer's: a square kernel for each neuron.
    pub fn kernels(&self) -> &Weights {
        &self.0[0]
    }

    /// Runs an image, and tells `each_step` the charge that each class's neuron has gathered.
    pub fn run(&self, image: &Image, cost: &mut Cost, mut each_step: impl FnMut(&[f32])) {
        let shapes = shapes(self.0[2].neurons());
        // Starting half way to the threshold rounds a rate to the nearest count, and not down.
        let mut potentials = shapes.map(|shape| vec![f32x16::splat(0.5); shape.blocks()]);
        potentials[2] = zeros(shapes[2].maps);
        let mut pools = [1, 2].map(|layer| vec![2u8; shapes[layer].inputs()]);
        let (mut code, mut fired) =
            (RateCode::poisson(image, 1.0, &mut noise_for(image)), Vec::new());
        for _ in 0..STEPS {
            fired.clear();
            fired.extend(code.step(0, cost).iter().map(|&pixel| usize::from(pixel)));
            for (layer, (shape, weights)) in shapes.iter().zip(&self.0).enumerate() {
                let (potentials, mut reached) = (&mut potentials[layer], 0);
                for input in fired.drain(..) {
                    shape.for_synapses(input, |row, place| {
                        potentials[place]
                            .iter_mut()
                            .zip(weights.row(row))
                            .for_each(|(sum, &row)| *sum += row);
                        reached += shape.maps;
                    });
                }
                cost.synaptic_operations += reached as f64;
                if let Some(pools) = pools.get_mut(layer) {
                    fire(shape, potentials, pools, &mut fired, cost);
                }
            }
            each_step(&flat(&potentials[2])[..shapes[2].maps]);
        }
        cost.ordinary_multiply_adds += shapes.iter().map(Shape::synapses).sum::<usize>() as f64;
    }
}

/// A spike takes the threshold from its neuron. A pooling neuron passes on every fourth.
#[inline(always)]
fn fire(
    shape: &Shape,
    potentials: &mut [f32x16],
    pools: &mut [u8],
    fired: &mut Vec<usize>,
    cost: &mut Cost,
) {
    let mut spikes = 0;
    for (block, potential) in potentials.iter_mut().enumerate() {
        let fires = potential.simd_ge(f32x16::ONE);
        *potential -= fires & f32x16::ONE;
        for_lanes(block, fires, |neuron| {
            let pool = shape.pool_of(neuron);
            pools[pool] = (pools[pool] + 1) % 4;
            spikes += 1;
            if pools[pool] == 0 {
                fired.push(pool);
            }
        });
    }
    cost.send(spikes, 1);
    cost.send(fired.len(), 0);
}

impl Reader for Converted {
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        let mut scores = Vec::new();
        self.run(image, cost, |charges| charges.clone_into(&mut scores));
        scores
    }

    fn options(&self) -> Options {
        Options::of(System::ConvertedCnn)
    }

    fn is_whole(&self, classes: usize) -> bool {
        let fits = |(shape, weights): (&Shape, &Weights)| {
            [weights.inputs(), weights.neurons()] == [shape.rows(), shape.maps]
        };
        shapes(classes).iter().zip(&self.0).all(fits)
    }
}
