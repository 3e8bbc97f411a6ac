//! The digit classifier, on made-up shapes. The browser tests train it on MNIST.

#![cfg(test)]

mod drawing;
mod files;
mod systems;
mod training;

use snn_core::digits::{Dataset, Options, PIXELS, SIDE};
use snn_core::random::Stream;

/// A bar, a post or a cross, labelled 3, 7 and 200, somewhere near the middle.
fn shapes(count: usize, seed: u64) -> Dataset {
    let (mut stream, mut set) = (Stream::new(seed, &[]), Dataset::default());
    for index in 0..count {
        let [x, y, reach] =
            [(11, 6), (11, 6), (6, 4)].map(|(least, more)| least + stream.below(more) as usize);
        let image: [u8; PIXELS] = std::array::from_fn(|pixel| {
            let (across, down) = ((pixel % SIDE).abs_diff(x), (pixel / SIDE).abs_diff(y));
            let (bar, post) = (down <= 1 && across <= reach, across <= 1 && down <= reach);
            255 * u8::from([bar, post, bar || post][index % 3])
        });
        set.push(&image, [3, 7, 200][index % 3]);
    }
    set
}

fn small() -> Options {
    Options { maps: (32, 32), ..Options::default() }
}
