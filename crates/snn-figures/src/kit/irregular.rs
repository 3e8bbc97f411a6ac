//! Irregular spike trains.

use snn_core::scene::{Input, Lif, Population, Synapse};
use snn_core::{Network, Scene};

use super::neuron::CELL;
use super::trains;
use crate::Parameter;
use crate::prelude::*;

pub fn rate() -> Parameter {
    slider("Rate", [5.0, 50.0], 1.0, 20.0).symbol("r").unit("Hz").ink(Ink::Current)
}

/// Trains with a mean `rate` that are Poisson but for a `dead` time after each spike: neurons that
/// fire at every input that they do not miss.
pub fn with_dead_time(
    rate: f64,
    dead: f64,
    count: usize,
    ms: f64,
    seed: u64,
) -> Result<Vec<Vec<f64>>> {
    let hazard = 1e3 / (1e3 / rate - dead);
    let input = Input::poisson(hazard, Synapse::Delta {}, 2.0 * CELL.v_thresh);
    let cells =
        Population::new("cells", count as u32, Lif { tau_refrac: dead, ..CELL }).with_input(input);
    Ok(trains(&Network::new(Scene::new(seed, vec![cells], vec![]))?.step(ms)?, count))
}

/// A row for each train.
pub fn raster_panel<'a>(
    area: Rect,
    time: Axis,
    trains: impl ExactSizeIterator<Item = &'a Vec<f64>>,
) -> Panel {
    let end = time.range[1];
    let mut panel = Panel::plot(area, time, Axis::counting("trial", trains.len()).reversed());
    let events = (0..).zip(trains).flat_map(|(row, train)| {
        train.iter().take_while(move |&&time| time <= end).map(move |&time| [time, f64::from(row)])
    });
    panel.raster(events, Ink::Text).named("trial");
    panel
}
