//! Sources that fire at listed times, or at random.

use std::sync::Arc;

use super::poisson::Arrivals;
use crate::limits;
use crate::random::Stream;
use crate::scene::{Population, Spread, ValidScene};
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

#[derive(Debug, Clone)]
pub(super) struct RandomSpikes {
    arrivals: Arrivals,
    size: usize,
    /// The mean spikes per step of the fastest source.
    most: f64,
    /// Each source's share of that. Empty if they are all alike.
    shares: Vec<f32>,
}

impl RandomSpikes {
    pub fn new(
        scene: &ValidScene,
        population: &Population,
        rate: &Spread,
        old: Option<Self>,
    ) -> Self {
        let (size, dt) = (population.size as usize, scene.time_step);
        let stream = |purpose| Stream::new(scene.seed, &[purpose, population.identity()]);
        let allowed = dt.rates_up_to(limits::SOURCE_SPIKES_PER_STEP);
        let rates =
            rate.values(if rate.shared().is_some() { 0 } else { size }, &allowed, stream("rate"));
        let fastest = rates.iter().copied().fold(rate.shared().unwrap_or(0.0), f64::max);
        Self {
            arrivals: old.map_or_else(|| Arrivals::new(stream("spikes")), |old| old.arrivals),
            size,
            most: dt.events_at(fastest),
            shares: rates.iter().map(|rate| (rate / fastest) as f32).collect(),
        }
    }

    pub fn emit(&mut self, fired: &mut Vec<u32>) {
        self.arrivals.each(self.most, self.size, |source, stream| {
            if self.shares.get(source).is_none_or(|&share| stream.uniform() < share.into()) {
                fired.push(source as u32);
            }
        });
    }
}
