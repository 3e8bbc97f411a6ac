//! The same read-out is trained on less and less of the network.

use snn_core::digits::sdnn::Training;
use snn_core::digits::{Options, Variant};

use crate::kit::digits::course::Course;
use crate::kit::digits::mnist::{Mnist, QUICK};
use crate::kit::digits::report;
use crate::prelude::*;

const CANCEL: Action = Action::press("Cancel");
const CONTROLS: [(Variant, &str); 7] = [
    (Variant::Standard, "the whole network"),
    (Variant::SpikesOnly, "layer 2’s spikes only"),
    (Variant::Layer1, "layer 1 alone"),
    (Variant::Shuffled, "shuffled kernels"),
    (Variant::Untrained, "untrained kernels"),
    (Variant::Pixels, "raw pixels"),
    (Variant::GlobalPooling, "the paper’s pooling"),
];

settings! {
    weights: usize = slider("Seed of the first weights", [1.0, 100.0], 1.0, 1.0),
}

#[derive(Default)]
pub struct DigitControls {
    mnist: Mnist,
    /// While it is at work.
    seed: Option<u64>,
    running: Option<Course>,
    accuracies: Vec<f64>,
}

impl Figure for DigitControls {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 400],
        "A bar for the test mistakes of the whole network, and one for each of six controls.",
    )
    .task();

    fn start(_: &Settings, _: u64) -> Result<Self> {
        Ok(Self::default())
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        if let Some(course) = &mut self.running {
            course.advance(ms, false);
            self.accuracies.extend(course.accuracy());
            self.running.take_if(|course| course.is_finished());
        } else if let Some(seed) = self.seed {
            let Some(&(variant, _)) = CONTROLS.get(self.accuracies.len()) else {
                self.seed = None;
                return Ok(());
            };
            let options = Options { seed, variant, ..Options::default() };
            self.running = self
                .mnist
                .sets(QUICK)
                .map(|(training, test)| Course::new(options, training, test))
                .transpose()?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.seed.is_none()
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![if self.is_finished() { Action::press("Train all seven") } else { CANCEL }]
    }

    fn press(&mut self, settings: &mut Settings, label: &str) -> Result<()> {
        (self.seed, self.running) = (None, None);
        if label != CANCEL.label {
            (self.seed, self.accuracies) = (Some(settings.weights as u64), Vec::new());
        }
        Ok(())
    }

    fn wants(&self) -> Vec<String> {
        if self.is_finished() { Vec::new() } else { self.mnist.missing(QUICK) }
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.mnist.supply(files)
    }

    fn training(&mut self) -> Option<&mut Training> {
        self.running.as_mut()?.training()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let progress = match &self.running {
            Some(course) => course.progress(),
            None if !self.wants().is_empty() => ("loading the digits", 0.0),
            None => ("each learns from the same 5,000 digits", 0.0),
        };
        let (progress, area) = report::progress(view.area, progress);
        let worst = self.accuracies.iter().map(|right| 100.0 - right).fold(0.0, f64::max);
        let x =
            Axis::new("mistakes on the test digits", "%", [0.0, crate::kit::headroom(worst, 20.0)]);
        let y = Axis::new("the read-out sees", "", [CONTROLS.len() as f64, 0.0]).hidden();
        let mut panel = Panel::plot(area, x, y);
        for (row, (variant, name)) in CONTROLS.into_iter().enumerate() {
            let (right, top) = (self.accuracies.get(row), row as f64);
            let text = right.map_or(name.into(), |right| format!("{name}: {right:.2}% right"));
            panel.label(text, [0.0, top + 0.28], Side::Right, Ink::Text);
            if let Some(right) = right {
                let ink = if variant == Variant::Standard { Ink::Estimate } else { Ink::Muted };
                panel
                    .line([0.0, 100.0 - right].map(|x| [x, top + 0.72]), ink)
                    .width(9.0)
                    .named(name);
            }
        }
        let picture = Picture::new([progress, panel]);
        picture.readout("Finished, of 7", self.accuracies.len() as f64, 0, "")
    }
}
