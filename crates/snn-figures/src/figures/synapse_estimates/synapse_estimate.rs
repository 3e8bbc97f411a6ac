//! The estimator at work, beside the potential that it cannot see.

use snn_core::SynapseDecoder;
use snn_core::synapse::{Estimate, PresynapticNeuron, Recording};

use crate::kit::synapse::{self, DURATION, series};
use crate::kit::time_axis;
use crate::prelude::*;

/// The scores are taken over this many bins of 1 ms.
const SCORED: usize = 100_000;

settings! {
    beta: f64 = synapse::beta(),
    rate: f64 = synapse::rate(),
    tau: f64 = synapse::tau(),
    reveals: bool = toggle("Show the curves", true).ink(Ink::Voltage),
}

pub struct SynapseEstimate {
    shown: Recording,
    estimate: Estimate,
    score: f64,
    /// The score of the same estimator when it reads another neuron's spikes.
    control: f64,
    /// The percentage of the time in which the band holds the potential.
    coverage: f64,
}

impl Figure for SynapseEstimate {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [420, 440],
        "The estimate, made from the spikes alone, follows the hidden potential closely \
                  during bursts and loosely during silence. Its band widens and narrows to match.",
    )
    .random()
    .moving(Pace::Loop(DURATION), 0.25, 10.0, 1700.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let model = synapse::model(settings.tau, settings.beta, settings.rate);
        let (mut neuron, mut decoder) =
            (PresynapticNeuron::new(model, seed)?, SynapseDecoder::new(model)?);
        let shown = neuron.record(DURATION as usize);
        let estimate = decoder.decode(&shown.counts)?;

        let Recording { potential, counts } = neuron.record(SCORED);
        let Estimate { mut mean, variance } = decoder.decode(&counts)?;
        let inside =
            (0..SCORED).filter(|&bin| (potential[bin] - mean[bin]).abs() <= variance[bin].sqrt());
        let coverage = 100.0 * inside.count() as f64 / SCORED as f64;
        let score = model.performance(&mean, &potential);
        // Fifty seconds later the spikes are as good as a stranger's.
        mean.rotate_left(SCORED / 2);
        Ok(Self { shown, estimate, score, control: model.performance(&mean, &potential), coverage })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] = view.area.rows([0.745, 0.255]);
        let time = time_axis(DURATION);
        let mut potential =
            Panel::plot(top, time.hidden(), Axis::new("potential", "mV", [-3.6, 3.6]));
        if settings.reveals {
            potential
                .line(series(self.shown.potential.iter().copied()), Ink::Voltage)
                .named("hidden")
                .width(1.0);
            potential.key("hidden");
            synapse::draw_estimate(&mut potential, &self.estimate);
        }

        let mut panels =
            [potential, synapse::spike_panel(bottom, time, "spikes", &self.shown.counts)];
        panels.iter_mut().for_each(|panel| panel.playhead = Some(view.time));
        Picture::new(panels)
            .readout("Score P over 100 s", self.score, 2, "")
            .readout("With unrelated spikes", self.control, 2, "")
            .readout("Time inside the band", self.coverage, 0, "%")
    }
}
