//! Sends values through each spike code, with a budget of spikes and an unreliable line.

use snn_core::coding::{Code, Event};
use snn_core::random::Stream;
use snn_core::statistics::rms_error;

use crate::Parameter;
use crate::prelude::*;

choices!(Kind {
    Rate = "rate",
    Latency = "latency",
    Change = "change events",
});

/// Each with its name, its ink, and the width that tells its curve from the others.
pub const KINDS: [(Kind, &str, Ink, f64); 3] = [
    (Kind::Rate, "rate", Ink::Current, 1.2),
    (Kind::Latency, "latency", Ink::Time, 2.0),
    (Kind::Change, "change", Ink::Weight, 3.2),
];
const BUDGETS: [f64; 8] = [0.1, 0.2, 0.34, 0.5, 1.0, 2.0, 4.0, 8.0];

pub fn budget(default: f64) -> Parameter {
    slider("Budget per value", [0.1, 8.0], 0.1, default).unit("spikes")
}

pub fn jitter() -> Parameter {
    slider("Jitter of each spike", [0.0, 3.0], 0.1, 0.3).unit("ms").ink(Ink::Time)
}

pub fn loss() -> Parameter {
    slider("Spikes lost", [0.0, 30.0], 1.0, 0.0).unit("%").ink(Ink::Threshold)
}

/// Each value has this many ms.
pub const SLOT: f64 = 10.0;

pub struct Line<'a> {
    pub values: &'a [f64],
    /// In ms.
    pub jitter: f64,
    /// In percent.
    pub loss: f64,
    pub seed: u64,
}

pub struct Message {
    pub sent: usize,
    pub received: Vec<Event>,
    pub decoded: Vec<f64>,
    /// RMS, in percent of the range.
    pub error: f64,
}

impl Line<'_> {
    /// `budget` is the spikes per value that the sender aims for.
    pub fn send(&self, kind: Kind, budget: f64) -> Message {
        let count = self.values.len() as f64;
        let code = match kind {
            Kind::Rate => Code::Rate {
                peak: budget / (self.values.iter().sum::<f64>() / count).max(0.05),
                frame: 1,
            },
            Kind::Latency => Code::Latency {
                frame: (1.0 / budget).round().max(1.0) as usize,
                copies: budget.round().max(1.0) as u32,
            },
            Kind::Change => {
                let travel =
                    self.values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f64>()
                        + self.values[0];
                Code::Change { step: (travel / (budget * count)).clamp(1e-3, 0.5) }
            }
        };
        let mut stream = Stream::new(self.seed, &["line"]);
        let mut received = code.encode(self.values, &mut stream);
        let sent = received.len();
        received.retain_mut(|event| {
            event.time += self.jitter / SLOT * stream.normal();
            100.0 * stream.uniform() >= self.loss
        });
        let read = |code: Code| {
            let decoded = code.decode(&received, self.values.len());
            (100.0 * rms_error(&decoded, self.values), decoded)
        };
        let (mut error, mut decoded) = read(code);
        // The rate code's reader is given the counting window that suits these values best.
        if let Code::Rate { peak, .. } = code {
            for wider in [2, 3, 4, 6, 8, 12, 16].map(|frame| read(Code::Rate { peak, frame })) {
                if wider.0 < error {
                    (error, decoded) = wider;
                }
            }
        }
        Message { sent, received, decoded, error }
    }

    /// For each code, `[spikes per value, error]` at each budget.
    pub fn trade_offs(&self) -> [Vec<Point>; 3] {
        KINDS.map(|(kind, ..)| {
            BUDGETS.iter().map(|&budget| self.send(kind, budget).place()).collect()
        })
    }
}

impl Message {
    /// Its place in the plot of trade-offs.
    pub fn place(&self) -> Point {
        [self.sent as f64 / self.decoded.len() as f64, self.error]
    }
}

pub fn trade_off_panel(area: Rect, curves: &[Vec<Point>; 3]) -> Panel {
    let x = Axis::new("spikes sent per value", "", [0.05, 10.0]).logarithmic().named([
        (0.1, "0.1"),
        (1.0, "1"),
        (10.0, "10"),
    ]);
    let y = Axis::new("error", "%", [0.1, 100.0]).logarithmic().named([
        (0.1, "0.1"),
        (1.0, "1"),
        (10.0, "10"),
        (100.0, "100"),
    ]);
    let mut panel = Panel::plot(area, x, y);
    for ((_, name, ink, width), curve) in KINDS.into_iter().zip(curves) {
        panel.line(curve.iter().copied(), ink).named(name).width(width);
        panel.key(name);
    }
    panel
}
