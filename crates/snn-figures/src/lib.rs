//! The figures, and the host that runs any of them.
//!
//! A figure declares its [`Parameter`]s, runs models from `snn-core` and yields a
//! [`snn_plot::Picture`]. Controls, validation, links, playback, hover, pinning and export are
//! written once, here, for all of them.

#![cfg_attr(not(feature = "lessons"), allow(unused, reason = "the front page uses a few parts"))]

mod action;
mod catalogue;
mod exchange;
mod figure;
mod gesture;
mod kit;
pub mod link;
mod parameter;
mod run;
mod session;
mod settings;

pub use action::{Action, Effect, File, Menu};
pub use catalogue::{Description, describe, names};
pub use exchange::{Frame, Pointer, Request, Setup};
pub use figure::{About, Clock, Pace};
pub use gesture::Phase;
pub use kit::sweep::{Knob, Plan, Subject};
pub use parameter::{Control, Parameter, Tier, Value, Values};
pub use session::Session;

/// What a figure's file needs.
mod prelude {
    pub use snn_core::speech::Sound;
    pub use snn_core::{Result, Scene};
    pub use snn_plot::{Axis, Grid, Grip, Ink, Mark, Panel, Picture, Point, Rect, Side, format};

    pub(crate) use crate::action::{Action, File};
    pub(crate) use crate::figure::{About, Figure, Pace, View};
    pub(crate) use crate::gesture::{Gesture, Phase};
    pub(crate) use crate::parameter::{samples, slider, toggle};
    pub(crate) use crate::settings::{choice, choices, settings};
}
