//! The operations that one network spends on a digit, with spikes and without.

use crate::kit::digits::learners::{Learner, Scores};
use crate::prelude::*;

settings! {
    learner: Learner = choice("Learner", Learner::Sdnn),
}

pub struct OperationCounts(Scores);

impl Figure for OperationCounts {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [330, 330],
        "Bars for a network’s spikes, synaptic additions, updates and multiply-adds on one digit, and \
         one for the multiply-adds of an ordinary network with the same weights.",
    );

    fn start(_: &Settings, _: u64) -> Result<Self> {
        Ok(Self(Scores::default()))
    }

    fn retune(&mut self, _: &Settings) -> Result<bool> {
        Ok(true)
    }

    fn wants(&self) -> Vec<String> {
        Vec::from_iter(self.0.missing())
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        self.0.supply(files)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let cost = self.0.of(settings.learner).map(|score| score.cost).unwrap_or_default();
        let rows = [
            ("spikes", cost.spikes, Ink::Threshold),
            ("synaptic additions", cost.synaptic_operations, Ink::Weight),
            ("updates", cost.updates, Ink::Voltage),
            ("multiply-adds", cost.multiply_adds, Ink::Current),
            ("ordinary network’s multiply-adds", cost.ordinary_multiply_adds, Ink::Muted),
        ];
        let decades = [(1e2, "100"), (1e4, "10,000"), (1e6, "a million")];
        let x = Axis::new("count for one digit", "", [30.0, 2e7]).logarithmic().named(decades);
        let mut panel =
            Panel::plot(view.area, x, Axis::new("kind of work", "", [5.0, 0.0]).hidden());
        for (row, (name, count, ink)) in (0..).map(f64::from).zip(rows) {
            panel.label(
                format!("{name}: {}", format::count(count)),
                [30.0, row + 0.28],
                Side::Right,
                Ink::Text,
            );
            if count > 30.0 {
                panel.line([30.0, count].map(|x| [x, row + 0.72]), ink).width(9.0).named(name);
            }
        }
        let ratio =
            (cost.spikes > 0.0).then(|| cost.synaptic_operations / cost.ordinary_multiply_adds);
        Picture::new([panel]).readout("Additions for each ordinary multiply-add", ratio, 2, "")
    }
}
