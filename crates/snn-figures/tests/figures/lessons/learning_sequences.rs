use crate::lab::{Lab, Lesson, assert_close};

const CHANCE: &str = "Chance of a perfect recall";

fn lesson() -> Lesson {
    Lesson::read("3-learning/5-learning-sequences")
}

#[test]
fn the_hill_is_flat_at_its_top() {
    let mut lab = Lab::open("chance-neuron", "");
    let best = lab.value("Best weight");
    lesson().says(format!("best weight was {best:.1}."));
    assert_close(lab.set(&format!("weight={best:.1}")).value("Slope along w"), 0.0, 0.15);
    assert_eq!(lab.set("target=").value("Best weight"), -2.0);
}

#[test]
fn a_chain_is_learned_and_a_repeat_needs_a_trace() {
    let mut lab = Lab::open("teach-song", "");
    lesson().says(format!("presentations, {:.0}% of its recalls", lab.finish().value(CHANCE)));
    assert_eq!(lab.points("recall"), lab.points("target"));
    // Choosing another synapse does not start the training again.
    assert_eq!(lab.drag(1, &[[1.0, 3.0]]).value("Presentations"), 10_000.0);
    assert_eq!(lab.at("trace z of C", 1.0), 1.0);
    lab.drag(0, &[[3.0, 6.0]]).drag(0, &[[3.0, 3.0]]);
    assert_eq!(
        lab.points("target"),
        Lab::open("teach-song", "notes=2_8_32_8_16_4_1_0_0_0").points("target")
    );
    lesson().says(format!("two occasions: {:.1}%", lab.finish().value(CHANCE)));
    lesson().says(format!("and it is {:.0}%", lab.set("lambda=0.5").finish().value(CHANCE)));
}

#[test]
fn each_neuron_gets_and_misses_what_the_table_says() {
    const TRIPLET: &str = "Triplet over pair, at 15 ms";
    let mut lab = Lab::open("pairing-rule", "");
    let offset = lab.value("Δw from an input alone");
    lesson().says(format!("changes the weight by {offset:.3}"));
    assert!(lab.at("window", -10.0) < offset && lab.at("window", 10.0) > 0.0);
    assert_close(lab.value(TRIPLET), 1.0, 1e-9);

    lab.set("neuron=adapting");
    assert!(lab.at("window", -10.0) > offset && lab.at("output first", 1.0) < 0.0);
    assert!(lab.at("input first", 50.0) > lab.at("input first", 1.0));
    lesson().says(format!("It grows by {:.2} for each", lab.at("output first", 50.0)));
    assert_close(lab.value(TRIPLET), 1.0, 1e-9);

    lab.set("neuron=triplet");
    lesson().says(format!("up to {:.1} times that", lab.value(TRIPLET)));
    assert!(lab.at("window", 10.0) < 0.0 && lab.at("window", -10.0) < 0.0);
    assert!(lab.at("input first", 50.0) > 0.0);
}
