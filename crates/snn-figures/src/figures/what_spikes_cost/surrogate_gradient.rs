//! A spike count is a staircase in a weight. With a borrowed slope, a small network learns anyway.

use snn_core::random::Stream;
use snn_core::surrogate::{Layers, Trains};

use crate::kit::{Pacer, headroom, highest, spaced, staircase};
use crate::prelude::*;

const INPUTS: usize = 12;
const HIDDEN: usize = 8;
const STEPS: usize = 50;
/// The spikes that the output should fire for each pattern.
const TARGETS: [f64; 3] = [2.0, 10.0, 6.0];
const ROUNDS: usize = 200;
const RATE: f64 = 0.001;
const HEAVIEST: f64 = 0.2;

settings! {
    width: f64 = slider("Width of the smooth step", [0.0, 0.5], 0.01, 0.2).ink(Ink::Time),
}

pub struct SurrogateGradient {
    network: Layers,
    patterns: [Trains; 3],
    counts: [f64; 3],
    errors: Vec<Point>,
    /// One neuron's count against its weight: with real spikes, and with smooth ones.
    stairs: [Vec<Point>; 2],
    pacer: Pacer,
}

impl Figure for SurrogateGradient {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [330, 720],
        "One neuron’s spike count rises in stairs with its weight, beside a smooth stand-in. A small \
         network’s error falls as it learns to fire three chosen counts for three patterns.",
    )
    .random()
    .moving(Pace::Job, 0.05, 1.0, 0.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let mut stream = Stream::new(seed, &["surrogate"]);
        let mut table = |rows, columns, value: fn(f64) -> f64| -> Trains {
            (0..rows).map(|_| (0..columns).map(|_| value(stream.uniform())).collect()).collect()
        };
        let patterns = [(); 3].map(|()| table(STEPS, INPUTS, |draw| f64::from(draw < 0.15)));
        let weight = |draw| 0.6 * draw - 0.15;
        let network = Layers(vec![table(HIDDEN, INPUTS, weight), table(1, HIDDEN, weight)]);
        let count = |weight, width| {
            Layers(vec![vec![vec![weight; INPUTS]]]).run(&patterns[0], width).count()
        };
        let weights = spaced([0.0, HEAVIEST], 200);
        let stairs = [
            staircase(weights.clone().map(|weight| count(weight, 0.0)), HEAVIEST / 200.0),
            weights.map(|weight| [weight, count(weight, settings.width)]).collect(),
        ];
        let (counts, errors, pacer) = ([0.0; 3], Vec::new(), Pacer::default());
        let mut figure = Self { network, patterns, counts, errors, stairs, pacer };
        figure.learn(0.0);
        Ok(figure)
    }

    fn advance(&mut self, settings: &Settings, ms: f64) -> Result<()> {
        let rounds = self.pacer.due(ms, 1.0).min(ROUNDS + 1 - self.errors.len());
        (0..rounds).for_each(|_| self.learn(settings.width));
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.errors.len() > ROUNDS
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [stairs, rest] = view.split(0.42, 0.38);
        let [errors, counts] = view.part(rest).split(0.58, 0.5);
        let y = Axis::new("spikes", "", [0.0, headroom(highest(&self.stairs[1]), 16.0)]);
        let mut stairs =
            Panel::plot(stairs, Axis::new("weight of one neuron’s inputs", "", [0.0, HEAVIEST]), y);
        stairs.line(self.stairs[0].clone(), Ink::Threshold).named("real count");
        stairs.key("real");
        stairs.line(self.stairs[1].clone(), Ink::Time).dashed().named("smooth count");
        stairs.key("smooth");

        let y = Axis::new("mean error", "spikes", [0.0, headroom(highest(&self.errors), 4.0)]);
        let mut errors = Panel::plot(errors, Axis::new("round", "", [0.0, ROUNDS as f64]), y);
        errors.line(self.errors.clone(), Ink::Estimate).named("error");

        let at = |values: [f64; 3]| (0..).map(f64::from).zip(values).map(Point::from);
        let y = Axis::new(
            "spikes",
            "",
            [0.0, headroom(self.counts.into_iter().fold(0.0, f64::max), 12.0)],
        );
        let mut counts = Panel::plot(counts, Axis::categories("pattern", &["A", "B", "C"]), y);
        counts.bars(at(self.counts), 0.6, Ink::Threshold).opacity(0.6).named("fired");
        counts.rings(at(TARGETS), Ink::Text).radius(5.0).named("wanted");
        counts.key("wanted");
        Picture::new([stairs, errors, counts]).readout(
            "Mean error",
            self.errors.last().map(|last| last[1]),
            1,
            "spikes",
        )
    }
}

impl SurrogateGradient {
    /// One step down the squared error on each pattern. The network itself always fires real spikes.
    fn learn(&mut self, width: f64) {
        for (pattern, target) in self.patterns.iter().zip(TARGETS) {
            let activity = self.network.run(pattern, 0.0);
            let gradient = self.network.gradient(&activity, width);
            self.network.add(RATE * (target - activity.count()).clamp(-3.0, 3.0), &gradient);
        }
        self.counts =
            self.patterns.each_ref().map(|pattern| self.network.run(pattern, 0.0).count());
        let error = self
            .counts
            .iter()
            .zip(TARGETS)
            .map(|(count, target)| (count - target).abs())
            .sum::<f64>();
        self.errors.push([self.errors.len() as f64, error / 3.0]);
    }
}
