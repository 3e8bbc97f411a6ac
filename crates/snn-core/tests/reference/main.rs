//! The lecture's models against an independent prototype's figures. `cargo xtask reproduce` prints
//! each row, and adds the slow ones, which are ignored here.

#![cfg(test)]

mod decoding;
mod dimension;
mod plasticity;
mod sequences;
mod synapses;

use std::ops::RangeBounds;

/// Prints a row of a table, and fails outside `accepted`.
#[track_caller]
fn row(name: &str, ours: f64, source: f64, accepted: impl RangeBounds<f64> + std::fmt::Debug) {
    println!("| {name:62} | {ours:9.4} | {source:9} | {accepted:.4?}");
    assert!(accepted.contains(&ours), "{name}: {ours} is not in {accepted:?}");
}

/// The same within `tolerance` of the source.
#[track_caller]
fn near(name: &str, ours: f64, source: f64, tolerance: f64) {
    row(name, ours, source, source - tolerance..=source + tolerance);
}
