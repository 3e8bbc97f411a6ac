//! The network of a reservoir, as a scene.

use crate::scene::{Connect, Lif, Population, Projection, Scene, Synapse};

/// Excitatory and inhibitory LIF neurons, four to one, joined at random. A current of 1 nA holds
/// one at its threshold.
#[derive(Debug, Clone, Copy)]
pub struct Liquid {
    /// At least 20.
    pub neurons: u32,
    /// The strength of their synapses onto each other. 0 leaves them unconnected, and from about 2
    /// they are chaotic.
    pub recurrence: f64,
    /// Decides the wiring.
    pub seed: u64,
}

impl Liquid {
    /// The first two populations of the scene.
    pub const NAMES: [&str; 2] = ["excitatory", "inhibitory"];
    /// In ms.
    pub const TAU_M: f64 = 10.0;
    /// Each neuron's inputs from the two populations.
    const INPUTS: [u32; 2] = [8, 2];

    /// The sizes of the two populations.
    pub fn sizes(&self) -> [u32; 2] {
        [self.neurons - self.neurons / 5, self.neurons / 5]
    }

    /// The scene without any input. The recurrent synapses decay with `tau`.
    pub fn scene(&self, tau: f64) -> Scene {
        let model = Lif {
            tau_m: Self::TAU_M,
            cm: 1.0,
            v_rest: 0.0,
            v_reset: 0.0,
            v_thresh: 10.0,
            tau_refrac: 0.0,
        };
        let population = |(name, size)| Population::new(name, size, model);
        let populations = Self::NAMES.into_iter().zip(self.sizes()).map(population).collect();
        // Inhibition cancels excitation on average. The squares of a neuron's gains sum to `recurrence²`.
        let weight = self.recurrence * Self::TAU_M / tau / 40f64.sqrt();
        let mut projections = Vec::new();
        for ((from, n), factor) in Self::NAMES.into_iter().zip(Self::INPUTS).zip([1.0, -4.0]) {
            projections.extend(Self::NAMES.iter().filter(|_| weight > 0.0).map(|to| {
                Projection::new(
                    [from, to],
                    Connect::FixedIndegree { n },
                    Synapse::ExpCurrent { tau },
                    factor * weight,
                    1.0,
                )
            }));
        }
        Scene { dt: 1.0, ..Scene::new(self.seed, populations, projections) }
    }
}
