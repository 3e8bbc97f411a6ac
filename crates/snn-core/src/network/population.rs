//! A population while it runs.

use super::channel::{self, Channel};
use super::current::InjectedCurrent;
use super::drive::Drives;
use super::soma::{Blueprint, Somas};
use super::source::{ListedSpikes, RandomSpikes};
use crate::scene::{Input, Model, Population, Synapse, ValidScene};
use crate::time::Steps;

#[derive(Debug, Clone)]
pub(super) struct Cells {
    /// The scene-wide number of its first member.
    pub first: u32,
    /// The members that fired in the last step, in order.
    pub fired: Vec<u32>,
    pub channels: Vec<Channel>,
    forced: Vec<u32>,
    kind: Kind,
}

#[derive(Debug, Clone)]
enum Kind {
    Neurons(Box<Neurons>),
    Listed(ListedSpikes),
    Random(RandomSpikes),
}

#[derive(Debug, Clone)]
struct Neurons {
    somas: Somas,
    current: InjectedCurrent,
    drives: Drives,
}

impl Cells {
    /// `incoming` lists the synapses of the projections that end here.
    pub fn new(
        scene: &ValidScene,
        population: &Population,
        incoming: Vec<Synapse>,
        first: u32,
        now: Steps,
        old: Option<Self>,
    ) -> Self {
        let (old_channels, mut forced, old) =
            old.map(|old| (old.channels, old.forced, Some(old.kind))).unwrap_or_default();
        forced.retain(|&member| member < population.size);

        let inputs = population.inputs.iter();
        let noise =
            inputs.clone().any(|input| matches!(input, Input::Noise { .. })).then_some(None);
        let wanted =
            incoming.into_iter().chain(inputs.filter_map(Input::synapse)).map(Some).chain(noise);
        let mut channels =
            channel::open(wanted, population.size as usize, scene.time_step, old_channels);

        let kind = match &population.model {
            Model::SpikeTimes { times } => {
                Kind::Listed(ListedSpikes::new(times, scene.time_step, now))
            }
            Model::Poisson { rate } => {
                let old = if let Some(Kind::Random(old)) = old { Some(old) } else { None };
                Kind::Random(RandomSpikes::new(scene, population, rate, old))
            }
            _ => {
                let old = if let Some(Kind::Neurons(old)) = old {
                    Some((old.somas, old.drives))
                } else {
                    None
                };
                let (somas, drives) = old.unzip();
                let (drives, currents) =
                    Drives::new(scene, population, &mut channels, now, &drives.unwrap_or_default());
                let mut current = InjectedCurrent::new(&population.inputs, scene.time_step);
                let blueprint = Blueprint { scene, population, channels: &channels, currents };
                let somas = Somas::new(&blueprint, current.during(now), somas);
                Kind::Neurons(Box::new(Neurons { somas, current, drives }))
            }
        };
        Self { first, fired: Vec::new(), channels, forced, kind }
    }

    pub fn force(&mut self, member: u32) {
        self.forced.push(member);
    }

    /// `index` counts through the model's variables, of which a source has none.
    pub fn variable(&self, index: usize, member: u32) -> f64 {
        match &self.kind {
            Kind::Neurons(neurons) => neurons.somas.variable(index, member as usize),
            _ => f64::NAN,
        }
    }

    /// The spikes up to `end` that are listed or have been asked for.
    pub fn scheduled_spikes(&self, end: Steps) -> f64 {
        let listed =
            if let Kind::Listed(listed) = &self.kind { listed.count_until(end) } else { 0 };
        (listed + self.forced.len()) as f64
    }

    /// Takes the step that ends at `now`.
    pub fn advance(&mut self, now: Steps) {
        let was_forced = !self.forced.is_empty();
        self.fired.clear();
        if was_forced {
            self.fired.append(&mut self.forced);
        }
        match &mut self.kind {
            Kind::Neurons(neurons) => {
                return neurons.advance(now, &mut self.channels, &mut self.fired);
            }
            Kind::Listed(listed) => listed.emit(now, &mut self.fired),
            Kind::Random(random) => random.emit(&mut self.fired),
        }
        if was_forced {
            self.fired.sort_unstable();
        }
    }
}

impl Neurons {
    fn advance(&mut self, now: Steps, channels: &mut [Channel], fired: &mut Vec<u32>) {
        self.drives.drive(channels, true);
        self.somas.advance(now, self.current.during(now - 1), channels, fired);
        channels.iter_mut().for_each(Channel::decay);
        self.drives.drive(channels, false);
    }
}
