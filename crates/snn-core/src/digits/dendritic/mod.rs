//! Neurons with nonlinear branches and binary synapses (Hussain, Liu and Basu 2014).
//!
//! Each class has a tree for it and a tree against it. A branch sums its inputs to `z` and gives
//! `z²`, so it answers most to pixels that are lit together.

mod rewiring;

use serde::{Deserialize, Serialize};

use super::classifier::Reader;
use super::rate_code::{RateCode, noise_for};
use super::{Cost, Image, Options, PIXELS, System};
pub(super) use rewiring::Rewiring;

/// On each branch.
pub const SYNAPSES: usize = 10;
const STEPS: usize = 100;
/// Of a lit pixel's spike, in each step.
const CHANCE: f32 = 0.5;
/// What a branch keeps of its current from one step to the next.
const KEPT: f32 = 0.9;
/// The charge that fires a class's neuron.
const THRESHOLD: f32 = 400.0;

fn is_lit(ink: u8) -> bool {
    ink > 127
}

/// The wiring of every class.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trees {
    /// In one tree.
    branches: usize,
    /// Class by class: the tree for it, then the tree against it.
    pixels: Vec<[u16; SYNAPSES]>,
}

impl Trees {
    /// The pixels on each branch of the tree for a class, and of the tree against it.
    pub fn of_class(&self, class: usize) -> [&[[u16; SYNAPSES]]; 2] {
        [0, 1].map(|tree| &self.pixels[(2 * class + tree) * self.branches..][..self.branches])
    }

    fn classes(&self) -> usize {
        self.pixels.len() / (2 * self.branches)
    }
}

impl Reader for Trees {
    /// Each class's neuron integrates its trees' difference, less an inhibition that all share.
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        let lit = image.map(|ink| 255 * u8::from(is_lit(ink)));
        let mut code = RateCode::poisson(&lit, CHANCE, &mut noise_for(image));
        let mut targets = vec![Vec::new(); PIXELS];
        for (branch, pixels) in self.pixels.iter().enumerate() {
            for pixel in pixels.map(usize::from).into_iter().filter(|&pixel| lit[pixel] > 0) {
                targets[pixel].push(branch);
            }
        }
        let mut currents = vec![0.0f32; self.pixels.len()];
        let [mut drives, mut potentials, mut counts] = [(); 3].map(|()| vec![0.0; self.classes()]);
        for _ in 0..STEPS {
            for &pixel in code.step(0, cost) {
                let branches = &targets[usize::from(pixel)];
                branches.iter().for_each(|&branch| currents[branch] += (1.0 - KEPT) / CHANCE);
                cost.synaptic_operations += branches.len() as f64;
            }
            let power = |tree: &[f32]| tree.iter().map(|z| z * z).sum::<f32>();
            for (drive, trees) in drives.iter_mut().zip(currents.chunks(2 * self.branches)) {
                *drive = power(&trees[..self.branches]) - power(&trees[self.branches..]);
            }
            currents.iter_mut().for_each(|current| *current *= KEPT);
            let inhibition = drives.iter().sum::<f32>() / drives.len() as f32;
            for ((potential, count), drive) in potentials.iter_mut().zip(&mut counts).zip(&drives) {
                *potential += drive - inhibition;
                if *potential >= THRESHOLD {
                    (*potential, *count) = (*potential - THRESHOLD, *count + 1.0);
                    cost.spikes += 1.0;
                }
            }
        }
        cost.updates += (STEPS * (currents.len() + counts.len())) as f64;
        cost.multiply_adds += (STEPS * currents.len()) as f64;
        cost.ordinary_multiply_adds += (currents.len() * (SYNAPSES + 1)) as f64;
        // Of neurons with equal counts, the one nearest to its next spike wins.
        let nearness = |potential: f32| (potential / THRESHOLD).clamp(0.0, 0.99);
        counts
            .iter()
            .zip(potentials)
            .map(|(count, potential)| count + nearness(potential))
            .collect()
    }

    fn options(&self) -> Options {
        Options { size: u32::try_from(self.branches).ok(), ..Options::of(System::Dendritic) }
    }

    fn is_whole(&self, classes: usize) -> bool {
        self.branches.checked_mul(2 * classes) == Some(self.pixels.len())
            && self.pixels.as_flattened().iter().all(|&pixel| usize::from(pixel) < PIXELS)
    }
}
