//! Which packets survive: the state plane and its separatrix, from trials run as the reader watches.

use crate::kit::Pacer;
use crate::kit::synfire::{self, Chain, TRIAL, Trial, WIDEST, WIDTH};
use crate::prelude::*;

/// Spreads of 0, 0.5 and so on, and packets of 10, 20 and so on.
const COLUMNS: usize = 9;
const ROWS: usize = 10;
const ROUNDS: usize = 6;

settings! {
    spikes: usize = synfire::spikes(90.0),
    spread: f64 = synfire::spread(2.5),
    strength: f64 = synfire::strength(),
}

pub struct SynfirePlane {
    chain: Chain,
    pacer: Pacer,
    seed: u64,
    strength: f64,
    /// For each cell, the trials that survived and all trials.
    tallies: [[f64; 2]; COLUMNS * ROWS],
    trials: usize,
    chosen: Trial,
}

fn packet(cell: usize) -> (usize, f64) {
    (WIDTH * (cell / COLUMNS + 1) / ROWS, WIDEST * (cell % COLUMNS) as f64 / (COLUMNS - 1) as f64)
}

impl Figure for SynfirePlane {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 440],
        "Packet size against spread. Large, tight packets survive, and a rising curve parts them from \
         those that die. A path shows one packet moving to the top left corner.",
    )
    .random()
    .moving(Pace::Job, 5.0, TRIAL, TRIAL);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let (chain, strength) = (Chain::new(settings.strength, seed)?, settings.strength);
        let chosen = Chain::new(strength, seed)?.launch(settings.spikes, settings.spread)?;
        Ok(Self {
            chain,
            pacer: Pacer::default(),
            seed,
            strength,
            tallies: [[0.0; 2]; _],
            trials: 0,
            chosen,
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.chosen =
            Chain::new(settings.strength, self.seed)?.launch(settings.spikes, settings.spread)?;
        Ok(settings.strength == self.strength)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, TRIAL).min(ROUNDS * COLUMNS * ROWS - self.trials) {
            let cell = self.trials % (COLUMNS * ROWS);
            let (spikes, spread) = packet(cell);
            self.tallies[cell][0] += f64::from(self.chain.launch(spikes, spread)?.survives());
            self.tallies[cell][1] += 1.0;
            self.trials += 1;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.trials == ROUNDS * COLUMNS * ROWS
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            settings.spread = ((gesture.at[0] * 10.0).round() / 10.0).clamp(0.0, WIDEST);
            settings.spikes = (gesture.at[1].round() as usize).clamp(10, WIDTH);
        }
        Ok(())
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let mut panel = synfire::plane_panel(view.area);
        panel.grip = Some(Grip::Tap);
        let shares = self.tallies.map(|[survived, all]| survived / all.max(1.0));
        let corners = [0, 1].map(|end| [panel.x.range[end], panel.y.range[end]]);
        let values = shares.iter().map(|share| (100.0 * share) as f32).collect();
        panel
            .heat(
                Grid { corners, columns: COLUMNS, values, range: [0.0, 100.0], unit: "%".into() },
                Ink::Excitation,
            )
            .named("survived")
            .opacity(0.35);

        // In each column the boundary lies as high as the deaths would reach if stacked up.
        let boundary = (0..COLUMNS).filter(|_| self.trials >= COLUMNS * ROWS).map(|column| {
            let deaths: f64 =
                shares.iter().skip(column).step_by(COLUMNS).map(|share| 1.0 - share).sum();
            [packet(column).1, (deaths + 0.5) * (WIDTH / ROWS) as f64]
        });
        let boundary: Vec<Point> = boundary.filter(|point| point[1] < WIDTH as f64).collect();
        panel.line(boundary.iter().copied(), Ink::Threshold).named("separatrix").width(2.5);
        panel.key("separatrix");
        panel.label("survives", [1.0, 100.0], Side::Centre, Ink::Text).bold();
        panel.label("dies", [3.0, 30.0], Side::Centre, Ink::Text).bold();
        synfire::draw_path(&mut panel, &self.chosen, Ink::Voltage);
        Picture::new([panel]).readout("Trials", self.trials as f64, 0, "").readout(
            "Boundary at σ = 0",
            boundary.first().map(|point| point[1]),
            0,
            "spikes",
        )
    }
}
