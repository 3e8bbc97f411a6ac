//! Waves on a sheet of 40,000 neurons with local connections.

use snn_core::scene::{self, Connect, Input, Lif, Population, Projection, Synapse};
use snn_core::{Network, Scene};

use crate::kit::Pacer;
use crate::kit::neuron::CELL;
use crate::prelude::*;

const SIDE: usize = 200;
const TICK: f64 = 0.5;
const AFTERGLOW: f64 = 9.0;
/// When the opening wave reaches this neuron, a quarter of the sheet is stirred behind it.
const TRIGGER: usize = SIDE * SIDE / 2 + SIDE * 7 / 10;

choices!(Opening {
    Spiral = "a broken wave",
    Quiet = "a quiet sheet",
});

settings! {
    weight: f64 = slider("Weight", [60.0, 240.0], 5.0, 115.0).symbol("w").unit("pA").ink(Ink::Weight),
    refractory: f64 = slider("Refractory time", [8.0, 40.0], 1.0, 12.0).symbol("t_ref").unit("ms").ink(Ink::Time),
    opening: Opening = choice("Start with", Opening::Spiral),
}

fn sheet(settings: &Settings, seed: u64) -> Scene {
    let cells = Population::new(
        "sheet",
        (SIDE * SIDE) as u32,
        Lif { v_reset: -30.0, tau_refrac: settings.refractory, ..CELL },
    );
    let grid = Some(scene::Grid { columns: SIDE as u32, spacing: 1.0 });
    let cells =
        Population { grid, ..cells.with_input(Input::poisson(100.0, Synapse::Delta {}, 2.0)) };
    let near = Connect::Distance { p: 0.8, sigma: Some(2.4), radius: None, wrap: false };
    let link = Projection::new(
        ["sheet"; 2],
        near,
        Synapse::ExpCurrent { tau: 3.0 },
        settings.weight / 1e3,
        1.0,
    );
    Scene { dt: 0.25, ..Scene::new(seed, vec![cells], vec![link]) }
}

pub struct Waves {
    network: Network,
    opening: Opening,
    is_broken: bool,
    pacer: Pacer,
    last_spikes: Vec<f64>,
}

impl Figure for Waves {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [560, 346],
        "A square sheet of neurons, on which a spiral wave of spikes turns. A click starts a ring, and \
         waves that meet wipe each other out.",
    )
    .random()
    .moving(Pace::Live, 0.025, TICK, 480.0);
    const SCENE: Option<fn(&Self) -> Scene> = Some(Self::with_starter);

    fn start(settings: &Settings, seed: u64) -> Result<Self> {
        let network = Network::new(sheet(settings, seed))?;
        Ok(Self {
            network,
            opening: settings.opening,
            is_broken: false,
            pacer: Pacer::default(),
            last_spikes: vec![-1e6; SIDE * SIDE],
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.network.update(sheet(settings, self.network.scene().seed))?;
        Ok(settings.opening == self.opening)
    }

    fn advance(&mut self, _: &Settings, ms: f64) -> Result<()> {
        for _ in 0..self.pacer.due(ms, TICK) {
            if self.opening == Opening::Spiral && !self.is_broken {
                self.is_broken = self.last_spikes[TRIGGER] > 0.0;
                if self.is_broken {
                    self.stir(|[x, y]| x < 0.68 && y < 0.5)?;
                } else if self.network.time() == 0.0 {
                    self.stir(|[x, _]| x < 0.02)?;
                }
            }
            self.tick()?;
        }
        Ok(())
    }

    fn gesture(&mut self, _: &mut Settings, gesture: &Gesture) -> Result<()> {
        if gesture.is_held() {
            self.stir(|[x, y]| (x - gesture.at[0]).hypot(y - gesture.at[1]) < 0.025)?;
            self.tick()?;
        }
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let mut panel = Panel::stage_diagram(view.area, [1.0, 1.0]);
        panel.grip = Some(Grip::Tap);
        let ages = || self.last_spikes.iter().map(|last| (self.network.time() - last) as f32);
        let layer = |values, range| Grid {
            corners: [[0.0; 2], [1.0; 2]],
            columns: SIDE,
            values,
            range,
            unit: "ms".into(),
        };
        let voltages = self.network.voltages("sheet").unwrap_or_default();
        panel
            .heat(
                Grid {
                    unit: "mV".into(),
                    ..layer(voltages.iter().map(|&v| v as f32).collect(), [-4.0, 20.0])
                },
                Ink::Voltage,
            )
            .named("voltage")
            .opacity(0.4);
        panel
            .heat(layer(ages().collect(), [1.3 * settings.refractory, 0.0]), Ink::Threshold)
            .opacity(0.3);
        panel.heat(layer(ages().collect(), [AFTERGLOW, 1.0]), Ink::Excitation);
        panel.heat(layer(ages().collect(), [2.0, 0.0]), Ink::Text);
        let active = ages().filter(|&age| age < 10.0).count();
        Picture::new([panel]).readout("Fired in the last 10 ms", active as f64, 0, "")
    }
}

impl Waves {
    /// The sheet, with a key that starts a wave from its corner in place of the figure's pointer.
    fn with_starter(&self) -> Scene {
        let mut scene = self.network.scene().clone();
        let starter =
            Population::new("starter", 1, scene::Model::SpikeTimes { times: vec![vec![5.0]] });
        scene.populations.push(Population { key: Some('s'), ..starter });
        let corner = Connect::Distance { p: 1.0, sigma: None, radius: Some(12.0), wrap: false };
        scene.projections.push(Projection::new(
            ["starter", "sheet"],
            corner,
            Synapse::Delta {},
            50.0,
            1.0,
        ));
        scene
    }

    /// Fires the neurons whose place, from 0 to 1, is chosen.
    fn stir(&mut self, is_chosen: impl Fn(Point) -> bool) -> Result<()> {
        let place = |neuron: usize| {
            [neuron % SIDE, neuron / SIDE].map(|cell| (cell as f64 + 0.5) / SIDE as f64)
        };
        (0..SIDE * SIDE)
            .filter(|&neuron| is_chosen(place(neuron)))
            .try_for_each(|neuron| self.network.fire(neuron as u32))
    }

    fn tick(&mut self) -> Result<()> {
        self.network
            .step(TICK)?
            .iter()
            .for_each(|(time, neuron)| self.last_spikes[neuron as usize] = time);
        Ok(())
    }
}
