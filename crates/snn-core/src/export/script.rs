//! The Python that both simulators share.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::scene::{Connect, Distribution, Input, Layout, Population, Spread, ValidScene, reach};

/// A script as it grows.
pub(super) struct Script<'a> {
    pub scene: &'a ValidScene,
    pub text: String,
    /// Each population's variable.
    pub names: Vec<String>,
}

impl<'a> Script<'a> {
    pub fn new(scene: &'a ValidScene, head: &str, helpers: &str) -> Self {
        let name = |(index, population): (usize, &Population)| {
            let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
            format!("p{index}_{}", String::from_iter(population.name.chars().take(24).map(plain)))
        };
        let (dt, seed) = (scene.time_step.ms(), scene.seed % u64::from(u32::MAX - 1));
        let text = format!(
            "{head}\nDT = {dt:?}  # ms\nSEED = {}\n{}{helpers}\n",
            seed.max(1),
            include_str!("common.py.txt")
        );
        let mut script =
            Self { scene, text, names: scene.populations.iter().enumerate().map(name).collect() };
        scene
            .title
            .iter()
            .chain(scene.notes.iter().map(|note| &note.text))
            .for_each(|text| script.heading(text));
        script
    }

    pub fn line(&mut self, line: impl Display) {
        self.text += &format!("{line}\n");
    }

    /// A comment after a blank line. Nothing in `text` can end it.
    pub fn heading(&mut self, text: &str) {
        self.line("");
        let mut line = String::from("#");
        for word in text
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
        {
            if line.len() > 80 {
                self.line(std::mem::replace(&mut line, "#".into()));
            }
            line += &format!(" {word}");
        }
        self.line(line);
    }

    pub fn introduce(&mut self, population: &Population) {
        let key = population
            .key
            .map_or(String::new(), |key| format!(". In the sandbox, the key {key} fires it."));
        self.heading(&format!("{}{key}", population.name));
    }

    /// The pairs of a projection that lists or draws them itself.
    pub fn pairs(&self, projection: usize) -> Option<String> {
        let grids = self.scene.ends[projection].map(|end| {
            let Layout { counts: [columns, rows], spacing } = self.scene.populations[end].layout();
            format!("({columns}, {rows}, {spacing:?})")
        });
        match self.scene.projections[projection].connect {
            Connect::List { ref pairs } => {
                Some(list(pairs.iter().map(|(from, to)| format!("({from}, {to})"))))
            }
            Connect::Distance { p, sigma, radius, wrap } => {
                let (width, wrap) =
                    (sigma.map_or("np.inf".into(), number), if wrap { "True" } else { "False" });
                Some(format!(
                    "nearby({}, p={p:?}, sigma={width}, reach={:?}, wrap={wrap})",
                    grids.join(", "),
                    reach(sigma, radius)
                ))
            }
            _ => None,
        }
    }
}

pub(super) fn number(value: f64) -> String {
    format!("{value:?}")
}

/// A list that wraps.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for item in items {
        if !text.is_empty() {
            text += if width > 70 { ",\n    " } else { ", " };
        }
        width = item.len() + 2 + if width > 70 { 0 } else { width };
        text += &item;
    }
    format!("[{text}]")
}

pub(super) fn numbers(values: &[f64]) -> String {
    list(values.iter().copied().map(number))
}

/// A number, or an array of `count`.
pub(super) fn values(
    spread: &Spread,
    count: impl Display,
    allowed: &RangeInclusive<f64>,
) -> String {
    match *spread {
        Spread::Same(value) => number(value),
        Spread::Each(ref values) => format!("np.array({})", numbers(values)),
        Spread::Drawn(Distribution::Uniform(low, high)) => {
            format!("rng.uniform({low:?}, {high:?}, {count})")
        }
        Spread::Drawn(Distribution::Normal(mean, deviation)) => {
            format!(
                "normal({mean:?}, {deviation:?}, {count}, {:?}, {:?})",
                allowed.start(),
                allowed.end()
            )
        }
    }
}

/// The sum of a population's changing currents in nA, with a value for each step.
pub(super) fn waveform(population: &Population) -> Option<String> {
    let wave = |input: &Input| match *input {
        Input::StepCurrent { ref times, ref amplitudes, .. } => {
            Some(format!("levels({}, {})", numbers(times), numbers(amplitudes)))
        }
        Input::Pulse { amplitude, start, duration, period, .. } => {
            let period = period.map_or(String::new(), |period| format!(", period={period:?}"));
            Some(format!("pulses({amplitude:?}, start={start:?}, duration={duration:?}{period})"))
        }
        Input::Ramp { amplitude, start, duration, .. } => Some(format!(
            "{amplitude:?} * np.clip((MIDDLES - {start:?}) / {:?}, 0, 1)",
            duration.max(1e-9)
        )),
        Input::Sine { amplitude, frequency, phase, .. } => Some(format!(
            "{amplitude:?} * np.sin(2 * np.pi * {frequency:?} * MIDDLES / 1000 + np.radians({phase:?}))"
        )),
        _ => None,
    };
    sum(population.inputs.iter().filter_map(wave))
}

/// The sum of its constant currents in nA.
pub(super) fn steady(population: &Population) -> Option<String> {
    sum(population.inputs.iter().filter_map(|input| match input {
        Input::Current { amplitude, .. } => {
            Some(values(amplitude, population.size, &crate::limits::MAGNITUDE))
        }
        _ => None,
    }))
}

/// The deviation in nA of its noise over one step of `dt` ms.
pub(super) fn noise(population: &Population, dt: f64) -> Option<f64> {
    let variance = |input: &Input| {
        if let Input::Noise { sigma, .. } = input { sigma * sigma / dt } else { 0.0 }
    };
    Some(population.inputs.iter().map(variance).sum::<f64>().sqrt())
        .filter(|&deviation| deviation > 0.0)
}

fn sum(terms: impl Iterator<Item = String>) -> Option<String> {
    terms.reduce(|sum, term| format!("{sum} + {term}"))
}

/// The different synapses that end on a population.
pub(super) fn synapses_onto(scene: &ValidScene, population: usize) -> Vec<crate::scene::Synapse> {
    let projected =
        scene.projections.iter().zip(&scene.ends).filter(|(_, ends)| ends[1] == population);
    let mut kinds = Vec::new();
    for kind in projected
        .map(|(one, _)| one.synapse)
        .chain(scene.populations[population].inputs.iter().filter_map(Input::synapse))
    {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}
