//! What a table's columns mean, guessed from their names and their first values.

use std::collections::BTreeSet;

use super::Table;
use super::number::{is_missing, parse};
use crate::statistics::median;

/// Each unit of time with its length in seconds, and the words for it.
pub const TIME_UNITS: [(&str, f64, &[&str]); 9] = [
    ("s", 1.0, &["s", "sec", "secs", "second", "seconds"]),
    ("ms", 1e-3, &["ms", "msec", "millis", "millisecond", "milliseconds"]),
    ("µs", 1e-6, &["us", "µs", "μs", "usec", "microsecond", "microseconds"]),
    ("min", 60.0, &["min", "minute", "minutes"]),
    ("samples at 20 kHz", 1.0 / 20e3, &[]),
    ("samples at 25 kHz", 1.0 / 25e3, &[]),
    ("samples at 30 kHz", 1.0 / 30e3, &[]),
    ("samples at 32 kHz", 1.0 / 32e3, &[]),
    ("samples at 40 kHz", 1.0 / 40e3, &[]),
];
const TIME_WORDS: [&str; 8] =
    ["t", "time", "times", "timestamp", "timestamps", "spiketime", "spiketimes", "seconds"];
const UNIT_WORDS: [&str; 9] =
    ["unit", "units", "neuron", "neurons", "cell", "cluster", "clusters", "channel", "id"];
const SAMPLE: usize = 2000;

/// The words of a name, in lower case: `Time (ms)` and `timeMs` give `time` and `ms`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        spaced.extend(
            (before.is_lowercase() && letter.is_uppercase())
                .then_some(' ')
                .into_iter()
                .chain(letter.to_lowercase()),
        );
    }
    spaced
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).iter().any(|word| wanted.contains(&word.as_str()))
}

/// A sentence that speaks of time is a title.
pub(super) fn is_time_name(name: &str) -> bool {
    words(name).len() <= 4 && has_word(name, &TIME_WORDS)
}

/// Which of the two files a table is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The times of spikes.
    Spikes,
    /// A signal against time.
    Signal,
}

/// How a file of spikes tells its units apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Units {
    /// This column names them.
    NamedIn(usize),
    /// There is only one.
    One,
    /// Each column holds one unit's times.
    ByColumn,
}

/// What a table's columns mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    /// The times.
    pub time: usize,
    /// An index into [`TIME_UNITS`], if the header or the reader has said.
    pub time_unit: Option<usize>,
    /// For spikes.
    pub units: Units,
    /// For a signal: its first coordinate, and any second.
    pub values: (usize, Option<usize>),
}

/// What a column's first values are like.
struct Look {
    is_numeric: bool,
    is_whole: bool,
    /// It counts the rows.
    is_index: bool,
    /// It mostly grows from row to row, as times do and amplitudes do not.
    is_rising: bool,
    /// Sorted, its values are evenly spaced.
    is_regular: bool,
    distinct: usize,
}

fn look(table: &Table, column: usize) -> Look {
    let cells = Vec::from_iter(table.cells(column).take(SAMPLE).filter(|cell| !is_missing(cell)));
    let mut values =
        Vec::from_iter(cells.iter().filter_map(|cell| parse(cell, '.').or(parse(cell, ','))));
    let is_index = values.first().is_some_and(|&first| first <= 1.0)
        && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    let is_rising = values.len() > 10
        && 4 * values.windows(2).filter(|pair| pair[1] > pair[0]).count() > 3 * values.len();
    values.sort_by(f64::total_cmp);
    let steps = crate::statistics::intervals(&values);
    let usual = median(&steps).unwrap_or(0.0);
    Look {
        is_numeric: 2 * values.len() > cells.len(),
        is_whole: values.iter().all(|value| value.fract() == 0.0),
        is_index,
        is_rising,
        is_regular: 5 * steps.iter().filter(|&step| (step - usual).abs() < 0.2 * usual).count()
            > 4 * steps.len(),
        distinct: BTreeSet::from_iter(cells).len(),
    }
}

impl Columns {
    /// The likeliest meaning of a table in this role.
    pub fn guess(table: &Table, role: Role) -> Self {
        let looks = Vec::from_iter((0..table.width()).map(|column| look(table, column)));
        let all = || 0..table.width();
        let measured =
            || all().filter(|&column| looks[column].is_numeric && !looks[column].is_index);
        let named = || all().filter(|&column| is_time_name(table.header(column)));
        let named_time = named().find(|&column| looks[column].is_numeric).or(named().next());
        let time = named_time.unwrap_or_else(|| {
            let likely = match role {
                Role::Spikes => measured()
                    .rev()
                    .max_by_key(|&column| (looks[column].is_rising, looks[column].distinct)),
                Role::Signal => measured().chain(all()).find(|&column| looks[column].is_regular),
            };
            likely.unwrap_or(0)
        });

        let others = || all().filter(|&column| column != time);
        let is_label = |&column: &usize| {
            looks[column].distinct > 0
                && !looks[column].is_index
                && (looks[column].is_whole || !looks[column].is_numeric)
        };
        let named_units = UNIT_WORDS
            .iter()
            .find_map(|word| others().find(|&column| has_word(table.header(column), &[word])));
        let is_wide = named_time.is_none()
            && measured().filter(|&column| !looks[column].is_whole).count() > 1
            && !others().any(|column| is_label(&column));
        let units = match named_units.or(others().find(is_label)) {
            _ if is_wide => Units::ByColumn,
            Some(column) => Units::NamedIn(column),
            None => Units::One,
        };

        let values = Vec::from_iter(measured().filter(|&column| column != time));
        let [x, y] = ["x", "y"].map(|axis| {
            values.iter().copied().find(|&column| has_word(table.header(column), &[axis]))
        });
        let values = match (x, &values[..]) {
            (Some(x), _) => (x, y.filter(|&y| y != x)),
            (None, &[x, y]) if table.header(x).is_empty() => (x, Some(y)),
            (None, values) => (values.first().copied().or(others().next()).unwrap_or(0), None),
        };
        Self { time, time_unit: Self::unit_of(table, time), units, values }
    }

    /// The unit of time that a column's name gives.
    pub fn unit_of(table: &Table, column: usize) -> Option<usize> {
        TIME_UNITS.iter().position(|unit| has_word(table.header(column), unit.2))
    }
}

impl Role {
    /// A signal is sampled evenly, or has values and no units.
    pub fn guess(table: &Table) -> Self {
        let Columns { time, units, values, .. } = Columns::guess(table, Self::Signal);
        let names_units =
            (0..table.width()).any(|column| has_word(table.header(column), &UNIT_WORDS[..7]));
        let has_values =
            units == Units::One || look(table, time).is_regular && look(table, values.0).is_numeric;
        if table.width() > 1 && !names_units && has_values { Self::Signal } else { Self::Spikes }
    }
}
