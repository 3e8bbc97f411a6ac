//! Neurons with Hodgkin and Huxley's channels. Each gate `x` of `m`, `h` and `n` obeys
//! `dx/dt = opening(v) (1 - x) - closing(v) x`. The method is exponential Euler.

use super::Blueprint;
use super::stepped::{Drive, Firing, Member, Stepped};
use crate::network::lanes::Quad;
use crate::scene::HodgkinHuxley;
use crate::vector::{all, clamp, exp, exprel};

/// The opening and closing rates of `m`, `h` and `n`, per ms.
type Rates = [[Quad; 2]; 3];

/// The squid axon at 6.3 °C, resting near -65 mV (Hodgkin and Huxley 1952).
pub(super) fn squid(blueprint: &Blueprint, members: &[HodgkinHuxley]) -> Stepped {
    Stepped::new(
        blueprint,
        &tabulate(members, |_| -65.0),
        |v, _| settled(v, squid_rates(v)),
        |cells, inputs, fired| {
            cells.sweep(inputs, fired, |state: [Quad; 4], table, drive| {
                update(state, squid_rates(state[0]), table, drive)
            });
        },
    )
}

/// As in the benchmark of Brette et al. (2007).
pub(super) fn traub_miles(blueprint: &Blueprint, members: &[HodgkinHuxley]) -> Stepped {
    Stepped::new(
        blueprint,
        &tabulate(members, |model| model.e_leak),
        |v, _| settled(v, traub_rates(v)),
        |cells, inputs, fired| {
            cells.sweep(inputs, fired, |state: [Quad; 4], table, drive| {
                update(state, traub_rates(state[0]), table, drive)
            });
        },
    )
}

#[inline(always)]
fn squid_rates(v: Quad) -> Rates {
    let x = clamp(v + all(65.0), -200.0, 300.0);
    [
        [linear_rate(x, 0.1, 25.0, -10.0), exponential_rate(x, 4.0, 0.0, -18.0)],
        [exponential_rate(x, 0.07, 0.0, -20.0), sigmoid_rate(x, 1.0, 30.0, -10.0)],
        [linear_rate(x, 0.01, 10.0, -10.0), exponential_rate(x, 0.125, 0.0, -80.0)],
    ]
}

#[inline(always)]
fn traub_rates(v: Quad) -> Rates {
    let x = clamp(v + all(63.0), -200.0, 300.0);
    [
        [linear_rate(x, 0.32, 13.0, -4.0), linear_rate(x, 0.28, 40.0, 5.0)],
        [exponential_rate(x, 0.128, 17.0, -18.0), sigmoid_rate(x, 4.0, 40.0, -5.0)],
        [linear_rate(x, 0.032, 15.0, -5.0), exponential_rate(x, 0.5, 10.0, -40.0)],
    ]
}

// The three shapes of a rate, each with `y = (x - middle) / width`.

/// `scale |width| y / (exp(y) - 1)`.
#[inline(always)]
fn linear_rate(x: Quad, scale: f32, middle: f32, width: f32) -> Quad {
    all(scale * width.abs()) / exprel((x - all(middle)) * all(1.0 / width))
}

/// `scale exp(y)`.
#[inline(always)]
fn exponential_rate(x: Quad, scale: f32, middle: f32, width: f32) -> Quad {
    all(scale) * exp((x - all(middle)) * all(1.0 / width))
}

/// `scale / (1 + exp(y))`.
#[inline(always)]
fn sigmoid_rate(x: Quad, scale: f32, middle: f32, width: f32) -> Quad {
    all(scale) / (all(1.0) + exponential_rate(x, 1.0, middle, width))
}

fn tabulate(members: &[HodgkinHuxley], rest: fn(&HodgkinHuxley) -> f64) -> Vec<Member<5>> {
    let member = |model: &HodgkinHuxley| Member {
        rest: rest(model),
        leak: [model.g_leak, model.e_leak],
        firing: Firing { threshold: model.v_thresh, reset: None },
        coefficients: [1.0 / model.cm, model.g_na, model.e_na, model.g_k, model.e_k],
    };
    members.iter().map(member).collect()
}

/// The gates as they would be after a long time at `v`.
fn settled(v: Quad, rates: Rates) -> [Quad; 4] {
    let [m, h, n] = rates.map(|[opening, closing]| opening / (opening + closing));
    [v, m, h, n]
}

#[inline(always)]
fn update([v, m, h, n]: [Quad; 4], rates: Rates, table: &[Quad; 5], drive: Drive) -> [Quad; 4] {
    let [per_nanofarad, g_na, e_na, g_k, e_k] = *table;
    let dt = drive.dt;
    // `x` after a step in which its slope fades at `rate`.
    let relax = |x: Quad, slope: Quad, rate: Quad| x + dt * slope * exprel(-dt * rate);
    let gate = |x: Quad, [opening, closing]: [Quad; 2]| {
        // The floor keeps a closed gate's powers clear of the subnormal numbers.
        relax(x, opening - (opening + closing) * x, opening + closing).fast_max(all(1e-7))
    };
    let (sodium, potassium) = (g_na * m * m * m * h, g_k * (n * n) * (n * n));
    let current =
        sodium * (e_na - v) + potassium * (e_k - v) + drive.current - drive.conductance * v;
    let conductance = sodium + potassium + drive.conductance;
    [
        relax(v, current * per_nanofarad, conductance * per_nanofarad),
        gate(m, rates[0]),
        gate(h, rates[1]),
        gate(n, rates[2]),
    ]
}
