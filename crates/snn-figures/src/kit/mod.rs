//! Parts that several figures share.

pub mod circuit;
pub mod neuron;
pub mod pupils;
pub mod rc_circuit;
pub mod recorder;
pub mod stage;
pub mod synapse;
pub mod trace;

use snn_plot::{Axis, Point};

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

/// The rate in Hz per neuron, in bins of `width` ms from `start`, at each bin's middle.
pub fn population_rate(
    times: impl IntoIterator<Item = f64>,
    neurons: usize,
    [start, end]: [f64; 2],
    width: f64,
) -> Vec<Point> {
    let mut counts = vec![0.0; ((end - start) / width + 1e-9) as usize];
    // A spike is stamped with the end of its step.
    for time in times.into_iter().map(|time| time - start - 1e-6).filter(|&time| time >= 0.0) {
        if let Some(count) = counts.get_mut((time / width) as usize) {
            *count += 1.0;
        }
    }
    let per_spike = 1e3 / (width * neurons as f64);
    let point =
        |(bin, count): (usize, &f64)| [start + (bin as f64 + 0.5) * width, count * per_spike];
    counts.iter().enumerate().map(point).collect()
}
