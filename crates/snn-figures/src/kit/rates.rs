//! Firing rate against current.

use snn_core::scene::{Input, Model, Population, Spread};
use snn_core::{Network, Scene};

use super::trace::Trace;
use super::trains;
use crate::prelude::*;

/// A neuron for each current.
pub fn population(model: impl Into<Model>, currents: Vec<f64>) -> Population {
    Population::new("cells", currents.len() as u32, model)
        .with_input(Input::current(Spread::Each(currents)))
}

/// `[nA, Hz]` over the intervals in `ms`, after a tenth as long to settle.
pub fn measure(
    model: impl Into<Model>,
    currents: impl Iterator<Item = f64> + Clone,
    dt: f64,
    ms: f64,
) -> Result<Vec<Point>> {
    let cells = population(model, currents.clone().collect());
    let count = cells.size as usize;
    let mut network = Network::new(Scene { dt, ..Scene::new(1, vec![cells], vec![]) })?;
    network.step(ms / 10.0)?;
    let rates = trains(&network.step(ms)?, count)
        .into_iter()
        .map(|spikes| Trace { spikes, ..Trace::default() }.rate());
    Ok(currents.zip(rates).map(Point::from).collect())
}

pub fn panel(area: Rect, most_current: f64, most_rate: f64) -> Panel {
    Panel::plot(
        area,
        Axis::new("current", "nA", [0.0, most_current]),
        Axis::new("firing rate", "Hz", [0.0, most_rate]),
    )
}
