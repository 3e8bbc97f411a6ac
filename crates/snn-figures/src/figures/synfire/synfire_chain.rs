//! A packet of spikes runs down a chain, and sharpens or dies.

use crate::kit::synfire::{self, Chain, GROUPS, TRIAL, Trial, WIDTH};
use crate::kit::time_axis;
use crate::prelude::*;

settings! {
    spikes: usize = synfire::spikes(85.0),
    spread: f64 = synfire::spread(2.0),
    strength: f64 = synfire::strength(),
}

pub struct SynfireChain(Trial, Chain);

impl Figure for SynfireChain {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 720],
        "A raster of ten groups. A loose packet at the top becomes a thin line of spikes that steps \
         down the groups. Beside it, the volley's size and spread move to a fixed point.",
    )
    .random()
    .moving(Pace::Loop(TRIAL), 0.01, 0.5, 42.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| figure.1.scene());

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let mut chain = Chain::new(settings.strength, seed)?;
        Ok(Self(chain.launch(settings.spikes, settings.spread)?, chain))
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.6, 0.6);
        let name = |group: usize| if group == 0 { "in".into() } else { group.to_string() };
        let groups =
            (0..=GROUPS).map(|group| (((group * WIDTH) + WIDTH / 2) as f64 - 0.5, name(group)));
        let mut raster = Panel::plot(
            left,
            time_axis(TRIAL),
            Axis::counting("group", (GROUPS + 1) * WIDTH).named(groups).reversed(),
        );
        raster.raster(self.0.groups[0].iter().copied(), Ink::Excitation).named("packet");
        raster.raster(self.0.groups[1..].concat(), Ink::Text).named("neuron");
        raster.playhead = Some(view.time);

        let mut plane = synfire::plane_panel(right);
        synfire::draw_path(&mut plane, &self.0, Ink::Voltage);
        let last = self.0.volleys.get(GROUPS);
        Picture::new([raster, plane])
            .readout("Groups reached", self.0.volleys.len() as f64 - 1.0, 0, "")
            .readout("Spikes in the last", last.map(|volley| volley.spikes), 0, "")
            .readout("Their spread", last.map(|volley| volley.spread), 2, "ms")
    }
}
