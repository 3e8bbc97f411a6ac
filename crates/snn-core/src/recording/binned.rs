//! Spikes and a signal in the same bins.

use super::{Signal, TIME_UNITS, Trains};
use crate::error::readable;
use crate::statistics::median;
use crate::{Error, Result, limits};

/// A pause of this many usual intervals between samples is a gap, and is not bridged.
const GAP: f64 = 5.0;
/// The width that is chosen gives no more bins than about this.
const USUAL_BINS: f64 = 50_000.0;
const MOST_BINS: usize = 1_000_000;

/// The time that both files cover.
#[derive(Debug, Clone, PartialEq)]
pub struct Binned {
    /// In seconds.
    pub start: f64,
    /// Of a bin, in seconds.
    pub width: f64,
    /// Units.
    pub neurons: usize,
    /// `[bin * neurons + i]`.
    pub counts: Vec<u32>,
    /// Of the signal.
    pub dimensions: usize,
    /// `[bin * dimensions + d]`, with NaN in a gap.
    pub signal: Vec<f64>,
}

fn spans(trains: &Trains, signal: &Signal) -> [[f64; 2]; 2] {
    let (spikes, samples) = (&trains.spikes, &signal.samples);
    [[spikes[0].0, spikes[spikes.len() - 1].0], [samples[0].0, samples[samples.len() - 1].0]]
}

impl Binned {
    /// Both files' units of time. One that is not `given` is whichever makes them about as long,
    /// and is refused if none does.
    pub fn time_units(
        trains: &Trains,
        signal: &Signal,
        given: [Option<usize>; 2],
    ) -> Result<[usize; 2]> {
        let lengths = spans(trains, signal).map(|[first, last]| (last - first).max(1e-300));
        let [spikes, samples] = given.map(|unit| unit.map_or(0..3, |unit| unit..unit + 1));
        let mismatch = |units: &[usize; 2]| {
            let ratio = lengths[0] / lengths[1] * TIME_UNITS[units[0]].1 / TIME_UNITS[units[1]].1;
            (libm::log10(ratio).abs() / 3.0).round() as u32
        };
        let pairs = spikes.flat_map(|first| samples.clone().map(move |second| [first, second]));
        // Samples many seconds apart are more likely ms.
        let is_sluggish = |units: &[usize; 2]| {
            lengths[1] * TIME_UNITS[units[1]].1 > 5.0 * signal.samples.len() as f64
        };
        let units =
            pairs.min_by_key(|units| (mismatch(units), is_sluggish(units))).unwrap_or_default();
        let [first, second] = [0, 1].map(|file| lengths[file] * TIME_UNITS[units[file]].1);
        if given.contains(&None) && first.max(second) > 4.0 * first.min(second) {
            let [first, second] = lengths.map(|length| readable(length.round()));
            let problem = format!(
                "the spikes span {first} and the signal {second}, so their units are unclear; choose both"
            );
            return Err(Error::new("times", problem));
        }
        Ok(units)
    }

    /// `units` index [`TIME_UNITS`]. Without a `width` in seconds, a round one suits the signal.
    pub fn new(
        trains: &Trains,
        signal: &Signal,
        units: [usize; 2],
        width: Option<f64>,
    ) -> Result<Self> {
        let [spike_unit, sample_unit] = units.map(|unit| TIME_UNITS[unit].1);
        let [spikes, samples] = spans(trains, signal);
        let (spikes, samples) =
            (spikes.map(|time| time * spike_unit), samples.map(|time| time * sample_unit));
        let (start, end) = (spikes[0].max(samples[0]), spikes[1].min(samples[1]));
        if end - start <= 0.01 * (spikes[1] - spikes[0]).max(samples[1] - samples[0]) {
            let [a, b, c, d] = [spikes[0], spikes[1], samples[0], samples[1]]
                .map(|time| readable((time * 1e3).round() / 1e3));
            let problem = format!(
                "the spikes run from {a} to {b} s and the signal from {c} to {d} s, so they hardly overlap; check the columns and their units"
            );
            return Err(Error::new("times", problem));
        }
        let steps = signal.samples.windows(2).map(|pair| (pair[1].0 - pair[0].0) * sample_unit);
        let interval =
            median(&Vec::from_iter(steps.filter(|&step| step > 0.0))).unwrap_or(end - start);
        let width = width.unwrap_or_else(|| round_up(interval.max((end - start) / USUAL_BINS)));
        let (neurons, dimensions) = (trains.names.len(), signal.names.len());
        // The hair keeps a time on a bin's edge in the same bin, whatever its unit.
        let bin_of = |time: f64| ((time - start) / width + 1e-6).floor();
        let (bins, most) = (bin_of(end), MOST_BINS.min(limits::BINS_PER_CALL / neurons));
        if !(1.0..=most as f64).contains(&bins) {
            return Err(Error::new(
                "bin width",
                format!(
                    "{} s gives {} bins, but there may be 1 to {most} with these units",
                    readable(width),
                    readable(bins)
                ),
            ));
        }

        let mut counts = vec![0; bins as usize * neurons];
        for &(time, unit) in &trains.spikes {
            let bin = bin_of(time * spike_unit);
            if (0.0..bins).contains(&bin) {
                counts[bin as usize * neurons + unit as usize] += 1;
            }
        }
        let first_from = |bin: f64| {
            signal.samples.partition_point(|sample| bin_of(sample.0 * sample_unit) < bin)
        };
        let value = |at: usize| {
            let (bin, coordinate) = ((at / dimensions) as f64, at % dimensions);
            let within = &signal.samples[first_from(bin)..first_from(bin + 1.0)];
            if within.len() > 2 {
                return within.iter().map(|sample| sample.1[coordinate]).sum::<f64>()
                    / within.len() as f64;
            }
            signal.at(
                (start + (bin + 0.5) * width) / sample_unit,
                coordinate,
                GAP * interval / sample_unit,
            )
        };
        let signal = (0..bins as usize * dimensions).map(value).collect();
        Ok(Self { start, width, neurons, counts, dimensions, signal })
    }

    /// How many there are.
    pub fn bins(&self) -> usize {
        self.signal.len() / self.dimensions
    }

    /// The middle of a bin, in seconds.
    pub fn time(&self, bin: usize) -> f64 {
        self.start + (bin as f64 + 0.5) * self.width
    }
}

impl Signal {
    /// On the line between the samples around `time`, unless they are further apart than `gap`.
    fn at(&self, time: f64, coordinate: usize, gap: f64) -> f64 {
        let next = self
            .samples
            .partition_point(|sample| sample.0 <= time)
            .clamp(1, self.samples.len() - 1);
        let [(from, before), (to, after)] =
            [next - 1, next].map(|at| (self.samples[at].0, self.samples[at].1[coordinate]));
        if to - from > gap {
            f64::NAN
        } else {
            before + (time - from) / (to - from) * (after - before)
        }
    }
}

/// The next of 1, 2, 5, 10 and so on, unless one is nearly reached.
fn round_up(value: f64) -> f64 {
    let decade = libm::exp10(libm::floor(libm::log10(value)));
    [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|round| 1.05 * round >= value)
        .unwrap_or(10.0 * decade)
}
