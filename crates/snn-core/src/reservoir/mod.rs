//! Liquid state machines (Maass, Natschläger and Markram 2002). A fixed random network turns the
//! recent past of its input into many different rates, and only a linear read-out learns.

mod forecaster;
mod liquid;
mod ridge;
pub mod series;

pub use forecaster::{Forecaster, ForecasterOptions};
pub use liquid::Liquid;
pub use ridge::{Ridge, Rows};
