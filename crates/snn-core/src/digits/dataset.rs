//! Images with their labels.

use super::PIXELS;
use crate::{Error, Result, limits};

/// Images of 28 by 28 pixels, with a label each.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dataset {
    images: Vec<u8>,
    labels: Vec<u8>,
}

/// The number of images in `bytes` of pixels.
pub(super) fn count_images(bytes: usize) -> Result<usize> {
    if !bytes.is_multiple_of(PIXELS) {
        return Err(Error::new(
            "images",
            format!("got {bytes} pixels, which is not a whole number of images of {PIXELS}"),
        ));
    }
    if bytes / PIXELS > limits::IMAGES {
        return Err(Error::new(
            "images",
            format!("got {} images, but the limit is {}", bytes / PIXELS, limits::IMAGES),
        ));
    }
    Ok(bytes / PIXELS)
}

impl Dataset {
    /// Checks that there is a label for each image.
    pub fn new(images: Vec<u8>, labels: Vec<u8>) -> Result<Self> {
        Self::check_labels(images.len(), labels.len()).map(|()| Self { images, labels })
    }

    /// Refuses a number of labels that does not fit the number of pixels.
    pub fn check_labels(pixels: usize, labels: usize) -> Result<()> {
        match count_images(pixels)? {
            images if images == labels => Ok(()),
            images => Err(Error::new("labels", format!("got {labels} labels for {images} images"))),
        }
    }

    /// Refuses a number of pixels that is too large or not whole images, before they are copied.
    pub fn check_pixels(bytes: usize) -> Result<()> {
        count_images(bytes).map(drop)
    }

    /// Image by image.
    pub fn images(&self) -> &[[u8; PIXELS]] {
        self.images.as_chunks().0
    }

    /// One for each image.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// The labels that occur, rising.
    pub fn classes(&self) -> Vec<u8> {
        let mut occurs = [false; 256];
        self.labels.iter().for_each(|&label| occurs[usize::from(label)] = true);
        (0..=u8::MAX).filter(|&label| occurs[usize::from(label)]).collect()
    }

    /// Refuses a set with too few or too many labels to learn from.
    pub(super) fn check_classes(&self) -> Result<()> {
        let (classes, most) = (self.classes().len(), limits::CLASSES);
        if (2..=most).contains(&classes) {
            return Ok(());
        }
        let problem = format!("got {classes} different labels, but there must be 2 to {most}");
        Err(Error::new("labels", problem))
    }

    /// Adds another set's images.
    pub fn append(&mut self, other: &Self) {
        self.images.extend(&other.images);
        self.labels.extend(&other.labels);
    }

    /// Adds one image.
    pub fn push(&mut self, image: &[u8; PIXELS], label: u8) {
        self.images.extend(image);
        self.labels.push(label);
    }
}
