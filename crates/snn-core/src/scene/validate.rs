//! Everything that can be wrong with a scene is found here, so that building cannot fail.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, RangeInclusive};

use super::{
    Connect, Input, Lif, Model, Plasticity, Population, Projection, Scene, Size, Synapse, VERSION,
};
use crate::error::{check_range, readable};
use crate::limits::{self, CAPACITANCE, DT, DURATION, MAGNITUDE, TIME_CONSTANT};
use crate::time::TimeStep;
use crate::{Error, Result};

/// A scene that has passed every check.
#[derive(Debug)]
pub(crate) struct ValidScene {
    scene: Scene,
    pub time_step: TimeStep,
    /// The indices of each projection's sending and receiving population.
    pub ends: Vec<[usize; 2]>,
    pub size: Size,
}

impl Deref for ValidScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl ValidScene {
    pub fn new(scene: Scene) -> Result<Self> {
        version(scene.version.into())?;
        check_range("dt", scene.dt, DT, "ms")?;
        let dt = TimeStep::new(scene.dt);

        let populations = &scene.populations;
        unique("populations", "name", populations.iter().map(|p| Some(p.name.as_str())))?;
        unique("populations", "id", populations.iter().map(|p| Some(p.identity())))?;
        each("populations", populations, |one| population(one, dt))?;

        let by_name = populations.iter().enumerate().map(|(i, p)| (p.name.as_str(), i)).collect();
        unique("projections", "id", scene.projections.iter().map(|p| p.id.as_deref()))?;
        let ends = each("projections", &scene.projections, |one| {
            let ends = [find("from", &one.from, &by_name)?, find("to", &one.to, &by_name)?];
            projection(one, ends.map(|end| &populations[end]), dt)?;
            Ok(ends)
        })?;

        let size = Size::of(&scene, &ends, dt);
        size.check()?;
        Ok(Self { scene, time_step: dt, ends, size })
    }
}

pub(super) fn version(version: u64) -> Result<()> {
    if version == u64::from(VERSION) {
        return Ok(());
    }
    Err(Error::new("version", format!("got {version}, but this release reads version {VERSION}")))
}

fn each<T, U>(list: &str, items: &[T], check: impl Fn(&T) -> Result<U>) -> Result<Vec<U>> {
    let located =
        |(index, item)| check(item).map_err(|e: Error| e.under(format!("{list}[{index}]")));
    items.iter().enumerate().map(located).collect()
}

fn unique<'a>(list: &str, key: &str, names: impl Iterator<Item = Option<&'a str>>) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (index, name) in names.enumerate() {
        if let Some(name) = name.filter(|&name| !seen.insert(name)) {
            let problem = format!("{name:?} is taken; each needs its own");
            return Err(Error::new(format!("{list}[{index}].{key}"), problem));
        }
    }
    Ok(())
}

fn find(field: &str, name: &str, by_name: &BTreeMap<&str, usize>) -> Result<usize> {
    let found = by_name.get(name).copied();
    found.ok_or_else(|| Error::not_among(field, name, by_name.keys().copied()))
}

fn population(population: &Population, dt: TimeStep) -> Result<()> {
    let size = f64::from(population.size);
    check_range("size", size, 1.0..=f64::from(limits::NEURONS), "neurons")?;
    model(&population.model, population.size, dt).map_err(|error| error.under("model"))?;

    let is_source = population.model.membrane().is_none();
    if let Some(v_init) = &population.v_init {
        if is_source {
            return Err(Error::new("v_init", "a spike source has no voltage"));
        }
        v_init.check("v_init", Some(size), MAGNITUDE, "mV")?;
    }
    if is_source && !population.inputs.is_empty() {
        return Err(Error::new("inputs", "a spike source takes no input"));
    }
    unique("inputs", "id", population.inputs.iter().map(Input::id))?;
    each("inputs", &population.inputs, |one| input(one, dt)).map(drop)
}

fn model(model: &Model, size: u32, dt: TimeStep) -> Result<()> {
    match model {
        Model::Lif(lif) => {
            let longest = TIME_CONSTANT.end().min(limits::STEPS_PER_TAU_M * dt.ms());
            check_range("tau_m", lif.tau_m, *TIME_CONSTANT.start()..=longest, "ms at this dt")?;
        }
        Model::PerfectIntegrator(_) => {}
        Model::SpikeTimes { times } => spike_times(times, size)?,
    }
    model.membrane().map_or(Ok(()), membrane)
}

fn membrane(Lif { cm, v_rest, v_reset, v_thresh, tau_refrac, .. }: Lif) -> Result<()> {
    check_range("cm", cm, CAPACITANCE, "nF")?;
    check_range("tau_refrac", tau_refrac, DURATION, "ms")?;
    for (field, voltage) in [("v_rest", v_rest), ("v_reset", v_reset), ("v_thresh", v_thresh)] {
        check_range(field, voltage, MAGNITUDE, "mV")?;
    }
    if v_reset >= v_thresh {
        let problem = format!("got {v_reset}, but it must be below v_thresh, {v_thresh} mV");
        return Err(Error::new("v_reset", problem));
    }
    Ok(())
}

fn spike_times(times: &[Vec<f64>], size: u32) -> Result<()> {
    if times.len() != size as usize {
        let problem = format!("got {} lists, but it needs {size}, one per source", times.len());
        return Err(Error::new("times", problem));
    }
    // The least time that rounds to a microsecond after 0.
    let after_start = 0.0005..=*DURATION.end();
    times.iter().enumerate().try_for_each(|(source, times)| {
        list(format_args!("times[{source}]"), times, &after_start, "ms")
    })
}

fn list(
    field: std::fmt::Arguments,
    values: &[f64],
    allowed: &RangeInclusive<f64>,
    unit: &str,
) -> Result<()> {
    values.iter().enumerate().try_for_each(|(index, &value)| {
        check_range(format_args!("{field}[{index}]"), value, allowed.clone(), unit)
    })
}

fn input(input: &Input, dt: TimeStep) -> Result<()> {
    match input {
        Input::Current { amplitude, .. } => check_range("amplitude", *amplitude, MAGNITUDE, "nA"),
        Input::StepCurrent { times, amplitudes, .. } => {
            list(format_args!("times"), times, &DURATION, "ms")?;
            list(format_args!("amplitudes"), amplitudes, &MAGNITUDE, "nA")?;
            if let Some(index) = times.windows(2).position(|pair| pair[1] < pair[0]) {
                let (before, after) = (times[index], times[index + 1]);
                return Err(Error::new(
                    "times",
                    format!("must rise, but {after} follows {before}"),
                ));
            }
            if times.len() != amplitudes.len() {
                let problem = format!("got {} for {} times", amplitudes.len(), times.len());
                return Err(Error::new("amplitudes", problem));
            }
            Ok(())
        }
        Input::Poisson { rate, synapse: kind, weight, .. } => {
            let fastest = (limits::POISSON_PER_STEP / dt.events_at(1.0)).round();
            check_range("rate", *rate, 0.0..=fastest, "Hz at this dt")?;
            check_range("weight", *weight, MAGNITUDE, "")?;
            synapse(*kind)
        }
    }
}

fn synapse(synapse: Synapse) -> Result<()> {
    synapse.tau().map_or(Ok(()), |tau| check_range("synapse.tau", tau, TIME_CONSTANT, "ms"))
}

fn projection(projection: &Projection, [from, to]: [&Population; 2], dt: TimeStep) -> Result<()> {
    if to.model.membrane().is_none() {
        return Err(Error::new(
            "to",
            format!("{:?} is a spike source and takes no input", to.name),
        ));
    }
    connect(&projection.connect, from.size, to.size).map_err(|error| error.under("connect"))?;
    synapse(projection.synapse)?;

    let is_random =
        matches!(projection.connect, Connect::Random { .. } | Connect::FixedIndegree { .. });
    let count = (!is_random).then(|| projection.connect.expected_count(from.size, to.size));
    let longest = dt.ms_of(limits::DELAY_STEPS.into());
    projection.delay.check("delay", count, 0.0..=longest, "ms at this dt")?;

    let Some(Plasticity::SoftBound(rule)) = projection.plasticity else {
        return projection.weight.check("weight", count, MAGNITUDE, "");
    };
    check_range("plasticity.a_plus", rule.a_plus, 0.0..=1.0, "")?;
    check_range("plasticity.a_minus", rule.a_minus, -1.0..=0.0, "")?;
    check_range("plasticity.window", rule.window, DURATION, "ms")?;
    check_range("plasticity.w_max", rule.w_max, 1e-9..=*MAGNITUDE.end(), "")?;
    projection.weight.check("weight", count, 0.0..=rule.w_max, "(plasticity.w_max)")
}

fn connect(connect: &Connect, sources: u32, targets: u32) -> Result<()> {
    match connect {
        Connect::Random { p } => check_range("p", *p, 0.0..=1.0, ""),
        Connect::FixedIndegree { n } => {
            check_range("n", f64::from(*n), 0.0..=f64::from(sources), "(the number of sources)")
        }
        Connect::OneToOne {} if sources != targets => {
            let problem = format!("one_to_one needs equal sizes, but got {sources} and {targets}");
            Err(Error::new("type", problem))
        }
        Connect::OneToOne {} | Connect::AllToAll {} => Ok(()),
        Connect::List { pairs } => pairs.iter().enumerate().try_for_each(|(index, pair)| {
            for (side, neuron, size) in [(0, pair.0, sources), (1, pair.1, targets)] {
                let field = format_args!("pairs[{index}][{side}]");
                check_range(field, neuron.into(), 0.0..=f64::from(size - 1), "")?;
            }
            Ok(())
        }),
    }
}

impl Size {
    fn check(&self) -> Result<()> {
        let totals = [
            ("populations", self.neurons, f64::from(limits::NEURONS), "neurons"),
            ("projections", self.synapses, limits::SYNAPSES, "synapses"),
            ("scene", self.bytes / 1e6, limits::BYTES / 1e6, "MB of memory"),
        ];
        for (field, total, limit, what) in totals {
            if total > limit {
                let problem =
                    format!("{} {what}, but the limit is {limit}", readable(total.ceil()));
                return Err(Error::new(field, problem));
            }
        }
        Ok(())
    }
}
