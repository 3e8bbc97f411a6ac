//! Two songs share a cue, and each rule tries to sing both as often as it heard them.

use snn_core::sequence::{Pattern, SequenceOptions, SequenceRule};

use crate::kit::Pacer;
use crate::kit::practice::{Practice, ROUND};
use crate::prelude::*;

const RULES: [(&str, Ink); 3] =
    [("no hidden", Ink::Muted), ("batch", Ink::Estimate), ("importance", Ink::Time)];

choices!(Task {
    Delayed = "Delayed: AB..C or A...D",
    Fork = "Fork: A.BD or A.CE",
});

settings! {
    task: Task = choice("Songs", Task::Delayed),
    share: usize = slider("First song, in ten", [1.0, 9.0], 1.0, 5.0).ink(Ink::Voltage),
}

fn songs(task: Task) -> [&'static str; 2] {
    if task == Task::Fork { ["A.BD", "A.CE"] } else { ["AB..C", "A...D"] }
}

pub struct BranchingSongs {
    runs: Vec<Practice>,
    /// For each run, the percentage of each song.
    produced: [[f64; 2]; 3],
    pacer: Pacer,
}

impl Figure for BranchingSongs {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [360, 580],
        "The divergence of three learners falls with training. Beside it, how often each sings \
        either song, or something else, against how often it should.",
    )
    .random()
    .moving(Pace::Job, 1.0, ROUND, ROUND);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let song =
            |tenth| Pattern::spell(songs(settings.task)[usize::from(tenth >= settings.share)], 5);
        let songs: Vec<Pattern> = (0..10).map(song).collect::<Result<_>>()?;
        let run = |(rule, hidden, eta_visible, eta_hidden)| {
            let (rule, eta_visible, eta_hidden) = (Some(rule), Some(eta_visible), Some(eta_hidden));
            let options = SequenceOptions {
                seed,
                rule,
                hidden,
                eta_visible,
                eta_hidden,
                samples: 20,
                ..Default::default()
            };
            Practice::new(options, songs.clone(), 400_000)
        };
        let rules = [
            (SequenceRule::Batch, 0, 0.05, 0.0),
            (SequenceRule::Batch, 8, 0.05, 0.01),
            (SequenceRule::Importance, 8, 0.1, 0.1),
        ];
        Ok(Self {
            runs: rules.into_iter().map(run).collect::<Result<_>>()?,
            produced: Default::default(),
            pacer: Pacer::default(),
        })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, ROUND) {
            for (run, produced) in
                self.runs.iter_mut().zip(&mut self.produced).filter(|(run, _)| !run.is_finished())
            {
                run.train(run.due())?;
                run.record(run.learner.divergence(&run.songs)?);
                let percent = |song: usize| {
                    run.learner.log_likelihood(&run.songs[song]).map(|log| 100.0 * libm::exp(log))
                };
                *produced = [percent(0)?, percent(9)?];
            }
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.runs.iter().all(Practice::is_finished)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.54, 0.52);
        let bits = Axis::new("divergence", "bits", [0.003, 30.0]).logarithmic();
        let ticks = [(0.01, "0.01"), (0.1, "0.1"), (1.0, "1"), (10.0, "10")];
        let mut curves = Panel::plot(left, self.runs[0].axis(), bits.named(ticks));
        let [first, second] = songs(settings.task);
        let outcomes = Axis::categories("what a free run sings", &[first, second, "other"]);
        let mut bars = Panel::plot(right, outcomes, Axis::new("share", "%", [0.0, 100.0]));
        let mut picture = Picture::default();
        for (at, (run, (name, ink))) in self.runs.iter().zip(RULES).enumerate() {
            curves.line(run.curve.iter().copied(), ink).named(name).width(1.2 + 0.7 * at as f64);
            curves.key(name);
            let ([first, second], shift) = (self.produced[at], 0.26 * (at as f64 - 1.0));
            let tops =
                [[shift, first], [1.0 + shift, second], [2.0 + shift, 100.0 - first - second]];
            bars.bars(tops, 0.26, ink).named(format!("share, {name}"));
            picture = picture.readout(&format!("KL, {name}"), run.score(), 2, "bits");
        }
        let wanted = 10.0 * settings.share as f64;
        let marks = [(0.0, wanted), (1.0, 100.0 - wanted), (2.0, 0.0)];
        bars.segments(marks.map(|(at, share)| [[at - 0.45, share], [at + 0.45, share]]), Ink::Text)
            .named("target")
            .dashed();
        bars.key("target");
        picture.panels = vec![curves, bars];
        picture
    }
}
