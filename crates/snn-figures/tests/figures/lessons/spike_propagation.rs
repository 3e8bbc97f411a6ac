use snn_core::{Network, Scene};

use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("2-networks/1-spike-propagation")
}

#[test]
fn the_neuron_sends_less_than_the_unit() {
    let lab = Lab::open("unit-and-neuron", "");
    lesson().says(format!("sends {} numbers", lab.value("Numbers the unit sends")));
    lesson().says(format!("sends {} spikes", lab.value("Spikes the neuron sends")));
}

#[test]
fn a_pulse_arrives_when_its_delay_says() {
    let lab = Lab::open("two-neurons", "delay=12");
    assert_close(lab.at("B", 16.0) - lab.at("B", 15.9), 10.0, 0.01);
    let [spike] = lab.times("spikes of B")[..] else { panic!("B fires once") };
    lesson().says(format!("39 + 12 = {spike:.0} ms"));
    lesson().says(format!("is reset to {:.0} mV", lab.at("B", spike + 1.0)));
    lesson().says(format!("rests at {:.0} mV", Lab::open("two-neurons", "weight=0").at("B", 5.0)));
}

#[test]
fn a_click_fires_a_neuron_or_shows_its_voltage() {
    let mut lab = Lab::open("two-neurons", "");
    assert_eq!(lab.run(20.0).drag(0, &[[0.18, 0.5]]).value("Spikes of A"), 4.0);
    assert!(lab.set("click=watch").drag(0, &[[0.18, 0.5]]).picture().mark("spikes of A").is_some());
}

#[test]
fn coincidence_holds_as_far_as_the_formula_says() {
    let longest = Lab::open("coincidence", "").value("Longest gap, formula");
    lesson().says(format!("that is {longest:.2} ms"));
    for lag in [0.0, 3.5, 4.0, 8.0, 12.0, 12.5] {
        let lab = Lab::open("coincidence", &format!("lag={lag}"));
        assert_eq!(
            lab.value("Spikes of C") == 1.0,
            lab.value("Gap between arrivals") <= longest,
            "{lag}"
        );
    }
    lesson().says(format!(
        "now arrive {} ms apart",
        Lab::open("coincidence", "lag=0").value("Gap between arrivals")
    ));
}

#[test]
fn inhibition_must_come_first() {
    assert_eq!(Lab::open("inhibition", "").value("Spikes of C"), 1.0);
    assert_eq!(Lab::open("inhibition", "lead=-1&weight=-16").value("Spikes of C"), 2.0);
}

#[test]
fn a_volley_crosses_or_dies() {
    let mut lab = Lab::open("feedforward", "");
    lesson().says(format!("measures {:.1} ms", lab.value("Time to cross")));
    lesson().says(format!("answer: {:.0} ", lab.value("Time to cross")));
    assert_eq!(lab.set("inputs=2").value("Spikes in all"), 2.0);
}

#[test]
fn cuba_is_the_reference_scene_and_speeds_up_when_cut() {
    let mut lab = Lab::open("cuba", "");
    let scene = Scene::from_json(include_str!("../../../../../scenes/cuba.json")).unwrap();
    let [excitatory, inhibitory] = [(0, 5.0), (2, 10.0)].map(|(index, tau)| {
        let snn_core::scene::Spread::Same(weight) = scene.projections[index].weight else {
            panic!()
        };
        weight * tau
    });
    lesson().says(format!("carries {:.0} times the charge", -inhibitory / excitatory));
    let spikes = Network::new(scene).unwrap().step(500.0).unwrap();
    let shown = spikes.iter().filter(|&(time, neuron)| time > 100.0 && neuron < 3200);
    assert_eq!(
        lab.points("excitatory neuron"),
        Vec::from_iter(shown.map(|(time, n)| [time, n.into()]))
    );

    let mut mean_rate = |settings| {
        lab.set(settings).run(200.0);
        (0..10).map(|_| lab.run(200.0).value("Rate, last 200 ms")).sum::<f64>() / 10.0
    };
    let (connected, cut) = (mean_rate(""), mean_rate("connected=false"));
    lesson().says(format!("from about {connected:.0} Hz to {cut:.1} Hz"));
}
