//! A population's cell bodies.
//!
//! Neurons with a linear membrane have an update of their own, which is exact for current synapses.
//! All others are stepped, with their synaptic input averaged over the step.

mod adaptive;
mod gated;
mod izhikevich;
mod linear;
mod refractory;
mod stepped;

use super::channel::Channel;
use super::current::Injection;
use crate::limits::MAGNITUDE;
use crate::random::Stream;
use crate::scene::{Field, Lif, Model, PerfectIntegrator, Population, Spread, ValidScene};
use crate::time::Steps;
use linear::Linear;
use refractory::Refractory;
use stepped::Stepped;

#[derive(Debug, Clone)]
pub(super) struct Somas {
    state: State,
    refractory: Refractory,
    size: usize,
}

#[derive(Debug, Clone)]
enum State {
    Linear(Linear),
    Stepped(Stepped),
}

/// What a population's cell bodies are built from. A list about the neurons has one entry if they
/// are all alike, and otherwise an entry each.
pub(super) struct Blueprint<'a> {
    pub scene: &'a ValidScene,
    pub population: &'a Population,
    pub channels: &'a [Channel],
    /// The constant currents, in nA.
    pub currents: Vec<f64>,
}

impl Blueprint<'_> {
    fn size(&self) -> usize {
        self.population.size as usize
    }

    fn column(&self, spread: &Spread, field: Field) -> Vec<f64> {
        let stream = Stream::new(self.scene.seed, &[field.name, self.population.identity()]);
        spread.values(self.currents.len(), &field.allowed, stream)
    }

    /// Each neuron's voltage at the start, given each one's rest.
    fn initial_voltages(&self, rests: &[f64]) -> Vec<f64> {
        let stream = Stream::new(self.scene.seed, &["v_init", self.population.identity()]);
        match &self.population.v_init {
            Some(v_init) => v_init.values(self.size(), &MAGNITUDE, stream),
            None => (0..self.size()).map(|neuron| *member(rests, neuron)).collect(),
        }
    }
}

/// A neuron's entry in a list that has one for all, or one for each.
#[inline]
fn member<T>(list: &[T], neuron: usize) -> &T {
    &list[neuron.min(list.len() - 1)]
}

/// Draws the parameters of each neuron, or of one if they are all alike.
macro_rules! members {
    ($model:expr, $blueprint:expr) => {{
        let columns = $model.map(&mut |spread, field| $blueprint.column(spread, field));
        (0..$blueprint.currents.len())
            .map(move |neuron| columns.map(&mut |column, _| column[neuron]))
    }};
}

impl State {
    fn new(blueprint: &Blueprint) -> Self {
        let leakless = |PerfectIntegrator { cm, v_rest, v_reset, v_thresh, tau_refrac }| Lif {
            tau_m: f64::INFINITY,
            cm,
            v_rest,
            v_reset,
            v_thresh,
            tau_refrac,
        };
        let linear = |members: Vec<Lif>| Self::Linear(Linear::new(blueprint, members));
        Self::Stepped(match &blueprint.population.model {
            Model::Lif(model) => return linear(members!(model, blueprint).collect()),
            Model::PerfectIntegrator(model) => {
                return linear(members!(model, blueprint).map(leakless).collect());
            }
            Model::AdaptiveLif(model) => {
                adaptive::adapting(blueprint, &Vec::from_iter(members!(model, blueprint)))
            }
            Model::Adex(model) => {
                adaptive::exponential(blueprint, &Vec::from_iter(members!(model, blueprint)))
            }
            Model::Izhikevich(model) => {
                izhikevich::new(blueprint, &Vec::from_iter(members!(model, blueprint)))
            }
            Model::HodgkinHuxley(model) => {
                gated::squid(blueprint, &Vec::from_iter(members!(model, blueprint)))
            }
            Model::TraubMiles(model) => {
                gated::traub_miles(blueprint, &Vec::from_iter(members!(model, blueprint)))
            }
            Model::SpikeTimes { .. } | Model::Poisson { .. } => {
                unreachable!("sources have no cell body")
            }
        })
    }

    fn set_refractory(&mut self, neuron: usize, is_refractory: bool) {
        match self {
            Self::Linear(linear) => linear.set_refractory(neuron, is_refractory),
            Self::Stepped(stepped) => stepped.set_refractory(neuron, is_refractory),
        }
    }
}

impl Somas {
    /// Neurons that `old` already has keep their state, or their voltage if the model is another.
    pub fn new(blueprint: &Blueprint, injection: Injection, old: Option<Self>) -> Self {
        let (size, dt) = (blueprint.size(), blueprint.scene.time_step);
        let periods = blueprint
            .population
            .model
            .fields()
            .into_iter()
            .find(|(field, _)| field.name == "tau_refrac");
        let periods = periods.map_or(vec![0.0], |(field, spread)| blueprint.column(spread, field));
        let mut refractory = Refractory::new(periods.iter().map(|&ms| dt.rounded_up(ms)).collect());
        let mut state = State::new(blueprint);
        if let State::Linear(linear) = &mut state {
            linear.inject(injection);
        }
        if let Some(old) = old {
            let kept = 0..size.min(old.size);
            match (&mut state, &old.state) {
                (State::Linear(new), State::Linear(old)) => new.inherit(old),
                (State::Stepped(new), State::Stepped(old)) if new.names == old.names => {
                    new.inherit(old)
                }
                (State::Linear(new), _) => {
                    kept.for_each(|at| new.set_voltage(at, old.variable(0, at)))
                }
                (State::Stepped(new), _) => {
                    kept.for_each(|at| new.set_voltage(at, old.variable(0, at)))
                }
            }
            refractory.inherit(old.refractory, size, |neuron| state.set_refractory(neuron, true));
        }
        Self { state, refractory, size }
    }

    /// `index` counts through the model's variables.
    pub fn variable(&self, index: usize, neuron: usize) -> f64 {
        match &self.state {
            State::Linear(linear) => linear.voltage(neuron),
            State::Stepped(stepped) => stepped.variable(index, neuron),
        }
    }

    /// Takes the step that ends at `now`. `fired` arrives with the neurons that are told to fire,
    /// and leaves with those that did, in order.
    #[inline]
    pub fn advance(
        &mut self,
        now: Steps,
        injection: Injection,
        channels: &[Channel],
        fired: &mut Vec<u32>,
    ) {
        while let Some(neuron) = self.refractory.next_released(now) {
            self.state.set_refractory(neuron, false);
        }
        let was_forced = !fired.is_empty();
        match &mut self.state {
            State::Linear(linear) => linear.integrate(now, injection, channels, fired),
            State::Stepped(stepped) => stepped.integrate(now, injection, channels, fired),
        }
        if was_forced {
            fired.sort_unstable();
            fired.dedup();
        }
        for &neuron in fired.iter() {
            if let State::Stepped(stepped) = &mut self.state {
                stepped.reset(neuron as usize);
            }
            self.state.set_refractory(neuron as usize, true);
            self.refractory.begin(now, neuron);
        }
    }
}
