//! A signal that the reader draws, sent by each code and read back.

use crate::kit::codes::{self, KINDS, Kind, Line, Message, SLOT};
use crate::kit::{binned, staircase, time_axis};
use crate::prelude::*;

const VALUES: usize = 100;
const DURATION: f64 = SLOT * VALUES as f64;

settings! {
    code: Kind = choice("Code", Kind::Rate),
    budget: f64 = codes::budget(1.0),
    jitter: f64 = codes::jitter(),
    loss: f64 = codes::loss(),
    signal: Vec<f64> = samples("Signal", [0.0, 1.0], hill_and_ledge()),
}

fn to_percent(value: f64) -> f64 {
    (value.clamp(0.0, 1.0) * 100.0).round() / 100.0
}

fn hill_and_ledge() -> Vec<f64> {
    let value = |at: f64| {
        0.15 + 0.7 * libm::exp(-((at - 26.0) / 13.0).powi(2))
            + 0.5 * f64::from((62.0..86.0).contains(&at))
    };
    (0..VALUES).map(|at| to_percent(value(at as f64))).collect()
}

pub struct SignalCodes {
    message: Message,
    curves: [Vec<Point>; 3],
}

impl Figure for SignalCodes {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [600, 640],
        "A signal, the spikes that carry it, and what a reader makes of them. Below, each code's error \
         against the spikes that it spends: the rate code's is far the largest.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let line =
            Line { values: &settings.signal, jitter: settings.jitter, loss: settings.loss, seed };
        Ok(Self { message: line.send(settings.code, settings.budget), curves: line.trade_offs() })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            gesture.draw(&mut settings.signal, DURATION, to_percent);
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.37, 0.22, 0.41]);
        let (message, ink) = (&self.message, KINDS[settings.code as usize].2);
        let mut signal =
            Panel::plot(top, time_axis(DURATION).hidden(), Axis::new("value", "", [0.0, 1.0]));
        signal.grip = Some(Grip::Drag);
        signal
            .line(binned(settings.signal.iter().copied(), 0.0, SLOT), Ink::Text)
            .named("sent")
            .width(1.2);
        signal.key("sent: drag to redraw");
        signal.line(staircase(message.decoded.iter().copied(), SLOT), ink).named("read back");
        signal.key("read back");

        let lines = message.received.iter().map(|event| event.line as usize + 1).max().unwrap_or(1);
        let rows = match settings.code {
            Kind::Change => Axis::categories("spikes", &["up", "down"]).reversed(),
            _ => Axis::counting("spikes", lines).hidden(),
        };
        let mut spikes = Panel::plot(middle, time_axis(DURATION), rows);
        spikes
            .raster(
                message.received.iter().map(|event| [event.time * SLOT, event.line.into()]),
                ink,
            )
            .named("spike");

        let mut trade_offs = codes::trade_off_panel(bottom, &self.curves);
        trade_offs.dots([message.place()], ink).radius(6.0);
        Picture::new([signal, spikes, trade_offs])
            .readout("Spikes sent", message.sent as f64, 0, "")
            .readout("Error, RMS", message.error, 1, "%")
    }
}
