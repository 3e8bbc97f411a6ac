//! The sum of the currents that are injected into a population.

use crate::scene::Input;
use crate::time::{Steps, TimeStep};

#[derive(Debug, Clone)]
pub(super) struct InjectedCurrent {
    constant: f64,
    /// For each step current, the times from which its amplitudes hold.
    schedules: Vec<Vec<(Steps, f64)>>,
    next_change: Steps,
}

impl InjectedCurrent {
    pub fn new(inputs: &[Input], dt: TimeStep) -> Self {
        let mut current = Self { constant: 0.0, schedules: Vec::new(), next_change: 0 };
        for input in inputs {
            match input {
                Input::Current { amplitude, .. } => current.constant += amplitude,
                Input::StepCurrent { times, amplitudes, .. } => {
                    let steps = times.iter().map(|&time| dt.rounded_up(time));
                    current.schedules.push(steps.zip(amplitudes.iter().copied()).collect());
                }
                Input::Poisson { .. } => {}
            }
        }
        current
    }

    /// Whether [`Self::seek`] has something new to say for the step that starts at `start`.
    pub fn changes_at(&self, start: Steps) -> bool {
        start >= self.next_change
    }

    /// The nA during the step that starts at `start`.
    pub fn seek(&mut self, start: Steps) -> f64 {
        let mut total = self.constant;
        self.next_change = Steps::MAX;
        for schedule in &self.schedules {
            let (past, coming) =
                schedule.split_at(schedule.partition_point(|&(at, _)| at <= start));
            total += past.last().map_or(0.0, |&(_, amplitude)| amplitude);
            if let Some(&(at, _)) = coming.first() {
                self.next_change = self.next_change.min(at);
            }
        }
        total
    }
}
