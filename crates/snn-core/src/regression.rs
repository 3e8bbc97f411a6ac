//! Least squares and Poisson regression, each with a ridge penalty for every coefficient.

use nalgebra::{DMatrix, DVector};

const MOST_NEWTON_STEPS: usize = 100;

/// Rows of features, each as long as `penalties`.
pub struct Design<'a> {
    /// Row by row.
    pub features: &'a [f64],
    /// What each coefficient's square costs.
    pub penalties: &'a [f64],
}

impl Design<'_> {
    /// Each row times `coefficients`.
    pub fn predict(&self, coefficients: &[f64]) -> impl Iterator<Item = f64> {
        self.features.chunks_exact(self.penalties.len()).map(|row| dot(row, coefficients))
    }

    /// The coefficients with the least squared error. `None` if they are not determined.
    pub fn least_squares(&self, targets: &[f64]) -> Option<Vec<f64>> {
        self.newton_step(
            &vec![0.0; self.penalties.len()],
            targets.iter().map(|&target| [target, 1.0]),
        )
    }

    /// The likeliest coefficients, if a row's count has the mean `exposure * exp(prediction)`.
    pub fn poisson(&self, counts: &[f64], exposure: impl Fn(usize) -> f64) -> Option<Vec<f64>> {
        let mut coefficients = vec![0.0; self.penalties.len()];
        for _ in 0..MOST_NEWTON_STEPS {
            let means = self
                .predict(&coefficients)
                .enumerate()
                .map(|(row, log)| exposure(row) * libm::exp(log));
            let step = self.newton_step(
                &coefficients,
                counts.iter().zip(means).map(|(count, mean)| [count - mean, mean]),
            )?;
            // Far from the answer a whole step would overshoot, up the exponential.
            let size = self.predict(&step).fold(0.0, f64::max);
            let share = if size > 2.0 { 2.0 / size } else { 1.0 };
            coefficients.iter_mut().zip(&step).for_each(|(value, step)| *value += share * step);
            if step.iter().all(|step| step.abs() < 1e-6) {
                break;
            }
        }
        Some(coefficients)
    }

    /// `rows` holds each row's residual and its curvature.
    fn newton_step(&self, from: &[f64], rows: impl Iterator<Item = [f64; 2]>) -> Option<Vec<f64>> {
        let size = from.len();
        let mut slope = DVector::from_fn(size, |at, _| -self.penalties[at] * from[at]);
        let mut curvature = DMatrix::from_diagonal(&DVector::from_column_slice(self.penalties));
        for (row, [residual, weight]) in self.features.chunks_exact(size).zip(rows) {
            let row = nalgebra::DVectorView::from_slice(row, size);
            slope.axpy(residual, &row, 1.0);
            curvature.syger(weight, &row, &row, 1.0);
        }
        Some(curvature.cholesky()?.solve(&slope).as_slice().into())
    }
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
