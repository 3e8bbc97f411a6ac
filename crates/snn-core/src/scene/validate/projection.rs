//! Checks a projection.

use super::member;
use crate::error::check_range;
use crate::limits::{self, DURATION, LENGTH, MAGNITUDE, TIME_CONSTANT};
use crate::scene::{Connect, Plasticity, Population, Projection, Synapse};
use crate::short_term::TsodyksMarkram;
use crate::time::TimeStep;
use crate::{Error, Result};

pub(super) fn check(
    projection: &Projection,
    [from, to]: [&Population; 2],
    dt: TimeStep,
) -> Result<()> {
    if to.model.is_source() {
        return Err(Error::new(
            "to",
            format!("{:?} is a spike source and takes no input", to.name),
        ));
    }
    connect(&projection.connect, from.size, to.size).map_err(|error| error.under("connect"))?;
    synapse(projection.synapse)?;
    projection.plasticity.map_or(Ok(()), plasticity).map_err(|error| error.under("plasticity"))?;
    projection.short_term.map_or(Ok(()), short_term).map_err(|error| error.under("short_term"))?;

    let count = projection.connect.expected_count([from.layout(), to.layout()]);
    let count = (!projection.connect.is_random()).then_some(count);
    projection.delay.check("delay", count, dt.delays(limits::DELAY_STEPS), "ms at this dt")?;
    let note = if projection.plasticity.is_some() { "(plasticity.w_max)" } else { "" };
    projection.weight.check("weight", count, projection.allowed_weights(), note)
}

pub(super) fn synapse(synapse: Synapse) -> Result<()> {
    synapse.tau().map_or(Ok(()), |tau| check_range("synapse.tau", tau, TIME_CONSTANT, "ms"))?;
    synapse.e_rev().map_or(Ok(()), |e_rev| check_range("synapse.e_rev", e_rev, MAGNITUDE, "mV"))
}

fn plasticity(plasticity: Plasticity) -> Result<()> {
    check_range("w_max", plasticity.w_max(), 1e-9..=*MAGNITUDE.end(), "")?;
    match plasticity {
        Plasticity::SoftBound(rule) => {
            check_range("a_plus", rule.a_plus, 0.0..=1.0, "")?;
            check_range("a_minus", rule.a_minus, -1.0..=0.0, "")?;
            check_range("window", rule.window, DURATION, "ms")
        }
        Plasticity::Pair(rule) => {
            check_range("a_plus", rule.a_plus, -1.0..=1.0, "")?;
            check_range("a_minus", rule.a_minus, -1.0..=1.0, "")?;
            check_range("tau_plus", rule.tau_plus, TIME_CONSTANT, "ms")?;
            check_range("tau_minus", rule.tau_minus, TIME_CONSTANT, "ms")
        }
    }
}

fn short_term(TsodyksMarkram { u, tau_rec, tau_facil }: TsodyksMarkram) -> Result<()> {
    check_range("u", u, 0.0..=1.0, "")?;
    check_range("tau_rec", tau_rec, DURATION, "ms")?;
    check_range("tau_facil", tau_facil, DURATION, "ms")
}

fn connect(connect: &Connect, sources: u32, targets: u32) -> Result<()> {
    match *connect {
        Connect::Random { p } => check_range("p", p, 0.0..=1.0, ""),
        Connect::FixedIndegree { n } => {
            check_range("n", n.into(), 0.0..=f64::from(sources), "(the number of sources)")
        }
        Connect::OneToOne {} if sources != targets => {
            let problem = format!("one_to_one needs equal sizes, but got {sources} and {targets}");
            Err(Error::new("type", problem))
        }
        Connect::OneToOne {} | Connect::AllToAll {} => Ok(()),
        Connect::List { ref pairs } => pairs.iter().enumerate().try_for_each(|(index, pair)| {
            member(format_args!("pairs[{index}][0]"), pair.0, sources)?;
            member(format_args!("pairs[{index}][1]"), pair.1, targets)
        }),
        Connect::Distance { sigma: None, radius: None, .. } => {
            Err(Error::new("sigma", "distance needs a sigma, a radius, or both"))
        }
        Connect::Distance { p, sigma, radius, .. } => {
            check_range("p", p, 0.0..=1.0, "")?;
            sigma.map_or(Ok(()), |sigma| check_range("sigma", sigma, LENGTH, ""))?;
            radius.map_or(Ok(()), |radius| check_range("radius", radius, LENGTH, ""))
        }
    }
}
