//! Four neurons that compete to learn four noisy patterns by the soft-bound rule.

use std::collections::VecDeque;

use snn_core::random::Stream;
use snn_core::scene::{Connect, Lif, Model, Plasticity, Population, Projection, Spread, Synapse};
use snn_core::stdp::CONVERGED;
use snn_core::stdp::SoftBound;
use snn_core::{Network, Scene};

use crate::Parameter;
use crate::prelude::*;

pub const SIDE: usize = 10;
pub const PIXELS: usize = SIDE * SIDE;
/// There are as many neurons as patterns.
pub const COUNT: usize = 4;
pub const NAMES: [&str; COUNT] = ["ring", "plus", "cross", "bars"];
/// One showing with the pause after it, in ms.
pub const SHOWING: f64 = 100.0;
/// The inputs fire within this many ms.
pub const VOLLEY: f64 = 10.0;
const MOST_SHOWINGS: usize = 6000;
/// Selectivity is taken over this many fresh showings.
const TESTS: usize = 200;
const PLASTIC: &str = "inputs->neurons";

const CELL: Lif =
    Lif { tau_m: 12.0, cm: 0.1, v_rest: 0.0, v_reset: 0.0, v_thresh: 15.0, tau_refrac: 20.0 };

#[rustfmt::skip]
const PATTERNS: [[u16; SIDE]; COUNT] = [
    [0x000, 0x0fc, 0x1fe, 0x186, 0x102, 0x102, 0x186, 0x1fe, 0x0fc, 0x000],
    [0x030, 0x030, 0x030, 0x078, 0x3ff, 0x3ff, 0x078, 0x030, 0x030, 0x030],
    [0x303, 0x387, 0x1ce, 0x0cc, 0x030, 0x030, 0x0cc, 0x1ce, 0x387, 0x303],
    [0x3ff, 0x3ff, 0x000, 0x000, 0x000, 0x000, 0x000, 0x000, 0x3ff, 0x3ff],
];

pub fn noise() -> Parameter {
    slider("Pixels flipped by noise", [0.0, 40.0], 1.0, 10.0).unit("%")
}

pub fn learning_rate() -> Parameter {
    slider("Learning rate", [0.05, 0.4], 0.01, 0.2).symbol("a_+").ink(Ink::Weight)
}

/// How they are taught.
#[derive(Clone, Copy)]
pub struct Course {
    /// The percentage of pixels that are flipped in each showing.
    pub noise: f64,
    pub a_plus: f64,
    pub competes: bool,
    /// Whether each training pattern's spikes are dealt to the inputs at random.
    pub is_shuffled: bool,
}

/// One pattern as it was shown.
#[derive(Clone, Default)]
pub struct Showing {
    pub pattern: usize,
    /// When each input fired, in ms from the start, if it did.
    pub times: Vec<Option<f64>>,
    /// The first neuron to fire.
    pub winner: Option<usize>,
}

pub struct Pupils {
    course: Course,
    network: Network,
    /// For training, and for tests.
    streams: [Stream; 2],
    pub last: Showing,
    /// `[showings, C]` from the start.
    pub convergence: Vec<Point>,
    /// The latest tests, and whether the earlier ones predicted each one's pattern.
    tests: VecDeque<(usize, Option<usize>, bool)>,
    tests_since_training: usize,
}

impl Pupils {
    pub fn new(course: Course, seed: u64) -> Result<Self> {
        let inputs = Population::new(
            "inputs",
            PIXELS as u32,
            Model::SpikeTimes { times: vec![vec![]; PIXELS] },
        );
        let link = |from, weight| {
            Projection::new([from, "neurons"], Connect::AllToAll {}, Synapse::Delta {}, weight, 0.1)
        };
        let rule = SoftBound {
            a_plus: course.a_plus,
            a_minus: -0.75 * course.a_plus,
            ..SoftBound::default()
        };
        // Unequal delays keep the neurons from firing in the very same step.
        let plastic = Projection {
            weight: Spread::uniform(0.6, 0.95),
            delay: Spread::uniform(0.1, 2.0),
            plasticity: Some(Plasticity::SoftBound(rule)),
            ..link("inputs", 0.0)
        };
        let rivalry = link("neurons", if course.competes { -100.0 } else { 0.0 });
        let populations = vec![Population::new("neurons", COUNT as u32, CELL), inputs];
        let network = Network::new(Scene::new(seed, populations, vec![plastic, rivalry]))?;
        Ok(Self {
            course,
            convergence: vec![[0.0, network.convergence(PLASTIC)?]],
            network,
            streams: ["showings", "tests"].map(|name| Stream::new(seed, &[name])),
            last: Showing { times: vec![None; PIXELS], ..Showing::default() },
            tests: VecDeque::new(),
            tests_since_training: 0,
        })
    }

    /// The showings so far, and C.
    pub fn progress(&self) -> Point {
        self.convergence[self.convergence.len() - 1]
    }

    /// C to four places, rounded down so that a finished run never shows 0.01.
    pub fn shown_index(&self) -> f64 {
        (self.progress()[1] * 1e4).floor() / 1e4
    }

    pub fn is_trained(&self) -> bool {
        self.progress()[1] < CONVERGED || self.convergence.len() > MOST_SHOWINGS
    }

    /// Whether the final weights have had all their tests.
    pub fn is_tested(&self) -> bool {
        self.tests_since_training >= 2 * TESTS
    }

    /// Shows one pattern with plasticity on, unless training has ended.
    pub fn train(&mut self) -> Result<()> {
        if !self.is_trained() {
            self.last = self.show(true)?;
            self.convergence
                .push([self.convergence.len() as f64, self.network.convergence(PLASTIC)?]);
        }
        Ok(())
    }

    /// Shows one fresh pattern with plasticity off. The winner is taken to mean the pattern that
    /// it won most often in the tests before, so a test never helps to score itself.
    pub fn test(&mut self) -> Result<()> {
        let Showing { pattern, winner, .. } = self.show(false)?;
        let wins = |pattern: usize| {
            self.tests.iter().filter(|test| (test.0, test.1) == (pattern, winner)).count()
        };
        let is_right = winner.is_some() && (0..COUNT).max_by_key(|&one| wins(one)) == Some(pattern);
        self.tests.push_back((pattern, winner, is_right));
        if self.tests.len() > TESTS {
            self.tests.pop_front();
        }
        self.tests_since_training += usize::from(self.is_trained());
        Ok(())
    }

    /// The selectivity of the present weights.
    pub fn examine(mut self) -> Result<Option<f64>> {
        (0..2 * TESTS).try_for_each(|_| self.test())?;
        Ok(self.selectivity())
    }

    fn show(&mut self, is_training: bool) -> Result<Showing> {
        let stream = &mut self.streams[usize::from(!is_training)];
        let pattern = stream.below(COUNT as u32) as usize;
        let mut times: Vec<Option<f64>> = (0..PIXELS)
            .map(|pixel| Self::spike_time(pattern, pixel, self.course.noise, stream))
            .collect();
        if is_training && self.course.is_shuffled {
            stream.shuffle(&mut times);
        }
        let start = self.network.time();
        let lists =
            times.iter().map(|time| time.iter().map(|time| start + time).collect()).collect();
        let mut scene = self.network.scene().clone();
        scene.populations[1].model = Model::SpikeTimes { times: lists };
        self.network.update(scene)?;
        let spikes = if is_training {
            self.network.train(SHOWING)?.spikes
        } else {
            self.network.step(SHOWING)?
        };
        let winner =
            spikes.neurons.iter().map(|&neuron| neuron as usize).find(|&neuron| neuron < COUNT);
        Ok(Showing { pattern, times, winner })
    }

    /// A lit pixel fires in the first half of the volley. A dark one fires in the second, or never.
    fn spike_time(pattern: usize, pixel: usize, noise: f64, stream: &mut Stream) -> Option<f64> {
        let is_lit = (PATTERNS[pattern][pixel / SIDE] >> (pixel % SIDE)) & 1 == 1;
        let jitter = stream.between(0.1, VOLLEY / 2.0);
        if is_lit != (100.0 * stream.uniform() < noise) {
            return Some(jitter);
        }
        (stream.uniform() < 0.8).then_some(VOLLEY / 2.0 + jitter)
    }

    /// Each neuron's weights, pixel by pixel.
    pub fn weights(&self) -> [Vec<f32>; COUNT] {
        let mut weights = [const { Vec::new() }; COUNT];
        for synapse in self.network.connections(PLASTIC).into_iter().flatten() {
            weights[synapse.target as usize].push(synapse.weight as f32);
        }
        weights
    }

    /// The percentage of recent tests in which the winner told the pattern.
    pub fn selectivity(&self) -> Option<f64> {
        let right = self.tests.iter().filter(|test| test.2).count();
        (!self.tests.is_empty()).then(|| 100.0 * right as f64 / self.tests.len() as f64)
    }

    /// The percentage of recent tests of a pattern that a neuron won.
    pub fn share(&self, pattern: usize, neuron: usize) -> f64 {
        let shown = || self.tests.iter().filter(|test| test.0 == pattern);
        100.0 * shown().filter(|test| test.1 == Some(neuron)).count() as f64
            / shown().count().max(1) as f64
    }

    /// The four neurons' weights side by side, under a title.
    pub fn weights_panel(&self, area: Rect, title: &str) -> Panel {
        let mut panel = Panel::diagram(area.inset(8.0), [4.36, 1.56]);
        for (neuron, weights) in self.weights().into_iter().enumerate() {
            let name = format!("neuron {}", neuron + 1);
            tile(&mut panel, 1.12 * neuron as f64, weights, &name, Ink::Weight)
                .named(format!("{name}, {title}"));
        }
        panel.label(title, [2.18, 1.28], Side::Above, Ink::Text);
        panel
    }
}

/// Draws values from 0 to 1 as a square of side 1, with a caption below.
pub fn tile<'a>(
    panel: &'a mut Panel,
    left: f64,
    values: Vec<f32>,
    caption: &str,
    ink: Ink,
) -> &'a mut Mark {
    let corners = [[left, 1.26], [left + 1.0, 0.26]];
    panel.rectangle(corners[0], corners[1], Ink::Grid).opacity(0.45);
    panel.label(caption, [left + 0.5, 0.26], Side::Below, Ink::Muted);
    panel.heat(Grid { corners, columns: SIDE, values, range: [0.0, 1.0], unit: String::new() }, ink)
}

/// A plot for C against showings, with the mark at which training stops.
pub fn convergence_panel(area: Rect, showings: f64) -> Panel {
    let x = Axis::new("patterns shown", "", [0.0, super::headroom(showings, 400.0)]);
    let mut panel = Panel::plot(area, x, Axis::new("convergence index C", "", [0.0, 0.25]));
    panel.level(CONVERGED, Ink::Threshold);
    panel.label("stop at 0.01", [0.0, CONVERGED], Side::Above, Ink::Threshold);
    panel
}
