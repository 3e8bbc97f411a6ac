//! When each refractory neuron is released.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::member;
use crate::time::Steps;

#[derive(Debug, Clone)]
pub(super) struct Refractory {
    periods: Vec<Steps>,
    /// Each neuron with its last refractory step. With one period for all they come in order.
    in_order: VecDeque<(Steps, u32)>,
    out_of_order: BinaryHeap<Reverse<(Steps, u32)>>,
}

impl Refractory {
    pub fn new(periods: Vec<Steps>) -> Self {
        Self { periods, in_order: VecDeque::new(), out_of_order: BinaryHeap::new() }
    }

    /// Takes over the neurons below `size`, and visits each.
    pub fn inherit(&mut self, old: Self, size: usize, mut visit: impl FnMut(usize)) {
        let entries =
            old.in_order.into_iter().chain(old.out_of_order.into_iter().map(|entry| entry.0));
        for (last, neuron) in entries.filter(|&(_, neuron)| (neuron as usize) < size) {
            visit(neuron as usize);
            self.hold(last, neuron);
        }
    }

    #[inline]
    pub fn begin(&mut self, now: Steps, neuron: u32) {
        self.hold(now + member(&self.periods, neuron as usize), neuron);
    }

    #[inline]
    fn hold(&mut self, last: Steps, neuron: u32) {
        if self.in_order.back().is_none_or(|&(latest, _)| latest <= last) {
            self.in_order.push_back((last, neuron));
        } else {
            self.out_of_order.push(Reverse((last, neuron)));
        }
    }

    /// A neuron that is free again in the step that ends at `now`.
    #[inline]
    pub fn next_released(&mut self, now: Steps) -> Option<usize> {
        let released = self.in_order.pop_front_if(|entry| entry.0 < now).or_else(|| {
            self.out_of_order.peek().filter(|entry| entry.0.0 < now)?;
            self.out_of_order.pop().map(|entry| entry.0)
        });
        released.map(|(_, neuron)| neuron as usize)
    }
}
