//! What the engine refuses. All but [`SPIKES_PER_CALL`] are checked before any work is done.

use std::ops::RangeInclusive;

/// Neurons in a scene, spike sources included.
pub const NEURONS: u32 = 4_000_000;
/// Synapses in a scene. Random projections count with their expected number.
pub const SYNAPSES: f64 = 200e6;
/// Estimated memory of a network, with as many spikes in flight as it can have.
pub const BYTES: f64 = 1.5e9;
/// The longest delay, in steps.
pub const DELAY_STEPS: u16 = 60_000;
/// Spikes that one call returns.
pub const SPIKES_PER_CALL: usize = 10_000_000;
/// Steps that one call takes.
pub const STEPS_PER_CALL: u64 = 100_000_000;
/// Mean spikes per step in one neuron's Poisson input.
pub const POISSON_PER_STEP: f64 = 10_000.0;
/// Mean spikes per step of one Poisson source.
pub const SOURCE_SPIKES_PER_STEP: f64 = 10.0;
/// Samples that one call returns from all probes, times included.
pub const SAMPLES_PER_CALL: f64 = 50e6;
/// `tau_m / dt`. Beyond it, one step's leak drowns in single-precision rounding.
pub const STEPS_PER_TAU_M: f64 = 1e6;
/// Bins that one call decodes, times the neurons in a bin.
pub const BINS_PER_CALL: usize = 50_000_000;
/// Images that one call learns from or labels.
pub const IMAGES: usize = 300_000;
/// Different labels that a classifier learns.
pub const CLASSES: usize = 64;
/// Neurons that a state is decoded from.
pub const UNITS: usize = 2000;
/// The size of a CSV or TSV file.
pub const TABLE_BYTES: f64 = 100e6;
/// Its rows times its columns.
pub const TABLE_CELLS: usize = 30_000_000;
/// Particles of one filter.
pub const PARTICLES: usize = 1_000_000;
/// Particles times coordinates. For the spiking filter each distinct tuning counts as one more.
pub const PARTICLE_VALUES: usize = 50_000_000;
/// Bins of one pattern.
pub const PATTERN_BINS: usize = 100_000;
/// Bins times neurons that a sequence learner holds at once. A network counts as 16 or more.
pub const PATTERN_CELLS: usize = 16_000_000;
/// Presentations of a pattern in one call.
pub const PRESENTATIONS: u32 = 100_000_000;
/// Samples that a forecaster trains on.
pub const TRAINING_SAMPLES: usize = 50_000;
/// Samples that it forecasts in one call.
pub const FORECASTS: usize = 1_000_000;
/// Words that a recogniser trains on.
pub const WORDS: usize = 10_000;
/// The length of one sound.
pub const SOUND_SECONDS: f64 = 60.0;

/// Refuses a training that would keep too many bytes about its images.
pub(crate) fn check_training(bytes: f64, parts: &str) -> crate::Result<()> {
    if bytes <= BYTES {
        return Ok(());
    }
    let [megabytes, most] = [bytes, BYTES].map(|bytes| (bytes / 1e6).ceil());
    let problem = format!(
        "their features would take {megabytes} MB, but the limit is {most}; use fewer images or {parts}"
    );
    Err(crate::Error::new("images", problem))
}

// Together these ranges keep every sum in the engine finite in single precision.
pub(crate) const DT: RangeInclusive<f64> = 0.001..=1000.0;
pub(crate) const TIME_CONSTANT: RangeInclusive<f64> = 0.001..=1e6;
pub(crate) const DURATION: RangeInclusive<f64> = 0.0..=1e12;
pub(crate) const CAPACITANCE: RangeInclusive<f64> = 1e-6..=1e6;
pub(crate) const CONDUCTANCE: RangeInclusive<f64> = 0.0..=1e6;
pub(crate) const LENGTH: RangeInclusive<f64> = 1e-6..=1e9;
/// Voltages, currents and weights.
pub(crate) const MAGNITUDE: RangeInclusive<f64> = -1e6..=1e6;
