//! The estimator's answer to spikes that the reader places.

use snn_core::SynapseDecoder;
use snn_core::synapse::Estimate;

use crate::kit::synapse::{self, series};
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const DURATION: f64 = 1000.0;
const MOST_SPIKES: usize = 40;

settings! {
    beta: f64 = synapse::beta(),
    rate: f64 = synapse::rate(),
    tau: f64 = synapse::tau(),
    spikes: Vec<f64> = samples("Spike times", [1.0, DURATION], vec![300.0, 650.0, 670.0, 690.0, 710.0])
        .up_to(MOST_SPIKES),
}

pub struct SpikeAndSilence {
    counts: Vec<u32>,
    estimate: Estimate,
}

impl Figure for SpikeAndSilence {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 460],
        "The estimate sinks below zero during silence and jumps at each spike. In a burst \
                  the variance drains, and each jump is smaller than the one before.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let mut counts = vec![0; DURATION as usize];
        settings.spikes.iter().for_each(|time| counts[time.ceil() as usize - 1] += 1);
        let model = synapse::model(settings.tau, settings.beta, settings.rate);
        Ok(Self { estimate: SynapseDecoder::new(model)?.decode(&counts)?, counts })
    }

    fn gesture(&mut self, Settings { spikes, .. }: &mut Settings, gesture: &Gesture) -> Result<()> {
        gesture.toggle_event(spikes, [1.0, DURATION], MOST_SPIKES);
        Ok(())
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.14, 0.5, 0.36]);
        let time = time_axis(DURATION);
        let Estimate { mean, variance } = &self.estimate;
        let mut spikes = synapse::spike_panel(
            top,
            time.hidden(),
            "click to add or remove a spike",
            &self.counts,
        );
        spikes.grip = Some(Grip::Tap);

        let highest = headroom(mean.iter().fold(0.0, |most, m| m.abs().max(most)) + 0.8, 3.0);
        let mut potential =
            Panel::plot(middle, time.hidden(), Axis::new("potential", "mV", [-highest, highest]));
        potential.grip = Some(Grip::Tap);
        synapse::draw_estimate(&mut potential, &self.estimate);

        let mut spread = Panel::plot(bottom, time, Axis::new("variance q", "mV²", [0.0, 1.2]));
        spread.level(1.0, Ink::Muted).dashed();
        spread.label("prior variance σ²", [DURATION, 1.0], Side::Above, Ink::Muted);
        spread.line(series(variance.iter().copied()), Ink::Estimate).named("variance");

        let mut jumps = (1..mean.len())
            .filter(|&bin| self.counts[bin] > 0)
            .map(|bin| mean[bin] - mean[bin - 1]);
        Picture::new([spikes, potential, spread])
            .readout("Jump at the first spike", jumps.next(), 2, "mV")
            .readout("Jump at the last spike", jumps.next_back(), 2, "mV")
    }
}
