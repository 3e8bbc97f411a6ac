//! A layer that learns: the earliest spikes win, and their kernels change by the soft-bound rule.

use super::WINDOW;
use super::layer::{Kernels, MARGIN, ONE, Spike, Spiking};
use crate::random::Stream;
use crate::stdp::{SoftBound, convergence_index};

/// How a layer's neurons compete to learn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Contest {
    pub threshold: u8,
    /// The most winners for one image.
    pub winners: usize,
    /// No two winners are this near in both directions.
    pub radius: u8,
}

/// A layer that is learning.
#[derive(Debug, Clone)]
pub(super) struct Pupil {
    contest: Contest,
    running: Spiking,
    /// `[map][input][row][column]`.
    weights: Vec<f32>,
    inputs: usize,
    /// Each map's convergence index.
    indices: Vec<f64>,
    pub images: usize,
    spikes: Vec<Spike>,
}

impl Pupil {
    pub fn new(
        inputs: usize,
        maps: usize,
        side: usize,
        contest: Contest,
        stream: &mut Stream,
    ) -> Self {
        let size = inputs * WINDOW * WINDOW;
        let weights = (0..maps * size)
            .map(|_| (0.8 + 0.05 * stream.normal()).clamp(0.01, 0.99) as f32)
            .collect();
        let running = Spiking::new(
            &Kernels { inputs, maps, weights: vec![0; maps * size] },
            side,
            contest.threshold,
        );
        let mut pupil = Self {
            contest,
            running,
            weights,
            inputs,
            indices: vec![0.0; maps],
            images: 0,
            spikes: Vec::new(),
        };
        (0..maps).for_each(|map| pupil.publish(map));
        pupil
    }

    /// Passes one map's weights on to the running layer.
    fn publish(&mut self, map: usize) {
        let (size, maps) = (self.inputs * WINDOW * WINDOW, self.indices.len());
        let kernel = &self.weights[map * size..][..size];
        let running: &mut [i16] = self.running.weights_mut();
        for (rounded, weight) in running[map..].iter_mut().step_by(maps).zip(kernel) {
            *rounded = (weight * f32::from(ONE) + 0.5) as i16;
        }
        self.indices[map] =
            convergence_index(kernel.iter().map(|&weight| weight.into())).unwrap_or(0.0);
    }

    pub fn kernels(&self) -> Kernels {
        let weights = self.running.weights().iter().map(|&weight| weight as u8);
        Kernels { inputs: self.inputs, maps: self.indices.len(), weights: weights.collect() }
    }

    pub fn convergence(&self) -> f64 {
        self.indices.iter().sum::<f64>() / self.indices.len() as f64
    }

    /// Runs one image, and changes the kernels of the earliest and strongest spikes.
    pub fn learn(&mut self, input: &[Spike]) {
        // The rate doubles every 250 images.
        let a_plus = (0.004 * f64::from(1 << (self.images / 250).min(6))).min(0.15);
        let rule = SoftBound { a_plus, a_minus: -0.75 * a_plus, ..SoftBound::default() };
        self.images += 1;
        self.running.run(input, &mut self.spikes);
        self.spikes.sort_by_key(|spike| (spike.step, -spike.potential));

        let mut winners: Vec<Spike> = Vec::new();
        for spike in &self.spikes {
            let is_near = |other: &Spike| {
                other.x.abs_diff(spike.x).max(other.y.abs_diff(spike.y)) <= self.contest.radius
            };
            if winners.len() < self.contest.winners
                && !winners.iter().any(|other| other.map == spike.map || is_near(other))
            {
                winners.push(*spike);
            }
        }
        let size = self.inputs * WINDOW * WINDOW;
        for winner in winners {
            let mut in_time = vec![false; size];
            for spike in input.iter().take_while(|spike| spike.step <= winner.step) {
                let [column, row] = [(spike.x, winner.x), (spike.y, winner.y)]
                    .map(|(at, centre)| (usize::from(at) + MARGIN).wrapping_sub(centre.into()));
                if column < WINDOW && row < WINDOW {
                    in_time[(usize::from(spike.map) * WINDOW + row) * WINDOW + column] = true;
                }
            }
            for (weight, in_time) in
                self.weights[usize::from(winner.map) * size..].iter_mut().zip(in_time)
            {
                // The floor keeps a weight clear of the subnormal numbers.
                *weight =
                    (f64::from(*weight) + rule.change((*weight).into(), in_time)).max(1e-12) as f32;
            }
            self.publish(winner.map.into());
        }
    }
}
