//! The sandbox: any scene, built by hand while it runs.
//!
//! The page holds an [`Editor`], which owns the scene, its history and the selection. A worker
//! holds a [`Simulation`], which runs and pictures whatever the editor has, and can be lost.

mod activity;
mod camera;
pub mod document;
mod editor;
mod edits;
mod gestures;
mod inspector;
mod layout;
pub mod link;
mod overview;
mod plots;
mod simulation;
mod stage;
mod typing;
mod vocabulary;

pub use camera::Camera;
pub use editor::{Command, Editor, View};
pub use edits::{Item, Meter, Part};
pub use gestures::{Shot, Tool, Touch, TouchPhase};
pub use inspector::{Field, Widget};
pub use overview::{Entry, Overview};
pub use simulation::{Order, Report, Simulation};
