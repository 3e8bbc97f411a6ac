//! What the figures that read digits share.

pub mod course;
pub mod mnist;
pub mod pad;
pub mod report;
pub mod sheet;
