//! Batches of images whose features another thread can work out. They are never stored.

use super::PIXELS;
use super::encoder::{Encoder, Layers};
use crate::digits::file::checksum;
use crate::{Error, Result};

pub(super) fn write(layers: &Layers, first: usize, images: &[[u8; PIXELS]]) -> Vec<u8> {
    let mut errand = postcard::to_stdvec(&(first, layers)).unwrap_or_default();
    errand.extend_from_slice(images.as_flattened());
    errand
}

/// Does an errand of [`super::Training::errand`].
pub fn work(errand: &[u8]) -> Result<Vec<u8>> {
    let refuse = |error| Error::new("errand", error);
    let ((first, layers), images): ((usize, Layers), _) =
        postcard::take_from_bytes(errand).map_err(refuse)?;
    layers.check()?;
    let mut encoder = Encoder::new(layers);
    let mut result = postcard::to_stdvec(&(first, checksum(errand))).map_err(refuse)?;
    images.as_chunks().0.iter().for_each(|image| encoder.encode(image, &mut result));
    Ok(result)
}

/// The first image's index and the features, if they answer the errand that `expected` gives.
pub(super) fn read_result(
    result: &[u8],
    expected: impl Fn(usize) -> Option<Vec<u8>>,
) -> Option<(usize, &[u8])> {
    let ((first, sum), features): ((usize, [u8; 4]), _) = postcard::take_from_bytes(result).ok()?;
    (checksum(&expected(first)?) == sum).then_some((first, features))
}
