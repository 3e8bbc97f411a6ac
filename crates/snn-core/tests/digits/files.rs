use std::io::Write;

use snn_core::DigitClassifier;
use snn_core::digits::{Dataset, idx};

use crate::shapes;

/// Saved by release 0.1.0 from 30 shapes. It must never be made anew.
const VERSION_1: &[u8] = include_bytes!("version_1.snn");

fn idx_file(sizes: &[u32], values: &[u8]) -> Vec<u8> {
    let header = [0, 0, 8, sizes.len() as u8]
        .into_iter()
        .chain(sizes.iter().flat_map(|size| size.to_be_bytes()));
    header.chain(values.iter().copied()).collect()
}

fn files_of(set: &Dataset) -> [Vec<u8>; 2] {
    let count = set.labels().len() as u32;
    [idx_file(&[count, 28, 28], set.images().as_flattened()), idx_file(&[count], set.labels())]
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read(files: &[&[u8]]) -> Result<Vec<Dataset>, String> {
    idx::read_sets(["a", "b", "c", "d"].into_iter().zip(files.iter().copied()))
        .map_err(|error| error.to_string())
}

#[test]
fn a_model_of_version_1_opens_whole() {
    let (mut classifier, set) = (DigitClassifier::load(VERSION_1).unwrap(), shapes(30, 1));
    assert_eq!(classifier.decode(set.images().as_flattened()).unwrap(), set.labels());
    assert!(classifier.save().unwrap() == VERSION_1);
}

#[test]
fn a_damaged_model_is_refused() {
    let problem = |bytes: &[u8]| DigitClassifier::load(bytes).unwrap_err().problem;
    for at in (12..VERSION_1.len()).step_by(211) {
        let mut flipped = VERSION_1.to_vec();
        flipped[at] ^= 4;
        assert!(
            problem(&flipped).contains("damaged")
                && problem(&VERSION_1[..at]).contains("cut short")
        );
    }
    assert!(problem(b"SNN digits\n\x03....").contains("has version 3"));
    assert!(problem(b"{}").contains("not a saved digit classifier"));
}

#[test]
fn idx_files_pair_up_in_any_order_plain_or_gzipped() {
    let sets = [shapes(7, 1), shapes(4, 2)];
    let [[images, labels], [few_images, few_labels]] = sets.each_ref().map(files_of);
    assert_eq!(
        read(&[&few_labels, &gzipped(&images), &few_images, &gzipped(&labels)]).unwrap(),
        sets
    );
    let flat = idx_file(&[7, 784], sets[0].images().as_flattened());
    assert_eq!(read(&[&flat, &labels]).unwrap(), sets[..1]);
}

#[test]
fn a_bad_idx_file_is_refused_by_name_and_cause() {
    let ([images, labels], [_, few_labels]) = (files_of(&shapes(7, 1)), files_of(&shapes(4, 1)));
    let cases: [(&[&[u8]], &str); 9] = [
        (&[&gzipped(&gzipped(&labels))], "gzipped twice"),
        (
            &[&images[..1000], &labels],
            "a: it is cut short: a set of 7 images needs 5488 bytes, and there are 984",
        ),
        (&[&images, &few_labels], "a has 7 images, but b has 4 labels"),
        (&[&images], "got 1 of images and 0 of labels"),
        (&[&images, &labels, &images, &labels], "equally long"),
        (&[&[&labels[..], &[0]].concat()], "longer than its 7 items"),
        (&[&idx_file(&[1, 32, 32], &[0; 1024])], "its images are 32 by 32"),
        (&[&idx_file(&[u32::MAX, 28, 28], &[])], "the limit is 300000"),
        (&[b"label,pixel1\n"], "not an IDX file"),
    ];
    for (files, words) in cases {
        let message = read(files).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    let packed = gzipped(&images);
    for length in 2..packed.len() {
        let message = read(&[&packed[..length], &labels]).unwrap_err();
        assert!(message.contains("cut short") || message.contains("damaged"), "{message}");
    }
}
