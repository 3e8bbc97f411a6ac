//! The exact likelihood, by summing over the hidden neurons' states bin by bin.
//!
//! This needs the last bin to be all that the network remembers: discrete time, with `lambda` 0.

use super::Pattern;
use super::circuit::{Circuit, MOST_POTENTIAL};
use super::rules::softmax;

/// A bin costs four to this power.
pub(super) const MOST_HIDDEN: u32 = 10;

/// `ln P` of all that follows the cue.
pub(super) fn log_likelihood(circuit: &Circuit, pattern: &Pattern) -> f64 {
    let (visible, neurons) = (circuit.visible, circuit.visible + circuit.hidden);
    let states = 1 << circuit.hidden;
    // What each hidden state adds to each neuron's potential.
    let mut drives = Vec::from_iter((0..neurons).map(|neuron| circuit.weight(neuron, neurons)));
    for source in visible..neurons {
        let with_it = Vec::from_iter(
            (0..drives.len()).map(|at| drives[at] + circuit.weight(at % neurons, source)),
        );
        drives.extend(with_it);
    }
    let mut belief = vec![0.0; states];
    belief[0] = 1.0;
    let (mut total, mut successors) = (0.0, Vec::with_capacity(states));
    for (before, now) in pattern.bins().zip(pattern.bins().skip(1)) {
        let heard = Vec::from_iter((0..neurons).map(|neuron| {
            let active = (0..visible).filter(|&source| before[source]);
            active.map(|source| circuit.weight(neuron, source)).sum::<f64>()
        }));
        let potential = |state: usize, neuron: usize| {
            let most = f64::from(MOST_POTENTIAL);
            (drives[state * neurons + neuron] + heard[neuron]).clamp(-most, most)
        };
        for (state, share) in belief.iter_mut().enumerate() {
            let cost = |(neuron, &fired): (usize, &bool)| {
                let u = potential(state, neuron);
                libm::log1p(libm::exp(if fired { -u } else { u }))
            };
            *share = libm::log(*share) - now.iter().enumerate().map(cost).sum::<f64>();
        }
        total += softmax(&mut belief);
        let mut next = vec![0.0; states];
        for (state, &share) in belief.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            successors.clear();
            successors.push(share);
            for neuron in visible..neurons {
                let odds = libm::exp(potential(state, neuron));
                let (known, silent) = (successors.len(), 1.0 / (1.0 + odds));
                successors.iter_mut().for_each(|share| *share *= silent);
                successors.extend_from_within(..);
                successors[known..].iter_mut().for_each(|share| *share *= odds);
            }
            next.iter_mut().zip(&successors).for_each(|(sum, share)| *sum += share);
        }
        belief = next;
    }
    total
}
