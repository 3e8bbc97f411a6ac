use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("1-neurons/4-synapses")
}

#[test]
fn a_slower_synapse_peaks_lower_and_later() {
    let (quick, slow) = (Lab::open("epsp", ""), Lab::open("epsp", "decay=10"));
    let both = |readout| (quick.value(readout), slow.value(readout));
    let ((high, low), (early, late)) = (both("Peak above rest"), both("Time to the peak"));
    lesson().says(format!(
        "from {high:.2} to {low:.2} mV, and comes after {late:.1} ms instead of {early:.1}"
    ));
    let lessons_formula = 3.0 * 10.0 / 7.0 * ((-1.1_f64).exp() - (-11.0_f64 / 3.0).exp()) - 65.0;
    assert_close(quick.at("simulated", 16.0), lessons_formula, 1e-4);
    assert_close(quick.at("formula", 16.0), lessons_formula, 1e-4);
}

#[test]
fn a_conductance_stops_short_of_its_reversal() {
    let lab = Lab::open("summation", "weight=40&interval=1");
    lesson().says(format!("reaches {:.1} mV", lab.value("Peak, conductance")));
    lesson().says(format!("absurd {:.1} mV", lab.value("Peak, current")));
}

#[test]
fn shunting_does_nothing_alone() {
    let lab = Lab::open("shunting", "");
    assert!(lab.points("inhibition alone").iter().all(|point| point[1] == -65.0));
    lesson().says(format!(
        "at {:.1} mV instead of {:.1}",
        lab.value("Peak, both"),
        lab.value("Peak, excitation alone")
    ));
}

#[test]
fn depression_hides_the_rate() {
    let [slow, fast] = ["rate=50", "rate=100"]
        .map(|rate| Lab::open("short-term", rate).value("Depressing, last / 1st"));
    lesson().says(format!("{fast:.2} of the first response instead of {slow:.2}"));
    assert_close(2.0 * fast / slow, 1.0, 0.1);
}
