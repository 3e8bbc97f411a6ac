//! `dv/dt = 0.04 v² + 5 v + 140 - u + I` and `du/dt = a (b v - u)` (Izhikevich 2003), by Euler's
//! method as NEST and Brian2 run it. Only a synaptic conductance relaxes exponentially.

use super::Blueprint;
use super::stepped::{Drive, Firing, Member, Stepped};
use crate::network::lanes::Quad;
use crate::scene::Izhikevich;
use crate::vector::{all, relaxer};

pub(super) fn new(blueprint: &Blueprint, members: &[Izhikevich]) -> Stepped {
    let member = |model: &Izhikevich| Member {
        rest: model.resting_voltage(),
        leak: [0.0; 2],
        firing: Firing { threshold: Izhikevich::PEAK, reset: Some([model.c, model.d]) },
        coefficients: [model.a, model.b],
    };
    let members: Vec<_> = members.iter().map(member).collect();
    Stepped::new(
        blueprint,
        &members,
        |v, &[_, b]| [v, b * v],
        |cells, inputs, fired| cells.sweep(inputs, fired, update),
    )
}

#[inline(always)]
fn update([v, u]: [Quad; 2], &[a, b]: &[Quad; 2], drive: Drive) -> [Quad; 2] {
    let dt = drive.dt;
    let slope =
        (all(0.04) * v + all(5.0)) * v + all(140.0) - u + drive.current - drive.conductance * v;
    [v + relaxer()(dt * drive.free * slope, dt * drive.conductance), u + dt * a * (b * v - u)]
}
