//! Sources that fire at listed times.

use std::sync::Arc;

use crate::time::{Steps, TimeStep};

#[derive(Debug, Clone)]
pub(super) struct ListedSpikes {
    /// By step, then by source. Two listed times in one step are two spikes.
    spikes: Arc<[(Steps, u32)]>,
    next: usize,
}

impl ListedSpikes {
    /// Spikes up to `now` are in the past and are skipped.
    pub fn new(times: &[Vec<f64>], dt: TimeStep, now: Steps) -> Self {
        let mut spikes = Vec::new();
        for (source, times) in (0..).zip(times) {
            let steps = times.iter().map(|&time| dt.rounded_up(time));
            spikes.extend(steps.filter(|&step| step > now).map(|step| (step, source)));
        }
        spikes.sort_unstable();
        Self { spikes: spikes.into(), next: 0 }
    }

    pub fn count_until(&self, end: Steps) -> usize {
        self.spikes[self.next..].partition_point(|&(step, _)| step <= end)
    }

    pub fn emit(&mut self, now: Steps, fired: &mut Vec<u32>) {
        while let Some(&(_, source)) = self.spikes.get(self.next).filter(|(step, _)| *step == now) {
            fired.push(source);
            self.next += 1;
        }
    }
}
