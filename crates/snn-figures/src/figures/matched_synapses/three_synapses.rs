//! Three fitted synapses and the estimator read the same spikes, each beside the exact filter.

use snn_core::SynapseDecoder;
use snn_core::synapse::{Dynamics, SynapseModel};

use crate::kit::synapse::{self, DURATION, Sender, excerpt};
use crate::kit::time_axis;
use crate::prelude::*;

const READERS: [&str; 4] = ["Static", "Depressing", "Facilitating", "Estimator"];

settings! {
    beta: f64 = synapse::beta(),
    adaptation: f64 = synapse::adaptation(),
}

pub struct ThreeSynapses {
    sender: Sender,
    exact: Vec<f64>,
    answers: [Vec<f64>; 4],
    /// Of those, and then of the exact filter.
    scores: Vec<f64>,
}

impl Figure for ThreeSynapses {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [620, 640],
        "Four readers of one spike train. The static synapse is too weak after a lone spike and \
        too strong in a burst. The others lie almost on the exact filter.",
    )
    .random();

    fn start(&Settings { beta, adaptation }: &Settings, seed: u64) -> Result<Self> {
        let sender = Sender::new(SynapseModel { beta, adaptation, ..Default::default() }, seed)?;
        let fitted = |dynamics| sender.fit(dynamics).map(|synapse| sender.answer(&synapse));
        let estimator = SynapseDecoder::new(sender.model)?.decode(&sender.fresh.counts)?.mean;
        let answers = [
            fitted(Dynamics::Static)?,
            fitted(Dynamics::Depressing)?,
            fitted(Dynamics::Facilitating)?,
            estimator,
        ];
        let exact = sender.exact()?.mean;
        let scores = answers.iter().chain([&exact]).map(|answer| sender.score(answer)).collect();
        Ok(Self { sender, exact, answers, scores })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let rows = view.area.rows([1.0, 1.0, 1.0, 1.0, 0.82]);
        let (time, mut picture) = (time_axis(DURATION), Picture::default());
        for (at, (name, answer)) in READERS.into_iter().zip(&self.answers).enumerate() {
            let mut panel = Panel::plot(
                rows[at],
                time.hidden(),
                Axis::new(&name.to_lowercase(), "mV", [-2.5, 3.0]),
            );
            let is_first = at == 0;
            panel
                .line(excerpt(&self.sender.fresh.potential), Ink::Voltage)
                .named(if is_first { "hidden" } else { "" })
                .width(1.0)
                .opacity(0.35);
            is_first.then(|| panel.key("hidden"));
            panel
                .line(excerpt(answer), if at < 3 { Ink::Weight } else { Ink::Estimate })
                .named(name)
                .width(2.5);
            panel
                .line(excerpt(&self.exact), Ink::Text)
                .named(if is_first { "exact filter" } else { "" })
                .width(1.0);
            is_first.then(|| panel.key("exact"));
            picture.panels.push(panel);
            picture = picture.readout(name, self.scores[at], 3, "");
        }
        picture.panels.push(synapse::spike_panel(
            rows[4],
            time,
            "spikes",
            &self.sender.fresh.counts[..DURATION as usize],
        ));
        picture.readout("Exact filter", self.scores[4], 3, "")
    }
}
