//! One neuron with one synapse, in continuous time:
//!
//! ```text
//! u = w e + k        rho = g(u)        ln P = integral (x ln rho - rho) dt
//! d ln P / dw = integral (g'/g) (x - rho) e dt
//! ```

use super::Membrane;
use crate::Result;
use crate::random::Stream;

/// The most spikes that a free neuron expects in one bin. An afterdepolarisation can run away.
const MOST_EXPECTED: f64 = 1.0;

/// How the rate grows with the potential.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// `g = rate exp(u)`.
    Exponential,
    /// `g = rate (1 + u²)`.
    Quadratic,
}

/// A neuron that fires by chance. Spike times are in ms, in rising order.
#[derive(Debug, Clone, Copy)]
pub struct ChanceNeuron {
    membrane: Membrane,
    link: Link,
    weight: f64,
}

/// A bin in the life of a [`ChanceNeuron`]. Its own spikes have not yet acted on the rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Instant {
    /// In ms.
    pub time: f64,
    /// The input's trace `e`.
    pub epsp: f64,
    /// `u`.
    pub potential: f64,
    /// In Hz.
    pub rate: f64,
    /// How often it fired.
    pub spikes: u32,
}

/// The slope of the log-likelihood along the weight, in its two parts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Change {
    /// From the spikes that came.
    pub spike_term: f64,
    /// From those that were expected.
    pub rate_term: f64,
}

impl Change {
    /// Both together.
    pub fn total(self) -> f64 {
        self.spike_term + self.rate_term
    }
}

impl ChanceNeuron {
    /// Checks the membrane.
    pub fn new(membrane: Membrane, link: Link, weight: f64) -> Result<Self> {
        membrane.check().map(|()| Self { membrane, link, weight })
    }

    /// Runs for `duration` ms, made to fire at `output`.
    pub fn clamped(
        &self,
        input: &[f64],
        output: &[f64],
        duration: f64,
    ) -> impl Iterator<Item = Instant> {
        let mut output = counter(output, self.membrane.dt);
        self.run(input, duration, move |time, _| output(time))
    }

    /// Runs for `duration` ms, firing by chance.
    pub fn free(
        &self,
        input: &[f64],
        stream: &mut Stream,
        duration: f64,
    ) -> impl Iterator<Item = Instant> {
        self.run(input, duration, |_, expected| stream.poisson(expected.min(MOST_EXPECTED)))
    }

    /// The logarithm of the density of `output`, with rates in Hz and time in s.
    pub fn log_likelihood(&self, input: &[f64], output: &[f64], duration: f64) -> f64 {
        let term = |now: Instant| {
            f64::from(now.spikes) * libm::log(now.rate) - now.rate * self.membrane.dt / 1e3
        };
        self.clamped(input, output, duration).map(term).sum()
    }

    /// What the rule adds to the weight at a learning rate of 1, if the weight waits to the end.
    pub fn change(&self, input: &[f64], output: &[f64], duration: f64) -> Change {
        self.clamped(input, output, duration).fold(Change::default(), |sum, now| {
            let u = now.potential;
            let steepness = match self.link {
                Link::Exponential => 1.0,
                Link::Quadratic => 2.0 * u / (1.0 + u * u),
            };
            let expected = now.rate * self.membrane.dt / 1e3;
            Change {
                spike_term: sum.spike_term + steepness * now.epsp * f64::from(now.spikes),
                rate_term: sum.rate_term - steepness * now.epsp * expected,
            }
        })
    }

    /// The change per pair, for `pairs` pairs at `frequency` Hz with the output `lag` ms later.
    pub fn pairing(&self, lag: f64, frequency: f64, pairs: u32) -> Change {
        let train = |start: f64| {
            Vec::from_iter((0..pairs).map(|pair| start + f64::from(pair) * 1e3 / frequency))
        };
        let (input, output) = (train((-lag).max(0.0)), train(lag.max(0.0)));
        let end = input.last().unwrap_or(&0.0) + lag.max(0.0) + 15.0 * self.membrane.tau_m;
        let Change { spike_term, rate_term } = self.change(&input, &output, end);
        let pairs = f64::from(pairs);
        Change { spike_term: spike_term / pairs, rate_term: rate_term / pairs }
    }

    fn run(
        &self,
        input: &[f64],
        duration: f64,
        mut fire: impl FnMut(f64, f64) -> u32,
    ) -> impl Iterator<Item = Instant> {
        let Membrane { dt, rate, afterpotential, .. } = self.membrane;
        let (decays, scale) = (self.membrane.decays(), self.membrane.epsp_scale());
        let mut input = counter(input, dt);
        let mut traces = [0.0; 3];
        (0..=(duration / dt).round() as u64).map(move |bin| {
            let [slow, fast, own] = traces;
            let (time, epsp) = (bin as f64 * dt, scale * (slow - fast));
            let potential = self.weight * epsp + afterpotential * own;
            let rate = match self.link {
                Link::Exponential => rate * libm::exp(potential),
                Link::Quadratic => rate * (1.0 + potential * potential),
            };
            let (arrivals, spikes) = (input(time), fire(time, rate * dt / 1e3));
            for (trace, count) in [arrivals, arrivals, spikes].into_iter().enumerate() {
                let left = (traces[trace] + f64::from(count)) * decays[trace];
                // Subnormal numbers are slow.
                traces[trace] = if left < 1e-30 { 0.0 } else { left };
            }
            Instant { time, epsp, potential, rate, spikes }
        })
    }
}

/// Gives the spikes nearest to each bin's time, in turn.
fn counter(mut train: &[f64], dt: f64) -> impl FnMut(f64) -> u32 {
    move |time| {
        let due = train.iter().take_while(|&&spike| spike < time + dt / 2.0).count();
        train = &train[due..];
        due as u32
    }
}
