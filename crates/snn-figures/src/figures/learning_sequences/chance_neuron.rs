//! A neuron that fires by chance, and how likely that makes one particular spike train.

use snn_core::random::Stream;
use snn_core::sequence::{self, Instant, Link, Membrane};

use crate::kit::{headroom, spaced, time_axis};
use crate::prelude::*;

const DURATION: f64 = 200.0;
const INPUT: [f64; 3] = [30.0, 90.0, 150.0];
const WEIGHTS: [f64; 2] = [-2.0, 6.0];
const TRIALS: usize = 20;
const MOST_SPIKES: usize = 12;

settings! {
    weight: f64 = slider("Weight", WEIGHTS, 0.1, 3.0).symbol("w").ink(Ink::Weight),
    rate: f64 = slider("Rate at rest", [1.0, 20.0], 1.0, 5.0).symbol("ρ_0").unit("Hz").ink(Ink::Current),
    afterpotential: f64 = slider("Afterpotential", [-10.0, 0.0], 0.5, -3.0).symbol("a").ink(Ink::Voltage),
    target: Vec<f64> = samples("Target spikes", [0.0, DURATION], vec![35.0, 94.0, 156.0]).up_to(MOST_SPIKES),
}

pub struct ChanceNeuron {
    clamped: Vec<Instant>,
    trials: Vec<Point>,
    /// `ln P` of the target against the weight.
    profile: Vec<Point>,
    score: f64,
    slope: f64,
}

impl Figure for ChanceNeuron {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [480, 720],
        "Three input spikes raise a neuron’s potential and its rate. Its free trials differ, but \
        cluster after the inputs. The likelihood of a target train has one peak along the weight.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let &Settings { weight, rate, afterpotential, .. } = settings;
        let membrane = Membrane { dt: 0.1, rate, afterpotential, ..Membrane::default() };
        let with_weight = |weight| sequence::ChanceNeuron::new(membrane, Link::Exponential, weight);
        let mut target = settings.target.clone();
        target.sort_by(f64::total_cmp);
        let score =
            |weight| Ok([weight, with_weight(weight)?.log_likelihood(&INPUT, &target, DURATION)]);
        let (neuron, mut stream) = (with_weight(weight)?, Stream::new(seed, &["trials"]));
        let mut trials = Vec::new();
        for trial in 0..TRIALS {
            let fired = neuron.free(&INPUT, &mut stream, DURATION).filter(|now| now.spikes > 0);
            trials.extend(fired.map(|now| [now.time, trial as f64]));
        }
        Ok(Self {
            clamped: neuron.clamped(&INPUT, &target, DURATION).collect(),
            trials,
            profile: spaced(WEIGHTS, 81).map(score).collect::<Result<_>>()?,
            score: score(weight)?[1],
            slope: neuron.change(&INPUT, &target, DURATION).total(),
        })
    }

    fn gesture(&mut self, Settings { target, .. }: &mut Settings, gesture: &Gesture) -> Result<()> {
        gesture.toggle_event(target, [0.0, DURATION], MOST_SPIKES);
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.62, 0.69);
        let [top, upper, lower, bottom] = left.rows([0.14, 0.27, 0.23, 0.36]);
        let time = time_axis(DURATION);
        let mut trains = Panel::plot(top, time.hidden(), Axis::counting("click here", 1).hidden());
        trains.dots(INPUT.map(|time| [time, 0.0]), Ink::Current).named("input");
        trains.key("input");
        trains
            .ticks(settings.target.iter().map(|&time| [time, 0.0]), Ink::Text)
            .named("target")
            .radius(10.0);
        trains.key("target");
        trains.grip = Some(Grip::Tap);

        let most = |value: fn(&Instant) -> f64| self.clamped.iter().map(value).fold(0.0, f64::max);
        let range =
            [-headroom(most(|now| -now.potential), 3.0), headroom(most(|now| now.potential), 3.0)];
        let mut potential = Panel::plot(
            upper,
            time.hidden(),
            Axis::new("potential u, given the target", "", range),
        );
        potential
            .line(self.clamped.iter().map(|now| [now.time, now.potential]), Ink::Voltage)
            .named("potential");
        let range = [0.0, headroom(most(|now| now.rate), 50.0)];
        let mut rate = Panel::plot(lower, time.hidden(), Axis::new("rate ρ", "Hz", range));
        rate.band(self.clamped.iter().map(|now| [now.time, 0.0, now.rate]), Ink::Current);
        rate.line(self.clamped.iter().map(|now| [now.time, now.rate]), Ink::Current).named("rate");
        let mut trials = Panel::plot(bottom, time, Axis::counting("free trial", TRIALS));
        trials.raster(self.trials.iter().copied(), Ink::Text).named("spike");

        let best = self
            .profile
            .iter()
            .fold([0.0, f64::MIN], |best, &one| if one[1] > best[1] { one } else { best });
        Picture::new([trains, potential, rate, trials, self.hill(right, settings.weight, best[1])])
            .readout("ln P of the target", self.score, 2, "")
            .readout("Slope along w", self.slope, 2, "")
            .readout("Best weight", best[0], 1, "")
    }
}

impl ChanceNeuron {
    fn hill(&self, area: Rect, weight: f64, peak: f64) -> Panel {
        let top = 5.0 * (peak / 5.0 + 0.2).ceil();
        let range = [top - headroom(top - self.score + 1.0, 20.0), top];
        let mut panel = Panel::plot(
            area,
            Axis::new("weight w", "", WEIGHTS),
            Axis::new("ln P of the target", "", range),
        );
        panel.line(self.profile.iter().copied(), Ink::Estimate).named("ln P");
        let tangent = [-1.3, 1.3].map(|step| [weight + step, self.score + step * self.slope]);
        panel.line(tangent, Ink::Text).dashed();
        panel.dots([[weight, self.score]], Ink::Weight).named("this weight").radius(5.0);
        panel
    }
}
