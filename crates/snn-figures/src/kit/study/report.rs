//! Pictures of a study: its raster, its signal with the estimates, and its tuning.

use std::ops::Range;

use snn_core::recording::Binned;
use snn_core::statistics::quantile;

use super::{FILTERS, Study};
use crate::kit::{headroom, highest, spaced};
use crate::parameter::excerpt;
use crate::prelude::*;

const INKS: [Ink; 3] = [Ink::Text, Ink::Time, Ink::Estimate];
/// Along each dimension of a tuning curve.
const PLACES: usize = 24;

/// What the fitted part shows without any model.
pub struct Measured {
    ranges: Vec<[f64; 2]>,
    /// For each unit, its rate in Hz at each place.
    rates: Vec<Vec<f32>>,
}

impl Measured {
    pub fn new(study: &Study) -> Self {
        let Binned { signal, counts, dimensions, neurons, width, .. } = &study.data.binned;
        let range = |at| {
            let values = Vec::from_iter(signal.iter().skip(at).step_by(*dimensions).copied());
            let [low, high] = [0.002, 0.998].map(|share| quantile(&values, share).unwrap_or(0.0));
            if low < high { [low, high] } else { [low - low.abs() - 1.0, low + low.abs() + 1.0] }
        };
        let ranges = Vec::from_iter((0..*dimensions).map(range));
        let mut visits = vec![0.0; PLACES.pow(*dimensions as u32)];
        let mut rates = vec![visits.clone(); *neurons];
        let bins = signal.chunks(*dimensions).zip(counts.chunks(*neurons)).take(study.split);
        for (values, counts) in bins.filter(|(values, _)| !values[0].is_nan()) {
            let index = |value: &f64, [low, high]: &[f64; 2]| {
                (((value - low) / (high - low) * PLACES as f64) as usize).min(PLACES - 1)
            };
            let place = values
                .iter()
                .zip(&ranges)
                .rfold(0, |place, (value, range)| place * PLACES + index(value, range));
            visits[place] += *width as f32;
            rates.iter_mut().zip(counts).for_each(|(row, &count)| row[place] += count as f32);
        }
        for row in &mut rates {
            row.iter_mut().zip(&visits).for_each(|(rate, time)| *rate /= time.max(1e-9));
        }
        Self { ranges, rates }
    }

    fn places(&self, dimension: usize) -> impl Iterator<Item = f64> + Clone {
        let [low, high] = self.ranges[dimension];
        let half = (high - low) / PLACES as f64 / 2.0;
        spaced([low + half, high - half], PLACES)
    }

    fn axis(&self, study: &Study, dimension: usize) -> Axis {
        Axis::new(&excerpt(&study.data.coordinates[dimension]), "", self.ranges[dimension])
    }
}

fn time_axis(binned: &Binned, window: &Range<usize>) -> Axis {
    Axis::new(
        "time",
        "s",
        [window.start, window.end].map(|bin| binned.start + bin as f64 * binned.width),
    )
}

pub fn raster(area: Rect, study: &Study, window: &Range<usize>) -> Panel {
    let (data, time) = (&study.data, time_axis(&study.data.binned, window));
    let [first, last] = time.range.map(|end| data.spikes.partition_point(|spike| spike[0] < end));
    let mut panel = Panel::plot(
        area,
        time.hidden(),
        Axis::counting("units, in order of name", data.units.len()).hidden(),
    );
    panel.raster(data.spikes[first..last].iter().copied(), Ink::Text).named("spike");
    panel
}

pub fn signal(
    area: Rect,
    study: &Study,
    measured: &Measured,
    window: &Range<usize>,
    dimension: usize,
) -> Panel {
    let binned = &study.data.binned;
    let (time, mut value) = (time_axis(binned, window), measured.axis(study, dimension));
    let [low, high] = value.range;
    value.range = [low - 0.05 * (high - low), high + 0.05 * (high - low)];
    let mut panel = Panel::plot(
        area,
        if dimension + 1 == binned.dimensions { time } else { time.hidden() },
        value,
    );
    let split = binned.time(study.split).min(panel.x.range[1]);
    if study.split > window.start {
        panel
            .rectangle([panel.x.range[0], panel.y.range[0]], [split, panel.y.range[1]], Ink::Grid)
            .opacity(0.5);
        panel.label("fitted", [panel.x.range[0], high], Side::Right, Ink::Muted);
    }
    let name = excerpt(&study.data.coordinates[dimension]);
    let truth = Vec::from_iter(
        window
            .clone()
            .map(|bin| [binned.time(bin), binned.signal[bin * binned.dimensions + dimension]]),
    );
    for stretch in truth.split(|point| point[1].is_nan()).filter(|stretch| !stretch.is_empty()) {
        panel.line(stretch.iter().copied(), Ink::Voltage).named(&name).width(4.0).opacity(0.4);
    }
    panel.line([], Ink::Voltage).width(4.0).opacity(0.7);
    panel.key("true");
    for (at, estimate) in study.estimates.iter().enumerate().rev() {
        let decoded = window.start.max(study.split)..window.end.min(study.done());
        let points = decoded.map(|bin| {
            [binned.time(bin), estimate.mean[(bin - study.split) * binned.dimensions + dimension]]
        });
        panel.line(points, INKS[at]).named(format!("{} {name}", FILTERS[at].1)).width(1.1);
        panel.key(FILTERS[at].1);
    }
    panel
}

/// In one dimension: every unit's curve, and one unit's beside its fit. In two: that unit's maps.
pub fn tuning(
    [left, right]: [Rect; 2],
    study: &Study,
    measured: &Measured,
    unit: usize,
) -> [Panel; 2] {
    let (data, rates) = (&study.data, &measured.rates[unit]);
    let name = format!("unit {}", excerpt(&data.units[unit]));
    let fitted = |states: &[f64], velocity| {
        let counts = study
            .model()
            .map(|model| model.expected_counts(unit, states, velocity))
            .unwrap_or_default();
        counts.into_iter().map(|count| count / data.binned.width)
    };
    if let [[west, east], [south, north]] = measured.ranges[..] {
        let states = Vec::from_iter(
            measured.places(1).flat_map(|y| measured.places(0).flat_map(move |x| [x, y])),
        );
        let mut fit = Vec::from_iter(fitted(&states, 0.0).map(|rate| rate as f32));
        fit.resize(rates.len(), 0.0);
        let most = f64::from(fit.iter().copied().fold(0.1, f32::max)) * 1.3;
        return [(left, "measured", rates.clone()), (right, "fitted", fit)].map(
            |(area, kind, values)| {
                let mut panel = Panel::plot(area, measured.axis(study, 0), measured.axis(study, 1));
                let grid = Grid {
                    corners: [[west, south], [east, north]],
                    ..Grid::counting(PLACES, values, [0.0, most], "Hz")
                };
                panel.heat(grid, Ink::Current).named(format!("{name}, {kind}"));
                panel.key(format!("{kind}, to {} Hz", format::brief(most, 2)));
                panel
            },
        );
    }

    let [low, high] = measured.ranges[0];
    let mut all = Panel::plot(
        left,
        measured.axis(study, 0),
        Axis::counting("each unit’s tuning", data.units.len()).hidden(),
    );
    let shares = measured.rates.iter().flat_map(|row| {
        let most = row.iter().copied().fold(1e-9, f32::max);
        row.iter().map(move |rate| 100.0 * rate / most)
    });
    let corners = [[low, -0.5], [high, data.units.len() as f64 - 0.5]];
    all.heat(
        Grid { corners, ..Grid::counting(PLACES, shares.collect(), [0.0, 100.0], "%") },
        Ink::Current,
    )
    .named("share of the peak");
    all.level(unit as f64, Ink::Text).dashed();

    let bars =
        Vec::from_iter(measured.places(0).zip(rates).map(|(place, &rate)| [place, rate.into()]));
    let places = Vec::from_iter(spaced([low, high], 65));
    let ways: &[_] = if study.model().is_some_and(|model| model.has_velocity()) {
        &[("fit, rising", 0.5, Ink::Weight), ("falling", -0.5, Ink::Inhibition)]
    } else {
        &[("fit", 0.0, Ink::Weight)]
    };
    let curves = Vec::from_iter(ways.iter().map(|way| {
        Vec::from_iter(places.iter().copied().zip(fitted(&places, way.1)).map(Point::from))
    }));
    let most = curves.iter().map(|curve| highest(curve)).fold(highest(&bars), f64::max);
    let mut one = Panel::plot(
        right,
        measured.axis(study, 0),
        Axis::new("rate", "Hz", [0.0, headroom(most, 1.0)]),
    );
    one.bars(bars, (high - low) / PLACES as f64, Ink::Current).named(&name).opacity(0.5);
    for (curve, &(key, _, ink)) in curves.into_iter().zip(ways) {
        one.line(curve, ink).named(format!("{name}, {key}"));
        one.key(key);
    }
    [all, one]
}
