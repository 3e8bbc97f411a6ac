//! Finds words in a stream of sound.

use std::collections::VecDeque;

use super::Sound;

/// Loudness is measured in blocks of 10 ms, and these count blocks.
const BLOCKS_PER_SECOND: f64 = 100.0;
/// A pause that ends a word. The stop in "six" is shorter.
const PAUSE: usize = 25;
/// Kept before a word, for a soft start.
const LEAD: usize = 10;
/// A shorter sound is a click, and a longer one no single word.
const LENGTHS: std::ops::RangeInclusive<usize> = 6..=200;
/// A word has this many times the power of the room, which is the quietest block of the last three seconds.
const CONTRAST: f32 = 16.0;
const MEMORY: usize = 300;
/// 60 dB under full scale.
const FAINTEST: f32 = 1e-6;

/// Cuts words out of a microphone's samples, however these are sliced.
#[derive(Debug, Clone, Default)]
pub struct Listener {
    rate: f64,
    /// The present word with its lead, and after them samples that do not yet fill a block.
    samples: Vec<f32>,
    measured: usize,
    powers: VecDeque<f32>,
    /// The blocks since the word began, and since it was last loud.
    word: Option<(usize, usize)>,
    peak: f32,
}

impl Listener {
    /// The last block's level in dB under full scale.
    pub fn level(&self) -> f64 {
        10.0 * libm::log10(self.powers.back().map_or(0.0, |&power| power.into()) + 1e-9)
    }

    /// Takes more of the stream, and returns the words that have ended in it.
    pub fn listen(&mut self, more: &Sound) -> Vec<Sound> {
        if more.rate != self.rate {
            *self = Self { rate: more.rate, ..Self::default() };
        }
        let (block, mut words) = ((self.rate / BLOCKS_PER_SECOND) as usize, Vec::new());
        for piece in more.samples.chunks(block) {
            self.samples.extend(piece);
            if let Some(samples) = self.samples.get(self.measured..self.measured + block) {
                let mean = samples.iter().sum::<f32>() / block as f32;
                let power =
                    samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum::<f32>()
                        / block as f32;
                self.measured += block;
                words.extend(self.follow(power, block));
            }
        }
        words
    }

    fn follow(&mut self, power: f32, block: usize) -> Option<Sound> {
        // A microphone that is starting gives exact zeros, which say nothing about the room.
        if power > 0.0 || self.word.is_some() {
            self.powers.push_back(power);
            self.powers.drain(..self.powers.len().saturating_sub(MEMORY));
        }
        let room = self.powers.iter().copied().fold(f32::MAX, f32::min).min(power);
        self.peak = if self.word.is_some() { self.peak.max(power) } else { 0.0 };
        let is_loud = power > (CONTRAST * room).max(FAINTEST).max(self.peak / 1000.0);
        self.word = match self.word {
            Some((length, quiet)) => Some((length + 1, if is_loud { 0 } else { quiet + 1 })),
            None => is_loud.then_some((1, 0)),
        };
        let ended = self
            .word
            .take_if(|&mut (length, quiet)| quiet >= PAUSE || length > LENGTHS.end() + PAUSE);
        let word = ended.filter(|(length, quiet)| LENGTHS.contains(&(length - quiet))).map(
            |(_, quiet)| {
                let end = self.measured - quiet.saturating_sub(LEAD / 2) * block;
                Sound { samples: self.samples[..end].to_vec(), rate: self.rate }
            },
        );
        if self.word.is_none() {
            self.measured -= self.samples.drain(..self.measured.saturating_sub(LEAD * block)).len();
        }
        word
    }
}
