use std::collections::BTreeSet;

use snn_core::scene::{Connect, Projection, Spread, Synapse};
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
