//! A generalised linear model of the receptor, checked on held-out time.

use snn_core::decoding::receptor::{Receptor, rescaled_intervals};
use snn_core::random::Stream;

use crate::kit::locust::{self, HALF, Locust};
use crate::prelude::*;

settings! {
    history: bool = toggle("History filter", true).ink(Ink::Threshold),
    start: usize = slider("Excerpt from", [5000.0, 9800.0], 20.0, 6000.0).unit("ms").ink(Ink::Time),
}

struct Fit {
    receptor: Receptor,
    /// In Hz.
    rates: Vec<f64>,
    /// Each held-out interval's chance under the model, against its rank.
    quantiles: Vec<Point>,
}

pub struct ReceptorModel {
    seed: u64,
    /// Without the history filter, and with it.
    fits: Option<(Locust, [Fit; 2])>,
}

impl Figure for ReceptorModel {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [620, 900],
        "The fitted filters of sound and of history, the rate that they predict for held-out \
        spikes, and a check of the intervals, which lies nearer the diagonal with history.",
    )
    .random();

    fn start(_: &Settings, seed: u64) -> Result<Self> {
        Ok(Self { seed, fits: None })
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn wants(&self) -> Vec<String> {
        Locust::wants(&self.fits)
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        let locust = Locust::read(files)?;
        let fit = |has_history| -> Result<Fit> {
            let receptor =
                Receptor::fit(&locust.loudness[..HALF], &locust.counts[..HALF], has_history)?;
            let expected = receptor.expected(&locust.loudness, &locust.counts);
            let chances = rescaled_intervals(
                &expected[HALF..],
                &locust.counts[HALF..],
                &mut Stream::new(self.seed, &[]),
            );
            let quantiles = chances
                .iter()
                .enumerate()
                .map(|(rank, &chance)| [(rank as f64 + 0.5) / chances.len() as f64, chance])
                .collect();
            Ok(Fit {
                receptor,
                rates: expected.iter().map(|count| count * 1e3).collect(),
                quantiles,
            })
        };
        let fits = [fit(false)?, fit(true)?];
        self.fits = Some((locust, fits));
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let Some((locust, fits)) = &self.fits else { return locust::loading(view) };
        let [top, bottom] =
            view.area.rows(if view.is_narrow() { [0.22, 0.78] } else { [0.34, 0.66] });
        let [left, right] = view.part(bottom).split(0.48, 0.55);
        let [upper, lower] = left.rows([0.5, 0.5]);
        let Fit { receptor, rates, .. } = &fits[usize::from(settings.history)];

        let mut rate = Panel::plot(
            top,
            locust::time_axis(settings.start),
            Axis::new("predicted rate, held out", "Hz", [0.0, 1200.0]),
        );
        rate.line(locust::excerpt(rates, settings.start), Ink::Current).named("rate").width(1.3);
        rate.ticks(locust.spikes(settings.start, 1100.0), Ink::Text).named("spike").width(1.5);
        let mut sound = Panel::plot(
            upper,
            Axis::new("time since the sound", "ms", [0.0, 19.0]),
            Axis::new("stimulus filter k", "", [-1.0, 1.0]),
        );
        sound
            .line(
                (0..)
                    .map(f64::from)
                    .zip(receptor.stimulus_filter().iter().copied())
                    .map(Point::from),
                Ink::Weight,
            )
            .named("k");
        let mut past = Panel::plot(
            lower,
            Axis::new("time since a spike", "ms", [0.0, 30.0]),
            Axis::new("factor on the rate, exp h", "", [0.0, 1.5]),
        );
        past.line(
            (1..=30).map(f64::from).map(|lag| [lag, libm::exp(receptor.history_filter(lag))]),
            Ink::Threshold,
        )
        .named("exp h");

        let mut check = Panel::plot(
            right,
            Axis::new("an interval’s rank", "", [0.0, 1.0]),
            Axis::new("its chance under the model", "", [0.0, 1.0]),
        );
        // Kolmogorov and Smirnov's 95% bound.
        let allowed = 1.36 / (fits[0].quantiles.len() as f64).sqrt();
        check.band([0.0, 1.0].map(|rank| [rank, rank - allowed, rank + allowed]), Ink::Muted);
        let mut picture = Picture::default();
        for (fit, (name, ink)) in
            fits.iter().zip([("without history", Ink::Muted), ("with history", Ink::Threshold)])
        {
            check.line(fit.quantiles.iter().copied(), ink).named(name);
            check.key(name);
            let gap = fit
                .quantiles
                .iter()
                .fold(0.0, |most, [rank, chance]| (rank - chance).abs().max(most));
            picture = picture.readout(&format!("Gap {name}"), gap, 2, "");
        }
        picture.panels = vec![rate, sound, past, check];
        picture.readout("Gap allowed by chance", allowed, 2, "")
    }
}
