//! A scene's populations in NEST, each of whose models has one family of synapses.

use super::script::{
    Script, list, noise, number, numbers, steady, synapses_onto, values, waveform,
};
use crate::limits::{DURATION, MAGNITUDE};
use crate::scene::{Input, Model, Population, Synapse, ValidScene};
use crate::{Error, Result};

/// How a model tells its synapses apart.
#[derive(Default)]
pub(super) struct Ports {
    kinds: Vec<Synapse>,
    /// By number, and not by the sign of the weight.
    are_numbered: bool,
}

impl Ports {
    /// The entries of a synapse's dictionary that give it `weight`.
    pub fn weighted(&self, synapse: Synapse, weight: &str) -> String {
        let port = self.kinds.iter().position(|&kind| kind == synapse).unwrap_or(0);
        match synapse {
            Synapse::Delta {} => format!("\"weight\": {weight}"),
            _ if self.are_numbered => {
                format!("\"weight\": 1000.0 * {weight}, \"receptor_type\": {}", port + 1)
            }
            Synapse::ExpConductance { .. } if port == 1 => {
                format!("\"weight\": -1000.0 * {weight}")
            }
            _ => format!("\"weight\": 1000.0 * {weight}"),
        }
    }
}

pub(super) fn population(script: &mut Script, index: usize) -> Result<Ports> {
    let (scene, name) = (script.scene, script.names[index].clone());
    let (population, dt) = (&scene.populations[index], scene.time_step);
    script.introduce(population);
    let source = match &population.model {
        Model::Poisson { rate } => format!(
            "relayed(create(\"poisson_generator\", {0}, rate={1}))",
            population.size,
            values(rate, population.size, &DURATION)
        ),
        Model::SpikeTimes { times }
            if times.iter().flatten().any(|&time| dt.rounded_up(time) < 2) =>
        {
            return Err(Error::new("model.times", "NEST cannot fire a source in the first step"));
        }
        Model::SpikeTimes { times } => {
            format!("listed({})", list(times.iter().map(|train| numbers(train))))
        }
        _ => return neurons(script, index, &name),
    };
    script.line(format!("{name} = recorded({source})"));
    Ok(Ports::default())
}

/// NEST's name for the model, with the parameters of its synapses.
fn choose_model(scene: &ValidScene, index: usize) -> Result<(String, Vec<String>, Ports)> {
    let refuse = |problem: &str| Err(Error::new("model", format!("{problem}; export to Brian2")));
    let (model, kinds) = (&scene.populations[index].model, synapses_onto(scene, index));
    let first = kinds.first().copied().unwrap_or(Synapse::Delta {});
    if kinds.iter().any(|kind| std::mem::discriminant(kind) != std::mem::discriminant(&first)) {
        return refuse("a NEST neuron takes one type of synapse, but this gets several");
    }
    let family = match first {
        Synapse::Delta {} => "psc_delta",
        Synapse::ExpCurrent { .. } => "psc_exp",
        Synapse::AlphaCurrent { .. } => "psc_alpha",
        Synapse::ExpConductance { .. } => "cond_exp",
    };
    let taus = Vec::from_iter(kinds.iter().filter_map(|kind| kind.tau()));
    let is_current = family == "psc_exp" || family == "psc_alpha";
    let soma = match model {
        Model::Lif(_) if is_current => {
            return Ok((
                format!("iaf_{family}_multisynapse"),
                vec![format!("tau_syn=apart({}, tau_m)", numbers(&taus))],
                Ports { kinds, are_numbered: true },
            ));
        }
        Model::Lif(_) => "iaf",
        Model::AdaptiveLif(_) | Model::Adex(_) => "aeif",
        Model::Izhikevich(_) if taus.is_empty() => {
            return Ok(("izhikevich".into(), Vec::new(), Ports::default()));
        }
        Model::Izhikevich(_) => return refuse("NEST’s izhikevich takes only delta synapses"),
        Model::PerfectIntegrator(_) => return refuse("NEST has no perfect_integrator"),
        _ => {
            return refuse(
                "NEST’s hodgkin_huxley and traub_miles neurons count a spike at its peak, not at v_thresh",
            );
        }
    };
    if taus.len() > if is_current { 1 } else { 2 } {
        return refuse(&format!(
            "NEST’s {soma}_{family} cannot take {} different synapses",
            taus.len()
        ));
    }
    let mut parameters = Vec::new();
    for (port, kind) in ["ex", "in"].into_iter().zip(kinds.iter().cycle()) {
        parameters.extend(kind.tau().map(|tau| format!("tau_syn_{port}={tau:?}")));
        parameters.extend(kind.e_rev().map(|e_rev| format!("E_{port}={e_rev:?}")));
    }
    Ok((format!("{soma}_{family}"), parameters, Ports { kinds, are_numbered: false }))
}

/// NEST's parameters, from variables that have the scene's names.
fn soma_parameters(population: &Population, model: &str) -> Vec<&'static str> {
    if model == "izhikevich" {
        return vec!["a=a", "b=b", "c=c", "d=d", "U_m=b * v_init"];
    }
    let leak = if model.starts_with("iaf_psc") { "tau_m=tau_m" } else { "g_L=1000 * cm / tau_m" };
    let mut parameters = vec![
        "C_m=1000 * cm",
        leak,
        "E_L=v_rest",
        "V_reset=v_reset",
        "V_th=v_thresh",
        "t_ref=steps_up(tau_refrac) * DT",
    ];
    parameters.extend(match population.model {
        Model::Adex(_) => {
            &["a=1000 * a", "b=1000 * b", "tau_w=tau_w", "Delta_T=delta_t", "V_peak=v_spike"][..]
        }
        Model::AdaptiveLif(_) => {
            &["a=1000 * a", "b=1000 * b", "tau_w=tau_w", "Delta_T=0.0", "V_peak=v_thresh"]
        }
        _ => &[],
    });
    parameters
}

fn neurons(script: &mut Script, index: usize, name: &str) -> Result<Ports> {
    let (scene, population) = (script.scene, &script.scene.populations[index]);
    let (size, dt) = (population.size, scene.time_step);
    let (model, synapses, ports) = choose_model(scene, index)?;
    for (field, spread) in population.model.fields() {
        script.line(format!("{} = {}", field.name, values(spread, size, &field.allowed)));
    }
    // Izhikevich's currents are in the paper's own unit.
    let (rest, pico) = if model == "izhikevich" {
        ("(b - 5 - np.sqrt(np.maximum((5 - b)**2 - 22.4, 0))) / 0.08", "1.0")
    } else {
        ("v_rest", "1000.0")
    };
    script.line(format!(
        "v_init = {}",
        population.v_init.as_ref().map_or(rest.into(), |start| values(start, size, &MAGNITUDE))
    ));
    let wave = waveform(population);
    wave.iter().for_each(|wave| script.line(format!("wave = {pico} * ({wave})")));
    let current = format!(
        "I_e={pico} * ({}){}",
        steady(population).unwrap_or("0.0".into()),
        if wave.is_some() { " + wave[:2][-1]" } else { "" }
    );
    let mut parameters = Vec::from_iter(
        soma_parameters(population, &model)
            .into_iter()
            .map(String::from)
            .chain(synapses)
            .chain(["V_m=v_init".into(), current]),
    );
    let mut drives = Vec::from_iter(wave.map(|_| format!("inject({name}, wave)")));
    drives.extend(noise(population, dt.ms()).map(|deviation| {
        format!("drive({name}, \"noise_generator\", std={pico} * {deviation:?}, dt=DT)")
    }));
    let mut starts = [Vec::new(), Vec::new()];
    for (at, input) in population.inputs.iter().enumerate() {
        let refuse = |problem| Err(Error::new(format!("inputs[{at}]"), problem));
        match *input {
            Input::Poisson { rate, synapse, weight, .. } => {
                drives.push(format!(
                    "drive({name}, \"poisson_generator\", {{{}}}, rate={rate:?})",
                    ports.weighted(synapse, &number(weight))
                ));
            }
            Input::InitialSpike {
                synapse: synapse @ Synapse::ExpConductance { .. },
                ref weight,
                ..
            } => {
                starts[usize::from(ports.kinds[0] != synapse)].push(values(
                    weight,
                    size,
                    &synapse.allowed_weights(),
                ));
            }
            Input::InitialSpike { .. } => {
                return refuse("NEST can start only a conductance from an initial_spike");
            }
            Input::Pulse { start, duration, .. }
                if [start, start + duration].iter().any(|&time| dt.rounded_up(time) == 1) =>
            {
                return refuse("NEST cannot change a current after the first step alone");
            }
            Input::StepCurrent { ref times, .. }
                if times.iter().any(|&time| dt.rounded_up(time) == 1) =>
            {
                return refuse("NEST cannot change a current after the first step alone");
            }
            _ => {}
        }
    }
    let started = ["g_ex", "g_in"].into_iter().zip(starts).filter(|(_, terms)| !terms.is_empty());
    parameters
        .extend(started.map(|(port, terms)| format!("{port}=1000 * ({})", terms.join(" + "))));
    script.line(format!(
        "{name} = recorded(create(\n    \"{model}\",\n    {size},\n    {},\n))",
        parameters.join(",\n    ")
    ));
    drives.iter().for_each(|line| script.line(line));
    Ok(ports)
}
