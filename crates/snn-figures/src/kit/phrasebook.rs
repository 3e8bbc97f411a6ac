//! Named examples of spoken words, and their file.

use serde::{Deserialize, Serialize};
use snn_core::random::Stream;
use snn_core::speech::{Recogniser, Sound, Word, vowel};
use snn_core::{Error, Result, limits};

use crate::action::File;
use crate::parameter::excerpt;

/// Each with its first three formants in Hz, for an average man's voice (Peterson and Barney 1952).
pub const VOWELS: [(&str, [f64; 3]); 5] = [
    ("ee", [270.0, 2290.0, 3010.0]),
    ("eh", [530.0, 1840.0, 2480.0]),
    ("ah", [730.0, 1090.0, 2440.0]),
    ("aw", [570.0, 840.0, 2410.0]),
    ("oo", [300.0, 870.0, 2240.0]),
];
const VERSION: u32 = 1;

pub struct Example {
    pub name: String,
    pub sound: Sound,
    pub word: Word,
}

impl Example {
    pub fn new(name: &str, sound: &Sound) -> Result<Self> {
        let sound = sound.narrowed();
        Ok(Self { name: name.into(), word: Word::hear(&sound)?, sound })
    }

    /// The vowels take turns, each time in a new voice.
    pub fn synthetic(number: usize) -> Result<Self> {
        let (name, formants) = VOWELS[number % VOWELS.len()];
        Self::new(
            name,
            &vowel(formants, Sound::NARROW, &mut Stream::new(number as u64, &["voice"])),
        )
    }
}

/// The samples are at 8,000 Hz, with the largest at ±32,767.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    words: Vec<(String, Vec<i16>)>,
}

pub fn save(examples: &[Example]) -> Vec<u8> {
    let word = |Example { name, sound, .. }: &Example| {
        let peak = sound.samples.iter().fold(1e-9, |peak: f32, sample| peak.max(sample.abs()));
        (
            name.clone(),
            sound.samples.iter().map(|sample| (sample / peak * 32_767.0).round() as i16).collect(),
        )
    };
    serde_json::to_vec(&Stored { version: VERSION, words: examples.iter().map(word).collect() })
        .unwrap_or_default()
}

/// `yes_2.wav`, `Yes (2).wav` and `yes2.wav` are all a yes, and `7_anna_3.wav` is a 7.
fn name_in(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |parts| parts.0);
    let first = stem.split(['_', '-', ' ', '(']).find(|part| !part.is_empty()).unwrap_or("word");
    let plain = first.trim_end_matches(|sign: char| sign.is_ascii_digit());
    excerpt(&if plain.is_empty() { first } else { plain }.to_lowercase())
}

/// Reads WAV files and saved words.
pub fn read(files: &[File]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for File { name, bytes } in files {
        let named = |error: Error| Error::new(name, error.problem);
        if bytes.starts_with(b"{") {
            let stored = serde_json::from_slice(bytes)
                .ok()
                .filter(|stored: &Stored| stored.version == VERSION);
            let stored = stored.ok_or_else(|| {
                Error::new(name, format!("it does not hold saved words of version {VERSION}"))
            })?;
            Recogniser::check_count(stored.words.len())?;
            for (word, samples) in stored.words {
                let sound = Sound::new(
                    samples.iter().map(|&sample| f32::from(sample) / 32_768.0).collect(),
                    Sound::NARROW,
                );
                examples.push(
                    sound.and_then(|sound| Example::new(&excerpt(&word), &sound)).map_err(named)?,
                );
            }
        } else {
            examples
                .push(Example::new(&name_in(name), &Sound::read_wav(name, bytes)?).map_err(named)?);
        }
        Recogniser::check_count(examples.len())?;
    }
    Ok(examples)
}

/// Each name once, in the order of first use.
pub fn names<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for example in examples {
        if !names.contains(&example.name) {
            names.push(example.name.clone());
        }
        if names.len() > limits::CLASSES {
            let problem = format!(
                "there would be over {} different ones; begin each file’s name with its word, as in yes_1.wav",
                limits::CLASSES
            );
            return Err(Error::new("words", problem));
        }
    }
    Ok(names)
}
