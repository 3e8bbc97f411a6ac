//! Accuracy against energy, for prices that the reader sets.

use snn_core::digits::Cost;

use crate::kit::digits::learners::{Learner, Scores};
use crate::prelude::*;

/// In pJ.
const ADDITION: f64 = 0.9;

settings! {
    product: f64 = slider("A multiply-add", [0.9, 10.0], 0.1, 4.6).unit("pJ").ink(Ink::Current),
    update: f64 = slider("An update", [0.0, 10.0], 0.1, 4.6).unit("pJ").ink(Ink::Voltage),
    fetch: f64 = slider("Fetching a weight", [0.0, 50.0], 1.0, 0.0).unit("pJ").ink(Ink::Weight),
}

impl Settings {
    /// In µJ: with spikes, and as an ordinary network.
    fn energies(&self, cost: &Cost) -> [f64; 2] {
        let product = self.product + self.fetch;
        let spiking = cost.synaptic_operations * (ADDITION + self.fetch)
            + cost.updates * self.update
            + cost.multiply_adds * product;
        [spiking, cost.ordinary_multiply_adds * product].map(|energy| energy / 1e6)
    }
}

pub struct EnergyMap(Scores);

impl Figure for EnergyMap {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [540, 560],
        "Accuracy against energy for the seven networks, each joined to the ordinary network with the \
         same weights, and for a linear classifier on the pixels.",
    );

    fn start(_: &Settings, _: u64) -> Result<Self> {
        Ok(Self(Scores::default()))
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn wants(&self) -> Vec<String> {
        Vec::from_iter(self.0.missing())
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.0.supply(files)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let decades =
            [0.01, 0.1, 1.0, 10.0, 100.0].map(|energy| (energy, format::brief(energy, 3)));
        let x =
            Axis::new("energy for one digit", "µJ", [0.004, 1000.0]).logarithmic().named(decades);
        let y = Axis::new("test digits read right", "%", [91.0, 100.0]);
        let mut panel = Panel::plot(view.area, x, y);
        panel.dots([], Ink::Estimate).radius(5.0);
        panel.key("with spikes");
        panel.rings([], Ink::Muted).radius(5.0);
        panel.key("ordinary");
        let mut wins = 0.0;
        for (learner, score) in
            Learner::all().filter_map(|learner| Some((learner, self.0.of(learner)?)))
        {
            let [spiking, ordinary] =
                settings.energies(&score.cost).map(|energy| [energy, score.accuracy]);
            panel.line([spiking, ordinary], Ink::Muted).width(1.0).opacity(0.6);
            panel
                .rings([ordinary], Ink::Muted)
                .radius(5.0)
                .named(format!("{}, ordinary", learner.name()));
            panel.dots([spiking], Ink::Estimate).radius(5.0).named(learner.name());
            let side = match learner {
                Learner::Dendritic | Learner::DiehlCook => Side::Above,
                _ if spiking[0] < ordinary[0] => Side::Left,
                _ => Side::Right,
            };
            panel.label(learner.name(), spiking, side, Ink::Text).radius(9.0);
            wins += f64::from(spiking[0] < ordinary[0]);
        }
        if let Some(score) = self.0.linear() {
            let at = [settings.energies(&score.cost)[1], score.accuracy];
            panel.rings([at], Ink::Muted).radius(5.0).named("Linear, on pixels");
            panel.label("Linear, on pixels", at, Side::Above, Ink::Muted).radius(9.0);
        }
        Picture::new([panel]).readout("Cheaper with spikes, of 7", wins, 0, "")
    }
}
