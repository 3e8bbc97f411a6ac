//! Recordings in CSV and TSV files: spike times in one, and a signal in another.
//!
//! A [`Table`] is a file's cells. [`Columns`] say what they mean: they are guessed, and the reader
//! may correct them. [`Binned`] is the two files on one clock, ready for a decoder.
//! A [`History`] is one column in even steps of time, ready for a forecaster.

mod binned;
mod columns;
mod dates;
mod history;
mod number;
mod outline;
mod series;
mod table;

pub use binned::Binned;
pub use columns::{Columns, Role, TIME_UNITS, Units};
pub use history::History;
pub use series::{Signal, Trains};
pub use table::Table;
