//! One drawing goes to all seven.

use snn_core::digits::{Cost, best};

use crate::kit::digits::learners::{Learner, Models};
use crate::kit::digits::{pad, report};
use crate::prelude::*;

settings! {
    strokes: Vec<f64> = pad::strokes(&pad::THREE),
}

#[derive(Default)]
pub struct SevenReaders {
    models: Models,
    strokes: Vec<f64>,
    /// Each one's scores, and the spikes that they took.
    readings: Vec<(Vec<f32>, f64)>,
}

impl Figure for SevenReaders {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [380, 700],
        "A pad to draw a digit on, and for each of the seven networks its answer, its score for every \
         digit, and the spikes that it used.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        Ok(Self { strokes: settings.strokes.clone(), ..Self::default() })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.strokes.clone_from(&settings.strokes);
        self.read().map(|()| true)
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        pad::draw(&mut settings.strokes, gesture);
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![Action::press("Clear")]
    }

    fn press(&mut self, settings: &mut Settings, _: &str) -> Result<()> {
        settings.strokes.clear();
        Ok(())
    }

    fn wants(&self) -> Vec<String> {
        Learner::all().filter_map(|learner| self.models.missing(learner)).collect()
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.models.supply(files)?;
        self.read()
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [pad, area] = view.split(0.38, 0.42);
        let y = Axis::new("score, from lowest to highest", "", [7.0, 0.0]).hidden();
        let mut panel = Panel::plot(area, report::label_axis("digit", &Vec::from_iter(0..10)), y);
        let mut votes = [0.0; 10];
        for (row, learner) in Learner::all().enumerate() {
            let (top, mut text) = (row as f64, learner.name().to_owned());
            if let Some((scores, spikes)) = self.readings.get(row) {
                let (answer, lowest) =
                    (best(scores), scores.iter().copied().fold(f32::MAX, f32::min));
                let span = (scores[answer] - lowest).max(1e-6);
                let values = scores.iter().map(|score| ((score - lowest) / span).powi(2)).collect();
                let corners = [[-0.5, top + 0.52], [9.5, top + 0.94]];
                let grid = Grid { corners, ..Grid::counting(10, values, [0.0, 1.0], "") };
                panel.heat(grid, Ink::Estimate).named(learner.name());
                text = format!("{text}: {answer}, from {} spikes", format::count(*spikes));
                votes[answer] += 1.0;
            }
            panel.label(text, [-0.5, top + 0.27], Side::Right, Ink::Text);
        }
        let majority = (!self.readings.is_empty()).then(|| best(&votes));
        Picture::new(
            pad::panels(pad, "draw a digit here", &settings.strokes).into_iter().chain([panel]),
        )
        .readout("Most say", majority.map(|digit| digit as f64), 0, "")
        .readout("Agreeing, of 7", majority.map(|digit| f64::from(votes[digit])), 0, "")
    }
}

impl SevenReaders {
    fn read(&mut self) -> Result<()> {
        let image = pad::image(&self.strokes)?;
        self.readings.clear();
        for model in self.models.0.iter_mut().flatten().filter(|_| !self.strokes.is_empty()) {
            let mut cost = Cost::default();
            self.readings.push((model.scores(&image, &mut cost), cost.spikes));
        }
        Ok(())
    }
}
