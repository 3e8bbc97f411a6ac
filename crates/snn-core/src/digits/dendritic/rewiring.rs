//! Learning by moving synapses. It runs on rates, and asks for a margin that survives spike noise.

use super::{SYNAPSES, Trees, is_lit};
use crate::digits::syllabus::Syllabus;
use crate::digits::training::Pupil;
use crate::digits::{Network, Options, PIXELS};
use crate::random::Stream;
use crate::{Result, limits};

/// Swaps that are tried in one pass, for each synapse.
const ATTEMPTS: usize = 2;
/// Attempts before it is the next class's turn.
const TURN: usize = 10;
/// Synapses and pixels that are compared for one swap.
const CANDIDATES: usize = 25;

pub struct Rewiring {
    trees: Trees,
    class_of: Vec<u8>,
    /// `[pixel][image]`, `[branch][image]` and `[class][image]`.
    lit: Vec<Vec<u8>>,
    sums: Vec<Vec<u8>>,
    scores: Vec<Vec<i16>>,
    margin: i16,
    turn: Turn,
    stream: Stream,
    attempts: [usize; 2],
}

/// What stays fixed while one class is rewired. An image's loss is then
/// `max(floor, limit - score)` if it is of that class, and `max(floor, score - limit)` if not.
#[derive(Default)]
struct Turn {
    class: usize,
    signs: Vec<i16>,
    limits: Vec<i16>,
    floors: Vec<i16>,
    /// The images on which the class's score adds to the loss.
    troubled: Vec<usize>,
    loss: i64,
}

impl Turn {
    fn loss_with(&self, scores: &[i16]) -> i64 {
        let fixed = self.signs.iter().zip(&self.limits).zip(&self.floors);
        let loss = |(&score, ((&sign, &limit), &floor)): (&i16, ((&i16, &i16), &i16))| {
            // Scores lie within ±10,000, so nothing wraps.
            i64::from(sign.wrapping_mul(limit.wrapping_sub(score)).max(floor))
        };
        scores.iter().zip(fixed).map(loss).sum()
    }
}

impl Rewiring {
    pub fn new(
        options: &Options,
        Syllabus { data, classes, class_of, .. }: Syllabus,
    ) -> Result<Self> {
        let (branches, mut stream) = (options.size(), Stream::new(options.seed, &["wiring"]));
        let all = 2 * classes * branches;
        limits::check_training((all + PIXELS) as f64 * class_of.len() as f64, "branches")?;
        let mut lit = vec![vec![0; class_of.len()]; PIXELS];
        for (index, image) in data.images().iter().enumerate() {
            lit.iter_mut().zip(image).for_each(|(pixel, &ink)| pixel[index] = is_lit(ink).into());
        }
        let draw = |_| std::array::from_fn(|_| stream.below(PIXELS as u32) as u16);
        let trees = Trees { branches, pixels: (0..all).map(draw).collect() };
        let mut sums = vec![vec![0u8; class_of.len()]; all];
        let mut scores = vec![vec![0; class_of.len()]; classes];
        for (branch, (sums, pixels)) in sums.iter_mut().zip(&trees.pixels).enumerate() {
            for &pixel in pixels {
                sums.iter_mut().zip(&lit[usize::from(pixel)]).for_each(|(sum, lit)| *sum += lit);
            }
            for (score, &sum) in scores[branch / (2 * branches)].iter_mut().zip(&*sums) {
                *score += sign_of(branch, branches) * i16::from(sum).pow(2);
            }
        }
        let margin = (16.0 * (branches as f32).sqrt()) as i16;
        let attempts = [0, options.passes() * ATTEMPTS * all * SYNAPSES];
        Ok(Self {
            trees,
            class_of,
            lit,
            sums,
            scores,
            margin,
            turn: Turn::default(),
            stream,
            attempts,
        })
    }

    fn begin_turn(&mut self, class: usize) {
        let images = self.class_of.len();
        // The best score among the classes that are neither this one nor the image's.
        let mut rivals = vec![-10_000i16; images];
        for (other, scores) in self.scores.iter().enumerate().filter(|&(other, _)| other != class) {
            for ((rival, &score), &own) in rivals.iter_mut().zip(scores).zip(&self.class_of) {
                *rival = if own == other as u8 { *rival } else { score.max(*rival) };
            }
        }
        let mut turn = Turn { class, ..Turn::default() };
        for (image, (&own, rival)) in self.class_of.iter().zip(rivals).enumerate() {
            let allowed = self.scores[usize::from(own)][image] - self.margin;
            let (sign, limit, floor) = if usize::from(own) == class {
                (1, rival + self.margin, 0)
            } else {
                (-1, allowed, (rival - allowed).max(0))
            };
            if sign * (limit - self.scores[class][image]) > floor {
                turn.troubled.push(image);
            }
            turn.signs.push(sign);
            turn.limits.push(limit);
            turn.floors.push(floor);
        }
        turn.loss = turn.loss_with(&self.scores[class]);
        self.turn = turn;
    }

    /// How far a pixel on a branch works against the present errors.
    fn fitness(&self, branch: usize, pixel: u16) -> i64 {
        let (lit, sums) = (&self.lit[usize::from(pixel)], &self.sums[branch]);
        let part = |&image: &usize| {
            i64::from(self.turn.signs[image]) * i64::from(lit[image] * sums[image] * sums[image])
        };
        i64::from(sign_of(branch, self.trees.branches))
            * self.turn.troubled.iter().map(part).sum::<i64>()
    }

    fn candidates(&mut self, choices: usize) -> [usize; CANDIDATES] {
        std::array::from_fn(|_| self.stream.below(choices as u32) as usize)
    }
}

fn sign_of(branch: usize, branches: usize) -> i16 {
    [1, -1][branch / branches % 2]
}

impl Pupil for Rewiring {
    /// Moves the least fit of some synapses to the fittest of some pixels, unless the loss rises.
    fn step(&mut self) {
        if self.attempts[0].is_multiple_of(TURN) {
            self.begin_turn(self.attempts[0] / TURN % self.scores.len());
        }
        self.attempts[0] += 1;
        let (class, branches) = (self.turn.class, self.trees.branches);
        let places = self.candidates(2 * branches * SYNAPSES);
        let places = places.map(|at| (2 * class * branches + at / SYNAPSES, at % SYNAPSES));
        let fitness =
            |&(branch, at): &(usize, usize)| self.fitness(branch, self.trees.pixels[branch][at]);
        let (branch, at) = places.into_iter().min_by_key(fitness).unwrap_or_default();
        let pixels = self.candidates(PIXELS).into_iter();
        let new =
            pixels.max_by_key(|&pixel| self.fitness(branch, pixel as u16)).unwrap_or_default();
        let old = usize::from(self.trees.pixels[branch][at]);

        let (before, sign) = (&self.sums[branch], sign_of(branch, branches));
        let changes = self.lit[new].iter().zip(&self.lit[old]);
        let sums =
            Vec::from_iter(before.iter().zip(changes).map(|(sum, (new, old))| sum + new - old));
        let squares = sums
            .iter()
            .zip(before)
            .map(|(&new, &old)| i16::from(new).pow(2) - i16::from(old).pow(2));
        let scores = Vec::from_iter(
            self.scores[class].iter().zip(squares).map(|(score, more)| score + sign * more),
        );
        let loss = self.turn.loss_with(&scores);
        if loss <= self.turn.loss {
            self.trees.pixels[branch][at] = new as u16;
            (self.sums[branch], self.scores[class], self.turn.loss) = (sums, scores, loss);
        }
    }

    fn progress(&self) -> Option<(&'static str, f64)> {
        let [done, all] = self.attempts;
        (done < all).then(|| ("synapses move, guided by labels", done as f64 / all as f64))
    }

    fn network(&self) -> Network {
        Network::Dendritic(self.trees.clone())
    }
}
