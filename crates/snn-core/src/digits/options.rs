//! What can be chosen about a classifier.

use serde::{Deserialize, Serialize};

use super::layer::GROUP;
use crate::error::check_range;
use crate::{Error, Result};

/// A classifier's options. The defaults were chosen on a validation split of MNIST's training digits.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "DigitOptions"))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Which kind of network. Default `sdnn`.
    pub system: System,
    /// Decides the first weights and the order of training. Default 1.
    pub seed: u64,
    /// The maps of layers 1 and 2, each a multiple of 32. Default `[32, 256]`.
    pub maps: (u32, u32),
    /// The network itself, or one of its controls. Default `standard`.
    pub variant: Variant,
}

/// The kinds of network.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum System {
    /// The deep convolutional STDP network.
    Sdnn,
}

/// What the read-out sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// Each layer-2 map's largest potential in each of 16 overlapping windows.
    Standard,
    /// Its largest potential anywhere, as in the paper.
    GlobalPooling,
    /// Whether it reached a threshold, in each of 49 windows.
    SpikesOnly,
    /// The pooled spikes of layer 1.
    Layer1,
    /// As standard, with each trained kernel's weights in a random order.
    Shuffled,
    /// As standard, with the first random weights.
    Untrained,
    /// The image itself.
    Pixels,
}

impl Default for Options {
    fn default() -> Self {
        Self { system: System::Sdnn, seed: 1, maps: (32, 256), variant: Variant::Standard }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        for (field, maps, most) in
            [("maps[0]", self.maps.0, 128.0), ("maps[1]", self.maps.1, 1024.0)]
        {
            check_range(field, maps.into(), 32.0..=most, "maps")?;
            if !(maps as usize).is_multiple_of(GROUP) {
                return Err(Error::new(
                    field,
                    format!("got {maps}, but it must be a multiple of {GROUP}"),
                ));
            }
        }
        Ok(())
    }
}

impl Variant {
    /// How many layers learn by STDP.
    pub fn trained_layers(self) -> usize {
        match self {
            Self::Pixels | Self::Untrained => 0,
            Self::Layer1 => 1,
            _ => 2,
        }
    }
}
