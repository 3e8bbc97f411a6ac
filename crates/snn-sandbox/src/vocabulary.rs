//! What the inspector knows of the scene format: its words, their order, and a start for each type.

use snn_plot::Ink::{self, Current, Text, Threshold, Time, Voltage, Weight};

/// A field's key, its label, its unit and ink, and a slider's ends and step.
pub struct Word(
    pub &'static str,
    pub &'static str,
    pub &'static str,
    pub Ink,
    pub Option<[f64; 3]>,
);

const VOLTS: Option<[f64; 3]> = Some([-90.0, 30.0, 0.5]);
const BRIEF: Option<[f64; 3]> = Some([0.5, 100.0, 0.5]);
const LONG: Option<[f64; 3]> = Some([0.0, 500.0, 1.0]);
const SHARE: Option<[f64; 3]> = Some([0.0, 1.0, 0.01]);

/// In the order in which they are shown. A key may follow `owner.` or `type.`, and then wins.
#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    Word("title", "Title", "", Text, None),
    Word("name", "Name", "", Text, None),
    Word("text", "Text", "", Text, None),
    Word("size", "Size", "", Text, Some([1.0, 100.0, 1.0])),
    Word("from", "From", "", Text, None),
    Word("to", "To", "", Text, None),
    Word("population", "Population", "", Text, None),
    Word("projection", "Projection", "", Text, None),
    Word("weight", "Weight", "", Weight, None),
    Word("delay", "Delay", "ms", Time, Some([0.1, 50.0, 0.1])),
    Word("inputs", "Input", "", Text, None),
    Word("model", "Model", "", Text, None),
    Word("synapse", "Synapse", "", Text, None),
    Word("connect", "Pairs", "", Text, None),
    Word("plasticity", "Plasticity", "", Text, None),
    Word("short_term", "Short-term", "", Text, None),
    Word("amplitude", "Current", "nA", Current, Some([-0.5, 1.0, 0.01])),
    Word("times", "Times", "ms", Time, None),
    Word("amplitudes", "Currents", "nA", Current, None),
    Word("start", "Start", "ms", Time, LONG),
    Word("duration", "Duration", "ms", Time, LONG),
    Word("period", "Period", "ms", Time, Some([1.0, 500.0, 1.0])),
    Word("frequency", "Frequency", "Hz", Time, Some([0.0, 100.0, 0.5])),
    Word("phase", "Phase", "degrees", Time, Some([0.0, 360.0, 5.0])),
    Word("rate", "Rate", "Hz", Current, Some([0.0, 200.0, 1.0])),
    Word("noise.sigma", "Deviation over 1 ms", "nA", Current, SHARE),
    Word("tau_m", "Time constant", "ms", Time, BRIEF),
    Word("v_thresh", "Threshold", "mV", Threshold, VOLTS),
    Word("v_rest", "Rest", "mV", Voltage, VOLTS),
    Word("v_reset", "Reset", "mV", Voltage, VOLTS),
    Word("tau_refrac", "Refractory time", "ms", Time, Some([0.0, 20.0, 0.5])),
    Word("cm", "Capacitance", "nF", Text, Some([0.01, 1.0, 0.01])),
    Word("delta_t", "Softness of the threshold", "mV", Threshold, None),
    Word("v_spike", "Peak", "mV", Threshold, VOLTS),
    Word("izhikevich.a", "Pace of recovery, a", "per ms", Time, None),
    Word("izhikevich.b", "Coupling, b", "", Text, None),
    Word("c", "Reset, c", "mV", Voltage, VOLTS),
    Word("d", "Jump of recovery, d", "", Text, None),
    Word("a", "Adaptation by voltage", "µS", Weight, None),
    Word("b", "Adaptation by a spike", "nA", Weight, Some([0.0, 0.2, 0.005])),
    Word("tau_w", "Adaptation lasts", "ms", Time, Some([1.0, 500.0, 1.0])),
    Word("g_leak", "Leak conductance", "µS", Weight, None),
    Word("e_leak", "Leak reversal", "mV", Voltage, VOLTS),
    Word("g_na", "Sodium conductance", "µS", Weight, None),
    Word("e_na", "Sodium reversal", "mV", Voltage, None),
    Word("g_k", "Potassium conductance", "µS", Weight, None),
    Word("e_k", "Potassium reversal", "mV", Voltage, None),
    Word("tau", "Time constant", "ms", Time, BRIEF),
    Word("e_rev", "Reversal", "mV", Voltage, VOLTS),
    Word("p", "Probability", "", Text, SHARE),
    Word("n", "Senders for each", "", Text, None),
    Word("pairs", "Sender and receiver", "", Text, None),
    Word("sigma", "Falls off over", "", Text, None),
    Word("radius", "Radius", "", Text, None),
    Word("wrap", "Edges meet", "", Text, None),
    Word("a_plus", "Growth", "", Weight, None),
    Word("a_minus", "Decay", "", Weight, None),
    Word("tau_plus", "Growth lasts", "ms", Time, BRIEF),
    Word("tau_minus", "Decay lasts", "ms", Time, BRIEF),
    Word("playback.window", "Plots span", "ms", Time, Some([20.0, 2000.0, 10.0])),
    Word("window", "Window", "ms", Time, BRIEF),
    Word("w_max", "Greatest weight", "", Weight, None),
    Word("u", "Share released", "", Weight, SHARE),
    Word("tau_rec", "Refilling", "ms", Time, LONG),
    Word("tau_facil", "Facilitation", "ms", Time, LONG),
    Word("v_init", "First voltage", "mV", Voltage, None),
    Word("key", "Key that fires it", "", Text, None),
    Word("grid", "Grid", "", Text, None),
    Word("columns", "Columns", "", Text, None),
    Word("spacing", "Spacing", "", Text, None),
    Word("neurons", "Neurons, from 0", "", Text, None),
    Word("variable", "Variable", "", Text, None),
    Word("targets", "Receivers, from 0", "", Text, None),
    Word("every", "Sample every", "ms", Time, None),
    Word("seed", "Seed", "", Text, None),
    Word("dt", "Time step", "ms", Time, None),
    Word("playback", "Playback", "", Text, None),
    Word("speed", "Speed, of real time", "", Time, None),
    Word("at", "Place", "px", Text, None),
    Word("id", "Id, for edits", "", Text, None),
];

/// The fields that an owner, or an object of a type, may leave out.
pub fn optional(owner: &str, kind: &str) -> &'static [&'static str] {
    match (owner, kind) {
        ("", _) => &["title"],
        ("populations", _) => &["inputs", "v_init", "key", "grid", "id"],
        ("projections", _) => &["plasticity", "short_term"],
        ("inputs", "pulse") => &["period", "id"],
        ("inputs", _) => &["id"],
        ("connect", "distance") => &["sigma", "radius"],
        ("probes", "voltage") => &["neurons", "variable"],
        ("probes", "weight") => &["targets"],
        _ => &[],
    }
}

/// A type, its label, and the fields that it starts with. `none` removes the object, and `on`
/// is for one that has no type.
pub type Template = (&'static str, &'static str, &'static str);

macro_rules! leaky {
    ($more:literal) => {
        concat!(r#""tau_m": 10, "cm": 0.1, "v_rest": -65, "v_reset": -70, "v_thresh": -50, "tau_refrac": 2"#, $more)
    };
}

#[rustfmt::skip]
pub fn templates(owner: &str) -> &'static [Template] {
    match owner {
        "model" => &[
            ("lif", "Leaky (LIF)", leaky!("")),
            ("perfect_integrator", "Perfect integrator", r#""cm": 0.1, "v_rest": -65, "v_reset": -70, "v_thresh": -50, "tau_refrac": 2"#),
            ("adaptive_lif", "Adaptive", leaky!(r#", "a": 0, "b": 0.02, "tau_w": 100"#)),
            ("adex", "Adaptive exponential", leaky!(r#", "a": 0, "b": 0.02, "tau_w": 100, "delta_t": 2, "v_spike": -30"#)),
            ("izhikevich", "Izhikevich", r#""a": 0.02, "b": 0.2, "c": -65, "d": 8"#),
            ("hodgkin_huxley", "Hodgkin-Huxley", r#""cm": 0.02, "g_leak": 0.006, "e_leak": -54.4, "g_na": 2.4, "e_na": 50, "g_k": 0.72, "e_k": -77, "v_thresh": 0, "tau_refrac": 3"#),
            ("traub_miles", "Traub-Miles", r#""cm": 0.2, "g_leak": 0.01, "e_leak": -65, "g_na": 20, "e_na": 50, "g_k": 6, "e_k": -90, "v_thresh": -20, "tau_refrac": 3"#),
            ("poisson", "Poisson source", r#""rate": 40"#),
            ("spike_times", "Listed spikes", r#""times": []"#),
        ],
        "inputs" => &[
            ("none", "None", ""),
            ("current", "Constant current", r#""amplitude": 0.2"#),
            ("pulse", "Pulses", r#""amplitude": 0.5, "start": 10, "duration": 5, "period": 50"#),
            ("step_current", "Steps", r#""times": [50, 150], "amplitudes": [0.2, 0]"#),
            ("ramp", "Ramp", r#""amplitude": 0.4, "start": 0, "duration": 200"#),
            ("sine", "Sine", r#""amplitude": 0.3, "frequency": 10"#),
            ("noise", "Noise", r#""sigma": 0.2"#),
            ("poisson", "Poisson spikes", r#""rate": 200, "synapse": {"type": "delta"}, "weight": 5"#),
            ("initial_spike", "A spike at time 0", r#""synapse": {"type": "exp_current", "tau": 5}, "weight": 0.5"#),
        ],
        "connect" => &[
            ("all_to_all", "All to all", ""),
            ("one_to_one", "One to one", ""),
            ("random", "At random", r#""p": 0.1"#),
            ("fixed_indegree", "So many for each", r#""n": 1"#),
            ("list", "Listed", r#""pairs": [[0, 0]]"#),
            ("distance", "By distance", r#""p": 1, "radius": 1.5"#),
        ],
        "synapse" => &[
            ("delta", "Jump of voltage", ""),
            ("exp_current", "Decaying current", r#""tau": 5"#),
            ("alpha_current", "Alpha current", r#""tau": 2"#),
            ("exp_conductance", "Conductance", r#""tau": 5, "e_rev": 0"#),
        ],
        "plasticity" => &[("none", "None", ""), ("pair", "STDP, all pairs", ""), ("soft_bound", "STDP, soft bound", "")],
        "short_term" => &[("none", "None", ""), ("on", "Tsodyks-Markram", r#""u": 0.5, "tau_rec": 100"#)],
        "grid" => &[("none", "None", ""), ("on", "In rows", r#""columns": 1"#)],
        _ => &[],
    }
}

/// About the weight of a type of synapse that fires the usual neuron, and its unit.
pub fn strength(synapse: &str) -> (f64, &'static str) {
    match synapse {
        "delta" => (20.0, "mV"),
        "exp_conductance" => (0.016, "µS"),
        "alpha_current" => (0.6, "nA"),
        _ => (0.8, "nA"),
    }
}
