//! One particle filter's cloud, beside the exact posterior from the same spikes.

use snn_core::StateDecoder;
use snn_core::decoding::{Filter, Run, StateOptions, World};

use crate::kit::binned;
use crate::kit::filtering::{Particles, density, density_map, events};
use crate::prelude::*;

/// In ms.
const FRAME: f64 = 10.0;
const BINS_PER_FRAME: usize = 5;
const FRAMES: usize = 600;
const NEURONS: usize = 10;
const REACH: f64 = 2.2;

settings! {
    filter: Particles = choice("Filter", Particles::Bootstrap),
    particles: usize = slider("Particles", [2.0, 200.0], 1.0, 60.0).symbol("M").ink(Ink::Estimate),
    rate: f64 = slider("Rate at rest", [0.1, 5.0], 0.1, 0.4).symbol("g_0").unit("Hz").ink(Ink::Current),
    recurrent: bool = toggle("Neurons inhibit each other", false),
}

/// The particle filter at the end of a frame.
struct Snapshot {
    /// Each particle's place and weight.
    particles: Vec<Point>,
    mean: f64,
    effective: f64,
    has_resampled: bool,
}

pub struct ParticleCloud {
    run: Run,
    exact: Vec<Vec<Point>>,
    snapshots: Vec<Snapshot>,
}

impl Figure for ParticleCloud {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [640, 660],
        "A state hops between two wells. Particles follow the exact posterior, which has two \
        peaks whenever the spikes leave the well in doubt.",
    )
    .random()
    .moving(Pace::Loop(FRAME * FRAMES as f64), 0.5, FRAME, 4200.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let task = if settings.recurrent {
            StateOptions::recurrent_example()
        } else {
            StateOptions::default()
        };
        let model = StateOptions { rate: settings.rate, ..task }.model()?;
        let run = World::new(model.clone(), seed).record(FRAMES * BINS_PER_FRAME);
        let mut grid = StateDecoder::of(model.clone(), Filter::grid())?;
        let mut cloud = StateDecoder::of(model, settings.filter.filter(settings.particles, seed))?;
        let (mut exact, mut snapshots) = (Vec::new(), Vec::new());
        for frame in run.counts.chunks(NEURONS * BINS_PER_FRAME) {
            grid.decode(frame)?;
            exact.push(density(&grid));
            let (mut mean, mut has_resampled) = (0.0, false);
            for bin in frame.chunks(NEURONS) {
                mean = cloud.decode(bin)?.mean[0];
                has_resampled |= cloud.has_resampled();
            }
            let particles = cloud
                .points(0)
                .zip(cloud.weights())
                .map(|(x, &weight)| [x, weight.into()])
                .collect();
            snapshots.push(Snapshot {
                particles,
                mean,
                effective: cloud.effective_size(),
                has_resampled,
            });
        }
        Ok(Self { run, exact, snapshots })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [now, past, weights, raster] = view.area.rows([0.35, 0.29, 0.14, 0.22]);
        let frame = ((view.time / FRAME + 1e-6) as usize).min(FRAMES - 1);
        let (time, seconds) =
            (Axis::new("time", "s", [0.0, FRAME * FRAMES as f64 / 1e3]), FRAME / 1e3);
        let over_time =
            |value: fn(&Snapshot) -> f64| binned(self.snapshots.iter().map(value), 0.0, seconds);
        let path =
            || self.run.states.iter().skip(BINS_PER_FRAME - 1).step_by(BINS_PER_FRAME).copied();

        let mut history =
            Panel::plot(past, time.hidden(), Axis::new("state x", "", [-REACH, REACH]));
        history.heat(density_map(&self.exact, time.range[1], 1.3), Ink::Muted).opacity(0.55);
        history.line(binned(path(), 0.0, seconds), Ink::Voltage).named("true state").width(1.3);
        history.key("true");
        history.line(over_time(|one| one.mean), Ink::Estimate).named("particles’ mean");
        history.key("particles’ mean");

        let count = settings.particles as f64;
        let ends = [0.0, count].map(|end| (end, format::fixed(end, 0)));
        let mut effective = Panel::plot(
            weights,
            time.hidden(),
            Axis::new("particles that count", "", [0.0, 1.1 * count]).named(ends),
        );
        effective
            .line(over_time(|one| one.effective), Ink::Estimate)
            .named("effective particles")
            .width(1.3);
        let renewals = over_time(|one| f64::from(u8::from(one.has_resampled)))
            .into_iter()
            .filter(|point| point[1] > 0.0);
        let renewals = Vec::from_iter(renewals.map(|[time, _]| [time, count / 4.0]));
        let resamplings = renewals.len() as f64;
        effective.dots(renewals, Ink::Time).named("resampling");
        effective.key("resampling");

        let mut spikes = Panel::plot(
            raster,
            time,
            Axis::counting("neuron", NEURONS).named([(2.0, "+x"), (7.0, "−x")]).reversed(),
        );
        spikes
            .raster(events(&self.run.counts, NEURONS, seconds / BINS_PER_FRAME as f64), Ink::Text)
            .named("spike");
        let mut panels = vec![history, effective, spikes];
        panels.iter_mut().for_each(|panel| panel.playhead = Some(view.time / 1e3));
        panels.push(self.present(now, frame, path().nth(frame).unwrap_or(0.0)));
        Picture::new(panels)
            .readout("Particles that count now", self.snapshots[frame].effective, 0, "")
            .readout("Resamplings in 6 s", resamplings, 0, "")
    }
}

impl ParticleCloud {
    fn present(&self, area: Rect, frame: usize, truth: f64) -> Panel {
        let mut panel = Panel::plot(
            area,
            Axis::new("state x", "", [-REACH, REACH]),
            Axis::new("density now", "", [0.0, 1.8]),
        );
        panel
            .band(self.exact[frame].iter().map(|&[x, density]| [x, 0.0, density]), Ink::Muted)
            .opacity(0.3);
        panel.key("exact");
        panel
            .line(self.exact[frame].iter().copied(), Ink::Muted)
            .named("exact posterior")
            .width(1.0);
        let particles = &self.snapshots[frame].particles;
        // Heights only keep them apart. A dot's area is its weight.
        let place = |at: usize| [particles[at][0], 0.15 + 1.5 * (at as f64 * 0.618_034).fract()];
        for (at, [_, weight]) in particles.iter().enumerate() {
            panel
                .dots([place(at)], Ink::Estimate)
                .radius((weight.sqrt() * 26.0).clamp(0.7, 12.0))
                .opacity(0.7);
        }
        panel.dots((0..particles.len()).map(place), Ink::Estimate).named("particle").radius(0.7);
        panel.key("particles");
        panel.upright(truth, Ink::Voltage).width(2.0);
        panel.key("true");
        panel
    }
}
