//! Place cells report the reader's pointer, and a filter finds it from their spikes.

use std::collections::VecDeque;

use snn_core::StateDecoder;
use snn_core::decoding::{Filter, Method, StateModel, World};
use snn_core::random::Stream;
use snn_core::statistics::mean_distance;

use crate::kit::Pacer;
use crate::prelude::*;

/// In ms.
const BIN: f64 = 10.0;
const GLOW: f64 = 120.0;
/// After so long without the pointer, the target moves by itself.
const PATIENCE: f64 = 4000.0;
const FIELD: f64 = 0.4;
const NODES: usize = 51;
const RECENT_BINS: usize = 300;
const TRAIL_BINS: usize = 60;

choices!(Kind {
    Bootstrap = "Bootstrap",
    Spiking = "Spiking, own rate",
    Grid = "Grid",
});

settings! {
    filter: Kind = choice("Filter", Kind::Bootstrap),
    cells: usize = slider("Cells", [4.0, 200.0], 1.0, 80.0).ink(Ink::Current),
    peak: f64 = slider("Peak rate", [2.0, 80.0], 2.0, 30.0).unit("Hz").ink(Ink::Current),
    particles: usize = slider("Particles", [10.0, 1000.0], 10.0, 300.0).symbol("M").ink(Ink::Estimate),
}

pub struct PointerDecoder {
    world: World,
    decoder: StateDecoder,
    centres: Vec<Point>,
    last_spikes: Vec<f64>,
    /// Where the pointer was, and when.
    pointer: Option<(Point, f64)>,
    /// The true places, and the estimates.
    recent: [VecDeque<Point>; 2],
    time: f64,
    pacer: Pacer,
}

impl Figure for PointerDecoder {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 360],
        "Cells flash as the pointer passes their fields. A cloud of particles, which sees only \
        the flashes, chases the pointer.",
    )
    .random()
    .moving(Pace::Live, 1.0, BIN, 3000.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        // An even scatter, from a random start.
        let offset = Stream::new(seed, &["fields"]).uniform();
        let centre = |cell: usize| {
            [0.754_877_666, 0.569_840_291]
                .map(|step| 2.0 * (offset + step * cell as f64).fract() - 1.0)
        };
        let centres = Vec::from_iter((0..settings.cells).map(centre));
        let count = |cell: usize, place: &[f64]| {
            let [x, y] = [0, 1].map(|axis| (place[axis] - centres[cell][axis]) / FIELD);
            // Long tails, unlike a bell's, tell a cloud that is far away which way to go.
            settings.peak * BIN / 1e3 * libm::pow(1.0 + x * x + y * y, -3.0)
        };
        let model = StateModel::place_cells(2, NODES, 0.04, settings.cells, count);
        let method = match settings.filter {
            Kind::Bootstrap => Method::Bootstrap,
            Kind::Spiking => Method::Snpf,
            Kind::Grid => Method::Grid,
        };
        Ok(Self {
            world: World::new(model.clone(), seed),
            decoder: StateDecoder::of(model, Filter::new(method, settings.particles as u32, seed))?,
            last_spikes: vec![-GLOW; settings.cells],
            centres,
            pointer: None,
            recent: Default::default(),
            time: 0.0,
            pacer: Pacer::default(),
        })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, BIN) {
            self.time += BIN;
            let place = match self.pointer.filter(|(_, when)| self.time - when < PATIENCE) {
                Some((place, _)) => place,
                None => [0.75 * libm::sin(self.time / 900.0), 0.7 * libm::sin(self.time / 640.0)],
            };
            let spikes = self.world.step_to(&place);
            self.decoder.step(spikes);
            for (last, _) in
                self.last_spikes.iter_mut().zip(spikes).filter(|(_, count)| **count > 0.0)
            {
                *last = self.time;
            }
            let mut means = self.decoder.moments().map(|[mean, _]| mean);
            let estimate = [means.next(), means.next()].map(Option::unwrap_or_default);
            for (trail, point) in self.recent.iter_mut().zip([place, estimate]) {
                trail.truncate(RECENT_BINS - 1);
                trail.push_front(point);
            }
        }
        Ok(())
    }

    fn gesture(&mut self, _: &mut Settings, gesture: &Gesture) -> Result<()> {
        self.pointer = Some((gesture.at.map(|value| value.clamp(-1.0, 1.0)), self.time));
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let mut stage = Panel::stage(view.area);
        (stage.x.range, stage.y.range, stage.grip) =
            ([-1.05, 1.05], [-1.05, 1.05], Some(Grip::Drag));
        let weights = self.decoder.weights();
        let most = weights.iter().copied().fold(0.0, f32::max);
        if settings.filter == Kind::Grid {
            let grid = Grid {
                corners: [[-1.02; 2], [1.02; 2]],
                ..Grid::counting(NODES, weights.into(), [0.0, most.into()], "")
            };
            stage.heat(grid, Ink::Estimate).opacity(0.7);
        } else {
            let particles = self.decoder.points(0).zip(self.decoder.points(1)).zip(weights);
            let counting = particles
                .filter(|&(_, &weight)| weight > 0.02 * most)
                .map(|(place, _)| Point::from(place));
            stage.dots(counting, Ink::Estimate).radius(1.6).opacity(0.6);
        }
        stage.rings(self.centres.iter().copied(), Ink::Muted).radius(4.0).opacity(0.45);
        for (&centre, last) in
            self.centres.iter().zip(&self.last_spikes).filter(|(_, last)| self.time - **last < GLOW)
        {
            let freshness = 1.0 - (self.time - last) / GLOW;
            stage.glows([centre], Ink::Excitation).radius(20.0).opacity(freshness);
            stage.dots([centre], Ink::Excitation).radius(4.0).opacity(freshness);
        }
        for (trail, (name, side, ink)) in self
            .recent
            .iter()
            .zip([("true", Side::Above, Ink::Voltage), ("decoded", Side::Below, Ink::Text)])
        {
            stage.line(trail.iter().take(TRAIL_BINS).copied(), ink).width(1.3).opacity(0.6);
            stage.rings(trail.front().copied(), ink).named(name).radius(8.0).width(2.5);
            if let Some(&head) = trail.front() {
                stage.label(name, head, side, ink).radius(13.0);
            }
        }
        let [truth, estimate] =
            self.recent.each_ref().map(|trail| Vec::from_iter(trail.iter().flatten().copied()));
        let percent = |estimate: &[f64]| {
            (!truth.is_empty()).then(|| 50.0 * mean_distance(estimate, &truth, 2))
        };
        Picture::new([stage])
            .readout("Error over 3 s, of the side", percent(&estimate), 0, "%")
            .readout("Guessing the middle", percent(&vec![0.0; truth.len()]), 0, "%")
    }
}
