//! A projection's spikes in flight.

use std::collections::VecDeque;

/// A list this long is reused. A longer one is freed, or every slot would come to hold a volley.
const KEPT_CAPACITY: usize = 64;

/// A spike on its way down an axon.
#[derive(Debug, Clone, Copy)]
pub(super) struct Flight {
    pub source: u32,
    /// How many synapses of the source's row it has passed.
    pub passed: u32,
    /// The factor that short-term plasticity gave its weights.
    pub strength: f32,
}

/// For each coming step, the spikes that reach their next synapses then.
#[derive(Debug, Clone, Default)]
pub(super) struct DelayLine {
    slots: VecDeque<Vec<Flight>>,
}

impl DelayLine {
    /// `steps` is at least 1.
    #[inline]
    pub fn schedule(&mut self, steps: u16, flight: Flight) {
        let steps = usize::from(steps);
        if self.slots.len() < steps {
            self.slots.resize_with(steps, Vec::new);
        }
        self.slots[steps - 1].push(flight);
    }

    /// Moves on by one step and visits its arrivals, which may be scheduled again.
    #[inline]
    pub fn advance(&mut self, mut arrive: impl FnMut(Flight, &mut Self)) {
        let Some(mut due) = self.slots.pop_front() else { return };
        self.slots.push_back(Vec::new());
        let last = self.slots.len() - 1;
        due.drain(..).for_each(|flight| arrive(flight, self));
        if due.capacity() <= KEPT_CAPACITY && self.slots[last].is_empty() {
            self.slots[last] = due;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Vec::is_empty)
    }
}
