//! One train through a depressing synapse and through a facilitating one.

use snn_core::scene::Synapse;
use snn_core::short_term::{Fatigue, TsodyksMarkram};

use crate::kit::neuron::PASSIVE;
use crate::kit::trace::{Stimulus, Trace};
use crate::kit::{headroom, time_axis};
use crate::prelude::*;

const DURATION: f64 = 1000.0;
/// The train lasts until here. One more spike tests the recovery.
const TRAIN_END: f64 = 420.0;
const TEST: f64 = 920.0;

settings! {
    rate: f64 = slider("Rate of the train", [5.0, 100.0], 5.0, 20.0).symbol("r").unit("Hz").ink(Ink::Current),
    share: f64 = slider("Depressing: share", [0.1, 0.9], 0.05, 0.5).symbol("U").ink(Ink::Weight),
    refill: f64 = slider("Depressing: refill", [20.0, 800.0], 20.0, 400.0).symbol("τ_D").unit("ms").ink(Ink::Time),
    priming: f64 = slider("Facilitating: memory", [20.0, 1000.0], 20.0, 500.0).symbol("τ_F").unit("ms").ink(Ink::Time),
}

struct Response {
    trace: Trace,
    /// The store and the share against time.
    state: [Vec<Point>; 2],
    releases: Vec<f64>,
}

fn respond(model: TsodyksMarkram, arrivals: &[f64]) -> Result<Response> {
    let stimulus = Stimulus::new(arrivals.iter().copied(), Synapse::ExpCurrent { tau: 3.0 }, 0.4);
    let trace =
        Trace::stimulated(PASSIVE, &[Stimulus { short_term: Some(model), ..stimulus }], DURATION)?;
    let mut response = Response { trace, state: Default::default(), releases: Vec::new() };
    let (mut fatigue, mut coming) = (Fatigue::default(), arrivals.iter().peekable());
    for time in (0..=DURATION as u32).map(f64::from) {
        fatigue = model.rested(fatigue, 1.0);
        if coming.next_if(|&&arrival| arrival <= time).is_some() {
            response.releases.push(model.release(&mut fatigue));
        }
        response
            .state
            .iter_mut()
            .zip(model.store_and_share(model.rested(fatigue, 0.0)))
            .for_each(|(curve, value)| curve.push([time, value]));
    }
    Ok(response)
}

pub struct ShortTerm([Response; 2]);

impl Figure for ShortTerm {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [440, 720],
        "Through the depressing synapse each potential is smaller than the last, as its store runs \
         down. Through the facilitating one each is larger, as its share of release builds up.",
    );
    const SCENE: Option<fn(&Self) -> Scene> =
        Some(|figure| Trace::side_by_side(figure.0.iter().map(|one| &one.trace)));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let train = (0..).map(|spike| (20.0 + f64::from(spike) * 1e3 / settings.rate).round());
        let arrivals: Vec<f64> =
            train.take_while(|&time| time <= TRAIN_END).chain([TEST]).collect();
        let depressing =
            TsodyksMarkram { u: settings.share, tau_rec: settings.refill, tau_facil: 0.0 };
        let facilitating = TsodyksMarkram { u: 0.1, tau_rec: 40.0, tau_facil: settings.priming };
        Ok(Self([respond(depressing, &arrivals)?, respond(facilitating, &arrivals)?]))
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let mut picture = Picture::default();
        let rest = PASSIVE.v_rest;
        let top = rest
            + headroom(
                self.0.iter().map(|one| one.trace.highest() - rest).fold(0.0, f64::max),
                4.0,
            );
        for ((area, response), name) in
            view.split(0.5, 0.5).into_iter().zip(&self.0).zip(["Depressing", "Facilitating"])
        {
            let [upper, lower] = area.rows([0.5, 0.5]);
            let mut voltage = Panel::plot(
                upper,
                time_axis(DURATION).hidden(),
                Axis::new(&format!("{name}: voltage"), "mV", [rest, top]),
            );
            voltage
                .line(response.trace.points.iter().copied(), Ink::Voltage)
                .named(name)
                .width(1.5);
            let mut state =
                Panel::plot(lower, time_axis(DURATION), Axis::new("state", "", [0.0, 1.0]));
            for ((key, ink, width), curve) in
                [("store x", Ink::Time, 2.2), ("share y", Ink::Weight, 1.2)]
                    .into_iter()
                    .zip(&response.state)
            {
                state.line(curve.iter().copied(), ink).named(format!("{name}, {key}")).width(width);
                state.key(key);
            }
            picture.panels.extend([voltage, state]);
            let releases = &response.releases;
            picture = picture
                .readout(&format!("{name}, 2nd / 1st"), releases[1] / releases[0], 2, "")
                .readout(
                    &format!("{name}, last / 1st"),
                    releases[releases.len() - 2] / releases[0],
                    2,
                    "",
                );
        }
        picture
    }
}
