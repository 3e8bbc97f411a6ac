use crate::lab::{Lab, Lesson, assert_close};

const MEASURED: &str = "Steady I, measured";

fn lesson() -> Lesson {
    Lesson::read("1-neurons/1-leaky-neuron")
}

#[test]
fn capacitance_changes_the_rate_and_not_the_threshold_current() {
    let (usual, doubled) =
        (Lab::open("leaky-neuron", ""), Lab::open("leaky-neuron", "capacitance=0.2"));
    assert_close(doubled.value("Threshold current"), usual.value("Threshold current"), 1e-12);
    lesson().says(format!("more than {:.2} nA", doubled.value("Threshold current")));
    lesson().says(format!(
        "{:.1} Hz instead of {:.1} Hz",
        doubled.value(MEASURED),
        usual.value(MEASURED)
    ));
}

#[test]
fn rates_follow_the_formula() {
    let mut lab = Lab::open("leaky-neuron", "");
    let formula = lab.value("Steady I, formula");
    lesson().says(format!(
        "$T$ is {:.2} ms and the refractory time is 2 ms, which makes {formula:.1} spikes",
        1e3 / formula - 2.0
    ));
    lesson().says(format!("counts {:.1},", lab.value(MEASURED)));
    lesson().says(format!(
        "it has reached {:.1} Hz",
        lab.set("refractory=10&current=0.5").value(MEASURED)
    ));

    let lab = Lab::open("leaky-neuron", "resistance=50&threshold=20&current=0.4");
    lesson().says(format!("answer: {:.1} ", lab.value("Threshold current")));
    assert_eq!(lab.value(MEASURED), 0.0);

    let lab = Lab::open(
        "leaky-neuron",
        "current=0.1501&resistance=200&capacitance=0.3&threshold=30&reset=-10",
    );
    assert_close(lab.value(MEASURED), lab.value("Steady I, formula"), 0.01);
}

#[test]
fn charging_has_its_landmarks() {
    let mut lab = Lab::open("charging", "");
    assert!(lab.value("Most off the formula") < 1e-4);
    let percent = |time| 100.0 * lab.at("simulated", time) / lab.value("Steady voltage RI");
    lesson().says(format!(
        "closes {:.0}% of the gap that was left and leaves {:.0}%",
        percent(20.0),
        percent(90.0)
    ));
    lesson().says(format!("{:.0}% is closed", percent(60.0)));
    lesson().says(format!("0.1 nF is {:.0} ms", lab.value("Time constant RC")));
    lesson().says(format!("0.2 nA is {:.0} mV", lab.value("Steady voltage RI")));
    lesson().says(format!(
        "answer: {:.0} ",
        lab.set("resistance=150&capacitance=0.08").value("Time constant RC")
    ));
}

#[test]
fn only_the_leaky_neuron_minds_the_interval() {
    let mut lab = Lab::open("leak-or-not", "");
    let counts = |lab: &Lab| [lab.value("Spikes, no leak"), lab.value("Spikes, with a leak")];
    lesson().says(format!("by {:.0} mV for good", lab.at("no leak", 30.0)));
    let [perfect, leaky] = counts(&lab);
    assert_eq!(leaky, 0.0);
    let [perfect_again, leaky] = counts(lab.set("interval=3"));
    assert_eq!(perfect_again, perfect);
    lesson().says(format!("fires {perfect} spikes as before"));
    lesson().says(format!("from none to {leaky}."));
}

#[test]
fn a_drag_shapes_the_current_without_gaps() {
    let mut lab = Lab::open("leaky-neuron", "");
    lab.drag(2, &[[71.0, 0.4], [99.0, 0.4]]);
    assert!([72.0, 85.0, 99.0].iter().all(|&time| (lab.at("injected", time) - 0.4).abs() < 1e-9));
    assert!(lab.times("spikes of the neuron").iter().filter(|&&time| time > 70.0).count() >= 4);
}
