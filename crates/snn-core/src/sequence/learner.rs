//! Trains, recalls and scores.

use std::collections::BTreeMap;

use super::circuit::{Activity, Bin, Circuit};
use super::rules::{Teacher, softmax};
use super::{Pattern, SequenceOptions, exact};
use crate::error::check_range;
use crate::random::Stream;
use crate::{Error, Result, limits};

/// The clamped runs behind a likelihood that is not exact.
const ESTIMATE_RUNS: usize = 1000;

/// A recurrent network that learns to produce patterns of spikes.
#[derive(Debug, Clone)]
pub struct SequenceLearner {
    options: SequenceOptions,
    circuit: Circuit,
    teacher: Teacher,
    /// Presentations that do not yet make up an update.
    owed: u64,
    // Separate, so that a recall does not change the training that follows it.
    training: Stream,
    recalling: Stream,
}

/// One bin of a clamped run. Each list has the visible neurons, then the hidden ones.
#[derive(Debug, Clone, PartialEq)]
pub struct Moment {
    /// The traces `z` of earlier spikes.
    pub traces: Vec<f64>,
    /// The spikes `x`.
    pub spikes: Vec<f64>,
    /// `x - p`.
    pub errors: Vec<f64>,
}

impl SequenceLearner {
    /// Checks the options and draws the first weights.
    pub fn new(options: SequenceOptions) -> Result<Self> {
        options.check().map(|()| Self::untrained(options))
    }

    fn untrained(options: SequenceOptions) -> Self {
        let circuit = Circuit::new(&options);
        let [training, recalling] =
            ["training", "recall"].map(|name| Stream::new(options.seed, &[name]));
        Self {
            teacher: Teacher::new(&options, &circuit),
            options,
            circuit,
            owed: 0,
            training,
            recalling,
        }
    }

    /// Forgets what it has learned.
    pub fn reset(&mut self) {
        *self = Self::untrained(self.options);
    }

    /// What it was made with.
    pub fn options(&self) -> &SequenceOptions {
        &self.options
    }

    /// Learns on from the present weights. Each update draws one of `patterns` at random.
    pub fn train(&mut self, patterns: &[Pattern], presentations: u32) -> Result<()> {
        let per_update = self.teacher.presentations();
        self.check_all(patterns, per_update)?;
        check_range(
            "presentations",
            presentations.into(),
            0.0..=limits::PRESENTATIONS.into(),
            "in one call",
        )?;
        let due = self.owed + u64::from(presentations);
        self.owed = due % per_update as u64;
        for _ in 0..due / per_update as u64 {
            let pattern = &patterns[self.training.below(patterns.len() as u32) as usize];
            self.teacher.teach(&mut self.circuit, pattern, &mut self.training);
        }
        Ok(())
    }

    /// Draws a free run of `length` bins, the first of which is `cue`.
    pub fn recall(&mut self, cue: &[bool], length: usize) -> Result<Pattern> {
        let mut pattern = Pattern::empty(self.circuit.visible);
        pattern.check_width("cue", cue.len())?;
        check_range("length", length as f64, 1.0..=limits::PATTERN_BINS as f64, "bins")?;
        self.check_size("length", length)?;
        let (mut activity, mut bin) = Default::default();
        self.circuit.begin(&mut activity, cue, &mut bin);
        pattern.push_spikes(cue.iter().copied());
        for _ in 1..length {
            self.circuit.step(&mut activity, None, &mut self.recalling, &mut bin);
            pattern.push_spikes(
                bytemuck::cast_slice::<_, f32>(&bin.spikes).iter().map(|&count| count > 0.0),
            );
        }
        Ok(pattern)
    }

    /// Whether [`Self::log_likelihood`] is exact. If not, it is estimated from clamped runs.
    pub fn is_exact(&self) -> bool {
        self.circuit.hidden == 0 || (self.is_markov() && self.options.hidden <= exact::MOST_HIDDEN)
    }

    fn is_markov(&self) -> bool {
        self.options.lambda == 0.0 && self.options.continuous.is_none()
    }

    /// The natural logarithm of the chance that a free run from the cue gets every bin right.
    pub fn log_likelihood(&self, pattern: &Pattern) -> Result<f64> {
        self.check("pattern", pattern, 1)?;
        if self.is_exact() && self.is_markov() {
            return Ok(exact::log_likelihood(&self.circuit, pattern));
        }
        self.sampled_log_likelihood(pattern, ESTIMATE_RUNS)
    }

    /// The same as the mean of `R` over clamped runs. Too few runs tend to give too little.
    pub fn sampled_log_likelihood(&self, pattern: &Pattern, runs: usize) -> Result<f64> {
        self.check("pattern", pattern, 1)?;
        let runs = if self.circuit.hidden == 0 { 1 } else { runs.max(1) };
        let (mut activity, mut bins) =
            (Activity::default(), vec![Bin::default(); pattern.bins().len() - 1]);
        let mut stream = Stream::new(self.options.seed, &["likelihood"]);
        let present = |_| self.circuit.present(pattern, &mut activity, &mut stream, &mut bins);
        Ok(softmax(&mut Vec::from_iter((0..runs).map(present))) - libm::log(runs as f64))
    }

    /// The Kullback-Leibler divergence in bits from `patterns` to what the network produces,
    /// given each one's cue and length. A pattern that is listed twice is twice as likely.
    pub fn divergence(&self, patterns: &[Pattern]) -> Result<f64> {
        self.check_all(patterns, 1)?;
        let (mut counts, mut rivals) = (BTreeMap::new(), BTreeMap::new());
        for pattern in patterns {
            *counts.entry(pattern).or_insert(0.0) += 1.0;
            *rivals.entry((pattern.cue(), pattern.bins().len())).or_insert(0.0) += 1.0;
        }
        let term = |(pattern, count): (&Pattern, f64)| {
            let wanted = count / rivals[&(pattern.cue(), pattern.bins().len())];
            Ok(count * (libm::log(wanted) - self.log_likelihood(pattern)?))
        };
        let nats: f64 = counts.into_iter().map(term).sum::<Result<_>>()?;
        Ok(nats / patterns.len() as f64 / std::f64::consts::LN_2)
    }

    /// A clamped run that changes nothing: each bin after the cue.
    pub fn watch(&self, pattern: &Pattern, stream: &mut Stream) -> Result<Vec<Moment>> {
        self.check("pattern", pattern, 1)?;
        let mut bins = vec![Bin::default(); pattern.bins().len() - 1];
        self.circuit.present(pattern, &mut Activity::default(), stream, &mut bins);
        let by_neuron = |slots: &[f32]| {
            Vec::from_iter(
                (0..self.neurons()).map(|neuron| f64::from(slots[self.circuit.slot(neuron)])),
            )
        };
        let moment = |bin: &Bin| {
            let mut traces = vec![0.0; self.circuit.weights.bias() + 1];
            bin.inputs.iter().for_each(|input| traces[input.source as usize] = input.trace);
            Moment {
                traces: by_neuron(&traces),
                spikes: by_neuron(bytemuck::cast_slice(&bin.spikes)),
                errors: by_neuron(bytemuck::cast_slice(&bin.errors)),
            }
        };
        Ok(bins.iter().map(moment).collect())
    }

    /// The factor that the last update gave the hidden neurons' local terms.
    pub fn global_factor(&self) -> f64 {
        self.teacher.global_factor
    }

    /// Visible and hidden together.
    pub fn neurons(&self) -> usize {
        self.circuit.visible + self.circuit.hidden
    }

    /// A row for each neuron, visible ones first: its weight from each neuron, then its bias.
    pub fn weights(&self) -> Vec<f64> {
        let columns = self.neurons() + 1;
        Vec::from_iter(
            (0..self.neurons() * columns).map(|at| self.circuit.weight(at / columns, at % columns)),
        )
    }

    /// Replaces what [`Self::weights`] gives.
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<()> {
        let (neurons, given) = (self.neurons(), weights.len());
        if given != neurons * (neurons + 1) {
            let problem = format!("got {given}, but it must be {neurons} rows of {}", neurons + 1);
            return Err(Error::new("weights", problem));
        }
        for (at, &weight) in weights.iter().enumerate() {
            check_range(format_args!("weights[{at}]"), weight, limits::MAGNITUDE, "")?;
        }
        for (at, &weight) in weights.iter().enumerate() {
            *self.circuit.weight_mut(at / (neurons + 1), at % (neurons + 1)) = weight as f32;
        }
        self.circuit.cut_self_weights();
        Ok(())
    }

    /// Refuses more bins than can be held at once.
    pub fn check_size(&self, field: impl std::fmt::Display, bins: usize) -> Result<()> {
        let most = limits::PATTERN_CELLS / self.neurons().max(16);
        if bins <= most {
            return Ok(());
        }
        Err(Error::new(
            field,
            format!("that takes {bins} bins at once, but this network can hold {most}"),
        ))
    }

    fn check_all(&self, patterns: &[Pattern], copies: usize) -> Result<()> {
        if patterns.is_empty() {
            return Err(Error::new("patterns", "the list is empty, but it needs at least one"));
        }
        let check = |(at, pattern)| self.check(format_args!("patterns[{at}]"), pattern, copies);
        patterns.iter().enumerate().try_for_each(check)
    }

    fn check(&self, field: impl std::fmt::Display, pattern: &Pattern, copies: usize) -> Result<()> {
        Pattern::empty(self.circuit.visible).check_width(&field, pattern.neurons())?;
        Pattern::check_length(&field, pattern.bins().len())?;
        self.check_size(&field, pattern.bins().len() * copies)
    }
}
