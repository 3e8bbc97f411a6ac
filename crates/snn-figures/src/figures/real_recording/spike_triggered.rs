//! The mean of the sound before a real neuron's spikes.

use snn_core::decoding::receptor::triggered_average;

use crate::kit::headroom;
use crate::kit::locust::{self, HALF, Locust};
use crate::prelude::*;

const LAGS: std::ops::RangeInclusive<isize> = -10..=30;

settings! {
    spikes: usize = slider("Spikes averaged", [1.0, 500.0], 1.0, 500.0).ink(Ink::Estimate),
    start: usize = slider("Excerpt from", [0.0, 4800.0], 20.0, 1000.0).unit("ms").ink(Ink::Time),
}

pub struct SpikeTriggered(Option<Locust>);

impl Figure for SpikeTriggered {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [460, 480],
        "A flickering sound and a receptor’s spikes. Averaged over spikes, the sound has a sharp \
        peak a few milliseconds earlier. With the spikes shifted in time it is flat.",
    );

    fn start(_: &Settings, _: u64) -> Result<Self> {
        Ok(Self(None))
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn wants(&self) -> Vec<String> {
        Locust::wants(&self.0)
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        Locust::read(files).map(|locust| self.0 = Some(locust))
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let Some(locust) = &self.0 else { return locust::loading(view) };
        let [top, bottom] = view.area.rows([0.45, 0.55]);
        let (mut counts, mut left) = (locust.counts[..HALF].to_vec(), settings.spikes as u32);
        // From the end, since the first spikes have no sound before them.
        for count in counts.iter_mut().rev() {
            *count = left.min(*count);
            left -= *count;
        }
        let average = |counts: &[u32]| {
            Vec::from_iter(
                LAGS.rev()
                    .map(|lag| [-lag as f64, triggered_average(&locust.loudness, counts, lag)]),
            )
        };
        let real = average(&counts);
        counts.rotate_left(HALF / 2);
        let most = headroom(real.iter().fold(0.0, |most, point| point[1].abs().max(most)), 1.0);
        let mut panel = Panel::plot(
            bottom,
            Axis::new("time from the spike", "ms", [-30.0, 10.0]),
            Axis::new("mean loudness", "s.d.", [-most, most]),
        );
        panel.upright(0.0, Ink::Text);
        panel.line(average(&counts), Ink::Muted).named("shifted").width(1.3);
        panel.key("spikes shifted");
        let peak = real.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or_default();
        panel.line(real, Ink::Estimate).named("average").width(2.5);
        panel.key("real");
        Picture::new([locust.panel(top, settings.start), panel])
            .readout("Spikes in 10 s", f64::from(locust.counts.iter().sum::<u32>()), 0, "")
            .readout("The peak comes earlier by", -peak[0], 0, "ms")
    }
}
