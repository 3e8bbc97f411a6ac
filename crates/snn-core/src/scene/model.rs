//! The kinds of neuron and spike source.
//!
//! Each model's parameters are one struct. In a scene it holds a [`Spread`] for each field, and
//! with plain numbers it describes one neuron.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Spread;
use crate::limits::{CAPACITANCE, CONDUCTANCE, DURATION, MAGNITUDE, TIME_CONSTANT};

/// What the members of a population are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Model {
    /// Leaky integrate-and-fire neurons.
    Lif(Lif<Spread>),
    /// Integrate-and-fire neurons without a leak.
    PerfectIntegrator(PerfectIntegrator<Spread>),
    /// Leaky integrate-and-fire neurons that tire.
    AdaptiveLif(AdaptiveLif<Spread>),
    /// Adaptive exponential integrate-and-fire neurons.
    Adex(Adex<Spread>),
    /// Izhikevich's neurons.
    Izhikevich(Izhikevich<Spread>),
    /// Sodium and potassium channels with the squid axon's kinetics.
    HodgkinHuxley(HodgkinHuxley<Spread>),
    /// The same channels with Traub and Miles's faster kinetics.
    TraubMiles(HodgkinHuxley<Spread>),
    /// Sources that fire at listed times.
    SpikeTimes {
        /// A list of times in ms for each source. They are after 0 and round up to a step.
        times: Vec<Vec<f64>>,
    },
    /// Sources that fire independently at random.
    Poisson {
        /// In Hz.
        rate: Spread,
    },
}

/// A parameter's name and what it may be.
#[derive(Debug, Clone)]
pub struct Field {
    /// As in a scene.
    pub name: &'static str,
    /// Both ends included.
    pub allowed: RangeInclusive<f64>,
    /// May be empty.
    pub unit: &'static str,
}

macro_rules! parameters {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $allowed:expr, $unit:literal;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(deny_unknown_fields)]
        pub struct $name<T = f64> {
            $($(#[$field_doc])* pub $field: T,)*
        }

        impl<T> $name<T> {
            pub(crate) fn map<'a, U>(&'a self, f: &mut dyn FnMut(&'a T, Field) -> U) -> $name<U> {
                $name {
                    $($field: f(&self.$field, Field { name: stringify!($field), allowed: $allowed, unit: $unit }),)*
                }
            }
        }

        impl $name {
            /// The same values for every neuron, as a start for giving some a spread.
            pub fn shared(self) -> $name<Spread> {
                self.map(&mut |&value, _| Spread::Same(value))
            }
        }

        impl From<$name> for Model {
            fn from(parameters: $name) -> Self {
                Self::$name(parameters.shared())
            }
        }
    };
}

parameters! {
    /// `cm dv/dt = -cm (v - v_rest) / tau_m + I`, with a threshold and a reset.
    Lif {
        /// Membrane time constant in ms.
        tau_m: TIME_CONSTANT, "ms";
        /// Capacitance in nF.
        cm: CAPACITANCE, "nF";
        /// Where the leak pulls the voltage, in mV.
        v_rest: MAGNITUDE, "mV";
        /// The voltage after a spike, in mV. It is below `v_thresh`.
        v_reset: MAGNITUDE, "mV";
        /// The voltage at which the neuron fires, in mV.
        v_thresh: MAGNITUDE, "mV";
        /// How long it stays at `v_reset`, in ms.
        tau_refrac: DURATION, "ms";
    }
}

parameters! {
    /// `cm dv/dt = I`, with a threshold and a reset.
    PerfectIntegrator {
        /// Capacitance in nF.
        cm: CAPACITANCE, "nF";
        /// The default voltage at the start, in mV.
        v_rest: MAGNITUDE, "mV";
        /// The voltage after a spike, in mV. It is below `v_thresh`.
        v_reset: MAGNITUDE, "mV";
        /// The voltage at which the neuron fires, in mV.
        v_thresh: MAGNITUDE, "mV";
        /// How long it stays at `v_reset`, in ms.
        tau_refrac: DURATION, "ms";
    }
}

parameters! {
    /// A leaky neuron less a current `w`: `tau_w dw/dt = a (v - v_rest) - w`, and a spike adds `b`.
    AdaptiveLif {
        /// Membrane time constant in ms.
        tau_m: TIME_CONSTANT, "ms";
        /// Capacitance in nF.
        cm: CAPACITANCE, "nF";
        /// Where the leak pulls the voltage, in mV.
        v_rest: MAGNITUDE, "mV";
        /// The voltage after a spike, in mV. It is below `v_thresh`.
        v_reset: MAGNITUDE, "mV";
        /// The voltage at which the neuron fires, in mV.
        v_thresh: MAGNITUDE, "mV";
        /// How long it stays at `v_reset`, in ms.
        tau_refrac: DURATION, "ms";
        /// How strongly the voltage drives `w`, in µS.
        a: MAGNITUDE, "µS";
        /// What a spike adds to `w`, in nA.
        b: MAGNITUDE, "nA";
        /// The time constant of `w` in ms.
        tau_w: TIME_CONSTANT, "ms";
    }
}

parameters! {
    /// An adaptive neuron with the further current `cm / tau_m · delta_t · exp((v - v_thresh) / delta_t)`
    /// (Brette and Gerstner 2005).
    Adex {
        /// Membrane time constant in ms.
        tau_m: TIME_CONSTANT, "ms";
        /// Capacitance in nF.
        cm: CAPACITANCE, "nF";
        /// Where the leak pulls the voltage, in mV.
        v_rest: MAGNITUDE, "mV";
        /// The voltage after a spike, in mV. It is below `v_spike`.
        v_reset: MAGNITUDE, "mV";
        /// Where the voltage starts to run away, in mV.
        v_thresh: MAGNITUDE, "mV";
        /// How gradually it does so, in mV.
        delta_t: 0.001..=1000.0, "mV";
        /// The voltage at which a spike is counted, in mV.
        v_spike: MAGNITUDE, "mV";
        /// How long it stays at `v_reset`, in ms.
        tau_refrac: DURATION, "ms";
        /// How strongly the voltage drives `w`, in µS.
        a: MAGNITUDE, "µS";
        /// What a spike adds to `w`, in nA.
        b: MAGNITUDE, "nA";
        /// The time constant of `w` in ms.
        tau_w: TIME_CONSTANT, "ms";
    }
}

parameters! {
    /// `dv/dt = 0.04 v² + 5 v + 140 - u + I` and `du/dt = a (b v - u)` (Izhikevich 2003). It fires at
    /// 30 mV. Its capacitance is 1 nF, so the paper's currents are nA.
    Izhikevich {
        /// How fast `u` follows, per ms.
        a: -1.0..=1.0, "per ms";
        /// How strongly the voltage drives `u`.
        b: -100.0..=100.0, "";
        /// The voltage after a spike, in mV.
        c: -1000.0..=29.0, "mV";
        /// What a spike adds to `u`.
        d: MAGNITUDE, "";
    }
}

parameters! {
    /// `cm dv/dt = g_leak (e_leak - v) + g_na m³ h (e_na - v) + g_k n⁴ (e_k - v) + I`. Nothing is reset.
    HodgkinHuxley {
        /// Capacitance in nF.
        cm: CAPACITANCE, "nF";
        /// In µS.
        g_leak: CONDUCTANCE, "µS";
        /// In mV.
        e_leak: MAGNITUDE, "mV";
        /// With every sodium channel open, in µS.
        g_na: CONDUCTANCE, "µS";
        /// In mV.
        e_na: MAGNITUDE, "mV";
        /// With every potassium channel open, in µS.
        g_k: CONDUCTANCE, "µS";
        /// In mV.
        e_k: MAGNITUDE, "mV";
        /// A spike is counted at or above this voltage, in mV.
        v_thresh: MAGNITUDE, "mV";
        /// No further spike is counted for this many ms. It should outlast a spike.
        tau_refrac: DURATION, "ms";
    }
}

impl Lif {
    /// The same neuron with its leak removed.
    pub fn without_leak(self) -> PerfectIntegrator {
        let Self { cm, v_rest, v_reset, v_thresh, tau_refrac, .. } = self;
        PerfectIntegrator { cm, v_rest, v_reset, v_thresh, tau_refrac }
    }

    /// The same neuron with an adaptation current.
    pub fn adapting(self, a: f64, b: f64, tau_w: f64) -> AdaptiveLif {
        let Self { tau_m, cm, v_rest, v_reset, v_thresh, tau_refrac } = self;
        AdaptiveLif { tau_m, cm, v_rest, v_reset, v_thresh, tau_refrac, a, b, tau_w }
    }
}

impl Izhikevich {
    /// The voltage at which it fires, in mV.
    pub const PEAK: f64 = 30.0;
}

impl Model {
    /// Whether its members only emit spikes, and have no voltage.
    pub fn is_source(&self) -> bool {
        self.variables().is_empty()
    }

    /// The names of a neuron's state variables, the voltage first.
    pub fn variables(&self) -> &'static [&'static str] {
        match self {
            Self::Lif(_) | Self::PerfectIntegrator(_) => &["v"],
            Self::AdaptiveLif(_) | Self::Adex(_) => &["v", "w"],
            Self::Izhikevich(_) => &["v", "u"],
            Self::HodgkinHuxley(_) | Self::TraubMiles(_) => &["v", "m", "h", "n"],
            Self::SpikeTimes { .. } | Self::Poisson { .. } => &[],
        }
    }

    /// The voltage at which a spike is counted, or `None` for a source.
    pub fn spike_level(&self) -> Option<&Spread> {
        match self {
            Self::Izhikevich(_) => Some(&Spread::Same(Izhikevich::PEAK)),
            _ => self.parameter("v_spike").or(self.parameter("v_thresh")),
        }
    }

    /// A neuron's parameter by its name.
    pub fn parameter(&self, name: &str) -> Option<&Spread> {
        self.fields().into_iter().find(|(field, _)| field.name == name).map(|(_, spread)| spread)
    }

    /// A neuron's parameters. A source has none.
    pub fn fields(&self) -> Vec<(Field, &Spread)> {
        let mut fields = Vec::new();
        let note = &mut |spread, field| fields.push((field, spread));
        match self {
            Self::Lif(model) => _ = model.map(note),
            Self::PerfectIntegrator(model) => _ = model.map(note),
            Self::AdaptiveLif(model) => _ = model.map(note),
            Self::Adex(model) => _ = model.map(note),
            Self::Izhikevich(model) => _ = model.map(note),
            Self::HodgkinHuxley(model) | Self::TraubMiles(model) => _ = model.map(note),
            Self::SpikeTimes { .. } | Self::Poisson { .. } => {}
        }
        fields
    }
}
