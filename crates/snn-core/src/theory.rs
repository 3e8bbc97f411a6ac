//! Closed forms, to set beside simulations.
//!
//! The leaky neuron obeys `C dV/dt = I - (V - V_rest) / R`, with `R = tau_m / cm`.

use std::f64::consts::PI;

use crate::scene::{Adex, Izhikevich, Lif};

impl Lif {
    /// The membrane's resistance in MΩ.
    pub fn resistance(&self) -> f64 {
        self.tau_m / self.cm
    }

    /// The voltage that `current` leads to if no threshold intervenes.
    pub fn steady_voltage(&self, current: f64) -> f64 {
        self.v_rest + self.resistance() * current
    }

    /// The voltage `elapsed` ms after it was `start`, with no threshold.
    pub fn voltage_after(&self, start: f64, current: f64, elapsed: f64) -> f64 {
        let steady = self.steady_voltage(current);
        steady + (start - steady) * libm::exp(-elapsed / self.tau_m)
    }

    /// The greatest current that never makes the neuron fire.
    pub fn threshold_current(&self) -> f64 {
        (self.v_thresh - self.v_rest) / self.resistance()
    }

    /// The ms from `start` to the threshold, or `None` if the voltage never gets there.
    pub fn time_to_threshold(&self, start: f64, current: f64) -> Option<f64> {
        let steady = self.steady_voltage(current);
        let excess = steady - self.v_thresh;
        (excess > AT_THRESHOLD).then(|| self.tau_m * libm::log((steady - start) / excess))
    }

    /// The firing rate in Hz.
    pub fn firing_rate(&self, current: f64) -> f64 {
        self.time_to_threshold(self.v_reset, current)
            .map_or(0.0, |charging| 1e3 / (self.tau_refrac + charging))
    }

    /// The voltage above rest, `elapsed` ms after a current of 1 nA began to decay with `tau`.
    pub fn postsynaptic_potential(&self, tau: f64, elapsed: f64) -> f64 {
        let mismatch = (1.0 / self.tau_m - 1.0 / tau) * elapsed;
        let growth = if mismatch.abs() < 1e-9 { 1.0 } else { libm::expm1(mismatch) / mismatch };
        elapsed / self.cm * libm::exp(-elapsed / self.tau_m) * growth
    }

    /// The voltage after one step of Euler's method, which follows the slope at the step's start.
    pub fn euler_step(&self, voltage: f64, current: f64, dt: f64) -> f64 {
        voltage + dt / self.tau_m * (self.steady_voltage(current) - voltage)
    }

    /// The deviation in mV of the free voltage under a white noise current of `sigma` nA.
    pub fn voltage_deviation(&self, sigma: f64) -> f64 {
        sigma / self.cm * (self.tau_m / 2.0).sqrt()
    }

    /// Siegert's firing rate in Hz under white noise. Without a threshold the voltage would have
    /// this `mean` and standard `deviation`.
    pub fn siegert_rate(&self, mean: f64, deviation: f64) -> f64 {
        const PARTS: u32 = 60;
        if deviation < 1e-6 {
            return self.firing_rate((mean - self.v_rest) / self.resistance());
        }
        let [low, high] =
            [self.v_reset, self.v_thresh].map(|v| (v - mean) / (deviation * 2f64.sqrt()));
        if high > 20.0 {
            return 0.0;
        }
        // Simpson's rule, over `asinh` of the usual variable so that its long left side is short.
        let (start, end) = (libm::asinh(low), libm::asinh(high));
        let width = (end - start) / f64::from(PARTS);
        let at = |s: f64| scaled_erfc(-libm::sinh(s)) * libm::cosh(s);
        let part = |s: f64| (at(s) + 4.0 * at(s + width / 2.0) + at(s + width)) * width / 6.0;
        let integral: f64 = (0..PARTS).map(|index| part(start + f64::from(index) * width)).sum();
        1e3 / (self.tau_refrac + self.tau_m * PI.sqrt() * integral)
    }

    /// The rate in Hz at which a sparse network of these neurons with delta synapses drives itself
    /// (Brunel 2000). Each has `(count, mV)` synapses from the network, and `(Hz, mV)` from outside.
    pub fn mean_field_rate(
        &self,
        recurrent: &[(f64, f64)],
        (outside, outside_weight): (f64, f64),
    ) -> f64 {
        let response = |rate: f64| {
            let inputs = recurrent
                .iter()
                .map(|&(count, weight)| (count * rate, weight))
                .chain([(outside, outside_weight)]);
            let per_tau = inputs.map(|(hertz, weight)| (hertz * self.tau_m / 1e3, weight));
            let (mean, power) =
                per_tau.fold((0.0, 0.0), |(mean, power), (n, w)| (mean + n * w, power + n * w * w));
            self.siegert_rate(self.v_rest + mean, (power / 2.0).sqrt())
        };
        let (mut low, mut high) = (0.0, 1e3 / self.tau_refrac.max(0.1));
        for _ in 0..22 {
            let middle = (low + high) / 2.0;
            *(if response(middle) > middle { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

/// `exp(x²) erfc(x)`. For large `x` the factors would overflow and underflow.
fn scaled_erfc(x: f64) -> f64 {
    if x < 20.0 {
        libm::exp(x * x) * libm::erfc(x)
    } else {
        (1.0 - 0.5 / (x * x)) / (x * PI.sqrt())
    }
}

impl Adex {
    /// The `w` at which the voltage stands still.
    pub fn voltage_nullcline(&self, voltage: f64, current: f64) -> f64 {
        let upswing = self.delta_t * libm::exp((voltage - self.v_thresh) / self.delta_t);
        self.cm / self.tau_m * (self.v_rest - voltage + upswing) + current
    }

    /// The `w` at which `w` stands still.
    pub fn adaptation_nullcline(&self, voltage: f64) -> f64 {
        self.a * (voltage - self.v_rest)
    }
}

impl Izhikevich {
    /// The lower voltage at which it can stand still without input, or where it comes nearest to that.
    pub fn resting_voltage(&self) -> f64 {
        let slope = 5.0 - self.b;
        (-slope - (slope * slope - 4.0 * 0.04 * 140.0).max(0.0).sqrt()) / (2.0 * 0.04)
    }
}

/// A steady state within this many mV of the threshold counts as at threshold, and never fires.
pub(crate) const AT_THRESHOLD: f64 = 1e-9;
