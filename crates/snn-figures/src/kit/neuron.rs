//! The lessons' standard neuron, and the sliders that several figures have for it.

use snn_core::scene::{HodgkinHuxley, Lif};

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

pub fn threshold() -> Parameter {
    slider("Threshold", [5.0, 30.0], 1.0, CELL.v_thresh)
        .symbol("V_th")
        .unit("mV")
        .ink(Ink::Threshold)
}

pub fn refractory() -> Parameter {
    slider("Refractory time", [0.0, 20.0], 0.5, CELL.tau_refrac)
        .symbol("t_ref")
        .unit("ms")
        .ink(Ink::Time)
}

/// A neuron with real voltages that never fires, for looking at synapses.
pub const PASSIVE: Lif = Lif { v_rest: -65.0, v_reset: -65.0, v_thresh: OUT_OF_REACH, ..CELL };

/// The squid axon, for a patch of 0.1 nF.
pub const SQUID: HodgkinHuxley = HodgkinHuxley {
    cm: 0.1,
    g_leak: 0.03,
    e_leak: -54.4,
    g_na: 12.0,
    e_na: 50.0,
    g_k: 3.6,
    e_k: -77.0,
    v_thresh: 0.0,
    tau_refrac: 4.0,
};
