//! The spiking neural particle filter. It has no weights: each particle is pushed by
//!
//! ```text
//! sum_i K_i (dN_i - [a rho_i(x) + (1 - a) <rho_i>] dt)        K_i = cov(x, rho_i) / <rho_i>
//! ```

use wide::f32x4;

use super::StateModel;
use super::cloud::{Cloud, flat, greatest};
use super::tuning::{Evidence, Reader, Tuning};
use crate::vector::{all, clamp, sum_over};

/// A substep undoes at most this share of the cloud's width. A whole step could overshoot.
const MOST_CONTRACTED: f64 = 0.5;
const MOST_SUBSTEPS: u32 = 50;

#[derive(Debug, Clone, Default)]
pub(super) struct Feedback {
    /// `a`.
    own_share: f32,
    expected: Vec<Vec<f32x4>>,
    means: Vec<f64>,
    deviations: Vec<f32x4>,
    /// `[coordinate * channels + channel]`.
    gains: Vec<f64>,
}

impl Feedback {
    pub fn new(own_share: f32) -> Self {
        Self { own_share, ..Self::default() }
    }

    pub fn push(
        &mut self,
        model: &StateModel,
        cloud: &mut Cloud,
        evidence: &[Evidence],
        reader: &mut Reader,
    ) {
        let mut left = 1.0;
        for _ in 0..MOST_SUBSTEPS {
            reader.expect(&model.tuning, cloud, evidence, &mut self.expected);
            self.find_gains(&model.tuning, cloud);
            let substep =
                (MOST_CONTRACTED / self.stiffness(&model.tuning, cloud, evidence)).min(left);
            for ((row, gains), law) in
                cloud.positions.iter_mut().zip(self.gains.chunks(evidence.len())).zip(&model.laws)
            {
                let mut shift = 0.0;
                for (((gain, expected), mean), one) in
                    gains.iter().zip(&self.expected).zip(&self.means).zip(evidence)
                {
                    shift += substep
                        * gain
                        * (f64::from(one.observed) - f64::from(1.0 - self.own_share) * mean);
                    let own = all((substep * gain) as f32 * self.own_share);
                    row.iter_mut().zip(expected).for_each(|(x, &count)| *x -= own * count);
                }
                let (shift, bound) = (all(shift as f32), law.bound as f32);
                row.iter_mut().for_each(|x| *x = clamp(*x + shift, -bound, bound));
            }
            left -= substep;
            if left <= 0.0 {
                break;
            }
        }
    }

    fn find_gains(&mut self, tuning: &Tuning, cloud: &Cloud) {
        self.means.clear();
        self.means.extend(self.expected.iter().map(|row| cloud.mean(row)));
        self.gains.clear();
        for row in &cloud.positions {
            let centre = all(cloud.mean(row) as f32);
            self.deviations.clear();
            self.deviations
                .extend(row.iter().zip(&cloud.weights).map(|(&x, &weight)| (x - centre) * weight));
            self.gains.extend(self.expected.iter().zip(&self.means).map(|(expected, mean)| {
                let covariance =
                    sum_over(&self.deviations, expected, |deviation, count| deviation * count);
                // Each is over the variance of the observation's noise.
                if matches!(tuning, Tuning::Direct) {
                    covariance
                } else {
                    covariance / mean.max(1e-30)
                }
            }));
        }
    }

    /// The share of the cloud's width that a whole step would undo, along the worst coordinate.
    fn stiffness(&self, tuning: &Tuning, cloud: &Cloud, evidence: &[Evidence]) -> f64 {
        let channels = evidence.len();
        let mut sums = vec![0.0; cloud.positions.len()];
        let peak = |row: &[f32x4]| {
            let whole = cloud.count / 4;
            f64::from(
                flat(row)[4 * whole..cloud.count]
                    .iter()
                    .fold(greatest(&row[..whole]), |most, &count| most.max(count)),
            )
        };
        match tuning {
            Tuning::LogLinear(slopes) => {
                for (channel, slopes) in slopes.iter().enumerate() {
                    let peak = peak(&self.expected[channel]);
                    for &(coordinate, slope) in slopes {
                        sums[coordinate] +=
                            (f64::from(slope) * self.gains[coordinate * channels + channel]).abs()
                                * peak;
                    }
                }
            }
            // A field has no one slope, and several spikes at once would carry the cloud past it.
            Tuning::Map { .. } => {
                for (coordinate, sum) in sums.iter_mut().enumerate() {
                    let terms =
                        self.gains[coordinate * channels..].iter().zip(&self.means).zip(evidence);
                    let reach: f64 = terms
                        .map(|((gain, mean), one)| gain.abs() * (mean + f64::from(one.observed)))
                        .sum();
                    *sum = reach / cloud.moments(coordinate)[1].sqrt().max(1e-6);
                }
            }
            Tuning::Direct => {}
        }
        sums.into_iter().fold(0.0, f64::max)
    }
}
