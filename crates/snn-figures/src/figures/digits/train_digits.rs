//! The whole network is trained and tested.

use std::rc::Rc;

use snn_core::Error;
use snn_core::digits::sdnn::{self, Training};
use snn_core::digits::{Classifier, Dataset, Options, Variant, idx};

use crate::kit::digits::course::Course;
use crate::kit::digits::mnist::{self, Mnist};
use crate::kit::digits::report;
use crate::prelude::*;
use crate::settings::Choice;

const TRAIN: Action = Action::press("Train");
const TRAIN_ON_ALL: Action = Action::press("Train on all 60,000");
const TRAIN_ON_OWN: Action = Action::press("Train on my files");
const CANCEL: Action = Action::press("Cancel");

choices!(Seen {
    Standard = "Layer 2, in 16 windows",
    Global = "Layer 2, as in the paper",
    Spikes = "Layer 2’s spikes only",
    First = "Layer 1 alone",
    Shuffled = "Shuffled kernels",
    Untrained = "Untrained kernels",
    Pixels = "Raw pixels",
});

settings! {
    seen: Seen = choice("The read-out sees", Seen::Standard),
    maps: usize = slider("Maps in layer 2", [32.0, 320.0], 32.0, Options::default().maps.1.into()).ink(Ink::Weight),
    // The figure's own seed would start it afresh, and lose a trained model.
    weights: usize = slider("Seed of the first weights", [1.0, 100.0], 1.0, 1.0).more(),
}

/// What is to start once its digits have loaded.
enum Order {
    Train(Options, &'static [&'static str]),
    Test(Box<Classifier>),
}

pub struct TrainDigits {
    mnist: Mnist,
    own: Option<(Dataset, Rc<Dataset>)>,
    order: Option<Order>,
    running: Option<Course>,
    /// It stays until the next one has finished.
    finished: Option<Course>,
    untrained: Training,
}

impl Figure for TrainDigits {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [600, 1040],
        "The kernels of two layers turn from noise into edges and strokes while their convergence \
         index falls. Then a confusion matrix and a gallery show the mistakes on unseen digits.",
    )
    .task();

    fn start(_: &Settings, _: u64) -> Result<Self> {
        let blanks = Dataset::new(vec![0; 2 * snn_core::digits::PIXELS], vec![0, 1])?;
        let untrained = Training::new(Options { maps: (32, 32), ..Options::default() }, blanks)?;
        Ok(Self {
            mnist: Mnist::default(),
            own: None,
            order: None,
            running: None,
            finished: None,
            untrained,
        })
    }

    /// Settings count from the next run.
    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.running.iter_mut().for_each(|course| course.advance(ms, true));
        if let Some(course) = self.running.take_if(|course| course.is_finished()) {
            self.finished = Some(course);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.running.is_none() && self.order.is_none()
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        if !self.is_finished() {
            return vec![CANCEL];
        }
        let mut actions = vec![TRAIN, TRAIN_ON_ALL];
        actions.extend(self.own.is_some().then_some(TRAIN_ON_OWN));
        actions.push(Action::open("Open files"));
        actions.extend(
            self.finished.is_some().then_some(Action::save("Save the model", "digits.snn")),
        );
        actions
    }

    fn press(&mut self, settings: &mut Settings, label: &str) -> Result<()> {
        (self.order, self.running) = (None, None);
        if label == TRAIN_ON_OWN.label
            && let Some((training, test)) = self.own.clone()
        {
            self.running = Some(Course::new(settings.options(), training, test)?);
        } else if label != CANCEL.label {
            let pieces = if label == TRAIN_ON_ALL.label { mnist::ALL } else { mnist::QUICK };
            self.order = Some(Order::Train(settings.options(), pieces));
        }
        self.begin()
    }

    fn open(&mut self, settings: &Settings, _: &str, files: &[File]) -> Result<()> {
        if let [file] = files
            && Classifier::is_saved_in(&file.bytes)
        {
            let classifier = Classifier::from(sdnn::Classifier::load(&file.name, &file.bytes)?);
            let asked = self.own.as_ref().map_or_else(|| (0..10).collect(), |own| own.1.classes());
            if let Some(label) = asked.iter().find(|label| !classifier.classes().contains(label)) {
                let problem = format!(
                    "it has not learned the test images’ label {label}; try it on the drawing pad"
                );
                return Err(Error::new(&file.name, problem));
            }
            self.order = Some(Order::Test(Box::new(classifier)));
            return self.begin();
        }
        let (training, test) = split(idx::read_sets(files.iter().map(File::parts))?)?;
        self.running = Some(Course::new(settings.options(), training.clone(), test.clone())?);
        self.own = Some((training, test));
        Ok(())
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(self.finished.as_ref()?.classifier()?.save())
    }

    fn wants(&self) -> Vec<String> {
        match &self.order {
            Some(Order::Train(_, pieces)) => self.mnist.missing(pieces),
            Some(Order::Test(_)) => self.mnist.missing(&[]),
            None => Vec::new(),
        }
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.mnist.supply(files)?;
        self.begin()
    }

    fn training(&mut self) -> Option<&mut Training> {
        self.running.as_mut()?.training()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let course = self.running.as_ref().or(self.finished.as_ref());
        let (encoder, curves) = course
            .and_then(Course::layers)
            .unwrap_or_else(|| (self.untrained.snapshot(), self.untrained.curves()));
        let accuracy = course.and_then(Course::accuracy);
        let score = match (course, accuracy) {
            (None, _) => "press Train, for 5,000 digits".into(),
            (Some(course), Some(right)) => {
                format!(
                    "{}: {right:.2}% of {} right",
                    label_of(encoder.variant()),
                    course.answers.len()
                )
            }
            _ => "trained, but too few images to test on".into(),
        };
        let progress = match (&self.order, &self.running) {
            (Some(_), _) => ("loading the digits", 0.0),
            (_, Some(course)) => course.progress(),
            _ => (&score[..], f64::from(course.is_some())),
        };

        let (progress, area) = report::progress(view.area, progress);
        let [kernels, results] =
            area.rows(if view.is_narrow() { [0.38, 0.62] } else { [0.45, 0.55] });
        let [first, second] = view.part(kernels).split(0.5, 0.5);
        let [curves_area, results] = view.part(results).split(0.34, 0.28);
        let [confusion, mistakes] = view.part(results).split(0.44, 0.56);
        let sheets = [
            report::kernels(first, &encoder, 0, "layer 1: its kernels"),
            report::kernels(second, &encoder, 1, "layer 2: what its first 32 maps look for"),
            report::mistakes(mistakes, course),
        ];
        let plots = [
            progress,
            report::convergence(curves_area, curves),
            report::confusion(confusion, course),
        ];
        let index = |layer: usize| curves[layer].last().map(|point| point[1]);
        Picture::new(sheets.into_iter().flatten().chain(plots))
            .readout("C of layer 1", index(0), 4, "")
            .readout("C of layer 2", index(1), 4, "")
            .readout("Test accuracy", accuracy, 2, "%")
    }
}

impl TrainDigits {
    /// Starts what was ordered, if its digits are here.
    fn begin(&mut self) -> Result<()> {
        let pieces = if let Some(Order::Train(_, pieces)) = self.order { pieces } else { &[] };
        let Some((training, test)) = self.mnist.sets(pieces) else { return Ok(()) };
        match self.order.take() {
            Some(Order::Train(options, _)) => {
                self.running = Some(Course::new(options, training, test)?)
            }
            Some(Order::Test(classifier)) => {
                let test = self.own.as_ref().map_or(test, |own| own.1.clone());
                self.running = Some(Course::testing(*classifier, test));
            }
            None => {}
        }
        Ok(())
    }
}

impl Settings {
    fn options(&self) -> Options {
        Options {
            seed: self.weights as u64,
            maps: (32, self.maps as u32),
            variant: self.seen.variant(),
            ..Options::default()
        }
    }
}

impl Seen {
    fn variant(self) -> Variant {
        match self {
            Self::Standard => Variant::Standard,
            Self::Global => Variant::GlobalPooling,
            Self::Spikes => Variant::SpikesOnly,
            Self::First => Variant::Layer1,
            Self::Shuffled => Variant::Shuffled,
            Self::Untrained => Variant::Untrained,
            Self::Pixels => Variant::Pixels,
        }
    }
}

/// A result names its own variant, since the controls may have moved on.
fn label_of(variant: Variant) -> &'static str {
    Seen::OPTIONS.iter().find(|option| option.0.variant() == variant).map_or("", |option| option.2)
}

/// The smaller of two sets is the test. Of a single set, every sixth image of each label is.
fn split(mut sets: Vec<Dataset>) -> Result<(Dataset, Rc<Dataset>)> {
    if sets.len() > 2 {
        return Err(Error::new(
            "files",
            format!(
                "got {} sets, but there must be one, or one each to train and to test on",
                sets.len()
            ),
        ));
    }
    let whole = sets.remove(0);
    if let Some(test) = sets.pop() {
        return Ok((whole, Rc::new(test)));
    }
    let (mut training, mut test, mut counts) = (Dataset::default(), Dataset::default(), [0; 256]);
    for (image, &label) in whole.images().iter().zip(whole.labels()) {
        counts[usize::from(label)] += 1;
        if counts[usize::from(label)] % 6 == 0 { &mut test } else { &mut training }
            .push(image, label);
    }
    Ok((training, Rc::new(test)))
}
