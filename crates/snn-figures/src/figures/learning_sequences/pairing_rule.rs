//! The likelihood's gradient under the protocols of plasticity experiments.

use snn_core::sequence::{ChanceNeuron, Change, Link, Membrane};

use crate::kit::{headroom, spaced};
use crate::prelude::*;

const LAG: f64 = 10.0;
const FREQUENCIES: [f64; 8] = [1.0, 10.0, 20.0, 25.0, 30.0, 40.0, 45.0, 50.0];
/// Long enough for every trace to die.
const TAIL: f64 = 300.0;

choices!(Kind {
    Dip = "Afterdepolarising",
    Adapting = "Adapting",
    Triplet = "Quadratic rate",
});

settings! {
    neuron: Kind = choice("Neuron", Kind::Dip),
    splits: bool = toggle("Show the two terms", false),
}

pub struct PairingRule {
    window: Vec<(f64, Change)>,
    /// What an input spike does alone.
    offset: f64,
    /// With the input first, and with it second.
    by_frequency: [Vec<Point>; 2],
    /// What an earlier output spike adds to the growth from a pair's output spike.
    triplets: Vec<Point>,
}

impl Figure for PairingRule {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 700],
        "The change of a weight against the lag of a pair of spikes, against the frequency of \
        pairing, and against the time since an earlier output spike.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let (link, rate, weight, afterpotential, tau_k) = match settings.neuron {
            Kind::Dip => (Link::Exponential, 10.0, 0.5, 1.0, 20.0),
            Kind::Adapting => (Link::Exponential, 10.0, 0.5, -3.0, 20.0),
            Kind::Triplet => (Link::Quadratic, 20.0, 0.05, 0.3, 40.0),
        };
        let membrane = Membrane { dt: 0.1, rate, tau_m: 10.0, tau_s: 0.0, afterpotential, tau_k };
        let neuron = ChanceNeuron::new(membrane, link, weight)?;
        let lags = spaced([-100.0, 0.0], 51).chain([0.1]).chain(spaced([1.0, 100.0], 100));
        let growth = |output: &[f64]| neuron.change(&[TAIL], output, 2.0 * TAIL).spike_term;
        Ok(Self {
            window: lags.map(|lag| (lag, neuron.pairing(lag, 1.0, 1))).collect(),
            offset: neuron.change(&[0.0], &[], TAIL).total(),
            by_frequency: [LAG, -LAG]
                .map(|lag| FREQUENCIES.map(|hz| [hz, neuron.pairing(lag, hz, 60).total()]).into()),
            triplets: spaced([15.0, 150.0], 28)
                .map(|gap| [gap, growth(&[TAIL + LAG - gap, TAIL + LAG])])
                .collect(),
        })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] =
            view.area.rows(if view.is_narrow() { [0.38, 0.62] } else { [0.54, 0.46] });
        let [left, right] = view.part(bottom).split(0.5, 0.54);
        let curve = |part: fn(Change) -> f64| {
            self.window.iter().map(move |&(lag, change)| [lag, part(change)])
        };
        let range = if settings.neuron == Kind::Triplet { [-0.15, 0.15] } else { [-0.4, 1.0] };
        let mut window = Panel::plot(
            top,
            Axis::new("lag, post − pre", "ms", [-100.0, 100.0]),
            Axis::new("Δw from one pair", "", range),
        );
        window.level(0.0, Ink::Muted);
        window.level(self.offset, Ink::Text).dashed();
        window.label("input alone", [100.0, self.offset], Side::Below, Ink::Text);
        if settings.splits {
            window
                .line(curve(|change| change.spike_term), Ink::Voltage)
                .named("spike term")
                .width(1.3);
            window.key("spike term");
            window
                .line(curve(|change| change.rate_term), Ink::Current)
                .named("rate term")
                .width(1.3);
            window.key("rate term");
        }
        window.line(curve(Change::total), Ink::Weight).named("window").width(2.5);

        let most =
            self.by_frequency.iter().flatten().fold(0.0, |most, point| point[1].abs().max(most));
        let top = headroom(most, 0.15);
        let mut pairing = Panel::plot(
            left,
            Axis::new("frequency of pairing", "Hz", [0.0, 52.0]),
            Axis::new("Δw per pair", "", [-top, top]),
        );
        pairing.level(0.0, Ink::Muted);
        let [before, after] = self.by_frequency.clone();
        pairing.line(before.clone(), Ink::Weight);
        pairing.dots(before, Ink::Weight).named("input first");
        pairing.key("+10 ms");
        pairing.line(after.clone(), Ink::Weight).width(1.0);
        pairing.rings(after, Ink::Weight).named("output first");
        pairing.key("−10 ms");

        let pair =
            self.window.iter().find(|point| point.0 == LAG).map_or(0.0, |point| point.1.spike_term);
        let range = [0.0, headroom(self.triplets[0][1] * 1.3, 0.2)];
        let mut triplet = Panel::plot(
            right,
            Axis::new("time between the two posts", "ms", [15.0, 150.0]),
            Axis::new("spike term", "", range),
        );
        triplet.line(self.triplets.iter().copied(), Ink::Voltage).named("triplet");
        triplet.key("post, pre, post");
        triplet.level(pair, Ink::Text).dashed();
        triplet.key("pre, post");

        Picture::new([window, pairing, triplet])
            .readout("Δw from an input alone", self.offset, 3, "")
            .readout("Triplet over pair, at 15 ms", self.triplets[0][1] / pair, 1, "×")
    }
}
