//! What the figures that read digits share.

pub mod course;
pub mod learners;
pub mod mnist;
pub mod pad;
pub mod portrait;
pub mod report;
pub mod sheet;
