//! Measures of spike trains.

/// The mean and the standard deviation, or `None` for fewer than two values.
pub fn mean_and_deviation(values: &[f64]) -> Option<(f64, f64)> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (count >= 2.0).then(|| (mean, (squares / (count - 1.0)).sqrt()))
}

/// The value below which `share` of them lie, leaving out NaN. `None` if there are none.
pub fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut known = Vec::from_iter(values.iter().copied().filter(|value| !value.is_nan()));
    let place = share * known.len().checked_sub(1)? as f64;
    let (_, &mut below, rest) = known.select_nth_unstable_by(place as usize, f64::total_cmp);
    let above = rest.iter().copied().reduce(f64::min).unwrap_or(below);
    Some(below + place.fract() * (above - below))
}

/// The middle value, or the mean of the middle two.
pub fn median(values: &[f64]) -> Option<f64> {
    quantile(values, 0.5)
}

/// Pearson's correlation, or 0 if either does not vary.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let count = a.len().min(b.len());
    let [(mean_a, spread_a), (mean_b, spread_b)] =
        [a, b].map(|values| mean_and_deviation(&values[..count]).unwrap_or_default());
    let products: f64 = a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum();
    if spread_a * spread_b > 0.0 {
        products / ((count - 1) as f64 * spread_a * spread_b)
    } else {
        0.0
    }
}

/// The distance between each pair of points that has no NaN.
pub fn distances(a: &[f64], b: &[f64], dimensions: usize) -> Vec<f64> {
    let distance = |(a, b): (&[f64], &[f64])| {
        a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    };
    a.chunks(dimensions)
        .zip(b.chunks(dimensions))
        .map(distance)
        .filter(|distance| !distance.is_nan())
        .collect()
}

/// Their mean.
pub fn mean_distance(a: &[f64], b: &[f64], dimensions: usize) -> f64 {
    let distances = distances(a, b, dimensions);
    distances.iter().sum::<f64>() / distances.len() as f64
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
