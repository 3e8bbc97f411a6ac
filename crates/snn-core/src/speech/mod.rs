//! Recognises spoken words with a reservoir.
//!
//! ```text
//! sound -> bands -> spikes -> reservoir -> spike counts -> ridge read-out
//! ```

mod cochlea;
mod listener;
mod recogniser;
mod sound;

pub use cochlea::{BANDS, FRAMES, Word};
pub use listener::Listener;
pub use recogniser::{Hearing, Recogniser, WordOptions};
pub use sound::{Sound, vowel};
