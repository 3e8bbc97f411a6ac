//! The inputs that differ from neuron to neuron, each with an identity and a random stream.

use std::sync::Arc;

use super::channel::{self, Channel};
use super::identity::{self, Candidate, Identity};
use super::lanes::Lanes;
use super::poisson::{Arrivals, CountTable};
use crate::limits::MAGNITUDE;
use crate::random::Stream;
use crate::scene::{Input, Population, ValidScene};
use crate::time::Steps;

/// Below this many spikes per step, skipping from spike to spike beats a draw per neuron.
const RARE: f64 = 0.08;

#[derive(Debug, Clone, Default)]
pub(super) struct Drives {
    /// Each input as it was, to recognise it after an edit.
    inputs: Vec<(Identity, Input)>,
    active: Vec<Drive>,
    scratch: Lanes,
}

#[derive(Debug, Clone)]
struct Drive {
    input: usize,
    channel: usize,
    arrivals: Arrivals,
    weight: f32,
    sampler: Sampler,
}

#[derive(Debug, Clone)]
enum Sampler {
    /// The mean spikes per step.
    Rare(f64),
    Counts(Arc<CountTable>),
    Noise,
}

impl Drives {
    /// Also returns the constant currents: one for all neurons, or one each.
    pub fn new(
        scene: &ValidScene,
        population: &Population,
        channels: &mut [Channel],
        now: Steps,
        old: &Self,
    ) -> (Self, Vec<f64>) {
        let inputs = &population.inputs;
        let candidates = Vec::from_iter(
            inputs.iter().map(|one| Candidate { id: one.id(), family: one.family().into() }),
        );
        let identities: Vec<_> = old.inputs.iter().map(|(identity, _)| identity).collect();
        let matches =
            identity::assign(&identities, &candidates, |o, n| old.inputs[o].1 == inputs[n]);

        let (size, dt) = (population.size as usize, scene.time_step);
        let mut currents = vec![0.0; if population.is_uniform() { 1 } else { size }];
        let mut drives = Self::default();
        for (index, (input, (identity, earlier))) in inputs.iter().zip(matches).enumerate() {
            let stream = Stream::new(scene.seed, &["input", population.identity(), &identity.name]);
            drives.inputs.push((identity, input.clone()));
            let channel = channel::position(channels, input.synapse());
            let (weight, sampler) = match *input {
                Input::Poisson { rate, weight, .. } => match dt.events_at(rate) {
                    mean if mean < RARE => (weight, Sampler::Rare(mean)),
                    mean => (weight, Sampler::Counts(Arc::new(CountTable::new(mean)))),
                },
                Input::Noise { sigma, .. } => (sigma / dt.ms().sqrt(), Sampler::Noise),
                Input::Current { ref amplitude, .. } => {
                    let amplitudes = amplitude.values(currents.len(), &MAGNITUDE, stream);
                    currents.iter_mut().zip(amplitudes).for_each(|(sum, one)| *sum += one);
                    continue;
                }
                Input::InitialSpike { synapse, ref weight, .. }
                    if now == 0 && earlier.is_none() =>
                {
                    let weights = weight.values(size, &synapse.allowed_weights(), stream);
                    for (values, gain) in channels[channel].inlets() {
                        values
                            .values_mut()
                            .iter_mut()
                            .zip(&weights)
                            .for_each(|(sum, &one)| *sum += gain * one as f32);
                    }
                    continue;
                }
                _ => continue,
            };
            let before = earlier.and_then(|earlier| {
                old.active.binary_search_by_key(&earlier, |drive| drive.input).ok()
            });
            let arrivals =
                before.map_or_else(|| Arrivals::new(stream), |at| old.active[at].arrivals.clone());
            drives.active.push(Drive {
                input: index,
                channel,
                arrivals,
                weight: weight as f32,
                sampler,
            });
        }
        drives.scratch = Lanes::zeros(if drives.active.is_empty() { 0 } else { size });
        (drives, currents)
    }

    /// Adds one step's input to the channels that last a step, or to those that last longer.
    #[inline]
    pub fn drive(&mut self, channels: &mut [Channel], is_fleeting: bool) {
        for drive in &mut self.active {
            let channel = &mut channels[drive.channel];
            if channel.is_fleeting() == is_fleeting {
                drive.add_to(channel, &mut self.scratch);
            }
        }
    }
}

impl Drive {
    fn add_to(&mut self, channel: &mut Channel, scratch: &mut Lanes) {
        match &self.sampler {
            &Sampler::Rare(mean) => {
                return self.arrivals.each(mean, scratch.values().len(), |neuron, _| {
                    for (values, gain) in channel.inlets() {
                        values.values_mut()[neuron] += gain * self.weight;
                    }
                });
            }
            Sampler::Counts(table) => table.fill(&mut scratch.blocks, &mut self.arrivals.stream),
            Sampler::Noise => {
                scratch.values_mut().fill_with(|| self.arrivals.stream.normal() as f32)
            }
        }
        for (values, gain) in channel.inlets() {
            values.add_scaled(scratch, gain * self.weight);
        }
    }
}
