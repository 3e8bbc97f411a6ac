use crate::lab::{Lab, Lesson};

fn lesson() -> Lesson {
    Lesson::read("1-neurons/6-spike-codes")
}

#[test]
fn timing_beats_rate_on_a_good_line() {
    let error = |code| Lab::open("signal-codes", &format!("code={code}")).value("Error, RMS");
    let [rate, latency, change] = ["rate", "latency", "change"].map(error);
    lesson()
        .says(format!("{rate:.1}% by rate, {latency:.1}% by latency and {change:.1}% by change"));
}

#[test]
fn a_drawn_constant_costs_the_change_code_nothing_after_its_climb() {
    let mut lab = Lab::open("signal-codes", "code=change&jitter=0");
    assert!(
        lab.drag(0, &[[0.0, 0.9], [1000.0, 0.9]]).times("spike").iter().all(|&time| time < 10.0)
    );
}

#[test]
fn each_code_has_its_own_weakness() {
    let errors = |settings| {
        let lab = Lab::open("image-codes", settings);
        ["rate", "latency", "change"].map(|code| lab.value(&format!("Error, {code}")))
    };
    let (clean, lossy, jittered) = (errors(""), errors("loss=10"), errors("jitter=3"));
    lesson()
        .says(format!("error is {:.1}%, against {:.1}% and {:.1}%", clean[0], clean[1], clean[2]));
    lesson().says(format!("from {:.1}% to {:.1}%", clean[2], lossy[2]));
    lesson().says(format!("darker, at {:.1}%", lossy[0]));
    lesson().says(format!(
        "is now {:.1}%. The rate code does not notice, at {:.1}%",
        jittered[1], jittered[0]
    ));
}
