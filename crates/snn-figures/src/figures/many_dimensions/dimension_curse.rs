//! How many particles each filter needs as dimensions are added, and how long they take.

use snn_core::StateDecoder;
use snn_core::decoding::dimension::{Observation, Trial, particles_at};
use snn_core::decoding::{Filter, Method, World};
use web_time::Instant;

use crate::kit::Pacer;
use crate::prelude::*;

const DIMENSIONS: [usize; 6] = [1, 2, 5, 10, 20, 40];
const FILTERS: [(Method, &str, Ink); 2] =
    [(Method::Bootstrap, "bootstrap", Ink::Time), (Method::Snpf, "neural", Ink::Estimate)];
const ROUND: f64 = 20.0;
/// The particles times dimensions times bins that a round simulates.
const WORK: usize = 2_500_000;
const FIRST_RUNG: u32 = 4;

choices!(Seen {
    Diffusion = "With normal noise",
    Spikes = "Through spikes",
});

settings! {
    seen: Seen = choice("The state is seen", Seen::Diffusion),
}

/// One filter's climb: it tries more particles until they suffice, and then more dimensions.
#[derive(Default)]
struct Climb {
    needed: Vec<u32>,
    /// The ms that each of those takes for a second of the state.
    times: Vec<f64>,
    rung: u32,
    trial: Option<Trial>,
}

pub struct DimensionCurse {
    seen: Observation,
    seed: u64,
    climbs: [Climb; 2],
    /// Of each filter's present trial.
    last_errors: [Option<f64>; 2],
    pacer: Pacer,
}

impl Figure for DimensionCurse {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [380, 620],
        "The particles that the bootstrap filter needs soar with the dimension, while the neural \
        filter’s grow slowly. In time on this device the gap is much smaller.",
    )
    .random()
    .moving(Pace::Job, 1.0, ROUND, ROUND);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let seen = if settings.seen == Seen::Spikes {
            Observation::Spikes
        } else {
            Observation::Diffusion
        };
        let climbs = [FIRST_RUNG; 2].map(|rung| Climb { rung, ..Climb::default() });
        Ok(Self { seen, seed, climbs, last_errors: [None; 2], pacer: Pacer::default() })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, ROUND) {
            let is_timing = self.climbs.iter().all(|climb| climb.needed.len() == DIMENSIONS.len());
            (0..FILTERS.len())
                .try_for_each(|at| if is_timing { self.time(at) } else { self.climb(at) })?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.climbs.iter().all(|climb| climb.times.len() == DIMENSIONS.len())
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.5, 0.5);
        let dimensions = Axis::new("dimensions d", "", [0.0, 42.0]);
        let mut counts = Panel::plot(
            left,
            dimensions.clone(),
            Axis::new("particles needed", "", [1.0, 2000.0]).logarithmic(),
        );
        let mut times = Panel::plot(
            right,
            dimensions,
            Axis::new("then timed here: one second takes", "ms", [0.003, 300.0]).logarithmic(),
        );
        let mut picture = Picture::default();
        for ((climb, (_, name, ink)), error) in
            self.climbs.iter().zip(FILTERS).zip(self.last_errors)
        {
            let against = |values: Vec<f64>| {
                Vec::from_iter(DIMENSIONS.iter().zip(values).map(|(&d, value)| [d as f64, value]))
            };
            let needed = against(climb.needed.iter().map(|&count| count.into()).collect());
            for (panel, points, suffix) in
                [(&mut counts, needed, ""), (&mut times, against(climb.times.clone()), ", time")]
            {
                panel.line(points.clone(), ink);
                if let Some(&last) = points.last() {
                    panel.label(name, last, Side::Above, ink);
                }
                panel.dots(points, ink).named(format!("{name}{suffix}"));
            }
            let trying = DIMENSIONS
                .get(climb.needed.len())
                .map(|&d| [d as f64, particles_at(climb.rung).into()]);
            counts.rings(trying, ink).radius(5.0);
            picture = picture.readout(&format!("Latest error, {name}"), error, 2, "");
        }
        picture.panels = vec![counts, times];
        picture.readout("Good enough", self.seen.good_enough(), 2, "")
    }
}

impl DimensionCurse {
    fn climb(&mut self, at: usize) -> Result<()> {
        let climb = &mut self.climbs[at];
        let Some(&dimensions) = DIMENSIONS.get(climb.needed.len()) else { return Ok(()) };
        let particles = particles_at(climb.rung);
        let filter = Filter::new(FILTERS[at].0, particles, self.seed);
        let mut trial = climb
            .trial
            .take()
            .map_or_else(|| Trial::new(self.seen.model(dimensions), filter), Ok)?;
        let width = if filter.method == Method::Snpf {
            dimensions * (2 + dimensions / 2)
        } else {
            dimensions
        };
        let seconds = (600.0 / dimensions as f64).max(20.0);
        trial.run((WORK / ((particles as usize + 20) * width)).clamp(1, 100 * seconds as usize));
        self.last_errors[at] =
            (trial.seconds() > 0.0).then(|| trial.error()).or(self.last_errors[at]);
        if trial.seconds() < seconds {
            climb.trial = Some(trial);
        } else if trial.error() <= self.seen.good_enough() {
            climb.needed.push(particles);
        } else {
            climb.rung = (climb.rung..).find(|&rung| particles_at(rung) > particles).unwrap_or(0);
        }
        Ok(())
    }

    /// Times the filter alone, on observations made beforehand.
    fn time(&mut self, at: usize) -> Result<()> {
        let climb = &mut self.climbs[at];
        let Some((&dimensions, &particles)) =
            DIMENSIONS.iter().zip(&climb.needed).nth(climb.times.len())
        else {
            return Ok(());
        };
        let model = self.seen.model(dimensions);
        let mut world = World::new(model.clone(), self.seed);
        let second = Vec::from_iter((0..100).map(|_| world.step().to_vec()));
        let mut decoder =
            StateDecoder::of(model, Filter::new(FILTERS[at].0, particles, self.seed))?;
        let (start, mut seconds) = (Instant::now(), 0.0);
        while start.elapsed().as_millis() < 20 {
            second.iter().for_each(|bin| decoder.step(bin));
            seconds += 1.0;
        }
        climb.times.push(start.elapsed().as_secs_f64() * 1e3 / seconds);
        Ok(())
    }
}
