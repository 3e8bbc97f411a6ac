//! Each spike multiplies the belief by its neuron's tuning curve.

use snn_core::StateDecoder;

use crate::kit::filtering::{belief, density, field, place_axis};
use crate::kit::{headroom, highest};
use crate::prelude::*;

const CENTRES: [f64; 5] = [-0.8, -0.4, 0.0, 0.4, 0.8];
const MOST_SPIKES: f64 = 4.0;
const PEAK: f64 = 20.0;

settings! {
    width: f64 = slider("Width of a field", [0.1, 0.6], 0.05, 0.2).unit("m").ink(Ink::Current),
    spikes: Vec<f64> = samples("Spikes", [0.0, MOST_SPIKES], vec![0.0, 0.0, 0.0, 1.0, 0.0]),
}

pub struct OneSpike {
    prior: StateDecoder,
    posterior: StateDecoder,
}

impl Figure for OneSpike {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [420, 440],
        "Five place fields above a belief about the place. A spike turns the broad prior into a \
        narrow posterior under the field of the cell that fired.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        // In so short a bin, silence says nothing.
        let count =
            |cell: usize, place: &[f64]| 1e-9 * field(&[CENTRES[cell]], place, settings.width);
        Ok(Self { prior: belief(count, &[0.0; 5])?, posterior: belief(count, &settings.spikes)? })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        let cell = gesture.nearest(CENTRES.map(|centre| [centre, gesture.at[1]]), f64::INFINITY);
        if let Some(cell) = cell.filter(|_| gesture.phase == Phase::Press) {
            settings.spikes[cell] = (settings.spikes[cell].floor() + 1.0) % (MOST_SPIKES + 1.0);
        }
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![Action::press("Forget the spikes")]
    }

    fn press(&mut self, settings: &mut Settings, _: &str) -> Result<()> {
        settings.spikes.fill(0.0);
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] = view.area.rows([0.4, 0.6]);
        let rate = Axis::new("click a field to fire its cell: rate", "Hz", [0.0, 1.4 * PEAK]);
        let mut fields = Panel::plot(top, place_axis().hidden(), rate);
        fields.grip = Some(Grip::Tap);
        for (cell, (centre, &spikes)) in CENTRES.into_iter().zip(&settings.spikes).enumerate() {
            let curve =
                self.prior.points(0).map(|x| [x, PEAK * field(&[centre], &[x], settings.width)]);
            fields
                .line(curve, Ink::Current)
                .named(format!("cell {}", cell + 1))
                .opacity(if spikes > 0.0 { 1.0 } else { 0.35 });
            let places = (0..spikes as u32).map(|spike| {
                [centre + 0.03 * (f64::from(spike) - (spikes - 1.0) / 2.0), 1.2 * PEAK]
            });
            fields.ticks(places, Ink::Text).named("spike");
        }
        let posterior = density(&self.posterior);
        let mut belief = Panel::plot(
            bottom,
            place_axis(),
            Axis::new("belief", "per m", [0.0, headroom(highest(&posterior), 4.0)]),
        );
        belief.line(density(&self.prior), Ink::Muted).named("prior").dashed();
        belief.key("prior");
        belief.band(posterior.iter().map(|&[x, y]| [x, 0.0, y]), Ink::Estimate);
        belief.line(posterior, Ink::Estimate).named("posterior");
        belief.key("posterior");
        let [mean, variance] = self.posterior.moments().next().unwrap_or_default();
        Picture::new([fields, belief]).readout("Mean", mean, 2, "m").readout(
            "Standard deviation",
            variance.sqrt(),
            2,
            "m",
        )
    }
}
