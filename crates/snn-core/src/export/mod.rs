//! Writes a scene as a Python script for another simulator.
//!
//! A scene's text reaches a script only as a comment or as letters and digits in a name. What a
//! simulator cannot express is refused, with the field that holds it.

mod brian2;
mod brian2_neurons;
mod nest;
mod nest_neurons;
mod script;

use crate::scene::{Scene, ValidScene};
use crate::{Error, Result};

/// A script for `target`, which is `brian2` or `nest`. `python FILE 1000` runs 1000 ms, with any
/// plasticity on, and writes `spikes.csv`.
pub fn export_scene(scene: Scene, target: &str) -> Result<String> {
    let write = match target {
        "brian2" => brian2::write,
        "nest" => nest::write,
        _ => {
            return Err(Error::new(
                "target",
                format!("got {target:?}, but it must be \"brian2\" or \"nest\""),
            ));
        }
    };
    write(&ValidScene::new(scene)?)
}
