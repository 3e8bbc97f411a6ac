//! Takes the samples that a scene's probes ask for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Network;
use crate::error::readable;
use crate::scene::Probe;
use crate::time::Steps;
use crate::{Error, Result, limits};

/// What one probe recorded in one call.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Samples {
    /// The probe's name.
    pub name: String,
    /// In ms since the start.
    pub times: Vec<f64>,
    /// Time by time, a value for each neuron or synapse.
    pub values: Vec<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct Sensor {
    every: Steps,
    /// The population or projection.
    watched: usize,
    /// `None` for weights.
    variable: Option<usize>,
    /// Neurons or synapses.
    columns: Arc<[u32]>,
}

impl Network {
    pub(super) fn attach_probes(&mut self) {
        let scene = &self.scene;
        let sensor = |(probe, &watched): (&Probe, &usize)| {
            let (variable, columns) = match probe {
                Probe::Voltage { neurons, variable, .. } => {
                    let population = &scene.populations[watched];
                    let columns = neurons.clone().unwrap_or_else(|| (0..population.size).collect());
                    (population.variable_index(variable.as_deref().unwrap_or("v")).ok(), columns)
                }
                Probe::Weight { targets, .. } => {
                    let targets: Option<BTreeSet<u32>> =
                        targets.as_ref().map(|all| all.iter().copied().collect());
                    let synapses = (0..).zip(self.projections[watched].connections());
                    let chosen = synapses.filter(|(_, one)| {
                        targets.as_ref().is_none_or(|all| all.contains(&one.target))
                    });
                    (None, chosen.map(|(index, _)| index).collect())
                }
            };
            Sensor {
                every: scene.time_step.delay(probe.every()),
                watched,
                variable,
                columns: columns.into(),
            }
        };
        self.sensors = scene.probes.iter().zip(&scene.watched).map(sensor).collect();
    }

    /// Empty samples for a run to `end`, unless there would be too many.
    pub(super) fn prepare_samples(&self, end: Steps) -> Result<Vec<Samples>> {
        let count = |one: &Sensor| {
            (end / one.every - self.now / one.every) as f64 * (one.columns.len() + 1) as f64
        };
        let (total, limit) =
            (self.sensors.iter().map(count).sum::<f64>(), limits::SAMPLES_PER_CALL);
        if total > limit {
            let problem = format!(
                "the probes would return {} values, but the limit is {limit} in one call; run in shorter calls, or raise `every`",
                readable(total)
            );
            return Err(Error::new("ms", problem));
        }
        Ok(self
            .scene
            .probes
            .iter()
            .map(|probe| Samples { name: probe.name().into(), ..Samples::default() })
            .collect())
    }

    pub(super) fn sample(&self, samples: &mut [Samples]) {
        for (sensor, samples) in self.sensors.iter().zip(samples) {
            if self.now.is_multiple_of(sensor.every) {
                samples.times.push(self.time());
                samples.values.extend(sensor.columns.iter().map(|&column| match sensor.variable {
                    Some(variable) => self.populations[sensor.watched].variable(variable, column),
                    None => self.projections[sensor.watched].weight(column as usize),
                }));
            }
        }
    }
}
