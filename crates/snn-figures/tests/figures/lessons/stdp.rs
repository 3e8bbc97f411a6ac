use crate::lab::{Lab, Lesson, assert_close};

fn lesson() -> Lesson {
    Lesson::read("3-learning/1-stdp")
}

#[test]
fn one_pair_follows_the_rule() {
    let mut lab = Lab::open("stdp-window", "");
    let growth = lab.value("Change Δw");
    lesson().says(format!("would have grown by {growth:.2}."));
    let decay = lab.drag(0, &[[20.0, 0.0], [50.0, 0.8]]).value("Change Δw");
    assert_eq!(lab.value("Lag"), -18.0);
    assert_close(decay, -0.15 * 0.25, 1e-6);
    lesson().says(format!("is {:.0}%", 100.0 * decay / (decay - growth)));
    assert_close(lab.set("pre=32").value("Change Δw"), growth, 1e-9);
    lesson().says(format!("= {:.3}.", lab.set("weight=0.9&pre=10&post=40").value("Change Δw")));
}

/// Which of each neuron's weights are nearer 1 than 0.
fn strong_pixels(lab: &Lab) -> [Vec<bool>; 4] {
    [1, 2, 3, 4].map(|neuron| {
        let weights = lab.cells(&format!("neuron {neuron}, learned weights"));
        weights.iter().map(|&weight| weight > 0.5).collect()
    })
}

#[test]
fn training_converges_and_sooner_without_competition() {
    let (mut rivals, mut alike) =
        (Lab::open("stdp-training", ""), Lab::open("stdp-training", "competes=false"));
    for lab in [&mut rivals, &mut alike] {
        assert!(lab.finish().value("Convergence index C") < 0.01);
        lesson().says(format!("below 0.01 after {} showings", lab.value("Patterns shown")));
    }
    let curve = rivals.points("C");
    assert!(curve[30][1] > curve[0][1]);
    for jumble in &strong_pixels(&alike) {
        let differing =
            |shape: &Vec<bool>| shape.iter().zip(jumble).filter(|(a, b)| a != b).count();
        assert!(strong_pixels(&rivals).iter().all(|shape| differing(shape) > 15));
    }
}

#[test]
fn noise_converges_too_but_learns_little() {
    for seed in 1..=5 {
        let mut lab = Lab::seeded("stdp-control", "", seed);
        lab.finish();
        assert!(lab.value("C, patterns") < 0.01 && lab.value("C, pure noise") < 0.01);
        assert!(lab.value("Right, patterns") > 97.0 && lab.value("Right, pure noise") < 80.0);
        if seed == 1 {
            lesson().says(format!("gets {:.1}% of the fresh", lab.value("Right, patterns")));
            lesson().says(format!("noise gets {:.1}%", lab.value("Right, pure noise")));
            lesson().says(format!("untrained weights get {:.1}%", lab.value("Right, untrained")));
        }
    }
}
