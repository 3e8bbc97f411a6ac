//! The lecture's model and the choice of filter, as a caller writes them.

use serde::{Deserialize, Serialize};

use super::StateModel;
use super::lattice::Span;
use super::model::Coupling;
use super::motion::Law;
use crate::error::check_range;
use crate::{Error, Result, limits};

/// How the posterior is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// The spiking neural particle filter: particles without weights.
    Snpf,
    /// Weighted particles.
    Bootstrap,
    /// Fixed nodes. It is exact, up to their spacing.
    Grid,
}

/// Which rate a particle of the spiking filter takes from the spikes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Its own. The cloud is too narrow.
    OwnRate,
    /// Half of each, which gives a normal cloud the right width.
    Midpoint,
    /// The cloud's mean. The cloud is too wide.
    MeanRate,
}

impl Form {
    pub(super) fn own_share(self) -> f32 {
        match self {
            Self::OwnRate => 1.0,
            Self::Midpoint => 0.5,
            Self::MeanRate => 0.0,
        }
    }
}

/// What moves each coordinate, apart from noise. `gain` is per second.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's formula has its field")]
pub enum Drift {
    /// `gain x (1 - x²)`.
    DoubleWell { gain: f64 },
    /// `-gain x`.
    Linear { gain: f64 },
}

/// A filter, apart from the model that it assumes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "as in StateOptions")]
pub struct Filter {
    pub method: Method,
    pub form: Form,
    pub particles: u32,
    pub seed: u64,
}

impl Filter {
    /// With the lecture's own form of the spiking filter.
    pub fn new(method: Method, particles: u32, seed: u64) -> Self {
        Self { method, form: Form::OwnRate, particles, seed }
    }

    /// The grid, which draws nothing.
    pub fn grid() -> Self {
        Self::new(Method::Grid, 2, 0)
    }
}

/// The options of a [`super::StateDecoder`]. The defaults are the lecture's double well.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct StateOptions {
    /// Default `snpf`.
    pub method: Method,
    /// Of the spiking filter. Default `own_rate`.
    pub form: Form,
    /// Default 100.
    pub particles: u32,
    /// Decides the particles' noise. Default 1.
    pub seed: u64,
    /// The width of a bin, in ms. Default 2.
    pub dt: f64,
    /// Default: a double well with a gain of 3.
    pub drift: Drift,
    /// The variance that each coordinate gains per second. Default 1.
    pub noise: f64,
    /// The rate `g0` at a potential of 0, in Hz. Default 2.
    pub rate: f64,
    /// How steeply the rate rises with the potential. Default 1.
    pub beta: f64,
    /// `V`: a row for each neuron, a column for each coordinate. Default: five `[1]`, five `[-1]`.
    pub encoding: Vec<Vec<f64>>,
    /// `W`: a row for each neuron, with its weight from each neuron's trace. Default: none.
    pub recurrent: Option<Vec<Vec<f64>>>,
    /// How long such a trace lasts, in ms. Default 50.
    pub tau_recurrent: f64,
    /// The grid spans this far each way. The default holds the stationary distribution.
    pub range: Option<f64>,
}

impl Default for StateOptions {
    fn default() -> Self {
        Self {
            method: Method::Snpf,
            form: Form::OwnRate,
            particles: 100,
            seed: 1,
            dt: 2.0,
            drift: Drift::DoubleWell { gain: 3.0 },
            noise: 1.0,
            rate: 2.0,
            beta: 1.0,
            encoding: (0..10).map(|neuron| vec![if neuron < 5 { 1.0 } else { -1.0 }]).collect(),
            recurrent: None,
            tau_recurrent: 50.0,
            range: None,
        }
    }
}

impl StateOptions {
    /// The double well at 5 Hz, with neurons that inhibit themselves and their like.
    pub fn recurrent_example() -> Self {
        let weight = |to: usize, from: usize| match (to == from, to / 5 == from / 5) {
            (true, _) => -2.0,
            (false, true) => -0.5,
            (false, false) => 0.0,
        };
        let rows = (0..10).map(|to| (0..10).map(|from| weight(to, from)).collect());
        Self { rate: 5.0, recurrent: Some(rows.collect()), ..Self::default() }
    }

    /// The part that chooses the filter.
    pub fn filter(&self) -> Filter {
        Filter { method: self.method, form: self.form, particles: self.particles, seed: self.seed }
    }

    /// Checks and builds the model.
    pub fn model(&self) -> Result<StateModel> {
        self.check()?;
        let (seconds, dimensions) = (self.dt / 1e3, self.encoding[0].len());
        let spread = (self.noise * seconds).sqrt();
        let law = |coordinate| match self.drift {
            Drift::Linear { gain } => Law::linear(coordinate, -gain * seconds, spread),
            Drift::DoubleWell { gain } => {
                let (cubic, law) =
                    (gain * seconds, Law::linear(coordinate, gain * seconds, spread));
                // Further out, an Euler step would overshoot and grow without end.
                Law { cubic, bound: law.bound.min(1.0 / cubic.sqrt()), ..law }
            }
        };
        let scaled = |values: &[f64]| Vec::from_iter(values.iter().map(|value| self.beta * value));
        let neurons = self.encoding.iter().map(|row| (self.rate * seconds, scaled(row)));
        let mut model = StateModel::log_linear((0..dimensions).map(law).collect(), neurons);
        let decay = libm::exp(-self.dt / self.tau_recurrent);
        model.couplings.extend(
            self.recurrent.iter().map(|rows| Coupling { decay, weights: scaled(&rows.concat()) }),
        );
        if self.method == Method::Grid && self.reach().is_none() {
            return Err(Error::new(
                "range",
                "at so low a gain the state has no usual range, so the grid needs one",
            ));
        }
        if let Some(reach) = self.reach().filter(|_| dimensions <= 2) {
            let [fewest, most] = if dimensions == 1 { [201.0, 2001.0] } else { [61.0, 161.0] };
            let points = (2.0 * reach / spread + 1.0).clamp(fewest, most) as usize;
            model.spans = vec![Span { reach, points }; dimensions];
        }
        Ok(model)
    }

    fn reach(&self) -> Option<f64> {
        let usual = match self.drift {
            Drift::DoubleWell { gain } => (1.0 + 2.5 * (self.noise / gain).sqrt().sqrt()).max(3.0),
            Drift::Linear { gain } => 5.0 * (self.noise / (2.0 * gain)).sqrt().max(1.0),
        };
        self.range.or((usual <= 100.0).then_some(usual))
    }

    fn check(&self) -> Result<()> {
        check_range("dt", self.dt, limits::DT, "ms")?;
        let (gain, most) = match self.drift {
            Drift::DoubleWell { gain } => (gain, 250.0 / self.dt),
            Drift::Linear { gain } => (gain, 1e3 / self.dt),
        };
        check_range("drift.gain", gain, 0.0..=most, "per second at this dt")?;
        check_range("noise", self.noise, 0.0..=1e4, "per second")?;
        check_range("rate", self.rate, 1e-6..=1e4, "Hz")?;
        check_range("beta", self.beta, 0.0..=100.0, "")?;
        check_range("tau_recurrent", self.tau_recurrent, limits::TIME_CONSTANT, "ms")?;
        check_range("range", self.range.unwrap_or(1.0), 1e-3..=1e4, "")?;
        let neurons = self.encoding.len();
        check_range(
            "encoding",
            neurons as f64,
            1.0..=limits::UNITS as f64,
            "rows: one for each neuron",
        )?;
        check_range("encoding[0]", self.encoding[0].len() as f64, 1.0..=500.0, "dimensions")?;
        check_rows("encoding", &self.encoding, self.encoding[0].len())?;
        let Some(rows) = &self.recurrent else { return Ok(()) };
        if rows.len() != neurons {
            return Err(Error::new(
                "recurrent",
                format!("got {} rows, but there are {neurons} neurons", rows.len()),
            ));
        }
        check_rows("recurrent", rows, neurons)
    }
}

fn check_rows(field: &str, rows: &[Vec<f64>], width: usize) -> Result<()> {
    for (at, row) in rows.iter().enumerate() {
        if row.len() != width {
            return Err(Error::new(
                format!("{field}[{at}]"),
                format!("got {} values, but it needs {width}", row.len()),
            ));
        }
        for (column, &value) in row.iter().enumerate() {
            check_range(format_args!("{field}[{at}][{column}]"), value, -1e3..=1e3, "")?;
        }
    }
    Ok(())
}
