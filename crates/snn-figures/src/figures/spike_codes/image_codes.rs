//! An image, scanned along a curve that keeps neighbours together, sent by each code and read back.

use crate::kit::codes::{self, KINDS, Line, Message};
use crate::prelude::*;

const SIDE: usize = 64;

settings! {
    budget: f64 = codes::budget(2.0),
    jitter: f64 = codes::jitter(),
    loss: f64 = codes::loss(),
}

/// A ball on a chequered floor, lit from the upper left. `x` and `y` run from 0 to 1, downwards.
fn brightness(x: f64, y: f64) -> f64 {
    let (across, down) = ((x - 0.5) / 0.29, (y - 0.46) / 0.29);
    let depth = 1.0 - across * across - down * down;
    if depth > 0.0 {
        return 0.12 + 0.86 * (0.66 * depth.sqrt() - 0.5 * across - 0.56 * down).max(0.0);
    }
    if y < 0.6 {
        return 0.2 + 0.45 * y;
    }
    let distance = 1.0 / (y - 0.3);
    let is_light =
        (((x - 0.5) * distance * 2.4).floor() + (distance * 2.2).floor()).rem_euclid(2.0) == 0.0;
    let is_shaded = ((x - 0.6) / 0.3).powi(2) + ((y - 0.76) / 0.08).powi(2) < 1.0;
    (if is_light { 0.85 } else { 0.45 }) * if is_shaded { 0.4 } else { 1.0 }
}

/// The pixel at each place along Hilbert's curve, which fills each quarter before the next.
fn scan(place: usize) -> usize {
    let (mut x, mut y) = (0, 0);
    for level in 0..SIDE.ilog2() {
        let size = 1 << level;
        (x, y) = match (place >> (2 * level)) & 3 {
            0 => (y, x),
            1 => (x, y + size),
            2 => (x + size, y + size),
            _ => (2 * size - 1 - y, size - 1 - x),
        };
    }
    y * SIDE + x
}

pub struct ImageCodes {
    image: Vec<f64>,
    messages: [Message; 3],
    curves: [Vec<Point>; 3],
}

impl Figure for ImageCodes {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 640],
        "A picture of a ball, and the same picture after each code: in coarse noisy blocks by rate, clean by latency, \
         and in flat steps by change events.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let place = |index: usize| (index as f64 + 0.5) / SIDE as f64;
        let image: Vec<f64> = (0..SIDE * SIDE)
            .map(scan)
            .map(|pixel| brightness(place(pixel % SIDE), place(pixel / SIDE)).min(1.0))
            .collect();
        let line = Line { values: &image, jitter: settings.jitter, loss: settings.loss, seed };
        let (messages, curves) =
            (KINDS.map(|(kind, ..)| line.send(kind, settings.budget)), line.trade_offs());
        Ok(Self { image, messages, curves })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [upper, lower] =
            view.area.rows(if view.is_narrow() { [0.6, 0.4] } else { [0.47, 0.53] });
        let read_back =
            KINDS.iter().zip(&self.messages).map(|(kind, message)| (kind.1, &message.decoded));
        let images = [("sent", &self.image)].into_iter().chain(read_back);
        let mut picture = Picture::default();
        for (area, (name, values)) in view.part(upper).tiles(4, [4, 2]).zip(images) {
            let mut panel = Panel::stage_diagram(area, [1.14, 1.28]);
            let mut pixels = vec![0.0; SIDE * SIDE];
            values
                .iter()
                .enumerate()
                .for_each(|(place, &value)| pixels[scan(place)] = value as f32);
            let grid = Grid {
                corners: [[0.07, 1.2], [1.07, 0.2]],
                columns: SIDE,
                values: pixels,
                range: [0.0, 1.0],
                unit: String::new(),
            };
            panel.heat(grid, Ink::Text).named(format!("image, {name}"));
            panel.label(name, [0.57, 0.2], Side::Below, Ink::Text);
            picture.panels.push(panel);
        }
        let mut trade_offs = codes::trade_off_panel(lower, &self.curves);
        for ((_, name, ink, _), message) in KINDS.into_iter().zip(&self.messages) {
            trade_offs.dots([message.place()], ink).radius(5.0);
            picture = picture.readout(&format!("Error, {name}"), message.error, 1, "%");
        }
        picture.panels.push(trade_offs);
        picture
    }
}
