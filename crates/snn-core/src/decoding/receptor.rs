//! One neuron driven by the recent past of a stimulus, and by its own spikes:
//!
//! ```text
//! expected count = exp(b + sum_lag k(lag) s(t - lag) + sum_lag h(lag) n(t - lag))
//! ```
//!
//! Times are in bins. The stimulus has a mean near 0 and a deviation near 1.

use super::StateModel;
use super::model::{Coupling, Output};
use super::motion::Law;
use crate::random::Stream;
use crate::regression::{Design, dot};
use crate::{Error, Result};

/// The lags of the stimulus filter `k`, from 0.
pub const STIMULUS_LAGS: usize = 20;
/// The decoder's state holds the stimulus now and this many bins back.
pub const MEMORY: usize = 24;
/// `h` is a sum of exponentials with these time constants.
const HISTORY: [f64; 5] = [2.0, 4.0, 8.0, 16.0, 32.0];
/// The linear decoder also sees this many bins before the moment that it estimates.
const LOOK_BACK: isize = 10;

/// A fitted generalised linear model.
#[derive(Debug, Clone)]
pub struct Receptor {
    /// Those of `k`, those of `h`, and `b`.
    coefficients: Vec<f64>,
    decays: Vec<f64>,
}

impl Receptor {
    /// The likeliest model, with or without `h`.
    pub fn fit(stimulus: &[f64], counts: &[u32], has_history: bool) -> Result<Self> {
        let taus = if has_history { &HISTORY[..] } else { &[] };
        let mut receptor = Self {
            coefficients: Vec::new(),
            decays: taus.iter().map(|tau| libm::exp(-1.0 / tau)).collect(),
        };
        let penalties = [vec![3.0; STIMULUS_LAGS], vec![0.01; taus.len()], vec![1e-6]].concat();
        let design =
            Design { features: &receptor.features(stimulus, counts), penalties: &penalties };
        receptor.coefficients =
            design.poisson(&as_floats(counts), |_| 1.0).ok_or_else(undetermined)?;
        Ok(receptor)
    }

    fn features(&self, stimulus: &[f64], counts: &[u32]) -> Vec<f64> {
        let (mut features, mut traces) = (Vec::new(), vec![0.0; self.decays.len()]);
        for (bin, &count) in counts.iter().enumerate() {
            features.extend(
                around(stimulus, bin, 0..STIMULUS_LAGS as isize)
                    .chain(traces.iter().copied())
                    .chain([1.0]),
            );
            traces
                .iter_mut()
                .zip(&self.decays)
                .for_each(|(trace, decay)| *trace = *trace * decay + f64::from(count));
        }
        features
    }

    /// `k`, from lag 0.
    pub fn stimulus_filter(&self) -> &[f64] {
        &self.coefficients[..STIMULUS_LAGS]
    }

    /// `h` at a lag of 1 or more.
    pub fn history_filter(&self, lag: f64) -> f64 {
        let terms = self.decays.iter().zip(&self.coefficients[STIMULUS_LAGS..]);
        terms.map(|(&decay, weight)| weight * libm::pow(decay, lag - 1.0)).sum()
    }

    /// The count that it expects in each bin, given the spikes before.
    pub fn expected(&self, stimulus: &[f64], counts: &[u32]) -> Vec<f64> {
        let features = self.features(stimulus, counts);
        features
            .chunks(self.coefficients.len())
            .map(|row| libm::exp(dot(row, &self.coefficients)))
            .collect()
    }

    /// The model whose state is the recent stimulus, reported `lag` bins back. Each new value is
    /// predicted from the older ones, as in `stimulus`, and the rest move back by one.
    pub fn state_model(&self, stimulus: &[f64], lag: usize) -> Result<StateModel> {
        let past = |bin| around(stimulus, bin, 1..MEMORY as isize + 1);
        let (features, targets) = (
            Vec::from_iter((MEMORY..stimulus.len()).flat_map(past)),
            stimulus.get(MEMORY..).unwrap_or_default(),
        );
        let design = Design { features: &features, penalties: &[1e-6; MEMORY] };
        let weights = design.least_squares(targets).ok_or_else(undetermined)?;
        let spread =
            crate::statistics::rms_error(&Vec::from_iter(design.predict(&weights)), targets);
        let pulls = weights.into_iter().enumerate().chain([(0, -1.0)]).collect();
        let older = (1..=MEMORY)
            .map(|at| Law { pulls: vec![(at - 1, 1.0), (at, -1.0)], ..Law::linear(at, 0.0, 0.0) });
        // Unrelated first values would be no stimulus at all, and the prediction would ring.
        let laws = [Law { pulls, ..Law::linear(0, 0.0, spread) }]
            .into_iter()
            .chain(older)
            .map(|law| Law { start: 0.0, ..law });
        let base = libm::exp(self.coefficients[self.coefficients.len() - 1]);
        let mut model = StateModel::log_linear(
            laws.collect(),
            [(base, self.stimulus_filter().into())].into_iter(),
        );
        let history = self.decays.iter().zip(&self.coefficients[STIMULUS_LAGS..]);
        model.couplings =
            history.map(|(&decay, &weight)| Coupling { decay, weights: vec![weight] }).collect();
        model.outputs = vec![Output::plain(lag.min(MEMORY))];
        Ok(model)
    }
}

/// The mean of the stimulus `lag` bins before a spike.
pub fn triggered_average(stimulus: &[f64], counts: &[u32], lag: isize) -> f64 {
    let before = |(bin, &count): (usize, &u32)| {
        f64::from(count) * around(stimulus, bin, lag..lag + 1).sum::<f64>()
    };
    counts.iter().enumerate().map(before).sum::<f64>()
        / f64::from(counts.iter().sum::<u32>().max(1))
}

/// The best weighted sum of the spikes up to `look_ahead` bins after each moment. It is fitted to
/// the bins that `stimulus` covers, and estimates all of them.
pub fn linear_estimate(stimulus: &[f64], counts: &[u32], look_ahead: usize) -> Result<Vec<f64>> {
    let (counts, lags) = (as_floats(counts), -(look_ahead as isize)..LOOK_BACK + 1);
    let rows = |known: usize| {
        Vec::from_iter(
            (0..known).flat_map(|bin| around(&counts[..known], bin, lags.clone()).chain([1.0])),
        )
    };
    let penalties = &vec![1e-6; lags.len() + 1];
    let weights = Design { features: &rows(stimulus.len().min(counts.len())), penalties }
        .least_squares(stimulus)
        .ok_or_else(undetermined)?;
    Ok(Design { features: &rows(counts.len()), penalties }.predict(&weights).collect())
}

/// Each interval between spikes, as the model's chance of a shorter one, in rising order. They are
/// uniform if the model is right. A spike's place within its bin is drawn (Haslinger and others 2010).
pub fn rescaled_intervals(expected: &[f64], counts: &[u32], stream: &mut Stream) -> Vec<f64> {
    let (mut chances, mut survival) = (Vec::new(), 1.0);
    for (mean, &count) in expected.iter().zip(counts) {
        let silence = libm::exp(-mean);
        if count > 0 {
            chances.push(1.0 - survival * stream.between(silence, 1.0));
        }
        survival = if count > 0 { 1.0 } else { survival * silence };
    }
    chances.sort_by(f64::total_cmp);
    chances
}

/// The values at each of `lags` before a bin. Beyond the ends they are 0.
fn around(values: &[f64], bin: usize, lags: std::ops::Range<isize>) -> impl Iterator<Item = f64> {
    lags.map(move |lag| {
        bin.checked_add_signed(-lag).and_then(|at| values.get(at)).copied().unwrap_or(0.0)
    })
}

fn as_floats(counts: &[u32]) -> Vec<f64> {
    counts.iter().map(|&count| count.into()).collect()
}

fn undetermined() -> Error {
    Error::new("stimulus", "it does not determine a fit")
}
