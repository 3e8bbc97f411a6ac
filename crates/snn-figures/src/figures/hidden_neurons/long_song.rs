//! Frère Jacques, by the lecture's rule and by a quicker one.

use snn_core::sequence::{SequenceOptions, SequenceRule};

use crate::kit::practice::ROUND;
use crate::kit::song::{self, Studio};
use crate::prelude::*;

choices!(Rule {
    Adam = "Adam",
    Batch = "Batch",
});

settings! {
    rule: Rule = choice("Rule", Rule::Adam),
    hidden: usize = slider("Hidden neurons", [0.0, 64.0], 4.0, 48.0),
    notes: Vec<f64> = song::notes("CDECCDECEFGEFGGAGFECGAGFECCgCCgC"),
}

pub struct LongSong(Studio);

impl Figure for LongSong {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 440],
        "The 32 notes of Frère Jacques, and a recall that comes to match them as the surprise falls.",
    )
    .random()
    .moving(Pace::Job, 1.0, ROUND, ROUND);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let rule = Some(if settings.rule == Rule::Adam {
            SequenceRule::Adam
        } else {
            SequenceRule::Batch
        });
        let options =
            SequenceOptions { seed, rule, hidden: settings.hidden as u32, ..Default::default() };
        Studio::new(&settings.notes, options, 50_000).map(Self)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.0.advance(ms)
    }

    fn is_finished(&self) -> bool {
        self.0.practice.is_finished()
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.phase == Phase::Press {
            song::toggle_note(&mut settings.notes, gesture);
        }
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        song::ACTIONS.into()
    }

    fn press(&mut self, _: &mut Settings, _: &str) -> Result<()> {
        self.0.recall()
    }

    fn sound(&self, _: &Settings, label: &str) -> Sound {
        self.0.sound(label)
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [roll, curve] = view.area.rows([0.54, 0.46]);
        self.0.with_readouts(Picture::new([
            self.0.roll(roll, self.0.time_axis()),
            self.0.curve(curve),
        ]))
    }
}
