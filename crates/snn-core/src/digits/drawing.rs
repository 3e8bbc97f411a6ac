//! Makes a drawing look like an MNIST digit: 20 pixels on its longer side, with its centre of mass
//! in the middle and strokes of the usual width.

use super::{PIXELS, SIDE};
use crate::error::check_range;
use crate::{Error, Result};

/// The work is done this many times finer than the result.
const FINE: usize = 4;
const BOX: f64 = (20 * FINE) as f64;
/// Thinner strokes are widened to this.
const STROKE: f64 = 2.4 * FINE as f64;
const WORK: usize = SIDE * FINE;
const LARGEST_SIDE: usize = 4096;

/// Refuses a drawing that is too large, or whose pixels do not fill it.
pub fn check_size(pixels: usize, width: usize, height: usize) -> Result<()> {
    check_range("width", width as f64, 1.0..=LARGEST_SIDE as f64, "pixels")?;
    check_range("height", height as f64, 1.0..=LARGEST_SIDE as f64, "pixels")?;
    if pixels != width * height {
        return Err(Error::new(
            "pixels",
            format!("got {pixels}, but {width} by {height} needs {}", width * height),
        ));
    }
    Ok(())
}

/// `pixels` are by rows from the top, with 0 for the background. A blank drawing stays blank.
pub fn normalize(pixels: &[u8], width: usize, height: usize) -> Result<[u8; PIXELS]> {
    check_size(pixels.len(), width, height)?;
    let darkest = pixels.iter().copied().max().unwrap_or(0);
    if darkest == 0 {
        return Ok([0; PIXELS]);
    }
    let pixels = evened(pixels, width, darkest);
    let ink = |x: i64, y: i64| {
        let is_inside = (0..width as i64).contains(&x) && (0..height as i64).contains(&y);
        if is_inside { f64::from(pixels[y as usize * width + x as usize]) / 255.0 } else { 0.0 }
    };

    // A stroke's width is twice its area over its outline.
    let (mut area, mut outline, mut bounds) = (0.0, 0.0, [[i64::MAX, i64::MIN]; 2]);
    for (x, y) in (-1..height as i64).flat_map(|y| (-1..width as i64).map(move |x| (x, y))) {
        let (here, across, down) =
            (ink(x, y), ink(x + 1, y) - ink(x, y), ink(x, y + 1) - ink(x, y));
        (area, outline) = (area + here, outline + (across * across + down * down).sqrt());
        if here >= 0.25 {
            bounds = [
                [bounds[0][0].min(x), bounds[0][1].max(x)],
                [bounds[1][0].min(y), bounds[1][1].max(y)],
            ];
        }
    }
    let stroke = 2.0 * area / outline;
    let length = bounds.iter().map(|[low, high]| (high - low + 1) as f64).fold(0.0, f64::max);
    let centre = bounds.map(|[low, high]| (low + high) as f64 / 2.0);
    let is_thin = stroke * BOX / length < STROKE;
    let scale = if is_thin { (BOX - STROKE) / (length - stroke) } else { BOX / length };

    // Shrinking takes the darkest of several samples, so that no thin line falls between them.
    let samples = (1.0 / scale).ceil() as usize;
    let mut fine = vec![0.0; WORK * WORK];
    for (cell, value) in fine.iter_mut().enumerate() {
        for sample in 0..samples * samples {
            let [x, y] = [(cell % WORK, sample % samples, 0), (cell / WORK, sample / samples, 1)]
                .map(|(whole, part, axis)| {
                    centre[axis]
                        + (whole as f64 + (part as f64 + 0.5) / samples as f64 - WORK as f64 / 2.0)
                            / scale
                });
            let (left, top, across, down) =
                (x.floor() as i64, y.floor() as i64, x - x.floor(), y - y.floor());
            let row = |y| ink(left, y) * (1.0 - across) + ink(left + 1, y) * across;
            *value = (row(top) * (1.0 - down) + row(top + 1) * down).max(*value);
        }
    }
    Ok(shrink(&widened(&fine, if is_thin { (STROKE - stroke * scale) / 2.0 } else { 0.0 })))
}

/// A stroke that is thinner than a pixel comes out faint, so each pixel counts against its neighbours.
fn evened(pixels: &[u8], width: usize, darkest: u8) -> Vec<u8> {
    let around = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    let even = |(pixel, &level): (usize, &u8)| {
        if level == 0 {
            return 0;
        }
        let rows = around(pixel / width, pixels.len() / width);
        let neighbours = rows.flat_map(|row| &pixels[row * width..][around(pixel % width, width)]);
        let strongest = neighbours.fold(darkest / 3, |most, &level| most.max(level));
        (255 * u32::from(level) / u32::from(strongest)) as u8
    };
    pixels.iter().enumerate().map(even).collect()
}

/// Sharpens the edges, and moves them out by `radius`.
fn widened(fine: &[f64], radius: f64) -> Vec<f64> {
    let reach = radius.ceil() as usize;
    let mut wide = vec![0.0; fine.len()];
    for (cell, value) in fine.iter().enumerate().filter(|&(_, &value)| value > 0.2) {
        let (x, y, value) = (cell % WORK, cell / WORK, ((value - 0.2) / 0.5).min(1.0));
        for row in y.saturating_sub(reach)..(y + reach + 1).min(WORK) {
            for column in x.saturating_sub(reach)..(x + reach + 1).min(WORK) {
                let distance = ((column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2)) as f64).sqrt();
                let covered = value * (radius + 1.0 - distance).clamp(0.0, 1.0);
                wide[row * WORK + column] = covered.max(wide[row * WORK + column]);
            }
        }
    }
    wide
}

/// Averages down to the final size, with the centre of mass on pixel 14.
fn shrink(fine: &[f64]) -> [u8; PIXELS] {
    let mass: f64 = fine.iter().sum();
    let shift = |along: fn(usize) -> usize| {
        let moment: f64 =
            fine.iter().enumerate().map(|(cell, value)| (along(cell) as f64 + 0.5) * value).sum();
        (moment / mass - (SIDE as f64 / 2.0 + 0.5) * FINE as f64).round() as isize
    };
    let (right, down) = (shift(|cell| cell % WORK), shift(|cell| cell / WORK));
    std::array::from_fn(|pixel| {
        let cover = (0..FINE * FINE).filter_map(|part| {
            let x = (pixel % SIDE * FINE + part % FINE)
                .checked_add_signed(right)
                .filter(|&x| x < WORK)?;
            fine.get((pixel / SIDE * FINE + part / FINE).checked_add_signed(down)? * WORK + x)
        });
        (255.0 * cover.sum::<f64>() / (FINE * FINE) as f64).round() as u8
    })
}
