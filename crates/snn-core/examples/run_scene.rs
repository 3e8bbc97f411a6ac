//! Runs a scene's file for some ms, and prints its spikes as CSV.

use std::error::Error;
use std::io::{BufWriter, Write};

use snn_core::{Network, Scene};

fn main() -> Result<(), Box<dyn Error>> {
    let [path, ms] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("expected a scene's file and a duration in ms".into());
    };
    let mut network = Network::new(Scene::from_json(&std::fs::read_to_string(path)?)?)?;
    let mut output = BufWriter::new(std::io::stdout().lock());
    writeln!(output, "neuron,time_ms")?;
    for (time, neuron) in network.step(ms.parse()?)?.iter() {
        writeln!(output, "{neuron},{time}")?;
    }
    Ok(output.flush()?)
}
