//! A linear read-out with a ridge penalty, for thousands of features.
//!
//! Products go through a matrix library, whose last bits differ between a browser and native code.

use nalgebra::DMatrix;
use ndarray::{Array2, ArrayView2, Axis, linalg::general_mat_mul};

/// A table of numbers.
#[derive(Debug, Clone, Default)]
pub struct Rows {
    /// Row by row.
    pub values: Vec<f32>,
    /// The numbers in a row.
    pub width: usize,
}

impl Rows {
    /// Rows of equal length, of which there is at least one.
    pub fn of<R: AsRef<[f32]>>(rows: impl IntoIterator<Item = R>) -> Self {
        let mut table = Self::default();
        for row in rows {
            table.width = row.as_ref().len();
            table.values.extend(row.as_ref());
        }
        table
    }

    /// Takes each column's mean from it, and returns those too.
    fn centred(self) -> Option<(Array2<f32>, Vec<f64>)> {
        let rows = self.values.len().checked_div(self.width).filter(|&rows| rows > 0)?;
        let mut table = Array2::from_shape_vec((rows, self.width), self.values).ok()?;
        let means =
            table.fold_axis(Axis(0), 0.0, |sum, &value| sum + f64::from(value)) / rows as f64;
        table -= &means.mapv(|mean| mean as f32);
        Some((table, means.to_vec()))
    }
}

/// Weights and an offset for each output.
#[derive(Debug, Clone)]
pub struct Ridge(Vec<(Vec<f64>, f64)>);

/// The lower triangle of `aᵀ a`. Long sums move on in double precision.
fn gram(a: ArrayView2<f32>) -> DMatrix<f64> {
    const BAND: usize = 128;
    let size = a.ncols();
    let mut total = DMatrix::zeros(size, size);
    for rows in a.axis_chunks_iter(Axis(0), 1024) {
        for first in (0..size).step_by(BAND) {
            let rest = rows.split_at(Axis(1), first).1;
            let band = rest.split_at(Axis(1), BAND.min(size - first)).0;
            let mut part = Array2::zeros((band.ncols(), size - first));
            general_mat_mul(1.0, &band.t(), &rest, 0.0, &mut part);
            part.indexed_iter().for_each(|((column, row), &sum)| {
                total[(first + row, first + column)] += f64::from(sum)
            });
        }
    }
    total
}

/// `aᵀ b`, for a `b` of few columns.
fn cross(a: ArrayView2<f32>, b: &DMatrix<f64>) -> DMatrix<f64> {
    let mut total = DMatrix::zeros(a.ncols(), b.ncols());
    for (sums, factors) in total.as_mut_slice().chunks_mut(a.ncols()).zip(b.column_iter()) {
        for (row, factor) in a.rows().into_iter().zip(&factors) {
            ndarray::aview_mut1(sums)
                .zip_mut_with(&row, |sum, &value| *sum += f64::from(value) * factor);
        }
    }
    total
}

/// The penalty counts in the mean of the diagonal, so it does not depend on the features' scale.
fn solve(gram: &DMatrix<f64>, penalty: f64, right: &DMatrix<f64>) -> Option<DMatrix<f64>> {
    let (mut padded, usual) = (gram.clone(), gram.trace() / gram.nrows() as f64);
    padded.set_diagonal(&gram.diagonal().add_scalar(penalty * usual + 1e-12));
    Some(padded.cholesky()?.solve(right))
}

impl Ridge {
    /// Of several `penalties` it takes the one that, fitted without the last fifth of the rows,
    /// predicts that fifth best. `None` without rows, or with numbers that are not finite.
    pub fn fit(features: Rows, targets: Rows, penalties: &[f64]) -> Option<Self> {
        let ((x, feature_means), (y, target_means)) = (features.centred()?, targets.centred()?);
        let y = DMatrix::from_fn(y.nrows(), y.ncols(), |row, column| f64::from(y[(row, column)]));
        let (rows, early) = (x.nrows(), x.nrows() - x.nrows() / 5);
        let (head, tail) = x.view().split_at(Axis(0), early);
        let (head_targets, tail_targets) =
            (y.rows(0, early).into_owned(), y.rows(early, rows - early));
        // With fewer rows than features, the same weights come from the smaller system.
        let is_wide = rows < x.ncols();
        let head_gram = if is_wide { gram(head.t()) } else { gram(head) };
        let weights =
            |x: ArrayView2<f32>, y: &DMatrix<f64>, gram: &DMatrix<f64>, penalty: f64| match is_wide
            {
                true => Some(cross(x, &solve(gram, penalty * rows as f64 / x.ncols() as f64, y)?)),
                false => solve(gram, penalty, &cross(x, y)),
            };
        let error = |penalty| {
            Some(
                (cross(tail.t(), &weights(head, &head_targets, &head_gram, penalty)?)
                    - tail_targets)
                    .norm_squared(),
            )
        };
        let penalty = match penalties {
            &[only] => only,
            _ => {
                let tried =
                    penalties.iter().filter_map(|&penalty| Some((penalty, error(penalty)?)));
                tried.min_by(|a, b| a.1.total_cmp(&b.1))?.0
            }
        };
        let whole = if is_wide { gram(x.t()) } else { head_gram + gram(tail) };
        let weights = weights(x.view(), &y, &whole, penalty)?;
        let output = |(weights, mean): (&[f64], f64)| {
            (weights.to_vec(), mean - crate::regression::dot(weights, &feature_means))
        };
        Some(Self(weights.as_slice().chunks(x.ncols()).zip(target_means).map(output).collect()))
    }

    /// Each output for one row of features.
    pub fn predict(&self, features: &[f32]) -> impl Iterator<Item = f64> {
        let sum = move |weights: &[f64]| {
            weights
                .iter()
                .zip(features)
                .map(|(weight, &value)| weight * f64::from(value))
                .sum::<f64>()
        };
        self.0.iter().map(move |(weights, offset)| offset + sum(weights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    /// At the least of the penalised error, `Xᵀ (y − X w) = λ w` and the residuals sum to 0.
    #[test]
    fn tall_and_wide_tables_meet_the_normal_equations() {
        for (rows, width) in [(1500, 140), (40, 150)] {
            let mut stream = Stream::new(1, &[]);
            let mut table = |width| {
                Vec::from_iter(
                    (0..rows)
                        .map(|_| Vec::from_iter((0..width).map(|_| 3.0 + stream.normal() as f32))),
                )
            };
            let (x, y) = (table(width), table(2));
            let ridge = Ridge::fit(Rows::of(&x), Rows::of(&y), &[0.5]).unwrap();
            let residuals = Vec::from_iter(
                x.iter().zip(&y).map(|(x, y)| f64::from(y[1]) - ridge.predict(x).last().unwrap()),
            );
            assert!(residuals.iter().sum::<f64>().abs() < 1e-3);
            for column in [0, 129, width - 1] {
                let slope: f64 = x
                    .iter()
                    .zip(&residuals)
                    .map(|(x, residual)| f64::from(x[column]) * residual)
                    .sum();
                assert!((slope / ridge.0[1].0[column] / (0.5 * rows as f64) - 1.0).abs() < 0.06);
            }
        }
    }
}
