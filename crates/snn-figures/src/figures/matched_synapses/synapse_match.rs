//! A synapse is fitted on one neuron and scored on another.

use snn_core::synapse::Dynamics;

use crate::kit::numbered_heat;
use crate::kit::synapse::{Sender, model};
use crate::prelude::*;

choices!(Difference {
    Memory = "Memory",
    Steepness = "Steepness",
    Rate = "Rate at rest",
});

settings! {
    differ: Difference = choice("The neurons differ in", Difference::Memory),
}

pub struct SynapseMatch {
    names: [&'static str; 3],
    /// A row for each neuron that is read.
    scores: Vec<f32>,
}

impl Figure for SynapseMatch {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [320, 320],
        "The scores of three synapses on three neurons. Each neuron is read best by the synapse \
        that was fitted to it, and some mismatches are worse than guessing.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let (names, models) = match settings.differ {
            Difference::Memory => (
                ["20 ms", "100 ms", "500 ms"],
                [20.0, 100.0, 500.0].map(|tau| model(tau, 1.5, 10.0)),
            ),
            Difference::Steepness => (
                ["β = 0.5", "β = 1", "β = 2"],
                [0.5, 1.0, 2.0].map(|beta| model(100.0, beta, 10.0)),
            ),
            Difference::Rate => {
                (["2 Hz", "10 Hz", "40 Hz"], [2.0, 10.0, 40.0].map(|rate| model(100.0, 1.5, rate)))
            }
        };
        let senders: Vec<_> =
            models.into_iter().map(|model| Sender::new(model, seed)).collect::<Result<_>>()?;
        let synapses: Vec<_> =
            senders.iter().map(|sender| sender.fit(Dynamics::Depressing)).collect::<Result<_>>()?;
        let scores = senders.iter().flat_map(|sender| {
            synapses.iter().map(|synapse| sender.score(&sender.answer(synapse)) as f32)
        });
        Ok(Self { names, scores: scores.collect() })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let read = Axis::categories("score P on the neuron with", &self.names).reversed();
        let mut panel = Panel::plot(
            view.area,
            Axis::categories("synapse fitted to the neuron with", &self.names),
            read,
        );
        numbered_heat(
            &mut panel,
            Grid::counting(3, self.scores.clone(), [0.0, 0.45], ""),
            9,
            2,
            Ink::Weight,
        )
        .named("score");
        let mean = |is_matched: bool| {
            let cells = Vec::from_iter((0..9).filter(|cell| (cell % 4 == 0) == is_matched));
            cells.iter().map(|&cell| f64::from(self.scores[cell])).sum::<f64>() / cells.len() as f64
        };
        Picture::new([panel]).readout("Matched, mean", mean(true), 2, "").readout(
            "Mismatched, mean",
            mean(false),
            2,
            "",
        )
    }
}
