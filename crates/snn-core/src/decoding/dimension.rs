//! The curse of dimensionality (Surace, Kutschireiter and Pfister 2019).
//!
//! Each coordinate follows `dx = -x dt + sqrt(2) dW` alone, but the filters do not know that.

use super::motion::Law;
use super::tuning::Tuning;
use super::{Filter, StateDecoder, StateModel, World};
use crate::Result;

/// In seconds.
const BIN: f64 = 0.01;
const SETTLING_BINS: usize = 200;

/// How each coordinate is seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observation {
    /// As `dy = 2x dt + dB`.
    Diffusion,
    /// By two neurons, at `2 exp(x)` and `2 exp(-x)` Hz.
    Spikes,
}

impl Observation {
    /// One and a half times the exact filter's squared error in a coordinate.
    pub fn good_enough(self) -> f64 {
        if self == Self::Diffusion { 0.75 } else { 0.65 }
    }

    /// The model in that many dimensions.
    pub fn model(self, dimensions: usize) -> StateModel {
        let laws = (0..dimensions).map(|at| Law::linear(at, -BIN, (2.0 * BIN).sqrt())).collect();
        if self == Self::Diffusion {
            return StateModel::unpooled(laws, Tuning::Direct, dimensions, 2.0 * BIN.sqrt());
        }
        let slopes = |neuron: usize| {
            (0..dimensions)
                .map(move |at| if at == neuron / 2 { [1.0, -1.0][neuron % 2] } else { 0.0 })
        };
        StateModel::log_linear(
            laws,
            (0..2 * dimensions).map(|neuron| (2.0 * BIN, slopes(neuron).collect())),
        )
    }
}

/// The `rung`th particle count: each is a fifth more than the last.
pub fn particles_at(rung: u32) -> u32 {
    libm::exp2(f64::from(rung) / 4.0).round() as u32
}

/// A filter following a simulated state.
#[derive(Debug, Clone)]
pub struct Trial {
    world: World,
    decoder: StateDecoder,
    bins: usize,
    squares: f64,
}

impl Trial {
    /// The filter's seed also decides the state.
    pub fn new(model: StateModel, filter: Filter) -> Result<Self> {
        Ok(Self {
            world: World::new(model.clone(), filter.seed),
            decoder: StateDecoder::of(model, filter)?,
            bins: 0,
            squares: 0.0,
        })
    }

    /// Runs on for `bins` of 10 ms.
    pub fn run(&mut self, bins: usize) -> &mut Self {
        for _ in 0..bins {
            self.decoder.step(self.world.step());
            self.bins += 1;
            if self.bins > SETTLING_BINS {
                let errors = self
                    .decoder
                    .moments()
                    .zip(self.world.state())
                    .map(|([mean, _], x)| (mean - x) * (mean - x));
                self.squares += errors.sum::<f64>();
            }
        }
        self
    }

    /// The seconds that count: all but the first two.
    pub fn seconds(&self) -> f64 {
        self.bins.saturating_sub(SETTLING_BINS) as f64 * BIN
    }

    /// The mean squared error in a coordinate over those.
    pub fn error(&self) -> f64 {
        self.squares * BIN / self.seconds() / self.decoder.model().dimensions() as f64
    }
}
