use snn_figures::Value;

use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("4-decoding/3-matched-synapses")
}

#[test]
fn depression_scores_and_facilitation_does_not() {
    let mut lab = Lab::open("three-synapses", "");
    let [exact, depressing, fixed] =
        ["Exact filter", "Depressing", "Static"].map(|name| lab.value(name));
    lesson().says(format!("scores {exact:.3} and the depressing synapse {depressing:.3}. The static one gets {fixed:.3}"));
    lab.set("adaptation=3");
    lesson().says(format!(
        "synapse scores {:.3} and the static one {:.3}",
        lab.value("Facilitating"),
        lab.value("Static")
    ));
}

#[test]
fn fit_reaches_the_exact_filter() {
    let mut lab = Lab::open("tune-synapse", "");
    assert!(lab.value("Your score P") < 0.15);
    assert_eq!(lab.press("Fit"), None);
    assert_close(lab.value("Your score P"), lab.value("The exact filter’s"), 0.005);
    let Value::Number(rest) = lab.request.setup.values["rest"] else { panic!() };
    lesson().says(format!("resting level, {rest:.2} mV"));
}

#[test]
fn protocols_give_the_stated_responses() {
    let mut lab = Lab::open("synapse-protocols", "");
    lesson().says(format!(
        "{:.2} mV at 1 Hz, and {:.2} mV at",
        lab.value("Response at 1 Hz"),
        lab.value("Response at 100 Hz")
    ));
    lesson().says(format!("at 20 ms, now {:.2}?", lab.value("Ratio at 20 ms")));
    lesson().says(format!("It is {:.2}.", lab.set("adaptation=3").value("Ratio at 20 ms")));
}

#[test]
fn the_best_synapse_depends_on_its_sender() {
    let mut lab = Lab::open("depression-map", "");
    let (gains, decays) = (lab.finish().cells("gain in P"), lab.cells("fitted τv in ms"));
    assert!(
        gains[..4].iter().all(|gain| gain.abs() < 0.01)
            && gains[12..].iter().all(|&gain| gain > 0.1)
    );
    assert!(
        decays.chunks(4).all(<[f32]>::is_sorted)
            && (0..4).all(|tau| decays[tau] > decays[12 + tau])
    );

    let lab = Lab::open("synapse-match", "");
    lesson().says(format!(
        "score {:.2} on average, and mismatched ones {:.2}",
        lab.value("Matched, mean"),
        lab.value("Mismatched, mean")
    ));
    let scores = lab.cells("score");
    assert!((0..9).all(|cell| scores[cell] <= scores[cell / 3 * 4]));
}
