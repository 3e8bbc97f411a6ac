//! Reads IDX files, the format of MNIST and its relatives, plain or gzipped.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::{Dataset, PIXELS, SIDE};
use crate::{Error, Result, limits};

/// What an IDX file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    /// 784 pixels for each.
    Images(Vec<u8>),
    /// One for each image.
    Labels(Vec<u8>),
}

const GZIP: [u8; 2] = [0x1f, 0x8b];
const UNSIGNED_BYTES: u8 = 0x08;

/// Errors call the file `name`.
pub fn read(name: &str, bytes: &[u8]) -> Result<Contents> {
    let contents =
        if bytes.starts_with(&GZIP) { parse(MultiGzDecoder::new(bytes)) } else { parse(bytes) };
    contents.map_err(|problem| Error::new(name, problem))
}

/// Reads as much as the header promises and no more, so no archive can unpack past the limit.
fn parse(mut file: impl Read) -> Result<Contents, String> {
    let mut take = |count: usize, what: &str| {
        let mut bytes = Vec::new();
        match file.by_ref().take(count as u64).read_to_end(&mut bytes) {
            Err(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => {
                Err(format!("its gzip data is damaged ({error})"))
            }
            _ if bytes.len() < count => Err(format!(
                "it is cut short: {what} needs {count} bytes, and there are {}",
                bytes.len()
            )),
            _ => Ok(bytes),
        }
    };
    let dimensions = match take(4, "the header")?[..] {
        [0, 0, UNSIGNED_BYTES, dimensions @ 1..=4] => usize::from(dimensions),
        [0, 0, 0x09..=0x0e, _] => return Err("its values are not bytes from 0 to 255".into()),
        [b'P', b'K', ..] => {
            return Err("it is a zip archive; unpack it and choose the files inside".into());
        }
        [0x1f, 0x8b, ..] => return Err("it is gzipped twice; unpack it once".into()),
        _ => return Err("it is not an IDX file".into()),
    };
    let sizes = take(4 * dimensions, "the header")?;
    let sizes: Vec<usize> =
        sizes.as_chunks().0.iter().map(|&size| u32::from_be_bytes(size) as usize).collect();
    let count = sizes[0];
    if count > limits::IMAGES {
        return Err(format!("it holds {count} items, but the limit is {}", limits::IMAGES));
    }
    let contents = match sizes[1..] {
        [] | [1] => Contents::Labels(take(count, &format!("a list of {count} labels"))?),
        [SIDE, SIDE] | [SIDE, SIDE, 1] | [1, SIDE, SIDE] | [PIXELS] => {
            Contents::Images(take(count * PIXELS, &format!("a set of {count} images"))?)
        }
        ref shape => {
            let shape = Vec::from_iter(shape.iter().map(usize::to_string)).join(" by ");
            return Err(format!("its images are {shape}, but they must be {SIDE} by {SIDE}"));
        }
    };
    // Reading on also makes gzip check its sum.
    match file.read(&mut [0]) {
        Ok(0) => Ok(contents),
        Ok(_) => Err(format!("it is longer than its {count} items")),
        Err(error) => Err(format!("its gzip data is damaged ({error})")),
    }
}

/// Pairs files of images with files of labels by their counts, in any order. The largest set is first.
pub fn read_sets<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<Dataset>> {
    let (mut images, mut labels) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        match read(name, bytes)? {
            Contents::Images(pixels) => images.push((pixels.len() / PIXELS, name, pixels)),
            Contents::Labels(values) => labels.push((values.len(), name, values)),
        }
    }
    if images.len() != labels.len() || images.is_empty() {
        let problem = format!(
            "got {} of images and {} of labels; choose both files of a set together",
            images.len(),
            labels.len()
        );
        return Err(Error::new("files", problem));
    }
    images.sort_by_key(|file| std::cmp::Reverse(file.0));
    labels.sort_by_key(|file| std::cmp::Reverse(file.0));
    if let Some(pair) = images.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let problem = format!(
            "{} and {} are equally long, so their labels cannot be told apart; choose one set",
            pair[0].1, pair[1].1
        );
        return Err(Error::new("files", problem));
    }
    let pair = |((count, image_name, pixels), (label_count, label_name, values))| {
        if count != label_count {
            return Err(Error::new(
                "files",
                format!(
                    "{image_name} has {count} images, but {label_name} has {label_count} labels"
                ),
            ));
        }
        Dataset::new(pixels, values)
    };
    images.into_iter().zip(labels).map(pair).collect()
}
