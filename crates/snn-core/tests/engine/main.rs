//! The engine, against closed forms, peers and its own promises.

#![cfg(test)]

mod bad_scenes;
mod closed_forms;
mod editing;
mod learning;
mod limits;
mod models;
mod peers;
mod probes;
mod properties;
mod reference_scenes;
mod short_term;
mod support;
mod wiring;
