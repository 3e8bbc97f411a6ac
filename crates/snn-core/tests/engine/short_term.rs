use libm::exp;
use snn_core::Scene;
use snn_core::scene::{Connect, Population, Probe, Projection, Synapse};
use snn_core::short_term::TsodyksMarkram;

use crate::support::*;

const DEPRESSING: TsodyksMarkram = TsodyksMarkram { u: 0.4, tau_rec: 80.0, tau_facil: 0.0 };

/// A cell's voltage at every step for 100 ms after the first spike.
fn response(spikes: &[f64], weight: f64, short_term: Option<TsodyksMarkram>) -> Vec<f64> {
    let link = Projection::new(
        ["in", "cell"],
        Connect::AllToAll {},
        Synapse::ExpCurrent { tau: 30.0 },
        weight,
        1.0,
    );
    let populations = vec![sources("in", &[spikes]), Population::new("cell", 1, CELL)];
    let mut scene = Scene::new(1, populations, vec![Projection { short_term, ..link }]);
    scene.probes.push(Probe::of("cell", "v"));
    let voltages = run(scene, spikes[0] + 100.0).probes.remove(0).values;
    voltages[voltages.len() - 1000..].to_vec()
}

fn assert_same(ours: &[f64], expected: &[f64]) {
    assert!(expected.iter().any(|&voltage| voltage > 1.0));
    ours.iter().zip(expected).for_each(|(ours, expected)| assert_close(*ours, *expected, 1e-5));
}

#[test]
fn the_first_response_is_the_same_at_any_start_time() {
    for start in [0.1, 3.0, 5000.0] {
        for tau_facil in [0.0, 300.0] {
            let model = TsodyksMarkram { tau_facil, ..DEPRESSING };
            assert_same(&response(&[start], 0.1, Some(model)), &response(&[1.0], 0.04, None));
        }
    }
}

#[test]
fn depression_scales_only_the_new_event() {
    let single = response(&[1.0], 0.04, None);
    let ratio = 1.0 - 0.4 * exp(-10.0 / 80.0);
    let expected: Vec<_> = (0..1000)
        .map(|step| single[step] + if step < 100 { 0.0 } else { ratio * single[step - 100] })
        .collect();
    assert_same(&response(&[1.0, 11.0], 0.1, Some(DEPRESSING)), &expected);
}
