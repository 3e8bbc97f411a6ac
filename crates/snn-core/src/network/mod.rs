//! The engine that runs every scene.
//!
//! A step from `t` to `t + dt` follows NEST: it integrates each neuron, adds the spikes that
//! arrive at `t + dt`, and fires the neurons that have reached their threshold.

mod assemble;
mod channel;
mod current;
mod delay_line;
mod distance;
mod drive;
mod identity;
mod lanes;
mod learning;
mod plan;
mod poisson;
mod population;
mod probe;
mod projection;
mod soma;
mod source;
mod synapses;
mod wiring;

use std::sync::Arc;

use crate::error::check_range;
use crate::scene::{Scene, Synapse, ValidScene};
use crate::time::{Requested, Steps};
use crate::{Error, Result, limits, stdp};
pub(crate) use identity::default_identities;
use population::Cells;
pub use probe::Samples;
use probe::Sensor;
use projection::Pathway;

/// A running scene.
#[derive(Debug, Clone)]
pub struct Network {
    scene: Arc<ValidScene>,
    populations: Vec<Cells>,
    projections: Vec<Pathway>,
    sensors: Vec<Sensor>,
    now: Steps,
    requested: Requested,
}

/// What one call recorded: spikes in order of time and then of neuron, and the probes' samples.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Spikes {
    /// In ms since the start.
    pub times: Vec<f64>,
    /// Numbered through the scene's populations.
    pub neurons: Vec<u32>,
    /// In the order of the scene's probes.
    pub probes: Vec<Samples>,
}

impl Spikes {
    /// Each spike's time and neuron.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (f64, u32)> + '_ {
        self.times.iter().copied().zip(self.neurons.iter().copied())
    }
}

/// What a stretch of training gave.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// The spikes, as from [`Network::step`].
    pub spikes: Spikes,
    /// The convergence index of all plastic weights at the end.
    pub convergence: f64,
}

/// One synapse as it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Connection {
    /// The sender, counted within its population.
    pub source: u32,
    /// The receiver, counted within its population.
    pub target: u32,
    /// In the synapse's unit.
    pub weight: f64,
    /// In ms, rounded to steps.
    pub delay: f64,
}

impl Network {
    /// Checks the scene and builds its network.
    pub fn new(scene: Scene) -> Result<Self> {
        Ok(Self::start(assemble::admit(scene)?))
    }

    /// Applies an edited scene. What the edit does not touch goes on as it was, but a new `dt` or
    /// seed restarts. After an error nothing has changed.
    pub fn update(&mut self, scene: Scene) -> Result<()> {
        let scene = assemble::admit(scene)?;
        if scene.time_step == self.scene.time_step && scene.seed == self.scene.seed {
            self.adopt(scene);
        } else {
            self.restart(scene);
        }
        Ok(())
    }

    /// Returns to time 0 and the scene's own weights.
    pub fn reset(&mut self) {
        self.restart(Arc::clone(&self.scene));
    }

    /// Runs for `ms` with the weights fixed. Less than a step is carried over to the next call.
    /// After an error nothing has changed.
    pub fn step(&mut self, ms: f64) -> Result<Spikes> {
        self.run(ms, false)
    }

    /// Like [`step`](Self::step), with plasticity on.
    pub fn train(&mut self, ms: f64) -> Result<Training> {
        if self.projections.iter().flat_map(Pathway::fractional_weights).next().is_none() {
            return Err(Error::new(
                "projections",
                "no synapse has `plasticity`, so nothing can learn",
            ));
        }
        let spikes = self.run(ms, true)?;
        let weights = self.projections.iter().flat_map(Pathway::fractional_weights);
        Ok(Training { spikes, convergence: stdp::convergence_index(weights).unwrap_or(0.0) })
    }

    /// Makes a neuron fire in the next step, unless it is refractory then.
    pub fn fire(&mut self, neuron: u32) -> Result<()> {
        let (population, member) = self.locate(neuron)?;
        self.populations[population].force(member);
        Ok(())
    }

    /// Lets a spike arrive now at every neuron, with `factor` times its own weight. Each population
    /// must have this `synapse` already.
    pub(crate) fn stimulate(&mut self, synapse: Synapse, factor: f32, weights: &[f32]) {
        for cells in &mut self.populations {
            let channel = channel::position(&cells.channels, Some(synapse));
            for (values, gain) in cells.channels[channel].inlets() {
                let pairs = values.values_mut().iter_mut().zip(&weights[cells.first as usize..]);
                pairs.for_each(|(value, weight)| *value += gain * factor * weight);
            }
        }
    }

    /// Takes `steps`, and adds each neuron's spikes to its count. Nothing else is recorded.
    pub(crate) fn count_spikes(&mut self, steps: u32, counts: &mut [f32]) {
        self.requested = self.requested.plus(self.scene.time_step.ms_of(steps.into()));
        for _ in 0..steps {
            self.advance(false);
            for cells in &self.populations {
                cells
                    .fired
                    .iter()
                    .for_each(|member| counts[(cells.first + member) as usize] += 1.0);
            }
        }
    }

    /// One neuron's voltage in mV.
    pub fn voltage(&self, neuron: u32) -> Result<f64> {
        let (population, member) = self.locate(neuron)?;
        self.scene.populations[population].variable_index("v")?;
        Ok(self.populations[population].variable(0, member))
    }

    /// The population of a neuron, and its index there.
    fn locate(&self, neuron: u32) -> Result<(usize, u32)> {
        check_range("neuron", neuron.into(), 0.0..=self.scene.size.neurons - 1.0, "")?;
        let population = self.populations.partition_point(|cells| cells.first <= neuron) - 1;
        Ok((population, neuron - self.populations[population].first))
    }

    /// The ms simulated so far.
    pub fn time(&self) -> f64 {
        self.scene.time_step.ms_of(self.now)
    }

    /// The scene that is running.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A population's voltages in mV.
    pub fn voltages(&self, population: &str) -> Result<Vec<f64>> {
        self.state(population, "v")
    }

    /// One state variable of each of a population's neurons.
    pub fn state(&self, population: &str, variable: &str) -> Result<Vec<f64>> {
        let names = self.scene.populations.iter().map(|one| one.name.as_str());
        let index = position("population", population, names)?;
        let (population, cells) = (&self.scene.populations[index], &self.populations[index]);
        let variable = population.variable_index(variable)?;
        Ok((0..population.size).map(|member| cells.variable(variable, member)).collect())
    }

    /// The identity of each projection, in the scene's order.
    pub fn projection_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.projections.iter().map(|pathway| pathway.identity.name.as_str())
    }

    /// A projection's synapses, by source.
    pub fn connections(&self, projection: &str) -> Result<impl Iterator<Item = Connection> + '_> {
        Ok(self.pathway(projection)?.connections())
    }

    /// The convergence index of one plastic projection.
    pub fn convergence(&self, projection: &str) -> Result<f64> {
        stdp::convergence_index(self.pathway(projection)?.fractional_weights()).ok_or_else(|| {
            Error::new("projection", format!("{projection:?} has no plastic synapses"))
        })
    }

    fn pathway(&self, id: &str) -> Result<&Pathway> {
        Ok(&self.projections[position("projection", id, self.projection_ids())?])
    }

    /// [`step`](Self::step), or with `learning` [`train`](Self::train) without its index.
    pub fn run(&mut self, ms: f64, learning: bool) -> Result<Spikes> {
        let dt = self.scene.time_step;
        check_range("ms", ms, 0.0..=dt.ms_of(limits::STEPS_PER_CALL), "in one call at this dt")?;
        let requested = self.requested.plus(ms);
        let end = requested.whole_steps(dt);
        let probes = self.prepare_samples(end)?;

        // Only a call that could pass the limit pays for a way back. The wiring is shared.
        let populations = self.scene.populations.iter().zip(&self.populations);
        let most_spikes: f64 = populations
            .map(|(scene, cells)| {
                scene.most_unlisted_spikes(end - self.now, dt) + cells.scheduled_spikes(end)
            })
            .sum();
        let mut way_back = (most_spikes > limits::SPIKES_PER_CALL as f64).then(|| self.clone());

        let mut spikes = Spikes { probes, ..Spikes::default() };
        while self.now < end {
            self.advance(learning);
            self.sample(&mut spikes.probes);
            for cells in self.populations.iter().filter(|cells| !cells.fired.is_empty()) {
                spikes.neurons.extend(cells.fired.iter().map(|index| cells.first + index));
                spikes.times.resize(spikes.neurons.len(), self.time());
            }
            if let Some(before) = way_back.take_if(|_| spikes.times.len() > limits::SPIKES_PER_CALL)
            {
                let fitting = dt.ms_of(self.now - 1 - before.now);
                *self = before;
                return Err(too_many_spikes(ms, fitting));
            }
        }
        self.requested = requested;
        Ok(spikes)
    }

    // Browsers switch to optimised code between calls, not within one, so this must stay a call.
    #[inline(never)]
    fn advance(&mut self, learning: bool) {
        self.now += 1;
        // A voltage jump counts towards this step's threshold; a current acts from the next step.
        for pathway in self.projections.iter_mut().filter(|pathway| pathway.is_instant) {
            pathway.deliver(self.now, &mut self.populations, learning);
        }
        for cells in &mut self.populations {
            cells.advance(self.now);
        }
        for pathway in &mut self.projections {
            if !pathway.is_instant {
                pathway.deliver(self.now, &mut self.populations, learning);
            }
            pathway.answer_spikes(self.now, &self.populations, learning);
        }
    }
}

fn position<'a>(
    field: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize> {
    names.clone().position(|one| one == name).ok_or_else(|| Error::not_among(field, name, names))
}

fn too_many_spikes(ms: f64, fitting: f64) -> Error {
    let limit = limits::SPIKES_PER_CALL;
    let problem = format!(
        "{ms} ms would pass the limit of {limit} spikes in one call; nothing was run, and \
         {fitting} ms or less would fit"
    );
    Error::new("ms", problem)
}
