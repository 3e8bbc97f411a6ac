//! One spike's current, and the postsynaptic potential that it causes.

use snn_core::scene::{Lif, Synapse};

use crate::kit::neuron::{self, PASSIVE};
use crate::kit::trace::{Stimulus, Trace, current_panel};
use crate::kit::{headroom, highest, spaced, time_axis};
use crate::prelude::*;

const DURATION: f64 = 60.0;
const ARRIVAL: f64 = 5.0;

settings! {
    decay: f64 = slider("Synapse’s decay", [0.5, 20.0], 0.5, 3.0).symbol("τ_s").unit("ms").ink(Ink::Current),
    tau: f64 = neuron::time_constant([2.0, 40.0]),
    charge: f64 = slider("Charge", [0.05, 0.5], 0.05, 0.3).symbol("Q").unit("pC").ink(Ink::Weight),
}

pub struct Epsp {
    cell: Lif,
    /// Through a current that decays, and through an instant one.
    traces: [Trace; 2],
}

impl Figure for Epsp {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [420, 440],
        "A current jumps up and decays. The voltage that it causes rises, peaks and decays more \
         slowly, and peaks lower than if the same charge had come at once.",
    );
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side(&figure.traces));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let cell = Lif { tau_m: settings.tau, ..PASSIVE };
        let run = |synapse, weight| {
            Trace::stimulated(cell, &[Stimulus::new([ARRIVAL], synapse, weight)], DURATION)
        };
        let decaying =
            run(Synapse::ExpCurrent { tau: settings.decay }, settings.charge / settings.decay)?;
        Ok(Self { cell, traces: [decaying, run(Synapse::Delta {}, settings.charge / cell.cm)?] })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.32, 0.68]);
        let (peak, rest) = (settings.charge / settings.decay, self.cell.v_rest);
        let decay = spaced([0.0, DURATION - ARRIVAL], 400)
            .map(|s| [ARRIVAL + s, peak * (-s / settings.decay).exp()]);
        let outline = Vec::from_iter([[0.0, 0.0], [ARRIVAL, 0.0]].into_iter().chain(decay));
        let mut current = current_panel(
            upper,
            time_axis(DURATION).hidden(),
            &outline,
            headroom(highest(&outline), 0.12),
        );
        current.y.quantity = "synaptic current".into();

        let top = rest + headroom(settings.charge / self.cell.cm, 3.2);
        let mut voltage =
            Panel::plot(lower, time_axis(DURATION), Axis::new("voltage", "mV", [rest, top]));
        let [decaying, instant] = &self.traces;
        voltage.line(instant.points.iter().copied(), Ink::Muted).named("all at once").width(1.0);
        voltage.key("all at once");
        voltage
            .line(decaying.points.iter().copied(), Ink::Voltage)
            .named("simulated")
            .width(4.0)
            .opacity(0.55);
        voltage.key("simulated");
        let formula = |time: f64| {
            rest + peak * self.cell.postsynaptic_potential(settings.decay, time - ARRIVAL)
        };
        voltage.formula([ARRIVAL, DURATION], formula, Ink::Text).named("formula");
        voltage.key("formula");

        let summit = decaying.points.iter().find(|point| point[1] == decaying.highest());
        Picture::new([current, voltage])
            .readout("Peak above rest", decaying.highest() - rest, 2, "mV")
            .readout("Time to the peak", summit.map(|point| point[0] - ARRIVAL), 1, "ms")
    }
}
