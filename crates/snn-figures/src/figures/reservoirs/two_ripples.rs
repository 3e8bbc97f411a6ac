//! Two inputs that differ for a moment ripple through the same network.

use snn_core::Network;
use snn_core::random::Stream;
use snn_core::reservoir::Liquid;
use snn_core::scene::{Connect, Model, Population, Projection, Synapse};

use crate::kit::{headroom, highest, time_axis};
use crate::prelude::*;

const NEURONS: usize = 300;
const SHOWN: usize = 50;
const SOURCES: usize = 20;
const DURATION: f64 = 800.0;
/// When the inputs differ.
const DIFFERENT: [f64; 2] = [100.0, 200.0];
/// In ms: of every synapse, and of the filter that turns spikes into a state.
const TAU: f64 = 20.0;

settings! {
    recurrence: f64 = slider("Recurrence", [0.0, 3.0], 0.1, 0.8).ink(Ink::Weight),
    input: f64 = slider("Input weight", [0.0, 1.5], 0.05, 0.7).unit("nA").ink(Ink::Current),
}

pub struct TwoRipples {
    scene: Scene,
    /// For each run, the spikes of the sources and of the neurons shown.
    rasters: [[Vec<Point>; 2]; 2],
    distances: Vec<Point>,
    rate: f64,
}

fn scene(settings: &Settings, seed: u64, run: &str) -> Scene {
    let [mut shared, mut own] = ["shared", run].map(|name| Stream::new(seed, &[name]));
    let mut train = |_| {
        let fires = |&time: &f64| {
            let [shared, own] = [&mut shared, &mut own].map(|stream| stream.uniform() < 0.02);
            if (DIFFERENT[0]..DIFFERENT[1]).contains(&time) { own } else { shared }
        };
        (1..DURATION as u32).map(f64::from).filter(fires).collect()
    };
    let mut scene =
        Liquid { neurons: NEURONS as u32, recurrence: settings.recurrence, seed }.scene(TAU);
    let times = (0..SOURCES).map(&mut train).collect();
    scene.populations.push(Population::new("input", SOURCES as u32, Model::SpikeTimes { times }));
    scene.projections.extend(Liquid::NAMES.map(|name| {
        Projection::new(
            ["input", name],
            Connect::Random { p: 0.1 },
            Synapse::ExpCurrent { tau: TAU },
            settings.input,
            1.0,
        )
    }));
    scene
}

impl Figure for TwoRipples {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [520, 560],
        "Two inputs differ from 100 to 200 ms only. The spikes of the same network under both, and the \
         distance between its two states, which rises and then fades or stays.",
    )
    .random();
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| figure.scene.clone());

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let scenes = ["A", "B"].map(|run| scene(settings, seed, run));
        let mut networks = [Network::new(scenes[0].clone())?, Network::new(scenes[1].clone())?];
        let (mut rasters, mut distances, mut spikes) =
            (<[[Vec<Point>; 2]; 2]>::default(), Vec::new(), 0.0);
        let mut states = [[0.0; NEURONS]; 2];
        for step in 1..=DURATION as u32 {
            for ((network, state), [sources, shown]) in
                networks.iter_mut().zip(&mut states).zip(&mut rasters)
            {
                state.iter_mut().for_each(|rate| *rate *= 1.0 - 1.0 / TAU);
                for (time, neuron) in network.step(1.0)?.iter() {
                    match state.get_mut(neuron as usize) {
                        Some(rate) => (*rate, spikes) = (*rate + 1e3 / TAU, spikes + 1.0),
                        None => sources.push([time, f64::from(neuron) - NEURONS as f64]),
                    }
                    shown.extend(((neuron as usize) < SHOWN).then_some([time, neuron.into()]));
                }
            }
            let squares: f64 =
                states[0].iter().zip(&states[1]).map(|(a, b)| (a - b) * (a - b)).sum();
            distances.push([step.into(), (squares / NEURONS as f64).sqrt()]);
        }
        let [scene, _] = scenes;
        Ok(Self { scene, rasters, distances, rate: spikes * 500.0 / (NEURONS as f64 * DURATION) })
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [input, liquid, distance] = view.area.rows([0.23, 0.43, 0.34]);
        let x = time_axis(DURATION);
        let y = Axis::new(
            "distance between A and B",
            "Hz",
            [0.0, headroom(highest(&self.distances), 50.0)],
        );
        let mut panels = [
            Panel::plot(input, x.hidden(), Axis::counting("input", SOURCES)),
            Panel::plot(liquid, x.hidden(), Axis::counting("50 of 300 neurons", SHOWN)),
            Panel::plot(distance, x, y),
        ];
        for panel in &mut panels {
            let [low, high] = panel.y.range;
            panel.rectangle([DIFFERENT[0], low], [DIFFERENT[1], high], Ink::Current).opacity(0.1);
        }
        for (part, what) in ["input", "spikes"].into_iter().enumerate() {
            let [a, b] = [0, 1].map(|run| &self.rasters[run][part]);
            let key = |at: &Point| at.map(|along| along as u32);
            let only =
                |these: &[Point], those: &[Point], is_shared: bool| {
                    Vec::from_iter(these.iter().copied().filter(|at| {
                        those.binary_search_by_key(&key(at), key).is_ok() == is_shared
                    }))
                };
            for (spikes, name, ink) in [
                (only(a, b, true), "both", Ink::Muted),
                (only(a, b, false), "A only", Ink::Voltage),
                (only(b, a, false), "B only", Ink::Estimate),
            ] {
                panels[part].raster(spikes, ink).named(format!("{what} of {name}"));
                if part == 0 {
                    panels[part].key(name);
                }
            }
        }
        panels[2].line(self.distances.clone(), Ink::Weight).named("distance");
        let at = |time: f64| self.distances[time as usize - 1][1];
        Picture::new(panels)
            .readout("Distance at 200 ms", at(DIFFERENT[1]), 0, "Hz")
            .readout("Distance at 800 ms", at(DURATION), 0, "Hz")
            .readout("Mean rate", self.rate, 0, "Hz")
    }
}
