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
    /// `[mean, deviation]`. A draw is clipped to six deviations and to what its field allows.
    Normal(f64, f64),
}

const WIDEST_NORMAL: f64 = 6.0;

impl From<f64> for Spread {
    fn from(value: f64) -> Self {
        Self::Same(value)
    }
}

impl Spread {
    /// Uniform from `low` to `high`.
    pub fn uniform(low: f64, high: f64) -> Self {
        Self::Drawn(Distribution::Uniform(low, high))
    }

    /// Normal, with a standard deviation.
    pub fn normal(mean: f64, deviation: f64) -> Self {
        Self::Drawn(Distribution::Normal(mean, deviation))
    }

    /// The value of member `index`. Call it for the members in order.
    pub(crate) fn value(
        &self,
        index: usize,
        allowed: &RangeInclusive<f64>,
        stream: &mut Stream,
    ) -> f64 {
        match *self {
            Self::Same(value) => value,
            Self::Each(ref values) => values[index],
            Self::Drawn(Distribution::Uniform(low, high)) => stream.between(low, high),
            Self::Drawn(Distribution::Normal(mean, deviation)) => {
                let draw = mean + deviation * stream.normal().clamp(-WIDEST_NORMAL, WIDEST_NORMAL);
                draw.clamp(*allowed.start(), *allowed.end())
            }
        }
    }

    /// The values of `count` members.
    pub(crate) fn values(
        &self,
        count: usize,
        allowed: &RangeInclusive<f64>,
        mut stream: Stream,
    ) -> Vec<f64> {
        (0..count).map(|index| self.value(index, allowed, &mut stream)).collect()
    }

    /// The value, if all have the same.
    pub fn shared(&self) -> Option<f64> {
        if let Self::Same(value) = *self { Some(value) } else { None }
    }

    /// The least and the greatest value that can be drawn.
    pub fn bounds(&self) -> [f64; 2] {
        match *self {
            Self::Same(value) => [value; 2],
            Self::Drawn(Distribution::Uniform(low, high)) => [low, high],
            Self::Drawn(Distribution::Normal(mean, deviation)) => {
                [-WIDEST_NORMAL, WIDEST_NORMAL].map(|end| mean + end * deviation)
            }
            Self::Each(ref values) => values
                .iter()
                .fold([f64::MAX, f64::MIN], |[low, high], &v| [low.min(v), high.max(v)]),
        }
    }

    /// The bounds that the scene states for one member: a normal distribution counts by its mean.
    pub(crate) fn stated(&self, index: usize) -> [f64; 2] {
        match *self {
            Self::Drawn(Distribution::Normal(mean, _)) => [mean; 2],
            Self::Each(ref values) => [values[index]; 2],
            _ => self.bounds(),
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
            Self::Drawn(Distribution::Normal(mean, deviation)) => {
                let widest = 0.0..=allowed.end() - allowed.start();
                check_range(format_args!("{field}.normal[0]"), mean, allowed, unit)?;
                check_range(format_args!("{field}.normal[1]"), deviation, widest, unit)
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
        formatter.write_str(r#"a finite number, a list of them, {"uniform": [low, high]} or {"normal": [mean, deviation]}"#)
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
