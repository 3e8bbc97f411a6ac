//! Neurons whose equations are stepped. This holds what all such models share; each model gives
//! the update of four neurons.

use super::{Blueprint, member};
use crate::network::channel::Channel;
use crate::network::current::Injection;
use crate::network::lanes::{self, FLUSH_PERIOD, Lanes, Quad};
use crate::time::Steps;
use crate::vector::{all, clamp};

/// Variables stay within this, so that no model's arithmetic can overflow.
pub(super) const FURTHEST: f32 = 1e7;

/// What drives four neurons during a step. The current at a voltage `v` is
/// `current - conductance · v`, and includes the leak's.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    pub current: Quad,
    pub conductance: Quad,
    /// 0 for a refractory neuron, and otherwise 1.
    pub free: Quad,
    pub dt: Quad,
}

/// What happens when a neuron fires.
#[derive(Debug, Clone, Copy)]
pub(super) struct Firing {
    pub threshold: f64,
    /// The new voltage, and what is added to the second variable. Without it the model makes its
    /// own spikes, and being refractory only stops them from being counted.
    pub reset: Option<[f64; 2]>,
}

/// One neuron of a model with `K` coefficients.
pub(super) struct Member<const K: usize> {
    pub rest: f64,
    /// The leak's conductance, and the voltage that it pulls towards.
    pub leak: [f64; 2],
    pub firing: Firing,
    pub coefficients: [f64; K],
}

/// A population's input in one step, less the constant part.
pub(super) struct Inputs<'a> {
    injected: f32,
    /// Stored arrays, each with the nA and µS that a unit of it gives.
    terms: &'a [(&'a [Quad], [Quad; 2])],
    jumps: Option<&'a [Quad]>,
}

/// A model's whole step: [`Stepped::sweep`] with its update.
type Sweep = fn(&mut Stepped, &Inputs, &mut Vec<u32>);

#[derive(Debug, Clone)]
pub(super) struct Stepped {
    pub names: &'static [&'static str],
    variables: Vec<Lanes>,
    /// 0 for refractory neurons and for padding.
    free: Lanes,
    firing: Vec<Firing>,
    /// For each four neurons: the threshold, and the constant current and conductance.
    common: Vec<[Quad; 3]>,
    /// For each four neurons, the model's own.
    coefficients: Vec<Quad>,
    /// For each channel, the factors that give its mean over a step.
    means: Vec<[f32; 2]>,
    dt: f32,
    sweep: Sweep,
}

impl Stepped {
    /// `start` gives the variables from the voltages and coefficients.
    pub fn new<const V: usize, const K: usize>(
        blueprint: &Blueprint,
        members: &[Member<K>],
        start: fn(Quad, &[Quad; K]) -> [Quad; V],
        sweep: Sweep,
    ) -> Self {
        let dt = blueprint.scene.time_step.ms();
        let table = lanes::tabulate(members.len(), |at| members[at].coefficients);
        let mut variables = vec![Lanes::zeros(blueprint.size()); V];
        let initial =
            blueprint.initial_voltages(&Vec::from_iter(members.iter().map(|one| one.rest)));
        variables[0].values_mut().iter_mut().zip(initial).for_each(|(slot, v)| *slot = v as f32);
        for quad in 0..variables[0].quads().len() {
            let state = start(variables[0].quads()[quad], member(&table, quad));
            variables
                .iter_mut()
                .zip(state)
                .for_each(|(lanes, values)| lanes.quads_mut()[quad] = values);
        }
        let mut free = Lanes::zeros(blueprint.size());
        free.values_mut().fill(1.0);
        // A membrane with no leak and a capacitance of `dt` gains a current's mean.
        let mean =
            |channel: &Channel| channel.response(f64::INFINITY, dt, dt).map(|factor| factor as f32);
        Self {
            names: blueprint.population.model.variables(),
            variables,
            free,
            firing: members.iter().map(|one| one.firing).collect(),
            common: lanes::tabulate(members.len(), |at| {
                let Member { leak: [g_leak, e_leak], firing, .. } = members[at];
                [firing.threshold, blueprint.currents[at] + g_leak * e_leak, g_leak]
            }),
            coefficients: table.into_flattened(),
            means: blueprint.channels.iter().map(mean).collect(),
            dt: dt as f32,
            sweep,
        }
    }

    pub fn inherit(&mut self, old: &Self) {
        self.variables.iter_mut().zip(&old.variables).for_each(|(new, old)| new.copy_from(old));
    }

    pub fn variable(&self, index: usize, neuron: usize) -> f64 {
        self.variables[index].values()[neuron].into()
    }

    pub fn set_voltage(&mut self, neuron: usize, voltage: f64) {
        self.variables[0].values_mut()[neuron] = (voltage as f32).clamp(-FURTHEST, FURTHEST);
    }

    pub fn set_refractory(&mut self, neuron: usize, is_refractory: bool) {
        self.free.values_mut()[neuron] = f32::from(!is_refractory);
    }

    pub fn reset(&mut self, neuron: usize) {
        if let Some([voltage, increment]) = member(&self.firing, neuron).reset {
            self.set_voltage(neuron, voltage);
            if let Some(second) = self.variables.get_mut(1) {
                second.values_mut()[neuron] += increment as f32;
            }
        }
    }

    pub fn integrate(
        &mut self,
        now: Steps,
        injection: Injection,
        channels: &[Channel],
        fired: &mut Vec<u32>,
    ) {
        fired.retain(|&neuron| self.free.values()[neuron as usize] != 0.0);
        if now.is_multiple_of(FLUSH_PERIOD.into()) {
            self.variables.iter_mut().for_each(|lanes| _ = lanes.scale_and_flush(1.0));
        }
        let (mut terms, mut jumps) = (Vec::new(), None);
        for (channel, mean) in channels.iter().zip(&self.means) {
            channel.terms(|values, [level, rise]| {
                let factor = level * mean[0] + rise * mean[1];
                let factors = match channel.e_rev() {
                    _ if channel.is_jump() => return jumps = Some(values.quads()),
                    Some(e_rev) => [factor * e_rev as f32, factor],
                    None => [factor, 0.0],
                };
                terms.push((values.quads(), factors.map(all)));
            });
        }
        let injected = (injection.level + injection.varying) as f32;
        (self.sweep)(self, &Inputs { injected, terms: &terms, jumps }, fired);
    }

    /// Applies a model's `update` to every neuron, and finds the spikes.
    #[inline(always)]
    pub fn sweep<const V: usize, const K: usize>(
        &mut self,
        inputs: &Inputs,
        fired: &mut Vec<u32>,
        update: impl Fn([Quad; V], &[Quad; K], Drive) -> [Quad; V],
    ) {
        let holds_voltage = self.firing[0].reset.is_some();
        let (tables, _) = self.coefficients.as_chunks::<K>();
        let mut variables = self.variables.iter_mut().map(Lanes::quads_mut);
        let mut variables: [_; V] = std::array::from_fn(|_| variables.next().unwrap_or_default());
        for (quad, &free) in
            self.free.quads().iter().enumerate().take(self.free.values().len().div_ceil(4))
        {
            let [threshold, mut current, mut conductance] = *member(&self.common, quad);
            current += all(inputs.injected);
            for &(values, [to_current, to_conductance]) in inputs.terms {
                current += values[quad] * to_current;
                conductance += values[quad] * to_conductance;
            }
            let drive = Drive { current, conductance, free, dt: all(self.dt) };
            let mut state =
                update(std::array::from_fn(|at| variables[at][quad]), member(tables, quad), drive);
            if let Some(jumps) = inputs.jumps {
                state[0] += if holds_voltage { jumps[quad] * free } else { jumps[quad] };
            }
            for (stored, values) in variables.iter_mut().zip(state) {
                stored[quad] = clamp(values, -FURTHEST, FURTHEST);
            }
            lanes::push_neurons(
                state[0].simd_ge(threshold) & free.simd_gt(Quad::ZERO),
                quad,
                fired,
            );
        }
    }
}
