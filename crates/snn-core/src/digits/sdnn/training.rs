//! Training in small steps, so that it can show its progress, pause, and share out its work.

use super::classifier::Classifier;
use super::encoder::{Encoder, Layers, POOLED, THRESHOLD};
use super::errand;
use super::pupil::{Contest, Pupil};
use super::readout::Fitting;
use super::{Dataset, Options, SIDE, Variant, retina};
use crate::random::Stream;
use crate::stdp::CONVERGED;
use crate::{Result, limits};

/// The least and the greatest number of images for each layer. A small set is cycled.
const SCHEDULE: [[usize; 2]; 2] = [[2000, 6000], [3000, 12_000]];
const CONTESTS: [Contest; 2] = [
    Contest { threshold: THRESHOLD, winners: 5, radius: 2 },
    Contest { threshold: THRESHOLD, winners: 8, radius: 1 },
];
/// The convergence index is noted after this many images.
const NOTED_EVERY: usize = 50;
/// The images in one errand.
const BATCH: usize = 500;

/// What training is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// This layer, counted from 0, learns by STDP.
    Layer(usize),
    /// Each training image is run through the finished layers.
    Features,
    /// The read-out learns from the labels.
    Readout,
    /// Nothing is left to do.
    Done,
}

impl Stage {
    /// In words, unless it is done.
    pub fn describe(self) -> Option<&'static str> {
        match self {
            Self::Layer(0) => Some("layer 1 learns, without labels"),
            Self::Layer(_) => Some("layer 2 learns, without labels"),
            Self::Features => Some("running the training images"),
            Self::Readout => Some("the read-out learns, with labels"),
            Self::Done => None,
        }
    }
}

/// An SDNN in training.
#[derive(Debug, Clone)]
pub struct Training {
    options: Options,
    data: Dataset,
    stage: Stage,
    pupils: [Pupil; 2],
    /// A set that is sorted by class must not be learned in that order.
    order: Vec<u32>,
    curves: [Vec<[f64; 2]>; 2],
    /// The layers as they were when the last one finished.
    encoder: Encoder,
    features: Vec<u8>,
    is_encoded: Vec<bool>,
    /// It encodes images from the front and hands them out from the back. It never waits for an
    /// errand, so a lost one costs only time.
    unclaimed: std::ops::Range<usize>,
    fitting: Option<Fitting>,
}

impl Training {
    /// Checks the options and the data.
    pub fn new(options: Options, data: Dataset) -> Result<Self> {
        options.check()?;
        data.check_classes()?;
        let maps = [2, options.maps.0 as usize, options.maps.1 as usize];
        let stream = &mut Stream::new(options.seed, &["kernels"]);
        let pupils = [0, 1].map(|layer| {
            Pupil::new(maps[layer], maps[layer + 1], [SIDE, POOLED][layer], CONTESTS[layer], stream)
        });
        let encoder = Encoder::new(Layers {
            variant: options.variant,
            kernels: pupils.each_ref().map(Pupil::kernels),
        });
        limits::check_training(
            data.labels().len() as f64 * encoder.feature_count() as f64,
            "maps",
        )?;
        let mut order: Vec<u32> = (0..data.labels().len() as u32).collect();
        Stream::new(options.seed, &["order"]).shuffle(&mut order);
        let curves = pupils.each_ref().map(|pupil| vec![[0.0, pupil.convergence()]]);
        let (stage, features) = (Stage::Layer(0), Vec::new());
        let (is_encoded, unclaimed) = (vec![false; order.len()], 0..order.len());
        let mut training = Self {
            options,
            data,
            stage,
            pupils,
            order,
            curves,
            encoder,
            features,
            is_encoded,
            unclaimed,
            fitting: None,
        };
        training.begin_layer(0);
        Ok(training)
    }

    /// What it is doing now.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How far the present stage has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.stage {
            Stage::Layer(layer) => {
                (self.pupils[layer].images as f64 / SCHEDULE[layer][0] as f64).min(0.99)
            }
            Stage::Features => {
                self.is_encoded.iter().filter(|&&is| is).count() as f64 / self.order.len() as f64
            }
            Stage::Readout | Stage::Done => self.fitting.as_ref().map_or(1.0, Fitting::progress),
        }
    }

    /// For each layer, `[images, convergence index]` so far.
    pub fn curves(&self) -> &[Vec<[f64; 2]>; 2] {
        &self.curves
    }

    /// The layers as they are at this moment.
    pub fn snapshot(&self) -> Encoder {
        Encoder::new(self.layers())
    }

    fn layers(&self) -> Layers {
        Layers {
            variant: self.options.variant,
            kernels: self.pupils.each_ref().map(Pupil::kernels),
        }
    }

    /// Does one image's worth of work.
    pub fn step(&mut self) {
        match self.stage {
            Stage::Layer(layer) => self.teach(layer),
            Stage::Features => self.encode_next(),
            Stage::Readout => {
                if let Some(fitting) = &mut self.fitting {
                    fitting.visit(&self.features, self.data.labels());
                    if fitting.progress() >= 1.0 {
                        (self.stage, self.features) = (Stage::Done, Vec::new());
                    }
                }
            }
            Stage::Done => {}
        }
    }

    fn teach(&mut self, layer: usize) {
        let pupil = &mut self.pupils[layer];
        let image = &self.data.images()[self.order[pupil.images % self.order.len()] as usize];
        if layer == 0 {
            let mut spikes = Vec::new();
            retina::encode(image, &mut spikes);
            pupil.learn(&spikes);
        } else {
            pupil.learn(&self.encoder.respond(image).pooled);
        }
        if pupil.images.is_multiple_of(NOTED_EVERY) {
            let ([least, most], index) = (SCHEDULE[layer], pupil.convergence());
            self.curves[layer].push([pupil.images as f64, index]);
            if pupil.images >= most || (pupil.images >= least && index < CONVERGED) {
                self.begin_layer(layer + 1);
            }
        }
    }

    fn begin_layer(&mut self, layer: usize) {
        let mut layers = self.layers();
        if layer < self.options.variant.trained_layers() {
            (self.stage, layers.variant) = (Stage::Layer(layer), Variant::Standard);
        } else {
            if layers.variant == Variant::Shuffled {
                let stream = &mut Stream::new(self.options.seed, &["shuffle"]);
                layers.kernels.iter_mut().for_each(|kernels| kernels.shuffle(stream));
            }
            (self.stage, self.features) =
                (Stage::Features, vec![0; self.order.len() * layers.feature_count()]);
        }
        self.encoder = Encoder::new(layers);
    }

    fn encode_next(&mut self) {
        let (image, width) = (self.unclaimed.start, self.encoder.feature_count());
        if !std::mem::replace(&mut self.is_encoded[image], true) {
            let mut features = Vec::with_capacity(width);
            self.encoder.encode(&self.data.images()[image], &mut features);
            self.features[image * width..][..width].copy_from_slice(&features);
        }
        self.unclaimed.start += 1;
        if self.unclaimed.start == self.order.len() {
            let stream = Stream::new(self.options.seed, &["read-out"]);
            self.fitting =
                Some(Fitting::new(&self.features, self.order.len(), self.data.classes(), stream));
            self.stage = Stage::Readout;
        }
    }

    /// Whether [`Self::errand`] has work to hand out.
    pub fn has_errands(&self) -> bool {
        self.stage == Stage::Features && self.unclaimed.len() >= 2 * BATCH
    }

    /// Work that [`errand::work`] can do on another thread. The result is the same with or without.
    pub fn errand(&mut self) -> Option<Vec<u8>> {
        self.has_errands().then(|| {
            self.unclaimed.end -= BATCH;
            self.errand_from(self.unclaimed.end)
        })?
    }

    fn errand_from(&self, first: usize) -> Option<Vec<u8>> {
        Some(errand::write(
            &self.encoder.layers,
            first,
            self.data.images().get(first..)?.get(..BATCH)?,
        ))
    }

    /// Takes an errand's result. One that is late, or belongs to another training, is dropped.
    pub fn accept(&mut self, result: &[u8]) {
        let width = self.encoder.feature_count();
        if self.stage == Stage::Features
            && let Some((first, features)) =
                errand::read_result(result, |first| self.errand_from(first))
            && features.len() == BATCH * width
        {
            self.features[first * width..][..features.len()].copy_from_slice(features);
            self.is_encoded[first..][..BATCH].fill(true);
        }
    }

    /// Does all that is left.
    pub fn run(&mut self) {
        while self.stage != Stage::Done {
            self.step();
        }
    }

    /// The result, once it is done.
    pub fn classifier(&self) -> Option<Classifier> {
        let readout = self.fitting.as_ref().filter(|_| self.stage == Stage::Done)?.finish();
        Some(Classifier { encoder: self.encoder.clone(), readout, curves: self.curves.clone() })
    }
}
