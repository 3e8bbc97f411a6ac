//! Who is connected to whom, as one row of targets per source.

use std::ops::Range;

use super::distance::Neighbourhood;
use crate::random::Stream;
use crate::scene::{Connect, Layout};

#[derive(Debug)]
pub(super) struct Wiring {
    /// Where each source's row starts, and where the last one ends.
    starts: Vec<u32>,
    pub targets: Targets,
    /// Each synapse's delay in steps, rising within a row. Empty if they share one delay.
    pub delays: Vec<u16>,
}

/// Delivering spikes is bound by memory, so targets take two bytes where they can.
#[derive(Debug)]
pub(super) enum Targets {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// A target's index as it is stored.
pub(super) trait Target: Copy + Default + Into<u32> {
    fn narrow(index: u32) -> Self;
}

impl Target for u16 {
    fn narrow(index: u32) -> Self {
        index as u16
    }
}

impl Target for u32 {
    fn narrow(index: u32) -> Self {
        index
    }
}

impl Wiring {
    pub fn new(connect: &Connect, layouts: [Layout; 2], stream: Stream) -> Self {
        let (starts, targets) = if layouts[1].size() <= 1 << 16 {
            let (starts, rows) = rows(connect, layouts, stream);
            (starts, Targets::Narrow(rows))
        } else {
            let (starts, rows) = rows(connect, layouts, stream);
            (starts, Targets::Wide(rows))
        };
        Self { starts, targets, delays: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    pub fn sources(&self) -> Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    /// The synapses of one source.
    #[inline]
    pub fn row(&self, source: u32) -> Range<usize> {
        self.starts[source as usize] as usize..self.starts[source as usize + 1] as usize
    }

    pub fn target(&self, synapse: usize) -> u32 {
        match &self.targets {
            Targets::Narrow(targets) => targets[synapse].into(),
            Targets::Wide(targets) => targets[synapse],
        }
    }

    /// A value for each synapse. `value` is called with 0, 1, 2 and so on, which count the pairs
    /// in the order in which the scene lists them.
    pub fn per_synapse<T: Copy + Default>(
        &self,
        connect: &Connect,
        mut value: impl FnMut(usize) -> T,
    ) -> Vec<T> {
        let Connect::List { pairs } = connect else {
            return (0..self.len()).map(value).collect();
        };
        let mut values = vec![T::default(); pairs.len()];
        let mut next = self.starts.clone();
        for (index, &(source, _)) in pairs.iter().enumerate() {
            values[take_slot(&mut next, source)] = value(index);
        }
        values
    }

    /// Gives each synapse a delay of its own, and sorts each row by it, `weights` included.
    pub fn set_delays(&mut self, mut delays: Vec<u16>, weights: &mut [f32]) {
        let mut order = Vec::new();
        for source in self.sources() {
            let row = self.row(source);
            order.clear();
            order.extend(row.clone().map(|synapse| (delays[synapse], synapse as u32)));
            order.sort_unstable();
            match &mut self.targets {
                Targets::Narrow(targets) => reorder(targets, row.clone(), &order),
                Targets::Wide(targets) => reorder(targets, row.clone(), &order),
            }
            if !weights.is_empty() {
                reorder(weights, row.clone(), &order);
            }
            reorder(&mut delays, row, &order);
        }
        self.delays = delays;
    }
}

fn reorder<T: Copy>(values: &mut [T], row: Range<usize>, order: &[(u16, u32)]) {
    let sorted: Vec<T> = order.iter().map(|&(_, synapse)| values[synapse as usize]).collect();
    values[row].copy_from_slice(&sorted);
}

type Rows<T> = (Vec<u32>, Vec<T>);

fn rows<T: Target>(connect: &Connect, layouts: [Layout; 2], mut stream: Stream) -> Rows<T> {
    let [sources, targets] = layouts.map(|layout| layout.size());
    let expected = connect.expected_count(layouts);
    match *connect {
        Connect::Random { p } => drawn_rows(sources, expected, |_, row| {
            each_success(p, targets.into(), &mut stream, |target, _| {
                row.push(T::narrow(target as u32))
            });
        }),
        Connect::Distance { p, sigma, radius, wrap } => {
            let around = Neighbourhood::new(layouts[1], p, sigma, radius, wrap);
            drawn_rows(sources, expected, |source, row| {
                around.draw(layouts[0].position(source), &mut stream, |target| {
                    row.push(T::narrow(target))
                });
            })
        }
        Connect::AllToAll {} => group(sources, || {
            (0..sources).flat_map(|source| (0..targets).map(move |to| (source, T::narrow(to))))
        }),
        Connect::OneToOne {} => group(sources, || (0..sources).map(|one| (one, T::narrow(one)))),
        Connect::List { ref pairs } => {
            group(sources, || pairs.iter().map(|&(source, target)| (source, T::narrow(target))))
        }
        Connect::FixedIndegree { n } => group(sources, || {
            // Each target takes the head of a partial shuffle.
            let mut stream = stream.clone();
            let mut pool: Vec<u32> = (0..sources).collect();
            (0..targets).flat_map(move |target| (0..n).map(move |k| (target, k))).map(
                move |(target, k)| {
                    pool.swap(k as usize, (k + stream.below(sources - k)) as usize);
                    (pool[k as usize], T::narrow(target))
                },
            )
        }),
    }
}

/// Rows whose lengths are not known beforehand. `draw` appends one source's targets.
fn drawn_rows<T>(sources: u32, expected: f64, mut draw: impl FnMut(u32, &mut Vec<T>)) -> Rows<T> {
    let mut rows = Vec::with_capacity((expected + 6.0 * expected.sqrt()) as usize);
    let mut starts = Vec::with_capacity(sources as usize + 1);
    for source in 0..sources {
        starts.push(rows.len() as u32);
        draw(source, &mut rows);
    }
    starts.push(rows.len() as u32);
    (starts, rows)
}

/// Visits the trials, of `count`, that succeed with probability `p`. It jumps from one to the next
/// by geometric gaps, so it costs by successes and not by trials.
#[inline]
pub(super) fn each_success(
    p: f64,
    count: f64,
    stream: &mut Stream,
    mut visit: impl FnMut(f64, &mut Stream),
) {
    let mean_gap = -1.0 / libm::log1p(-p);
    let mut trial = (stream.exponential() * mean_gap).floor();
    while p > 0.0 && trial < count {
        visit(trial, stream);
        trial += 1.0 + (stream.exponential() * mean_gap).floor();
    }
}

/// Sorts `(row, value)` pairs into rows. It asks for them twice, so as not to store them.
pub(super) fn group<T: Copy + Default, I: Iterator<Item = (u32, T)>>(
    rows: u32,
    pairs: impl Fn() -> I,
) -> Rows<T> {
    let mut starts = vec![0; rows as usize + 1];
    pairs().for_each(|(row, _)| starts[row as usize + 1] += 1);
    for row in 0..rows as usize {
        starts[row + 1] += starts[row];
    }
    let mut values = vec![T::default(); starts[rows as usize] as usize];
    let mut next = starts.clone();
    pairs().for_each(|(row, value)| values[take_slot(&mut next, row)] = value);
    (starts, values)
}

fn take_slot(next: &mut [u32], row: u32) -> usize {
    next[row as usize] += 1;
    next[row as usize] as usize - 1
}
