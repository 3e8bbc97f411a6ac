//! Back-propagation through spikes with a surrogate gradient (Neftci, Mostafa and Zenke 2019).
//!
//! In each step `V ← 0.9 V + Σ w x − s`, and the neuron fires, `s = 1`, if `V ≥ 1`. The slope of that
//! step is 0 wherever it exists. On the way back it is replaced by the slope of a smooth step.

const KEPT: f64 = 0.9;

/// Activity as `[step][neuron]`.
pub type Trains = Vec<Vec<f64>>;

/// A smooth step from 0 to 1 at the threshold, and its slope. With no `width` it is the true step.
pub fn smooth_step(potential: f64, width: f64) -> [f64; 2] {
    if width == 0.0 {
        return [f64::from(potential >= 1.0), 0.0];
    }
    let (above, spread) = (potential - 1.0, width + (potential - 1.0).abs());
    [0.5 + 0.5 * above / spread, 0.5 * width / (spread * spread)]
}

/// Layers of leaky neurons, with weights as `[layer][neuron][input]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Layers(pub Vec<Vec<Vec<f64>>>);

/// What the layers did.
#[derive(Debug, Clone)]
pub struct Activity {
    /// The input, and then each layer's spikes.
    pub spikes: Vec<Trains>,
    potentials: Vec<Trains>,
}

impl Activity {
    /// The spikes of the last layer.
    pub fn count(&self) -> f64 {
        self.spikes[self.potentials.len()].iter().flatten().sum()
    }
}

impl Layers {
    /// Runs them. Real spikes have a `width` of 0.
    pub fn run(&self, input: &Trains, width: f64) -> Activity {
        let mut activity = Activity { spikes: vec![input.clone()], potentials: Vec::new() };
        for (layer, weights) in self.0.iter().enumerate() {
            let [mut potentials, mut spikes] =
                [(); 2].map(|()| vec![vec![0.0; weights.len()]; input.len()]);
            for (neuron, weights) in weights.iter().enumerate() {
                let (mut potential, mut spike) = (0.0, 0.0);
                for (step, inputs) in activity.spikes[layer].iter().enumerate() {
                    let drive: f64 = weights.iter().zip(inputs).map(|(w, x)| w * x).sum();
                    potential = KEPT * potential + drive - spike;
                    spike = smooth_step(potential, width)[0];
                    (potentials[step][neuron], spikes[step][neuron]) = (potential, spike);
                }
            }
            activity.potentials.push(potentials);
            activity.spikes.push(spikes);
        }
        activity
    }

    /// The count's slope in each weight, as if each spike had been a smooth step of this `width`.
    pub fn gradient(&self, activity: &Activity, width: f64) -> Self {
        let blank = |rows: &Trains, value: f64| {
            Vec::from_iter(rows.iter().map(|row| vec![value; row.len()]))
        };
        let mut slopes = Vec::from_iter(self.0.iter().map(|weights| blank(weights, 0.0)));
        let mut by_spike = blank(&activity.spikes[self.0.len()], 1.0);
        for (layer, weights) in self.0.iter().enumerate().rev() {
            let inputs = &activity.spikes[layer];
            let mut by_input = blank(inputs, 0.0);
            for (neuron, weights) in weights.iter().enumerate() {
                let mut by_potential = 0.0;
                for step in (0..inputs.len()).rev() {
                    let slope = smooth_step(activity.potentials[layer][step][neuron], width)[1];
                    by_potential =
                        KEPT * by_potential + slope * (by_spike[step][neuron] - by_potential);
                    for (input, weight) in weights.iter().enumerate() {
                        slopes[layer][neuron][input] += by_potential * inputs[step][input];
                        by_input[step][input] += by_potential * weight;
                    }
                }
            }
            by_spike = by_input;
        }
        Self(slopes)
    }

    /// Adds a multiple of a gradient.
    pub fn add(&mut self, factor: f64, gradient: &Self) {
        let slopes = gradient.0.iter().flatten().flatten();
        self.0
            .iter_mut()
            .flatten()
            .flatten()
            .zip(slopes)
            .for_each(|(weight, slope)| *weight += factor * slope);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    #[test]
    fn the_gradient_is_exact_for_smooth_steps_and_zero_for_true_ones() {
        let mut stream = Stream::new(1, &[]);
        let mut table = |rows, columns| -> Trains {
            (0..rows).map(|_| (0..columns).map(|_| stream.between(-0.2, 0.6)).collect()).collect()
        };
        let (layers, input) = (Layers(vec![table(4, 5), table(2, 4)]), table(20, 5));
        let gradient = layers.gradient(&layers.run(&input, 0.3), 0.3);
        for (layer, neuron, from) in [(0, 0, 0), (0, 3, 4), (1, 1, 2)] {
            let [low, high] = [-1e-6, 1e-6].map(|change| {
                let mut moved = layers.clone();
                moved.0[layer][neuron][from] += change;
                moved.run(&input, 0.3).count()
            });
            assert!(((high - low) / 2e-6 / gradient.0[layer][neuron][from] - 1.0).abs() < 1e-5);
        }
        let flat = layers.gradient(&layers.run(&input, 0.0), 0.0);
        assert!(flat.0.iter().flatten().flatten().all(|&slope| slope == 0.0));
    }
}
