//! Turns milliseconds into steps. Times are rounded to whole microseconds and then divided as
//! integers, so that 0.3 ms is three steps of 0.1 ms whatever binary fractions say.

use std::ops::RangeInclusive;

/// A number of steps, or the time that many steps after the start.
pub(crate) type Steps = u64;

/// The length of a step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TimeStep {
    micros: u64,
}

fn micros(ms: f64) -> u64 {
    (ms * 1e3).round() as u64
}

impl TimeStep {
    /// `ms` is at least a microsecond.
    pub fn new(ms: f64) -> Self {
        Self { micros: micros(ms) }
    }

    pub fn ms(self) -> f64 {
        self.ms_of(1)
    }

    pub fn ms_of(self, steps: Steps) -> f64 {
        (steps * self.micros) as f64 / 1e3
    }

    pub fn rounded_up(self, ms: f64) -> Steps {
        micros(ms).div_ceil(self.micros)
    }

    pub fn rounded_down(self, ms: f64) -> Steps {
        micros(ms) / self.micros
    }

    /// To the nearest step, halves up, and at least one.
    pub fn delay(self, ms: f64) -> Steps {
        ((micros(ms) + self.micros / 2) / self.micros).max(1)
    }

    /// The rates in Hz that give up to `events` in a step.
    pub fn rates_up_to(self, events: f64) -> RangeInclusive<f64> {
        0.0..=(events * 1e6 / self.micros as f64).ceil()
    }

    /// The delays in ms of up to `steps`.
    pub fn delays(self, steps: u16) -> RangeInclusive<f64> {
        0.0..=self.ms_of(steps.into())
    }

    /// The mean number of events in a step at `rate` Hz.
    pub fn events_at(self, rate: f64) -> f64 {
        rate * self.ms() / 1e3
    }
}

/// All the time that callers have asked for. It is finer than a microsecond so that sixty calls
/// of 1000/60 ms make a second.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Requested {
    femtos: u128,
}

impl Requested {
    pub fn plus(self, ms: f64) -> Self {
        Self { femtos: self.femtos + (ms * 1e12).round() as u128 }
    }

    pub fn whole_steps(self, dt: TimeStep) -> Steps {
        const FEMTOS_PER_MICRO: u128 = 1_000_000_000;
        ((self.femtos + FEMTOS_PER_MICRO / 2) / FEMTOS_PER_MICRO) as u64 / dt.micros
    }
}
