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
    reading: Reading,
    /// Neurons or synapses.
    columns: Arc<[u32]>,
}

#[derive(Debug, Clone, Copy)]
enum Reading {
    Variable(usize),
    Weight,
    /// The spikes and the steps since the last sample.
    Rate(u64, Steps),
}

impl Network {
    pub(super) fn attach_probes(&mut self) {
        let scene = &self.scene;
        let sensor = |(probe, &watched): (&Probe, &usize)| {
            let (reading, columns) = match probe {
                Probe::Rate { .. } => (Reading::Rate(0, 0), vec![0]),
                Probe::Voltage { neurons, variable, .. } => {
                    let population = &scene.populations[watched];
                    let columns = neurons.clone().unwrap_or_else(|| (0..population.size).collect());
                    let variable = population.variable_index(variable.as_deref().unwrap_or("v"));
                    (Reading::Variable(variable.unwrap_or(0)), columns)
                }
                Probe::Weight { targets, .. } => {
                    let targets: Option<BTreeSet<u32>> =
                        targets.as_ref().map(|all| all.iter().copied().collect());
                    let synapses = (0..).zip(self.projections[watched].connections());
                    let chosen = synapses.filter(|(_, one)| {
                        targets.as_ref().is_none_or(|all| all.contains(&one.target))
                    });
                    (Reading::Weight, chosen.map(|(index, _)| index).collect())
                }
            };
            Sensor {
                every: scene.time_step.delay(probe.every()),
                watched,
                reading,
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

    pub(super) fn sample(&mut self, samples: &mut [Samples]) {
        let dt = self.scene.time_step;
        for (Sensor { every, watched, reading, columns }, samples) in
            self.sensors.iter_mut().zip(samples)
        {
            if let Reading::Rate(spikes, steps) = reading {
                (*spikes, *steps) =
                    (*spikes + self.populations[*watched].fired.len() as u64, *steps + 1);
            }
            if self.now.is_multiple_of(*every) {
                samples.times.push(dt.ms_of(self.now));
                samples.values.extend(columns.iter().map(|&column| match reading {
                    Reading::Variable(variable) => {
                        self.populations[*watched].variable(*variable, column)
                    }
                    Reading::Weight => self.projections[*watched].weight(column as usize),
                    Reading::Rate(spikes, steps) => {
                        let size = f64::from(self.scene.populations[*watched].size);
                        1e3 * std::mem::take(spikes) as f64
                            / (size * dt.ms_of(std::mem::take(steps)))
                    }
                }));
            }
        }
    }
}
