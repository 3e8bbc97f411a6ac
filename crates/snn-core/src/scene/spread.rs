//! A value for each neuron or synapse.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::check_range;
use crate::random::Stream;
use crate::{Error, Result};

/// One value for all, a list with a value for each, or a distribution.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Spread {
    /// The same for all.
    Same(f64),
    /// One for each, in order.
    Each(Vec<f64>),
    /// Drawn independently for each.
    Drawn(Distribution),
}

/// A distribution to draw from.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Distribution {
    /// `[low, high]`.
    Uniform(f64, f64),
}

impl Spread {
    /// Uniform from `low` to `high`.
    pub fn uniform(low: f64, high: f64) -> Self {
        Self::Drawn(Distribution::Uniform(low, high))
    }

    /// The value of member `index`. Call it for the members in order.
    pub(crate) fn value(&self, index: usize, stream: &mut Stream) -> f64 {
        match *self {
            Self::Same(value) => value,
            Self::Each(ref values) => values[index],
            Self::Drawn(Distribution::Uniform(low, high)) => stream.between(low, high),
        }
    }

    pub(crate) fn shared(&self) -> Option<f64> {
        if let Self::Same(value) = *self { Some(value) } else { None }
    }

    pub(crate) fn greatest(&self) -> f64 {
        match *self {
            Self::Same(value) | Self::Drawn(Distribution::Uniform(_, value)) => value,
            Self::Each(ref values) => values.iter().copied().fold(f64::MIN, f64::max),
        }
    }

    /// `count` is the number of members, or `None` where a list cannot be matched to them.
    pub(crate) fn check(
        &self,
        field: &str,
        count: Option<f64>,
        allowed: RangeInclusive<f64>,
        unit: &str,
    ) -> Result<()> {
        match *self {
            Self::Same(value) => check_range(field, value, allowed, unit),
            Self::Drawn(Distribution::Uniform(low, high)) => {
                check_range(format_args!("{field}.uniform[0]"), low, allowed.clone(), unit)?;
                check_range(format_args!("{field}.uniform[1]"), high, low..=*allowed.end(), unit)
            }
            Self::Each(ref values) => {
                let listed = values.len();
                match count {
                    None => Err(Error::new(field, "a list cannot go with random connections")),
                    Some(count) if count != listed as f64 => {
                        Err(Error::new(field, format!("got {listed} values, but it needs {count}")))
                    }
                    Some(_) => values.iter().enumerate().try_for_each(|(index, &value)| {
                        check_range(format_args!("{field}[{index}]"), value, allowed.clone(), unit)
                    }),
                }
            }
        }
    }
}

// Written out because the derived reader of an untagged enum cannot say what was wrong.
impl<'de> Deserialize<'de> for Spread {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpreadVisitor)
    }
}

struct SpreadVisitor;

impl<'de> Visitor<'de> for SpreadVisitor {
    type Value = Spread;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(r#"a finite number, a list of them, or {"uniform": [low, high]}"#)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Spread, E> {
        Ok(Spread::Same(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Spread, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Spread, E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Spread, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(list)).map(Spread::Each)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Spread, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(object)).map(Spread::Drawn)
    }
}
