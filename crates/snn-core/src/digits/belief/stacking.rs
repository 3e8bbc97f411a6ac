//! The machines learn one after the other, by contrastive divergence on one image at a time.

use super::machine::{Machine, fire, rates};
use super::{Stack, label_scores};
use crate::digits::syllabus::Syllabus;
use crate::digits::training::Pupil;
use crate::digits::weights::flat;
use crate::digits::{Network, Options, PIXELS, Weights, softmax};
use crate::random::Stream;

/// The first step of a weight, for up to 500 neurons. Three times as much can diverge.
const RATE: f32 = 0.006;
/// How sharply the label neurons compete when they are reconstructed.
const RIVALRY: f32 = 4.0;

pub struct Stacking {
    stack: Stack,
    syllabus: Syllabus,
    stream: Stream,
    is_lower_done: bool,
}

impl Stacking {
    pub fn new(options: &Options, syllabus: Syllabus) -> Self {
        let (size, mut stream) = (options.size(), Stream::new(options.seed, &["machines"]));
        let [lower, upper] = [PIXELS, size].map(|inputs| Machine::new(inputs, size, &mut stream));
        let labels = Weights::from_fn(syllabus.classes, size, |_, _| 0.02 * stream.normal() as f32);
        Self { stack: Stack { lower, upper, labels }, syllabus, stream, is_lower_done: false }
    }

    fn teach_lower(&mut self, pixels: &[f32], step: f32) {
        let machine = &mut self.stack.lower;
        let seen = rates(machine.drive(pixels));
        let echo = machine.reconstruct(&fire(&seen, &mut self.stream));
        let imagined = rates(machine.drive(&echo));
        machine.learn(step, (pixels, &seen), (&echo, &imagined));
    }

    fn teach_upper(&mut self, features: &[f32], class: usize, step: f32) {
        let label =
            Vec::from_iter((0..self.syllabus.classes).map(|other| f32::from(other == class)));
        let seen = self.stack.associations(features, &label);
        let spikes = fire(&seen, &mut self.stream);
        let mut echoed_label = label_scores(&self.stack.labels, &spikes);
        echoed_label.iter_mut().for_each(|score| *score *= RIVALRY);
        softmax(&mut echoed_label);
        let echo = self.stack.upper.reconstruct(&spikes);
        let imagined = self.stack.associations(&echo, &echoed_label);
        self.stack.upper.learn(step, (features, &seen), (&echo, &imagined));
        self.stack.labels.associate(step, &label, &seen);
        self.stack.labels.associate(-step, &echoed_label, &imagined);
    }
}

impl Pupil for Stacking {
    fn step(&mut self) {
        let size = self.stack.labels.neurons();
        let step = RATE * self.syllabus.remaining() * (500.0 / size as f32).min(1.0);
        let (image, class) = self.syllabus.next_image();
        let pixels = image.map(|ink| f32::from(ink) / 255.0);
        if self.is_lower_done {
            let features = rates(self.stack.lower.drive(&pixels));
            self.teach_upper(&flat(&features)[..size], class, step);
        } else {
            self.teach_lower(&pixels, step);
        }
        if self.syllabus.is_over() {
            let Stack { lower, upper, labels } = &mut self.stack;
            if std::mem::replace(&mut self.is_lower_done, true) {
                upper.weights.round();
                labels.round();
            } else {
                lower.weights.round();
                self.syllabus.begin(self.syllabus.length());
            }
        }
    }

    fn progress(&self) -> Option<(&'static str, f64)> {
        let doing =
            ["the lower machine learns, without labels", "the upper machine learns, with labels"];
        (!self.syllabus.is_over())
            .then(|| (doing[usize::from(self.is_lower_done)], self.syllabus.progress()))
    }

    fn network(&self) -> Network {
        Network::Belief(self.stack.clone())
    }
}
