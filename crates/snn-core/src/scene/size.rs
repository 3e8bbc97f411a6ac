//! How large a scene's network will be, worked out before anything is allocated.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Connect, Input, Model, Plasticity, Population, Probe, Projection, Scene, Spread};
use crate::limits;
use crate::time::{Steps, TimeStep};

/// The size of a network.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Size {
    /// Neurons and spike sources.
    pub neurons: f64,
    /// Synapses, counting a random projection's expected number.
    pub synapses: f64,
    /// An upper estimate of its memory, with as many spikes in flight as it can have.
    pub bytes: f64,
}

/// The bookkeeping of a population, a projection, an input or a kind of synapse.
const OBJECT_BYTES: f64 = 1024.0;
/// A voltage, a scratch value, and a place among the refractory and among this step's spikes.
const NEURON_BYTES: f64 = 48.0;
/// A listed number, in the scene and in the engine's own form.
const LISTED_BYTES: f64 = 32.0;
/// A spike in flight, in a list that may be half empty.
const FLIGHT_BYTES: f64 = 24.0;
/// One step of a delay line, with the room that it keeps when empty.
const DELAY_STEP_BYTES: f64 = 792.0;
/// The largest sampling table of a Poisson input.
const POISSON_BYTES: f64 = 32_768.0;

impl Size {
    pub(super) fn of(scene: &Scene, ends: &[[usize; 2]], watched: &[usize], dt: TimeStep) -> Self {
        let mut size = Self { neurons: 0.0, synapses: 0.0, bytes: 0.0 };
        let mut channels = BTreeSet::new();
        for (index, population) in scene.populations.iter().enumerate() {
            size.neurons += f64::from(population.size);
            size.bytes += population_bytes(population);
            let synapses = population.inputs.iter().filter_map(Input::synapse);
            channels.extend(synapses.map(|synapse| (index, synapse.key())));
        }
        let listed: Vec<f64> = scene.populations.iter().map(listed_spikes).collect();
        for (projection, &[from, to]) in scene.projections.iter().zip(ends) {
            let (source, target) = (&scene.populations[from], &scene.populations[to]);
            let synapses = projection.connect.expected_count([source.layout(), target.layout()]);
            let delay = dt.delay(projection.delay.bounds()[1]).min(limits::DELAY_STEPS.into());
            size.synapses += synapses;
            size.bytes += OBJECT_BYTES
                + synapses * synapse_bytes(projection, target.size)
                + end_bytes(projection) * f64::from(source.size + target.size)
                + FLIGHT_BYTES * (source.most_unlisted_spikes(delay, dt) + listed[from])
                + DELAY_STEP_BYTES * delay as f64;
            channels.insert((to, projection.synapse.key()));
        }
        for (population, (variables, _)) in channels {
            let population = &scene.populations[population];
            let arrays = variables + if population.is_uniform() { 0 } else { 2 };
            size.bytes += OBJECT_BYTES + 4.0 * arrays as f64 * f64::from(population.size);
        }
        for (probe, &index) in scene.probes.iter().zip(watched) {
            let columns = match probe {
                Probe::Voltage { .. } => scene.populations[index].size.into(),
                Probe::Rate { .. } => 1.0,
                Probe::Weight { .. } => {
                    let layouts = ends[index].map(|end| scene.populations[end].layout());
                    scene.projections[index].connect.expected_count(layouts)
                }
            };
            size.bytes += OBJECT_BYTES + 4.0 * columns;
        }
        size
    }
}

impl Population {
    /// The most spikes that it can fire in `steps`, unless they are listed.
    pub(crate) fn most_unlisted_spikes(&self, steps: Steps, dt: TimeStep) -> f64 {
        let size = f64::from(self.size);
        match &self.model {
            Model::SpikeTimes { .. } => 0.0,
            Model::Poisson { rate } => {
                let mean = size * steps as f64 * dt.events_at(rate.bounds()[1]);
                mean + 8.0 * mean.sqrt() + 20.0
            }
            model => {
                let shortest =
                    model.parameter("tau_refrac").map_or(0.0, |spread| spread.bounds()[0]);
                size * steps.div_ceil(dt.rounded_up(shortest) + 1) as f64
            }
        }
    }
}

fn listed_spikes(population: &Population) -> f64 {
    match &population.model {
        Model::SpikeTimes { times } => times.iter().map(|times| times.len() as f64).sum(),
        _ => 0.0,
    }
}

fn population_bytes(population: &Population) -> f64 {
    let inputs = population.inputs.iter().map(|input| match input {
        Input::StepCurrent { times, .. } => OBJECT_BYTES + LISTED_BYTES * times.len() as f64,
        Input::Poisson { .. } => OBJECT_BYTES + POISSON_BYTES,
        _ => OBJECT_BYTES,
    });
    OBJECT_BYTES
        + neuron_bytes(population) * f64::from(population.size)
        + LISTED_BYTES * listed_spikes(population)
        + inputs.sum::<f64>()
}

fn neuron_bytes(population: &Population) -> f64 {
    let own_parameters =
        if population.is_uniform() { 0 } else { population.model.fields().len() + 4 };
    NEURON_BYTES + 4.0 * population.model.variables().len() as f64 + 24.0 * own_parameters as f64
}

/// For each neuron at either end: its row, and what the synapses remember of its spikes.
fn end_bytes(projection: &Projection) -> f64 {
    if projection.plasticity.is_some() || projection.short_term.is_some() { 32.0 } else { 8.0 }
}

fn synapse_bytes(projection: &Projection, targets: u32) -> f64 {
    let learns = projection.plasticity.is_some();
    let listed = |spread: &Spread| matches!(spread, Spread::Each(_));
    let costs = [
        (true, 2.0),
        (targets > 1 << 16, 2.0),
        (learns || projection.weight.shared().is_none(), 4.0),
        (projection.delay.shared().is_none(), 2.0),
        // The last arrival, and a place in its target's list.
        (learns, 12.0),
        (matches!(projection.plasticity, Some(Plasticity::Pair(_))), 4.0),
        (matches!(projection.connect, Connect::List { .. }), LISTED_BYTES),
        (listed(&projection.weight), LISTED_BYTES),
        (listed(&projection.delay), LISTED_BYTES),
    ];
    costs.iter().filter(|(applies, _)| *applies).map(|(_, bytes)| bytes).sum()
}
