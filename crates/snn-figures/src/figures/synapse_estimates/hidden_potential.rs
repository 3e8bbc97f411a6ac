//! The presynaptic potential, the rate that it sets, and the spikes that are all a synapse sees.

use snn_core::synapse::{PresynapticNeuron, Recording, SynapseModel};

use crate::kit::synapse::{self, DURATION, series};
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

/// The rate is measured over this many seconds.
const SECONDS: usize = 200;

settings! {
    tau: f64 = synapse::tau(),
    beta: f64 = synapse::beta(),
    rate: f64 = synapse::rate(),
}

pub struct HiddenPotential {
    model: SynapseModel,
    shown: Recording,
    measured_rate: f64,
}

impl Figure for HiddenPotential {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 400],
        "A potential wanders about its mean. The firing rate peaks where it is high, and \
                  there the spikes come in bursts.",
    )
    .random()
    .moving(Pace::Loop(DURATION), 0.25, 10.0, 1700.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let model = synapse::model(settings.tau, settings.beta, settings.rate);
        let mut neuron = PresynapticNeuron::new(model, seed)?;
        let shown = neuron.record(DURATION as usize);
        let spikes: u32 = neuron.record(1000 * SECONDS).counts.iter().sum();
        Ok(Self { model, shown, measured_rate: f64::from(spikes) / SECONDS as f64 })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.44, 0.31, 0.25]);
        let time = time_axis(DURATION);
        let mut potential =
            Panel::plot(top, time.hidden(), Axis::new("hidden potential u", "mV", [-3.6, 3.6]));
        potential
            .line(series(self.shown.potential.iter().copied()), Ink::Voltage)
            .named("potential")
            .width(1.3);

        let rates = || self.shown.potential.iter().map(|&potential| self.model.rate_at(potential));
        let highest = headroom(rates().fold(0.0, f64::max), 50.0);
        let mut rate =
            Panel::plot(middle, time.hidden(), Axis::new("firing rate g(u)", "Hz", [0.0, highest]));
        rate.line(series(rates()), Ink::Current).named("rate").width(1.3);

        let mut panels =
            [potential, rate, synapse::spike_panel(bottom, time, "spikes", &self.shown.counts)];
        panels.iter_mut().for_each(|panel| panel.playhead = Some(view.time));
        Picture::new(panels).readout("Mean rate over 200 s", self.measured_rate, 1, "Hz").readout(
            "Mean rate, formula",
            self.model.mean_rate(),
            1,
            "Hz",
        )
    }
}
