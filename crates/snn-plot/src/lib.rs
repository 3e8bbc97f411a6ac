//! Pictures: plain data with units, and everything that can be done with any of them.
//!
//! A [`Picture`] is thinned to its size, painted into a list of primitives, and drawn on a canvas
//! or as SVG. Hover values, ghosts and CSV read the same data. Nothing here knows about neurons.

pub mod format;
mod ghost;
mod inspect;
mod listing;
pub mod paint;
mod picture;
mod rect;
mod style;
mod surface;
mod table;
mod thin;

pub use inspect::{Reading, ReadingLine};
pub use listing::Listing;
pub use picture::{
    Axis, Backdrop, Geometry, Grid, Grip, Mark, Panel, Picture, Point, Readout, Side,
};
pub use rect::Rect;
pub use style::{Ink, Style, Theme};
pub use surface::Canvas;
pub use table::{inert, number as cell_number};
