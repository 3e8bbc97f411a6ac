//! One run of a sweep.

use snn_core::statistics::{cv, intervals, mean_and_deviation};
use snn_core::{Network, Result, Scene};
use snn_plot::Readout;

use super::{Knob, Plan, Subject, json_of};
use crate::{Effect, File, Pace, Request, Session, Setup, Value, describe};

/// A scene's intervals are measured in this many neurons of each population.
const WATCHED: usize = 100;

pub enum Trial {
    Figure {
        session: Box<Session>,
        left: f64,
    },
    /// For each population, its spikes and the trains of its first neurons.
    Scene {
        network: Box<Network>,
        end: f64,
        spikes: Vec<(f64, Vec<Vec<f64>>)>,
    },
}

pub(super) fn varied(text: &str, knob: &Knob, value: f64) -> Result<Scene> {
    let mut scene = json_of(text)?;
    if let Some(field) = scene.pointer_mut(&knob.key) {
        *field = if knob.is_whole { (value as i64).into() } else { value.into() };
    }
    Scene::from_value(scene)
}

impl Trial {
    /// `run` counts on from the subject's own seed.
    pub fn new(plan: &Plan, knob: &Knob, value: f64, run: u32) -> Result<Self> {
        match &plan.subject {
            Subject::Figure(name, setup) => {
                let mut setup = Setup { seed: setup.seed.wrapping_add(run), ..setup.clone() };
                setup.values.insert(knob.key.clone(), Value::Number(value));
                let mut session = Session::open(name, &setup, None)?;
                let pace = describe(name)?.about.clock.map(|clock| clock.pace);
                if pace == Some(Pace::Task) {
                    // A task that waits to be started is, by its first button.
                    let mut request =
                        Request { setup, size: session.size(), ratio: 1.0, ..Request::default() };
                    let (_, frame) = session.frame(&request, &mut || true)?;
                    let first = frame
                        .actions
                        .first()
                        .filter(|action| frame.is_finished && action.effect == Effect::Press);
                    request.pressed = first.map(|action| action.label.into());
                    session.frame(&request, &mut || true)?;
                }
                let left = match pace {
                    Some(Pace::Job | Pace::Task) => 1e12,
                    Some(Pace::Live) => plan.ms,
                    _ => 0.0,
                };
                Ok(Self::Figure { session: Box::new(session), left })
            }
            Subject::Scene(text) => {
                let mut scene = varied(text, knob, value)?;
                (scene.seed, scene.probes) = (scene.seed.wrapping_add(run.into()), Vec::new());
                let spikes = scene
                    .populations
                    .iter()
                    .map(|one| (0.0, vec![Vec::new(); WATCHED.min(one.size as usize)]))
                    .collect();
                Ok(Self::Scene { network: Box::new(Network::new(scene)?), end: plan.ms, spikes })
            }
        }
    }

    pub fn wants(&self) -> Vec<String> {
        if let Self::Figure { session, .. } = self { session.wants() } else { Vec::new() }
    }

    pub fn supply(&mut self, files: &[File]) -> Result<()> {
        if let Self::Figure { session, .. } = self { session.supply(files) } else { Ok(()) }
    }

    /// Does a slice of work, and gives the read-outs when that was the last.
    pub fn advance(&mut self) -> Result<Option<Vec<Readout>>> {
        match self {
            Self::Figure { session, left } => {
                *left -= session.advance(*left, &mut || false)?;
                let is_over = (*left < 1e-9 || session.is_finished()) && session.wants().is_empty();
                is_over.then(|| Ok(session.picture()?.readouts)).transpose()
            }
            Self::Scene { network, end, spikes } => {
                let slice = (*end - network.time()).min(100.0 * network.scene().dt);
                for (time, mut neuron) in network.run(slice, true)?.iter() {
                    for (population, (count, trains)) in
                        network.scene().populations.iter().zip(&mut *spikes)
                    {
                        if neuron < population.size {
                            *count += 1.0;
                            trains
                                .get_mut(neuron as usize)
                                .into_iter()
                                .for_each(|train| train.push(time));
                            break;
                        }
                        neuron -= population.size;
                    }
                }
                Ok((*end - network.time() < network.scene().dt).then(|| measures(network, spikes)))
            }
        }
    }
}

fn measures(network: &Network, spikes: &[(f64, Vec<Vec<f64>>)]) -> Vec<Readout> {
    let mut readouts = Vec::new();
    for (population, (count, trains)) in network.scene().populations.iter().zip(spikes) {
        let rate = (network.time() > 0.0)
            .then(|| 1e3 * count / (network.time() * f64::from(population.size)));
        let variations = Vec::from_iter(trains.iter().filter_map(|train| cv(&intervals(train))));
        let variation =
            mean_and_deviation(&variations).map(|(mean, _)| mean).or(variations.first().copied());
        for (what, value, unit) in [("rate", rate, "Hz"), ("CV", variation, "")] {
            readouts.push(Readout {
                label: format!("{what} of {}", population.name),
                value,
                decimals: 2,
                unit: unit.into(),
            });
        }
    }
    readouts
}
