//! Competing neurons learn noisy patterns.

use snn_core::statistics::histogram;

use crate::kit::pupils::{self, Course, NAMES, Pupils, SHOWING, VOLLEY};
use crate::kit::{Pacer, binned, headroom, highest};
use crate::prelude::*;

const BINS: usize = 20;

settings! {
    noise: f64 = pupils::noise(),
    a_plus: f64 = pupils::learning_rate(),
    competes: bool = toggle("Neurons compete", true),
}

pub struct StdpTraining {
    pupils: Pupils,
    pacer: Pacer,
}

impl Figure for StdpTraining {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 700],
        "Four neurons’ weights, drawn as images, turn from noise into four shapes. Their \
                  histogram splits towards 0 and 1, and the convergence index falls below 0.01.",
    )
    .random()
    .moving(Pace::Job, 5.0, SHOWING, SHOWING);

    fn start(&Settings { noise, a_plus, competes }: &Settings, seed: u64) -> Result<Self> {
        Ok(Self {
            pupils: Pupils::new(Course { noise, a_plus, competes, is_shuffled: false }, seed)?,
            pacer: Pacer::default(),
        })
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, SHOWING) {
            self.pupils.train()?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.pupils.is_trained()
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [top, bottom] = view.area.rows([0.44, 0.56]);
        let [input, weights] = view.part(top).split(0.24, 0.52);
        let [curve, histogram] = view.part(bottom).split(0.56, 0.52);
        let [showings, _] = self.pupils.progress();

        let mut convergence = pupils::convergence_panel(curve, showings);
        convergence.line(self.pupils.convergence.iter().copied(), Ink::Weight).named("C");
        let panels = [
            self.input(input),
            self.pupils.weights_panel(weights, "learned weights"),
            convergence,
            self.histogram(histogram),
        ];
        Picture::new(panels)
            .readout("Patterns shown", showings, 0, "")
            .readout("Convergence index C", self.pupils.shown_index(), 4, "")
            .readout(
                "Last winner: neuron",
                self.pupils.last.winner.map(|neuron| neuron as f64 + 1.0),
                0,
                "",
            )
    }
}

impl StdpTraining {
    fn input(&self, area: Rect) -> Panel {
        let mut panel = Panel::diagram(area.inset(8.0), [1.2, 1.56]);
        let last = &self.pupils.last;
        let earliness =
            last.times.iter().map(|time| time.map_or(0.0, |time| (1.0 - time / VOLLEY) as f32));
        let caption = format!("{}, with noise", NAMES[last.pattern]);
        pupils::tile(&mut panel, 0.1, earliness.collect(), &caption, Ink::Current)
            .named("earliness");
        panel.label("input: orange is early", [0.6, 1.28], Side::Above, Ink::Text);
        panel
    }

    fn histogram(&self, area: Rect) -> Panel {
        let width = 1.0 / BINS as f64;
        let weights = self.pupils.weights().concat().into_iter().map(f64::from);
        let bars = binned(histogram(weights, width, BINS), 0.0, width);
        let top = headroom(highest(&bars), 260.0);
        let mut panel = Panel::plot(
            area,
            Axis::new("weight w", "", [0.0, 1.0]),
            Axis::new("synapses", "", [0.0, top]),
        );
        panel.bars(bars, width, Ink::Weight).named("synapses");
        panel
    }
}
