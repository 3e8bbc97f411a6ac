use crate::lab::{Lab, Lesson, assert_close};

const SCORE: &str = "Score P over 100 s";

fn lesson() -> Lesson {
    Lesson::read("4-decoding/2-synapse-estimates")
}

#[test]
fn the_mean_rate_follows_its_formula() {
    let lab = Lab::open("hidden-potential", "");
    lesson().says(format!("or {:.1} Hz where", lab.value("Mean rate, formula")));
    assert_close(lab.value("Mean rate over 200 s"), lab.value("Mean rate, formula"), 3.0);
    let (u, rate) = (lab.at("potential", 1100.0), lab.at("rate", 1100.0));
    lesson().says(format!("answer: {:.1} ", (rate / 10.0).powf(1.0 / u)));
}

#[test]
fn bursts_depress_and_silence_sinks() {
    let mut lab = Lab::open("spike-and-silence", "");
    let (first, last) = (lab.value("Jump at the first spike"), lab.value("Jump at the last spike"));
    lesson().says(format!("adds {first:.2} mV, and the last one {last:.2} mV"));
    assert_close(first, 1.5 * lab.at("variance", 299.0), 0.02);
    assert_eq!(
        lab.drag(0, &[[300.5, 0.0]]).drag(1, &[[100.0, 0.0]]).times("spike")[..2],
        [100.0, 650.0]
    );
    lesson().says(format!("at {:.2} mV", lab.set("spikes=").at("estimate", 1000.0)));
}

#[test]
fn scores_are_as_stated() {
    let mut lab = Lab::open("synapse-estimate", "");
    lesson().says(format!("It scores {:.2}.", lab.value(SCORE)));
    lesson().says(format!("estimator scores {:.2}.", lab.value("With unrelated spikes")));
    lesson().says(format!("truth {:.0}% of the time", lab.value("Time inside the band")));
    let (slow, quick) = (lab.set("tau=500").value(SCORE), lab.set("tau=20").value(SCORE));
    lesson().says(format!("scores {slow:.2} here, and the quick one {quick:.2}"));
    assert_close(lab.set("tau=100&beta=0").value(SCORE), 0.0, 1e-12);
    assert_eq!(lab.at("estimate", 2000.0), 0.0);
}
