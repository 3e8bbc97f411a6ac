use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("1-neurons/5-noisy-spikes")
}

#[test]
fn intervals_have_the_cv_of_the_formula() {
    let mut lab = Lab::open("poisson-train", "");
    assert_close(lab.value("CV, measured"), 1.0, 0.04);
    lesson().says(format!("the CV is {:.2}", lab.set("dead=16").value("CV, formula")));
    assert_close(lab.value("CV, measured"), lab.value("CV, formula"), 0.03);
    assert_close(lab.value("Intervals") / 16.0 / 20.0, 20.0, 0.6);
}

#[test]
fn fano_factors_tell_the_trains_apart() {
    let mut lab = Lab::open("fano-factor", "window=1000");
    assert!(lab.points("Poisson").iter().all(|point| (point[1] - 1.0).abs() < 0.15));
    lesson().says(format!("reaches {:.2}", lab.set("process=drifting").value("Fano factor")));
    lesson().says(format!("out, to {:.2}", lab.set("process=refractory").value("Fano factor")));
}

#[test]
fn the_histogram_has_a_best_width() {
    let settings = ["", "bin=2", "bin=100", "bin=2&trials=100", "bin=2&trials=400"];
    let [usual, narrow, wide, few, many] =
        settings.map(|settings| Lab::open("psth", settings).value("Error, RMS"));
    lesson().says(format!("from {usual:.1} to {narrow:.1} Hz"));
    lesson().says(format!("too, at {wide:.1} Hz"));
    lesson().says(format!("from {few:.1} to {many:.1} Hz"));
}
