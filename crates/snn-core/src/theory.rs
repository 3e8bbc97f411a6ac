//! Closed forms for the leaky integrate-and-fire neuron under a constant current, to set beside
//! simulations. `C dV/dt = I - (V - V_rest) / R`, with `R = tau_m / cm`.

use crate::scene::Lif;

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
}

/// A steady state within this many mV of the threshold counts as at threshold, and never fires.
pub(crate) const AT_THRESHOLD: f64 = 1e-9;
