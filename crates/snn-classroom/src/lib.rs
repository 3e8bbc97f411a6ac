//! A teacher writes an [`Assignment`], each student fills in [`Answers`], and a [`Report`] marks them.
//!
//! Files come from other people, so all their text stays text and every mark is worked out anew.

mod answers;
mod assignment;
mod file;
mod formula;
mod numbers;
mod report;

pub use answers::{Answers, Posed, Reply, Verdict};
pub use assignment::{Assignment, Question, Task};
pub use file::{Document, check_size};
pub use report::{Cell, Report, Row};
