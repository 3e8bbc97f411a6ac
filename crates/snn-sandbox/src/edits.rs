//! Adds, connects, copies and removes the things in a scene. Each returns what is then selected.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use snn_core::scene::{Connect, Input, Lif, Model, Note, Population, Probe, Projection, Synapse};
use snn_core::{Error, Result, Scene};
use snn_plot::Point;

use crate::layout::{Shape, free_place};

/// It takes 0.15 nA, or a jump of 15 mV, to fire it.
pub(crate) const CELL: Lif =
    Lif { tau_m: 10.0, cm: 0.1, v_rest: -65.0, v_reset: -70.0, v_thresh: -50.0, tau_refrac: 2.0 };

/// Something that can be selected, by its index in the scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Item {
    Population(usize),
    Projection(usize),
    Note(usize),
}

/// What can be added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Part {
    Neuron,
    Population,
    /// It goes into the selected neurons, or into a new one.
    Current,
    Poisson,
    Key,
    Note,
}

/// The kinds of probe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Meter {
    Voltage,
    Rate,
    Weight,
}

pub(crate) fn populations(items: &[Item]) -> impl Iterator<Item = usize> + Clone {
    items
        .iter()
        .filter_map(|item| if let Item::Population(index) = *item { Some(index) } else { None })
}

/// The first of `stem 1`, `stem 2` and so on that is free.
fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    (1..)
        .map(|number: u32| format!("{stem} {number}"))
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

fn new_name(scene: &Scene, stem: &str) -> String {
    numbered(stem, |name| {
        scene.populations.iter().any(|one| one.name == name || one.identity() == name)
    })
}

pub(crate) fn add(scene: &mut Scene, part: Part, selected: &[Item], near: Point) -> Vec<Item> {
    let fed = Vec::from_iter(
        populations(selected).filter(|&index| !scene.populations[index].model.is_source()),
    );
    let (stem, size, model) = match part {
        Part::Note => {
            let [x, y] = free_place(scene, near, [120.0, 40.0]);
            scene.notes.push(Note { text: "A note".into(), at: [x - 60.0, y - 20.0] });
            return vec![Item::Note(scene.notes.len() - 1)];
        }
        Part::Current if !fed.is_empty() => {
            fed.iter().for_each(|&index| scene.populations[index].inputs.push(Input::current(0.2)));
            return selected.into();
        }
        Part::Neuron | Part::Current => ("neuron", 1, CELL.into()),
        Part::Population => ("group", 8, CELL.into()),
        Part::Poisson => ("random", 1, Model::Poisson { rate: 40.0.into() }),
        Part::Key => ("key", 1, Model::SpikeTimes { times: vec![Vec::new()] }),
    };
    let mut population = Population::new(&new_name(scene, stem), size, model);
    population.inputs.extend((part == Part::Current).then(|| Input::current(0.2)));
    population.key = "asdfghjkl"
        .chars()
        .find(|&key| part == Part::Key && scene.populations.iter().all(|one| one.key != Some(key)));
    let bounds = Shape::of(&population).bounds;
    population.at = Some(free_place(scene, near, [bounds.width(), bounds.height()]));
    scene.populations.push(population);
    vec![Item::Population(scene.populations.len() - 1)]
}

/// One sender's spike fires the receiver, and a larger group shares that strength.
pub(crate) fn connect(scene: &mut Scene, ends: [usize; 2]) -> Result<Vec<Item>> {
    let [Some(from), Some(to)] = ends.map(|end| scene.populations.get(end)) else {
        return Ok(Vec::new());
    };
    if to.model.is_source() {
        return Err(Error::new(&to.name, "it is a source of spikes, and takes no input"));
    }
    let senders = from.size.min(50);
    let how = if senders == from.size {
        Connect::AllToAll {}
    } else {
        Connect::FixedIndegree { n: senders }
    };
    let weight = (2000.0 / f64::from(senders)).round() / 100.0;
    scene.projections.push(Projection::new(
        [&from.name, &to.name],
        how,
        Synapse::Delta {},
        weight,
        5.0,
    ));
    Ok(vec![Item::Projection(scene.projections.len() - 1)])
}

pub(crate) fn shift(scene: &mut Scene, items: &[Item], by: Point) {
    for item in items {
        let at = match *item {
            Item::Population(index) => scene.populations[index].at.get_or_insert_default(),
            Item::Note(index) => &mut scene.notes[index].at,
            Item::Projection(_) => continue,
        };
        *at = [0, 1].map(|axis| (at[axis] + by[axis]).round());
    }
}

/// Copies the items, with the projections among the populations that are copied.
pub(crate) fn duplicate(scene: &mut Scene, items: &[Item]) -> Vec<Item> {
    let (mut copies, mut names) = (Vec::new(), BTreeMap::new());
    for index in populations(items) {
        let original = scene.populations[index].clone();
        let name = new_name(
            scene,
            original.name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' '),
        );
        names.insert(original.name.clone(), name.clone());
        copies.push(Item::Population(scene.populations.len()));
        scene.populations.push(Population { id: None, name, key: None, ..original });
    }
    for index in 0..scene.projections.len() {
        let original = &scene.projections[index];
        if items.contains(&Item::Projection(index))
            || [&original.from, &original.to].iter().all(|end| names.contains_key(*end))
        {
            let [from, to] =
                [&original.from, &original.to].map(|end| names.get(end).unwrap_or(end).clone());
            copies.extend(names.is_empty().then_some(Item::Projection(scene.projections.len())));
            scene.projections.push(Projection { id: None, from, to, ..original.clone() });
        }
    }
    for index in (0..scene.notes.len()).filter(|&index| items.contains(&Item::Note(index))) {
        copies.push(Item::Note(scene.notes.len()));
        scene.notes.push(scene.notes[index].clone());
    }
    shift(scene, &copies, [50.0, 70.0]);
    copies
}

/// Removes the items, and whatever then leads nowhere.
pub(crate) fn remove(scene: &mut Scene, items: &[Item]) {
    fn drop_chosen<T>(things: &mut Vec<T>, items: &[Item], item: fn(usize) -> Item) {
        let mut indices = 0..;
        things.retain(|_| indices.next().is_none_or(|index| !items.contains(&item(index))));
    }
    let Scene { populations, projections, probes, notes, .. } = scene;
    drop_chosen(populations, items, Item::Population);
    drop_chosen(projections, items, Item::Projection);
    drop_chosen(notes, items, Item::Note);
    let exists = |name: &String| populations.iter().any(|one| one.name == *name);
    projections.retain(|one| exists(&one.from) && exists(&one.to));
    probes.retain(|probe| match probe {
        Probe::Voltage { population, .. } | Probe::Rate { population, .. } => exists(population),
        Probe::Weight { projection, .. } => {
            projections.iter().any(|one| one.id.as_ref() == Some(projection))
        }
    });
}

/// Attaches a probe to an item. `member` is the neuron that was picked.
pub(crate) fn attach(scene: &mut Scene, meter: Meter, item: Item, member: u32) {
    let free = |stem: String| {
        let is_taken = |name: &str| scene.probes.iter().any(|probe| probe.name() == name);
        if is_taken(&stem) { numbered(&stem, is_taken) } else { stem }
    };
    let probe = match (meter, item) {
        (Meter::Weight, Item::Projection(index)) => {
            let Projection { id, from, to, .. } = &scene.projections[index];
            Probe::Weight {
                name: free(format!("weights, {from} to {to}")),
                projection: id.clone().unwrap_or_default(),
                targets: None,
                every: 1.0,
            }
        }
        (Meter::Voltage, Item::Population(index)) => {
            let population = scene.populations[index].name.clone();
            Probe::Voltage {
                name: free(format!("voltage of {population}")),
                population,
                neurons: Some(vec![member]),
                variable: None,
                every: 0.0,
            }
        }
        (Meter::Rate, Item::Population(index)) => {
            let Population { name: population, size, .. } = scene.populations[index].clone();
            Probe::Rate {
                name: free(format!("rate of {population}")),
                population,
                every: if size > 50 { 2.0 } else { 20.0 },
            }
        }
        _ => return,
    };
    scene.probes.push(probe);
}

/// Renames a population wherever it is called for, and keeps its identity.
pub(crate) fn rename(scene: &mut Scene, index: usize, name: &str) {
    let population = &mut scene.populations[index];
    let old = std::mem::replace(&mut population.name, name.into());
    population.id.get_or_insert_with(|| old.clone());
    let watched = scene.probes.iter_mut().filter_map(|probe| match probe {
        Probe::Voltage { population, .. } | Probe::Rate { population, .. } => Some(population),
        Probe::Weight { .. } => None,
    });
    let ends = scene.projections.iter_mut().flat_map(|one| [&mut one.from, &mut one.to]);
    ends.chain(watched).filter(|called| **called == old).for_each(|called| *called = name.into());
}
