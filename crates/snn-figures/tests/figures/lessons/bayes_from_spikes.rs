use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("4-decoding/1-bayes-from-spikes")
}

#[test]
fn spikes_narrow_the_belief() {
    let mut lab = Lab::open("one-spike", "");
    lesson().says(format!(
        "deviation of {:.2} m. The mean is at {:.2} m",
        lab.value("Standard deviation"),
        lab.value("Mean")
    ));
    (0..3).for_each(|_| _ = lab.drag(0, &[[0.45, 10.0]]));
    lesson().says(format!("falls to {:.2} m", lab.value("Standard deviation")));
    lab.press("Forget the spikes");
    assert_eq!(lab.points("posterior"), lab.points("prior"));
}

#[test]
fn a_silence_multiplies_by_its_chance() {
    let lab = Lab::open("silent-cell", "");
    let factor = |x| lab.at("posterior", x) / lab.at("prior", x) * (lab.at("rate", x) * 0.15).exp();
    assert_close(factor(0.0) / factor(0.7), 1.0, 1e-4);
    lesson().says(format!("answer: {:.0} ", 100.0 / (1.0 + 1f64.exp())));
}

#[test]
fn a_filter_is_as_honest_as_its_model() {
    let mut lab = Lab::open("drifting-state", "");
    let errors = |lab: &Lab| [lab.value("Error over 300 s"), lab.value("Error that it claims")];
    let [error, claim] = errors(&lab);
    lesson()
        .says(format!("error is {error:.2} m, against {:.2} m", lab.value("Guessing the middle")));
    lesson().says(format!("claims an error of {claim:.2} m"));
    let [error, claim] = errors(lab.set("assumed=0.04"));
    lesson().says(format!("doubles to {error:.2} m, while it claims {claim:.2} m"));
}
