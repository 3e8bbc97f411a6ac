//! Colours by meaning, and how a mark is drawn. The page's CSS takes its colours from here.

use serde::Serialize;

/// What a colour stands for. A quantity keeps one ink in prose, equation, slider and curve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Surface,
    Stage,
    Voltage,
    Current,
    Threshold,
    Time,
    Weight,
    Excitation,
    Inhibition,
    Estimate,
}

/// The page's colour scheme. A stage is always dark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Theme {
    Light,
    Dark,
}

/// Each ink in the light and the dark theme, in the order of the variants.
const PALETTE: [(Ink, u32, u32); 13] = [
    (Ink::Text, 0x1b1f27, 0xeceef3),
    (Ink::Muted, 0x585f6e, 0xa0a8ba),
    (Ink::Grid, 0xe6e4de, 0x2e3545),
    (Ink::Surface, 0xffffff, 0x1a1f2b),
    (Ink::Stage, 0x10141f, 0x10141f),
    (Ink::Voltage, 0x1f63d6, 0x7fb0ff),
    (Ink::Current, 0xac5e00, 0xf2a950),
    (Ink::Threshold, 0xc2255c, 0xff85ad),
    (Ink::Time, 0x0b7d68, 0x4fd1b5),
    (Ink::Weight, 0x7240c4, 0xbfa0ff),
    (Ink::Excitation, 0xac5e00, 0xffb454),
    (Ink::Inhibition, 0x0a72a8, 0x5cc8ff),
    (Ink::Estimate, 0xc8341f, 0xff8f7a),
];

impl Ink {
    /// Every ink.
    pub fn all() -> impl Iterator<Item = Self> {
        PALETTE.iter().map(|&(ink, ..)| ink)
    }

    /// Red, green and blue.
    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let (_, light, dark) = PALETTE[self as usize];
        let [_, red, green, blue] = if theme == Theme::Dark { dark } else { light }.to_be_bytes();
        [red, green, blue]
    }
}

/// How a mark is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// Its colour.
    pub ink: Ink,
    /// From 0 to 1.
    pub opacity: f32,
    /// A line's width in CSS pixels.
    pub width: f32,
    /// A dot's, ring's or glow's radius in CSS pixels.
    pub radius: f32,
    /// Theory is dashed.
    pub is_dashed: bool,
    /// For text.
    pub is_bold: bool,
}

impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self { ink, opacity: 1.0, width: 2.0, radius: 3.5, is_dashed: false, is_bold: false }
    }
}
