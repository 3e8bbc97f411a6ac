//! What the estimator predicts for the experiments that are done on synapses. Each starts at rest.

use super::{SynapseDecoder, SynapseModel};
use crate::Result;

impl SynapseModel {
    /// The estimator after a long silence.
    fn rested(&self) -> Result<SynapseDecoder> {
        let mut decoder = SynapseDecoder::new(*self)?;
        decoder.decode(&vec![0; (15.0 * self.tau / self.dt).min(1e6) as usize])?;
        Ok(decoder)
    }

    /// `beta q`, the jump in mV that a late spike of a regular train gives, for each rate in Hz.
    pub fn steady_increments(&self, rates: &[f64]) -> Result<Vec<f64>> {
        let rested = self.rested()?;
        let increment = |&rate: &f64| {
            let period = (1e3 / rate / self.dt).round().max(1.0) as usize;
            let periods = (10.0 * self.tau * rate / 1e3).ceil().max(2.0) as usize;
            let counts =
                Vec::from_iter((0..periods * period).map(|bin| u32::from(bin % period == 0)));
            Ok(self.beta * rested.clone().decode(&counts)?.variance[counts.len() - 1])
        };
        rates.iter().map(increment).collect()
    }

    /// The second spike's jump over the first's, for each interval in ms.
    pub fn paired_pulse_ratios(&self, intervals: &[f64]) -> Result<Vec<f64>> {
        let bin = |interval: f64| 1 + (interval / self.dt).round() as usize;
        let mut counts = vec![0; bin(intervals.iter().copied().fold(0.0, f64::max)) + 1];
        counts[1] = 1;
        let variance = self.rested()?.decode(&counts)?.variance;
        Ok(intervals.iter().map(|&interval| variance[bin(interval)] / variance[0]).collect())
    }
}
