//! Regular trains and pairs of pulses, given to the estimator and to a fitted synapse.

use snn_core::short_term::Fatigue;
use snn_core::synapse::{Dynamics, SynapseModel, Transmitter};

use crate::kit::synapse::{self, Sender};
use crate::kit::{headroom, highest, spaced};
use crate::prelude::*;

const RATES: [f64; 12] = [1.0, 2.0, 4.0, 5.0, 10.0, 16.0, 20.0, 40.0, 50.0, 100.0, 125.0, 200.0];

settings! {
    adaptation: f64 = synapse::adaptation(),
    beta: f64 = slider("Steepness", [0.5, 2.0], 0.1, 1.5).symbol("β").unit("/mV").ink(Ink::Weight),
}

pub struct SynapseProtocols {
    increments: Vec<Point>,
    ratios: Vec<Point>,
    /// Fitted to the neuron without adaptation.
    synapse: Transmitter,
}

impl Figure for SynapseProtocols {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [340, 560],
        "The response to a regular train shrinks as its rate rises, and the second of two \
        responses is the smaller. With adaptation in the sender, it is the larger.",
    )
    .random();

    fn start(&Settings { beta, adaptation }: &Settings, seed: u64) -> Result<Self> {
        let plain = SynapseModel { beta, ..Default::default() };
        let model = SynapseModel { adaptation, dt: 0.1, ..plain };
        let intervals = Vec::from_iter(spaced([2.0, 400.0], 200));
        Ok(Self {
            increments: RATES
                .into_iter()
                .zip(model.steady_increments(&RATES)?)
                .map(Point::from)
                .collect(),
            ratios: intervals
                .iter()
                .copied()
                .zip(model.paired_pulse_ratios(&intervals)?)
                .map(Point::from)
                .collect(),
            synapse: Sender::new(plain, seed)?.fit(Dynamics::Depressing)?,
        })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.5, 0.5);
        let rate = Axis::new("rate of a regular train", "Hz", [1.0, 200.0]).logarithmic();
        let mut train = Panel::plot(
            left,
            rate,
            Axis::new("late response", "mV", [0.0, headroom(highest(&self.increments), 1.5)]),
        );
        train.line(self.increments.iter().copied(), Ink::Estimate).named("increment");
        train.key("estimator");
        train
            .line(RATES.map(|hz| [hz, self.response(200, 1e3 / hz)]), Ink::Weight)
            .named("fitted increment")
            .width(1.3);
        train.key("fitted without adaptation");

        let mut pair = Panel::plot(
            right,
            Axis::new("interval", "ms", [0.0, 400.0]),
            Axis::new("paired-pulse ratio", "", [0.5, 1.5]),
        );
        pair.level(1.0, Ink::Muted).dashed();
        pair.label("static", [400.0, 1.0], Side::Above, Ink::Muted);
        pair.line(self.ratios.iter().copied(), Ink::Estimate).named("ratio");
        let fitted =
            self.ratios.iter().map(|&[ms, _]| [ms, self.response(2, ms) / self.response(1, ms)]);
        pair.line(fitted, Ink::Weight).named("fitted ratio").width(1.3);
        Picture::new([train, pair])
            .readout("Response at 1 Hz", self.increments[0][1], 2, "mV")
            .readout("Response at 100 Hz", self.increments[9][1], 2, "mV")
            .readout("Ratio at 20 ms", self.ratios[9][1], 2, "")
    }
}

impl SynapseProtocols {
    /// The fitted synapse's answer to the last of some evenly spaced spikes.
    fn response(&self, spikes: usize, interval: f64) -> f64 {
        let (release, mut fatigue) = (self.synapse.release, Fatigue::default());
        let spike = |_: f64, _: usize| {
            fatigue = release.rested(fatigue, interval);
            release.release(&mut fatigue)
        };
        self.synapse.efficacy * (0..spikes).fold(0.0, spike)
    }
}
