//! The rate curves of a threshold model and of a conductance model.

use snn_core::Scene;
use snn_core::scene::{HodgkinHuxley, Input, Lif, Model, Population};

use crate::kit::neuron::SQUID;
use crate::kit::trace::Trace;
use crate::kit::{rates, spaced, time_axis};
use crate::prelude::*;

const LEAST_CURRENT: f64 = 0.4;
const MOST_CURRENT: f64 = 20.0;
const SHOWN: f64 = 80.0;
/// Its threshold current is near the squid's.
const LEAKY: Lif =
    Lif { tau_m: 30.0, cm: 1.5, v_rest: -65.0, v_reset: -75.0, v_thresh: -53.0, tau_refrac: 3.0 };
/// Its spikes shrink as the current grows, so they are counted lower down.
const CHANNELS: HodgkinHuxley = HodgkinHuxley { v_thresh: -25.0, ..SQUID };

settings! {
    current: f64 = slider("Current", [LEAST_CURRENT, MOST_CURRENT], 0.1, 1.5).symbol("I").unit("nA").ink(Ink::Current),
}

pub struct ThresholdOrChannels {
    /// The leaky neuron's, and Hodgkin and Huxley's.
    curves: [Vec<Point>; 2],
    traces: [Trace; 2],
    rates: [f64; 2],
}

impl Figure for ThresholdOrChannels {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [500, 640],
        "The leaky neuron's rate rises smoothly from zero. The Hodgkin-Huxley neuron's jumps to \
         about 50 Hz, rises, and drops to zero when the current is too large.",
    );
    const SCENE: Option<fn(&Self) -> Scene> = Some(|figure| Trace::side_by_side(&figure.traces));

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        let currents = spaced([0.0, 1.0], 48)
            .map(|share| LEAST_CURRENT * libm::pow(MOST_CURRENT / LEAST_CURRENT, share));
        let curves = [
            rates::measure(LEAKY, currents.clone(), 0.02, 300.0)?,
            rates::measure(CHANNELS, currents, 0.02, 300.0)?,
        ];
        let mut figure = Self { curves, traces: Default::default(), rates: [0.0; 2] };
        figure.retune(settings)?;
        Ok(figure)
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        for (index, model) in [LEAKY.into(), Model::from(CHANNELS)].into_iter().enumerate() {
            self.rates[index] =
                rates::measure(model.clone(), [settings.current].into_iter(), 0.02, 300.0)?[0][1];
            let cell = Population::new("cell", 1, model).with_input(Input::pulse(
                settings.current,
                5.0,
                SHOWN,
            ));
            self.traces[index] =
                Trace::record(Scene { dt: 0.02, ..Scene::new(1, vec![cell], vec![]) }, SHOWN)?;
        }
        Ok(true)
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let [upper, lower] =
            view.area.rows(if view.is_narrow() { [0.56, 0.44] } else { [0.42, 0.58] });
        let mut curves = rates::panel(lower, MOST_CURRENT, 240.0);
        let ticks =
            [0.5, 1.0, 2.0, 5.0, 10.0, 20.0].map(|nanoamps| (nanoamps, format::brief(nanoamps, 2)));
        curves.x =
            Axis::new("current", "nA", [LEAST_CURRENT, MOST_CURRENT]).logarithmic().named(ticks);
        curves.upright(settings.current, Ink::Current);
        let mut picture = Picture::default();
        let looks = [("leaky", Ink::Muted), ("Hodgkin–Huxley", Ink::Voltage)];
        for (index, (area, (name, ink))) in
            view.part(upper).split(0.5, 0.5).into_iter().zip(looks).enumerate()
        {
            let mut panel =
                Panel::plot(area, time_axis(SHOWN), Axis::new(name, "mV", [-85.0, 65.0]));
            self.traces[index].draw(&mut panel, &format!("the {name} neuron"), ink).width(1.5);
            picture.panels.push(panel);
            let points = self.curves[index].iter().copied();
            if index == 0 { curves.rings(points, ink) } else { curves.dots(points, ink) }
                .named(name)
                .radius(3.0);
            curves.key(name);
            picture = picture.readout(&format!("Rate, {name}"), self.rates[index], 0, "Hz");
        }
        picture.panels.push(curves);
        picture
    }
}
