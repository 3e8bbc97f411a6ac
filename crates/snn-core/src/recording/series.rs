//! Spike trains and signals, in the units of their files and in order of time.

use std::collections::BTreeMap;

use super::number::{is_missing, parse};
use super::{Columns, Table, Units};
use crate::{Error, Result, limits};

/// The spikes of several units.
#[derive(Debug, Clone, PartialEq)]
pub struct Trains {
    /// In natural order. A unit may have no spikes.
    pub names: Vec<String>,
    /// Each spike's time and its unit's index.
    pub spikes: Vec<(f64, u32)>,
}

/// Samples of a signal. Rows that lack a value are left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Signal {
    /// One for each dimension.
    pub names: Vec<String>,
    /// Each sample's time and its values. A second value that does not exist is 0.
    pub samples: Vec<(f64, [f64; 2])>,
}

impl Trains {
    /// A row that names a unit and has no time lists a silent unit.
    pub fn read(table: &Table, columns: &Columns) -> Result<Self> {
        let (names, mut spikes) = match columns.units {
            Units::One => (
                vec!["1".into()],
                Vec::from_iter(table.numbers(columns.time)?.into_iter().map(|time| (time, 0))),
            ),
            Units::ByColumn => {
                let mut spikes = Vec::new();
                for column in 0..table.width() {
                    spikes.extend(
                        table.numbers(column)?.into_iter().map(|time| (time, column as u32)),
                    );
                }
                ((0..table.width()).map(|column| table.title(column)).collect(), spikes)
            }
            Units::NamedIn(column) if column == columns.time => {
                return Err(Error::new(
                    table.name(),
                    "one column cannot hold both the units and the times",
                ));
            }
            Units::NamedIn(column) => {
                let times = table.numbers(columns.time)?;
                let (names, units) = name_units(table, column)?;
                (names, times.into_iter().zip(units).collect())
            }
        };
        spikes.retain(|spike| !spike.0.is_nan());
        spikes.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        if spikes.is_empty() {
            return Err(Error::new(table.name(), "it holds no spike times"));
        }
        Ok(Self { names, spikes })
    }
}

/// The units' names, and each row's unit.
fn name_units(table: &Table, column: usize) -> Result<(Vec<String>, Vec<u32>)> {
    let mut indices = BTreeMap::new();
    for (row, cell) in table.cells(column).enumerate() {
        if indices.insert(cell, 0).is_some() {
            continue;
        }
        if is_missing(cell) {
            return Err(table.fault(row, format!("{} names no unit", table.title(column))));
        }
        // Two such names could pass for one.
        if cell.contains(char::REPLACEMENT_CHARACTER) {
            return Err(table.fault(
                row,
                "the unit’s name has a letter that is not UTF-8; save the file as CSV UTF-8",
            ));
        }
        if indices.len() > limits::UNITS {
            return Err(table.fault(
                row,
                format!(
                    "{} names over {} units, which is the limit",
                    table.title(column),
                    limits::UNITS
                ),
            ));
        }
    }
    // 7, 07 and 7.0 are one unit, unless the decimals tell others apart.
    let whole = |cell: &str| {
        parse(cell, '.')
            .or(parse(cell, ','))
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
    };
    let are_numbers = indices.keys().all(|cell| whole(cell).is_some());
    let name = |cell: &str| {
        whole(cell).filter(|_| are_numbers).map_or(cell.into(), |number| number.to_string())
    };
    let mut names = Vec::from_iter(indices.keys().map(|cell| name(cell)));
    let natural = |name: &String| {
        (
            name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned(),
            name.len(),
            name.clone(),
        )
    };
    names.sort_by_cached_key(natural);
    names.dedup();
    for (cell, index) in &mut indices {
        *index = names.binary_search_by_key(&natural(&name(cell)), natural).unwrap_or(0) as u32;
    }
    Ok((names, table.cells(column).map(|cell| indices[cell]).collect()))
}

impl Signal {
    /// Every value needs its time.
    pub fn read(
        table: &Table,
        &Columns { time, values: (first, second), .. }: &Columns,
    ) -> Result<Self> {
        if first == time || second.is_some_and(|second| second == time || second == first) {
            return Err(Error::new(
                table.name(),
                "the signal needs a column of times and another for each of its values",
            ));
        }
        let (times, xs) = (table.numbers(time)?, table.numbers(first)?);
        let ys = second.map_or_else(|| Ok(vec![0.0; xs.len()]), |column| table.numbers(column))?;
        let mut samples = Vec::with_capacity(times.len());
        for row in (0..times.len()).filter(|&row| !xs[row].is_nan() && !ys[row].is_nan()) {
            if times[row].is_nan() {
                return Err(table
                    .fault(row, format!("it has a value but nothing in {}", table.title(time))));
            }
            samples.push((times[row], [xs[row], ys[row]]));
        }
        samples.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
        if samples.len() < 2 {
            return Err(Error::new(
                table.name(),
                format!("{} has fewer than two values", table.title(first)),
            ));
        }
        Ok(Self {
            names: [first].into_iter().chain(second).map(|column| table.title(column)).collect(),
            samples,
        })
    }
}
