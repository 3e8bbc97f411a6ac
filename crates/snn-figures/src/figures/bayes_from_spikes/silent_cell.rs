//! A cell that stays silent digs a hole in the belief.

use crate::kit::filtering::{belief, density, field, place_axis};
use crate::prelude::*;

const WIDTH: f64 = 0.25;

settings! {
    wait: f64 = slider("Silence", [0.0, 500.0], 10.0, 150.0).symbol("T").unit("ms").ink(Ink::Time),
    peak: f64 = slider("Peak rate", [1.0, 40.0], 1.0, 20.0).unit("Hz").ink(Ink::Current),
    centre: f64 = slider("Middle of the field", [-1.0, 1.0], 0.05, 0.0).unit("m"),
}

pub struct SilentCell {
    prior: Vec<Point>,
    posterior: Vec<Point>,
    mean: f64,
}

fn rate(settings: &Settings, place: &[f64]) -> f64 {
    settings.peak * field(&[settings.centre], place, WIDTH)
}

impl Figure for SilentCell {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 420],
        "One place field above a belief about the place. After a silence the belief has a hole \
        where the field is, and a peak on each side.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let after = |ms: f64| belief(|_, place| rate(settings, place) * ms / 1e3 + 1e-12, &[0.0]);
        let posterior = after(settings.wait)?;
        let [mean, _] = posterior.moments().next().unwrap_or_default();
        Ok(Self { prior: density(&after(0.0)?), posterior: density(&posterior), mean })
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, bottom] = view.area.rows([0.34, 0.66]);
        let mut tuning = Panel::plot(
            top,
            place_axis().hidden(),
            Axis::new("the cell’s rate", "Hz", [0.0, 42.0]),
        );
        tuning
            .line(self.prior.iter().map(|&[x, _]| [x, rate(settings, &[x])]), Ink::Current)
            .named("rate");
        let mut belief =
            Panel::plot(bottom, place_axis(), Axis::new("belief", "per m", [0.0, 2.0]));
        belief.line(self.prior.iter().copied(), Ink::Muted).named("prior").dashed();
        belief.key("prior");
        belief.band(self.posterior.iter().map(|&[x, y]| [x, 0.0, y]), Ink::Estimate);
        belief.line(self.posterior.iter().copied(), Ink::Estimate).named("posterior");
        belief.key("after the silence");
        belief.upright(self.mean, Ink::Text);
        belief.label("mean", [self.mean, 1.8], Side::Right, Ink::Text);
        Picture::new([tuning, belief])
            .readout("Spikes due at the peak", settings.peak * settings.wait / 1e3, 1, "")
            .readout("Mean", self.mean, 2, "m")
    }
}
