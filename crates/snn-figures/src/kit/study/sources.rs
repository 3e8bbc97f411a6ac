//! The reader's two files, and the menus that confirm what their columns mean.

use snn_core::recording::{Binned, Columns, Role, Signal, TIME_UNITS, Table, Trains, Units};
use snn_core::{Error, Result};

use super::Data;
use crate::action::Menu;
use crate::{File, parameter::excerpt};

/// In ms.
const WIDTHS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
const SPIKE_TIMES: &str = "Spike times";
const SPIKE_CLOCK: &str = "Spike times are in";
const UNITS: &str = "Units";
const SIGNAL_TIMES: &str = "Signal times";
const SIGNAL_CLOCK: &str = "Signal times are in";
const FIRST: &str = "Signal";
const SECOND: &str = "Second dimension";
const WIDTH: &str = "Bin width";

struct Source {
    table: Table,
    columns: Columns,
}

#[derive(Default)]
pub struct Sources {
    /// The spikes and the signal.
    files: [Option<Source>; 2],
    /// The units of time in force.
    clocks: [usize; 2],
    width: Option<usize>,
    pub is_example: bool,
}

impl Sources {
    /// Takes one file or both. Without a `role`, each is told by its contents.
    pub fn open(&mut self, files: &[File], role: Option<Role>) -> Result<()> {
        if files.len() > 2 {
            return Err(Error::new(
                "files",
                format!("got {}, but it takes one of spikes and one of a signal", files.len()),
            ));
        }
        let mut read = Vec::new();
        for file in files {
            let table = Table::read(&file.name, &file.bytes)?;
            read.push((
                role.filter(|_| files.len() == 1).unwrap_or_else(|| Role::guess(&table)),
                table,
            ));
        }
        if let [(first, _), (second, _)] = &read[..]
            && first == second
        {
            return Err(Error::new(
                "files",
                "it is unclear which holds the spikes; open each with its own button",
            ));
        }
        if self.is_example {
            *self = Self::default();
        }
        for (role, table) in read {
            let columns = Columns::guess(&table, role);
            self.clocks[role as usize] = columns.time_unit.unwrap_or(0);
            self.files[role as usize] = Some(Source { table, columns });
        }
        Ok(())
    }

    /// The file that is still to come.
    pub fn missing(&self) -> Option<Role> {
        [Role::Spikes, Role::Signal].into_iter().find(|&role| self.files[role as usize].is_none())
    }

    /// `None` until both files are there. One alone is still checked.
    pub fn read(&mut self) -> Result<Option<Data>> {
        let [spikes, signal] = &self.files;
        let trains =
            spikes.as_ref().map(|one| Trains::read(&one.table, &one.columns)).transpose()?;
        let samples =
            signal.as_ref().map(|one| Signal::read(&one.table, &one.columns)).transpose()?;
        let (Some((spikes, trains)), Some((signal, samples))) =
            (spikes.as_ref().zip(trains), signal.as_ref().zip(samples))
        else {
            return Ok(None);
        };
        self.clocks = Binned::time_units(
            &trains,
            &samples,
            [spikes, signal].map(|one| one.columns.time_unit),
        )?;
        let binned =
            Binned::new(&trains, &samples, self.clocks, self.width.map(|at| WIDTHS[at] / 1e3))?;
        let second = TIME_UNITS[self.clocks[0]].1;
        Ok(Some(Data {
            title: if self.is_example {
                "A simulated example".into()
            } else {
                excerpt(spikes.table.name())
            },
            spikes: trains
                .spikes
                .iter()
                .map(|&(time, unit)| [time * second, unit.into()])
                .collect(),
            units: trains.names,
            coordinates: samples.names,
            binned,
        }))
    }

    pub fn menus(&self) -> Vec<Menu> {
        let mut menus = Vec::new();
        let clock = |name, label, role: Role, columns: &Columns| {
            let guess = format!("{}, as a guess", TIME_UNITS[self.clocks[role as usize]].0);
            let options =
                [guess].into_iter().chain(TIME_UNITS.iter().map(|unit| unit.0.to_owned()));
            Menu::new(name, label, options, columns.time_unit.map_or(0, |unit| unit + 1))
        };
        let [spikes, signal] = self.files.each_ref().map(|file| {
            let Source { table, columns } = file.as_ref()?;
            let title = |column| {
                format!(
                    "{} ({}, …)",
                    excerpt(&table.title(column)),
                    excerpt(table.cells(column).next().unwrap_or_default())
                )
            };
            Some((table.name(), Vec::from_iter((0..table.width()).map(title)), columns))
        });
        if let Some((name, titles, columns)) = spikes {
            let units = match columns.units {
                Units::One => 0,
                Units::ByColumn => 1,
                Units::NamedIn(column) => 2 + column,
            };
            let kinds = ["all one unit", "a unit in each column"]
                .map(String::from)
                .into_iter()
                .chain(titles.clone());
            menus.extend(
                (columns.units != Units::ByColumn)
                    .then(|| Menu::new(name, SPIKE_TIMES, titles, columns.time)),
            );
            menus.extend([
                clock(name, SPIKE_CLOCK, Role::Spikes, columns),
                Menu::new(name, UNITS, kinds, units),
            ]);
        }
        if let Some((name, titles, columns)) = signal {
            let seconds = ["none".to_owned()].into_iter().chain(titles.clone());
            menus.extend([
                Menu::new(name, SIGNAL_TIMES, titles.clone(), columns.time),
                clock(name, SIGNAL_CLOCK, Role::Signal, columns),
                Menu::new(name, FIRST, titles, columns.values.0),
                Menu::new(name, SECOND, seconds, columns.values.1.map_or(0, |column| column + 1)),
            ]);
        }
        let widths = ["to suit the signal".to_owned()]
            .into_iter()
            .chain(WIDTHS.map(|ms| format!("{ms} ms")));
        menus.push(Menu::new("Decoding", WIDTH, widths, self.width.map_or(0, |at| at + 1)));
        menus
    }

    /// Answers one of those menus.
    pub fn choose(&mut self, label: &str, option: usize) {
        let role = if [SPIKE_TIMES, SPIKE_CLOCK, UNITS].contains(&label) {
            Role::Spikes
        } else {
            Role::Signal
        };
        if label == WIDTH {
            self.width = option.checked_sub(1);
        }
        let Some(Source { table, columns }) = &mut self.files[role as usize] else { return };
        match label {
            SPIKE_TIMES | SIGNAL_TIMES => {
                (columns.time, columns.time_unit) = (option, Columns::unit_of(table, option))
            }
            SPIKE_CLOCK | SIGNAL_CLOCK => columns.time_unit = option.checked_sub(1),
            UNITS => {
                columns.units = [Units::One, Units::ByColumn]
                    .get(option)
                    .copied()
                    .unwrap_or_else(|| Units::NamedIn(option - 2))
            }
            FIRST => columns.values.0 = option,
            SECOND => columns.values.1 = option.checked_sub(1),
            _ => {}
        }
    }
}
