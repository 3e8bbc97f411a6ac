//! Two chaotic series, and the plain forecasts that a reservoir has to beat.

use super::{Ridge, Rows};
use crate::statistics::{mean_and_deviation, rms_error};

/// Samples that are dropped while a series settles on its attractor.
const SETTLING: usize = 1000;

/// `dx/dt = 0.2 x(t − 17) / (1 + x(t − 17)¹⁰) − 0.1 x`, once per unit of time, by Heun's method.
pub fn mackey_glass(samples: usize) -> Vec<f64> {
    const PARTS: usize = 10;
    let (step, delay) = (1.0 / PARTS as f64, 17 * PARTS);
    let slope = |now: f64, then: f64| 0.2 * then / (1.0 + libm::pow(then, 10.0)) - 0.1 * now;
    let mut path = vec![1.2; delay + 1];
    for at in 0..(SETTLING + samples) * PARTS {
        let (now, first) = (path[at + delay], slope(path[at + delay], path[at]));
        path.push(now + step * (first + slope(now + step * first, path[at + 1])) / 2.0);
    }
    path.into_iter().skip(delay + SETTLING * PARTS).step_by(PARTS).take(samples).collect()
}

/// The x of Lorenz's system with its usual 10, 28 and 8/3, every 0.02 units of time, by the midpoint rule.
pub fn lorenz(samples: usize) -> Vec<f64> {
    let slope = |[x, y, z]: [f64; 3]| [10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z];
    let moved = |from: [f64; 3], by: [f64; 3], time: f64| {
        [0, 1, 2].map(|axis| from[axis] + time * by[axis])
    };
    let next = |&now: &[f64; 3]| Some(moved(now, slope(moved(now, slope(now), 0.001)), 0.002));
    let states = std::iter::successors(Some([1.0; 3]), next).step_by(10);
    states.skip(SETTLING).take(samples).map(|[x, ..]| x).collect()
}

/// The root mean squared error over the deviation of the `later` samples, where element `t` of
/// `forecasts` is for `later[t + horizon]`. `None` if those are constant or too few.
pub fn nrmse(forecasts: &[f64], later: &[f64], horizon: usize) -> Option<f64> {
    let truths = later.get(horizon..)?;
    let deviation = mean_and_deviation(truths)?.1;
    (deviation > 0.0).then(|| rms_error(&forecasts[..truths.len()], truths) / deviation)
}

/// The best weighted sum of the last 50 samples. It learns from the first `known` samples, and
/// forecasts from each of the others on.
pub fn linear_forecasts(series: &[f64], known: usize, horizon: usize) -> Option<Vec<f64>> {
    let taps = 50.min(known.checked_sub(horizon)? / 4).max(1);
    let (mean, deviation) = mean_and_deviation(&series[..known])?;
    let unit = deviation.max(f64::MIN_POSITIVE);
    let scaled =
        Vec::from_iter(series.iter().map(|value| ((value - mean) / unit).clamp(-1e6, 1e6) as f32));
    let features = Rows::of(scaled[..known - horizon].windows(taps));
    let targets = Rows { values: scaled[taps - 1 + horizon..known].to_vec(), width: 1 };
    let ridge = Ridge::fit(features, targets, &[1e-6, 1e-4, 1e-2, 1.0])?;
    let forecasts =
        scaled[known + 1 - taps..].windows(taps).flat_map(|recent| ridge.predict(recent));
    Some(forecasts.map(|forecast| mean + unit * forecast).collect())
}
