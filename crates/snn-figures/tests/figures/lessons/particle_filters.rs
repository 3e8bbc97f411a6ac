use crate::lab::{Lab, Lesson};

fn lesson() -> Lesson {
    Lesson::read("4-decoding/4-particle-filters")
}

#[test]
fn it_opens_on_two_peaks_and_only_weights_are_resampled() {
    let mut lab = Lab::open("particle-cloud", "");
    let [left, middle, right] = [-0.8, 0.0, 0.8].map(|x| lab.at("exact posterior", x));
    assert!(left.min(right) > 1.2 * middle, "{left} {middle} {right}");
    assert!(lab.value("Resamplings in 6 s") > 0.0);
    assert_eq!(lab.set("filter=own").value("Resamplings in 6 s"), 0.0);
}

#[test]
fn errors_and_claims_are_as_stated() {
    let mut lab = Lab::open("particle-count", "");
    lab.finish();
    lesson().says(format!(
        "error is {:.3}. With 128 particles the bootstrap filter has {:.3}",
        lab.value("Grid"),
        lab.value("128, bootstrap")
    ));
    lesson().says(format!(
        "form {:.3}, and the own-rate form {:.3}",
        lab.value("128, midpoint"),
        lab.value("128, own rate")
    ));
    lesson().says(format!("only {:.2} of its true", lab.at("own rate, claim", 128.0)));
    lesson().says(format!("claims {:.1} times", lab.at("mean rate, claim", 128.0)));
    assert!(lab.at("own rate", 4.0) < lab.at("bootstrap", 4.0));
    lesson()
        .says(format!("squared error of {:.2}?", lab.set("task=recurrent").finish().value("Grid")));
    lesson().says(format!("It is {:.2}.", lab.set("task=ignored").finish().value("Grid")));
}
