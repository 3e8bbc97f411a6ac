//! Checks the probes, and finds what they watch.

use std::collections::BTreeMap;

use super::{each, find, member, unique};
use crate::error::check_range;
use crate::limits::DURATION;
use crate::scene::{Probe, Scene};
use crate::{Error, Result};

/// The index of each probe's population or projection.
pub(super) fn check_all(
    scene: &Scene,
    populations: &BTreeMap<&str, usize>,
    ends: &[[usize; 2]],
) -> Result<Vec<usize>> {
    if scene.probes.is_empty() {
        return Ok(Vec::new());
    }
    unique("probes", "name", scene.probes.iter().map(|probe| Some(probe.name())))?;
    let names = scene
        .projections
        .iter()
        .map(|one| one.id.clone().unwrap_or(format!("{}->{}", one.from, one.to)));
    let names: Vec<String> = names.collect();
    let projections = names.iter().map(String::as_str).zip(0..).collect();

    each("probes", &scene.probes, |probe| {
        check_range("every", probe.every(), DURATION, "ms")?;
        match probe {
            Probe::Voltage { population, neurons, variable, .. } => {
                let index = find("population", population, populations)?;
                let population = &scene.populations[index];
                population.variable_index(variable.as_deref().unwrap_or("v"))?;
                members("neurons", neurons.as_deref(), population.size).map(|()| index)
            }
            Probe::Rate { population, .. } => find("population", population, populations),
            Probe::Weight { projection, targets, .. } => {
                let index = find("projection", projection, &projections)?;
                if names[..index].contains(projection) {
                    return Err(Error::new(
                        "projection",
                        format!("several are {projection:?}; give the one you mean an id"),
                    ));
                }
                members("targets", targets.as_deref(), scene.populations[ends[index][1]].size)
                    .map(|()| index)
            }
        }
    })
}

fn members(field: &str, indices: Option<&[u32]>, size: u32) -> Result<()> {
    let mut indices = indices.unwrap_or_default().iter().enumerate();
    indices.try_for_each(|(at, &index)| member(format_args!("{field}[{at}]"), index, size))
}
