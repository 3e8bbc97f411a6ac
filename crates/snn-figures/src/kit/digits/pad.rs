//! A square to draw on. Strokes are a setting, so that a link carries them: the x and y of each
//! point in turn, with [`PEN_DOWN`] before each stroke.

use snn_core::digits::{PIXELS, drawing};

use super::sheet::titled;
use crate::Parameter;
use crate::prelude::*;

pub const PEN_DOWN: f64 = -1.0;
pub const SIDE: f64 = 100.0;
pub const MOST_NUMBERS: usize = 4000;
const PEN_RADIUS: f64 = 1.5;
/// An example, which the first stroke replaces.
#[rustfmt::skip]
pub const THREE: [f64; 29] = [
    PEN_DOWN, 32., 76., 41., 83., 53., 84., 63., 78., 64., 68., 56., 58., 45., 54., 58., 51., 67., 42.,
    67., 30., 58., 20., 46., 17., 35., 20., 29., 26.,
];

pub fn strokes(default: &[f64]) -> Parameter {
    samples("Drawing", [PEN_DOWN, SIDE], default.into()).up_to(MOST_NUMBERS)
}

fn lines(strokes: &[f64]) -> impl Iterator<Item = &[Point]> {
    strokes
        .split(|&number| number < 0.0)
        .map(|line| line.as_chunks().0)
        .filter(|line| !line.is_empty())
}

pub fn draw(strokes: &mut Vec<f64>, gesture: &Gesture) {
    if gesture.phase == Phase::Press && *strokes == THREE {
        strokes.clear();
    }
    let at = gesture.at.map(|along| along.round().clamp(0.0, SIDE));
    let has_moved =
        strokes.last_chunk().is_some_and(|[x, y]| (x - at[0]).abs().max((y - at[1]).abs()) >= 2.0);
    match gesture.phase {
        _ if strokes.len() + 3 > MOST_NUMBERS => {}
        Phase::Press => strokes.extend([PEN_DOWN, at[0], at[1]]),
        Phase::Drag | Phase::Release if has_moved => strokes.extend(at),
        _ => {}
    }
}

/// The drawing as the network sees it.
pub fn image(strokes: &[f64]) -> Result<[u8; PIXELS]> {
    const MARGIN: f64 = 4.0;
    const WIDTH: usize = (SIDE + 2.0 * MARGIN) as usize;
    let mut pixels = vec![0u8; WIDTH * WIDTH];
    let mut dab = |[x, y]: Point| {
        let [x, y] = [MARGIN + x, MARGIN + SIDE - y];
        for cell in 0..36 {
            let (column, row) = (x as usize + cell % 6 - 2, y as usize + cell / 6 - 2);
            let distance = ((column as f64 - x).powi(2) + (row as f64 - y).powi(2)).sqrt();
            let pixel = &mut pixels[row * WIDTH + column];
            *pixel = (*pixel).max((255.0 * (PEN_RADIUS + 0.5 - distance)) as u8);
        }
    };
    for line in lines(strokes) {
        for (from, to) in line[..1].iter().chain(line).zip(line) {
            let dabs = 2 + 2 * ((to[0] - from[0]).abs() + (to[1] - from[1]).abs()) as usize;
            for share in crate::kit::spaced([0.0, 1.0], dabs) {
                dab([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
    }
    drawing::normalize(&pixels, WIDTH, WIDTH)
}

pub fn panels(area: Rect, title: &str, strokes: &[f64]) -> [Panel; 2] {
    let [heading, mut pad] = titled(area, title, [SIDE; 2]);
    pad.grip = Some(Grip::Drag);
    pad.rectangle([0.0; 2], [SIDE; 2], Ink::Grid).opacity(0.45);
    let radius = PEN_RADIUS * pad.scale()[0];
    for line in lines(strokes) {
        pad.line(line.iter().copied(), Ink::Text).width(2.0 * radius);
        pad.dots([line[0]], Ink::Text).radius(radius);
    }
    [heading, pad]
}
