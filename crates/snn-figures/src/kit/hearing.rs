//! A word's way from its sound to the reservoir's spikes.

use snn_core::speech::{BANDS, FRAMES, Hearing};

use super::phrasebook::Example;
use crate::prelude::*;

const SHOWN: u32 = 120;

/// The sound, its bands, its fibres and the reservoir, which has this many `neurons`.
pub fn panels(
    areas: [Rect; 4],
    Example { sound, word, .. }: &Example,
    hearing: &Hearing,
    neurons: u32,
) -> [Panel; 4] {
    let [wave, bands, fibres, liquid] = areas;
    let ms = |sample: usize| sample as f64 * 1e3 / sound.rate;
    let peak = sound.samples.iter().fold(1e-9, |peak: f32, sample| peak.max(sample.abs()));
    let y = Axis::new("1. sound", "", [-1.0, 1.0]).hidden();
    let mut wave = Panel::plot(wave, Axis::new("time", "ms", [0.0, ms(sound.samples.len())]), y);
    let points =
        sound.samples.iter().enumerate().map(|(at, sample)| [ms(at), f64::from(sample / peak)]);
    wave.line(points, Ink::Text).width(1.0).named("sound");

    let x = Axis::new("stretched time", "ms", [0.0, 10.0 * FRAMES as f64]);
    let y = Axis::counting("2. bands, low to high", BANDS);
    let mut bands = Panel::plot(bands, x.clone(), y.clone());
    let mut fibres = Panel::plot(fibres, x.clone(), Axis::counting("3. their spikes", BANDS));
    for (kind, sign, name, ink) in
        [(0, 1.0, "louder", Ink::Excitation), (1, -1.0, "softer", Ink::Inhibition)]
    {
        let values = (0..BANDS).flat_map(|band| word.0.map(|frame| (sign * frame[band]).max(0.0)));
        let corners = [[0.0, y.range[0]], [x.range[1], y.range[1]]];
        bands
            .heat(Grid { corners, ..Grid::counting(FRAMES, values.collect(), [0.0, 2.0], "") }, ink)
            .named(name);
        let first = neurons + kind * BANDS as u32;
        let own =
            hearing.spikes.iter().filter(|spike| (first..first + BANDS as u32).contains(&spike.1));
        fibres
            .raster(own.map(|(time, fibre)| [time, (fibre - first).into()]), ink)
            .named(format!("{name} fibres"));
        fibres.key(name);
    }
    let mut liquid =
        Panel::plot(liquid, x, Axis::counting("4. some of the reservoir", SHOWN as usize));
    let shown = hearing.spikes.iter().filter(|spike| spike.1 < SHOWN);
    liquid
        .raster(shown.map(|(time, neuron)| [time, neuron.into()]), Ink::Weight)
        .named("reservoir");
    [wave, bands, fibres, liquid]
}
