//! The order in which a learner meets its images.

use super::{Dataset, Image};
use crate::random::Stream;

/// A small set is cycled until this many images have been shown in each pass.
const SHORTEST_PASS: usize = 1000;

pub(super) struct Syllabus {
    pub data: Dataset,
    /// The number of classes, and the index of each image's.
    pub classes: usize,
    pub class_of: Vec<u8>,
    order: Vec<u32>,
    stream: Stream,
    shown: usize,
    length: usize,
}

impl Syllabus {
    pub fn new(data: Dataset, seed: u64, passes: usize) -> Self {
        let labels = data.classes();
        let index = |label: &u8| labels.partition_point(|other| other < label) as u8;
        let count = data.labels().len();
        Self {
            classes: labels.len(),
            class_of: data.labels().iter().map(index).collect(),
            order: (0..count as u32).collect(),
            stream: Stream::new(seed, &["order"]),
            shown: 0,
            length: passes * count.max(SHORTEST_PASS),
            data,
        }
    }

    /// Begins a stage of this many images.
    pub fn begin(&mut self, length: usize) {
        (self.shown, self.length) = (0, length);
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// The images in one pass.
    pub fn pass(&self) -> usize {
        self.order.len().max(SHORTEST_PASS)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.shown as f64 / self.length as f64
    }

    /// From 1 to 0. Every learning rate falls with it.
    pub fn remaining(&self) -> f32 {
        (1.0 - self.progress()) as f32
    }

    pub fn is_over(&self) -> bool {
        self.shown >= self.length
    }

    /// The next image's index. Each pass has an order of its own.
    pub fn next_index(&mut self) -> usize {
        let turn = self.shown % self.order.len();
        if turn == 0 {
            self.stream.shuffle(&mut self.order);
        }
        self.shown += 1;
        self.order[turn] as usize
    }

    /// The next image and its class.
    pub fn next_image(&mut self) -> (&Image, usize) {
        let index = self.next_index();
        (&self.data.images()[index], self.class_of[index].into())
    }
}
