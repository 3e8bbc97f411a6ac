use serde_json::json;
use snn_core::{Network, Scene};

use crate::support::*;

#[test]
fn each_fault_is_named_with_its_value() {
    let poisson = |rate: f64| json!([{"type": "poisson", "rate": rate, "synapse": {"type": "delta"}, "weight": 1}]);
    let listed = |time: f64| json!({"name": "in", "size": 1, "model": {"type": "spike_times", "times": [[time]]}});
    let cases = [
        ("/version", json!(2), "version: got 2, but this release reads version 1"),
        (
            "/populations/1/model/tau_m",
            json!({"uniform": [0, 9]}),
            "populations[1].model.tau_m.uniform[0]: got 0",
        ),
        (
            "/populations/1/model/v_reset",
            json!({"uniform": [-60, -40]}),
            "populations[1].model.v_reset: got -40",
        ),
        ("/populations/1/grid", json!({"columns": 0}), "populations[1].grid.columns: got 0"),
        (
            "/populations/1/inputs",
            json!([{"type": "sine", "amplitude": 1, "frequency": 1e6}]),
            "populations[1].inputs[0].frequency: got 1000000",
        ),
        (
            "/projections/2/synapse",
            json!({"type": "exp_conductance", "tau": 5, "e_rev": -80}),
            "projections[2].weight: got -0.09",
        ),
        (
            "/projections/2/connect",
            json!({"type": "distance", "p": 1}),
            "projections[2].connect.sigma: distance needs",
        ),
        (
            "/projections/2/short_term",
            json!({"u": 2, "tau_rec": 1}),
            "projections[2].short_term.u: got 2",
        ),
        (
            "/probes",
            json!([{"type": "voltage", "name": "p", "population": "inh", "neurons": [800]}]),
            "probes[0].neurons[0]: got 800",
        ),
        (
            "/probes",
            json!([{"type": "voltage", "name": "p", "population": "inh", "variable": "w"}]),
            "probes[0].variable: got \"w\"",
        ),
        (
            "/probes",
            json!([{"type": "weight", "name": "p", "projection": "a->b"}]),
            "probes[0].projection: got \"a->b\"",
        ),
        ("/dt", json!(1e-9), "dt: got 1e-9, but it must be from 0.001 to 1000 ms"),
        ("/seed", json!(-1), "seed: invalid value: integer `-1`, expected a whole number"),
        ("/projection", json!([]), "projection: unknown field `projection`, expected one of"),
        ("/populations/0/size", json!(0), "populations[0].size: got 0"),
        (
            "/populations/0/size",
            json!(2.5),
            "populations[0].size: invalid type: floating point `2.5`",
        ),
        ("/populations/1/name", json!("exc"), "populations[1].name: \"exc\" is taken"),
        ("/populations/1/model/tau", json!(1), "populations[1].model.tau: unknown field `tau`"),
        (
            "/populations/1/model/tau_m",
            json!("20"),
            "populations[1].model.tau_m: got the text \"20\"",
        ),
        ("/populations/1/model/tau_m", json!(-3), "populations[1].model.tau_m: got -3"),
        (
            "/populations/1/model/type",
            json!("lfi"),
            "populations[1].model.type: unknown type `lfi`",
        ),
        (
            "/populations/1/model",
            json!({"type": "lif"}),
            "populations[1].model: missing field `tau_m`",
        ),
        ("/populations/1/model/v_reset", json!(-50), "populations[1].model.v_reset: got -50"),
        (
            "/populations/1/v_init",
            json!({"uniform": [1, 0]}),
            "populations[1].v_init.uniform[1]: got 0",
        ),
        (
            "/populations/1/v_init",
            json!({"unifrom": [0, 1]}),
            "populations[1].v_init.unifrom: unknown type",
        ),
        (
            "/populations/1/v_init",
            json!([1, 2]),
            "populations[1].v_init: got 2 values, but it needs 800",
        ),
        ("/populations/1/inputs", poisson(1e12), "populations[1].inputs[0].rate: got 1e12"),
        ("/populations", json!([listed(0.0)]), "populations[0].model.times[0][0]: got 0"),
        (
            "/projections/2/to",
            json!("ex"),
            "projections[2].to: got \"ex\", but the scene has [\"exc\", \"inh\"]",
        ),
        ("/projections/2/connect/p", json!(2), "projections[2].connect.p: got 2"),
        (
            "/projections/2/connect/type",
            json!("all_to_all"),
            "projections[2].connect.p: unknown field `p`",
        ),
        (
            "/projections/2/connect",
            json!({"type": "one_to_one"}),
            "projections[2].connect.type: one_to_one needs",
        ),
        (
            "/projections/2/connect",
            json!({"type": "list", "pairs": [[800, 0]]}),
            "projections[2].connect.pairs[0][0]: got 800",
        ),
        (
            "/projections/2/synapse/type",
            json!("delta"),
            "projections[2].synapse.tau: unknown field `tau`",
        ),
        ("/projections/2/weight", json!("NaN"), "projections[2].weight: got NaN"),
        (
            "/projections/2/weight",
            json!([1]),
            "projections[2].weight: a list cannot go with random",
        ),
        ("/projections/2/delay", json!(-1), "projections[2].delay: got -1"),
        (
            "/projections/0/plasticity",
            json!({"type": "soft_bound", "a_minus": 0.1}),
            "projections[0].plasticity.a_minus: got 0.1",
        ),
        (
            "/projections/0/plasticity",
            json!({"type": "soft_bound", "aplus": 0.1}),
            "projections[0].plasticity.aplus: unknown field",
        ),
        (
            "/projections/2/plasticity",
            json!({"type": "soft_bound"}),
            "projections[2].weight: got -0.09",
        ),
    ];
    for (pointer, value, expected) in cases {
        let scene = with(reference_json("cuba"), pointer, value);
        let error = Scene::from_value(scene).and_then(Network::new).unwrap_err().to_string();
        assert!(error.starts_with(expected), "expected {expected}\n     got {error}");
    }
}

#[test]
fn a_file_with_a_byte_order_mark_reads_like_one_without() {
    let text = format!("\u{feff}{}", reference_json("lif"));
    assert_eq!(Scene::from_json(&text).unwrap(), reference("lif"));
}

#[test]
fn what_is_not_a_scene_is_called_so() {
    assert_eq!(
        Scene::from_json("[]").unwrap_err().to_string(),
        "scene: expected an object, got a list"
    );
    assert!(Scene::from_json("{\n\"dt\": 1,}").unwrap_err().to_string().contains("line 2"));
}
