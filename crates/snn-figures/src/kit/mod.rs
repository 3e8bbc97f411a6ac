//! Parts that several figures share.

pub mod circuit;
pub mod codes;
pub mod digits;
pub mod filtering;
pub mod hearing;
pub mod irregular;
pub mod locust;
pub mod neuron;
pub mod phrasebook;
pub mod practice;
pub mod pupils;
pub mod rates;
pub mod rc_circuit;
pub mod recorder;
pub mod song;
pub mod stage;
pub mod study;
pub mod sweep;
pub mod synapse;
pub mod synfire;
pub mod trace;

use snn_core::Spikes;
use snn_core::statistics::histogram;
use snn_plot::{Axis, Grid, Ink, Mark, Panel, Point, Side, format};

/// Time in ms from 0.
pub fn time_axis(duration: f64) -> Axis {
    Axis::new("time", "ms", [0.0, duration])
}

/// The least of `usual` times 1, 1.5, 2, 3, 4, 6 and so on that holds `value`. An axis that grows
/// in such jumps stays still while a slider moves, so that the curve is seen to change.
pub fn headroom(value: f64, usual: f64) -> f64 {
    let doubled = usual * (value / usual).log2().ceil().max(0.0).exp2();
    if doubled > usual && value <= 0.75 * doubled { 0.75 * doubled } else { doubled }
}

/// The outline of values that each hold for `width`, from 0.
pub fn staircase(values: impl IntoIterator<Item = f64>, width: f64) -> Vec<Point> {
    let treads = values.into_iter().enumerate().flat_map(|(index, value)| {
        [[index as f64 * width, value], [(index + 1) as f64 * width, value]]
    });
    let mut points: Vec<Point> = treads.collect();
    points.dedup();
    points
}

/// Values of bins of `width` from `start`, each at its bin's middle.
pub fn binned(values: impl IntoIterator<Item = f64>, start: f64, width: f64) -> Vec<Point> {
    (0..).zip(values).map(|(bin, value)| [start + (f64::from(bin) + 0.5) * width, value]).collect()
}

/// The rate in Hz per neuron, in bins of `width` ms from `start`.
pub fn population_rate(
    times: impl IntoIterator<Item = f64>,
    neurons: usize,
    [start, end]: [f64; 2],
    width: f64,
) -> Vec<Point> {
    let times = times.into_iter().filter(|&time| time > start).map(|time| time - start);
    let counts = histogram(times, width, ((end - start) / width + 1e-9) as usize);
    binned(counts.iter().map(|count| count * 1e3 / (width * neurons as f64)), start, width)
}

/// Adds a heat map with the first `known` values written in their cells.
pub fn numbered_heat(
    panel: &mut Panel,
    grid: Grid,
    known: usize,
    decimals: usize,
    ink: Ink,
) -> &mut Mark {
    panel.rectangle(grid.corners[0], grid.corners[1], Ink::Surface);
    for (cell, &value) in grid.values.iter().enumerate().take(known) {
        panel.label(
            format::fixed(value.into(), decimals),
            grid.centre_of(cell),
            Side::Centre,
            Ink::Text,
        );
    }
    panel.heat(grid, ink).opacity(0.45)
}

/// The greatest y among points, or 0.
pub fn highest(points: &[Point]) -> f64 {
    points.iter().map(|point| point[1]).fold(0.0, f64::max)
}

/// `count` evenly spaced values, both ends included.
pub fn spaced([first, last]: [f64; 2], count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |index| first + (last - first) * index as f64 / (count - 1) as f64)
}

/// Each neuron's spike times.
pub fn trains(spikes: &Spikes, neurons: usize) -> Vec<Vec<f64>> {
    let mut trains = vec![Vec::new(); neurons];
    for (time, neuron) in spikes.iter().filter(|&(_, neuron)| (neuron as usize) < neurons) {
        trains[neuron as usize].push(time);
    }
    trains
}

/// Turns time, however it is sliced, into whole units of work.
#[derive(Default)]
pub struct Pacer {
    left_over: f64,
}

impl Pacer {
    /// How many units of `unit` ms are due after `ms` more.
    pub fn due(&mut self, ms: f64, unit: f64) -> usize {
        let units = ((self.left_over + ms) / unit + 1e-7).floor();
        self.left_over += ms - units * unit;
        units as usize
    }
}
