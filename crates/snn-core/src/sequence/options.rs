//! The network and its rule.

use serde::{Deserialize, Serialize};

use super::Membrane;
use crate::error::check_range;
use crate::{Error, Result};

/// How weights change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum SequenceRule {
    /// After each presentation, up Jensen's bound.
    Batch,
    /// The same in every bin, from running averages.
    Online,
    /// After several presentations of one target, up the likelihood itself.
    Importance,
    /// Not from the lecture: each bin has its own global factor, and Adam sets the steps.
    Adam,
}

/// The options of a [`super::SequenceLearner`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct SequenceOptions {
    /// Neurons that a pattern clamps. Default 5.
    pub visible: u32,
    /// Neurons that fire freely. Default 8.
    pub hidden: u32,
    /// Decides the first weights and every spike. Default 1.
    pub seed: u64,
    /// Default `batch`, and `online` in continuous time.
    pub rule: Option<SequenceRule>,
    /// The learning rate of the weights onto visible neurons. The default suits the rule and the size.
    pub eta_visible: Option<f64>,
    /// The same onto hidden neurons. 0 freezes them as a reservoir.
    pub eta_hidden: Option<f64>,
    /// The standard deviation of the first weights onto hidden neurons. Default 1, and less
    /// for over eight of them in continuous time.
    pub spread: Option<f64>,
    /// The share of a trace that outlives a bin, in discrete time. Default 0.
    pub lambda: f64,
    /// Presentations for each update of the `importance` rule. Default 10.
    pub samples: u32,
    /// The bins over which credit fades: by default the pattern's for `online`, and for `adam`
    /// 3, or 3 `tau_m` in continuous time.
    pub memory: Option<f64>,
    /// Makes time continuous, with this neuron. `{}` takes its defaults.
    pub continuous: Option<Membrane>,
}

impl Default for SequenceOptions {
    fn default() -> Self {
        Self {
            visible: 5,
            hidden: 8,
            seed: 1,
            rule: None,
            eta_visible: None,
            eta_hidden: None,
            spread: None,
            lambda: 0.0,
            samples: 10,
            memory: None,
            continuous: None,
        }
    }
}

impl SequenceOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_range("visible", self.visible.into(), 1.0..=512.0, "neurons")?;
        check_range("hidden", self.hidden.into(), 0.0..=1024.0, "neurons")?;
        check_range("eta_visible", self.eta_visible.unwrap_or(0.0), 0.0..=10.0, "")?;
        check_range("eta_hidden", self.eta_hidden.unwrap_or(0.0), 0.0..=10.0, "")?;
        check_range("spread", self.spread(), 0.0..=100.0, "")?;
        check_range("lambda", self.lambda, 0.0..=0.99, "")?;
        check_range("samples", self.samples.into(), 2.0..=1000.0, "presentations")?;
        check_range("memory", self.memory.unwrap_or(1.0), 1.0..=1e6, "bins")?;
        let Some(membrane) = self.continuous else { return Ok(()) };
        if self.lambda != 0.0 {
            return Err(Error::new("lambda", "in continuous time, set continuous.tau_m instead"));
        }
        membrane.check().map_err(|error| error.under("continuous"))
    }

    pub(super) fn rule(&self) -> SequenceRule {
        let usual = self.continuous.map_or(SequenceRule::Batch, |_| SequenceRule::Online);
        self.rule.unwrap_or(usual)
    }

    /// The bins that do the work of one bin in discrete time.
    pub(super) fn beat(&self) -> f64 {
        self.continuous.map_or(1.0, |membrane| (membrane.tau_m / membrane.dt).max(1.0))
    }

    /// An exponential rate has no ceiling, so many strong weights would make it run away.
    pub(super) fn spread(&self) -> f64 {
        let crowding = self.continuous.map_or(1.0, |_| f64::from(self.hidden) / 8.0);
        self.spread.unwrap_or(1.0 / crowding.max(1.0).sqrt())
    }

    /// Onto visible and onto hidden neurons, for a pattern with `bins` after its cue.
    pub(super) fn learning_rates(&self, bins: usize) -> [f64; 2] {
        let [visible, hidden] = match (self.rule(), self.continuous) {
            (SequenceRule::Adam, _) => [0.04, 0.02],
            (SequenceRule::Batch, _) => [0.3, 0.02],
            (SequenceRule::Online, None) => [0.3, 0.3],
            (SequenceRule::Online, Some(_)) => [0.3, 1.0],
            (SequenceRule::Importance, None) => [1.0, 1.0],
            (SequenceRule::Importance, Some(_)) => [0.3, 0.3],
        };
        // Those suit eight hidden neurons and a short song. More input or more bins make each
        // step move a potential further, and learning would overshoot. Adam evens out the bins.
        let input = f64::from(self.hidden) / 8.0 / ((1.0 - self.lambda) * (1.0 - self.lambda));
        let length =
            if self.rule() == SequenceRule::Adam { 1.0 } else { bins as f64 / self.beat() / 16.0 };
        let caution = libm::cbrt(input * input).max(1.0) * length.max(1.0);
        [self.eta_visible.unwrap_or(visible / caution), self.eta_hidden.unwrap_or(hidden / caution)]
    }
}
