use snn_figures::File;

use crate::lab::{Lab, Lesson};

#[test]
fn ripples_separate_then_fade_or_grow() {
    let lesson = Lesson::read("3-learning/7-reservoirs");
    let mut lab = Lab::open("two-ripples", "");
    lesson.says(format!("are {:.0} Hz apart", lab.value("Distance at 200 ms")));
    lesson.says(format!("faded to {:.0} Hz", lab.value("Distance at 800 ms")));
    assert_eq!(lab.at("distance", 99.0), 0.0);
    lesson.says(format!("reaches {:.0} Hz", lab.set("recurrence=3").value("Distance at 800 ms")));
    assert_eq!(lab.set("input=0.05").value("Mean rate"), 0.0);
}

#[test]
fn recurrence_helps_where_synapses_are_fast() {
    let lesson = Lesson::read("3-learning/7-reservoirs");
    let errors = |settings| {
        let mut lab = Lab::open("forecast", settings);
        ["Same as now", "Linear", "Reservoir", "Unconnected"]
            .map(|method| lab.finish().value(method))
    };
    let [same, linear, joined, apart] = errors("");
    assert!(same > 1.0);
    lesson.says(format!("error of {linear:.2}. The reservoir has {joined:.2}."));
    lesson.says(format!("unconnected, at {apart:.2}."));
    errors("horizon=84")[2..]
        .iter()
        .for_each(|error| lesson.says(format!("both have {error:.2}.")));
    let [.., joined, apart] = errors("series=lorenz");
    lesson.says(format!("harms: {joined:.1} against {apart:.1}."));
    let [.., joined, apart] = errors("memory=1&recurrence=1.5");
    lesson.says(format!("is {joined:.2} against {apart:.2}."));
}

#[test]
fn a_short_series_says_what_it_needs_and_a_bad_file_keeps_it() {
    let mut lab = Lab::open("forecast", "");
    let file = |text: String| [File { name: "sales.csv".into(), bytes: text.into() }];
    let rows = String::from_iter(
        (0..60)
            .map(|month| format!("{}-{:02},{}\n", 2000 + month / 12, 1 + month % 12, month % 12)),
    );
    lab.session.open_files("", &file(format!("month,sales\n{rows}"))).unwrap();
    lab.request.elapsed = 1e3;
    assert!(
        lab.frame().1.refusal.unwrap().contains("20 needs a series of 112 steps, but it has 60")
    );
    assert!(lab.session.open_files("", &file("no numbers".into())).is_err());
    assert!(lab.set("horizon=3").finish().value("Reservoir") < lab.value("Same as now"));
}
