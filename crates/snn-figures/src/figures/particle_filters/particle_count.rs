//! Error and honesty against the number of particles, with every filter on the same spikes.

use snn_core::StateDecoder;
use snn_core::decoding::{Drift, Filter, StateOptions, World};

use crate::kit::Pacer;
use crate::kit::filtering::Particles;
use crate::prelude::*;

const COUNTS: [usize; 7] = [2, 4, 8, 16, 32, 64, 128];
const FILTERS: [(Particles, &str, Ink); 4] = [
    (Particles::Bootstrap, "bootstrap", Ink::Time),
    (Particles::Own, "own rate", Ink::Estimate),
    (Particles::Midpoint, "midpoint", Ink::Weight),
    (Particles::Mean, "mean rate", Ink::Current),
];
/// A round is a second of spikes.
const ROUND: f64 = 1000.0;
const BINS: usize = 500;
const ROUNDS: usize = 200;

choices!(Task {
    Wells = "Two wells",
    Recurrent = "Wells, with inhibition",
    Ignored = "Inhibition, ignored",
    Linear = "One well",
});

settings! {
    task: Task = choice("Task", Task::Wells),
}

struct Entrant {
    decoder: StateDecoder,
    /// Of squared errors, and of posterior variances.
    sums: [f64; 2],
}

pub struct ParticleCount {
    world: World,
    /// Each filter at each count, and then the grid.
    entrants: Vec<Entrant>,
    rounds: usize,
    pacer: Pacer,
}

impl Figure for ParticleCount {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 660],
        "Each filter’s error falls towards the exact filter’s as particles are added. The own-rate \
        form claims too small an error, and the mean-rate form too large a one.",
    )
    .random()
    .moving(Pace::Job, 40.0, ROUND, ROUND);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let truth = match settings.task {
            Task::Wells => StateOptions::default(),
            Task::Recurrent | Task::Ignored => StateOptions::recurrent_example(),
            Task::Linear => StateOptions {
                drift: Drift::Linear { gain: 1.0 },
                noise: 2.0,
                ..Default::default()
            },
        };
        let recurrent = truth.recurrent.clone().filter(|_| settings.task != Task::Ignored);
        let assumed = StateOptions { recurrent, ..truth.clone() }.model()?;
        let filters = FILTERS
            .iter()
            .flat_map(|(kind, ..)| COUNTS.map(|count| kind.filter(count, seed)))
            .chain([Filter::grid()]);
        let enter = |filter| {
            Ok(Entrant { decoder: StateDecoder::of(assumed.clone(), filter)?, sums: [0.0; 2] })
        };
        Ok(Self {
            world: World::new(truth.model()?, seed),
            entrants: filters.map(enter).collect::<Result<_>>()?,
            rounds: 0,
            pacer: Pacer::default(),
        })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, ROUND).min(ROUNDS - self.rounds) {
            let run = self.world.record(BINS);
            for Entrant { decoder, sums } in &mut self.entrants {
                let estimate = decoder.decode(&run.counts)?;
                sums[0] += estimate
                    .mean
                    .iter()
                    .zip(&run.states)
                    .map(|(mean, x)| (mean - x) * (mean - x))
                    .sum::<f64>();
                sums[1] += estimate.variance.iter().sum::<f64>();
            }
            self.rounds += 1;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.rounds == ROUNDS
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.5, 0.52);
        let ticks = [2.0, 8.0, 32.0, 128.0].map(|count| (count, format::fixed(count, 0)));
        let count = Axis::new("particles M", "", [1.8, 145.0]).logarithmic().named(ticks);
        let ticks = [0.1, 0.2, 0.5, 1.0].map(|error| (error, format::brief(error, 1)));
        let mut errors = Panel::plot(
            left,
            count.clone(),
            Axis::new("squared error", "", [0.08, 1.5]).logarithmic().named(ticks),
        );
        let mut claims =
            Panel::plot(right, count, Axis::new("claimed over true error", "", [0.0, 2.5]));
        let error = |entrant: &Entrant| entrant.sums[0] / (self.rounds * BINS).max(1) as f64;
        let claim = |entrant: &Entrant| entrant.sums[1] / entrant.sums[0].max(1e-12);
        let exact = error(&self.entrants[FILTERS.len() * COUNTS.len()]);
        errors.level(exact, Ink::Text).dashed();
        errors.label("grid", [2.0, exact], Side::Below, Ink::Text);
        claims.level(1.0, Ink::Text).dashed();
        claims.label("honest", [2.0, 1.0], Side::Above, Ink::Text);
        let mut picture = Picture::default().readout("Grid", exact, 3, "");
        for (entrants, (kind, name, ink)) in self.entrants.chunks(COUNTS.len()).zip(FILTERS) {
            let curve = |value: &dyn Fn(&Entrant) -> f64| {
                Vec::from_iter(
                    COUNTS.iter().zip(entrants).map(|(&count, one)| [count as f64, value(one)]),
                )
            };
            for (panel, points, suffix) in
                [(&mut errors, curve(&error), ""), (&mut claims, curve(&claim), ", claim")]
            {
                panel.line(points.clone(), ink);
                // Rings mark the filter that has weights.
                if kind == Particles::Bootstrap {
                    panel.rings(points, ink)
                } else {
                    panel.dots(points, ink)
                }
                .named(format!("{name}{suffix}"));
            }
            errors.key(name);
            picture =
                picture.readout(&format!("128, {name}"), error(&entrants[COUNTS.len() - 1]), 3, "");
        }
        picture.panels = vec![errors, claims];
        picture
    }
}
