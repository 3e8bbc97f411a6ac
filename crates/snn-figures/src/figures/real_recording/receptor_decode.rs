//! The held-out sound, decoded from real spikes, from shuffled ones, and by a linear filter.

use snn_core::StateDecoder;
use snn_core::decoding::receptor::{MEMORY, Receptor, linear_estimate};
use snn_core::random::Stream;
use snn_core::statistics::correlation;
use snn_core::synapse::Estimate;

use crate::kit::Pacer;
use crate::kit::filtering::Particles;
use crate::kit::locust::{self, EXCERPT, HALF, Locust};
use crate::prelude::*;

const ROUND: usize = 10;
const NAMES: [&str; 3] = ["particles", "linear", "shuffled"];

settings! {
    lag: usize = slider("Look-ahead", [0.0, MEMORY as f64], 1.0, MEMORY as f64).unit("ms").ink(Ink::Time),
    particles: usize = slider("Particles", [100.0, 10_000.0], 100.0, 10_000.0).symbol("M").ink(Ink::Estimate),
    filter: Particles = choice("Filter", Particles::Bootstrap),
}

struct Reading {
    counts: Vec<u32>,
    decoder: StateDecoder,
    estimate: Estimate,
}

struct Decoding {
    locust: Locust,
    /// Of the real spikes, and of the shuffled ones.
    readings: [Reading; 2],
    linear: Vec<f64>,
}

pub struct ReceptorDecode {
    filter: snn_core::decoding::Filter,
    lag: usize,
    decoding: Option<Decoding>,
    pacer: Pacer,
}

impl Figure for ReceptorDecode {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [470, 490],
        "The decoded sound follows the peaks of the real one. Its correlation is about that of \
        a linear filter, and with shuffled spikes it is near zero.",
    )
    .random()
    .moving(Pace::Job, 0.5, ROUND as f64, 0.0);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        Ok(Self {
            filter: settings.filter.filter(settings.particles, seed),
            lag: settings.lag,
            decoding: None,
            pacer: Pacer::default(),
        })
    }

    fn wants(&self) -> Vec<String> {
        Locust::wants(&self.decoding)
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        let locust = Locust::read(files)?;
        let (known, counts) = (&locust.loudness[..HALF], &locust.counts);
        let model = Receptor::fit(known, &counts[..HALF], true)?.state_model(known, self.lag)?;
        // Shuffling the intervals keeps the rate and the refractoriness.
        let mut intervals = Vec::from_iter(counts[HALF..].split_inclusive(|&count| count > 0));
        Stream::new(self.filter.seed, &["shuffle"]).shuffle(&mut intervals);
        let reading = |counts| {
            StateDecoder::of(model.clone(), self.filter).map(|decoder| Reading {
                counts,
                decoder,
                estimate: Estimate::default(),
            })
        };
        let readings = [reading(counts[HALF..].into())?, reading(intervals.concat())?];
        let linear = linear_estimate(known, counts, self.lag)?;
        self.decoding.insert(Decoding { locust, readings, linear }).decode(EXCERPT + MEMORY)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        let bins = ROUND * self.pacer.due(ms, ROUND as f64);
        self.decoding.iter_mut().try_for_each(|decoding| decoding.decode(bins))
    }

    fn is_finished(&self) -> bool {
        self.decoding
            .as_ref()
            .is_some_and(|decoding| decoding.readings[0].estimate.mean.len() == HALF)
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let Some(Decoding { locust, readings: [real, shuffled], linear }) = &self.decoding else {
            return locust::loading(view);
        };
        let [top, bottom] = view.area.rows([0.6, 0.4]);
        let (mean, variance) =
            (&real.estimate.mean[self.lag..], &real.estimate.variance[self.lag..]);
        let first = mean.len() - EXCERPT;
        let mut sound = locust.panel(top, HALF + first);
        let shown = || {
            (first..mean.len())
                .map(|bin| ((HALF + bin) as f64 + 0.5, mean[bin], variance[bin].sqrt()))
        };
        sound
            .band(
                shown().map(|(time, mean, spread)| [time, mean - spread, mean + spread]),
                Ink::Estimate,
            )
            .named("decoded ± s.d.");
        sound.line(shown().map(|(time, mean, _)| [time, mean]), Ink::Estimate).named("decoded");
        sound.key("decoded");

        let truth = &locust.loudness[HALF..][..mean.len()];
        let scores = [mean, &linear[HALF..], &shuffled.estimate.mean[self.lag..]]
            .map(|estimate| correlation(estimate, truth));
        let mut bars = Panel::plot(
            bottom,
            Axis::categories("decoder", &NAMES),
            Axis::new("correlation r so far", "", [-0.2, 0.7]),
        );
        let mut picture = Picture::default();
        for (at, ink) in [Ink::Estimate, Ink::Time, Ink::Muted].into_iter().enumerate() {
            bars.bars([[at as f64, scores[at]]], 0.5, ink).named(NAMES[at]);
            picture = picture.readout(&format!("r, {}", NAMES[at]), scores[at], 3, "");
        }
        picture.panels = vec![sound, bars];
        picture
    }
}

impl Decoding {
    fn decode(&mut self, bins: usize) -> Result<()> {
        for Reading { counts, decoder, estimate } in &mut self.readings {
            let done = estimate.mean.len();
            estimate.append(decoder.decode(&counts[done..HALF.min(done + bins)])?);
        }
        Ok(())
    }
}
