//! The injected currents that change with time and are the same for all of a population.

use std::f64::consts::TAU;

use crate::scene::Input;
use crate::time::{Steps, TimeStep};

/// The nA during one step.
#[derive(Debug, Clone, Copy)]
pub(super) struct Injection {
    /// From currents that hold still between their changes.
    pub level: f64,
    /// From ramps and sines, at the middle of the step.
    pub varying: f64,
}

#[derive(Debug, Clone)]
pub(super) struct InjectedCurrent {
    dt: TimeStep,
    levels: Vec<Level>,
    waves: Vec<Wave>,
    level: f64,
    next_change: Steps,
}

#[derive(Debug, Clone)]
enum Level {
    /// The steps from which each amplitude holds.
    Schedule(Vec<(Steps, f64)>),
    Pulse {
        amplitude: f64,
        start: f64,
        duration: f64,
        period: Option<f64>,
    },
}

#[derive(Debug, Clone, Copy)]
enum Wave {
    Ramp { amplitude: f64, start: f64, duration: f64 },
    Sine { amplitude: f64, frequency: f64, phase: f64 },
}

impl InjectedCurrent {
    pub fn new(inputs: &[Input], dt: TimeStep) -> Self {
        let (mut levels, mut waves) = (Vec::new(), Vec::new());
        for input in inputs {
            match *input {
                Input::StepCurrent { ref times, ref amplitudes, .. } => {
                    let steps = times.iter().map(|&time| dt.rounded_up(time));
                    levels.push(Level::Schedule(steps.zip(amplitudes.iter().copied()).collect()));
                }
                Input::Pulse { amplitude, start, duration, period, .. } => {
                    levels.push(Level::Pulse { amplitude, start, duration, period });
                }
                Input::Ramp { amplitude, start, duration, .. } => {
                    waves.push(Wave::Ramp { amplitude, start, duration })
                }
                Input::Sine { amplitude, frequency, phase, .. } => {
                    waves.push(Wave::Sine { amplitude, frequency, phase })
                }
                _ => {}
            }
        }
        Self { dt, levels, waves, level: 0.0, next_change: 0 }
    }

    /// For the step that starts at `start`, which is not before the last one asked for.
    #[inline]
    pub fn during(&mut self, start: Steps) -> Injection {
        if start >= self.next_change {
            (self.level, self.next_change) = (0.0, Steps::MAX);
            for (amplitude, until) in self.levels.iter().map(|level| level.at(start, self.dt)) {
                self.level += amplitude;
                self.next_change = self.next_change.min(until);
            }
        }
        let middle = || self.dt.ms_of(2 * start + 1) / 2.0;
        Injection {
            level: self.level,
            varying: self.waves.iter().fold(0.0, |sum, wave| sum + wave.at(middle())),
        }
    }
}

impl Level {
    /// The amplitude at a step, and the step at which to ask again.
    fn at(&self, now: Steps, dt: TimeStep) -> (f64, Steps) {
        match *self {
            Self::Schedule(ref changes) => {
                let (past, coming) =
                    changes.split_at(changes.partition_point(|&(at, _)| at <= now));
                (
                    past.last().map_or(0.0, |change| change.1),
                    coming.first().map_or(Steps::MAX, |change| change.0),
                )
            }
            Self::Pulse { amplitude, start, duration, period } => {
                // Each onset is rounded by itself, so that a train keeps its rate.
                let begun =
                    |period: f64| ((dt.ms_of(now) + 4e-4 - start) / period).floor().max(0.0);
                let onset = start + period.map_or(0.0, |period| begun(period) * period);
                let [on, off] = [onset, onset + duration].map(|ms| dt.rounded_up(ms));
                let next = period.map_or(Steps::MAX, |period| dt.rounded_up(onset + period));
                match now {
                    _ if now < on => (0.0, on),
                    _ if now < off => (amplitude, off),
                    _ => (0.0, next),
                }
            }
        }
    }
}

impl Wave {
    fn at(self, ms: f64) -> f64 {
        match self {
            Self::Ramp { amplitude, start, duration } => {
                amplitude * ((ms - start) / duration.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
            }
            Self::Sine { amplitude, frequency, phase } => {
                amplitude * libm::sin(TAU * (frequency * ms / 1e3 + phase / 360.0))
            }
        }
    }
}
