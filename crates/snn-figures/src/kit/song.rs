//! A song that the reader writes, the network that learns it, and their sound.

use std::f64::consts::TAU;

use snn_core::sequence::{Pattern, SequenceOptions};

use super::Pacer;
use super::practice::{Practice, ROUND, fill_cells, spikes};
use crate::Parameter;
use crate::prelude::*;

pub const PITCHES: [&str; 7] = ["g", "C", "D", "E", "F", "G", "A"];
/// Each pitch's semitones from the A of 440 Hz.
const SEMITONES: [f64; 7] = [-14.0, -9.0, -7.0, -5.0, -4.0, -2.0, 0.0];
const SAMPLE_RATE: f64 = 22_050.0;
const NOTE_SECONDS: f64 = 0.3;

const HEAR_TARGET: &str = "Hear the target";
const HEAR_RECALL: &str = "Hear the recall";
const RECALL: &str = "Recall again";
pub const ACTIONS: [Action; 3] =
    [Action::play(HEAR_TARGET), Action::play(HEAR_RECALL), Action::press(RECALL)];

/// A number for each bin, with a bit for each pitch. `tune` names one pitch in each, or a rest.
pub fn notes(tune: &str) -> Parameter {
    let bits =
        |note| PITCHES.iter().position(|name| name.starts_with(note)).map_or(0, |at| 1 << at);
    samples("Notes", [0.0, 127.0], tune.chars().map(|note| bits(note).into()).collect())
}

/// Adds or removes the note under a press.
pub fn toggle_note(notes: &mut [f64], gesture: &Gesture) {
    let [bin, pitch] = gesture.at.map(|place| place.round() as usize);
    if let Some(chord) = notes.get_mut(bin).filter(|_| pitch < PITCHES.len()) {
        *chord = (*chord as u8 ^ 1 << pitch).into();
    }
}

pub struct Studio {
    pub practice: Practice,
    recalled: Pattern,
    pacer: Pacer,
}

impl Studio {
    pub fn new(notes: &[f64], options: SequenceOptions, presentations: u32) -> Result<Self> {
        let song = Pattern::from_fn(PITCHES.len(), notes.len(), |bin, pitch| {
            notes[bin] as u8 >> pitch & 1 == 1
        });
        let options = SequenceOptions { visible: PITCHES.len() as u32, ..options };
        let practice = Practice::new(options, vec![song.clone()], presentations)?;
        let mut studio = Self { practice, recalled: song, pacer: Pacer::default() };
        studio.recall().map(|()| studio)
    }

    pub fn song(&self) -> &Pattern {
        &self.practice.songs[0]
    }

    pub fn recall(&mut self) -> Result<()> {
        let song = &self.practice.songs[0];
        self.recalled = self.practice.learner.recall(song.cue(), song.bins().len())?;
        Ok(())
    }

    pub fn advance(&mut self, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, ROUND) {
            if !self.practice.is_finished() {
                self.practice.train(self.practice.due())?;
                self.practice.record(-self.practice.log_likelihood()?);
                self.recall()?;
            }
        }
        Ok(())
    }

    pub fn time_axis(&self) -> Axis {
        Axis::counting("time bin", self.song().bins().len())
    }

    pub fn roll(&self, area: Rect, time: Axis) -> Panel {
        let mut panel = Panel::plot(area, time, Axis::categories("click to write", &PITCHES));
        panel.grip = Some(Grip::Tap);
        let everywhere = Pattern::from_fn(PITCHES.len(), self.song().bins().len(), |_, _| true);
        fill_cells(&mut panel, spikes(&everywhere), Ink::Grid, 0.45);
        fill_cells(&mut panel, spikes(self.song()), Ink::Voltage, 0.3);
        let radius = (panel.scale()[0] * 0.42).min(7.0);
        panel.rings(spikes(self.song()), Ink::Voltage).named("target").radius(radius);
        panel.key("target");
        panel.dots(spikes(&self.recalled), Ink::Text).named("recall").radius(radius * 0.6);
        panel.key("recall");
        panel
    }

    pub fn curve(&self, area: Rect) -> Panel {
        let surprise = Axis::new("surprise −ln P", "", [1e-3, 1e3]).logarithmic();
        let ticks = [(0.01, "0.01"), (1.0, "1"), (100.0, "100")];
        let mut panel = Panel::plot(area, self.practice.axis(), surprise.named(ticks));
        let good = -libm::log(0.9);
        panel.level(good, Ink::Muted).dashed();
        panel.label("90% perfect", [1.0, good], Side::Below, Ink::Muted);
        panel.line(self.practice.curve.iter().copied(), Ink::Estimate).named("surprise");
        panel
    }

    pub fn with_readouts(&self, picture: Picture) -> Picture {
        let chance = self.practice.score().map(|surprise| 100.0 * libm::exp(-surprise));
        picture.readout("Presentations", f64::from(self.practice.shown), 0, "").readout(
            "Chance of a perfect recall",
            chance,
            1,
            "%",
        )
    }

    /// Each spike strikes a bell.
    pub fn sound(&self, label: &str) -> Sound {
        let pattern = if label == HEAR_TARGET { self.song() } else { &self.recalled };
        let beat = (NOTE_SECONDS * SAMPLE_RATE) as usize;
        let mut samples = vec![0.0; (pattern.bins().len() + 2) * beat];
        for [bin, pitch] in spikes(pattern) {
            let frequency = 440.0 * libm::exp2(SEMITONES[pitch as usize] / 12.0);
            for (at, sample) in samples[bin as usize * beat..][..3 * beat].iter_mut().enumerate() {
                let time = at as f64 / SAMPLE_RATE;
                let (phase, fading) = (TAU * frequency * time, libm::exp(-7.0 * time));
                let tone = libm::sin(phase) + 0.5 * fading * libm::sin(2.0 * phase);
                *sample += (0.25 * (time / 0.005).min(1.0) * fading * tone) as f32;
            }
        }
        // Chords are turned down together, where they would clip.
        let loudest = samples.iter().fold(0.5, |most: f32, sample| most.max(sample.abs()));
        Sound {
            samples: samples.iter().map(|sample| sample * 0.5 / loudest).collect(),
            rate: SAMPLE_RATE,
        }
    }
}
