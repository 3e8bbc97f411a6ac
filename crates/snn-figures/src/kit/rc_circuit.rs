//! The membrane as a circuit, with charge that moves as the model's currents say.

use snn_core::scene::Lif;

use super::trace::Trace;
use crate::prelude::*;

const TOP: f64 = 10.4;
const BOTTOM: f64 = 1.6;
const MIDDLE: f64 = (TOP + BOTTOM) / 2.0;
const SOURCE_X: f64 = 1.7;
const RESISTOR_X: f64 = 5.0;
const CAPACITOR_X: f64 = 8.3;
/// How far the dots move for each pC.
const TRAVEL: f64 = 3.0;
const DOT_SPACING: f64 = 1.15;

/// The state of the circuit at one moment.
pub struct Moment {
    pub voltage: f64,
    /// The voltage at which the capacitor is drawn full.
    pub full: f64,
    /// The pC that have gone through the resistor, and onto the capacitor.
    leaked: f64,
    stored: f64,
    /// From 1 at a spike to 0 shortly after.
    flash: f64,
}

impl Moment {
    pub fn of(trace: &Trace, membrane: &Lif, time: f64, full: f64) -> Self {
        let (mut leaked, mut stored) = (0.0, 0.0);
        // A reset takes no time, and its charge leaves by neither branch.
        for pair in
            trace.points.windows(2).filter(|pair| pair[0][0] < pair[1][0] && pair[1][0] <= time)
        {
            leaked += pair[0][1] / membrane.resistance() * (pair[1][0] - pair[0][0]);
            stored += membrane.cm * (pair[1][1] - pair[0][1]);
        }
        let last_spike = trace.spikes.iter().rfind(|&&spike| spike <= time);
        let flash = last_spike.map_or(0.0, |spike| (1.0 - (time - spike) / 4.0).max(0.0));
        Self { voltage: trace.at(time), full, leaked, stored, flash }
    }
}

pub fn panel(area: Rect, moment: &Moment) -> Panel {
    let mut panel = Panel::diagram(area.inset(6.0), [10.2, 12.4]);
    let unit = panel.scale()[0];
    let source = [[RESISTOR_X, BOTTOM], [SOURCE_X, BOTTOM], [SOURCE_X, TOP], [RESISTOR_X, TOP]];
    let resistor = [[RESISTOR_X, TOP], [RESISTOR_X, BOTTOM]];
    let capacitor =
        [[RESISTOR_X, TOP], [CAPACITOR_X, TOP], [CAPACITOR_X, BOTTOM], [RESISTOR_X, BOTTOM]];
    let branches: [(&[Point], f64); 3] = [
        (&source, moment.leaked + moment.stored),
        (&resistor, moment.leaked),
        (&capacitor, moment.stored),
    ];
    for (path, charge) in branches {
        panel.line(path.iter().copied(), Ink::Text).width(1.5);
        panel.dots(dots_along(path, charge * TRAVEL), Ink::Current).radius(2.8);
    }

    panel.dots([[SOURCE_X, MIDDLE]], Ink::Surface).radius(0.95 * unit);
    panel.rings([[SOURCE_X, MIDDLE]], Ink::Current).radius(0.95 * unit);
    let tip = [SOURCE_X, MIDDLE + 0.55];
    panel.line([[SOURCE_X, MIDDLE - 0.55], tip], Ink::Current).width(1.5);
    panel
        .line([[SOURCE_X - 0.3, MIDDLE + 0.2], tip, [SOURCE_X + 0.3, MIDDLE + 0.2]], Ink::Current)
        .width(1.5);

    panel.rectangle(
        [RESISTOR_X - 0.6, MIDDLE - 1.4],
        [RESISTOR_X + 0.6, MIDDLE + 1.4],
        Ink::Surface,
    );
    let sway = [0.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 0.0];
    let heights = [6.0, 5.0, 3.0, 1.0, -1.0, -3.0, -5.0, -6.0];
    let zigzag =
        sway.iter().zip(heights).map(|(x, y)| [RESISTOR_X + 0.45 * x, MIDDLE + y * 1.4 / 6.0]);
    panel.line(zigzag, Ink::Time).width(1.8);

    let ([left, right], [low, high]) =
        ([CAPACITOR_X - 1.0, CAPACITOR_X + 1.0], [MIDDLE - 0.6, MIDDLE + 0.6]);
    panel.rectangle([left, low], [right, high], Ink::Surface);
    let level = low + (high - low) * (moment.voltage / moment.full).clamp(0.0, 1.0);
    panel.rectangle([left, low], [right, level], Ink::Voltage).opacity(0.85);
    panel.segments([low, high].map(|y| [[left, y], [right, y]]), Ink::Time).width(3.0);

    let node = [RESISTOR_X, TOP];
    if moment.flash > 0.0 {
        panel.glows([node], Ink::Threshold).radius(1.8 * unit).opacity(moment.flash);
    }
    panel.dots([node], Ink::Voltage).radius(5.0);
    let reading = format!("V = {} mV", format::fixed(moment.voltage, 1));
    panel.label(reading, node, Side::Above, Ink::Voltage).bold().radius(8.0);
    panel.label("I", [SOURCE_X + 0.6, MIDDLE - 1.4], Side::Centre, Ink::Current).bold();
    panel.label("R", [RESISTOR_X + 0.8, MIDDLE - 1.4], Side::Centre, Ink::Time).bold();
    panel.label("C", [CAPACITOR_X + 0.7, MIDDLE - 1.4], Side::Centre, Ink::Time).bold();
    panel.label("outside the cell", [RESISTOR_X, BOTTOM], Side::Below, Ink::Muted).radius(8.0);
    panel
}

/// Evenly spaced points on a path, moved along it by `shift`.
fn dots_along(path: &[Point], shift: f64) -> Vec<Point> {
    let mut dots = Vec::new();
    let mut next = shift.rem_euclid(DOT_SPACING);
    for ends in path.windows(2) {
        let (from, to) = (ends[0], ends[1]);
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        while next < length {
            dots.push(super::stage::between(from, to, next / length));
            next += DOT_SPACING;
        }
        next -= length;
    }
    dots
}
