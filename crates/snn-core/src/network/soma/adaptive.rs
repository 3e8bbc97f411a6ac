//! Leaky neurons with adaptation and, for AdEx, an exponential upswing:
//!
//! ```text
//! cm dv/dt    = g_leak (v_rest - v) + g_leak delta_t exp((v - v_thresh) / delta_t) - w + I
//! tau_w dw/dt = a (v - v_rest) - w
//! ```
//!
//! What is linear in `v` relaxes exponentially, so no conductance makes a step unstable. The rest
//! is taken at the middle of the step, which makes the method second order.

use super::Blueprint;
use super::stepped::{Drive, Firing, Member, Stepped};
use crate::network::lanes::Quad;
use crate::scene::{AdaptiveLif, Adex};
use crate::vector::{all, exp, relaxer};

const COEFFICIENTS: usize = 8;

pub(super) fn adapting(blueprint: &Blueprint, members: &[AdaptiveLif]) -> Stepped {
    let members = tabulate(blueprint, members.iter().copied().map(sharp));
    Stepped::new(blueprint, &members, unadapted, |cells, inputs, fired| {
        cells.sweep(inputs, fired, update::<false>)
    })
}

pub(super) fn exponential(blueprint: &Blueprint, members: &[Adex]) -> Stepped {
    let members = tabulate(blueprint, members.iter().copied());
    Stepped::new(blueprint, &members, unadapted, |cells, inputs, fired| {
        cells.sweep(inputs, fired, update::<true>)
    })
}

/// As an AdEx neuron whose upswing is never used.
fn sharp(model: AdaptiveLif) -> Adex {
    let AdaptiveLif { tau_m, cm, v_rest, v_reset, v_thresh, tau_refrac, a, b, tau_w } = model;
    Adex {
        tau_m,
        cm,
        v_rest,
        v_reset,
        v_thresh,
        delta_t: 1.0,
        v_spike: v_thresh,
        tau_refrac,
        a,
        b,
        tau_w,
    }
}

fn unadapted(v: Quad, _: &[Quad; COEFFICIENTS]) -> [Quad; 2] {
    [v, Quad::ZERO]
}

fn tabulate(
    blueprint: &Blueprint,
    members: impl Iterator<Item = Adex>,
) -> Vec<Member<COEFFICIENTS>> {
    let dt = blueprint.scene.time_step.ms();
    let member = |model: Adex| {
        let g_leak = model.cm / model.tau_m;
        Member {
            rest: model.v_rest,
            leak: [g_leak, model.v_rest],
            firing: Firing { threshold: model.v_spike, reset: Some([model.v_reset, model.b]) },
            coefficients: [
                dt / model.cm,
                model.v_rest,
                model.a,
                -libm::expm1(-dt / model.tau_w),
                model.v_spike,
                model.v_thresh,
                1.0 / model.delta_t,
                g_leak * model.delta_t,
            ],
        }
    };
    members.map(member).collect()
}

#[inline(always)]
fn update<const RUNS_AWAY: bool>(
    [v, w]: [Quad; 2],
    table: &[Quad; COEFFICIENTS],
    drive: Drive,
) -> [Quad; 2] {
    let [per_nanoamp, v_rest, a, w_share, v_spike, v_thresh, steepness, upswing] = *table;
    let linear = drive.current - drive.conductance * v;
    let step_in_taus = per_nanoamp * drive.conductance;
    let gain = per_nanoamp * drive.free;
    let spiking = |v: Quad| {
        if RUNS_AWAY {
            upswing * exp(((v - v_thresh) * steepness).fast_min(all(25.0)))
        } else {
            Quad::ZERO
        }
    };
    let w_change = |v: Quad| w_share * (a * (v - v_rest) - w);
    let (half, relaxed) = (all(0.5), relaxer());
    let v_middle = v + relaxed(half * gain * (linear + spiking(v) - w), half * step_in_taus);
    let v_middle = v_middle.fast_min(v_spike).fast_max(all(-super::stepped::FURTHEST));
    let w_middle = w + half * w_change(v);
    [
        v + relaxed(gain * (linear + spiking(v_middle) - w_middle), step_in_taus),
        w + w_change(v_middle),
    ]
}
