//! The same neurons trained on patterns and on pure noise, and tested on fresh patterns.

use crate::kit::pupils::{self, COUNT, Course, NAMES, Pupils, SHOWING};
use crate::kit::{Pacer, numbered_heat};
use crate::prelude::*;

const RUNS: [&str; 2] = ["trained on patterns", "trained on pure noise"];

settings! {
    noise: f64 = pupils::noise(),
    a_plus: f64 = pupils::learning_rate(),
}

pub struct StdpControl {
    runs: [Pupils; 2],
    untrained: Option<f64>,
    pacer: Pacer,
}

impl Figure for StdpControl {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [590, 940],
        "Two networks side by side. The convergence index falls in both, but only the one \
                  trained on patterns has a neuron for each pattern.",
    )
    .random()
    .moving(Pace::Job, 40.0, SHOWING, SHOWING);

    fn start(&Settings { noise, a_plus }: &Settings, seed: u64) -> Result<Self> {
        let pupils =
            |is_shuffled| Pupils::new(Course { noise, a_plus, competes: true, is_shuffled }, seed);
        let untrained = pupils(false)?.examine()?;
        Ok(Self { runs: [pupils(false)?, pupils(true)?], untrained, pacer: Pacer::default() })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, SHOWING) {
            for pupils in self.runs.iter_mut().filter(|pupils| !pupils.is_tested()) {
                pupils.train()?;
                pupils.test()?;
            }
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.runs.iter().all(Pupils::is_tested)
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, curves] = view.area.rows([view.area.height() - 210.0, 210.0]);
        let halves = view.part(top).split(0.5, 0.5);
        let mut picture = Picture::default();
        let longest = self.runs.iter().map(|pupils| pupils.progress()[0]).fold(0.0, f64::max);
        let mut convergence = pupils::convergence_panel(curves, longest);
        for (run, pupils) in self.runs.iter().enumerate() {
            let [weights, wins] = halves[run].rows([0.45, 0.55]);
            picture.panels.extend([
                pupils.weights_panel(weights, RUNS[run]),
                wins_panel(wins, pupils, RUNS[run]),
            ]);
            let (ink, width, key) =
                [(Ink::Weight, 2.5, "patterns"), (Ink::Muted, 1.3, "pure noise")][run];
            convergence.line(pupils.convergence.iter().copied(), ink).named(RUNS[run]).width(width);
            convergence.key(key);
            picture = picture.readout(&format!("C, {key}"), pupils.shown_index(), 4, "").readout(
                &format!("Right, {key}"),
                pupils.selectivity(),
                1,
                "%",
            );
        }
        picture.panels.push(convergence);
        picture.readout("Right, untrained", self.untrained, 1, "%").readout(
            "Right by guessing",
            100.0 / COUNT as f64,
            1,
            "%",
        )
    }
}

fn wins_panel(area: Rect, pupils: &Pupils, name: &str) -> Panel {
    let neurons = Axis::categories("first neuron to fire", &["1", "2", "3", "4"]);
    let mut panel =
        Panel::plot(area, neurons, Axis::categories("fresh patterns won (%)", &NAMES).reversed());
    let shares = (0..COUNT * COUNT).map(|cell| pupils.share(cell / COUNT, cell % COUNT) as f32);
    let grid = Grid::counting(COUNT, shares.collect(), [0.0, 100.0], "%");
    numbered_heat(&mut panel, grid, COUNT * COUNT, 0, Ink::Weight).named(format!("wins, {name}"));
    panel
}
