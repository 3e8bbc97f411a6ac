//! One pair of spikes and what it does to a weight.

use snn_core::scene::{Connect, Model, Plasticity, Population, Projection, Synapse};
use snn_core::stdp::{SoftBound, exponential_window};
use snn_core::{Network, Scene};

use crate::kit::neuron::CELL;
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const DURATION: f64 = 60.0;
const TIMES: [f64; 2] = [1.0, 59.0];
const CLASSIC_TAU: f64 = 17.0;

settings! {
    pre: f64 = slider("Input spike", TIMES, 0.5, 20.0).symbol("t_pre").unit("ms").ink(Ink::Current),
    post: f64 = slider("Neuron’s spike", TIMES, 0.5, 32.0).symbol("t_post").unit("ms").ink(Ink::Voltage),
    weight: f64 = slider("Weight", [0.0, 1.0], 0.01, 0.5).symbol("w").ink(Ink::Weight),
    a_plus: f64 = slider("Rate of growth", [0.0, 0.4], 0.01, 0.2).symbol("a_+").more(),
    a_minus: f64 = slider("Rate of decay", [-0.4, 0.0], 0.01, -0.15).symbol("a_−").more(),
}

fn rule(settings: &Settings) -> SoftBound {
    SoftBound { a_plus: settings.a_plus, a_minus: settings.a_minus, window: DURATION, w_max: 1.0 }
}

pub struct StdpWindow {
    /// The weight after the pair, as the engine has it.
    learned: f64,
}

impl Figure for StdpWindow {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [420, 620],
        "Two spikes on a time line, above the change of weight against their lag and \
                  against the weight. The rule is a step in the lag and a parabola in the weight.",
    );

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        const DELAY: f64 = 0.1;
        let source = |name, arrival: f64| {
            Population::new(name, 1, Model::SpikeTimes { times: vec![vec![arrival - DELAY]] })
        };
        let link = |from, weight| {
            Projection::new([from, "cell"], Connect::OneToOne {}, Synapse::Delta {}, weight, DELAY)
        };
        let plastic = Projection {
            plasticity: Some(Plasticity::SoftBound(rule(settings))),
            ..link("pre", settings.weight)
        };
        // A strong second input makes the neuron fire when the reader says.
        let populations = vec![
            source("pre", settings.pre),
            source("push", settings.post),
            Population::new("cell", 1, CELL),
        ];
        let mut network = Network::new(Scene::new(
            1,
            populations,
            vec![plastic, link("push", 2.0 * CELL.v_thresh)],
        ))?;
        network.train(DURATION)?;
        Ok(Self { learned: network.connections("pre->cell")?.map(|synapse| synapse.weight).sum() })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            let spike =
                if gesture.origin[1] < 0.5 { &mut settings.pre } else { &mut settings.post };
            *spike = ((gesture.at[0] * 2.0).round() / 2.0).clamp(TIMES[0], TIMES[1]);
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [top, rest] = view.area.rows([150.0, view.area.height() - 150.0]);
        let [left, right] = view.part(rest).split(0.58, 0.52);
        let (rule, w) = (rule(settings), settings.weight);
        let (lag, change) = (settings.post - settings.pre, self.learned - w);
        let most = headroom(rule.a_plus.max(-rule.a_minus) / 4.0, 0.06);
        let height = Axis::new("change of weight Δw", "", [-most, most]);

        let mut window = Panel::plot(
            left,
            Axis::new("lag, post − pre", "ms", [-DURATION, DURATION]),
            height.clone(),
        );
        let [late, in_time] = [false, true].map(|in_time| rule.change(w, in_time));
        let step = [[-DURATION, late], [0.0, late], [0.0, in_time], [DURATION, in_time]];
        window.line(step, Ink::Weight).named("soft-bound rule");
        window.label("soft-bound rule", [DURATION, in_time], Side::Below, Ink::Weight);
        let classic = |lag| exponential_window(lag, in_time, late, CLASSIC_TAU);
        for lags in [[-DURATION, -1e-9], [0.0, DURATION]] {
            window.formula(lags, classic, Ink::Muted).named("classic window");
        }
        window.label("classic window", [-DURATION, 0.0], Side::Above, Ink::Muted);
        window.dots([[lag, change]], Ink::Text).named("this pair").radius(5.0);

        let mut bounds = Panel::plot(right, Axis::new("weight w", "", [0.0, 1.0]), height);
        for (in_time, name, side) in
            [(true, "input in time", Side::Below), (false, "input late", Side::Above)]
        {
            let curve = (0..=100)
                .map(|percent| f64::from(percent) / 100.0)
                .map(|w| [w, rule.change(w, in_time)]);
            bounds.line(curve, Ink::Weight).named(name).opacity(if in_time == (lag >= 0.0) {
                1.0
            } else {
                0.35
            });
            bounds.label(name, [0.5, rule.change(0.5, in_time) * 0.6], side, Ink::Weight);
        }
        bounds.dots([[w, change]], Ink::Text).named("this pair").radius(5.0);

        Picture::new([timeline(top, settings), window, bounds])
            .readout("Lag", lag, 1, "ms")
            .readout("Change Δw", change, 4, "")
            .readout("New weight", self.learned, 4, "")
    }
}

fn timeline(area: Rect, settings: &Settings) -> Panel {
    let rows = Axis::categories("drag either spike", &["pre", "post"]).reversed();
    let mut panel = Panel::plot(area, time_axis(DURATION), rows);
    panel.grip = Some(Grip::Drag);
    panel.rectangle([settings.pre, -0.5], [settings.post, 1.5], Ink::Weight).opacity(0.08);
    for (at, name, ink) in [
        ([settings.pre, 0.0], "input spike", Ink::Current),
        ([settings.post, 1.0], "neuron’s spike", Ink::Voltage),
    ] {
        panel.dots([at], ink).radius(15.0).opacity(0.14);
        panel.ticks([at], ink).named(name).radius(11.0).width(3.0);
    }
    panel
}
