//! Checks a population, its model and its inputs.

use super::projection::synapse;
use super::{each, list, unique};
use crate::error::check_range;
use crate::limits::{self, DURATION, LENGTH, MAGNITUDE};
use crate::scene::{Grid, Input, Model, Population, Spread};
use crate::time::TimeStep;
use crate::{Error, Result};

pub(super) fn check(population: &Population, dt: TimeStep) -> Result<()> {
    let size = population.size;
    check_range("size", size.into(), 1.0..=f64::from(limits::NEURONS), "neurons")?;
    model(&population.model, size, dt).map_err(|error| error.under("model"))?;

    let is_source = population.model.is_source();
    if let Some(v_init) = &population.v_init {
        if is_source {
            return Err(Error::new("v_init", "a spike source has no voltage"));
        }
        v_init.check("v_init", Some(size.into()), MAGNITUDE, "mV")?;
    }
    if let Some(Grid { columns, spacing }) = population.grid {
        check_range("grid.spacing", spacing, LENGTH, "")?;
        if !size.is_multiple_of(columns) {
            return Err(Error::new(
                "grid.columns",
                format!("got {columns}, but it must divide the size, {size}"),
            ));
        }
    }
    if is_source && !population.inputs.is_empty() {
        return Err(Error::new("inputs", "a spike source takes no input"));
    }
    unique("inputs", "id", population.inputs.iter().map(Input::id))?;
    each("inputs", &population.inputs, |one| input(one, size, dt)).map(drop)
}

fn model(model: &Model, size: u32, dt: TimeStep) -> Result<()> {
    let count = Some(size.into());
    for (field, spread) in model.fields() {
        spread.check(field.name, count, field.allowed.clone(), field.unit)?;
        if field.name == "tau_m" {
            let precise = *field.allowed.start()..=limits::STEPS_PER_TAU_M * dt.ms();
            spread.check(field.name, count, precise, "ms at this dt")?;
        }
    }
    match model {
        Model::SpikeTimes { times } => spike_times(times, size),
        Model::Poisson { rate } => rate.check(
            "rate",
            count,
            dt.rates_up_to(limits::SOURCE_SPIKES_PER_STEP),
            "Hz at this dt",
        ),
        _ => {
            let levels = model.parameter("v_reset").zip(model.spike_level());
            levels.map_or(Ok(()), |(reset, level)| reset_below(reset, level, size))
        }
    }
}

fn reset_below(reset: &Spread, level: &Spread, size: u32) -> Result<()> {
    let is_listed = matches!(reset, Spread::Each(_)) || matches!(level, Spread::Each(_));
    for neuron in 0..if is_listed { size as usize } else { 1 } {
        let ([_, reset], [level, _]) = (reset.stated(neuron), level.stated(neuron));
        if reset >= level {
            let problem =
                format!("got {reset}, but it must be below where the neuron fires, {level} mV");
            return Err(Error::new("v_reset", problem));
        }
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
    let mut lists = times.iter().enumerate();
    lists.try_for_each(|(source, times)| {
        list(format_args!("times[{source}]"), times, &after_start, "ms")
    })
}

fn input(input: &Input, size: u32, dt: TimeStep) -> Result<()> {
    let current = |amplitude: f64| check_range("amplitude", amplitude, MAGNITUDE, "nA");
    let timing = |start: f64, duration: f64| {
        check_range("start", start, DURATION, "ms")?;
        check_range("duration", duration, DURATION, "ms")
    };
    match *input {
        Input::Current { ref amplitude, .. } => {
            amplitude.check("amplitude", Some(size.into()), MAGNITUDE, "nA")
        }
        Input::StepCurrent { ref times, ref amplitudes, .. } => steps(times, amplitudes),
        Input::Pulse { amplitude, start, duration, period, .. } => {
            current(amplitude).and(timing(start, duration))?;
            let apart = duration.max(dt.ms())..=*DURATION.end();
            period.map_or(Ok(()), |period| check_range("period", period, apart, "ms"))
        }
        Input::Ramp { amplitude, start, duration, .. } => {
            current(amplitude).and(timing(start, duration))
        }
        Input::Sine { amplitude, frequency, phase, .. } => {
            current(amplitude)?;
            check_range("frequency", frequency, dt.rates_up_to(0.5), "Hz at this dt")?;
            check_range("phase", phase, -360.0..=360.0, "degrees")
        }
        Input::Noise { sigma, .. } => check_range("sigma", sigma, 0.0..=*MAGNITUDE.end(), "nA"),
        Input::Poisson { rate, synapse: kind, weight, .. } => {
            check_range("rate", rate, dt.rates_up_to(limits::POISSON_PER_STEP), "Hz at this dt")?;
            check_range("weight", weight, kind.allowed_weights(), "")?;
            synapse(kind)
        }
        Input::InitialSpike { synapse: kind, ref weight, .. } => {
            weight.check("weight", Some(size.into()), kind.allowed_weights(), "")?;
            synapse(kind)
        }
    }
}

fn steps(times: &[f64], amplitudes: &[f64]) -> Result<()> {
    list("times", times, &DURATION, "ms")?;
    list("amplitudes", amplitudes, &MAGNITUDE, "nA")?;
    if let Some(pair) = times.windows(2).find(|pair| pair[1] < pair[0]) {
        return Err(Error::new("times", format!("must rise, but {} follows {}", pair[1], pair[0])));
    }
    if times.len() != amplitudes.len() {
        return Err(Error::new(
            "amplitudes",
            format!("got {} for {} times", amplitudes.len(), times.len()),
        ));
    }
    Ok(())
}
