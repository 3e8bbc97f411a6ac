//! One neuron's voltage, recorded at every step, and the plots that go with it.

use snn_core::scene::{
    Connect, Input, Lif, Model, Playback, Population, Probe, Projection, Spread, Synapse,
};
use snn_core::short_term::TsodyksMarkram;
use snn_core::{Network, Scene};

use crate::prelude::*;

/// Spikes that reach a neuron through one synapse.
#[derive(Clone)]
pub struct Stimulus {
    pub arrivals: Vec<f64>,
    pub synapse: Synapse,
    pub weight: f64,
    pub short_term: Option<TsodyksMarkram>,
}

impl Stimulus {
    pub fn new(arrivals: impl IntoIterator<Item = f64>, synapse: Synapse, weight: f64) -> Self {
        Self { arrivals: arrivals.into_iter().collect(), synapse, weight, short_term: None }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Trace {
    /// `[ms, mV]`. At a spike it goes up to the threshold and then down to the reset.
    pub points: Vec<Point>,
    pub spikes: Vec<f64>,
    /// The model's further variables, from the first step on.
    pub others: Vec<Vec<Point>>,
    /// What was run, if it was recorded at once.
    pub scene: Option<Scene>,
}

impl Trace {
    /// Simulates one neuron with one input.
    pub fn of(model: impl Into<Model>, input: Input, duration: f64) -> Result<Self> {
        let cell = Population::new("cell", 1, model).with_input(input);
        Self::record(Scene::new(1, vec![cell], vec![]), duration)
    }

    /// Simulates a neuron that gets listed spikes through synapses.
    pub fn stimulated(cell: Lif, stimuli: &[Stimulus], duration: f64) -> Result<Self> {
        let mut scene = Scene::new(1, vec![Population::new("cell", 1, cell)], vec![]);
        for (index, stimulus) in stimuli.iter().enumerate() {
            let (name, dt) = (format!("input {index}"), scene.dt);
            let times = vec![stimulus.arrivals.iter().map(|time| time - dt).collect()];
            scene.populations.push(Population::new(&name, 1, Model::SpikeTimes { times }));
            let link = Projection::new(
                [&name, "cell"],
                Connect::OneToOne {},
                stimulus.synapse,
                stimulus.weight,
                dt,
            );
            scene.projections.push(Projection { short_term: stimulus.short_term, ..link });
        }
        Self::record(scene, duration)
    }

    /// Simulates a scene whose first population is one neuron.
    pub fn record(mut scene: Scene, duration: f64) -> Result<Self> {
        let Population { name, model, .. } = scene.populations[0].clone();
        // A model that makes its own spikes needs no help to show them.
        let resets = !matches!(model, Model::HodgkinHuxley(_) | Model::TraubMiles(_));
        let peak = model.spike_level().and_then(Spread::shared).filter(|_| resets);
        scene.probes =
            model.variables().iter().map(|variable| Probe::of(&name, variable)).collect();
        scene.playback = Some(Playback { window: duration, ..Playback::default() });
        let mut network = Network::new(scene.clone())?;
        let mut trace = Self {
            points: vec![[0.0, network.voltage(0)?]],
            scene: Some(scene),
            ..Self::default()
        };

        let run = network.step(duration)?;
        trace.spikes = run.iter().filter(|spike| spike.1 == 0).map(|spike| spike.0).collect();
        let mut series = run
            .probes
            .into_iter()
            .map(|probe| probe.times.into_iter().zip(probe.values).map(Point::from));
        let mut spikes = trace.spikes.iter().peekable();
        for point in series.next().into_iter().flatten() {
            let spike = spikes.next_if(|&&time| time == point[0]);
            trace.points.extend(
                spike.zip(peak).map(|(&time, peak)| [time, peak]).into_iter().chain([point]),
            );
        }
        trace.others = series.map(Iterator::collect).collect();
        Ok(trace)
    }

    /// The scenes of several traces as one, with a probe on each neuron.
    pub fn side_by_side<'a>(traces: impl IntoIterator<Item = &'a Self>) -> Scene {
        let scenes = Vec::from_iter(traces.into_iter().filter_map(|trace| trace.scene.clone()));
        let mut whole = Scene::new(1, Vec::new(), Vec::new());
        for (row, scene) in scenes.iter().enumerate() {
            let called = |name: &str| {
                if scenes.len() > 1 {
                    format!("{name} {}", char::from(b'A' + row as u8))
                } else {
                    name.into()
                }
            };
            for (column, one) in scene.populations.iter().enumerate() {
                let at = Some(if column == 0 {
                    [260.0 * row as f64, 0.0]
                } else {
                    [260.0 * row as f64 + 110.0 * column as f64 - 165.0, 130.0]
                });
                whole.populations.push(Population { name: called(&one.name), at, ..one.clone() });
            }
            whole.projections.extend(scene.projections.iter().map(|one| Projection {
                from: called(&one.from),
                to: called(&one.to),
                ..one.clone()
            }));
            whole.probes.push(Probe::voltage(&called(&scene.populations[0].name), None));
            (whole.seed, whole.dt, whole.playback) = (scene.seed, scene.dt, scene.playback);
        }
        whole
    }

    /// `peak` is given if the neuron has just fired.
    pub fn push(&mut self, time: f64, voltage: f64, peak: Option<f64>) {
        if let Some(peak) = peak {
            self.points.push([time, peak]);
            self.spikes.push(time);
        }
        self.points.push([time, voltage]);
    }

    /// The voltage at the last sample up to `time`.
    pub fn at(&self, time: f64) -> f64 {
        self.points[self.points.partition_point(|point| point[0] <= time).max(1) - 1][1]
    }

    pub fn highest(&self) -> f64 {
        self.points.iter().map(|point| point[1]).fold(f64::MIN, f64::max)
    }

    /// The rate in Hz over the intervals between its spikes.
    pub fn rate(&self) -> f64 {
        match self.spikes[..] {
            [first, .., last] => 1e3 * (self.spikes.len() - 1) as f64 / (last - first),
            _ => 0.0,
        }
    }

    /// Draws the voltage, with a tick along the top for each spike.
    pub fn draw<'a>(&self, panel: &'a mut Panel, name: &str, ink: Ink) -> &'a mut Mark {
        let top = panel.y.range[1] - 7.0 / panel.scale()[1];
        let ticks = self.spikes.iter().map(|&time| [time, top]);
        panel.ticks(ticks, ink).named(format!("spikes of {name}"));
        panel.line(self.points.iter().copied(), ink).named(name)
    }
}

/// A plot of voltage with the threshold marked and room above it for spikes.
pub fn voltage_panel(area: Rect, time: Axis, membrane: &Lif, [low, high]: [f64; 2]) -> Panel {
    let end = time.range[1];
    let mut panel = Panel::plot(area, time, Axis::new("voltage", "mV", [low, high]));
    panel.level(membrane.v_thresh, Ink::Threshold);
    panel.label("threshold", [end, membrane.v_thresh], Side::Above, Ink::Threshold);
    panel
}

/// A plot of an injected current.
pub fn current_panel(area: Rect, time: Axis, outline: &[Point], top: f64) -> Panel {
    let mut panel = Panel::plot(area, time, Axis::new("current", "nA", [0.0, top]));
    let feet = [outline.last(), outline.first()].into_iter().flatten().map(|end| [end[0], 0.0]);
    panel.polygon(outline.iter().copied().chain(feet), Ink::Current).opacity(0.1);
    panel.line(outline.iter().copied(), Ink::Current).named("injected");
    panel
}

/// The outline of pulses of current, each `(start, duration, nA)`, up to `end`.
pub fn pulse_outline(pulses: &[(f64, f64, f64)], end: f64) -> Vec<Point> {
    let edges = pulses.iter().flat_map(|&(start, duration, height)| {
        [[start, 0.0], [start, height], [start + duration, height], [start + duration, 0.0]]
    });
    [[0.0, 0.0]].into_iter().chain(edges).chain([[end, 0.0]]).collect()
}
