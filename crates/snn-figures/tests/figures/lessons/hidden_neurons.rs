use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("3-learning/6-hidden-neurons")
}

fn medians(settings: &str) -> [f64; 3] {
    let mut lab = Lab::open("gap-race", settings);
    lab.finish();
    ["none", "frozen", "trained"].map(|team| lab.value(&format!("Median, {team}")))
}

#[test]
fn the_race_ends_as_stated() {
    let [none, frozen, trained] = medians("");
    lesson().says(format!("ceiling of {:.2}%", Lab::open("gap-race", "").value("Ceiling")));
    assert_close(none, 100.0 / 108.0, 0.02);
    lesson().says(format!("median is {frozen:.0}%, and with trained ones {trained:.0}%"));
    assert_close(medians("gap=2")[0], 100.0 / 64.0, 0.03);
    assert!(medians("spread=20")[1] > 90.0);
    lesson().says(format!("They reach {:.0}%,", medians("lambda=0.5")[0]));
    let [none, _, trained] = medians("lambda=0.5&gap=8");
    lesson().says(format!("they reach {none:.0}%, and trained hidden neurons {trained:.0}%"));
}

#[test]
fn only_importance_sampling_learns_the_fork() {
    let mut lab = Lab::open("branching-songs", "");
    lesson().says(format!("stays at {:.1} bits", lab.finish().value("KL, no hidden")));
    assert!(lab.at("share, no hidden", 2.0) > 50.0);
    assert!(lab.value("KL, batch").max(lab.value("KL, importance")) < 0.15);
    assert!(lab.set("task=fork").finish().value("KL, batch") >= 1.0);
    lesson().says(format!("reaches {:.2} bits", lab.value("KL, importance")));
    assert_close(lab.at("share, no hidden", 2.0), 50.0, 2.0);
}

#[test]
fn only_adam_learns_the_long_song_in_time() {
    let chance = |rule| Lab::open("long-song", rule).finish().value("Chance of a perfect recall");
    assert!(chance("rule=adam") > 90.0 && chance("rule=batch") < 1.0);
}
