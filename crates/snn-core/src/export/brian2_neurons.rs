//! A scene's populations in Brian2.

use super::script::{Script, list, noise, numbers, steady, synapses_onto, values, waveform};
use crate::limits::{DURATION, MAGNITUDE};
use crate::scene::{Input, Model, Population, Synapse, ValidScene};
use crate::{Error, Result};

/// Above this, a source that fires at most once in a step is no longer like a Poisson process.
const MOST_SPIKES_PER_STEP: f64 = 0.1;

const LEAK: &str = "c_m / tau_m * (v_rest - v)";
const CHANNELS: &str = "dv/dt = (g_leak * (e_leak - v) + g_na * m**3 * h * (e_na - v) + g_k * n**4 * (e_k - v) + I) / c_m : volt";
/// Each gate's rates of opening and closing, per ms.
type Gates = [[&'static str; 3]; 3];
const SQUID: Gates = [
    ["m", "1 / exprel((-40 - v/mV) / 10)", "4 * exp((-65 - v/mV) / 18)"],
    ["h", "0.07 * exp((-65 - v/mV) / 20)", "1 / (1 + exp((-35 - v/mV) / 10))"],
    ["n", "0.1 / exprel((-55 - v/mV) / 10)", "0.125 * exp((-65 - v/mV) / 80)"],
];
const TRAUB_MILES: Gates = [
    ["m", "1.28 / exprel((-50 - v/mV) / 4)", "1.4 / exprel((v/mV + 23) / 5)"],
    ["h", "0.128 * exp((-46 - v/mV) / 18)", "4 / (1 + exp((-23 - v/mV) / 5))"],
    ["n", "0.16 / exprel((-48 - v/mV) / 5)", "0.5 * exp((-53 - v/mV) / 40)"],
];

/// A model whose input current is `I`.
struct Neuron {
    equations: Vec<String>,
    threshold: &'static str,
    reset: Option<&'static str>,
    method: &'static str,
    rest: &'static str,
    start: Vec<(&'static str, String)>,
}

fn resetting(current: &str, threshold: &'static str, adapts: bool) -> Neuron {
    let mut equations = vec![format!(
        "dv/dt = ({current}{}) / c_m : volt (unless refractory)",
        if adapts { " - w" } else { "" }
    )];
    equations.extend(adapts.then(|| "dw/dt = (a * (v - v_rest) - w) / tau_w : amp".into()));
    let reset = Some(if adapts { "v = v_reset; w += b" } else { "v = v_reset" });
    Neuron { equations, threshold, reset, method: "rk4", rest: "v_rest", start: Vec::new() }
}

fn gated(gates: Gates, rest: &'static str) -> Neuron {
    let equation =
        |[x, up, down]: [&str; 3]| format!("d{x}/dt = ({up} * (1 - {x}) - {down} * {x}) / ms : 1");
    Neuron {
        equations: [CHANNELS.into()].into_iter().chain(gates.map(equation)).collect(),
        threshold: "v >= v_thresh",
        reset: None,
        method: "exponential_euler",
        rest,
        start: gates.map(|[x, up, down]| (x, format!("{up} / ({up} + {down})"))).into(),
    }
}

fn neuron(model: &Model) -> Neuron {
    match model {
        Model::PerfectIntegrator(_) => resetting("I", "v >= v_thresh", false),
        Model::Adex(_) => {
            let upswing =
                "c_m / tau_m * delta_t * exp((clip(v, -inf * mV, v_spike) - v_thresh) / delta_t)";
            resetting(&format!("{LEAK} + {upswing} + I"), "v >= v_spike", true)
        }
        Model::Izhikevich(_) => Neuron {
            equations: [
                "dv/dt = (0.04 * (v/mV)**2 + 5 * v/mV + 140 - u + I/nA) * mV/ms : volt",
                "du/dt = a * (b * v/mV - u) : 1",
            ]
            .map(Into::into)
            .into(),
            threshold: "v >= 30 * mV",
            reset: Some("v = c; u += d"),
            method: "euler",
            rest: "(b - 5 - sqrt(clip((5 - b)**2 - 22.4, 0, inf))) / 0.08 * mV",
            start: vec![("u", "b * v/mV".into())],
        },
        Model::HodgkinHuxley(_) => gated(SQUID, "-65 * mV"),
        Model::TraubMiles(_) => gated(TRAUB_MILES, "e_leak"),
        _ => resetting(
            &format!("{LEAK} + I"),
            "v >= v_thresh",
            matches!(model, Model::AdaptiveLif(_)),
        ),
    }
}

/// A scene's unit in Brian2, and its dimension.
fn unit(scene_unit: &str) -> (&'static str, &'static str) {
    match scene_unit {
        "ms" => ("ms", "second"),
        "mV" => ("mV", "volt"),
        "nA" => ("nA", "amp"),
        "nF" => ("nF", "farad"),
        "µS" => ("uS", "siemens"),
        "per ms" => ("ms**-1", "hertz"),
        _ => ("1", "1"),
    }
}

/// The variable that a spike adds to, its unit and its dimension.
pub(super) fn receiver(
    scene: &ValidScene,
    population: usize,
    synapse: Synapse,
) -> (String, &'static str, &'static str) {
    let index =
        synapses_onto(scene, population).iter().position(|&kind| kind == synapse).unwrap_or(0);
    let variable = match synapse {
        Synapse::Delta {} => "v".into(),
        Synapse::ExpCurrent { .. } => format!("I_{index}"),
        Synapse::AlphaCurrent { .. } => format!("rise_{index}"),
        Synapse::ExpConductance { .. } => format!("g_{index}"),
    };
    let (unit, dimension) = unit(synapse.unit());
    (variable, unit, dimension)
}

pub(super) fn population(script: &mut Script, index: usize) -> Result<()> {
    let (scene, name) = (script.scene, script.names[index].clone());
    let (population, dt) = (&scene.populations[index], scene.time_step);
    script.introduce(population);
    let once = "Brian2’s sources fire at most once in a step";
    match &population.model {
        Model::Poisson { rate } if dt.events_at(rate.bounds()[1]) > MOST_SPIKES_PER_STEP => {
            return Err(Error::new(
                "model.rate",
                format!("{once}; lower it or dt, or use a poisson input"),
            ));
        }
        Model::Poisson { rate } => {
            let size = population.size;
            script.line(format!(
                "{name} = recorded(b2.PoissonGroup({size}, {} * Hz))",
                values(rate, size, &DURATION)
            ));
        }
        Model::SpikeTimes { times } => {
            let steps = |train: &[f64]| {
                std::collections::BTreeSet::from_iter(train.iter().map(|&time| dt.rounded_up(time)))
            };
            if let Some(source) = times.iter().position(|train| steps(train).len() < train.len()) {
                return Err(Error::new(format!("model.times[{source}]"), once));
            }
            script.line(format!(
                "{name} = recorded(listed({}))",
                list(times.iter().map(|train| numbers(train)))
            ));
        }
        _ => group(script, index, population, &name)?,
    }
    Ok(())
}

fn group(script: &mut Script, index: usize, population: &Population, name: &str) -> Result<()> {
    let (scene, size) = (script.scene, population.size);
    let Neuron { mut equations, threshold, reset, method, rest, start } = neuron(&population.model);
    let (mut currents, mut namespace, mut settings) = (Vec::new(), Vec::new(), Vec::new());
    let mut constant =
        |name: &str, value: String, (unit, dimension): (&str, &str), is_shared: bool| {
            let value = if unit == "1" { value } else { format!("({value}) * {unit}") };
            if is_shared {
                namespace.push(format!("\"{name}\": {}", value.replace(['(', ')'], "")));
            } else {
                equations.push(format!("{name} : {dimension} (constant)"));
                settings.push(format!("{name} = {value}"));
            }
        };
    let mut refractory = None;
    for (field, spread) in population.model.fields() {
        let (value, is_shared) = (values(spread, size, &field.allowed), spread.shared().is_some());
        match field.name {
            "tau_refrac" if is_shared => refractory = Some(format!("pause({value})")),
            "tau_refrac" => {
                constant("held", format!("pause({value})"), ("1", "second"), false);
                refractory = Some("\"held\"".into());
            }
            // To Brian2, `cm` is a centimetre.
            name => constant(
                if name == "cm" { "c_m" } else { name },
                value,
                unit(field.unit),
                is_shared,
            ),
        }
    }
    if let Some(current) = steady(population) {
        constant("I_steady", current, unit("nA"), false);
        currents.push("I_steady".into());
    }
    if let Some(wave) = waveform(population) {
        namespace.push(format!("\"wave\": b2.TimedArray(({wave}) * nA, DT * ms)"));
        equations.push("I_wave = wave(t) : amp (constant over dt)".into());
        currents.push("I_wave".into());
    }
    if let Some(deviation) = noise(population, scene.time_step.ms()) {
        equations.push(format!("I_noise = {deviation:?} * nA * randn() : amp (constant over dt)"));
        currents.push("I_noise".into());
    }
    let synapses = synapses_onto(scene, index);
    let taus = synapses
        .iter()
        .filter_map(|kind| kind.tau())
        .chain(population.model.parameter("tau_m").map(|tau| tau.stated(0)[0]));
    if let Some(tau) = taus.into_iter().find(|&tau| tau < scene.time_step.ms()) {
        return Err(Error::new(
            "model",
            format!("Brian2 cannot follow a time constant of {tau} ms at this dt; lower dt"),
        ));
    }
    for (at, &synapse) in synapses.iter().enumerate() {
        let (Some(tau), (variable, _, dimension)) =
            (synapse.tau(), receiver(scene, index, synapse))
        else {
            continue;
        };
        equations.push(format!("d{variable}/dt = -{variable} / ({tau:?} * ms) : {dimension}"));
        if matches!(synapse, Synapse::AlphaCurrent { .. }) {
            equations
                .push(format!("dI_{at}/dt = (e * {variable} - I_{at}) / ({tau:?} * ms) : amp"));
        }
        currents.push(
            synapse
                .e_rev()
                .map_or(format!("I_{at}"), |e_rev| format!("{variable} * ({e_rev:?} * mV - v)")),
        );
    }
    equations.push(format!(
        "I = {} : amp",
        if currents.is_empty() { "0 * amp".into() } else { currents.join(" + ") }
    ));

    script.line(format!(
        "{name} = recorded(b2.NeuronGroup(\n    {size},\n    \"\"\"{}\"\"\",",
        equations.join("\n    ")
    ));
    script.line(format!("    threshold=\"{threshold}\","));
    reset.iter().for_each(|reset| script.line(format!("    reset=\"{reset}\",")));
    refractory.iter().for_each(|time| script.line(format!("    refractory={time},")));
    script.line(
        format!(
            "    method=\"{method}\",\n    namespace={{\n        {},\n    }},\n))",
            namespace.join(",\n        ")
        )
        .replace("        ,\n", ""),
    );
    settings.push(population.v_init.as_ref().map_or(format!("v = \"{rest}\""), |start| {
        format!("v = {} * mV", values(start, size, &MAGNITUDE))
    }));
    settings.extend(start.iter().map(|(variable, value)| format!("{variable} = \"{value}\"")));
    settings.iter().for_each(|setting| script.line(format!("{name}.{setting}")));
    population.inputs.iter().for_each(|input| spiking_input(script, index, input));
    Ok(())
}

fn spiking_input(script: &mut Script, index: usize, input: &Input) {
    let Some(synapse) = input.synapse() else { return };
    let (scene, name) = (script.scene, script.names[index].clone());
    let (variable, unit, _) = receiver(scene, index, synapse);
    if let Input::Poisson { rate, weight, .. } = input {
        let (mean, when) = (
            scene.time_step.events_at(*rate),
            if variable == "v" { "before_thresholds" } else { "synapses" },
        );
        script.line(format!("{name}.run_regularly(\"{variable} += {weight:?} * {unit} * poisson({mean:?})\", when=\"{when}\")"));
    } else if let Input::InitialSpike { weight, .. } = input {
        let weights = values(weight, scene.populations[index].size, &synapse.allowed_weights());
        script.line(format!("{name}.{variable} += {weights} * {unit}"));
    }
}
