//! No hidden neurons, frozen ones and trained ones learn a song with a gap in it.

use std::collections::VecDeque;

use snn_core::random::Stream;
use snn_core::sequence::{Pattern, SequenceOptions, SequenceRule};
use snn_core::statistics::median;

use crate::kit::practice::{Practice, ROUND, fill_cells, spikes};
use crate::kit::{Pacer, headroom};
use crate::prelude::*;

const SEEDS: usize = 5;
const VISIBLE: usize = 5;
const TEAMS: [(&str, Ink); 3] =
    [("none", Ink::Muted), ("frozen", Ink::Inhibition), ("trained", Ink::Estimate)];
/// The presentations whose global factor is shown.
const RECENT: usize = 60;

choices!(Rule {
    Batch = "Batch",
    Online = "Online",
    Importance = "Importance sampling",
    Adam = "Adam",
});

settings! {
    gap: usize = slider("Gap", [1.0, 10.0], 1.0, 3.0).unit("bins"),
    lambda: f64 = slider("Trace", [0.0, 0.9], 0.05, 0.0).symbol("λ").ink(Ink::Time),
    spread: f64 = slider("Frozen weights", [1.0, 20.0], 1.0, 3.0).symbol("s_0").ink(Ink::Inhibition),
    rule: Rule = choice("Rule", Rule::Batch),
    hidden: usize = slider("Hidden neurons", [1.0, 16.0], 1.0, 8.0).more(),
}

pub struct GapRace {
    teams: [Vec<Practice>; 3],
    /// Of the first trained network.
    factors: VecDeque<f64>,
    pacer: Pacer,
}

impl Figure for GapRace {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [540, 800],
        "The chance of a perfect recall, for five seeds each. Without hidden neurons it stops at \
        the ceiling, with frozen ones part of the way up, and with trained ones it nears 100%.",
    )
    .random()
    .moving(Pace::Job, 1.0, ROUND, ROUND);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let song = Pattern::spell(&format!("ABC{}DBE", ".".repeat(settings.gap)), VISIBLE)?;
        let rule = match settings.rule {
            Rule::Batch => SequenceRule::Batch,
            Rule::Online => SequenceRule::Online,
            Rule::Importance => SequenceRule::Importance,
            Rule::Adam => SequenceRule::Adam,
        };
        let trained = SequenceOptions {
            rule: Some(rule),
            hidden: settings.hidden as u32,
            lambda: settings.lambda,
            ..Default::default()
        };
        let team = |options: SequenceOptions| {
            let seeds = (0..SEEDS as u64).map(|run| seed * SEEDS as u64 + run);
            seeds
                .map(|seed| {
                    Practice::new(SequenceOptions { seed, ..options }, vec![song.clone()], 20_000)
                })
                .collect::<Result<_>>()
        };
        let frozen =
            SequenceOptions { eta_hidden: Some(0.0), spread: Some(settings.spread), ..trained };
        let teams =
            [team(SequenceOptions { hidden: 0, ..trained })?, team(frozen)?, team(trained)?];
        Ok(Self { teams, factors: VecDeque::new(), pacer: Pacer::default() })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, ROUND) {
            let due = self.teams[2][0].due();
            for (at, run) in self.teams.iter_mut().flatten().enumerate().filter(|_| due > 0) {
                let watched = if at == 2 * SEEDS { due.min(RECENT as u32) } else { 0 };
                run.train(due - watched)?;
                for _ in 0..watched {
                    run.train(1)?;
                    self.factors.push_back(run.learner.global_factor());
                }
                run.record(100.0 * libm::exp(run.log_likelihood()?));
            }
            self.factors.drain(..self.factors.len().saturating_sub(RECENT));
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.teams[2][0].is_finished()
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] =
            view.area.rows(if view.is_narrow() { [0.4, 0.6] } else { [0.52, 0.48] });
        let [left, right] = view.part(bottom).split(0.52, 0.62);
        let watched = &self.teams[2][0];
        let chance = Axis::new("perfect recall", "%", [0.1, 130.0]).logarithmic();
        let mut race = Panel::plot(
            top,
            watched.axis(),
            chance.named([(0.1, "0.1"), (1.0, "1"), (10.0, "10"), (100.0, "100")]),
        );
        let mut picture = Picture::default();
        for (team, (name, ink)) in self.teams.iter().zip(TEAMS) {
            for (seed, run) in team.iter().enumerate() {
                race.line(run.curve.iter().copied(), ink)
                    .named(format!("{name}, run {}", seed + 1))
                    .width(1.4);
            }
            race.key(name);
            if let Some(&end) =
                team[0].curve.last().filter(|end| end[1] > 0.1 && watched.is_finished())
            {
                race.label(name, end, Side::Below, ink);
            }
            let scores = Vec::from_iter(team.iter().filter_map(Practice::score));
            picture = picture.readout(&format!("Median, {name}"), median(&scores), 1, "%");
        }
        let gap = settings.gap as f64;
        let bound = 100.0 / 16.0 * libm::pow(1.0 - 1.0 / gap, gap - 1.0) / gap;
        race.level(bound, Ink::Text).dashed();
        race.label("ceiling for none, at λ = 0", [1.0, bound], Side::Above, Ink::Text);
        picture.panels = vec![race, raster(left, watched), self.global_factor(right)];
        picture.readout("Ceiling", bound, 2, "%")
    }
}

impl GapRace {
    fn global_factor(&self, area: Rect) -> Panel {
        let most =
            headroom(self.factors.iter().fold(0.0, |most, factor| factor.abs().max(most)), 1.0);
        let ago = Axis::new("presentation, from now", "", [0.5 - RECENT as f64, 0.5]);
        let mut panel = Panel::plot(area, ago, Axis::new("its global factor", "", [-most, most]));
        panel.level(0.0, Ink::Muted);
        let bars =
            (0..).zip(self.factors.iter().rev()).map(|(ago, &factor)| [-f64::from(ago), factor]);
        panel.bars(bars, 1.0, Ink::Threshold).named("global factor");
        panel
    }
}

fn raster(area: Rect, run: &Practice) -> Panel {
    let (song, neurons) = (&run.songs[0], run.learner.neurons());
    let names = [(0.0, "A"), (4.0, "E"), ((VISIBLE + neurons) as f64 / 2.0 - 0.5, "hid.")];
    let rows = Axis::counting("one trained network, clamped", neurons)
        .named(names.into_iter().take(if neurons > 7 { 3 } else { 2 }));
    let mut panel = Panel::plot(area, Axis::counting("time bin", song.bins().len()), rows);
    let moments =
        run.learner.watch(song, &mut Stream::new(run.shown.into(), &[])).unwrap_or_default();
    let fires =
        |bin: usize, neuron| bin > 0 && neuron >= VISIBLE && moments[bin - 1].spikes[neuron] > 0.0;
    let hidden = Pattern::from_fn(neurons, moments.len() + 1, fires);
    panel.level(VISIBLE as f64 - 0.5, Ink::Muted);
    for (pattern, name, ink) in
        [(song, "visible", Ink::Voltage), (&hidden, "hidden", Ink::Estimate)]
    {
        fill_cells(&mut panel, spikes(pattern), ink, 0.75);
        panel.dots(spikes(pattern), ink).named(name).radius(1.0);
    }
    panel
}
