//! The current-based benchmark network of Brette et al. (2007), live.

use std::collections::VecDeque;

use snn_core::scene::{Connect, Lif, Population, Projection, Spread, Synapse};
use snn_core::{Network, Scene};

use crate::kit::recorder::Recorder;
use crate::kit::stage::mark_watched;
use crate::kit::trace::{Trace, voltage_panel};
use crate::prelude::*;

const EXCITATORY: u32 = 3200;
const NEURONS: u32 = 4000;
const COLUMNS: usize = 50;
const ROWS: usize = NEURONS as usize / COLUMNS;
const WINDOW: f64 = 400.0;
const TICK: f64 = 0.5;
const FLASH: f64 = 4.0;
/// Its rest lies above its threshold, so it fires unaided.
const CELL: Lif =
    Lif { tau_m: 20.0, cm: 0.2, v_rest: -49.0, v_reset: -60.0, v_thresh: -50.0, tau_refrac: 5.0 };

settings! {
    connected: bool = toggle("Synapses connected", true),
    excitation: f64 = slider("Excitatory weight", [0.0, 40.0], 0.2, 16.2).unit("pA").ink(Ink::Excitation),
    inhibition: f64 = slider("Inhibitory weight", [-200.0, 0.0], 1.0, -90.0).unit("pA").ink(Ink::Inhibition),
    watched: usize = slider("Neuron to watch", [0.0, f64::from(NEURONS - 1)], 1.0, 1224.0).more(),
}

fn scene(settings: &Settings, seed: u64) -> Scene {
    let populations =
        [("exc", EXCITATORY), ("inh", NEURONS - EXCITATORY)].map(|(name, size)| Population {
            v_init: Some(Spread::uniform(CELL.v_reset, CELL.v_thresh)),
            ..Population::new(name, size, CELL)
        });
    let mut projections = Vec::new();
    for (from, tau, picoamps) in
        [("exc", 5.0, settings.excitation), ("inh", 10.0, settings.inhibition)]
    {
        let weight = if settings.connected { picoamps / 1e3 } else { 0.0 };
        projections.extend(["exc", "inh"].map(|to| {
            Projection::new(
                [from, to],
                Connect::Random { p: 0.02 },
                Synapse::ExpCurrent { tau },
                weight,
                0.1,
            )
        }));
    }
    Scene::new(seed, populations.into(), projections)
}

fn voltages(network: &Network) -> Result<Vec<f64>> {
    Ok([network.voltages("exc")?, network.voltages("inh")?].concat())
}

pub struct Cuba {
    recorder: Recorder,
    watched: usize,
    /// The watched neuron's time and voltage at each tick, and whether it fired in it.
    history: VecDeque<(f64, f64, bool)>,
}

impl Figure for Cuba {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [480, 760],
        "4,000 randomly connected neurons as a grid of flickering cells, beside one \
                  neuron's voltage, the raster of all spikes and the mean rate.",
    )
    .random()
    .moving(Pace::Live, 0.05, 1.0, WINDOW + 100.0);
    const SCENE: Option<fn(&Self) -> Scene> =
        Some(|figure| figure.recorder.network.scene().clone());

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let recorder = Recorder::new(Network::new(scene(settings, seed))?, NEURONS, WINDOW, TICK);
        Ok(Self { recorder, watched: settings.watched, history: VecDeque::new() })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        let network = &mut self.recorder.network;
        network.update(scene(settings, network.scene().seed))?;
        if std::mem::replace(&mut self.watched, settings.watched) != settings.watched {
            self.history.clear();
        }
        Ok(true)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        let watched = self.watched as u32;
        self.recorder.advance(ms, |network, fired| {
            self.history.push_back((
                network.time(),
                network.voltage(watched)?,
                fired.neurons.contains(&watched),
            ));
            self.history.pop_front_if(|sample| sample.0 < network.time() - WINDOW);
            Ok(())
        })
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        if let Some(cell) = grid(vec![0.0; NEURONS as usize], [0.0, 1.0]).cell_at(gesture.at)
            && gesture.phase == Phase::Press
        {
            settings.watched = cell;
        }
        Ok(())
    }

    fn picture(&self, _: &Settings, view: &View) -> Picture {
        let [stage, plots] = view.split(0.36, 0.4);
        let [upper, middle, lower] = plots.rows([0.28, 0.41, 0.31]);
        let time = self.recorder.time_axis().hidden();

        let mut trace = Trace::default();
        self.history
            .iter()
            .for_each(|&(time, v, fired)| trace.push(time, v, fired.then_some(CELL.v_thresh)));
        let mut voltage = voltage_panel(upper, time.clone(), &CELL, [-70.0, -40.0]);
        voltage.y.quantity = format!("voltage of neuron {}", self.watched);
        trace.draw(&mut voltage, "the neuron", Ink::Voltage);

        let mut raster =
            Panel::plot(middle, time, Axis::counting("neuron", NEURONS as usize).reversed());
        raster
            .raster(self.recorder.events(0..EXCITATORY), Ink::Excitation)
            .named("excitatory neuron");
        raster.key("excitatory");
        raster
            .raster(self.recorder.events(EXCITATORY..NEURONS), Ink::Inhibition)
            .named("inhibitory neuron");
        raster.key("inhibitory");

        let alone = CELL.firing_rate(0.0);
        let mut rate = self.recorder.rate_panel(lower, 4.0, 25.0);
        rate.level(alone, Ink::Muted).dashed().named("one neuron alone");
        rate.key("one neuron alone");

        Picture::new([self.stage(stage), voltage, raster, rate])
            .readout("Rate, last 200 ms", self.recorder.mean_rate(200.0), 1, "Hz")
            .readout("One neuron alone", alone, 1, "Hz")
    }
}

/// A cell for each neuron, by rows from the top.
fn grid(values: Vec<f32>, range: [f64; 2]) -> Grid {
    Grid {
        corners: [[0.04, 0.97], [0.96, 0.03]],
        columns: COLUMNS,
        values,
        range,
        unit: "mV".into(),
    }
}

impl Cuba {
    fn stage(&self, area: Rect) -> Panel {
        let mut panel = Panel::stage(area);
        panel.grip = Some(Grip::Tap);
        let voltages = voltages(&self.recorder.network).unwrap_or_default();
        let all = grid(voltages.iter().map(|&voltage| voltage as f32).collect(), [-64.0, -48.0]);
        let [[left, top], [right, bottom]] = all.corners;
        let y_of = |row: usize| top + (bottom - top) * row as f64 / ROWS as f64;
        let x_of = |column: usize| left + (right - left) * column as f64 / COLUMNS as f64;

        let split = EXCITATORY as usize;
        for (neurons, ink) in
            [(0..split, Ink::Excitation), (split..NEURONS as usize, Ink::Inhibition)]
        {
            let corners =
                [[left, y_of(neurons.start / COLUMNS)], [right, y_of(neurons.end / COLUMNS)]];
            let part = Grid { corners, ..grid(all.values[neurons].to_vec(), all.range) };
            panel
                .heat(part, ink)
                .named(if ink == Ink::Excitation {
                    "excitatory voltage"
                } else {
                    "inhibitory voltage"
                })
                .opacity(0.6);
        }
        let mut flashes = vec![0.0; NEURONS as usize];
        self.recorder
            .latest(FLASH)
            .for_each(|(age, neuron)| flashes[neuron as usize] = (1.0 - age / FLASH) as f32);
        panel.heat(grid(flashes, [0.0, 0.7]), Ink::Text);

        let across = (1..ROWS).map(|row| [[left, y_of(row)], [right, y_of(row)]]);
        let down = (1..COLUMNS).map(|column| [[x_of(column), top], [x_of(column), bottom]]);
        panel.segments(across.chain(down), Ink::Stage).width(1.0);
        mark_watched(&mut panel, all.centre_of(self.watched), 9.0);
        panel
    }
}
