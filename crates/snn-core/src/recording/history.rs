//! One column of a table, in even steps of time.

use super::columns::is_time_name;
use super::number::{is_missing, is_number};
use super::{Table, dates};
use crate::statistics::{intervals, median};
use crate::{Error, Result, limits};

/// Values from the oldest to the newest.
#[derive(Debug, Clone, PartialEq)]
pub struct History {
    /// A gap repeats the value before it, so that nothing comes from the future.
    pub values: Vec<f64>,
    /// For each value, whether the file had it.
    pub is_measured: Vec<bool>,
}

/// The patterns of dates that the first cells of a column all follow.
fn patterns(table: &Table, column: usize) -> Vec<&'static str> {
    let first = Vec::from_iter(table.cells(column).filter(|cell| !is_missing(cell)).take(5));
    // 1990.5 is a number, and no month.
    let are_decimals = first.iter().all(|cell| is_number(cell))
        && first.iter().any(|cell| cell.contains(['.', ',']));
    let fits = |pattern: &&str| first.iter().all(|cell| dates::parse(cell, pattern).is_some());
    dates::PATTERNS
        .into_iter()
        .filter(|_| !first.is_empty() && !are_decimals)
        .filter(fits)
        .collect()
}

fn is_one_way(times: &[f64]) -> bool {
    let known = || times.iter().filter(|time| !time.is_nan());
    known().is_sorted() || known().rev().is_sorted()
}

/// Each row's time, or NaN. Where day and month could be either way round, the rows' order decides.
fn times(table: &Table, column: usize) -> Result<Vec<f64>> {
    let read = |pattern| {
        let time = |(row, cell)| {
            dates::parse(cell, pattern).or(is_missing(cell).then_some(f64::NAN)).ok_or((row, cell))
        };
        table.cells(column).enumerate().map(time).collect::<Result<Vec<f64>, _>>()
    };
    let tries = Vec::from_iter(patterns(table, column).into_iter().map(read));
    let mut readings = Vec::from_iter(tries.iter().flatten());
    if readings.is_empty() {
        return table.numbers(column).map_err(|error| {
            match tries.iter().filter_map(|one| one.as_ref().err()).max() {
                Some(&(row, cell)) => {
                    table.misread(row, column, cell, "is not a date like those above it")
                }
                None => Error { problem: error.problem + " or a date", ..error },
            }
        });
    }
    readings.dedup();
    if readings.len() > 1 {
        readings.retain(|times| is_one_way(times));
    }
    // The first of each month, read the wrong way round, is twelve days and then a long gap.
    let unevenness = |times: &&Vec<f64>| {
        let steps = Vec::from_iter(
            intervals(times).into_iter().map(f64::abs).filter(|step| !step.is_nan()),
        );
        (steps.iter().copied().fold(0.0, f64::max) / median(&steps).unwrap_or(1.0)) as u64
    };
    readings.into_iter().min_by_key(unevenness).cloned().ok_or_else(|| {
        Error::new(
            table.name(),
            format!(
                "the dates in {} could have the day or the month first; write them as 2024-12-31",
                table.title(column)
            ),
        )
    })
}

impl History {
    /// The likeliest column of times, if any, and that of the values.
    pub fn guess(table: &Table) -> (Option<usize>, usize) {
        let all = || 0..table.width();
        let is_numeric =
            |column| table.cells(column).filter(|cell| !is_missing(cell)).take(5).any(is_number);
        let is_counting = |column| {
            table
                .numbers(column)
                .is_ok_and(|times| is_one_way(&times) && !intervals(&times).contains(&0.0))
        };
        let dated =
            all().find(|&column| !patterns(table, column).is_empty() && !is_numeric(column));
        let named = || {
            all().find(|&column| {
                is_time_name(table.header(column))
                    || table.header(column).to_lowercase().contains("date")
            })
        };
        let time = dated
            .or_else(named)
            .or_else(|| is_counting(0).then_some(0))
            .filter(|_| table.width() > 1);
        let values = || all().filter(|&column| Some(column) != time && is_numeric(column));
        // With no column of times, the first ones may be a year and a month.
        let value =
            if time.is_some() { values().find(|&column| column > time.unwrap_or(0)) } else { None };
        (time, value.or(values().next_back()).unwrap_or(table.width() - 1))
    }

    /// Without a column of times, the rows count as they stand.
    pub fn read(table: &Table, time: Option<usize>, value: usize) -> Result<Self> {
        if time == Some(value) {
            return Err(Error::new(
                table.name(),
                "one column cannot hold both the times and the values",
            ));
        }
        if time.is_none() && table.could_be_one_column() {
            return Err(Error::new(
                table.name(),
                "its commas could part two columns or be decimal commas; name the columns, or save it with decimal points",
            ));
        }
        let values = table.numbers(value)?;
        let times = time.map_or_else(
            || Ok((0..values.len()).map(|row| row as f64).collect()),
            |column| times(table, column),
        )?;
        let mut rows = Vec::from_iter((0..values.len()).filter(|&row| !values[row].is_nan()));
        if let Some(&row) = rows.iter().find(|&&row| times[row].is_nan()) {
            return Err(table.fault(row, "it has a value but no time"));
        }
        rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        let steps = Vec::from_iter(rows.windows(2).map(|pair| times[pair[1]] - times[pair[0]]));
        if let Some(at) = steps.iter().position(|&step| step == 0.0) {
            return Err(table.fault(rows[at + 1], "an earlier row has the same time; keep one series in the file, or take the rows as they stand"));
        }
        // Rows without a value still tell the usual step.
        let mut listed = Vec::from_iter(times.iter().copied().filter(|time| !time.is_nan()));
        listed.sort_by(f64::total_cmp);
        listed.dedup();
        let usual = median(&intervals(&listed)).filter(|_| rows.len() > 1).ok_or_else(|| {
            Error::new(table.name(), format!("{} has fewer than two values", table.title(value)))
        })?;
        let mut history = Self { values: Vec::new(), is_measured: Vec::new() };
        for (&row, step) in rows.iter().zip(steps.into_iter().chain([usual])) {
            let end = history.values.len() as f64 + (step / usual).round().max(1.0);
            if end.is_nan() || end > limits::TRAINING_SAMPLES as f64 {
                return Err(table.fault(
                    row,
                    format!(
                        "here the series passes its limit of {} steps, gaps included",
                        limits::TRAINING_SAMPLES
                    ),
                ));
            }
            history.is_measured.push(true);
            history.is_measured.resize(end as usize, false);
            history.values.resize(end as usize, values[row]);
        }
        Ok(history)
    }
}
