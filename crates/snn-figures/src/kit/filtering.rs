//! What the figures on decoding a state share.

use snn_core::StateDecoder;
use snn_core::decoding::{Filter, Form, Method, StateModel};

use crate::prelude::*;

choices!(Particles {
    Bootstrap = "Bootstrap",
    Own = "Spiking, own rate",
    Midpoint = "Spiking, midpoint",
    Mean = "Spiking, mean rate",
});

impl Particles {
    pub fn filter(self, particles: usize, seed: u64) -> Filter {
        let (method, form) = match self {
            Self::Bootstrap => (Method::Bootstrap, Form::OwnRate),
            Self::Own => (Method::Snpf, Form::OwnRate),
            Self::Midpoint => (Method::Snpf, Form::Midpoint),
            Self::Mean => (Method::Snpf, Form::MeanRate),
        };
        Filter { method, form, particles: particles as u32, seed }
    }
}

/// A place field with a peak of 1, on a floor that keeps a stray spike possible.
pub fn field(centre: &[f64], place: &[f64], width: f64) -> f64 {
    let square: f64 = centre.iter().zip(place).map(|(a, b)| (a - b) * (a - b)).sum();
    0.01 + 0.99 * libm::exp(-square / (2.0 * width * width))
}

pub fn place_axis() -> Axis {
    Axis::new("place on the track", "m", [-1.0, 1.0])
}

/// A grid filter's posterior in one dimension, as a density.
pub fn density(grid: &StateDecoder) -> Vec<Point> {
    let nodes = Vec::from_iter(grid.points(0));
    let spacing = nodes[1] - nodes[0];
    nodes.into_iter().zip(grid.weights()).map(|(x, &mass)| [x, f64::from(mass) / spacing]).collect()
}

/// The belief about a resting animal, after a bin in which cells expect `count(cell, place)`.
pub fn belief(count: impl Fn(usize, &[f64]) -> f64, spikes: &[f64]) -> Result<StateDecoder> {
    let mut grid = StateDecoder::of(
        StateModel::place_cells(1, 201, 0.0, spikes.len(), count),
        Filter::grid(),
    )?;
    grid.step(spikes);
    Ok(grid)
}

/// Successive densities as a map, with time from 0 to `duration` along x.
pub fn density_map(densities: &[Vec<Point>], duration: f64, most: f64) -> Grid {
    let nodes = &densities[0];
    let values = (0..nodes.len())
        .flat_map(|node| densities.iter().map(move |density| density[node][1] as f32));
    Grid {
        corners: [[0.0, nodes[0][0]], [duration, nodes[nodes.len() - 1][0]]],
        columns: densities.len(),
        values: values.collect(),
        range: [0.0, most],
        unit: String::new(),
    }
}

/// `[time, neuron]` for each spike, at the end of its bin.
pub fn events(counts: &[u32], neurons: usize, width: f64) -> impl Iterator<Item = Point> {
    counts.iter().enumerate().flat_map(move |(at, &count)| {
        std::iter::repeat_n(
            [(at / neurons + 1) as f64 * width, (at % neurons) as f64],
            count as usize,
        )
    })
}
