//! A scene's projections, probes and run in Brian2.

use super::brian2_neurons::{self, receiver};
use super::script::{Script, list, number, values};
use crate::limits::DURATION;
use crate::scene::{Connect, Plasticity, Probe, Synapse, ValidScene};
use crate::{Result, short_term::TsodyksMarkram};

const HEAD: &str = r#""""A scene from SNN Playground, for Brian2.

`python FILE 1000` runs 1000 ms, with any plasticity on, and writes spikes.csv.
"""

import sys

import brian2 as b2
import numpy as np
from brian2 import Hz, ms, mV, nA, nF, uS
"#;

pub(super) fn write(scene: &ValidScene) -> Result<String> {
    let mut script = Script::new(scene, HEAD, include_str!("brian2.py.txt"));
    for index in 0..scene.populations.len() {
        brian2_neurons::population(&mut script, index)
            .map_err(|error| error.under(format!("populations[{index}]")))?;
    }
    (0..scene.projections.len()).for_each(|index| projection(&mut script, index));
    let saves = Vec::from_iter((0..scene.probes.len()).map(|index| probe(&mut script, index)));
    script.heading("Run, and save.");
    script.line("network.run(STEPS * DT * ms, namespace={})");
    script.line("firsts = np.cumsum([0] + [len(monitor.source) for monitor in monitors])");
    script.line("neurons = [first + monitor.i[:] for first, monitor in zip(firsts, monitors)]");
    script.line("save_spikes(np.concatenate([[], *neurons]), np.concatenate([[], *map(spike_times, range(len(monitors)))]))");
    saves.iter().for_each(|line| script.line(line));
    Ok(script.text)
}

/// A synapse's equations, and what it does when a spike arrives and when its target fires.
#[derive(Default)]
struct Behaviour {
    model: Vec<String>,
    on_pre: Vec<String>,
    on_post: Vec<String>,
    start: Vec<String>,
}

impl Behaviour {
    /// Returns the factor for the weight. The variables hold the distance from rest.
    fn tire(&mut self, TsodyksMarkram { u, tau_rec, tau_facil }: TsodyksMarkram) -> &'static str {
        let [mut store, mut share] = ["1".into(), number(u)];
        let mut after = Vec::new();
        if tau_rec > 0.0 {
            self.model.push(format!("dspent/dt = -spent / ({tau_rec:?} * ms) : 1 (event-driven)"));
            after.push("spent += released".into());
            store = "(1 - spent)".into();
        }
        if tau_facil > 0.0 {
            self.model
                .push(format!("dprimed/dt = -primed / ({tau_facil:?} * ms) : 1 (event-driven)"));
            share = format!("({u:?} + primed)");
            after.push(format!("primed = {share} * (1 - {u:?})"));
        }
        self.on_pre.extend([format!("released = {store} * {share}")].into_iter().chain(after));
        " * released"
    }

    fn learn(&mut self, rule: Plasticity, unit: &str) {
        let most = format!("{:?} * {unit}", rule.w_max());
        match rule {
            Plasticity::Pair(rule) => {
                for (trace, tau) in [("early", rule.tau_plus), ("late", rule.tau_minus)] {
                    self.model.push(format!(
                        "d{trace}/dt = -{trace} / ({tau:?} * ms) : 1 (event-driven)"
                    ));
                }
                let change =
                    |trace| format!("weight = clip(weight + {most} * {trace}, 0 * {unit}, {most})");
                self.on_pre.extend([format!("early += {:?}", rule.a_plus), change("late")]);
                self.on_post.extend([format!("late += {:?}", rule.a_minus), change("early")]);
            }
            Plasticity::SoftBound(rule) => {
                self.model.push("arrival : second".into());
                self.start.push("arrival = -np.inf * ms".into());
                self.on_pre.push("arrival = t".into());
                self.on_post.extend([
                    format!("in_time = int(t - arrival < {:?} * ms + dt / 1000)", rule.window),
                    format!(
                        "change = {:?} * in_time + {:?} * (1 - in_time)",
                        rule.a_plus, rule.a_minus
                    ),
                    format!("weight += change * weight * (1 - weight / ({most}))"),
                ]);
            }
        }
    }
}

fn projection(script: &mut Script, index: usize) {
    let (projection, [from, to]) = (&script.scene.projections[index], script.scene.ends[index]);
    let (variable, unit, dimension) = receiver(script.scene, to, projection.synapse);
    let mut behaviour =
        Behaviour { model: vec![format!("weight : {dimension}")], ..Behaviour::default() };
    let factor = projection.short_term.map_or("", |model| behaviour.tire(model));
    behaviour.on_pre.push(format!("{variable}_post += weight{factor}"));
    projection.plasticity.into_iter().for_each(|rule| behaviour.learn(rule, unit));

    let name = format!("s{index}");
    script.heading(&format!("{} to {}", projection.from, projection.to));
    script.line(format!(
        "{name} = add(b2.Synapses(\n    {},\n    {},",
        script.names[from], script.names[to]
    ));
    for (keyword, lines) in
        [("model", behaviour.model), ("on_pre", behaviour.on_pre), ("on_post", behaviour.on_post)]
    {
        if !lines.is_empty() {
            script.line(format!("    {keyword}=\"\"\"{}\"\"\",", lines.join("\n        ")));
        }
    }
    script.line("))");
    script.line(match (script.pairs(index), &projection.connect) {
        (Some(pairs), _) => format!("pairs = np.array({pairs}, int).reshape(-1, 2)\n{name}.connect(i=pairs[:, 0], j=pairs[:, 1]) if len(pairs) else {name}.connect(False)"),
        (_, Connect::Random { p }) => format!("{name}.connect(p={p:?})"),
        (_, Connect::FixedIndegree { n }) => format!("{name}.connect(i=\"k for k in sample(N_pre, size={n})\")"),
        (_, Connect::OneToOne {}) => format!("{name}.connect(j=\"i\")"),
        _ => format!("{name}.connect()"),
    });
    let count = format!("len({name})");
    script.line(format!(
        "{name}.weight = {} * {unit}",
        values(&projection.weight, &count, &projection.allowed_weights())
    ));
    behaviour.start.iter().for_each(|line| script.line(format!("{name}.{line}")));
    let is_jump = if projection.synapse == (Synapse::Delta {}) { "True" } else { "False" };
    script.line(format!(
        "set_delay({name}, {}, is_jump={is_jump})",
        values(&projection.delay, &count, &DURATION)
    ));
}

/// Adds a monitor, and returns the line that saves it.
fn probe(script: &mut Script, index: usize) -> String {
    let (scene, watched) = (script.scene, script.scene.watched[index]);
    let (probe, number) = (&scene.probes[index], index + 1);
    let every = scene.time_step.ms_of(scene.time_step.delay(probe.every()));
    let indices = |chosen: &[u32]| list(chosen.iter().map(u32::to_string));
    script.heading(&format!("probe_{number}.csv: {}", probe.name()));
    let (source, variable, unit, record) = match probe {
        Probe::Rate { .. } => {
            return format!(
                "save_rate({number}, spike_times({watched}), {}, {every:?})",
                scene.populations[watched].size
            );
        }
        Probe::Voltage { neurons, variable, .. } => {
            let variable = variable.as_deref().unwrap_or("v");
            let unit = [("v", "mV"), ("w", "nA")]
                .into_iter()
                .find(|known| known.0 == variable)
                .map_or("1", |known| known.1);
            (
                script.names[watched].clone(),
                variable,
                unit,
                neurons.as_deref().map_or("True".into(), indices),
            )
        }
        Probe::Weight { targets, .. } => {
            let (_, unit, _) =
                receiver(scene, scene.ends[watched][1], scene.projections[watched].synapse);
            let chosen =
                |targets| format!("np.flatnonzero(np.isin(s{watched}.j[:], {}))", indices(targets));
            (
                format!("s{watched}"),
                "weight",
                unit,
                targets.as_deref().map_or("True".into(), chosen),
            )
        }
    };
    script.line(format!("probe{number} = add(b2.StateMonitor({source}, \"{variable}\", {record}, dt={every:?} * ms))"));
    format!("save_probe({number}, probe{number}.t / ms, probe{number}.{variable}.T / {unit})")
}
