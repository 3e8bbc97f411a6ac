//! Fits a model to a recorded signal and its spikes.
//!
//! A few ways of moving and of smoothing are tried. Each is fitted to the start of the data and
//! decodes the end, and the best is fitted again to all of it.

use serde::{Deserialize, Serialize};

use super::lattice::Span;
use super::model::Output;
use super::motion::Law;
use super::survey::Survey;
use super::{Filter, StateDecoder, StateModel};
use crate::error::{check_range, readable};
use crate::statistics::{mean_distance, quantile};
use crate::{Error, Result, limits};

const FEWEST_BINS: usize = 100;
/// The trial takes the last third of the data, but no more bins than this.
const MOST_TRIAL_BINS: usize = 3000;
/// The share of values at each end that may lie outside the state's range: stray points.
const OUTLIERS: f64 = 0.002;

/// How a neuron's rate depends on the signal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// In any smooth way, such as a place field.
    Place,
    /// Exponentially, as in the lecture.
    LogLinear,
}

/// The options of a fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct FitOptions {
    /// The signal's values in a bin: 1 or 2. Default 1.
    pub dimensions: u32,
    /// Default `place`.
    pub tuning: Shape,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self { dimensions: 1, tuning: Shape::Place }
    }
}

/// A state's path, with a guess at its laws.
struct Candidate<'a> {
    spans: Vec<Span>,
    path: Vec<&'a [f64]>,
    laws: Vec<Law>,
}

impl StateModel {
    /// Refuses more counts or signal values than a fit takes.
    pub fn check_fit_size(field: &str, values: usize) -> Result<()> {
        check_range(field, values as f64, 0.0..=limits::BINS_PER_CALL as f64, "values long")
    }

    /// Fits to `counts[bin * neurons + i]` and `signal[bin * dimensions + d]`, where NaN is a gap.
    pub fn fit(counts: &[u32], signal: &[f64], options: FitOptions) -> Result<Self> {
        let (bins, neurons) = check(counts, signal, options)?;
        let dimensions = options.dimensions as usize;
        let (outputs, rows): (Vec<_>, Vec<_>) = (0..dimensions)
            .map(|at| standardise(signal, dimensions, at))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .unzip();
        let velocity = velocity(&rows[0]);
        let mut candidates = Vec::from([0.25, 1.0].map(|noise| wandering(&rows, noise)));
        if let Some(velocity) = velocity.as_ref().filter(|_| dimensions == 1) {
            candidates.extend([1.5, 4.0].map(|memory| coasting(&rows[0], velocity, memory)));
        }
        let widths: &[f64] = if options.tuning == Shape::Place { &[0.023, 0.06] } else { &[0.0] };
        let build = |candidate: &Candidate, width: f64, bins: usize| {
            let survey =
                Survey::new(&candidate.spans, &candidate.path, &counts[..bins * neurons], neurons);
            let laws = candidate.laws.clone();
            let model = if options.tuning == Shape::Place {
                survey.fields(laws, width)
            } else {
                survey.slopes(laws)
            };
            Self { outputs: outputs.clone(), ..model }
        };

        let known =
            Vec::from_iter((0..bins).filter(|&bin| rows.iter().all(|row| !row[bin].is_nan())));
        let split = known[known.len() - (known.len() / 3).min(MOST_TRIAL_BINS)];
        let end = bins.min(split + 2 * MOST_TRIAL_BINS);
        let mut best = (f64::INFINITY, &candidates[0], widths[0]);
        for (candidate, &width) in
            candidates.iter().flat_map(|one| widths.iter().map(move |width| (one, width)))
        {
            let mut decoder = StateDecoder::of(build(candidate, width, split), Filter::grid())?;
            let estimate = decoder.decode(&counts[split * neurons..end * neurons])?.mean;
            let error = mean_distance(&estimate, &signal[split * dimensions..], dimensions);
            if error < best.0 {
                best = (error, candidate, width);
            }
        }
        Ok(build(best.1, best.2, bins))
    }
}

/// Returns the bins and the neurons.
fn check(counts: &[u32], signal: &[f64], options: FitOptions) -> Result<(usize, usize)> {
    check_range("dimensions", options.dimensions.into(), 1.0..=2.0, "")?;
    StateModel::check_fit_size("counts", counts.len())?;
    let dimensions = options.dimensions as usize;
    if !signal.len().is_multiple_of(dimensions) {
        return Err(Error::new(
            "signal",
            format!("got {} values, which is not a whole number of pairs", signal.len()),
        ));
    }
    if let Some(at) = signal.iter().position(|value| value.abs() > 1e100) {
        return Err(Error::new(
            format!("signal[{at}]"),
            format!("got {}, but it must be a number, or NaN for a gap", readable(signal[at])),
        ));
    }
    let known =
        signal.chunks(dimensions).filter(|bin| bin.iter().all(|value| !value.is_nan())).count();
    if known < FEWEST_BINS {
        return Err(Error::new(
            "signal",
            format!("it is known in {known} bins of the fit, but that needs {FEWEST_BINS}"),
        ));
    }
    let bins = signal.len() / dimensions;
    if !counts.len().is_multiple_of(bins) {
        return Err(Error::new(
            "counts",
            format!("got {} values, which the signal's {bins} bins do not divide", counts.len()),
        ));
    }
    check_range(
        "counts",
        (counts.len() / bins) as f64,
        1.0..=limits::UNITS as f64,
        "neurons in a bin",
    )?;
    if counts.iter().all(|&count| count == 0) {
        return Err(Error::new("counts", "no neuron fires in the part that is fitted"));
    }
    Ok((bins, counts.len() / bins))
}

/// One coordinate of the signal within ±1, and the way back.
fn standardise(signal: &[f64], dimensions: usize, coordinate: usize) -> Result<(Output, Vec<f64>)> {
    let values = Vec::from_iter(signal.iter().skip(coordinate).step_by(dimensions).copied());
    let [low, high] =
        [OUTLIERS, 1.0 - OUTLIERS].map(|share| quantile(&values, share).unwrap_or(0.0));
    if low == high {
        return Err(Error::new(
            "signal",
            format!("it stays at {} in the part that is fitted", readable(low)),
        ));
    }
    let (centre, scale) = ((low + high) / 2.0, (high - low) / 2.0);
    Ok((
        Output { coordinate, centre, scale },
        values.iter().map(|value| ((value - centre) / scale).clamp(-1.0, 1.0)).collect(),
    ))
}

fn mean_where_known(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .filter(|value| !value.is_nan())
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// How a coordinate moves over the time in which it changes by half its deviation.
struct Pace {
    bins: f64,
    mean: f64,
    variance: f64,
    /// The mean squared change over that time, per bin.
    diffusion: f64,
}

fn pace(row: &[f64]) -> Pace {
    let mean = mean_where_known(row.iter().copied());
    let variance = mean_where_known(row.iter().map(|x| (x - mean) * (x - mean)));
    let change =
        |lag: usize| mean_where_known(row.iter().zip(&row[lag..]).map(|(a, b)| (a - b) * (a - b)));
    let mut lag = 1;
    while change(lag) < variance / 4.0 && lag < row.len() / 4 {
        lag += lag.div_ceil(4);
    }
    Pace { bins: lag as f64, mean, variance, diffusion: change(lag) / lag as f64 }
}

fn bounded(law: Law) -> Law {
    Law { start: 0.6, bound: 1.0, ..law }
}

/// Each coordinate diffuses, and is drawn to its mean so as to keep its variance.
fn wandering(rows: &[Vec<f64>], noise: f64) -> Candidate<'_> {
    let law = |(at, row): (usize, &Vec<f64>)| {
        let Pace { mean, variance, diffusion, .. } = pace(row);
        let pull = (noise * diffusion / (2.0 * variance)).min(1.0);
        bounded(Law {
            offset: pull * mean,
            ..Law::linear(at, -pull, (noise * diffusion).min(variance).sqrt())
        })
    };
    Candidate {
        spans: vec![
            Span { reach: 1.0, points: if rows.len() == 1 { 101 } else { 41 } };
            rows.len()
        ],
        path: rows.iter().map(Vec::as_slice).collect(),
        laws: rows.iter().enumerate().map(law).collect(),
    }
}

/// A coordinate's velocity within ±1, and the change in a bin that 1 stands for.
fn velocity(row: &[f64]) -> Option<(Vec<f64>, f64)> {
    let half = (pace(row).bins / 6.0).ceil() as usize;
    let change =
        |bin: usize| Some((row.get(bin + half)? - row[bin.checked_sub(half)?]) / (2 * half) as f64);
    let changes = Vec::from_iter((0..row.len()).map(|bin| change(bin).unwrap_or(f64::NAN)));
    let fastest = quantile(&Vec::from_iter(changes.iter().map(|change| change.abs())), 0.99)
        .filter(|&speed| speed > 0.0)?;
    Some((changes.iter().map(|change| (change / fastest).clamp(-1.0, 1.0)).collect(), fastest))
}

/// The state holds the velocity too, which lasts for `memory` times the coordinate's own pace.
/// The neurons may then be tuned to direction, as place cells on a track are.
fn coasting<'a>(
    row: &'a [f64],
    (velocity, fastest): &'a (Vec<f64>, f64),
    memory: f64,
) -> Candidate<'a> {
    let Pace { bins, diffusion, .. } = pace(row);
    let kept = libm::exp(-1.0 / (memory * bins));
    let kick = (mean_where_known(velocity.iter().map(|v| v * v)) * (1.0 - kept * kept)).sqrt();
    let laws =
        [Law::linear(1, *fastest, (diffusion / 20.0).sqrt()), Law::linear(1, kept - 1.0, kick)];
    Candidate {
        spans: [65, 13].map(|points| Span { reach: 1.0, points }).into(),
        path: vec![row, velocity],
        laws: laws.map(bounded).into(),
    }
}
