//! How much spike counts vary, for three kinds of train.

use snn_core::statistics::{fano_factor, histogram, mean_and_deviation, poisson_probability};
use snn_core::synapse::{PresynapticNeuron, SynapseModel};

use crate::kit::{headroom, highest, irregular};
use crate::prelude::*;

const DURATION: f64 = 400_000.0;
const RATE: f64 = 20.0;
const DEAD_TIME: f64 = 20.0;
const WINDOWS: [f64; 9] = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];

choices!(Process {
    Poisson = "Poisson",
    Refractory = "with a dead time of 20 ms",
    Drifting = "with a drifting rate",
});

settings! {
    process: Process = choice("Train", Process::Poisson),
    window: f64 = slider("Counting window", [20.0, 1000.0], 20.0, 200.0).symbol("T").unit("ms").ink(Ink::Time),
}

pub struct FanoFactor {
    trains: [Vec<f64>; 3],
    curves: [Vec<Point>; 3],
}

fn counts(train: &[f64], window: f64) -> Vec<f64> {
    histogram(train.iter().copied(), window, (DURATION / window) as usize)
}

impl Figure for FanoFactor {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [400, 620],
        "A histogram of spike counts beside the Poisson distribution, and the Fano factor against the \
         window: flat at 1 for Poisson, falling with a dead time, and rising with a drifting rate.",
    )
    .random();

    fn start(_: &Settings, seed: u64) -> Result<Self> {
        const PIECES: usize = 16;
        let steady = |dead| -> Result<Vec<f64>> {
            let length = DURATION / PIECES as f64;
            let pieces = irregular::with_dead_time(RATE, dead, PIECES, length, seed)?;
            Ok((0..)
                .zip(pieces)
                .flat_map(|(piece, train)| {
                    train.into_iter().map(move |time| time + f64::from(piece) * length)
                })
                .collect())
        };
        let model = SynapseModel { beta: 0.6, ..SynapseModel::default() };
        let model = SynapseModel { rate: model.rate * RATE / model.mean_rate(), ..model };
        let bins = PresynapticNeuron::new(model, seed)?.record(DURATION as usize).counts;
        let drifting =
            (1..).zip(bins).flat_map(|(bin, count)| (0..count).map(move |_| f64::from(bin)));

        let trains = [steady(0.0)?, steady(DEAD_TIME)?, drifting.collect()];
        let curve = |train: &Vec<f64>| {
            WINDOWS.iter().filter_map(|&ms| Some([ms, fano_factor(&counts(train, ms))?])).collect()
        };
        Ok(Self { curves: trains.each_ref().map(curve), trains })
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.5, 0.5);
        let counts = counts(&self.trains[settings.process as usize], settings.window);
        let (mean, _) = mean_and_deviation(&counts).unwrap_or((1.0, 0.0));
        let most = (mean + 5.0 * mean.sqrt() + 2.0).ceil() as usize;
        let tallies = histogram(counts.iter().map(|count| count + 0.5), 1.0, most);
        let bars = Vec::from_iter(
            (0..)
                .zip(tallies)
                .map(|(count, tally)| [f64::from(count), 100.0 * tally / counts.len() as f64]),
        );
        let poisson = Vec::from_iter(
            bars.iter().map(|bar| [bar[0], 100.0 * poisson_probability(bar[0], mean)]),
        );
        let height =
            Axis::new("windows", "%", [0.0, headroom(highest(&bars).max(highest(&poisson)), 16.0)]);
        let mut shares = Panel::plot(left, Axis::counting("spikes in a window", most), height);
        shares.bars(bars, 1.0, Ink::Voltage).named("measured").opacity(0.55);
        shares.key("measured");
        shares.rings(poisson, Ink::Text).named("Poisson’s formula").radius(2.5);
        shares.key("Poisson’s formula");

        let windows = Axis::new("window", "ms", [2.0, 1000.0]).logarithmic().named([
            (10.0, "10"),
            (100.0, "100"),
            (1000.0, "1000"),
        ]);
        let mut fano = Panel::plot(right, windows, Axis::new("Fano factor", "", [0.0, 3.0]));
        fano.upright(settings.window, Ink::Time);
        for (index, (name, curve)) in
            ["Poisson", "dead time", "drifting"].into_iter().zip(&self.curves).enumerate()
        {
            let (ink, width) = if index == settings.process as usize {
                (Ink::Voltage, 2.6)
            } else {
                (Ink::Muted, 1.0)
            };
            fano.line(curve.iter().copied(), ink).named(name).width(width);
            fano.label(name, curve[7], Side::Above, ink);
        }
        Picture::new([shares, fano]).readout("Mean count", mean, 2, "").readout(
            "Fano factor",
            fano_factor(&counts),
            2,
            "",
        )
    }
}
