//! The engine, against closed forms, peers and its own promises.

#![cfg(test)]

mod bad_scenes;
mod closed_forms;
mod editing;
mod learning;
mod limits;
mod peers;
mod properties;
mod reference_scenes;
mod support;
mod wiring;
