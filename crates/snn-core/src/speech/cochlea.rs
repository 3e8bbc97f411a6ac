//! From a sound to the loudness of its bands, and from those to spikes.

use std::f64::consts::TAU;

use super::Sound;
use crate::{Error, Result};

/// From 100 to 3,800 Hz, evenly spaced in pitch.
pub const BANDS: usize = 20;
/// Every word is stretched to this many frames.
pub const FRAMES: usize = 32;
/// The ms that the reservoir runs for a frame.
pub(super) const FRAME_STEPS: usize = 10;
/// A fibre's spikes in a ms, for one deviation.
pub(super) const FIBRE_RATE: f32 = 0.4;
/// Sounds are analysed in windows of 32 ms, every 10 ms.
const WINDOW: usize = 256;
const HOP: usize = 80;
/// A word's ends lie 25 dB under its peak, and nothing counts as more than 50 dB under it.
const EDGE: f32 = 0.003_16;
const FLOOR: f32 = 1e-5;
/// This share of each band's mean level is taken away, and with it much of the voice and the microphone.
const ADAPTATION: f32 = 0.75;

/// A word as the cochlea reports it: `[frame][band]`, in deviations from its usual level.
#[derive(Debug, Clone, PartialEq)]
pub struct Word(pub [[f32; BANDS]; FRAMES]);

/// Each band's energy in each window.
fn energies(samples: &[f32]) -> Vec<[f32; BANDS]> {
    let pitch = |hertz: f64| libm::log1p(hertz / 700.0);
    let place = |bin: usize| {
        (pitch(bin as f64 * Sound::NARROW / WINDOW as f64) - pitch(100.0))
            / (pitch(3800.0) - pitch(100.0))
    };
    let places: [f32; WINDOW / 2] =
        std::array::from_fn(|bin| (place(bin) * (BANDS + 1) as f64) as f32);
    let taper: [f32; WINDOW] =
        std::array::from_fn(|at| (0.5 - 0.5 * libm::cos(TAU * at as f64 / WINDOW as f64)) as f32);
    // Differences lift the high bands, where speech is faint.
    let mut padded = vec![0.0; WINDOW / 2];
    padded.extend(samples.windows(2).map(|pair| pair[1] - 0.95 * pair[0]).chain([0.0; WINDOW / 2]));
    let bands = |window: &[f32]| {
        let (mut tapered, mut sums) =
            (std::array::from_fn(|at| window[at] * taper[at]), [0.0; BANDS + 2]);
        for (bin, &place) in microfft::real::rfft_256(&mut tapered).iter().zip(&places) {
            if (0.0..(BANDS + 1) as f32).contains(&place) {
                sums[place as usize] += (1.0 - place.fract()) * bin.norm_sqr();
                sums[place as usize + 1] += place.fract() * bin.norm_sqr();
            }
        }
        std::array::from_fn(|band| sums[band + 1])
    };
    padded.windows(WINDOW).step_by(HOP).map(bands).collect()
}

impl Word {
    /// Leaves out the quiet before and after it.
    pub fn hear(sound: &Sound) -> Result<Self> {
        let mut frames = energies(&sound.narrowed().samples);
        let loudness = |frame: &[f32; BANDS]| frame.iter().sum::<f32>();
        let peak = frames.iter().map(loudness).fold(0.0, f32::max);
        if peak < 1e-9 {
            return Err(Error::new("sound", "it is silent"));
        }
        frames.truncate(
            frames.iter().rposition(|frame| loudness(frame) > EDGE * peak).unwrap_or(0) + 1,
        );
        frames.drain(..frames.iter().position(|frame| loudness(frame) > EDGE * peak).unwrap_or(0));
        for band in 0..BANDS {
            let usual = libm::powf(
                frames.iter().map(|frame| frame[band]).sum::<f32>() / peak + 1e-9,
                ADAPTATION,
            );
            frames.iter_mut().for_each(|frame| frame[band] /= peak * usual);
        }
        let highest = frames.as_flattened().iter().copied().fold(0.0, f32::max);
        frames
            .as_flattened_mut()
            .iter_mut()
            .for_each(|energy| *energy = libm::logf(*energy / highest + FLOOR));

        let mut levels: [[f32; BANDS]; FRAMES] = std::array::from_fn(|frame| {
            let at = frame as f32 * (frames.len() - 1) as f32 / (FRAMES - 1) as f32;
            let [before, after] =
                [at.floor(), at.ceil()].map(|at| frames[(at as usize).min(frames.len() - 1)]);
            std::array::from_fn(|band| before[band] + at.fract() * (after[band] - before[band]))
        });
        let all = Vec::from_iter(levels.as_flattened().iter().map(|&level| f64::from(level)));
        let (mean, deviation) = crate::statistics::mean_and_deviation(&all).unwrap_or_default();
        for frame in &mut levels {
            frame
                .iter_mut()
                .for_each(|level| *level = (*level - mean as f32) / deviation.max(1e-6) as f32);
            // Bands inhibit each other, so the spectrum's shape counts for more than its loudness.
            let shared = 0.5 * frame.iter().sum::<f32>() / BANDS as f32;
            frame.iter_mut().for_each(|level| *level -= shared);
        }
        Ok(Self(levels))
    }

    /// For each ms, the fibres that fire. Band `b` has fibre `b` for more than usual, and fibre
    /// `BANDS + b` for less. Each sums its level and fires when the sum is full.
    pub fn spikes(&self) -> Vec<Vec<usize>> {
        let mut sums = [0.5; 2 * BANDS];
        let fired = |step: usize| {
            let mut fires = |&fibre: &usize| {
                let level = self.0[step / FRAME_STEPS][fibre % BANDS] * [1.0, -1.0][fibre / BANDS];
                let sum = sums[fibre] + (FIBRE_RATE * level).clamp(0.0, 1.0);
                sums[fibre] = sum.fract();
                sum >= 1.0
            };
            (0..2 * BANDS).filter(&mut fires).collect()
        };
        (0..FRAMES * FRAME_STEPS).map(fired).collect()
    }

    /// What a read-out sees without a reservoir: each band's mean in each third of the word.
    pub fn thirds(&self) -> Vec<f32> {
        let mean = |frames: &[[f32; BANDS]], band: usize| {
            frames.iter().map(|frame| frame[band]).sum::<f32>() / frames.len() as f32
        };
        self.0
            .chunks(FRAMES.div_ceil(3))
            .flat_map(|frames| (0..BANDS).map(move |band| mean(frames, band)))
            .collect()
    }
}
