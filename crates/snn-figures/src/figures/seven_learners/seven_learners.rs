//! The article's table of results. Each row can be trained, and shows what it has learned.

use std::rc::Rc;

use snn_core::digits::{Dataset, Options};

use crate::kit::digits::course::Course;
use crate::kit::digits::learners::{Learner, Models, Scores};
use crate::kit::digits::mnist::{Mnist, QUICK};
use crate::kit::digits::{portrait, report};
use crate::prelude::*;

const TRAIN: Action = Action::press("Train");
/// In pixels. The heading is a row too.
const ROW: f64 = 32.0;
const BUTTON: f64 = 54.0;

settings! {
    learner: Learner = choice("Learner", Learner::DiehlCook),
}

pub struct SevenLearners {
    shown: Learner,
    scores: Scores,
    shipped: Models,
    mnist: Mnist,
    /// It starts once the digits have loaded.
    ordered: Option<Learner>,
    running: Option<(Learner, Course)>,
    finished: [Option<Course>; 7],
    by_step: Vec<Point>,
}

impl Figure for SevenLearners {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [620, 740],
        "A table of seven networks with their published accuracy and ours, and under it a picture of \
         what the chosen one has learned.",
    )
    .task();

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        Ok(Self {
            shown: settings.learner,
            scores: Scores::default(),
            shipped: Models::default(),
            mnist: Mnist::default(),
            ordered: None,
            running: None,
            finished: Default::default(),
            by_step: Vec::new(),
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.shown = settings.learner;
        self.catch_up().map(|()| true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.running.iter_mut().for_each(|(_, course)| course.advance(ms, true));
        if let Some((learner, course)) = self.running.take_if(|(_, course)| course.is_finished()) {
            self.finished[learner as usize] = Some(course);
            self.by_step.clear();
            self.catch_up()?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.running.is_none() && self.ordered.is_none()
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        let row = Learner::all().nth((7.0 - gesture.at[1] / ROW).floor() as usize);
        let Some(learner) =
            row.filter(|_| gesture.phase == Phase::Press && gesture.at[1] < 7.0 * ROW)
        else {
            return Ok(());
        };
        settings.learner = learner;
        let is_on_button = gesture.at[0] > -BUTTON - 8.0 && self.is_finished();
        if is_on_button { self.press(settings, TRAIN.label) } else { Ok(()) }
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![if self.is_finished() { TRAIN } else { Action::press("Cancel") }]
    }

    fn press(&mut self, settings: &mut Settings, label: &str) -> Result<()> {
        (self.running, self.ordered) = (None, (label == TRAIN.label).then_some(settings.learner));
        self.catch_up()
    }

    fn wants(&self) -> Vec<String> {
        let digits = match (self.ordered, self.shown) {
            (Some(_), _) => self.mnist.missing(QUICK),
            (None, Learner::ConvertedCnn) => self.mnist.missing(&[]),
            _ => Vec::new(),
        };
        self.scores
            .missing()
            .into_iter()
            .chain(self.shipped.missing(self.shown))
            .chain(digits)
            .collect()
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.scores.supply(files)?;
        self.shipped.supply(files)?;
        self.mnist.supply(files)?;
        self.catch_up()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let running = self.running.as_ref().filter(|(learner, _)| *learner == self.shown);
        let own = running.map(|(_, course)| course).or(self.finished[self.shown as usize].as_ref());
        let progress = match (running, own) {
            _ if !self.wants().is_empty() => ("loading", 0.0),
            (Some((_, course)), _) => course.progress(),
            (None, Some(_)) => ("yours, from 5,000 digits", 1.0),
            (None, None) => ("ours, from all 60,000 digits", 1.0),
        };
        let top = view.area.top + 8.0 * ROW;
        let (progress, rest) = report::progress(Rect { top, ..view.area }, progress);
        let (view, table) = (view.part(rest), self.table(Rect { bottom: top, ..view.area }, view));
        let by_step = if running.is_some() { &[][..] } else { &self.by_step };
        let drawn = |classifier: &_| portrait::of(classifier, by_step, &view);
        let panels = match own {
            Some(course) => match course.layers() {
                Some((encoder, _)) => Some(portrait::layers(&encoder, &view)),
                None => course.snapshot().as_ref().map(drawn),
            },
            None => self.shipped.0[self.shown as usize].as_ref().map(drawn),
        };
        let [published, ours, yours] = self.figures(self.shown);
        Picture::new([table, progress].into_iter().chain(panels.into_iter().flatten()))
            .readout("Published", published, 1, "%")
            .readout("Ours", ours, 2, "%")
            .readout("Yours", yours, 1, "%")
    }
}

impl SevenLearners {
    /// Does what was waiting for files.
    fn catch_up(&mut self) -> Result<()> {
        if let Some(learner) = self.ordered
            && let Some((training, test)) = self.mnist.sets(QUICK)
        {
            let mut fifth = Dataset::default();
            test.images()
                .iter()
                .zip(test.labels())
                .step_by(5)
                .for_each(|(image, &label)| fifth.push(image, label));
            let course = Course::new(Options::of(learner.system()), training, Rc::new(fifth))?;
            (self.ordered, self.running) = (None, Some((learner, course)));
        }
        let row = Learner::ConvertedCnn as usize;
        let own = self.finished[row].as_ref().and_then(Course::classifier);
        if self.by_step.is_empty()
            && self.shown == Learner::ConvertedCnn
            && let (Some(classifier), Some((_, test))) =
                (own.or(self.shipped.0[row].as_ref()), self.mnist.sets(&[]))
        {
            self.by_step = portrait::accuracy_by_step(classifier, &test);
        }
        Ok(())
    }

    /// Published, ours and the reader's.
    fn figures(&self, learner: Learner) -> [Option<f64>; 3] {
        let (score, own) = (self.scores.of(learner), self.finished[learner as usize].as_ref());
        [
            score.and_then(|score| score.published),
            score.map(|score| score.accuracy),
            own.and_then(Course::accuracy),
        ]
    }

    /// In pixels, with x counted from the right edge.
    fn table(&self, area: Rect, view: &View) -> Panel {
        let width = area.width();
        let mut panel = Panel::diagram(area, [width, area.height()]);
        (panel.x.range, panel.grip) = ([-width, 0.0], Some(Grip::Tap));
        let (pitch, first) =
            if view.is_narrow() { (46.0, "paper") } else { (0.16 * width, "published") };
        let column = |index: usize| -BUTTON - 8.0 - pitch * (2.5 - index as f64);
        panel.label("% right", [8.0 - width, 7.4 * ROW], Side::Right, Ink::Muted);
        for (index, heading) in [first, "ours", "yours"].into_iter().enumerate() {
            panel.label(heading, [column(index), 7.4 * ROW], Side::Centre, Ink::Muted);
        }
        for learner in Learner::all() {
            let y = (6.5 - learner as usize as f64) * ROW;
            if learner == self.shown {
                panel
                    .rectangle([-width, y - ROW / 2.0], [0.0, y + ROW / 2.0], Ink::Weight)
                    .opacity(0.12);
            }
            panel.level(y + ROW / 2.0, Ink::Grid);
            let name = panel.label(learner.name(), [8.0 - width, y], Side::Right, Ink::Text);
            name.style.is_bold = learner == self.shown && !view.is_narrow();
            for (index, value) in self.figures(learner).into_iter().enumerate() {
                let text = value.map_or("–".into(), |value| format::fixed(value, 1));
                panel.label(text, [column(index), y], Side::Centre, Ink::Text);
            }
            let is_running = self.running.as_ref().filter(|running| running.0 == learner);
            if self.is_finished() || is_running.is_some() {
                let text = is_running.map_or("Train".into(), |(_, course)| {
                    format!("{:.0}%", 100.0 * course.progress().1)
                });
                panel
                    .rectangle([-BUTTON - 6.0, y - 12.0], [-6.0, y + 12.0], Ink::Voltage)
                    .opacity(0.14);
                panel.label(text, [-6.0 - BUTTON / 2.0, y], Side::Centre, Ink::Voltage).bold();
            }
        }
        panel
    }
}
