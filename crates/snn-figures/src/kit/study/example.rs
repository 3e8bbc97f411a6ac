//! A simulated rat on a track, written as the two files that a reader would bring.

use snn_core::random::Stream;

use crate::File;
use crate::kit::filtering::field;

const CELLS: usize = 14;
const SECONDS: f64 = 240.0;
const STEP: f64 = 0.05;
/// In cm.
const LENGTH: f64 = 150.0;

pub fn files() -> [File; 2] {
    let mut stream = Stream::new(1, &["example"]);
    let (mut spikes, mut positions) =
        ("unit,time_s\n".to_owned(), "time_s,position_cm\n".to_owned());
    let (mut phase, mut haste) = (0.0, 0.0);
    for step in 0..(SECONDS / STEP) as u32 {
        haste += 0.1 * stream.normal() - 0.02 * haste;
        phase += STEP * 0.45 * libm::exp(haste);
        let (time, place) = (f64::from(step) * STEP, LENGTH / 2.0 * (1.0 - libm::cos(phase)));
        positions += &format!("{time:.2},{place:.1}\n");
        for cell in 0..CELLS {
            // Every other cell prefers the way out.
            let keenness = if (libm::sin(phase) > 0.0) == (cell % 2 == 0) { 12.0 } else { 3.0 };
            let centre = LENGTH * cell as f64 / (CELLS - 1) as f64;
            for _ in 0..stream.poisson(STEP * keenness * field(&[centre], &[place], 11.0)) {
                spikes += &format!("{},{:.3}\n", cell + 1, time + STEP * stream.between(-0.5, 0.5));
            }
        }
    }
    [("simulated spikes", spikes), ("simulated position", positions)]
        .map(|(name, text)| File { name: name.into(), bytes: text.into() })
}
