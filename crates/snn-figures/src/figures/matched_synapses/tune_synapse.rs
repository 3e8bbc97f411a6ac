//! The reader tunes a synapse towards the exact filter's score.

use snn_core::short_term::TsodyksMarkram;
use snn_core::synapse::{Dynamics, Estimate, SynapseModel, Transmitter};

use crate::kit::synapse::{self, DURATION, Sender, excerpt, series};
use crate::kit::time_axis;
use crate::prelude::*;

const EFFICACY: [f64; 2] = [0.0, 8.0];
const REST: [f64; 2] = [-1.5, 0.5];
const DECAY: [f64; 2] = [5.0, 200.0];
const REFILL: [f64; 2] = [0.0, 200.0];
const SHARE: [f64; 2] = [0.02, 1.0];

settings! {
    efficacy: f64 = slider("Strength", EFFICACY, 0.1, 1.5).symbol("J").unit("mV").ink(Ink::Weight),
    rest: f64 = slider("Resting level", REST, 0.05, 0.0).symbol("v_0").unit("mV").ink(Ink::Weight),
    decay: f64 = slider("Decay", DECAY, 1.0, 30.0).symbol("τ_v").unit("ms").ink(Ink::Time),
    refill: f64 = slider("Refilling", REFILL, 1.0, 10.0).symbol("τ_D").unit("ms").ink(Ink::Time),
    share: f64 = slider("Share released", SHARE, 0.01, 0.25).symbol("Y").more(),
    priming: f64 = slider("Facilitation", REFILL, 1.0, 0.0).symbol("τ_F").unit("ms").ink(Ink::Time).more(),
    beta: f64 = synapse::beta().more(),
}

impl Settings {
    fn synapse(&self) -> Transmitter {
        let release =
            TsodyksMarkram { u: self.share, tau_rec: self.refill, tau_facil: self.priming };
        Transmitter { efficacy: self.efficacy, rest: self.rest, tau: self.decay, release }
    }
}

pub struct TuneSynapse {
    sender: Sender,
    exact: Estimate,
    answer: Vec<f64>,
}

impl Figure for TuneSynapse {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 520],
        "A synapse’s potential beside the exact filter’s mean, and its store of transmitter \
        beside the filter’s variance. When it is fitted, both pairs move together.",
    )
    .random();

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let sender = Sender::new(SynapseModel { beta: settings.beta, ..Default::default() }, seed)?;
        Ok(Self { exact: sender.exact()?, answer: sender.answer(&settings.synapse()), sender })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.answer = self.sender.answer(&settings.synapse());
        Ok(settings.beta == self.sender.model.beta)
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![Action::press("Fit")]
    }

    fn press(&mut self, settings: &mut Settings, _: &str) -> Result<()> {
        let Transmitter { efficacy, rest, tau, release } = self.sender.fit(Dynamics::Depressing)?;
        let tidy = |value: f64, [least, most]: [f64; 2], parts: f64| {
            (value.clamp(least, most) * parts).round() / parts
        };
        *settings = Settings {
            efficacy: tidy(efficacy, EFFICACY, 100.0),
            rest: tidy(rest, REST, 100.0),
            decay: tidy(tau, DECAY, 1.0),
            refill: tidy(release.tau_rec, REFILL, 1.0),
            share: tidy(release.u, SHARE, 100.0),
            priming: 0.0,
            ..*settings
        };
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, middle, bottom] = view.area.rows([0.47, 0.32, 0.21]);
        let (time, counts) = (time_axis(DURATION), &self.sender.fresh.counts[..DURATION as usize]);
        let mut potential =
            Panel::plot(top, time.hidden(), Axis::new("potential", "mV", [-2.5, 3.0]));
        potential
            .line(excerpt(&self.sender.fresh.potential), Ink::Voltage)
            .named("hidden")
            .width(1.0)
            .opacity(0.35);
        potential.key("hidden");
        potential.line(excerpt(&self.answer), Ink::Weight).named("synapse").width(2.5);
        potential.key("your synapse");
        potential.line(excerpt(&self.exact.mean), Ink::Text).named("exact mean").width(1.0);
        potential.key("exact");
        let mut store =
            Panel::plot(middle, time.hidden(), Axis::new("share of full", "", [0.0, 1.05]));
        store
            .line(series(settings.synapse().stores(counts, 1.0)), Ink::Weight)
            .named("store")
            .width(2.5);
        store.key("store x");
        store.line(excerpt(&self.exact.variance), Ink::Text).named("exact variance").width(1.0);
        store.key("exact variance");
        Picture::new([potential, store, synapse::spike_panel(bottom, time, "spikes", counts)])
            .readout("Your score P", self.sender.score(&self.answer), 3, "")
            .readout("The exact filter’s", self.sender.score(&self.exact.mean), 3, "")
    }
}
