//! Measures of spike trains.

/// The mean and the standard deviation, or `None` for fewer than two values.
pub fn mean_and_deviation(values: &[f64]) -> Option<(f64, f64)> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (count >= 2.0).then(|| (mean, (squares / (count - 1.0)).sqrt()))
}

/// The middle value, or the mean of the middle two. `None` if there are none.
pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    Some((sorted.get(sorted.len() / 2)? + sorted[(sorted.len() - 1) / 2]) / 2.0)
}

/// The times between successive spikes.
pub fn intervals(train: &[f64]) -> Vec<f64> {
    train.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The coefficient of variation: 0 for a clock's intervals, and 1 for a Poisson process's.
pub fn cv(intervals: &[f64]) -> Option<f64> {
    mean_and_deviation(intervals)
        .filter(|&(mean, _)| mean > 0.0)
        .map(|(mean, spread)| spread / mean)
}

/// The variance of spike counts over their mean: 1 for a Poisson process.
pub fn fano_factor(counts: &[f64]) -> Option<f64> {
    mean_and_deviation(counts)
        .filter(|&(mean, _)| mean > 0.0)
        .map(|(mean, spread)| spread * spread / mean)
}

/// The counts in `bins` bins of `width` from 0. Other values are left out. A value on an edge
/// counts to the bin below, as a spike belongs to the step that it ends.
pub fn histogram(values: impl IntoIterator<Item = f64>, width: f64, bins: usize) -> Vec<f64> {
    let mut counts = vec![0.0; bins];
    for value in values.into_iter().filter(|&value| value >= 0.0) {
        if let Some(count) = counts.get_mut((value / width - 1e-7) as usize) {
            *count += 1.0;
        }
    }
    counts
}

/// The root of the mean squared difference.
pub fn rms_error(estimates: &[f64], truths: &[f64]) -> f64 {
    let squares = estimates.iter().zip(truths).map(|(a, b)| (a - b) * (a - b));
    (squares.sum::<f64>() / truths.len() as f64).sqrt()
}

/// The probability of `count` under a Poisson distribution with a positive `mean`.
pub fn poisson_probability(count: f64, mean: f64) -> f64 {
    libm::exp(count * libm::log(mean) - mean - libm::lgamma(count + 1.0))
}
