//! Runs any of the filters on a model.

use wide::f32x4;

use super::bootstrap::Resampler;
use super::cloud::{Cloud, flat};
use super::feedback::Feedback;
use super::grid::Grid;
use super::model::History;
use super::motion::{Mover, scatter};
use super::tuning::{Evidence, Reader};
use super::{Filter, FitOptions, Method, StateModel, StateOptions};
use crate::error::check_range;
use crate::random::Stream;
use crate::synapse::Estimate;
use crate::{Error, Result, limits};

/// Estimates a hidden state from spikes, causally.
#[derive(Debug, Clone)]
pub struct StateDecoder {
    model: StateModel,
    filter: Filter,
    cloud: Cloud,
    /// The logarithms of its weights.
    logs: Vec<f32x4>,
    engine: Engine,
    history: History,
    evidence: Vec<Evidence>,
    mover: Mover,
    reader: Reader,
    stream: Stream,
}

#[derive(Debug, Clone)]
enum Engine {
    Grid(Grid),
    Bootstrap(Resampler),
    Spiking(Feedback),
}

impl StateDecoder {
    /// Checks the options and starts from the model's prior.
    pub fn new(options: &StateOptions) -> Result<Self> {
        Self::of(options.model()?, options.filter())
    }

    /// The same for any model.
    pub fn of(model: StateModel, filter: Filter) -> Result<Self> {
        if filter.method == Method::Grid && model.spans.is_empty() {
            let problem =
                format!("the grid takes 1 or 2 dimensions, but the state has {}", model.laws.len());
            return Err(Error::new("method", problem));
        }
        let rows =
            model.laws.len() + if filter.method == Method::Snpf { model.channels() } else { 0 };
        let most = limits::PARTICLES.min(limits::PARTICLE_VALUES / rows);
        check_range("particles", filter.particles.into(), 2.0..=most as f64, "for this model")?;
        Ok(Self::at_start(model, filter))
    }

    fn at_start(model: StateModel, filter: Filter) -> Self {
        let mut stream = Stream::new(filter.seed, &["particles"]);
        let mut particles = || scatter(&model.laws, filter.particles as usize, &mut stream);
        let (engine, cloud) = match filter.method {
            Method::Grid => {
                let (grid, nodes) = Grid::new(&model);
                (Engine::Grid(grid), nodes)
            }
            Method::Bootstrap => (Engine::Bootstrap(Resampler::default()), particles()),
            Method::Snpf => (Engine::Spiking(Feedback::new(filter.form.own_share())), particles()),
        };
        let (mover, reader) = Default::default();
        Self {
            logs: vec![f32x4::ZERO; cloud.weights.len()],
            history: History::new(&model),
            evidence: vec![Evidence::default(); model.channels()],
            model,
            filter,
            cloud,
            engine,
            mover,
            reader,
            stream,
        }
    }

    /// Returns to the prior. It keeps a model that was trained.
    pub fn reset(&mut self) {
        *self = Self::at_start(self.model.clone(), self.filter);
    }

    /// Replaces the model with one fitted to a signal and its spikes, and starts from its prior.
    pub fn train(&mut self, counts: &[u32], signal: &[f64], options: FitOptions) -> Result<()> {
        *self = Self::of(StateModel::fit(counts, signal, options)?, self.filter)?;
        Ok(())
    }

    /// What it assumes.
    pub fn model(&self) -> &StateModel {
        &self.model
    }

    /// Reads a count for each neuron in each bin, going on from the last call.
    pub fn decode(&mut self, counts: &[u32]) -> Result<Estimate> {
        self.check_length(counts.len())?;
        let (mut estimate, mut observed) = (Estimate::default(), vec![0.0; self.model.neurons()]);
        for bin in counts.chunks_exact(observed.len()) {
            observed.iter_mut().zip(bin).for_each(|(value, &count)| *value = count.into());
            self.step(&observed);
            for [mean, variance] in self.moments() {
                estimate.mean.push(mean);
                estimate.variance.push(variance);
            }
        }
        Ok(estimate)
    }

    /// Refuses counts that are not whole bins, or more than one call takes.
    pub fn check_length(&self, counts: usize) -> Result<()> {
        let neurons = self.model.neurons();
        if !counts.is_multiple_of(neurons) {
            let problem = format!(
                "got {counts} values, which is not a whole number of bins of {neurons} neurons"
            );
            return Err(Error::new("counts", problem));
        }
        let most = limits::BINS_PER_CALL / neurons.max(self.model.dimensions());
        check_range("counts", (counts / neurons) as f64, 0.0..=most as f64, "bins in one call")
    }

    /// Reads one bin, as [`super::World::step`] gives it.
    pub fn step(&mut self, observed: &[f64]) {
        let Self { model, cloud, logs, evidence, reader, stream, .. } = self;
        evidence.fill(Evidence::default());
        for ((neuron, &base), &observed) in
            model.neurons.iter().zip(&self.history.bases).zip(observed)
        {
            evidence[neuron.channel].observed += observed as f32;
            evidence[neuron.channel].base += base as f32;
        }
        self.history.remember(model, observed);
        match &mut self.engine {
            Engine::Grid(grid) => grid.predict(cloud, logs),
            Engine::Bootstrap(resampler) => {
                resampler.renew(cloud, logs, stream);
                self.mover.advance(&model.laws, cloud, Some(stream));
            }
            Engine::Spiking(feedback) => {
                self.mover.advance(&model.laws, cloud, Some(stream));
                return feedback.push(model, cloud, evidence, reader);
            }
        }
        reader.score(&model.tuning, cloud, evidence, logs);
        cloud.weigh(logs);
    }

    /// The mean and the variance of each reported coordinate.
    pub fn moments(&self) -> impl Iterator<Item = [f64; 2]> {
        self.model.outputs.iter().map(|output| {
            let [mean, variance] = self.cloud.moments(output.coordinate);
            [output.of(mean), output.scale * output.scale * variance]
        })
    }

    /// A reported coordinate of each particle or node.
    pub fn points(&self, dimension: usize) -> impl Iterator<Item = f64> {
        let output = self.model.outputs[dimension];
        self.cloud.coordinate(output.coordinate).iter().map(move |&x| output.of(x.into()))
    }

    /// Their weights, which sum to 1.
    pub fn weights(&self) -> &[f32] {
        &flat(&self.cloud.weights)[..self.cloud.count]
    }

    /// How many equal weights would serve as well.
    pub fn effective_size(&self) -> f64 {
        self.cloud.effective_size()
    }

    /// Whether the last bin began by resampling.
    pub fn has_resampled(&self) -> bool {
        matches!(&self.engine, Engine::Bootstrap(resampler) if !resampler.ancestors.is_empty())
    }
}
