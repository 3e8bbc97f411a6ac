use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("1-neurons/2-firing-rate")
}

#[test]
fn points_lie_on_the_curve_for_any_reset() {
    let mut lab = Lab::open("rate-curve", "");
    lesson().says(format!("answer: {:.0} ", lab.at("simulated", 0.3)));
    let (onset, fastest) = (lab.value("Threshold current"), lab.value("At the largest current"));
    assert_eq!(lab.set("reset=1").value("Threshold current"), onset);
    lesson().says(format!("from {fastest:.0} Hz to {:.0} Hz", lab.value("At the largest current")));
    for reset in [1.0, 15.0, 30.0] {
        for [current, rate] in lab.set(&format!("reset={reset}")).points("simulated") {
            let climb = 10.0 * ((100.0 * current - 15.0 + reset) / (100.0 * current - 15.0)).ln();
            assert_close(
                rate,
                if current > 0.15 { 1e3 / (4.0 + climb) } else { 0.0 },
                0.005 * rate,
            );
        }
    }
}

#[test]
fn noise_matters_near_threshold_and_the_points_end_just_below_siegert() {
    let mut lab = Lab::open("noisy-rate", "");
    let siegert = lab.value("At I, Siegert");
    lesson().says(format!("from {} to {siegert:.1} Hz", lab.value("At I, no noise")));
    assert!((0.92 * siegert..siegert).contains(&lab.finish().value("At I, simulated")));
    lab.set("current=0.3");
    lesson().says(format!(
        "from {:.1} to {:.1} Hz",
        lab.value("At I, no noise"),
        lab.value("At I, Siegert")
    ));
}

#[test]
fn exact_voltages_still_give_late_spikes() {
    let lab = Lab::open("euler-or-exact", "step=5");
    lesson().says(format!("spike is at {:.2} ms", lab.value("Spike, true")));
    lesson().says(format!("answer: at {} ms", lab.value("Spike, exact")));
    assert_close(
        lab.at("voltage error, Euler", 1.0) / lab.at("voltage error, Euler", 0.1),
        10.0,
        0.5,
    );
    assert!(lab.points("voltage error, exact").iter().all(|point| point[1] < 1e-4));
    for [step, error] in lab.points("spike-time error, exact") {
        assert_close(error / step, 0.5, 0.15);
        assert!(lab.at("spike-time error, Euler", step) < error);
    }
}

#[test]
fn each_mystery_yields_to_the_lessons_method() {
    for seed in 1..=10 {
        let mut lab = Lab::seeded("mystery-neuron", "", seed);
        assert_eq!(lab.value("Found, of four"), 0.0);
        let (weak, steady) = (lab.points("the mystery"), lab.at("the mystery", 150.0));
        let tau = weak.iter().find(|point| point[1] >= 0.632 * steady).unwrap()[0] - 10.0;
        let strong = lab.drag(1, &[[50.0, 0.6]]).points("the mystery");
        let spike = lab.times("spikes of the mystery")[0];
        let threshold = strong.iter().map(|point| point[1]).fold(0.0, f64::max);
        let refractory =
            strong.iter().find(|point| point[0] > spike && point[1] > 0.0).unwrap()[0] - spike;
        let resistance = (steady / 0.06).round();
        lab.set(&format!(
            "resistance={resistance}&tau={tau}&threshold={threshold}&refractory={refractory}"
        ));
        assert_eq!(lab.value("Found, of four"), 4.0);
    }
}
