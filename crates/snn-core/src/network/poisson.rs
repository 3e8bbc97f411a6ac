//! Two ways to draw Poisson spikes for many neurons.

use super::lanes::{self, Block, WIDTH};
use crate::random::Stream;
use crate::statistics::poisson_probability;

/// One Poisson process that runs through all neurons of a step, and on into the next step.
#[derive(Debug, Clone)]
pub(super) struct Arrivals {
    pub stream: Stream,
    /// The distance to the next spike, in expected spikes.
    gap: f64,
}

impl Arrivals {
    pub fn new(mut stream: Stream) -> Self {
        Self { gap: stream.exponential(), stream }
    }

    /// Visits the neuron of each spike in one step, in order.
    pub fn each(&mut self, mean: f64, neurons: usize, mut visit: impl FnMut(usize, &mut Stream)) {
        let expected = mean * neurons as f64;
        while self.gap < expected {
            visit(((self.gap / mean) as usize).min(neurons - 1), &mut self.stream);
            self.gap += self.stream.exponential();
        }
        self.gap -= expected;
    }
}

const CELLS: usize = 1024;

/// Draws Poisson counts by inverting their distribution. Ten random bits pick a cell of the unit
/// interval, and nearly always settle the count; only a cell that spans two counts needs more.
#[derive(Debug)]
pub(super) struct CountTable {
    /// Each cell's count, or `-1 - cell` if it spans more than one.
    cells: [f32; CELLS],
    least: usize,
    /// The probability of at most `least`, `least + 1`, and so on.
    cumulative: Vec<f64>,
}

impl CountTable {
    pub fn new(mean: f64) -> Self {
        // The counts left out are together rarer than one in 10^12.
        let reach = 7.5 * mean.sqrt() + 10.0;
        let least = (mean - reach).max(0.0) as usize;
        let mut total = 0.0;
        let cumulative = (least..(mean + reach) as usize).map(|count| {
            total += poisson_probability(count as f64, mean);
            total
        });
        let mut table = Self { cells: [0.0; CELLS], least, cumulative: cumulative.collect() };
        for cell in 0..CELLS {
            let [low, high] = [cell, cell + 1].map(|edge| table.invert(edge as f64));
            table.cells[cell] = if low == high { low } else { -1.0 - cell as f32 };
        }
        table
    }

    /// The count at a position from 0 to `CELLS`.
    fn invert(&self, position: f64) -> f32 {
        let quantile = position / CELLS as f64;
        (self.least + self.cumulative.partition_point(|&total| total <= quantile)) as f32
    }

    pub fn fill(&self, blocks: &mut [Block], stream: &mut Stream) {
        // A local copy lets the generator's state live in registers.
        let mut local = stream.clone();
        for four in bytemuck::cast_slice_mut::<_, [f32; 4]>(blocks) {
            let bits = local.bits();
            for (lane, count) in four.iter_mut().enumerate() {
                *count = self.cells[(bits >> (16 * lane)) as usize % CELLS];
            }
        }
        *stream = local;

        for block in blocks.iter_mut().filter(|block| lanes::any(block.simd_lt(Block::ZERO))) {
            let unsettled = lanes::set_lanes(block.simd_lt(Block::ZERO));
            let counts: &mut [f32; WIDTH] = bytemuck::cast_mut(block);
            for lane in unsettled {
                counts[lane] = self.invert(f64::from(-1.0 - counts[lane]) + stream.uniform());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::lanes::Lanes;

    #[test]
    fn counts_have_the_mean_and_variance_of_a_poisson_distribution() {
        const DRAWS: usize = 400_000;
        for mean in [0.08, 0.5, 2.0, 3.52, 40.0, 777.0, crate::limits::POISSON_PER_STEP] {
            let mut counts = Lanes::zeros(DRAWS);
            CountTable::new(mean).fill(&mut counts.blocks, &mut Stream::new(1, &[]));
            let errors = || counts.values().iter().map(|&count| f64::from(count) - mean);
            let bias = errors().sum::<f64>() / DRAWS as f64;
            let variance = errors().map(|error| error * error).sum::<f64>() / DRAWS as f64;
            let four_standard_errors = |variance: f64| 4.0 * (variance / DRAWS as f64).sqrt();
            assert!(bias.abs() < four_standard_errors(mean), "mean {mean}");
            assert!((variance - mean).abs() < four_standard_errors(mean + 2.0 * mean * mean));
        }
    }
}
