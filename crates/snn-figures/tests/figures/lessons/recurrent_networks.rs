use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("2-networks/3-recurrent-networks")
}

/// The period in ms of the strongest rhythm in the rate, and its amplitude over the mean rate.
fn rhythm(lab: &Lab) -> (f64, f64) {
    let rates = lab.points("rate");
    let total: f64 = rates.iter().map(|point| point[1]).sum();
    let strength = |period: f64| {
        let along = |wave: fn(f64) -> f64| {
            rates
                .iter()
                .map(|&[t, rate]| rate * wave(std::f64::consts::TAU * t / period))
                .sum::<f64>()
        };
        (period, 2.0 * along(f64::sin).hypot(along(f64::cos)) / total)
    };
    (2..90)
        .map(|cycles| strength(200.0 / f64::from(cycles)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap()
}

#[test]
fn the_four_regimes_are_as_described() {
    let mut lab = Lab::open("brunel", "");
    let measure = |lab: &mut Lab, ms| {
        lab.run(ms);
        (lab.value("Rate, measured"), lab.value("CV of intervals"), rhythm(lab))
    };
    let (rate, cv, (_, ripple)) = measure(&mut lab, 300.0);
    lesson().says(format!(
        "gives {:.1} Hz, and the network fires at about {rate:.0} Hz",
        lab.value("Rate, mean field")
    ));
    lesson().says(format!("CV falls from {cv:.1} to"));

    let (rate, cv, (period, depth)) = measure(lab.drag(0, &[[6.02, 3.97]]), 300.0);
    lesson().says(format!("about every {period:.0} ms"));
    assert_close(rate, 58.0, 2.5);
    assert_close(1e3 / rate / period, 3.0, 0.5);
    assert!(cv > 0.7 && depth > 1.5 * ripple, "{cv} {depth} {ripple}");

    let (rate, cv, (period, depth)) = measure(lab.set("inhibition=4.5&drive=0.9"), 1000.0);
    assert!(
        rate < 10.0 && cv > 0.5 && period > 25.0 && depth > ripple,
        "{rate} {cv} {period} {depth}"
    );

    let (rate, cv, _) = measure(lab.set("inhibition=3&drive=2"), 120.0);
    assert!(rate > 300.0 && cv < 0.05);
}

#[test]
fn a_spiral_lasts_and_rings_wipe_each_other_out() {
    const ACTIVE: &str = "Fired in the last 10 ms";
    assert!(Lab::open("waves", "").run(1500.0).value(ACTIVE) > 3000.0);
    let mut lab = Lab::open("waves", "opening=quiet");
    assert_eq!(lab.value(ACTIVE), 0.0);
    assert!(lab.drag(0, &[[0.3, 0.5]]).drag(0, &[[0.7, 0.5]]).run(30.0).value(ACTIVE) > 1000.0);
    assert_eq!(lab.run(250.0).value(ACTIVE), 0.0);
}
