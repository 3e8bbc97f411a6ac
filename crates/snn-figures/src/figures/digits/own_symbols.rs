//! A network learns symbols that the reader draws.

use std::rc::Rc;

use snn_core::Error;
use snn_core::digits::sdnn::Classifier;
use snn_core::digits::{Dataset, Options, SIDE, best};

use crate::kit::digits::course::Course;
use crate::kit::digits::sheet::{Sheet, grey_levels};
use crate::kit::digits::{pad, report};
use crate::prelude::*;

const KEEP: [Action; 3] =
    [Action::press("Keep as 1"), Action::press("Keep as 2"), Action::press("Keep as 3")];
const CLEAR: Action = Action::press("Clear");
const UNDO: Action = Action::press("Take back");
const TRAIN: Action = Action::press("Train");
const CANCEL: Action = Action::press("Cancel");
const MOST_EXAMPLES: usize = 8;
const MOST_NUMBERS: usize = 12_000;

settings! {
    strokes: Vec<f64> = pad::strokes(&[]),
    // Each example's strokes, and then `PEN_DOWN` less its label.
    examples: Vec<f64> = samples("Examples", [pad::PEN_DOWN - 3.0, pad::SIDE], Vec::new()).up_to(MOST_NUMBERS),
}

#[derive(Default)]
pub struct OwnSymbols {
    /// The setting that `examples` were made from.
    drawn: Vec<f64>,
    examples: Dataset,
    running: Option<Course>,
    classifier: Option<Classifier>,
    /// What `drawn` was when it was trained.
    learned: Vec<f64>,
}

fn ends_example(number: &f64) -> bool {
    *number <= pad::PEN_DOWN - 1.0
}

impl Figure for OwnSymbols {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 800],
        "A pad for your own symbols, three rows of kept examples, the kernels learned from them, and \
         a bar for each symbol’s score.",
    )
    .task();

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let mut figure = Self::default();
        figure.retune(settings).map(|_| figure)
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        if self.drawn != settings.examples {
            (self.drawn, self.examples) = (settings.examples.clone(), Dataset::default());
            for example in self.drawn.split_inclusive(ends_example).take(KEEP.len() * MOST_EXAMPLES)
            {
                if let Some((end, strokes)) =
                    example.split_last().filter(|parts| ends_example(parts.0))
                {
                    self.examples.push(&pad::image(strokes)?, (pad::PEN_DOWN - end) as u8);
                }
            }
        }
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.running.iter_mut().for_each(|course| course.advance(ms, true));
        if let Some(course) = self.running.take_if(|course| course.is_finished()) {
            (self.classifier, self.learned) =
                (course.classifier().and_then(|one| one.sdnn()).cloned(), self.drawn.clone());
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.running.is_none()
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        pad::draw(&mut settings.strokes, gesture);
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        if !self.is_finished() {
            return vec![CANCEL];
        }
        let save =
            self.classifier.is_some().then_some(Action::save("Save the model", "symbols.snn"));
        [TRAIN].into_iter().chain(KEEP).chain([CLEAR, UNDO]).chain(save).collect()
    }

    fn press(&mut self, Settings { strokes, examples }: &mut Settings, label: &str) -> Result<()> {
        if let Some((symbol, _)) = (1..).zip(KEEP).find(|(_, keep)| keep.label == label) {
            if strokes.is_empty() {
                return Err(Error::new(label, "draw the symbol first"));
            }
            if self.of(symbol).count() >= MOST_EXAMPLES
                || examples.len() + strokes.len() >= MOST_NUMBERS
            {
                return Err(Error::new(label, "there is no room for another example"));
            }
            examples.extend(strokes.drain(..).chain([pad::PEN_DOWN - f64::from(symbol)]));
        } else if label == TRAIN.label {
            if self.examples.classes().len() < 2 {
                return Err(Error::new(label, "keep examples of at least two symbols first"));
            }
            let options = Options { maps: (32, 64), ..Options::default() };
            self.running = Some(Course::new(options, self.examples.clone(), Rc::default())?);
        } else if label == UNDO.label {
            examples.pop();
            examples.truncate(examples.iter().rposition(ends_example).map_or(0, |end| end + 1));
        } else if label == CLEAR.label {
            strokes.clear();
        } else {
            self.running = None;
        }
        Ok(())
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.classifier.as_ref().map(Classifier::save)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let idle = match &self.classifier {
            Some(_) if self.learned == self.drawn => "trained: draw a symbol to test it",
            Some(_) => "the examples have changed: train again",
            None => "keep a few of each, then press Train",
        };
        let doing = self.running.as_ref().map_or((idle, 0.0), Course::progress);
        let (progress, area) = report::progress(view.area, doing);
        let [left, right] = view.part(area).split(0.4, 0.56);
        let [pad, scores] = left.rows([0.62, 0.38]);
        let [examples, kernels] = right.rows([0.48, 0.52]);

        let sheet = Sheet { side: SIDE, columns: MOST_EXAMPLES, rows: KEEP.len() };
        let mut examples = sheet.panels(examples, "examples of 1, 2 and 3, by rows");
        let row = |symbol| self.of(symbol).chain(std::iter::repeat(Vec::new())).take(MOST_EXAMPLES);
        examples[1].heat(sheet.grid((1..=3).flat_map(row), 255.0), Ink::Text).named("pixel");

        let image = pad::image(&settings.strokes).ok().filter(|_| !settings.strokes.is_empty());
        let read = self
            .classifier
            .clone()
            .zip(image)
            .map(|(mut known, image)| (known.scores(&image), known))
            .map(|(scores, known)| (known.classes()[best(&scores)], scores));
        let labels = self.classifier.as_ref().map_or(&[1, 2, 3][..], Classifier::classes);
        let scores =
            report::scores(scores, "symbol", labels, read.as_ref().map_or(&[], |read| &read.1));
        let title = read
            .as_ref()
            .map_or("draw here".into(), |read| format!("draw here: it reads {}", read.0));

        let mut panels = Vec::from_iter(
            pad::panels(pad, &title, &settings.strokes)
                .into_iter()
                .chain(examples)
                .chain([scores, progress]),
        );
        let encoder = self
            .running
            .as_ref()
            .and_then(|course| Some(course.layers()?.0))
            .or_else(|| Some(self.classifier.as_ref()?.encoder.clone()));
        let title = "layer 2: what it looks for";
        let blank = || Sheet { side: 13, columns: 8, rows: 4 }.panels(kernels, title);
        panels.extend(
            encoder.map_or_else(blank, |encoder| report::kernels(kernels, &encoder, 1, title)),
        );
        Picture::new(panels)
            .readout("Examples", self.examples.labels().len() as f64, 0, "")
            .readout("Answer", read.map(|read| f64::from(read.0)), 0, "")
    }
}

impl OwnSymbols {
    fn of(&self, symbol: u8) -> impl Iterator<Item = Vec<f32>> {
        let examples = self.examples.images().iter().zip(self.examples.labels());
        examples.filter(move |example| *example.1 == symbol).map(|example| grey_levels(example.0))
    }
}
