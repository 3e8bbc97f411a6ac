//! A scene's projections, probes and run in NEST.

use super::nest_neurons::{self, Ports};
use super::script::{Script, list, number, values};
use crate::limits::DURATION;
use crate::scene::{Connect, Distribution, Model, Probe, Spread, ValidScene};
use crate::{Error, Result};

const HEAD: &str = r#""""A scene from SNN Playground, for NEST 3. Its units are pA, pF and nS.

`python FILE 1000` runs 1000 ms and writes spikes.csv. OMP_NUM_THREADS sets the threads, and with
a NEST that has MPI, `mpirun -np 4 python FILE 1000` shares the network among four processes.
"""

import os
import sys

import nest
import numpy as np
"#;

pub(super) fn write(scene: &ValidScene) -> Result<String> {
    let mut script = Script::new(scene, HEAD, include_str!("nest.py.txt"));
    let under = |list: &'static str, index: usize| {
        move |error: Error| error.under(format!("{list}[{index}]"))
    };
    let ports = (0..scene.populations.len()).map(|index| {
        nest_neurons::population(&mut script, index).map_err(under("populations", index))
    });
    let ports: Vec<Ports> = ports.collect::<Result<_>>()?;
    for index in 0..scene.projections.len() {
        projection(&mut script, index, &ports[scene.ends[index][1]])
            .map_err(under("projections", index))?;
    }
    let saves = (0..scene.probes.len())
        .map(|index| probe(&mut script, index).map_err(under("probes", index)));
    let saves: Vec<String> = saves.collect::<Result<_>>()?;
    script.heading("Run, and save. Recorders lag by the shortest delay.");
    script.line("nest.Simulate(STEPS * DT + nest.min_delay)");
    script.line("ids = np.concatenate([[], *(nodes.tolist() for nodes in populations)])");
    script.line("senders, times = gathered(recorder, \"senders\", \"times\")");
    script.line("if nest.Rank() == 0:\n    save_spikes(np.searchsorted(ids, senders), times)");
    saves.iter().for_each(|line| script.line(line));
    Ok(script.text)
}

fn projection(script: &mut Script, index: usize, ports: &Ports) -> Result<()> {
    let (projection, ends) = (&script.scene.projections[index], script.scene.ends[index]);
    if projection.plasticity.is_some() {
        return Err(Error::new(
            "plasticity",
            "NEST’s rules do not time a spike by its arrival, as this does; export to Brian2",
        ));
    }
    let [from, to] = ends.map(|end| script.names[end].clone());
    let [sources, targets] = ends.map(|end| script.scene.populations[end].size);
    let is_listed = [&projection.weight, &projection.delay]
        .iter()
        .any(|spread| matches!(spread, Spread::Each(_)));
    let pairs = script.pairs(index).or_else(|| match projection.connect {
        Connect::AllToAll {} if is_listed => {
            Some(format!("list(np.ndindex({sources}, {targets}))"))
        }
        Connect::OneToOne {} if is_listed => {
            Some(format!("[(index, index) for index in range({sources})]"))
        }
        _ => None,
    });
    // NEST draws what it wires itself, in each process for its own part.
    let drawn = |spread: &Spread, allowed: &std::ops::RangeInclusive<f64>| match *spread {
        Spread::Drawn(Distribution::Uniform(low, high)) if pairs.is_none() => {
            format!("({low:?} + {:?} * nest.random.uniform())", high - low)
        }
        Spread::Drawn(Distribution::Normal(mean, deviation)) if pairs.is_none() => {
            let [least, most] = spread.bounds();
            let draw = format!("{mean:?} + {deviation:?} * nest.random.normal()");
            format!(
                "nest.math.min(nest.math.max({draw}, {:?}), {:?})",
                least.max(*allowed.start()),
                most.min(*allowed.end())
            )
        }
        _ => values(spread, "len(pairs)", allowed),
    };
    let delay = drawn(&projection.delay, &DURATION);
    let delay = if delay.contains("nest.") {
        format!("nest.math.max({delay}, DT)")
    } else {
        format!("on_grid({delay})")
    };
    let mut synapse = format!(
        "{}, \"delay\": {delay}",
        ports.weighted(
            projection.synapse,
            &drawn(&projection.weight, &projection.allowed_weights())
        )
    );
    script.heading(&format!("{} to {}", projection.from, projection.to));
    if let Some(model) = projection.short_term {
        let [share, refill, priming] =
            [model.u, model.tau_rec.max(1e-9), model.tau_facil].map(number);
        script.line(format!("dynamics = {{\"U\": {share}, \"u\": {share}, \"x\": 1.0, \"tau_rec\": {refill}, \"tau_fac\": {priming}}}"));
        script.line(format!("nest.CopyModel(\"tsodyks2_synapse\", \"tiring_{index}\", dynamics)"));
        synapse += &format!(", \"synapse_model\": \"tiring_{index}\"");
    }
    let rule = match projection.connect {
        Connect::Random { p } => format!("{{\"rule\": \"pairwise_bernoulli\", \"p\": {p:?}}}"),
        Connect::FixedIndegree { n } => format!(
            "{{\"rule\": \"fixed_indegree\", \"indegree\": {n}, \"allow_multapses\": False}}"
        ),
        Connect::OneToOne {} => "\"one_to_one\"".into(),
        _ => "\"all_to_all\"".into(),
    };
    script.line(format!(
        "{}synapse = {{{synapse}}}",
        pairs.as_ref().map_or(String::new(), |pairs| format!("pairs = {pairs}\n"))
    ));
    script.line(match pairs {
        Some(_) => format!("connect_pairs({from}, {to}, pairs, synapse)"),
        None => format!("nest.Connect({from}, {to}, {rule}, synapse)"),
    });
    Ok(())
}

/// Adds a meter, and returns the lines that save it.
fn probe(script: &mut Script, index: usize) -> Result<String> {
    let (scene, watched) = (script.scene, script.scene.watched[index]);
    let (probe, number) = (&scene.probes[index], index + 1);
    let every = scene.time_step.ms_of(scene.time_step.delay(probe.every()));
    script.heading(&format!("probe_{number}.csv: {}", probe.name()));
    let Probe::Voltage { neurons, variable, .. } = probe else {
        let name = script.names.get(watched).filter(|_| matches!(probe, Probe::Rate { .. }));
        let name = name
            .ok_or_else(|| Error::new("type", "NEST does not sample weights; remove this probe"))?;
        return Ok(format!(
            "if nest.Rank() == 0:\n    save_rate({number}, times[np.isin(senders, {name}.tolist())], len({name}), {every:?})"
        ));
    };
    let (field, scale) = match (variable.as_deref(), &scene.populations[watched].model) {
        (None | Some("v"), _) => ("V_m", ""),
        (_, Model::Izhikevich(_)) => ("U_m", ""),
        _ => ("w", " / 1000"),
    };
    let name = script.names[watched].clone();
    let chosen = neurons
        .as_ref()
        .map_or(format!("range(len({name}))"), |neurons| list(neurons.iter().map(u32::to_string)));
    script.line(format!("watched{number} = {name}[0].global_id + np.array({chosen}, int)"));
    script.line(format!("probe{number} = nest.Create(\"multimeter\", 1, {{\"record_from\": [\"{field}\"], \"interval\": {every:?}}})"));
    script.line(format!(
        "nest.Connect(probe{number}, nest.NodeCollection(np.unique(watched{number}).tolist()))"
    ));
    Ok(format!(
        "who, when, values = gathered(probe{number}, \"senders\", \"times\", \"{field}\")\nif nest.Rank() == 0:\n    \
         save_probe({number}, np.unique(when), np.transpose([values[who == node] for node in watched{number}]){scale})"
    ))
}
