//! What can be chosen about a classifier.

use serde::{Deserialize, Serialize};

use super::sdnn::GROUP;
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
    /// For `sdnn`: the maps of layers 1 and 2, each a multiple of 32. Default `[32, 256]`.
    pub maps: (u32, u32),
    /// For `sdnn`: the network itself, or one of its controls. Default `standard`.
    pub variant: Variant,
    /// Branches in a tree, tempotrons for a class, or neurons in a layer. The default depends on the system.
    pub size: Option<u32>,
    /// How often each image is shown. The default depends on the system.
    pub passes: Option<u32>,
    /// For `querlioz` and `diehl_cook`: how spikes become an answer. Default `profile`.
    pub vote: Option<Vote>,
}

/// The kinds of network.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum System {
    /// The deep convolutional STDP network.
    Sdnn,
    /// Neurons with nonlinear branches, which learn by rewiring.
    Dendritic,
    /// Gabor features and tempotrons.
    Tempotron,
    /// One layer that learns by a simplified STDP for memristors.
    Querlioz,
    /// A stack of restricted Boltzmann machines.
    Dbn,
    /// One layer of conductance neurons with STDP and adaptive thresholds.
    DiehlCook,
    /// A convolutional network, trained by back-propagation and converted to spikes.
    ConvertedCnn,
}

impl System {
    /// The default size and the largest, if it has one.
    fn sizes(self) -> Option<[u32; 2]> {
        match self {
            Self::Sdnn | Self::ConvertedCnn => None,
            Self::Dendritic => Some([25, 100]),
            Self::Tempotron => Some([10, 20]),
            Self::Querlioz => Some([300, 6400]),
            Self::Dbn => Some([500, 2000]),
            Self::DiehlCook => Some([400, 6400]),
        }
    }

    /// The default, if it can be chosen.
    fn passes(self) -> Option<u32> {
        match self {
            Self::Sdnn => None,
            Self::Dendritic | Self::Dbn | Self::ConvertedCnn => Some(4),
            Self::Tempotron => Some(10),
            Self::Querlioz => Some(3),
            Self::DiehlCook => Some(2),
        }
    }
}

/// How a layer that has learned without labels is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Vote {
    /// A spike speaks for every class, as far as its neuron fired for that class in training.
    Profile,
    /// As in the papers: each neuron has one label, and the label with the highest mean count wins.
    Label,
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
        Self {
            system: System::Sdnn,
            seed: 1,
            maps: (32, 256),
            variant: Variant::Standard,
            size: None,
            passes: None,
            vote: None,
        }
    }
}

impl Options {
    /// The defaults of a system.
    pub fn of(system: System) -> Self {
        Self { system, ..Self::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.size.or(self.system.sizes().map(|sizes| sizes[0])).unwrap_or(0) as usize
    }

    pub(super) fn passes(&self) -> usize {
        self.passes.or(self.system.passes()).unwrap_or(0) as usize
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { system, .. } = *self;
        let (usual, is_sdnn) = (Self::default(), system == System::Sdnn);
        let is_voting = matches!(system, System::Querlioz | System::DiehlCook);
        for (field, is_given, applies) in [
            ("maps", self.maps != usual.maps, is_sdnn),
            ("variant", self.variant != usual.variant, is_sdnn),
            ("size", self.size.is_some(), system.sizes().is_some()),
            ("passes", self.passes.is_some(), system.passes().is_some()),
            ("vote", self.vote.is_some(), is_voting),
        ] {
            if is_given && !applies {
                let name = serde_json::to_string(&system).unwrap_or_default();
                return Err(Error::new(field, format!("the system {name} has no such option")));
            }
        }
        if let Some([_, most]) = system.sizes() {
            check_range("size", self.size() as f64, 1.0..=most.into(), "")?;
        }
        if let Some(passes) = self.passes {
            check_range("passes", passes.into(), 1.0..=100.0, "")?;
        }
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
