//! The peristimulus time histogram: a rate recovered from many noisy trials.

use snn_core::scene::{Model, Population};
use snn_core::statistics::rms_error;
use snn_core::{Network, Scene};

use crate::kit::{headroom, highest, irregular, population_rate, time_axis};
use crate::prelude::*;

const DURATION: f64 = 600.0;
const MOST_TRIALS: usize = 400;

settings! {
    trials: usize = slider("Trials", [1.0, MOST_TRIALS as f64], 1.0, 40.0).symbol("N"),
    bin: f64 = slider("Bin width", [2.0, 100.0], 2.0, 20.0).symbol("Δ").unit("ms").ink(Ink::Time),
}

/// A sensory neuron's rate in Hz: a sharp answer at 150 ms, and a slow one after it.
fn true_rate(time: f64) -> f64 {
    let bump = |centre: f64, width: f64| libm::exp(-((time - centre) / width).powi(2) / 2.0);
    10.0 + 90.0 * bump(150.0, 14.0) + 35.0 * bump(340.0, 70.0)
}

pub struct Psth(Vec<Vec<f64>>);

impl Figure for Psth {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [470, 470],
        "A raster of trials in which little is plain, above their histogram, which follows the true \
         rate's sharp peak and slow hump.",
    )
    .random();

    fn start(_: &Settings, seed: u64) -> Result<Self> {
        let scene = |time: f64| {
            let model = Model::Poisson { rate: true_rate(time).into() };
            Scene::new(seed, vec![Population::new("trials", MOST_TRIALS as u32, model)], vec![])
        };
        let mut network = Network::new(scene(0.0))?;
        let mut trains = vec![Vec::new(); MOST_TRIALS];
        while network.time() < DURATION {
            network.update(scene(network.time() + 0.5))?;
            network.step(1.0)?.iter().for_each(|(time, trial)| trains[trial as usize].push(time));
        }
        Ok(Self(trains))
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn picture(&self, &Settings { trials, bin }: &Settings, view: &View) -> Picture {
        let [upper, lower] = view.area.rows([0.46, 0.54]);
        let raster =
            irregular::raster_panel(upper, time_axis(DURATION).hidden(), self.0[..trials].iter());
        let bars = population_rate(self.0[..trials].concat(), trials, [0.0, DURATION], bin);
        let times = (0..(bars.len() as f64 * bin) as u32).map(|ms| f64::from(ms) + 0.5);
        let (estimates, truths): (Vec<_>, Vec<_>) =
            times.map(|time| (bars[(time / bin) as usize][1], true_rate(time))).unzip();

        let mut rate = Panel::plot(
            lower,
            time_axis(DURATION),
            Axis::new("rate", "Hz", [0.0, headroom(highest(&bars), 120.0)]),
        );
        rate.bars(bars, bin, Ink::Voltage).named("histogram").opacity(0.55);
        rate.key("histogram");
        rate.formula([0.0, DURATION], true_rate, Ink::Text).named("true rate");
        rate.key("true rate");
        Picture::new([raster, rate]).readout("Error, RMS", rms_error(&estimates, &truths), 1, "Hz")
    }
}
