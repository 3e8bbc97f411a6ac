//! The engine that runs every scene.
//!
//! A step from `t` to `t + dt` follows NEST: it integrates each neuron, adds the spikes that
//! arrive at `t + dt`, and fires the neurons that have reached their threshold.

mod assemble;
mod channel;
mod current;
mod delay_line;
mod identity;
mod lanes;
mod learning;
mod membrane;
mod poisson;
mod population;
mod projection;
mod source;
mod wiring;

use std::sync::Arc;

use crate::error::check_range;
use crate::scene::{Scene, ValidScene};
use crate::time::{Requested, Steps};
use crate::{Error, Result, limits, stdp};
use population::Cells;
use projection::Pathway;

/// A running scene.
#[derive(Debug, Clone)]
pub struct Network {
    scene: Arc<ValidScene>,
    populations: Vec<Cells>,
    projections: Vec<Pathway>,
    now: Steps,
    requested: Requested,
}

/// Spikes in order of time, and then of neuron.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Spikes {
    /// In ms since the start.
    pub times: Vec<f64>,
    /// Numbered through the scene's populations.
    pub neurons: Vec<u32>,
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
        if !self.projections.iter().any(Pathway::is_plastic) {
            return Err(Error::new("projections", "none has `plasticity`, so nothing can learn"));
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

    /// One neuron's voltage in mV.
    pub fn voltage(&self, neuron: u32) -> Result<f64> {
        let (population, member) = self.locate(neuron)?;
        let voltage = self.populations[population].voltage(member);
        voltage.ok_or_else(|| Error::new("neuron", format!("{neuron} is a spike source")))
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
        let names = self.scene.populations.iter().map(|one| one.name.as_str());
        let index = position("population", population, names)?;
        let members = 0..self.scene.populations[index].size;
        let voltages = members.map(|member| self.populations[index].voltage(member));
        voltages.collect::<Option<_>>().ok_or_else(|| {
            Error::new("population", format!("{population:?} is a spike source and has no voltage"))
        })
    }

    /// The identity of each projection, in the scene's order.
    pub fn projection_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.projections.iter().map(|pathway| pathway.identity.name.as_str())
    }

    /// A projection's synapses, by source.
    pub fn connections(&self, projection: &str) -> Result<impl Iterator<Item = Connection> + '_> {
        Ok(self.pathway(projection)?.connections(self.scene.time_step))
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

    fn run(&mut self, ms: f64, learning: bool) -> Result<Spikes> {
        let dt = self.scene.time_step;
        check_range("ms", ms, 0.0..=dt.ms_of(limits::STEPS_PER_CALL), "in one call at this dt")?;
        let requested = self.requested.plus(ms);
        let end = requested.whole_steps(dt);

        // Only a call that could pass the limit pays for a way back. The wiring is shared.
        let populations = self.scene.populations.iter().zip(&self.populations);
        let most_spikes: f64 = populations
            .map(|(scene, cells)| {
                scene.most_neuron_spikes(end - self.now, dt) + cells.most_source_spikes(end)
            })
            .sum();
        let mut way_back = (most_spikes > limits::SPIKES_PER_CALL as f64).then(|| self.clone());

        let mut spikes = Spikes::default();
        while self.now < end {
            self.advance(learning);
            let time = self.time();
            for cells in self.populations.iter().filter(|cells| !cells.fired.is_empty()) {
                spikes.neurons.extend(cells.fired.iter().map(|index| cells.first + index));
                spikes.times.resize(spikes.neurons.len(), time);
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
            pathway.deliver(self.now, &mut self.populations);
        }
        for cells in &mut self.populations {
            cells.advance(self.now);
        }
        for pathway in &mut self.projections {
            if !pathway.is_instant {
                pathway.deliver(self.now, &mut self.populations);
            }
            if learning {
                pathway.learn(self.now, &self.populations);
            }
            pathway.send(&self.populations);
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
