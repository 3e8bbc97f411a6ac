use crate::lab::{Lab, Lesson};

fn lesson() -> Lesson {
    Lesson::read("4-decoding/6-real-recording")
}

#[test]
fn the_average_peaks_before_the_spike() {
    let lab = Lab::open("spike-triggered", "");
    lesson().says(format!(
        "fires {} times, and tends to do so {} ms",
        lab.value("Spikes in 10 s"),
        lab.value("The peak comes earlier by")
    ));
    let times =
        include_str!("../../../../../www/public/recordings/grasshopper/spikes.csv").lines().skip(1);
    let early = times.filter(|line| line[2..].parse::<f64>().unwrap() <= 5.0).count();
    lesson()
        .says(format!("fired {early} times in the first half and {} in the second", 929 - early));
}

#[test]
fn history_helps_and_is_not_enough() {
    let lab = Lab::open("receptor-model", "");
    lesson().says(format!(
        "from {:.2} to {:.2}.",
        lab.value("Gap without history"),
        lab.value("Gap with history")
    ));
    lesson().says(format!("allows only {:.2}", lab.value("Gap allowed by chance")));
    assert!(lab.at("exp h", 2.0) < 0.02 && lab.at("with history", 0.3) > 0.3);
}

#[test]
fn particles_draw_level_with_the_linear_filter() {
    let mut lab = Lab::open("receptor-decode", "");
    let [ours, linear, shuffled] =
        ["r, particles", "r, linear", "r, shuffled"].map(|name| lab.finish().value(name));
    assert!(ours >= 0.54 && ours >= linear);
    lesson().says(format!("correlation of {ours:.3}, and with shuffled spikes {shuffled:.2}. The linear decoder reaches {linear:.3}"));
    lesson()
        .says(format!("correlation is {:.2}.", lab.set("lag=0").finish().value("r, particles")));
}
