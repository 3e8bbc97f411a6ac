//! Gabor features and tempotrons (Zhao et al. 2015; Gütig and Sompolinsky 2006).
//!
//! A tempotron's voltage is `V(t) = Σ w K(t − t_i)`. It should reach 1 for its own class and for no
//! other. After an error, each weight changes by its input's share in the highest voltage.

mod gabor;

use serde::{Deserialize, Serialize};
use wide::f32x16;

use super::classifier::Reader;
use super::syllabus::Syllabus;
use super::training::Pupil;
use super::weights::{flat, flat_mut, zeros};
use super::{Cost, Image, Network, Options, System, Weights};
use crate::random::Stream;
use gabor::{Spike, UNITS};

/// The time steps of one image.
pub const STEPS: usize = 100;
/// The kernel's decay and rise, in steps, and the factor that makes its peak 1.
const TIME_CONSTANTS: [f32; 2] = [64.0, 16.0];
const PEAK: f32 = 2.1165;
const RATE: f32 = 0.04;

fn kernel(steps: usize) -> f32 {
    let [slow, fast] = TIME_CONSTANTS.map(|tau| libm::expf(-(steps as f32) / tau));
    PEAK * (slow - fast)
}

/// The same number of tempotrons for each class.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tempotrons {
    per_class: usize,
    weights: Weights,
}

impl Tempotrons {
    /// How many answer for one class. Those of a class are together.
    pub fn per_class(&self) -> usize {
        self.per_class
    }

    /// The steps of an image's input spikes, and every voltage in each step. None is reset.
    pub fn respond(&self, image: &Image) -> (Vec<u8>, Vec<Vec<f32>>) {
        let (spikes, mut voltages) = (gabor::encode(image, &mut Cost::default()), Vec::new());
        let count = self.weights.neurons();
        self.run(&spikes, |_, now| voltages.push(flat(now)[..count].to_vec()));
        (spikes.iter().map(|spike| spike.step).collect(), voltages)
    }

    fn run(&self, spikes: &[Spike], mut each_step: impl FnMut(usize, &[f32x16])) {
        let [mut slow, mut fast, mut voltages] = [(); 3].map(|()| zeros(self.weights.neurons()));
        let kept = TIME_CONSTANTS.map(|tau| f32x16::splat(libm::expf(-1.0 / tau)));
        let mut coming = spikes.iter().peekable();
        for step in 0..STEPS {
            for ((voltage, slow), fast) in voltages.iter_mut().zip(&mut slow).zip(&mut fast) {
                (*slow, *fast) = (*slow * kept[0], *fast * kept[1]);
                *voltage = (*slow - *fast) * PEAK;
            }
            each_step(step, &voltages);
            while let Some(spike) = coming.next_if(|spike| usize::from(spike.step) == step) {
                self.weights.deliver(&[spike.unit], &mut slow);
                self.weights.deliver(&[spike.unit], &mut fast);
            }
        }
    }

    /// Each one's highest voltage, and its step.
    fn peaks(&self, spikes: &[Spike]) -> Vec<(f32, usize)> {
        let [mut peaks, mut steps] = [(); 2].map(|()| zeros(self.weights.neurons()));
        // Before the first input the voltage is 0, and no weight could be blamed for that.
        peaks.fill(f32x16::splat(f32::MIN));
        let first = spikes.first().map_or(0, |spike| usize::from(spike.step) + 1).min(STEPS - 1);
        self.run(spikes, |step, voltages| {
            if step >= first {
                for ((peak, when), &voltage) in peaks.iter_mut().zip(&mut steps).zip(voltages) {
                    *when = voltage.simd_gt(*peak).select(f32x16::splat(step as f32), *when);
                    *peak = peak.fast_max(voltage);
                }
            }
        });
        let both = flat(&peaks).iter().zip(flat(&steps)).take(self.weights.neurons());
        both.map(|(&peak, &step)| (peak, step as usize)).collect()
    }
}

impl Reader for Tempotrons {
    /// The class with most spikes wins. Peak voltages break a tie.
    fn scores(&self, image: &Image, cost: &mut Cost) -> Vec<f32> {
        let spikes = gabor::encode(image, cost);
        let peaks = self.peaks(&spikes);
        cost.send(spikes.len(), peaks.len());
        cost.send(peaks.iter().filter(|peak| peak.0 >= 1.0).count(), 1);
        cost.updates += (STEPS * peaks.len()) as f64;
        cost.ordinary_multiply_adds += self.weights.count();
        let score = |team: &[(f32, usize)]| {
            let height = team.iter().map(|peak| peak.0.max(0.0)).sum::<f32>() / team.len() as f32;
            team.iter().filter(|peak| peak.0 >= 1.0).count() as f32 + height / (1.0 + height)
        };
        peaks.chunks(self.per_class).map(score).collect()
    }

    fn options(&self) -> Options {
        Options { size: u32::try_from(self.per_class).ok(), ..Options::of(System::Tempotron) }
    }

    fn is_whole(&self, classes: usize) -> bool {
        self.weights.inputs() == UNITS
            && self.per_class.checked_mul(classes) == Some(self.weights.neurons())
    }
}

/// Tempotrons in training.
pub(super) struct Drill {
    network: Tempotrons,
    syllabus: Syllabus,
    /// Each image's, once it has been shown.
    codes: Vec<Option<Vec<Spike>>>,
    kernel: [f32; STEPS],
}

impl Drill {
    pub fn new(options: &Options, syllabus: Syllabus) -> Self {
        let (per_class, mut stream) = (options.size(), Stream::new(options.seed, &["weights"]));
        let first = |_, _| 0.02 * stream.normal() as f32;
        let weights = Weights::from_fn(UNITS, per_class * syllabus.classes, first);
        let (codes, kernel) = (vec![None; syllabus.class_of.len()], std::array::from_fn(kernel));
        Self { network: Tempotrons { per_class, weights }, syllabus, codes, kernel }
    }
}

impl Pupil for Drill {
    fn step(&mut self) {
        let index = self.syllabus.next_index();
        let image = &self.syllabus.data.images()[index];
        let spikes =
            self.codes[index].get_or_insert_with(|| gabor::encode(image, &mut Cost::default()));
        let rate = RATE * self.syllabus.remaining();
        for (neuron, (peak, when)) in self.network.peaks(spikes).into_iter().enumerate() {
            let should_fire =
                neuron / self.network.per_class == usize::from(self.syllabus.class_of[index]);
            if should_fire != (peak >= 1.0) {
                let change = if should_fire { rate } else { -rate };
                for spike in spikes.iter().take_while(|spike| usize::from(spike.step) < when) {
                    flat_mut(self.network.weights.row_mut(spike.unit.into()))[neuron] +=
                        change * self.kernel[when - usize::from(spike.step)];
                }
            }
        }
        if self.syllabus.is_over() {
            self.network.weights.round();
        }
    }

    fn progress(&self) -> Option<(&'static str, f64)> {
        (!self.syllabus.is_over())
            .then(|| ("tempotrons learn from their errors", self.syllabus.progress()))
    }

    fn network(&self) -> Network {
        Network::Tempotron(self.network.clone())
    }
}
