//! Visible neurons learn the reader's song, with one synapse's update taken apart.

use snn_core::random::Stream;
use snn_core::sequence::{Moment, SequenceOptions};

use crate::kit::practice::ROUND;
use crate::kit::song::{self, PITCHES, Studio};
use crate::kit::{headroom, numbered_heat};
use crate::prelude::*;

const NEURONS: usize = PITCHES.len();
const WEIGHTS_PANEL: usize = 1;

settings! {
    eta: f64 = slider("Learning rate", [0.01, 1.0], 0.01, 0.3).symbol("η").ink(Ink::Weight),
    lambda: f64 = slider("Trace", [0.0, 0.9], 0.05, 0.0).symbol("λ").ink(Ink::Time),
    notes: Vec<f64> = song::notes("CEGAFDg..."),
    from: usize = slider("Watched source", [0.0, 6.0], 1.0, 3.0).hidden(),
    to: usize = slider("Watched target", [0.0, 6.0], 1.0, 5.0).hidden(),
}

pub struct TeachSong {
    studio: Studio,
    /// All that the training depends on.
    course: (f64, f64, Vec<f64>),
}

impl Figure for TeachSong {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [520, 930],
        "A recalled song turns from noise into its target. Weights grow from each note to the \
        next, the surprise falls, and the error that drives one synapse dies away.",
    )
    .random()
    .moving(Pace::Job, 0.5, ROUND, ROUND);

    fn start(&Settings { eta, lambda, ref notes, .. }: &Settings, seed: u64) -> Result<Self> {
        let options = SequenceOptions {
            hidden: 0,
            seed,
            lambda,
            eta_visible: Some(eta),
            ..Default::default()
        };
        Ok(Self {
            studio: Studio::new(notes, options, 10_000)?,
            course: (eta, lambda, notes.clone()),
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        Ok(self.course == (settings.eta, settings.lambda, settings.notes.clone()))
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        self.studio.advance(ms)
    }

    fn is_finished(&self) -> bool {
        self.studio.practice.is_finished()
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        match (gesture.phase, gesture.panel) {
            (Phase::Press, WEIGHTS_PANEL) => {
                [settings.from, settings.to] =
                    gesture.at.map(|place| (place.round() as usize).min(NEURONS - 1));
            }
            (Phase::Press, _) => song::toggle_note(&mut settings.notes, gesture),
            _ => {}
        }
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        song::ACTIONS.into()
    }

    fn press(&mut self, _: &mut Settings, _: &str) -> Result<()> {
        self.studio.recall()
    }

    fn sound(&self, _: &Settings, label: &str) -> Sound {
        self.studio.sound(label)
    }

    fn picture(&self, &Settings { from, to, eta, .. }: &Settings, view: &View) -> Picture {
        let [left, right] = view.split(0.55, 0.53);
        let [roll, first, second, third] = left.rows([0.42, 0.155, 0.175, 0.25]);
        let [weights, curve] = right.rows([0.58, 0.42]);
        let (learner, time) = (&self.studio.practice.learner, self.studio.time_axis());
        let moments =
            learner.watch(self.studio.song(), &mut Stream::new(0, &[])).unwrap_or_default();
        let factor =
            |area, time, title: String, lowest: f64, ink, value: &dyn Fn(&Moment) -> f64| {
                let bars = Vec::from_iter(
                    (1..).map(f64::from).zip(moments.iter().map(value)).map(Point::from),
                );
                let most = bars.iter().fold(1e-3, |most, bar| bar[1].abs().max(most));
                let top =
                    if most > 0.1 { headroom(most, 1.0) } else { libm::exp10(most.log10().ceil()) };
                let ends = [lowest * top, top].map(|end| (end, format::brief(end, 2)));
                let mut panel =
                    Panel::plot(area, time, Axis::new(&title, "", [lowest * top, top]).named(ends));
                panel.level(0.0, Ink::Muted);
                panel.bars(bars, 0.6, ink).named(title);
                panel
            };
        let product = |moment: &Moment| moment.traces[from] * moment.errors[to];
        let (source, target) = (PITCHES[from], PITCHES[to]);
        let picture = Picture::new([
            self.studio.roll(roll, time.hidden()),
            weight_map(weights, &learner.weights(), [from as f64, to as f64]),
            factor(
                first,
                time.hidden(),
                format!("trace z of {source}"),
                0.0,
                Ink::Current,
                &|moment| moment.traces[from],
            ),
            factor(
                second,
                time.hidden(),
                format!("× error x − p of {target}"),
                -1.0,
                Ink::Estimate,
                &|moment| moment.errors[to],
            ),
            factor(
                third,
                time,
                format!("= push on {source} → {target}"),
                -1.0,
                Ink::Weight,
                &product,
            ),
            self.studio.curve(curve),
        ]);
        let step = eta * moments.iter().map(product).sum::<f64>();
        self.studio.with_readouts(picture).readout("Its next change", step, 4, "")
    }
}

fn weight_map(area: Rect, weights: &[f64], [x, y]: Point) -> Panel {
    let sources = Axis::categories("from (b: bias)", &[&PITCHES[..], &["b"]].concat());
    let mut panel = Panel::plot(area, sources, Axis::categories("weight onto", &PITCHES));
    panel.grip = Some(Grip::Tap);
    let grid = |full| {
        Grid::counting(
            NEURONS + 1,
            weights.iter().map(|&weight| weight as f32).collect(),
            [0.0, full],
            "",
        )
    };
    numbered_heat(&mut panel, grid(12.0), weights.len(), 0, Ink::Excitation).named("weight");
    panel.heat(grid(-12.0), Ink::Inhibition).opacity(0.45);
    let outline = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
    panel.line(outline.map(|[dx, dy]| [x + dx, y + dy]), Ink::Weight);
    panel
}
