//! Integrate-and-fire neurons: `cm dv/dt = -cm (v - v_rest) / tau_m + I`.
//! No leak is an infinite `tau_m`. Currents are integrated exactly. A conductance counts as a
//! current at the present voltage, and the change then relaxes, which is second order and stable.
//!
//! Voltages are stored relative to the steady state under the injected current. Single precision
//! is then finest where it matters: just below a threshold that the current barely reaches.
//! Without a leak the origin moves with the current instead, in double precision, so that no
//! current is too small to count.
//! A refractory neuron's voltage is NaN, which stays NaN and never reaches the threshold, so the
//! update needs no test for it.

use super::{Blueprint, member};
use crate::network::channel::Channel;
use crate::network::current::Injection;
use crate::network::lanes::{self, FLUSH_PERIOD, Lanes, Quad};
use crate::scene::Lif;
use crate::theory::AT_THRESHOLD;
use crate::time::Steps;
use crate::vector::{all, relaxer};

#[derive(Debug, Clone)]
pub(super) struct Linear {
    members: Vec<Lif>,
    currents: Vec<f64>,
    dt: f64,
    /// The injected current, beyond `currents`, that `origins` allow for.
    level: f64,
    origins: Vec<f64>,
    /// Voltages less their origin.
    offsets: Lanes,
    /// For each four neurons: the share of the offset that leaks away in a step, which near 0 is far more
    /// precise than the share left; the threshold; the mV from each further nA; and the origin.
    coefficients: Vec<[Quad; 4]>,
    /// For each channel and four neurons, its response.
    responses: Vec<Vec<[Quad; 2]>>,
    has_conductances: bool,
    scratch: [Lanes; 2],
}

impl Linear {
    pub fn new(blueprint: &Blueprint, members: Vec<Lif>) -> Self {
        let dt = blueprint.scene.time_step.ms();
        let response = |channel: &Channel| {
            lanes::tabulate(members.len(), |at| {
                channel.response(members[at].tau_m, members[at].cm, dt)
            })
        };
        let initial =
            blueprint.initial_voltages(&Vec::from_iter(members.iter().map(|one| one.v_rest)));
        let mut linear = Self {
            responses: blueprint.channels.iter().map(response).collect(),
            members,
            currents: blueprint.currents.clone(),
            dt,
            level: 0.0,
            origins: Vec::new(),
            offsets: Lanes::default(),
            coefficients: Vec::new(),
            has_conductances: blueprint.channels.iter().any(|channel| channel.e_rev().is_some()),
            scratch: Default::default(),
        };
        linear.settle();
        linear.offsets.resize(initial.len(), f32::NAN);
        initial
            .into_iter()
            .enumerate()
            .for_each(|(neuron, voltage)| linear.set_voltage(neuron, voltage));
        linear
    }

    fn has_leak(&self) -> bool {
        self.members[0].tau_m.is_finite()
    }

    /// Puts the origins where they belong, and returns where they were.
    fn settle(&mut self) -> Vec<f64> {
        let origin = |(model, current): (&Lif, &f64)| {
            if self.has_leak() {
                model.steady_voltage(current + self.level)
            } else {
                model.v_thresh
            }
        };
        let origins = self.members.iter().zip(&self.currents).map(origin).collect();
        let before = std::mem::replace(&mut self.origins, origins);
        self.tabulate();
        before
    }

    fn tabulate(&mut self) {
        self.coefficients = lanes::tabulate(self.members.len(), |at| {
            let model = &self.members[at];
            let gap = model.v_thresh - self.origins[at];
            if !self.has_leak() {
                return [0.0, gap, 0.0, self.origins[at]];
            }
            let leak = -libm::expm1(-self.dt / model.tau_m);
            [
                leak,
                if gap.abs() <= AT_THRESHOLD { AT_THRESHOLD } else { gap },
                leak * model.resistance(),
                self.origins[at],
            ]
        });
    }

    /// Moves the origins if the steady part of the injected current has changed.
    pub fn inject(&mut self, Injection { level, .. }: Injection) {
        if std::mem::replace(&mut self.level, level) != level && self.has_leak() {
            let before = self.settle();
            self.rebase(&before, usize::MAX);
        }
    }

    /// Without a leak: moves the origins by one step's injected charge.
    fn charge(&mut self, injected: f64) {
        const FURTHEST_FROM_THRESHOLD: f64 = 4.0;
        let mut gaps =
            self.members.iter().zip(&self.origins).map(|(model, origin)| model.v_thresh - origin);
        if gaps.any(|gap| gap.abs() > FURTHEST_FROM_THRESHOLD) {
            let before = self.settle();
            self.rebase(&before, usize::MAX);
        }
        for ((origin, model), current) in
            self.origins.iter_mut().zip(&self.members).zip(&self.currents)
        {
            *origin += (current + injected) * self.dt / model.cm;
        }
        self.tabulate();
    }

    /// Makes the first `count` offsets relative to the present origins.
    fn rebase(&mut self, before: &[f64], count: usize) {
        for (neuron, offset) in self.offsets.values_mut().iter_mut().enumerate().take(count) {
            *offset = (f64::from(*offset)
                + (member(before, neuron) - member(&self.origins, neuron)))
                as f32;
        }
    }

    pub fn inherit(&mut self, old: &Self) {
        if !self.has_leak() && !old.has_leak() && self.origins.len() == old.origins.len() {
            let own = std::mem::replace(&mut self.origins, old.origins.clone());
            self.rebase(&own, usize::MAX);
        }
        self.offsets.copy_from(&old.offsets);
        self.rebase(&old.origins, old.offsets.values().len());
    }

    pub fn voltage(&self, neuron: usize) -> f64 {
        let offset = f64::from(self.offsets.values()[neuron]);
        if offset.is_nan() {
            member(&self.members, neuron).v_reset
        } else {
            member(&self.origins, neuron) + offset
        }
    }

    #[inline]
    pub fn set_voltage(&mut self, neuron: usize, voltage: f64) {
        self.offsets.values_mut()[neuron] = (voltage - member(&self.origins, neuron)) as f32;
    }

    #[inline]
    pub fn set_refractory(&mut self, neuron: usize, is_refractory: bool) {
        let voltage = if is_refractory { f64::NAN } else { member(&self.members, neuron).v_reset };
        self.set_voltage(neuron, voltage);
    }

    #[inline]
    pub fn integrate(
        &mut self,
        now: Steps,
        injection: Injection,
        channels: &[Channel],
        fired: &mut Vec<u32>,
    ) {
        self.inject(injection);
        if !self.has_leak() {
            self.charge(injection.level + injection.varying);
        }
        fired.retain(|&neuron| !self.offsets.values()[neuron as usize].is_nan());
        if now.is_multiple_of(FLUSH_PERIOD.into()) {
            self.offsets.scale_and_flush(1.0);
        }
        let is_plain = self.members.len() == 1 && (injection.varying == 0.0 || !self.has_leak());
        if !(is_plain && self.update_directly(channels, fired)) {
            self.update_through_sums(all(injection.varying as f32), channels, fired);
        }
    }

    /// The usual case: neurons that are alike, and few enough terms for their factors to stay in
    /// registers. Says whether this is that case.
    #[inline]
    fn update_directly(&mut self, channels: &[Channel], fired: &mut Vec<u32>) -> bool {
        let [leak, threshold, _, origin] = self.coefficients[0];
        let mut terms: [(&[Quad], [Quad; 2]); 3] = Default::default();
        let (mut count, mut has_jumps) = (0, false);
        for (channel, responses) in channels.iter().zip(&self.responses) {
            channel.terms(|values, shares| {
                terms[count.min(2)] =
                    (values.quads(), factors(channel, responses[0], shares, origin));
                has_jumps |= channel.is_jump();
                count += 1;
            });
        }
        let offsets = self.offsets.quads_mut();
        let [(a, [to_a, shunt_a]), (b, [to_b, shunt_b]), (c, [to_c, _])] = terms;
        let threshold = move |_| threshold;
        match (count, self.has_conductances) {
            (0, _) => update::<0, 4>(offsets, [], fired, threshold, move |_, v, []| v - leak * v),
            (1, false) => update::<1, 4>(offsets, [a], fired, threshold, move |_, v, [a]| {
                v + (a * to_a - leak * v)
            }),
            (2, false) => update::<2, 4>(offsets, [a, b], fired, threshold, move |_, v, [a, b]| {
                v + (a * to_a - leak * v + b * to_b)
            }),
            (3, false) => {
                update::<3, 2>(offsets, [a, b, c], fired, threshold, move |_, v, [a, b, c]| {
                    v + (a * to_a - leak * v + b * to_b + c * to_c)
                })
            }
            (1 | 2, true) if !has_jumps => {
                let shunted = shunter();
                update::<2, 4>(
                    offsets,
                    [a, if count == 2 { b } else { a }],
                    fired,
                    threshold,
                    move |_, v, [a, b]| {
                        shunted(v, a * to_a + b * to_b, leak, a * shunt_a + b * shunt_b)
                    },
                );
            }
            _ => return false,
        }
        true
    }

    /// Any case: the terms are summed first.
    fn update_through_sums(&mut self, varying: Quad, channels: &[Channel], fired: &mut Vec<u32>) {
        let table = &self.coefficients[..];
        self.scratch.iter_mut().for_each(|sum| sum.clear_to(self.offsets.values().len()));
        let [pushes, shunts] = self.scratch.each_mut().map(Lanes::quads_mut);
        let mut jumps = None;
        for (channel, responses) in channels.iter().zip(&self.responses) {
            channel.terms(|values, shares| {
                if channel.is_jump() {
                    return jumps = Some(values.quads());
                }
                for (quad, &values) in values.quads().iter().enumerate() {
                    let [push, shunt] =
                        factors(channel, *member(responses, quad), shares, member(table, quad)[3]);
                    pushes[quad] += values * push;
                    shunts[quad] += values * shunt;
                }
            });
        }
        let shunted = shunter();
        let threshold = |quad| member(table, quad)[1];
        update::<2, 1>(
            self.offsets.quads_mut(),
            [pushes, shunts],
            fired,
            threshold,
            |quad, v, [push, shunt]| {
                let [leak, _, gain, _] = *member(table, quad);
                shunted(v, push + gain * varying, leak, shunt)
                    + jumps.map_or(Quad::ZERO, |jumps| jumps[quad])
            },
        );
    }
}

/// What a unit of a stored array adds to the offset in a step, and what share of it it takes away.
#[inline(always)]
fn factors(
    channel: &Channel,
    response: [Quad; 2],
    [level, rise]: [f32; 2],
    origin: Quad,
) -> [Quad; 2] {
    let per_nanoamp = response[0] * level + response[1] * rise;
    channel.e_rev().map_or([per_nanoamp, Quad::ZERO], |e_rev| {
        [per_nanoamp * (all(e_rev as f32) - origin), per_nanoamp]
    })
}

/// A function from an offset, a push, the leak and a shunt to the next offset.
#[inline(always)]
fn shunter() -> impl Fn(Quad, Quad, Quad, Quad) -> Quad + Copy {
    let relaxed = relaxer();
    move |offset, push, leak, shunt| offset + relaxed(push - (leak + shunt) * offset, shunt)
}

/// Replaces each quad of offsets by `next` of its index, itself and its terms, and finds the
/// spikes. `GROUP` quads share one test of the threshold.
#[inline(always)]
fn update<const N: usize, const GROUP: usize>(
    offsets: &mut [Quad],
    terms: [&[Quad]; N],
    fired: &mut Vec<u32>,
    threshold: impl Fn(usize) -> Quad + Copy,
    next: impl Fn(usize, Quad, [Quad; N]) -> Quad + Copy,
) {
    let (groups, terms) =
        (offsets.as_chunks_mut::<GROUP>().0, terms.map(|term| term.as_chunks::<GROUP>().0));
    let mut first = 0;
    while let Some(group) = update_until_spike(groups, &terms, first, threshold, next) {
        for (quad, offsets) in (group * GROUP..).zip(groups[group]) {
            lanes::push_neurons(offsets.simd_ge(threshold(quad)), quad, fired);
        }
        first = group + 1;
    }
}

/// The engine's inner loop. It makes no calls, so its constants stay in registers.
#[inline(never)]
fn update_until_spike<const N: usize, const GROUP: usize>(
    groups: &mut [[Quad; GROUP]],
    terms: &[&[[Quad; GROUP]]; N],
    first: usize,
    threshold: impl Fn(usize) -> Quad,
    next: impl Fn(usize, Quad, [Quad; N]) -> Quad,
) -> Option<usize> {
    let groups = &mut groups[first..];
    let terms = terms.map(|term| &term[first..][..groups.len()]);
    for group in 0..groups.len() {
        let mut reached = Quad::ZERO;
        for at in 0..GROUP {
            let quad = (first + group) * GROUP + at;
            groups[group][at] = next(quad, groups[group][at], terms.map(|term| term[group][at]));
            reached |= groups[group][at].simd_ge(threshold(quad));
        }
        if reached.any() {
            return Some(first + group);
        }
    }
    None
}
