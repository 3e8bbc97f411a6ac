//! Sounds: from WAV files, or made up.

use std::f64::consts::{PI, TAU};

use crate::error::check_range;
use crate::random::Stream;
use crate::{Error, Result, limits};

/// One channel of samples.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sound {
    /// Full scale is ±1.
    pub samples: Vec<f32>,
    /// In Hz.
    pub rate: f64,
}

impl Sound {
    /// The lowest rate, at which words are analysed.
    pub const NARROW: f64 = 8000.0;

    /// Refuses a sound that is too long, or sampled too slowly for speech.
    pub fn check_size(samples: usize, rate: f64) -> Result<()> {
        check_range("sample rate", rate, Self::NARROW..=192_000.0, "Hz")?;
        check_range("sound", (samples as f64 / rate).ceil(), 0.0..=limits::SOUND_SECONDS, "seconds")
    }

    /// Checks the samples.
    pub fn new(samples: Vec<f32>, rate: f64) -> Result<Self> {
        Self::check_size(samples.len(), rate)?;
        match samples.iter().position(|sample| sample.abs() > 1e6 || sample.is_nan()) {
            Some(at) => Err(Error::new("sound", format!("sample {at} is {}", samples[at]))),
            None => Ok(Self { samples, rate }),
        }
    }

    /// The same at [`Self::NARROW`], by a windowed sinc, which removes what that rate cannot hold.
    pub fn narrowed(&self) -> Self {
        const LOBES: usize = 8;
        const PARTS: usize = 256;
        if self.rate == Self::NARROW {
            return self.clone();
        }
        let shape = |at: usize| {
            let x = PI * (at as f64 / PARTS as f64).max(1e-9);
            (libm::sin(x) / x * (0.5 + 0.5 * libm::cos(x / LOBES as f64))) as f32
        };
        let (kernel, ratio) =
            (Vec::from_iter((0..=LOBES * PARTS + 1).map(shape)), self.rate / Self::NARROW);
        let sample = |index: usize| {
            let (centre, reach) = (index as f64 * ratio, LOBES as f64 * ratio);
            let near =
                (centre - reach).ceil() as usize..self.samples.len().min((centre + reach) as usize);
            let weight = |at: usize| {
                kernel[((at as f64 - centre).abs() * (PARTS as f64 / ratio) + 0.5) as usize]
            };
            near.map(|at| self.samples[at] * weight(at)).sum::<f32>() / ratio as f32
        };
        let samples = (0..(self.samples.len() as f64 / ratio) as usize).map(sample).collect();
        Self { samples, rate: Self::NARROW }
    }

    /// The same with white noise, whose root mean square is this `share` of its own.
    pub fn with_hiss(&self, share: f64) -> Self {
        let power = self.samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>()
            / self.samples.len() as f64;
        let (spread, mut stream) = (share * power.sqrt(), Stream::new(1, &["hiss"]));
        Self {
            samples: self
                .samples
                .iter()
                .map(|sample| sample + (spread * stream.normal()) as f32)
                .collect(),
            ..*self
        }
    }

    /// Reads a WAV file, and mixes its channels. Errors call it `name`.
    pub fn read_wav(name: &str, bytes: &[u8]) -> Result<Self> {
        let unreadable = |error: hound::Error| {
            Error::new(name, format!("it cannot be read as an uncompressed WAV file ({error})"))
        };
        let named = |error: Error| Error::new(name, error);
        let reader = hound::WavReader::new(bytes).map_err(unreadable)?;
        let (format, rate) = (reader.spec(), reader.spec().sample_rate.into());
        Self::check_size(reader.duration() as usize, rate).map_err(named)?;
        let full = libm::exp2f(f32::from(format.bits_per_sample) - 1.0);
        let values: Result<Vec<f32>, _> = match format.sample_format {
            hound::SampleFormat::Float => reader.into_samples().collect(),
            hound::SampleFormat::Int => {
                reader.into_samples::<i32>().map(|value| Ok(value? as f32 / full)).collect()
            }
        };
        let mix = |channels: &[f32]| channels.iter().sum::<f32>() / channels.len() as f32;
        Self::new(
            values.map_err(unreadable)?.chunks(format.channels.into()).map(mix).collect(),
            rate,
        )
        .map_err(named)
    }
}

/// A vowel in a random voice: a buzz and some breath, through a resonance at each of its `formants` in Hz.
pub fn vowel(formants: [f64; 3], rate: f64, stream: &mut Stream) -> Sound {
    let (pitch, size, seconds) =
        (stream.between(95.0, 190.0), stream.between(0.92, 1.1), stream.between(0.25, 0.45));
    let mut resonances = formants.map(|formant| {
        let kept = libm::exp(-TAU * (35.0 + formant / 60.0) / rate);
        (2.0 * kept * libm::cos(TAU * formant * size / rate), -kept * kept, [0.0; 2])
    });
    let (count, mut phase) = ((seconds * rate) as usize, 0.0);
    let sample = |index: usize| {
        let along = index as f64 / count as f64;
        phase += pitch * (1.1 - 0.2 * along) / rate;
        let mut value = 0.5 - f64::fract(phase) + 0.03 * stream.normal();
        for (first, second, past) in &mut resonances {
            value = (1.0 - *first - *second) * value + *first * past[0] + *second * past[1];
            *past = [value, past[0]];
        }
        (0.25 * value * (8.0 * along).min(4.0 * (1.0 - along)).min(1.0)) as f32
    };
    Sound { samples: (0..count).map(sample).collect(), rate }
}
