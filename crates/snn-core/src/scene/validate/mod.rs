//! Everything that can be wrong with a scene is found here, so that building cannot fail.

mod population;
mod probe;
mod projection;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};

use super::{Scene, Size, VERSION};
use crate::error::{check_range, readable};
use crate::limits::{self, DT};
use crate::time::TimeStep;
use crate::{Error, Result};

/// A scene that has passed every check.
#[derive(Debug)]
pub(crate) struct ValidScene {
    scene: Scene,
    pub time_step: TimeStep,
    /// The indices of each projection's sending and receiving population.
    pub ends: Vec<[usize; 2]>,
    /// The index of the population or projection that each probe watches.
    pub watched: Vec<usize>,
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
        scene.check_board()?;

        let populations = &scene.populations;
        unique("populations", "name", populations.iter().map(|p| Some(p.name.as_str())))?;
        unique("populations", "id", populations.iter().map(|p| Some(p.identity())))?;
        each("populations", populations, |one| population::check(one, dt))?;

        let by_name = populations.iter().enumerate().map(|(i, p)| (p.name.as_str(), i)).collect();
        unique("projections", "id", scene.projections.iter().map(|p| p.id.as_deref()))?;
        let ends = each("projections", &scene.projections, |one| {
            let ends = [find("from", &one.from, &by_name)?, find("to", &one.to, &by_name)?];
            projection::check(one, ends.map(|end| &populations[end]), dt)?;
            Ok(ends)
        })?;

        let watched = probe::check_all(&scene, &by_name, &ends)?;

        let size = Size::of(&scene, &ends, &watched, dt);
        size.check()?;
        Ok(Self { scene, time_step: dt, ends, watched, size })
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

fn list(
    field: impl Display,
    values: &[f64],
    allowed: &RangeInclusive<f64>,
    unit: &str,
) -> Result<()> {
    values.iter().enumerate().try_for_each(|(index, &value)| {
        check_range(format_args!("{field}[{index}]"), value, allowed.clone(), unit)
    })
}

/// Refuses an index that a population of `size` does not have.
fn member(field: impl Display, index: u32, size: u32) -> Result<()> {
    check_range(field, index.into(), 0.0..=f64::from(size - 1), "")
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
