//! A population while it runs.

use std::collections::BTreeMap;

use super::channel::Channel;
use super::current::InjectedCurrent;
use super::identity::{self, Candidate};
use super::lanes::Lanes;
use super::membrane::Membranes;
use super::poisson::{Arrivals, PoissonDrive};
use super::source::ListedSpikes;
use crate::random::Stream;
use crate::scene::{Input, Lif, Model, Population, Spread, Synapse, ValidScene};
use crate::time::Steps;

#[derive(Debug, Clone)]
pub(super) struct Cells {
    /// The scene-wide number of its first member.
    pub first: u32,
    /// The members that fired in the last step, in order.
    pub fired: Vec<u32>,
    /// Sorted by their synapse's key, so that the order of a scene's lists does not round sums.
    pub channels: Vec<Channel>,
    forced: Vec<u32>,
    kind: Kind,
}

#[derive(Debug, Clone)]
enum Kind {
    Neurons(Box<Neurons>),
    Listed(ListedSpikes),
}

#[derive(Debug, Clone)]
struct Neurons {
    membranes: Membranes,
    current: InjectedCurrent,
    drives: Vec<PoissonDrive>,
    counts: Lanes,
}

impl Cells {
    /// `incoming` lists the synapses of the projections that end here.
    pub fn new(
        scene: &ValidScene,
        population: &Population,
        mut incoming: Vec<Synapse>,
        first: u32,
        now: Steps,
        old: Option<Self>,
    ) -> Self {
        let (old_channels, mut forced, old_neurons) = match old {
            Some(Self { channels, forced, kind: Kind::Neurons(neurons), .. }) => {
                (channels, forced, Some(*neurons))
            }
            Some(Self { forced, .. }) => (Vec::new(), forced, None),
            None => Default::default(),
        };
        forced.retain(|&member| member < population.size);
        let mut channels = Vec::new();
        let kind = match (&population.model, population.model.membrane()) {
            (_, Some(membrane)) => {
                incoming.extend(population.inputs.iter().filter_map(Input::synapse));
                channels = open_channels(scene, population, &membrane, incoming, old_channels);
                let neurons =
                    Neurons::new(scene, population, membrane, &channels, now, old_neurons);
                Kind::Neurons(Box::new(neurons))
            }
            (Model::SpikeTimes { times }, _) => {
                Kind::Listed(ListedSpikes::new(times, scene.time_step, now))
            }
            _ => unreachable!("every other model has a membrane"),
        };
        Self { first, fired: Vec::new(), channels, forced, kind }
    }

    pub fn channel_of(&self, synapse: Synapse) -> usize {
        channel_of(&self.channels, synapse)
    }

    pub fn force(&mut self, member: u32) {
        self.forced.push(member);
    }

    pub fn voltage(&self, member: u32) -> Option<f64> {
        match &self.kind {
            Kind::Neurons(neurons) => Some(neurons.membranes.voltage(member)),
            Kind::Listed(_) => None,
        }
    }

    /// The most spikes up to `end` if this is a source, and otherwise 0.
    pub fn most_source_spikes(&self, end: Steps) -> f64 {
        match &self.kind {
            Kind::Neurons(_) => 0.0,
            Kind::Listed(listed) => (listed.count_until(end) + self.forced.len()) as f64,
        }
    }

    /// Takes the step that ends at `now`.
    pub fn advance(&mut self, now: Steps) {
        self.fired.clear();
        self.fired.append(&mut self.forced);
        match &mut self.kind {
            Kind::Neurons(neurons) => neurons.advance(now, &mut self.channels, &mut self.fired),
            Kind::Listed(listed) => {
                listed.emit(now, &mut self.fired);
                self.fired.sort_unstable();
            }
        }
    }
}

impl Neurons {
    fn new(
        scene: &ValidScene,
        population: &Population,
        membrane: Lif,
        channels: &[Channel],
        now: Steps,
        old: Option<Self>,
    ) -> Self {
        let size = population.size as usize;
        let mut stream = Stream::new(scene.seed, &["v_init", population.identity()]);
        let at_rest = Spread::Same(membrane.v_rest);
        let v_init = population.v_init.as_ref().unwrap_or(&at_rest);
        let initial: Vec<f64> = (0..size).map(|index| v_init.value(index, &mut stream)).collect();

        let (membranes, drives) = old.map(|old| (old.membranes, old.drives)).unzip();
        let mut current = InjectedCurrent::new(&population.inputs, scene.time_step);
        let drives = poisson_drives(scene, population, channels, &drives.unwrap_or_default());
        Self {
            membranes: Membranes::new(
                membrane,
                scene.time_step,
                current.seek(now),
                &initial,
                membranes,
            ),
            current,
            counts: Lanes::zeros(if drives.is_empty() { 0 } else { size }),
            drives,
        }
    }

    fn advance(&mut self, now: Steps, channels: &mut [Channel], fired: &mut Vec<u32>) {
        if self.current.changes_at(now - 1) {
            self.membranes.inject(self.current.seek(now - 1));
        }
        self.drive(channels, true);
        self.membranes.advance(now, channels, fired);
        channels.iter_mut().for_each(Channel::decay);
        self.drive(channels, false);
    }

    fn drive(&mut self, channels: &mut [Channel], instant: bool) {
        for drive in &mut self.drives {
            let channel = &mut channels[drive.channel];
            if channel.is_instant() == instant {
                drive.drive(channel, &mut self.counts);
            }
        }
    }
}

fn channel_of(channels: &[Channel], synapse: Synapse) -> usize {
    channels.partition_point(|channel| channel.synapse.key() < synapse.key())
}

/// A channel for each distinct synapse. One whose `tau` was edited keeps its currents.
fn open_channels(
    scene: &ValidScene,
    population: &Population,
    membrane: &Lif,
    synapses: Vec<Synapse>,
    old: Vec<Channel>,
) -> Vec<Channel> {
    let wanted: BTreeMap<_, _> = synapses.into_iter().map(|one| (one.key(), one)).collect();
    let (kept, mut spare): (Vec<_>, Vec<_>) =
        old.into_iter().partition(|channel| wanted.contains_key(&channel.synapse.key()));
    let mut kept = kept.into_iter().peekable();
    let open = |synapse: Synapse| {
        let same_kind = |channel: &Channel| {
            std::mem::discriminant(&channel.synapse) == std::mem::discriminant(&synapse)
        };
        let old = kept
            .next_if(|channel| channel.synapse == synapse)
            .or_else(|| Some(spare.remove(spare.iter().position(same_kind)?)));
        Channel::new(synapse, population.size as usize, membrane, scene.time_step, old)
    };
    wanted.into_values().map(open).collect()
}

fn poisson_drives(
    scene: &ValidScene,
    population: &Population,
    channels: &[Channel],
    old: &[PoissonDrive],
) -> Vec<PoissonDrive> {
    let mut inputs = Vec::new();
    let mut candidates = Vec::new();
    for input in &population.inputs {
        if let Input::Poisson { rate, synapse, weight, .. } = *input {
            inputs.push((input, scene.time_step.events_at(rate), synapse, weight as f32));
            candidates.push(Candidate { id: input.id(), family: "poisson".into() });
        }
    }
    let identities: Vec<_> = old.iter().map(|drive| &drive.identity).collect();
    let matches = identity::assign(&identities, &candidates, |o, n| old[o].input == *inputs[n].0);

    let mut drives = Vec::new();
    for ((input, mean, synapse, weight), (identity, earlier)) in inputs.into_iter().zip(matches) {
        let fresh = || Stream::new(scene.seed, &["input", population.identity(), &identity.name]);
        drives.push(PoissonDrive {
            arrivals: earlier.map_or_else(|| Arrivals::new(fresh()), |at| old[at].arrivals.clone()),
            identity,
            input: input.clone(),
            channel: channel_of(channels, synapse),
            weight,
            mean,
            table: PoissonDrive::table_for(mean),
        });
    }
    drives
}
