use crate::lab::{Lab, Lesson};

fn lesson() -> Lesson {
    Lesson::read("1-neurons/3-beyond-the-leak")
}

#[test]
fn adaptation_needs_a_long_memory() {
    let [slow, quick] = ["", "recovery=10"]
        .map(|settings| Lab::open("adaptation", settings).value("Adaptive, last"));
    lesson().says(format!("is {quick:.1} ms instead of {slow:.1} ms"));
}

#[test]
fn the_thalamic_cell_rebounds_after_inhibition() {
    let lab = Lab::open("firing-patterns", "current=-15");
    lesson().says(format!("of {} spikes", lab.value("Spikes, thalamic relay")));
    assert!(lab.points("thalamic relay").iter().all(|&[time, v]| time > 170.0 || v < -60.0));
}

#[test]
fn a_high_reset_bursts_and_a_low_one_does_not() {
    assert!(Lab::open("phase-plane", "").value("Spread of later intervals") > 80.0);
    assert!(Lab::open("phase-plane", "reset=-55").value("Spread of later intervals") < 2.0);
}

#[test]
fn channels_make_a_threshold_and_a_refractory_period() {
    let spikes = |settings| Lab::open("gates", settings).value("Spikes");
    assert_eq!(
        ["current=0.65", "current=0.75", "gap=8", "gap=8&current=6"].map(spikes),
        [0.0, 2.0, 1.0, 2.0]
    );
    let lab = Lab::open("gates", "");
    assert!(
        lab.at("h", 10.0) < lab.at("h", 1.0)
            && lab.at("n", 10.0) > lab.at("n", 1.0)
            && lab.at("m", 10.0) < 0.05
    );
}

#[test]
fn the_squid_starts_fast_and_blocks() {
    let lab = Lab::open("threshold-or-channels", "");
    let slowest =
        |name| lab.points(name).iter().map(|point| point[1]).find(|&rate| rate > 0.0).unwrap();
    assert!(slowest("Hodgkin–Huxley") > 50.0 && slowest("leaky") < 15.0);
    assert_eq!(lab.at("Hodgkin–Huxley", 20.0), 0.0);
}
