//! One layer of neurons that inhibit each other and learn by STDP, without labels. Each becomes a
//! template of one way to write a digit. Labels are used afterwards, to learn what each spike means.

mod diehl_cook;
mod querlioz;

use serde::{Deserialize, Serialize};
use wide::f32x16;

use super::classifier::Reader;
use super::rate_code::noise_for;
use super::syllabus::Syllabus;
use super::training::Pupil;
use super::weights::{Row, flat, flat_mut, for_lanes, zeros};
use super::{Cost, Image, Network, Options, PIXELS, System, Vote, Weights, best};
use crate::random::Stream;

/// What the first stage of training is called.
pub const COMPETING: &str = "neurons compete and learn, without labels";
/// An image is shown for this many steps of 1 ms.
const STEPS: usize = 350;
/// Just under 1, where a stored weight has its finest steps.
const HEAVIEST: f32 = 0.99;

/// The neurons, and what their spikes mean.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layer {
    circuit: Circuit,
    cells: Cells,
    vote: Vote,
    /// What a spike of each neuron adds to each class's score.
    meanings: Weights,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Circuit {
    Querlioz,
    DiehlCook,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Cells {
    weights: Weights,
    thresholds: Vec<f32>,
}

/// Cells that are shown an image.
enum Showing<'a> {
    Reading(&'a Cells),
    /// With the share of training that is left.
    Learning(&'a mut Cells, f32),
}

impl Showing<'_> {
    fn cells(&self) -> &Cells {
        match self {
            Self::Reading(cells) => cells,
            Self::Learning(cells, _) => cells,
        }
    }
}

impl Cells {
    /// Spare lanes never fire.
    fn threshold_row(&self) -> Vec<f32x16> {
        let mut row = zeros(self.thresholds.len());
        row.fill(f32x16::splat(f32::MAX));
        flat_mut(&mut row)[..self.thresholds.len()].copy_from_slice(&self.thresholds);
        row
    }

    /// Homeostasis. A spike raises its neuron's threshold by `gain`, and all thresholds fall so that
    /// each neuron settles at an equal share of `target` spikes for an image, however many there are.
    fn adapt(&mut self, fired: &[usize], gain: f32, target: f32, lowest: f32) {
        let fall = gain * target / self.thresholds.len() as f32;
        self.thresholds
            .iter_mut()
            .for_each(|threshold| *threshold = (*threshold - fall).max(lowest));
        fired.iter().for_each(|&neuron| self.thresholds[neuron] += gain);
    }
}

/// Of the neurons at their thresholds, the one that is furthest above.
fn winner(potentials: &Row, thresholds: &Row) -> Option<usize> {
    let (mut winner, mut lead) = (None, -1.0);
    for (block, (&levels, &bars)) in potentials.iter().zip(thresholds).enumerate() {
        for_lanes(block, levels.simd_ge(bars), |neuron| {
            let above = flat(potentials)[neuron] - flat(thresholds)[neuron];
            if above > lead {
                (winner, lead) = (Some(neuron), above);
            }
        });
    }
    winner
}

impl Circuit {
    /// For each neuron, to learn what it means. More add little.
    fn naming_images(self) -> usize {
        match self {
            Self::Querlioz => 200,
            Self::DiehlCook => 40,
        }
    }

    /// The neuron of each spike.
    fn show(
        self,
        showing: Showing,
        image: &Image,
        stream: &mut Stream,
        cost: &mut Cost,
    ) -> Vec<usize> {
        match self {
            Self::Querlioz => querlioz::show(showing, image, stream, cost),
            Self::DiehlCook => diehl_cook::show(showing, image, stream, cost),
        }
    }
}

impl Layer {
    /// From the pixels to the neurons.
    pub fn weights(&self) -> &Weights {
        &self.cells.weights
    }

    fn respond(&self, image: &Image, cost: &mut Cost) -> Vec<usize> {
        self.circuit.show(Showing::Reading(&self.cells), image, &mut noise_for(image), cost)
    }
}

impl Reader for Layer {
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        let fired = Vec::from_iter(self.respond(image, cost).iter().map(|&neuron| neuron as u16));
        let mut scores = zeros(self.meanings.neurons());
        self.meanings.deliver(&fired, &mut scores);
        cost.send(fired.len(), self.cells.thresholds.len() + self.meanings.neurons());
        cost.ordinary_multiply_adds += self.cells.weights.count() + self.meanings.count();
        flat(&scores)[..self.meanings.neurons()].to_vec()
    }

    fn options(&self) -> Options {
        let system = match self.circuit {
            Circuit::Querlioz => System::Querlioz,
            Circuit::DiehlCook => System::DiehlCook,
        };
        let size = u32::try_from(self.cells.thresholds.len()).ok();
        Options { size, vote: Some(self.vote), ..Options::of(system) }
    }

    fn is_whole(&self, classes: usize) -> bool {
        let Cells { weights, thresholds } = &self.cells;
        [weights.inputs(), weights.neurons(), self.meanings.inputs(), self.meanings.neurons()]
            == [PIXELS, thresholds.len(), thresholds.len(), classes]
            && thresholds.iter().all(|threshold| threshold.is_finite())
    }
}

/// A layer in training.
pub(super) struct Upbringing {
    layer: Layer,
    syllabus: Syllabus,
    stream: Stream,
    /// Once learning is over: each neuron's spikes for each class, and each class's images.
    tally: Option<(Vec<Vec<f32>>, Vec<f32>)>,
}

impl Upbringing {
    pub fn new(options: &Options, syllabus: Syllabus) -> Self {
        let (neurons, mut stream) = (options.size(), Stream::new(options.seed, &["layer"]));
        let (circuit, cells) = match options.system {
            System::Querlioz => (Circuit::Querlioz, querlioz::newborn(neurons, &mut stream)),
            _ => (Circuit::DiehlCook, diehl_cook::newborn(neurons, &mut stream)),
        };
        let meanings = Weights::from_fn(neurons, syllabus.classes, |_, _| 0.0);
        let layer = Layer { circuit, cells, vote: options.vote.unwrap_or(Vote::Profile), meanings };
        Self { layer, syllabus, stream, tally: None }
    }
}

/// What each neuron's spike says, from its spikes for each class and the images of each.
fn meanings(vote: Vote, spikes: &[Vec<f32>], images: &[f32]) -> Weights {
    let rates = |spikes: &Vec<f32>| {
        Vec::from_iter(spikes.iter().zip(images).map(|(spikes, images)| spikes / images.max(1.0)))
    };
    let rates = Vec::from_iter(spikes.iter().map(rates));
    let labels = Vec::from_iter(
        rates.iter().map(|rates| Some(best(rates)).filter(|&label| rates[label] > 0.0)),
    );
    let team = |class| labels.iter().filter(|&&label| label == Some(class)).count() as f32;
    let teams = Vec::from_iter((0..images.len()).map(team));
    let mut meanings = Weights::from_fn(spikes.len(), images.len(), |neuron, class| match vote {
        Vote::Label => f32::from(labels[neuron] == Some(class)) / teams[class].max(1.0),
        // The evidence of a spike. No single one can rule a class out.
        Vote::Profile => libm::log1pf(
            rates[neuron][class] / (0.03 * rates[neuron].iter().sum::<f32>()).max(1e-9),
        ),
    });
    meanings.round();
    meanings
}

impl Pupil for Upbringing {
    fn step(&mut self) {
        let (remaining, cost) = (self.syllabus.remaining(), &mut Cost::default());
        let (image, class) = self.syllabus.next_image();
        let Layer { circuit, cells, .. } = &mut self.layer;
        if let Some((spikes, images)) = &mut self.tally {
            let fired = circuit.show(Showing::Reading(cells), image, &mut self.stream, cost);
            fired.into_iter().for_each(|neuron| spikes[neuron][class] += 1.0);
            images[class] += 1.0;
            if self.syllabus.is_over() {
                self.layer.meanings = meanings(self.layer.vote, spikes, images);
            }
            return;
        }
        circuit.show(Showing::Learning(cells, remaining), image, &mut self.stream, cost);
        if self.syllabus.is_over() {
            cells.weights.round();
            let blank = vec![0.0; self.syllabus.classes];
            self.tally = Some((vec![blank.clone(); cells.thresholds.len()], blank));
            self.syllabus.begin(
                self.syllabus.pass().min(circuit.naming_images() * cells.thresholds.len().max(100)),
            );
        }
    }

    fn progress(&self) -> Option<(&'static str, f64)> {
        let doing = match self.tally {
            None => COMPETING,
            Some(_) => "labels tell what each neuron means",
        };
        (!self.syllabus.is_over()).then(|| (doing, self.syllabus.progress()))
    }

    fn network(&self) -> Network {
        Network::Competition(self.layer.clone())
    }
}
