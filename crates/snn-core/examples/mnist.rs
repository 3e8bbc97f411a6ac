//! Trains a digit classifier on MNIST, and prints its score, cost, time and memory as JSON.
//!
//! ```sh
//! cargo run --release --example mnist -- FOLDER '{"system": "dbn"}' test [MODEL]
//! ```
//!
//! FOLDER holds the four unpacked IDX files. With a number in place of `test`, it trains on that
//! many digits and is scored on the last 10,000 training digits. The model is saved as MODEL.

use std::error::Error;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use snn_core::digits::{Dataset, PIXELS, idx};
use snn_core::{DigitClassifier, config};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn read(folder: &str, set: &str) -> Result<[Vec<u8>; 2]> {
    let read = |part: &str| -> Result<Vec<u8>> {
        let path = format!("{folder}/{set}-{part}-ubyte");
        let (idx::Contents::Images(values) | idx::Contents::Labels(values)) =
            idx::read(&path, &std::fs::read(&path)?)?;
        Ok(values)
    };
    Ok([read("images-idx3")?, read("labels-idx1")?])
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [folder, options, split, model @ ..] = &arguments[..] else {
        return Err("expected a folder, options, and `test` or a number of digits".into());
    };
    let options = config::from_value("options", serde_json::from_str(options)?)?;
    let [mut images, mut labels] = read(folder, "train")?;
    let [test_images, test_labels] = if split == "test" {
        read(folder, "t10k")?
    } else {
        let held_out = [images.split_off(50_000 * PIXELS), labels.split_off(50_000)];
        labels.truncate(split.parse()?);
        images.truncate(labels.len() * PIXELS);
        held_out
    };

    MEMORY.reset_peak_usage();
    let (mut classifier, start) = (DigitClassifier::new(options)?, Instant::now());
    classifier.train(Dataset::new(images, labels)?)?;
    let training = start.elapsed().as_secs_f64();
    let answers = classifier.decode(&test_images)?;
    let right = answers.iter().zip(&test_labels).filter(|(answer, label)| answer == label).count();
    let result = serde_json::json!({
        "accuracy": 100.0 * right as f64 / answers.len() as f64,
        "cost": classifier.cost(),
        "training": training,
        "testing": start.elapsed().as_secs_f64() - training,
        "megabytes": MEMORY.peak_usage() as f64 / 1e6,
    });
    println!("{result}");
    model.iter().try_for_each(|path| Ok(std::fs::write(path, classifier.save()?)?))
}
