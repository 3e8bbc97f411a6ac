//! The trained layers: from an image to the features that the read-out sees.

use serde::{Deserialize, Serialize};
use wide::u8x16;

use super::layer::{self, GROUP, Kernels, MARGIN, Spike, Spiking};
use super::summing::Summing;
use super::{PIXELS, SIDE, Variant, WINDOW, retina};
use crate::digits::Cost;
use crate::{Error, Result};

/// The side of layer 2.
pub const POOLED: usize = SIDE / 2;
pub(super) const THRESHOLD: u8 = 10;
/// A feature's byte counts in these parts of 1.
pub(super) const FEATURE_UNIT: f32 = 32.0;

/// All that an [`Encoder`] is made from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Layers {
    pub variant: Variant,
    pub kernels: [Kernels; 2],
}

impl Layers {
    /// Refuses what a damaged file could hold.
    pub fn check(&self) -> Result<()> {
        let [first, second] = &self.kernels;
        let is_whole = |kernels: &Kernels, inputs: usize, most: usize| {
            (GROUP..=most).contains(&kernels.maps)
                && kernels.maps.is_multiple_of(GROUP)
                && kernels.inputs == inputs
                && kernels.weights.len() == kernels.maps * kernels.size()
        };
        if is_whole(first, 2, 128) && is_whole(second, first.maps, 1024) {
            Ok(())
        } else {
            Err(Error::new("model", "its layers do not fit together"))
        }
    }

    /// The number, side and stride of the windows over layer 2, along one direction.
    fn windows(&self) -> [usize; 3] {
        match self.variant {
            Variant::GlobalPooling => [1, POOLED, 1],
            Variant::SpikesOnly => [7, 2, 2],
            _ => [4, 5, 3],
        }
    }

    pub fn feature_count(&self) -> usize {
        match self.variant {
            Variant::Pixels => PIXELS,
            Variant::Layer1 => POOLED * POOLED * self.kernels[0].maps,
            _ => self.windows()[0].pow(2) * self.kernels[1].maps,
        }
    }
}

/// Runs images through the layers.
#[derive(Debug, Clone)]
pub struct Encoder {
    pub(super) layers: Layers,
    first: Spiking,
    second: Summing,
    /// The feature for each potential.
    levels: [u8; 256],
    response: Response,
}

/// What one image did in the network.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Response {
    /// The spikes of the latency code, in order of step.
    pub input: Vec<Spike>,
    /// Layer 1's.
    pub first: Vec<Spike>,
    /// Those that pass the pooling, on a side of 14.
    pub pooled: Vec<Spike>,
}

impl Response {
    /// The pooled spikes up to and including a step.
    pub fn pooled_by(&self, step: usize) -> &[Spike] {
        &self.pooled[..self.pooled.partition_point(|spike| usize::from(spike.step) <= step)]
    }
}

impl Encoder {
    pub(super) fn new(layers: Layers) -> Self {
        // A shuffled kernel matches nothing well, and would be silenced by the usual levels.
        let (threshold, floor) =
            if layers.variant == Variant::Shuffled { (6, 1.0) } else { (THRESHOLD, 3.0) };
        let second = Summing::new(&layers.kernels[1], POOLED);
        let level = |parts: usize| {
            let potential = parts as f32 / f32::from(second.parts());
            match layers.variant {
                Variant::SpikesOnly => FEATURE_UNIT * f32::from(potential >= 4.5),
                _ => FEATURE_UNIT * (potential - floor).max(0.0).sqrt() + 0.5,
            }
        };
        Self {
            first: Spiking::new(&layers.kernels[0], SIDE, threshold),
            levels: std::array::from_fn(|parts| level(parts) as u8),
            second,
            layers,
            response: Response::default(),
        }
    }

    /// The bytes of one image's features.
    pub fn feature_count(&self) -> usize {
        self.layers.feature_count()
    }

    /// What the read-out sees.
    pub fn variant(&self) -> Variant {
        self.layers.variant
    }

    /// The maps of a layer, counted from 0.
    pub fn maps(&self, layer: usize) -> usize {
        self.layers.kernels[layer].maps
    }

    /// What a map looks for, on a square of pixels: positive where it wants ink and negative where
    /// it wants a dark edge. For layer 2 that is the sum of the layer-1 kernels that it listens to more than usual.
    pub fn preferred_image(&self, layer: usize, map: usize) -> Vec<f32> {
        let [first, second] = &self.layers.kernels;
        let contrast = |map: usize| {
            let weights: Vec<f32> = first.of_map(map).collect();
            let (bright, dark) = weights.split_at(WINDOW * WINDOW);
            Vec::from_iter(bright.iter().zip(dark).map(|(bright, dark)| bright - dark))
        };
        if layer == 0 {
            return contrast(map);
        }
        const WIDE: usize = 2 * (WINDOW - 1) + WINDOW;
        let mut image = vec![0.0; WIDE * WIDE];
        let weights: Vec<f32> = second.of_map(map).collect();
        let mean = weights.iter().sum::<f32>() / weights.len() as f32;
        for (input, weights) in weights.chunks(WINDOW * WINDOW).enumerate() {
            let part = contrast(input);
            for (tap, weight) in weights.iter().enumerate() {
                for (cell, value) in part.iter().enumerate() {
                    image[(2 * (tap / WINDOW) + cell / WINDOW) * WIDE
                        + 2 * (tap % WINDOW)
                        + cell % WINDOW] += (weight - mean) * value;
                }
            }
        }
        image
    }

    /// Runs an image as far as the pooling after layer 1.
    pub fn respond(&mut self, image: &[u8; PIXELS]) -> &Response {
        let Response { input, first, pooled } = &mut self.response;
        retina::encode(image, input);
        self.first.run(input, first);
        layer::pool(first, SIDE, pooled);
        &self.response
    }

    /// Adds the work for the last image. Synapses that would reach past the edge do not count.
    pub(super) fn count_last(&self, image: &[u8; PIXELS], cost: &mut Cost) {
        if self.layers.variant == Variant::Pixels {
            return;
        }
        let Response { input, first, pooled } = &self.response;
        cost.multiply_adds += (image.iter().filter(|&&ink| ink > 0).count() * retina::TAPS) as f64;
        cost.ordinary_multiply_adds += (PIXELS * retina::TAPS) as f64;
        cost.send(first.len(), 1);
        let layers = [(input, SIDE), (pooled, POOLED)].into_iter().zip(&self.layers.kernels);
        for ((spikes, side), kernels) in
            layers.take(2 - usize::from(self.variant() == Variant::Layer1))
        {
            let reach = |at: usize| at.min(MARGIN) + 1 + (side - 1 - at).min(MARGIN);
            for spike in spikes {
                cost.send(1, reach(spike.x.into()) * reach(spike.y.into()) * kernels.maps);
            }
            let places = (0..side).map(reach).sum::<usize>().pow(2);
            cost.ordinary_multiply_adds += (places * kernels.inputs * kernels.maps) as f64;
        }
    }

    /// Layer 2's potentials after `pooled` spikes, as `[row][column][map]`.
    pub fn potentials(&mut self, pooled: &[Spike]) -> Vec<f32> {
        let one = f32::from(self.second.parts());
        self.second.run(pooled).iter().map(|&parts| f32::from(parts) / one).collect()
    }

    /// Appends an image's features.
    pub fn encode(&mut self, image: &[u8; PIXELS], features: &mut Vec<u8>) {
        if self.layers.variant == Variant::Pixels {
            return features.extend(image.iter().map(|ink| ink / 8));
        }
        let pooled = self.respond(image).pooled.len();
        self.encode_first(pooled, features);
    }

    /// Appends the features that the last image has after only its first `count` pooled spikes.
    pub(super) fn encode_first(&mut self, count: usize, features: &mut Vec<u8>) {
        let pooled = &self.response.pooled[..count];
        if self.layers.variant == Variant::Layer1 {
            let (start, maps) = (features.len(), self.layers.kernels[0].maps);
            features.resize(start + self.layers.feature_count(), 0);
            for spike in pooled {
                let position = usize::from(spike.y) * POOLED + usize::from(spike.x);
                features[start + position * maps + usize::from(spike.map)] = FEATURE_UNIT as u8;
            }
            return;
        }
        let potentials = self.second.run(pooled).as_chunks::<16>().0;
        let ([windows, side, stride], lanes) =
            (self.layers.windows(), self.layers.kernels[1].maps / 16);
        let mut highest = vec![u8x16::ZERO; lanes];
        for window in 0..windows * windows {
            highest.fill(u8x16::ZERO);
            let corner = (window / windows * POOLED + window % windows) * stride;
            for row in 0..side {
                for position in potentials[(corner + row * POOLED) * lanes..][..side * lanes]
                    .chunks_exact(lanes)
                {
                    highest
                        .iter_mut()
                        .zip(position)
                        .for_each(|(most, &potential)| *most = (*most).max(potential.into()));
                }
            }
            features.extend(
                bytemuck::cast_slice::<_, u8>(&highest)
                    .iter()
                    .map(|&parts| self.levels[usize::from(parts)]),
            );
        }
    }
}
