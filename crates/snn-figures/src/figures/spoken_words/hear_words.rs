//! A reservoir learns vowels, or the reader's own words.

use snn_core::Error;
use snn_core::reservoir::Rows;
use snn_core::speech::{Hearing, Listener, Recogniser, WordOptions};
use web_time::Instant;

use crate::action::Menu;
use crate::kit::digits::report;
use crate::kit::hearing;
use crate::kit::phrasebook::{self, Example, VOWELS};
use crate::prelude::*;

const ANOTHER: Action = Action::press("Another vowel");
const TEST: Action = Action::open("Test WAV files");
const TRAIN: Action = Action::press("Train");
const UNDO: Action = Action::press("Drop the last");
const VOWEL_EXAMPLES: usize = 6 * VOWELS.len();

settings! {
    noise: f64 = slider("Hiss on the sound shown", [0.0, 100.0], 1.0, 0.0).unit("%").ink(Ink::Current),
}

pub struct HearWords {
    recogniser: Recogniser,
    /// The words that it has learned, by label.
    known: Vec<String>,
    own: Vec<Example>,
    /// Of the first of those. While it is training, the others follow.
    features: Vec<Vec<f32>>,
    is_training: bool,
    /// Whether it has learned just those.
    is_current: bool,
    /// The word that the microphone's sounds are examples of. Otherwise they are tests.
    teaching: Option<String>,
    listener: Listener,
    vowels: usize,
    /// The last sound without any hiss, and what was made of it with.
    clean: Sound,
    noise: f64,
    shown: (Example, Hearing),
    /// In ms, from the detected end of a spoken word to its answer.
    latency: Option<f64>,
    /// Of the files last tested, in percent.
    accuracy: Option<f64>,
}

impl Figure for HearWords {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [640, 1000],
        "A spoken sound, the loudness of its bands, their spikes, the reservoir’s spikes, and a bar for \
         each word that it might be.",
    )
    .task();

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let mut recogniser = Recogniser::new(WordOptions::default())?;
        let features = (0..VOWEL_EXAMPLES)
            .map(|number| Ok(recogniser.hear(&Example::synthetic(number)?.word)?.features));
        let labels =
            Vec::from_iter((0..VOWEL_EXAMPLES).map(|number| (number % VOWELS.len()) as u8));
        recogniser.train(Rows::of(features.collect::<Result<Vec<_>>>()?), &labels)?;
        let example = Example::synthetic(VOWEL_EXAMPLES)?;
        let mut figure = Self {
            recogniser,
            known: VOWELS.map(|vowel| vowel.0.into()).into(),
            own: Vec::new(),
            features: Vec::new(),
            is_training: false,
            is_current: false,
            teaching: None,
            listener: Listener::default(),
            vowels: VOWEL_EXAMPLES,
            clean: example.sound.clone(),
            noise: 0.0,
            shown: (example, Hearing::default()),
            latency: None,
            accuracy: None,
        };
        figure.retune(settings).map(|_| figure)
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.noise = settings.noise / 100.0;
        self.show(Example::new(&self.shown.0.name, &self.clean)?).map(|()| true)
    }

    fn advance(&mut self, _: &Settings, _: f64) -> Result<()> {
        for example in self.own.iter().skip(self.features.len()).take(8) {
            self.features.push(self.recogniser.hear(&example.word)?.features);
        }
        if self.features.len() == self.own.len() {
            self.is_training = false;
            let names = phrasebook::names(&self.own)?;
            let label = |example: &Example| {
                names.iter().position(|name| *name == example.name).unwrap_or(0) as u8
            };
            self.recogniser
                .train(Rows::of(&self.features), &Vec::from_iter(self.own.iter().map(label)))?;
            (self.known, self.is_current, self.teaching, self.accuracy) = (names, true, None, None);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        !self.is_training
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        let always = [
            Action::play("Play"),
            Action::listen("Microphone"),
            Action::open("Add WAV files"),
            TEST,
        ];
        match self.own.is_empty() {
            true => [ANOTHER].into_iter().chain(always).collect(),
            false => [TRAIN]
                .into_iter()
                .chain(always)
                .chain([UNDO, Action::save("Save my words", "words.json")])
                .collect(),
        }
    }

    fn press(&mut self, _: &mut Settings, label: &str) -> Result<()> {
        if label == ANOTHER.label {
            self.vowels += 1;
            self.show(Example::synthetic(self.vowels)?)?;
        } else if label == UNDO.label {
            self.own.pop();
            self.features.truncate(self.own.len());
            (self.is_current, self.is_training) = (false, false);
        } else if phrasebook::names(&self.own)?.len() < 2 {
            return Err(Error::new("Train", "it needs examples of at least two different words"));
        }
        self.is_training |= label == TRAIN.label;
        Ok(())
    }

    fn open(&mut self, _: &Settings, label: &str, files: &[File]) -> Result<()> {
        let examples = phrasebook::read(files)?;
        if label != TEST.label {
            return self.add(examples);
        }
        let mut verdicts = Vec::new();
        for example in examples {
            let is_known = self.known.contains(&example.name);
            self.show(example)?;
            verdicts.extend(is_known.then(|| f64::from(self.answer() == Some(&self.shown.0.name))));
        }
        self.accuracy = (!verdicts.is_empty())
            .then(|| 100.0 * verdicts.iter().sum::<f64>() / verdicts.len() as f64);
        Ok(())
    }

    fn hear(&mut self, sound: &Sound) -> Result<()> {
        for word in self.listener.listen(sound) {
            let detected = Instant::now();
            match self.teaching.clone() {
                Some(name) => self.add(vec![Example::new(&name, &word)?])?,
                None => {
                    self.show(Example::new("", &word)?)?;
                    self.latency = self.answer().map(|_| 1e3 * detected.elapsed().as_secs_f64());
                }
            }
        }
        Ok(())
    }

    fn menus(&self) -> Vec<Menu> {
        let words = self.teachable();
        let chosen = words.iter().position(|word| Some(word) == self.teaching.as_ref());
        let count = |word: &String| self.own.iter().filter(|example| example.name == *word).count();
        let options =
            words.iter().map(|word| format!("an example of {word} ({} so far)", count(word)));
        vec![Menu::new(
            "Microphone",
            "What I say is",
            ["a test".into()].into_iter().chain(options),
            chosen.map_or(0, |at| at + 1),
        )]
    }

    fn choose(&mut self, _: &str, option: usize) -> Result<()> {
        self.teaching = option.checked_sub(1).map(|at| self.teachable().swap_remove(at));
        Ok(())
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(phrasebook::save(&self.own))
    }

    fn sound(&self, _: &Settings, _: &str) -> Sound {
        self.shown.0.sound.clone()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let (example, heard) = &self.shown;
        let is_stale = !self.own.is_empty() && !self.is_current;
        let status = match self.answer() {
            _ if self.is_training => "training".into(),
            _ if is_stale => format!("{} examples: add more, or press Train", self.own.len()),
            Some(answer) if example.name.is_empty() => format!("it hears {answer}"),
            answer => format!("{}: it hears {}", example.name, answer.map_or("", String::as_str)),
        };
        let loudness = (1.0 + self.listener.level() / 60.0).clamp(0.0, 1.0);
        let share = if self.is_training {
            self.features.len() as f64 / self.own.len() as f64
        } else {
            loudness
        };
        let (status, area) = report::progress(view.area, (&status, share));
        let [stages, scores] = area.rows(if view.is_narrow() { [0.81, 0.19] } else { [0.7, 0.3] });
        let areas =
            Vec::from_iter(view.part(stages).tiles(4, [2, 1])).try_into().unwrap_or([stages; 4]);

        let room = (area.width() / 52.0) as usize;
        let brief = |name: &String| String::from_iter(name.chars().take(6));
        let names = (0..)
            .map(f64::from)
            .zip(self.known.iter().map(brief))
            .step_by(self.known.len().div_ceil(room.max(1)));
        let x = Axis::counting("word", self.known.len()).named(names);
        let mut bars =
            Panel::plot(scores, x, Axis::new("5. the read-out’s score", "", [-0.25, 1.25]));
        let scores =
            self.recogniser.scores(&heard.features).ok().filter(|_| !is_stale).unwrap_or_default();
        let tops = Vec::from_iter(scores.iter().map(|&(label, score)| [label.into(), score]));
        let best = tops.iter().copied().max_by(|a: &Point, b| a[1].total_cmp(&b[1]));
        bars.bars(tops, 0.6, Ink::Muted).named("score").opacity(0.5);
        bars.bars(best, 0.6, Ink::Estimate);
        let stages = hearing::panels(areas, example, heard, WordOptions::default().neurons);
        Picture::new([status].into_iter().chain(stages).chain([bars]))
            .readout("Your examples", self.own.len() as f64, 0, "")
            .readout("Answer, by its bar", best.map(|top| top[0] + 1.0), 0, "")
            .readout("Answered in", self.latency, 0, "ms")
            .readout("Test files right", self.accuracy, 1, "%")
    }
}

impl HearWords {
    fn show(&mut self, example: Example) -> Result<()> {
        let noisy = Example::new(&example.name, &example.sound.with_hiss(self.noise))?;
        let hearing = self.recogniser.hear(&noisy.word)?;
        (self.clean, self.shown, self.latency) = (example.sound, (noisy, hearing), None);
        Ok(())
    }

    fn answer(&self) -> Option<&String> {
        self.known.get(usize::from(self.recogniser.read(&self.shown.1.features).ok()?))
    }

    fn add(&mut self, examples: Vec<Example>) -> Result<()> {
        Recogniser::check_count(self.own.len() + examples.len())?;
        phrasebook::names(self.own.iter().chain(&examples))?;
        if let Some(last) = examples.last() {
            self.show(Example::new(&last.name, &last.sound)?)?;
            self.is_current = false;
        }
        self.own.extend(examples);
        Ok(())
    }

    /// The reader's words, and a new one.
    fn teachable(&self) -> Vec<String> {
        let mut words = phrasebook::names(&self.own).unwrap_or_default();
        let new = (1..).map(|number| format!("word {number}")).find(|word| !words.contains(word));
        words.extend(new);
        words
    }
}
