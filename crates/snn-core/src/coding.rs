//! Three ways to send a row of values from 0 to 1 as spikes, and to read them back.
//!
//! Each value has one unit of time, so the `i`-th lasts from `i` to `i + 1`.

use crate::random::Stream;
use crate::statistics::histogram;

/// A way to turn values into spikes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Code {
    /// Poisson spikes at a rate in proportion to the value.
    Rate {
        /// The mean count for a value of 1.
        peak: f64,
        /// The reader counts over this many values.
        frame: usize,
    },
    /// Spikes that come earlier in their frame for a larger mean value.
    Latency {
        /// Values in a frame.
        frame: usize,
        /// Neurons that each send that spike.
        copies: u32,
    },
    /// A spike on line 0 each time the value has risen by `step`, and on line 1 when it has fallen.
    Change {
        /// Positive.
        step: f64,
    },
}

/// A spike on one of a code's lines.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Event {
    /// In units of one value's time.
    pub time: f64,
    /// Which neuron sent it.
    pub line: u32,
}

/// A latency spike keeps this share of its frame clear at each end, so jitter seldom moves it out.
const MARGIN: f64 = 0.1;

impl Code {
    /// Only the rate code draws from `stream`.
    pub fn encode(self, values: &[f64], stream: &mut Stream) -> Vec<Event> {
        let mut events = Vec::new();
        match self {
            Self::Rate { peak, .. } => {
                for (index, value) in values.iter().enumerate() {
                    let times =
                        (0..stream.poisson(peak * value)).map(|_| index as f64 + stream.uniform());
                    events.extend(times.map(|time| Event { time, line: 0 }));
                }
            }
            Self::Latency { frame, copies } => {
                for (index, values) in values.chunks(frame).enumerate() {
                    let (length, mean) =
                        (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
                    let time = (index * frame) as f64
                        + length * (MARGIN + (1.0 - 2.0 * MARGIN) * (1.0 - mean));
                    events.extend((0..copies).map(|line| Event { time, line }));
                }
            }
            Self::Change { step } => {
                let mut level = 0;
                for (index, value) in values.iter().enumerate() {
                    let steps = (value / step - level as f64).trunc() as i64;
                    let time = |nth: i64| index as f64 + (nth as f64 + 0.5) / steps.abs() as f64;
                    events.extend(
                        (0..steps.abs())
                            .map(|nth| Event { time: time(nth), line: u32::from(steps < 0) }),
                    );
                    level += steps;
                }
            }
        }
        events
    }

    /// Reads `count` values back, each limited to 0 and 1.
    pub fn decode(self, events: &[Event], count: usize) -> Vec<f64> {
        let times = |line: Option<u32>| {
            events
                .iter()
                .filter(move |one| line.is_none_or(|line| one.line == line))
                .map(|one| one.time)
        };
        let length = |frame: usize, index: usize| frame.min(count - index * frame) as f64;
        let (frame, levels): (usize, Vec<f64>) = match self {
            Self::Rate { peak, frame } => {
                let counts = histogram(times(None), frame as f64, count.div_ceil(frame));
                (
                    frame,
                    counts
                        .iter()
                        .enumerate()
                        .map(|(index, spikes)| spikes / (peak * length(frame, index)))
                        .collect(),
                )
            }
            Self::Latency { frame, .. } => {
                let mut sums = vec![(0.0, 0.0); count.div_ceil(frame)];
                for time in times(None) {
                    let index = ((time / frame as f64) as usize).min(sums.len() - 1);
                    let share = (time - (index * frame) as f64) / length(frame, index);
                    sums[index] = (
                        sums[index].0 + 1.0 - (share - MARGIN) / (1.0 - 2.0 * MARGIN),
                        sums[index].1 + 1.0,
                    );
                }
                // A frame without a spike keeps the value before it.
                let mut last = 0.0;
                let level = |&(sum, spikes): &(f64, f64)| {
                    last = if spikes > 0.0 { sum / spikes } else { last };
                    last
                };
                (frame, sums.iter().map(level).collect())
            }
            Self::Change { step } => {
                let [ups, downs] = [0, 1]
                    .map(|line| histogram(times(Some(line)).map(|time| time.max(0.0)), 1.0, count));
                let mut level = 0.0;
                let next = |(up, down): (&f64, f64)| {
                    level += (up - down) * step;
                    level
                };
                (1, ups.iter().zip(downs).map(next).collect())
            }
        };
        (0..count).map(|index| levels[index / frame].clamp(0.0, 1.0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::rms_error;

    #[test]
    fn each_code_has_the_error_that_theory_gives() {
        let stream = &mut Stream::new(1, &[]);
        let values: Vec<f64> = (0..5003).map(|_| stream.between(0.3, 0.5)).collect();
        let mut through = |code: Code| code.decode(&code.encode(&values, stream), values.len());

        let rate = rms_error(&through(Code::Rate { peak: 100.0, frame: 1 }), &values);
        assert!((rate / (0.4_f64 / 100.0).sqrt() - 1.0).abs() < 0.05, "{rate}");
        assert!(rms_error(&through(Code::Latency { frame: 1, copies: 2 }), &values) < 1e-9);
        let last = through(Code::Latency { frame: 10, copies: 1 })[5002];
        assert!((last - values[5000..].iter().sum::<f64>() / 3.0).abs() < 1e-9);
        let change = through(Code::Change { step: 0.03 });
        assert!(change.iter().zip(&values).all(|(read, value)| (read - value).abs() < 0.03));
    }
}
