//! A stage whose stimulus repeats, above plots that are swept like an oscilloscope's screen.

use std::marker::PhantomData;

use snn_core::scene::{Input, Lif, Playback, Probe};

use super::stage::{self, Axon, Node, Stage};
use super::trace::{Trace, voltage_panel};
use super::{headroom, highest, population_rate, time_axis};
use crate::Parameter;
use crate::prelude::*;

const DT: f64 = 0.1;
const RATE_BIN: f64 = 2.0;
/// Up to this many neurons have their names on the stage and beside the raster.
const FEW: usize = 5;

choices!(Click {
    Fire = "fires it",
    Watch = "shows its voltage",
});

pub fn click() -> Parameter {
    choice("Clicking a neuron", Click::Fire)
}

/// The neuron whose voltage is plotted.
pub fn watched(neurons: usize, default: usize) -> Parameter {
    slider("Neuron to watch", [0.0, neurons as f64 - 1.0], 1.0, default as f64).more()
}

/// What a circuit is made of.
pub struct Plan {
    pub cell: Lif,
    pub nodes: Vec<Node>,
    pub axons: Vec<Axon>,
    /// The neurons that are made to fire in every sweep, and when.
    pub stimulus: Vec<(usize, f64)>,
    pub period: f64,
}

pub struct Circuit {
    cell: Lif,
    stage: Stage,
    stimulus: Vec<(usize, f64)>,
    period: f64,
    /// The latest state at each step of the sweep.
    sweep: Vec<Sample>,
    steps: usize,
    /// The ms that have been asked for.
    due: f64,
}

#[derive(Clone, Default)]
struct Sample {
    voltages: Vec<f64>,
    fired: Vec<u32>,
}

impl Circuit {
    /// Runs one sweep ahead, so that the plots are full from the start.
    pub fn new(Plan { cell, nodes, axons, stimulus, period }: Plan) -> Result<Self> {
        let stage = Stage::new(cell, nodes, &axons, None, 1)?;
        let sweep = vec![Sample::default(); (period / DT).round() as usize];
        let mut circuit = Self { cell, stage, stimulus, period, sweep, steps: 0, due: 0.0 };
        circuit.advance(period)?;
        Ok(circuit)
    }

    /// The circuit, with a brief strong current wherever it is fired.
    fn scene(&self) -> Scene {
        let mut scene = self.stage.scene();
        let (amplitude, period) = (100.0 * self.cell.cm / DT, Some(self.period));
        for &(neuron, time) in &self.stimulus {
            let pulse = Input::Pulse {
                id: None,
                amplitude,
                start: (time - DT).max(0.0),
                duration: DT,
                period,
            };
            scene.populations[neuron].inputs.push(pulse);
        }
        scene.probes.extend(scene.populations.last().map(|last| Probe::voltage(&last.name, None)));
        Scene { playback: Some(Playback { window: self.period, ..Playback::default() }), ..scene }
    }

    pub fn advance(&mut self, ms: f64) -> Result<()> {
        self.due += ms;
        while (self.steps + 1) as f64 * DT <= self.due + 1e-6 {
            let slot = self.steps % self.sweep.len();
            for &(neuron, time) in &self.stimulus {
                if (time / DT).round() as usize == slot + 1 {
                    self.stage.network.fire(neuron as u32)?;
                }
            }
            let fired = self.stage.step(DT)?;
            self.sweep[slot] = Sample { voltages: self.stage.voltages(), fired };
            self.steps += 1;
        }
        Ok(())
    }

    /// Fires the clicked neuron, or makes it the watched one.
    pub fn click(&mut self, gesture: &Gesture, click: Click, watched: &mut usize) -> Result<()> {
        let neuron = gesture.nearest(self.stage.nodes.iter().map(|node| node.at), 32.0);
        match neuron.filter(|_| gesture.phase == Phase::Press) {
            Some(neuron) if click == Click::Fire => {
                self.stage.network.fire(neuron as u32)?;
                // The click shows at once, also while paused. The clock catches up with this step.
                self.advance(DT)?;
                self.due -= DT;
            }
            Some(neuron) => *watched = neuron,
            None => {}
        }
        Ok(())
    }

    fn samples(&self) -> impl Iterator<Item = (f64, &Sample)> {
        self.sweep.iter().enumerate().map(|(slot, sample)| ((slot + 1) as f64 * DT, sample))
    }

    /// Each spike of the last sweep, as `[time, neuron]`.
    pub fn spikes(&self) -> impl Iterator<Item = Point> {
        self.samples()
            .flat_map(|(time, sample)| sample.fired.iter().map(move |&n| [time, n.into()]))
    }

    pub fn trace(&self, neuron: usize) -> Trace {
        let mut trace = Trace::default();
        for (time, sample) in self.samples() {
            let peak = sample.fired.contains(&(neuron as u32)).then_some(self.cell.v_thresh);
            trace.push(time, sample.voltages[neuron], peak);
        }
        trace
    }

    /// The stage, a voltage and the raster; for more than a few neurons also their rate.
    pub fn picture(&self, view: &View, watched: usize) -> Picture {
        let time = time_axis(self.period);
        let mut panels = if self.stage.nodes.len() <= FEW {
            let [stage, voltage, raster] = view.area.rows([180.0, 155.0, 135.0]);
            vec![
                self.stage_panel(stage, watched),
                self.voltage(voltage, watched),
                self.raster(raster, time),
            ]
        } else {
            let [stage, voltage, raster, rate] = view.area.rows([300.0, 115.0, 135.0, 120.0]);
            let (stage, voltage) =
                (self.stage_panel(stage, watched), self.voltage(voltage, watched));
            vec![stage, voltage, self.raster(raster, time.hidden()), self.rate(rate, time)]
        };
        panels[1..].iter_mut().for_each(|panel| panel.playhead = Some(view.time));
        Picture::new(panels)
    }

    fn stage_panel(&self, area: Rect, watched: usize) -> Panel {
        let mut panel = Panel::stage(area);
        panel.grip = Some(Grip::Tap);
        let nodes = &self.stage.nodes;
        let is_few = nodes.len() <= FEW;
        let radius = if is_few { 20.0 } else { (area.width() / 36.0).min(12.0) };
        self.stage.draw(&mut panel, radius, if is_few { 0.5 } else { 0.2 });
        stage::mark_watched(&mut panel, nodes[watched].at, radius + 5.0);
        for (node, voltage) in nodes.iter().zip(self.stage.voltages()) {
            panel.hint(
                &node.name,
                format!("{} mV", format::fixed(voltage, 1)),
                node.at,
                radius + 6.0,
            );
            if is_few {
                let side = if node.at[0] < 0.5 { Side::Left } else { Side::Right };
                panel.label(&node.name, node.at, side, Ink::Text).bold().radius(radius + 10.0);
            }
        }
        panel
    }

    fn voltage(&self, area: Rect, watched: usize) -> Panel {
        let trace = self.trace(watched);
        let lowest = trace.points.iter().map(|point| point[1]).fold(0.0, f64::min);
        let range = [self.cell.v_rest - headroom(self.cell.v_rest - lowest, 10.0), -41.0];
        let mut panel = voltage_panel(area, time_axis(self.period).hidden(), &self.cell, range);
        let name = &self.stage.nodes[watched].name;
        panel.y.quantity = format!("voltage of {name}");
        panel.level(self.cell.v_rest, Ink::Muted).opacity(0.5);
        panel.label("rest", [self.period, self.cell.v_rest], Side::Above, Ink::Muted);
        trace.draw(&mut panel, name, Ink::Voltage);
        panel
    }

    fn raster(&self, area: Rect, time: Axis) -> Panel {
        let nodes = &self.stage.nodes;
        let rows = if nodes.len() <= FEW {
            Axis::categories("spikes", &Vec::from_iter(nodes.iter().map(|node| node.name.as_str())))
        } else {
            Axis::counting("neuron", nodes.len())
        };
        let mut panel = Panel::plot(area, time, rows.reversed());
        for (ink, name) in
            [(Ink::Excitation, "excitatory neuron"), (Ink::Inhibition, "inhibitory neuron")]
        {
            panel
                .raster(self.spikes().filter(|spike| nodes[spike[1] as usize].ink() == ink), ink)
                .named(name);
        }
        panel
    }

    fn rate(&self, area: Rect, time: Axis) -> Panel {
        let times = self.spikes().map(|spike| spike[0]);
        let rates = population_rate(times, self.stage.nodes.len(), time.range, RATE_BIN);
        let top = headroom(highest(&rates), 100.0);
        let mut panel = Panel::plot(area, time, Axis::new("rate per neuron", "Hz", [0.0, top]));
        panel.bars(rates, RATE_BIN, Ink::Muted).named("rate").opacity(0.8);
        panel
    }
}

/// The settings of a figure that is a circuit.
pub trait CircuitFigure: crate::settings::Settings + 'static {
    const ABOUT: About;

    fn plan(&self, seed: u64) -> Plan;

    /// What a click does, and which neuron is watched.
    fn choices(&mut self) -> (Click, &mut usize);

    fn picture(&self, circuit: &Circuit, view: &View) -> Picture;
}

/// The figure of a [`CircuitFigure`].
pub struct Wired<S>(Circuit, PhantomData<S>);

impl<S: CircuitFigure> Figure for Wired<S> {
    type Settings = S;
    const ABOUT: About = S::ABOUT;
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| figure.0.scene());

    fn start(settings: &S, seed: u64) -> Result<Self> {
        Ok(Self(Circuit::new(settings.plan(seed))?, PhantomData))
    }

    fn advance(&mut self, _: &S, ms: f64) -> Result<()> {
        self.0.advance(ms)
    }

    fn gesture(&mut self, settings: &mut S, gesture: &Gesture) -> Result<()> {
        let (click, watched) = settings.choices();
        self.0.click(gesture, click, watched)
    }

    fn picture(&self, settings: &S, view: &View) -> Picture {
        settings.picture(&self.0, view)
    }
}
