//! Firing rate against current: simulated neurons on the formula's curve.

use snn_core::scene::Lif;

use crate::kit::neuron::{self, CELL};
use crate::kit::{headroom, rates, spaced};
use crate::prelude::*;

choices!(Span {
    Near = "0 to 0.6 nA",
    Far = "0 to 6 nA",
});

settings! {
    threshold: f64 = neuron::threshold(),
    reset: f64 = slider("Depth of the reset", [1.0, 30.0], 1.0, 15.0).unit("mV").ink(Ink::Voltage),
    refractory: f64 = neuron::refractory().starting_at(4.0),
    span: Span = choice("Currents", Span::Near),
    tau: f64 = neuron::time_constant([2.0, 40.0]).more(),
}

pub struct RateCurve {
    cell: Lif,
    most_current: f64,
    simulated: Vec<Point>,
}

impl Figure for RateCurve {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 380],
        "Firing rate against current. It is zero up to the threshold current, rises steeply, and \
         bends towards a ceiling. Simulated points lie on the formula's curve.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let &Settings { threshold, reset, refractory, span, tau } = settings;
        let (cm, v_reset) = (tau / CELL.resistance(), threshold - reset);
        let cell = Lif {
            tau_m: tau,
            cm,
            v_rest: 0.0,
            v_reset,
            v_thresh: threshold,
            tau_refrac: refractory,
        };
        let most_current = if span == Span::Near { 0.6 } else { 6.0 };
        let simulated = rates::measure(cell, spaced([0.0, most_current], 31), 0.02, 600.0)?;
        Ok(Self { cell, most_current, simulated })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let Self { cell, most_current, .. } = *self;
        let (onset, fastest) = (cell.threshold_current(), cell.firing_rate(most_current));
        let ceiling = (cell.tau_refrac > 0.0).then(|| 1e3 / cell.tau_refrac);
        let mut panel = rates::panel(view.area, most_current, headroom(fastest * 1.1, 280.0));
        if let Some(ceiling) = ceiling {
            panel.level(ceiling, Ink::Time);
            panel.label(
                "ceiling, 1 / refractory time",
                [most_current, ceiling],
                Side::Above,
                Ink::Time,
            );
        }
        panel.upright(onset, Ink::Threshold);
        panel.label(
            "threshold current",
            [onset, 0.72 * panel.y.range[1]],
            Side::Right,
            Ink::Threshold,
        );
        // Points crowd towards the onset, where the curve is vertical.
        let currents =
            spaced([0.0, 1.0], 200).map(|share| onset + (most_current - onset) * share.powi(3));
        let curve =
            [0.0].into_iter().chain(currents).map(|current| [current, cell.firing_rate(current)]);
        panel.line(curve, Ink::Text).dashed().named("formula");
        panel.key("formula");
        panel.dots(self.simulated.iter().copied(), Ink::Voltage).named("simulated");
        panel.key("simulated");
        Picture::new([panel])
            .readout("Threshold current", onset, 3, "nA")
            .readout("Ceiling", ceiling, 0, "Hz")
            .readout("At the largest current", self.simulated.last().map(|point| point[1]), 0, "Hz")
    }
}
