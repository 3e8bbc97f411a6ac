//! The lessons' standard neuron, and the sliders that several figures have for it.

use snn_core::scene::Lif;

use crate::Parameter;
use crate::prelude::*;

/// Voltages count from rest.
pub const CELL: Lif =
    Lif { tau_m: 10.0, cm: 0.1, v_rest: 0.0, v_reset: 0.0, v_thresh: 15.0, tau_refrac: 2.0 };

/// A threshold that is never reached.
pub const OUT_OF_REACH: f64 = 1e5;

pub fn current() -> Parameter {
    slider("Current", [0.01, 0.5], 0.01, 0.2).symbol("I").unit("nA").ink(Ink::Current)
}

pub fn resistance() -> Parameter {
    slider("Resistance", [20.0, 200.0], 5.0, 100.0).symbol("R").unit("MΩ").ink(Ink::Time)
}

pub fn capacitance() -> Parameter {
    slider("Capacitance", [0.02, 0.3], 0.01, 0.1).symbol("C").unit("nF").ink(Ink::Time)
}

pub fn time_constant(range: [f64; 2]) -> Parameter {
    slider("Time constant", range, 1.0, CELL.tau_m).symbol("τ").unit("ms").ink(Ink::Time)
}
