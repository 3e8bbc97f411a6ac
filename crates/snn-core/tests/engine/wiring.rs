use std::collections::BTreeSet;

use snn_core::scene::{Connect, Grid, Projection, Spread, Synapse};
use snn_core::{Network, Scene};

use crate::support::*;

fn wired(link: Projection, [from, to]: [u32; 2]) -> Network {
    Network::new(Scene::new(1, vec![cells("a", from), cells("b", to)], vec![link])).unwrap()
}

fn link(connect: Connect) -> Projection {
    Projection::new(["a", "b"], connect, Synapse::Delta {}, 20.0, 1.0)
}

fn pairs(connect: Connect, sizes: [u32; 2]) -> Vec<(u32, u32)> {
    wired(link(connect), sizes).connections("a->b").unwrap().map(|c| (c.source, c.target)).collect()
}

#[test]
fn random_wiring_has_binomial_degrees() {
    let pairs = pairs(Connect::Random { p: 0.3 }, [500, 2000]);
    assert_eq!(BTreeSet::from_iter(&pairs).len(), pairs.len());
    let mut indegrees = vec![0.0; 2000];
    pairs.iter().for_each(|&(_, target)| indegrees[target as usize] += 1.0);
    let (mean, deviation) = mean_and_deviation(&indegrees);
    assert_close(mean, 150.0, 1.0);
    assert_close(deviation, (150.0_f64 * 0.7).sqrt(), 0.6);
}

#[test]
fn probabilities_zero_and_one_give_none_and_all() {
    assert_eq!(pairs(Connect::Random { p: 0.0 }, [3, 4]), []);
    assert_eq!(pairs(Connect::Random { p: 1e-300 }, [3, 4]), []);
    assert_eq!(pairs(Connect::Random { p: 1.0 }, [3, 4]), pairs(Connect::AllToAll {}, [3, 4]));
}

#[test]
fn fixed_indegree_gives_each_target_different_sources() {
    let pairs = BTreeSet::from_iter(pairs(Connect::FixedIndegree { n: 7 }, [10, 300]));
    assert!((0..300).all(|target| pairs.iter().filter(|pair| pair.1 == target).count() == 7));
    for source in 0..10 {
        assert_close(pairs.iter().filter(|pair| pair.0 == source).count() as f64, 210.0, 30.0);
    }
}

#[test]
fn listed_weights_and_delays_stay_with_their_pairs() {
    let mut link = link(Connect::List { pairs: vec![(1, 0), (0, 2), (0, 1)] });
    link.weight = Spread::Each(vec![1.0, 2.0, 3.0]);
    link.delay = Spread::Each(vec![4.0, 6.0, 5.0]);
    let network = wired(link, [2, 3]);
    let all = network.connections("a->b").unwrap().map(|c| (c.source, c.target, c.weight, c.delay));
    assert_eq!(Vec::from_iter(all), [(0, 1, 3.0, 5.0), (0, 2, 2.0, 6.0), (1, 0, 1.0, 4.0)]);
}

#[test]
fn targets_past_sixteen_bits_are_reached() {
    for size in [65_536, 65_537] {
        let mut network = wired(link(Connect::OneToOne {}), [size, size]);
        network.fire(size - 1).unwrap();
        assert_eq!(network.step(2.0).unwrap().neurons, [size - 1, 2 * size - 1]);
    }
}

/// Each synapse by distance between two grids, with the square of its length.
fn by_distance(connect: Connect, wraps: bool) -> Vec<(u32, u32, f64)> {
    let mut scene = Scene::new(1, vec![cells("a", 150), cells("b", 600)], vec![link(connect)]);
    scene.populations[0].grid = Some(Grid { columns: 15, spacing: 2.0 });
    scene.populations[1].grid = Some(Grid { columns: 30, spacing: 1.0 });
    let estimate = scene.size().unwrap().synapses;
    let network = Network::new(scene).unwrap();
    let all: Vec<_> = network
        .connections("a->b")
        .unwrap()
        .map(|c| (c.source, c.target, squared(c.source, c.target, wraps)))
        .collect();
    assert!(all.len() as f64 <= estimate);
    all
}

fn squared(source: u32, target: u32, wraps: bool) -> f64 {
    let along = |from: u32, to: u32, side: f64| {
        let gap = (f64::from(2 * from + 1) - (f64::from(to) + 0.5)).abs();
        let gap = if wraps { gap.min(side - gap) } else { gap };
        gap * gap
    };
    along(source % 15, target % 30, 30.0) + along(source / 15, target / 30, 20.0)
}

#[test]
fn a_radius_connects_exactly_the_pairs_within_it() {
    for (wrap, radius) in [(false, 3.0), (true, 3.0), (true, 12.0), (true, 1e6)] {
        let mut found = by_distance(
            Connect::Distance { p: 1.0, sigma: None, radius: Some(radius), wrap },
            wrap,
        );
        found.sort_by_key(|one| (one.0, one.1));
        let pairs = (0..150).flat_map(|a| (0..600).map(move |b| (a, b, squared(a, b, wrap))));
        assert_eq!(found, Vec::from_iter(pairs.filter(|pair| pair.2 <= radius * radius)));
    }
}

#[test]
fn a_gaussian_profile_has_its_mass_and_its_width() {
    let found =
        by_distance(Connect::Distance { p: 0.6, sigma: Some(2.0), radius: None, wrap: true }, true);
    assert_close(found.len() as f64 / 150.0, 0.6 * std::f64::consts::TAU * 4.0, 0.8);
    assert_close(found.iter().map(|one| one.2).sum::<f64>() / found.len() as f64, 8.0, 0.5);
}

#[test]
fn normal_weights_and_delays_have_their_moments_and_stay_allowed() {
    let mut link = link(Connect::AllToAll {});
    link.synapse = Synapse::ExpConductance { tau: 5.0, e_rev: 0.0 };
    (link.weight, link.delay) = (Spread::normal(0.0, 1.0), Spread::normal(10.0, 2.0));
    let network = wired(link, [100, 100]);
    let (weights, delays): (Vec<_>, Vec<_>) =
        network.connections("a->b").unwrap().map(|c| (c.weight, c.delay)).unzip();
    assert!(weights.iter().all(|&weight| weight >= 0.0));
    assert_close(mean_and_deviation(&weights).0, 1.0 / std::f64::consts::TAU.sqrt(), 0.02);
    assert_close(mean_and_deviation(&delays).0, 10.0, 0.07);
    assert_close(mean_and_deviation(&delays).1, 2.0, 0.05);
}
