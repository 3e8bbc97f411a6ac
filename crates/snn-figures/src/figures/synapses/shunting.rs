//! Inhibition that does nothing alone, and still cuts an excitatory potential down.

use snn_core::scene::Synapse;

use crate::kit::neuron::PASSIVE;
use crate::kit::trace::{Stimulus, Trace};
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const DURATION: f64 = 100.0;
const EXCITED_AT: f64 = 45.0;

settings! {
    weight: f64 = slider("Inhibition", [0.0, 100.0], 5.0, 60.0).symbol("g").unit("nS").ink(Ink::Inhibition),
    reversal: f64 = slider("Its reversal", [-85.0, -55.0], 1.0, -65.0).symbol("E").unit("mV").ink(Ink::Threshold),
    lead: f64 = slider("It comes earlier by", [-20.0, 40.0], 1.0, 1.0).unit("ms").ink(Ink::Time),
}

/// Excitation alone, inhibition alone, and both.
pub struct Shunting([Trace; 3]);

impl Figure for Shunting {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 440],
        "Inhibition alone leaves the voltage flat. Together with excitation it gives a far smaller \
         potential than the sum of the two would be.",
    );
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side(&figure.0));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let inhibitory = Synapse::ExpConductance { tau: 10.0, e_rev: settings.reversal };
        let both = [
            Stimulus::new([EXCITED_AT], Synapse::ExpConductance { tau: 3.0, e_rev: 0.0 }, 0.008),
            Stimulus::new([EXCITED_AT - settings.lead], inhibitory, settings.weight / 1e3),
        ];
        let run = |stimuli: &[Stimulus]| Trace::stimulated(PASSIVE, stimuli, DURATION);
        Ok(Self([run(&both[..1])?, run(&both[1..])?, run(&both)?]))
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let ([excited, inhibited, both], rest) = (&self.0, PASSIVE.v_rest);
        let sum = Vec::from_iter(
            excited.points.iter().zip(&inhibited.points).map(|(e, i)| [e[0], e[1] + i[1] - rest]),
        );
        let furthest = |sign: f64| {
            sum.iter()
                .chain(&inhibited.points)
                .map(|point| sign * (point[1] - rest))
                .fold(0.0, f64::max)
        };
        let range = [rest - headroom(furthest(-1.0), 2.0), rest + headroom(furthest(1.0), 10.0)];
        let mut panel =
            Panel::plot(view.area, time_axis(DURATION), Axis::new("voltage", "mV", range));
        let curves = [
            (excited, "excitation alone", Ink::Excitation, 1.4),
            (inhibited, "inhibition alone", Ink::Inhibition, 1.4),
            (both, "both", Ink::Weight, 3.0),
        ];
        for (trace, name, ink, width) in curves {
            panel.line(trace.points.iter().copied(), ink).named(name).width(width);
            panel.key(name);
        }
        panel.line(sum, Ink::Text).dashed().named("their sum");
        panel.key("their sum");
        Picture::new([panel])
            .readout("Peak, excitation alone", excited.highest() - rest, 1, "mV")
            .readout("Peak, both", both.highest() - rest, 1, "mV")
    }
}
