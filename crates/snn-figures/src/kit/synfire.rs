//! The synfire chain of Diesmann, Gewaltig and Aertsen (1999).

use snn_core::random::Stream;
use snn_core::scene::{Connect, Input, Lif, Model, Population, Projection, Synapse};
use snn_core::statistics::mean_and_deviation;
use snn_core::{Network, Scene};

use crate::Parameter;
use crate::prelude::*;

pub const GROUPS: usize = 10;
pub const WIDTH: usize = 100;
/// A trial's length, and when in it the packet is centred, in ms.
pub const TRIAL: f64 = 50.0;
pub const LAUNCH: f64 = 14.0;
pub const WIDEST: f64 = 4.0;

const CELL: Lif =
    Lif { tau_m: 10.0, cm: 0.25, v_rest: -70.0, v_reset: -70.0, v_thresh: -55.0, tau_refrac: 1.0 };
const SYNAPSE: Synapse = Synapse::AlphaCurrent { tau: 0.3256 };
/// In nA. It gives a postsynaptic potential of 0.14 mV.
const WEIGHT: f64 = 0.04563;

pub fn spikes(default: f64) -> Parameter {
    slider("Spikes in the packet", [10.0, WIDTH as f64], 1.0, default)
        .symbol("a")
        .ink(Ink::Excitation)
}

pub fn spread(default: f64) -> Parameter {
    slider("Spread of the packet", [0.0, WIDEST], 0.1, default)
        .symbol("σ")
        .unit("ms")
        .ink(Ink::Time)
}

pub fn strength() -> Parameter {
    slider("Strength of the chain", [70.0, 130.0], 5.0, 100.0).unit("%").ink(Ink::Weight)
}

/// The spikes that one group fired together.
#[derive(Clone, Copy)]
pub struct Volley {
    pub spikes: f64,
    pub time: f64,
    pub spread: f64,
}

pub struct Trial {
    /// The packet's spike times, and then each group's, with each spike's neuron.
    pub groups: Vec<Vec<Point>>,
    /// From the packet on, for as long as there is one.
    pub volleys: Vec<Volley>,
}

impl Trial {
    pub fn survives(&self) -> bool {
        self.volleys.get(GROUPS).is_some_and(|volley| volley.spikes > WIDTH as f64 / 2.0)
    }

    /// `[spread, spikes]` group by group.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        self.volleys.iter().map(|volley| [volley.spread, volley.spikes])
    }
}

pub struct Chain {
    network: Network,
    stream: Stream,
}

impl Chain {
    /// `strength` is in percent.
    pub fn new(strength: f64, seed: u64) -> Result<Self> {
        let mut populations = vec![Population::new(
            "0",
            WIDTH as u32,
            Model::SpikeTimes { times: vec![vec![]; WIDTH] },
        )];
        let mut projections = Vec::new();
        for group in 1..=GROUPS {
            let [before, name] = [group - 1, group].map(|group| group.to_string());
            let background = [(35_200.0, WEIGHT), (30_096.0, -WEIGHT)]
                .map(|(rate, weight)| Input::poisson(rate, SYNAPSE, weight));
            populations.push(Population {
                inputs: background.into(),
                ..Population::new(&name, WIDTH as u32, CELL)
            });
            projections.push(Projection::new(
                [&before, &name],
                Connect::AllToAll {},
                SYNAPSE,
                WEIGHT * strength / 100.0,
                1.0,
            ));
        }
        let mut network = Network::new(Scene::new(seed, populations, projections))?;
        // The background needs a few time constants to lift the voltages.
        network.step(TRIAL)?;
        Ok(Self { network, stream: Stream::new(seed, &["packets"]) })
    }

    /// The chain with its last packet, which then comes once the background has settled.
    pub fn scene(&self) -> Scene {
        self.network.scene().clone()
    }

    /// Sends in a packet with exactly this many spikes and this spread.
    pub fn launch(&mut self, spikes: usize, spread: f64) -> Result<Trial> {
        let start = self.network.time();
        let draws: Vec<f64> = (0..spikes).map(|_| self.stream.normal().clamp(-2.5, 2.5)).collect();
        let (mean, deviation) = mean_and_deviation(&draws).unwrap_or((0.0, 1.0));
        let offset = |draw: &f64| (LAUNCH + spread * (draw - mean) / deviation).max(0.1);
        let mut times: Vec<Vec<f64>> =
            draws.iter().map(|draw| vec![start + offset(draw)]).collect();
        times.resize(WIDTH, Vec::new());
        let mut scene = self.network.scene().clone();
        scene.populations[0].model = Model::SpikeTimes { times };
        self.network.update(scene)?;

        let mut groups = vec![Vec::new(); GROUPS + 1];
        for (time, neuron) in self.network.step(TRIAL)?.iter() {
            groups[neuron as usize / WIDTH].push([time - start, neuron.into()]);
        }
        // A volley leaves the voltages low for a while.
        self.network.step(TRIAL / 2.0)?;
        let packet = Volley { spikes: spikes as f64, time: LAUNCH, spread };
        let mut later = groups[1..].iter();
        let volleys =
            std::iter::successors(Some(packet), |before| follow(before, later.next()?)).collect();
        Ok(Trial { groups, volleys })
    }
}

/// Finds the volley that `before` caused, among a group's spontaneous spikes.
fn follow(before: &Volley, spikes: &[Point]) -> Option<Volley> {
    const FEWEST: usize = 10;
    let (mut time, mut reach) = (before.time + 1.7, 2.0 + 2.5 * before.spread);
    let mut volley = None;
    for _ in 0..3 {
        let near = Vec::from_iter(
            spikes.iter().map(|spike| spike[0]).filter(|spike| (spike - time).abs() <= reach),
        );
        let (mean, spread) = mean_and_deviation(&near).filter(|_| near.len() >= FEWEST)?;
        (time, reach) = (mean, (3.0 * spread).clamp(1.5, 2.5 * WIDEST));
        volley = Some(Volley { spikes: near.len() as f64, time, spread });
    }
    volley.filter(|volley| volley.spread <= WIDEST)
}

/// A plot of spikes against spread.
pub fn plane_panel(area: Rect) -> Panel {
    Panel::plot(
        area,
        Axis::new("spread σ", "ms", [-0.25, WIDEST + 0.25]),
        Axis::new("spikes in the volley a", "", [5.0, 105.0]),
    )
}

pub fn draw_path(panel: &mut Panel, trial: &Trial, ink: Ink) {
    panel.line(trial.path(), ink).width(1.5);
    panel.dots(trial.path(), ink).named("volley").radius(3.0);
    panel.rings(trial.path().take(1), ink).radius(7.0).width(2.0);
    panel
        .label("start", [trial.volleys[0].spread, trial.volleys[0].spikes], Side::Right, ink)
        .radius(9.0);
}
