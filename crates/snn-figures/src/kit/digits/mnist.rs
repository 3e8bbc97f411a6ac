//! The site's pieces of MNIST, each loaded when it is first needed.

use std::collections::BTreeMap;
use std::rc::Rc;

use snn_core::Result;
use snn_core::digits::{Dataset, idx};

use crate::action::File;

/// The first 5,000 training digits.
pub const QUICK: &[&str] = &["first"];
pub const ALL: &[&str] = &["first", "rest"];
const TEST: &str = "test";

#[derive(Default)]
pub struct Mnist(BTreeMap<&'static str, Rc<Dataset>>);

fn paths(piece: &str) -> [String; 2] {
    ["images", "labels"].map(|part| format!("mnist/{piece}-{part}.idx"))
}

impl Mnist {
    /// The files that are missing for these training pieces and the test digits.
    pub fn missing(&self, pieces: &[&str]) -> Vec<String> {
        pieces
            .iter()
            .chain([&TEST])
            .filter(|&&piece| !self.0.contains_key(piece))
            .flat_map(|piece| paths(piece))
            .collect()
    }

    pub fn supply(&mut self, files: &[File]) -> Result<()> {
        for &piece in ALL.iter().chain([&TEST]) {
            let pair = Vec::from_iter(
                files.iter().filter(|file| paths(piece).contains(&file.name)).map(File::parts),
            );
            if !pair.is_empty() {
                self.0.extend(idx::read_sets(pair)?.pop().map(|set| (piece, Rc::new(set))));
            }
        }
        Ok(())
    }

    /// The training and the test digits, once they are here.
    pub fn sets(&self, pieces: &[&str]) -> Option<(Dataset, Rc<Dataset>)> {
        let (mut training, test) = (Dataset::default(), self.0.get(TEST)?.clone());
        let pieces: Vec<_> = pieces.iter().map(|piece| self.0.get(piece)).collect::<Option<_>>()?;
        pieces.into_iter().for_each(|piece| training.append(piece));
        Some((training, test))
    }
}
