//! The ordinary network: rectified units without biases, cross-entropy, and Adam.

use wide::f32x16;

use super::Converted;
use super::shape::{Shape, shapes};
use crate::digits::syllabus::Syllabus;
use crate::digits::training::Pupil;
use crate::digits::weights::{add_scaled, flat, flat_mut, for_lanes};
use crate::digits::{Image, Network, Options, SIDE, Weights, softmax};
use crate::random::Stream;

const BATCH: usize = 16;
const RATE: f32 = 0.003;
/// This share of the active units may be too active for one spike in each step.
const SATURATED: f32 = 0.001;

pub struct Descent {
    shapes: [Shape; 3],
    weights: [Weights; 3],
    gradients: [Weights; 3],
    /// Adam's running means of the gradient and of its square.
    moments: [[Weights; 3]; 2],
    images: usize,
    /// The activity at which each hidden layer should fire in every step, as estimated so far.
    ceilings: [f32; 2],
    syllabus: Syllabus,
    stream: Stream,
}

/// What each layer gets and what it sums.
struct Pass {
    inputs: [Vec<f32>; 3],
    sums: [Vec<f32x16>; 3],
}

impl Descent {
    pub fn new(options: &Options, syllabus: Syllabus) -> Self {
        let (shapes, mut stream) =
            (shapes(syllabus.classes), Stream::new(options.seed, &["kernels"]));
        let weights = shapes.map(|shape| {
            let spread = (2.0 / shape.rows() as f64).sqrt();
            Weights::from_fn(shape.rows(), shape.maps, |_, _| (spread * stream.normal()) as f32)
        });
        let gradients = shapes.map(|shape| Weights::from_fn(shape.rows(), shape.maps, |_, _| 0.0));
        let moments = [gradients.clone(), gradients.clone()];
        Self {
            shapes,
            weights,
            gradients,
            moments,
            images: 0,
            ceilings: [1.0; 2],
            syllabus,
            stream,
        }
    }

    fn forward(&self, image: &Image) -> Pass {
        let mut inputs = self.shapes.map(|shape| vec![0.0; shape.inputs()]);
        let mut sums = self.shapes.map(|shape| vec![f32x16::ZERO; shape.blocks()]);
        inputs[0].iter_mut().zip(image).for_each(|(input, &ink)| *input = f32::from(ink) / 255.0);
        for (layer, (shape, sums)) in self.shapes.iter().zip(&mut sums).enumerate() {
            for (input, rate) in active(&inputs[layer]) {
                shape.for_synapses(input, |row, place| {
                    add_scaled(&mut sums[place], rate, self.weights[layer].row(row))
                });
            }
            if let Some(pooled) = inputs.get_mut(layer + 1) {
                for_positive(sums, |neuron| {
                    pooled[shape.pool_of(neuron)] += flat(sums)[neuron] / 4.0
                });
            }
        }
        Pass { inputs, sums }
    }

    /// Adds the gradient of the loss on one image.
    fn backward(&mut self, Pass { inputs, sums }: &Pass, class: usize) {
        let mut errors = sums[2].clone();
        softmax(&mut flat_mut(&mut errors)[..self.syllabus.classes]);
        flat_mut(&mut errors)[class] -= 1.0;
        // Most images soon have next to nothing to teach.
        if flat(&errors)[class] > -1e-3 {
            return;
        }
        for (layer, shape) in self.shapes.iter().enumerate().rev() {
            let mut blame = vec![0.0; shape.inputs()];
            for (input, rate) in active(&inputs[layer]) {
                let mut sum = f32x16::ZERO;
                shape.for_synapses(input, |row, place| {
                    add_scaled(self.gradients[layer].row_mut(row), rate, &errors[place.clone()]);
                    errors[place]
                        .iter()
                        .zip(self.weights[layer].row(row))
                        .for_each(|(&error, &weight)| sum += error * weight);
                });
                blame[input] = sum.to_array().iter().sum::<f32>() / 4.0;
            }
            if let Some(below) = layer.checked_sub(1) {
                errors = vec![f32x16::ZERO; sums[below].len()];
                for_positive(&sums[below], |neuron| {
                    flat_mut(&mut errors)[neuron] = blame[self.shapes[below].pool_of(neuron)]
                });
            }
        }
    }

    fn descend(&mut self) {
        let unbias = |kept: f32| 1.0 - libm::powf(kept, (self.images / BATCH) as f32);
        let step = RATE * self.syllabus.remaining() * unbias(0.999).sqrt() / unbias(0.9);
        let [means, squares] = &mut self.moments;
        for layer in 0..3 {
            let moments = means[layer].all_mut().iter_mut().zip(squares[layer].all_mut());
            let pairs =
                self.weights[layer].all_mut().iter_mut().zip(self.gradients[layer].all_mut());
            for ((weight, gradient), (mean, square)) in pairs.zip(moments) {
                // The floors keep both clear of the subnormal numbers.
                *mean = (*mean * 0.9 + *gradient * 0.1)
                    & mean.abs().fast_max(gradient.abs()).simd_gt(f32x16::splat(1e-20));
                *square = (*square * 0.999 + *gradient * *gradient * 0.001)
                    .fast_max(f32x16::splat(1e-12));
                *weight -= *mean * step / square.sqrt();
                *gradient = f32x16::ZERO;
            }
        }
    }

    /// Moves each ceiling towards the level that only [`SATURATED`] of the active units pass.
    fn follow_ceilings(&mut self, pass: &Pass) {
        for (ceiling, sums) in self.ceilings.iter_mut().zip(&pass.sums) {
            let above = |level: f32| {
                sums.iter()
                    .map(|sum| sum.simd_gt(f32x16::splat(level)).to_bitmask().count_ones())
                    .sum::<u32>() as f32
            };
            let excess = above(*ceiling) / (SATURATED * above(0.0)).max(1e-6) - 1.0;
            *ceiling = (*ceiling * (1.0 + 0.002 * excess.min(20.0))).max(1e-3);
        }
    }
}

fn active(rates: &[f32]) -> impl Iterator<Item = (usize, f32)> {
    rates.iter().copied().enumerate().filter(|&(_, rate)| rate > 0.0)
}

#[inline(always)]
fn for_positive(sums: &[f32x16], mut each: impl FnMut(usize)) {
    sums.iter()
        .enumerate()
        .for_each(|(block, sum)| for_lanes(block, sum.simd_gt(f32x16::ZERO), &mut each));
}

/// An image moved by up to a pixel each way.
fn nudged(image: &Image, stream: &mut Stream) -> Image {
    let [right, down] = [(); 2].map(|()| stream.below(3) as usize);
    std::array::from_fn(|pixel| {
        let [x, y] = [pixel % SIDE + right, pixel / SIDE + down].map(|at| at.wrapping_sub(1));
        if x < SIDE && y < SIDE { image[y * SIDE + x] } else { 0 }
    })
}

impl Pupil for Descent {
    fn step(&mut self) {
        let (image, class) = self.syllabus.next_image();
        let image = nudged(image, &mut self.stream);
        let pass = self.forward(&image);
        self.backward(&pass, class);
        self.follow_ceilings(&pass);
        self.images += 1;
        if self.images.is_multiple_of(BATCH) {
            self.descend();
        }
    }

    fn progress(&self) -> Option<(&'static str, f64)> {
        (!self.syllabus.is_over())
            .then(|| ("an ordinary network learns by back-propagation", self.syllabus.progress()))
    }

    fn network(&self) -> Network {
        let ([first, second], mut layers) = (self.ceilings, self.weights.clone());
        for (weights, factor) in layers.iter_mut().zip([1.0 / first, first / second, second]) {
            weights.all_mut().iter_mut().for_each(|weights| *weights *= f32x16::splat(factor));
            weights.round();
        }
        Network::Converted(Converted(layers))
    }
}
