//! Where a depressing synapse beats a static one, and how its fit follows the sender.

use snn_core::synapse::Dynamics;

use crate::kit::synapse::{self, Sender};
use crate::kit::{Pacer, numbered_heat};
use crate::prelude::*;

const TAUS: [f64; 4] = [20.0, 50.0, 200.0, 500.0];
const BETAS: [f64; 4] = [0.5, 1.0, 1.5, 2.0];
const CELL: f64 = 150.0;

settings! {
    rate: f64 = synapse::rate(),
}

pub struct DepressionMap {
    seed: u64,
    /// The gain in score, and the fitted decay.
    cells: Vec<[f32; 2]>,
    pacer: Pacer,
}

impl Figure for DepressionMap {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [320, 540],
        "Two maps over the sender’s memory and steepness. Depression gains nothing at low \
        steepness and much at high. The fitted decay grows with the memory.",
    )
    .random()
    .moving(Pace::Job, 1.0, CELL, CELL);

    fn start(_: &Settings, seed: u64) -> Result<Self> {
        Ok(Self { seed, cells: Vec::new(), pacer: Pacer::default() })
    }

    fn advance(&mut self, settings: &Settings, ms: f64) -> Result<()> {
        for cell in (self.cells.len()..TAUS.len() * BETAS.len()).take(self.pacer.due(ms, CELL)) {
            let model =
                synapse::model(TAUS[cell % TAUS.len()], BETAS[cell / TAUS.len()], settings.rate);
            let sender = Sender::new(model, self.seed)?;
            let synapses = [sender.fit(Dynamics::Depressing)?, sender.fit(Dynamics::Static)?];
            let [depressing, fixed] =
                synapses.map(|synapse| sender.score(&sender.answer(&synapse)));
            self.cells.push([(depressing - fixed) as f32, synapses[0].tau as f32]);
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.cells.len() == TAUS.len() * BETAS.len()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let axis = |title: &str, values: [f64; 4]| {
            Axis::counting(title, 4)
                .named((0..).map(f64::from).zip(values.map(|value| format::brief(value, 3))))
        };
        let maps = [("gain in P", 0.3, 2, Ink::Weight), ("fitted τv in ms", 400.0, 0, Ink::Time)];
        let map = |(at, area): (usize, Rect)| {
            let (name, most, decimals, ink) = maps[at];
            let mut panel = Panel::plot(
                area,
                axis("the sender’s memory τ (ms)", TAUS),
                axis(&format!("{name}, by β"), BETAS),
            );
            let mut values = Vec::from_iter(self.cells.iter().map(|cell| cell[at]));
            values.resize(TAUS.len() * BETAS.len(), 0.0);
            numbered_heat(
                &mut panel,
                Grid::counting(TAUS.len(), values, [0.0, most], ""),
                self.cells.len(),
                decimals,
                ink,
            )
            .named(name);
            panel
        };
        let largest = self.cells.iter().map(|cell| f64::from(cell[0])).reduce(f64::max);
        Picture::new(view.split(0.5, 0.5).into_iter().enumerate().map(map)).readout(
            "Largest gain",
            largest,
            2,
            "",
        )
    }
}
