//! A recording that is fitted on one part and decoded on the other.

pub mod example;
pub mod report;
pub mod sources;

use snn_core::decoding::{Filter, FitOptions, Method, Shape, StateModel};
use snn_core::recording::Binned;
use snn_core::statistics::{distances, median};
use snn_core::synapse::Estimate;
use snn_core::{Error, Result, StateDecoder};
use std::rc::Rc;

pub const FILTERS: [(Method, &str); 3] =
    [(Method::Grid, "grid"), (Method::Bootstrap, "bootstrap"), (Method::Snpf, "spiking")];

/// Two files on one clock.
pub struct Data {
    /// Where it comes from, for the reader.
    pub title: String,
    pub units: Vec<String>,
    pub coordinates: Vec<String>,
    /// `[time, unit]` in seconds, in order.
    pub spikes: Vec<[f64; 2]>,
    pub binned: Binned,
}

/// How it is to be decoded.
#[derive(Clone, Copy, PartialEq)]
pub struct Plan {
    pub shape: Shape,
    /// Of the recording, from its start.
    pub fitted_percent: usize,
    pub particles: usize,
}

pub struct Study {
    pub data: Rc<Data>,
    pub plan: Plan,
    /// The first bin that is decoded.
    pub split: usize,
    /// One for each filter, once the model is fitted.
    decoders: Vec<StateDecoder>,
    pub estimates: [Estimate; 3],
    /// Each filter's median error, then that of a constant guess. They come at the end.
    pub errors: [Option<f64>; 4],
}

impl Study {
    pub fn new(data: Rc<Data>, plan: Plan) -> Self {
        let split = data.binned.bins() * plan.fitted_percent / 100;
        Self {
            data,
            plan,
            split,
            decoders: Vec::new(),
            estimates: Default::default(),
            errors: [None; 4],
        }
    }

    pub fn model(&self) -> Option<&StateModel> {
        self.decoders.first().map(StateDecoder::model)
    }

    /// The bins that have been read, fitted ones included.
    pub fn done(&self) -> usize {
        self.split + self.estimates[0].mean.len() / self.data.binned.dimensions
    }

    pub fn is_finished(&self) -> bool {
        self.done() == self.data.binned.bins()
    }

    /// Fits the model, or else decodes more bins.
    pub fn work(&mut self, bins: usize) -> Result<()> {
        let (first, binned) = (self.done(), &self.data.binned);
        let &Binned { neurons, dimensions, .. } = binned;
        let (known, unknown) = binned.signal.split_at(self.split * dimensions);
        if self.decoders.is_empty() {
            if unknown.iter().all(|value| value.is_nan()) {
                return Err(Error::new("signal", "it has no values in the part that is decoded"));
            }
            let options = FitOptions { dimensions: dimensions as u32, tuning: self.plan.shape };
            let model = StateModel::fit(&binned.counts[..self.split * neurons], known, options)?;
            let decoder = |(method, _)| {
                StateDecoder::of(model.clone(), Filter::new(method, self.plan.particles as u32, 1))
            };
            self.decoders = FILTERS.into_iter().map(decoder).collect::<Result<_>>()?;
            return Ok(());
        }
        let counts = &binned.counts[first * neurons..binned.bins().min(first + bins) * neurons];
        for (decoder, estimate) in self.decoders.iter_mut().zip(&mut self.estimates) {
            estimate.append(decoder.decode(counts)?);
        }
        if self.is_finished() {
            let usual = |at| {
                median(&Vec::from_iter(known.iter().skip(at).step_by(dimensions).copied()))
                    .unwrap_or(0.0)
            };
            let constant =
                Vec::from_iter((0..dimensions).map(usual)).repeat(binned.bins() - self.split);
            let [grid, bootstrap, spiking] =
                self.estimates.each_ref().map(|estimate| &estimate.mean);
            self.errors = [grid, bootstrap, spiking, &constant]
                .map(|guess| median(&distances(guess, unknown, dimensions)));
        }
        Ok(())
    }

    /// A row for each decoded bin: the signal, and each filter's mean and deviation.
    pub fn to_csv(&self) -> csv::Result<Vec<u8>> {
        let Data { binned, coordinates, .. } = &*self.data;
        // Without the byte order mark, Excel garbles names.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        let mut header = vec!["time_s".to_owned()];
        for name in coordinates {
            header.push(snn_plot::inert(name.clone()));
            header.extend(FILTERS.iter().flat_map(|(_, filter)| {
                [format!("{filter} {name}"), format!("{filter} {name} sd")]
            }));
        }
        writer.write_record(header)?;
        for bin in self.split..self.done() {
            let mut row = vec![binned.time(bin)];
            for coordinate in 0..binned.dimensions {
                let at = (bin - self.split) * binned.dimensions + coordinate;
                row.push(binned.signal[bin * binned.dimensions + coordinate]);
                row.extend(
                    self.estimates.iter().flat_map(|one| [one.mean[at], one.variance[at].sqrt()]),
                );
            }
            writer.write_record(row.into_iter().map(|value| {
                if value.is_nan() { String::new() } else { snn_plot::cell_number(value) }
            }))?;
        }
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    }
}
