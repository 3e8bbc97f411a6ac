//! A real synapse in the estimator's place (Tsodyks and Markram 1997).
//!
//! A spike adds `efficacy * x * y` to a potential `v`, which decays to `rest`.

use std::convert::Infallible;

use basin::{CostFunction, Executor, NelderMead, SimplexProgress};

use super::Recording;
use crate::short_term::{Fatigue, TsodyksMarkram};
use crate::{Error, Result};

/// Which of a synapse's dynamics a fit may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dynamics {
    /// Every spike adds the same.
    Static,
    /// Its store runs down.
    Depressing,
    /// The share that it releases also builds up.
    Facilitating,
}

/// A synapse and the potential that it drives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transmitter {
    /// `J`, in mV.
    pub efficacy: f64,
    /// `v0`, in mV.
    pub rest: f64,
    /// How long `v` takes to decay, in ms.
    pub tau: f64,
    /// Its store and its release.
    pub release: TsodyksMarkram,
}

impl Transmitter {
    /// `v` after each bin of `dt` ms, from rest.
    pub fn potentials(&self, counts: &[u32], dt: f64) -> impl Iterator<Item = f64> {
        let (decay, mut above) = (libm::exp(-dt / self.tau), 0.0);
        let (mut fatigue, mut silence) = (Fatigue::default(), 0.0);
        counts.iter().map(move |&count| {
            (above, silence) = (above * decay + 1e-100, silence + dt);
            // A store that refills at once does so between the spikes of one bin too.
            for _ in 0..count {
                fatigue = self.release.rested(fatigue, std::mem::take(&mut silence));
                above += self.release.release(&mut fatigue);
            }
            self.rest + self.efficacy * above
        })
    }

    /// The store `x` after each bin.
    pub fn stores(&self, counts: &[u32], dt: f64) -> impl Iterator<Item = f64> {
        let mut fatigue = Fatigue::default();
        counts.iter().map(move |&count| {
            fatigue = self.release.rested(fatigue, dt);
            for _ in 0..count {
                self.release.release(&mut fatigue);
                fatigue = self.release.rested(fatigue, 0.0);
            }
            self.release.store_and_share(fatigue)[0]
        })
    }

    /// The synapse whose `v` is nearest to the recorded potential. `tau` is a first guess, in ms.
    pub fn fit(dynamics: Dynamics, recording: &Recording, dt: f64, tau: f64) -> Result<Self> {
        let free = match dynamics {
            Dynamics::Static => 1,
            Dynamics::Depressing => 3,
            Dynamics::Facilitating => 4,
        };
        let guess = &[libm::log(tau), -1.5, libm::log(tau), libm::log(tau / 4.0)][..free];
        let corner = |moved: usize| {
            Vec::from_iter(
                guess
                    .iter()
                    .enumerate()
                    .map(|(at, value)| value + if at == moved { 0.7 } else { 0.0 }),
            )
        };
        let problem = Problem { recording, dt };
        let solver = NelderMead::new().with_absolute_simplex_cost_std_dev_tolerance(1e-5);
        let simplex = SimplexProgress::from_simplex((0..=free).map(corner).collect());
        let found = Executor::new(problem, solver, simplex).max_iter(150).run();
        Ok(problem.best_with(found.map_err(|error| Error::new("fit", error))?.param()).0)
    }
}

#[derive(Clone, Copy)]
struct Problem<'a> {
    recording: &'a Recording,
    dt: f64,
}

impl Problem<'_> {
    /// `shape` holds logarithms of time constants and the share's log-odds. `v` is linear in the
    /// other two parameters, so regression gives them. Also returns the share of variance left.
    fn best_with(&self, shape: &[f64]) -> (Transmitter, f64) {
        let value = |at: usize| shape.get(at).map(|log| libm::exp(log.clamp(-5.0, 9.0)));
        let release = TsodyksMarkram {
            u: value(1).map_or(1.0, |odds| odds / (1.0 + odds)),
            tau_rec: value(2).unwrap_or(0.0),
            tau_facil: value(3).unwrap_or(0.0),
        };
        let unit = Transmitter { efficacy: 1.0, rest: 0.0, tau: value(0).unwrap_or(1.0), release };
        let Recording { potential, counts } = self.recording;
        let add = |sums: [f64; 5], (v, &u): (f64, &f64)| {
            [sums[0] + v, sums[1] + u, sums[2] + v * v, sums[3] + v * u, sums[4] + u * u]
        };
        let [v, u, vv, vu, uu] = unit
            .potentials(counts, self.dt)
            .zip(potential)
            .fold([0.0; 5], add)
            .map(|sum| sum / counts.len() as f64);
        let efficacy = (vu - v * u) / (vv - v * v).max(1e-30);
        (
            Transmitter { efficacy, rest: u - efficacy * v, ..unit },
            1.0 - efficacy * (vu - v * u) / (uu - u * u),
        )
    }
}

impl CostFunction for Problem<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, shape: &Vec<f64>) -> std::result::Result<f64, Infallible> {
        Ok(self.best_with(shape).1)
    }
}
