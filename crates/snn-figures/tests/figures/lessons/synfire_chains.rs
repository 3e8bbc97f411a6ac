use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("2-networks/2-synfire-chains")
}

#[test]
fn a_large_volley_sharpens_and_a_small_one_dies() {
    let mut lab = Lab::open("synfire-chain", "");
    lesson().says(format!(
        "as {} spikes with a spread of {:.2} ms",
        lab.value("Spikes in the last"),
        lab.value("Their spread")
    ));
    let middle = |group: f64| {
        let spikes =
            lab.points("neuron").into_iter().filter(|spike| (spike[1] / 100.0).floor() == group);
        let times: Vec<f64> = spikes.map(|spike| spike[0]).collect();
        times[times.len() / 2]
    };
    assert_close((middle(10.0) - middle(4.0)) / 6.0, 1.6, 0.1);
    assert!(middle(2.0) - middle(1.0) > middle(10.0) - middle(9.0));

    assert!(lab.set("spikes=40&spread=0").value("Groups reached") < 6.0);
    assert!(lab.points("volley")[1][1] < 40.0);
    lesson().says(format!("it grows to {}", lab.set("spikes=60").value("Spikes in the last")));
    assert!(lab.set("spread=4").value("Groups reached") < 10.0);
}

#[test]
fn the_separatrix_rises_with_spread_and_falls_with_strength() {
    let [usual, strong] = ["", "strength=130"]
        .map(|settings| Lab::open("synfire-plane", settings).finish().points("separatrix"));
    lesson().says(format!("from about {:.0} to about {:.0}", usual[0][1], strong[0][1]));
    assert!(usual[8][1] > 65.0 && usual[4][1] > usual[0][1]);
}
