use crate::lab::{Lab, Lesson};

#[test]
fn counts_and_energies() {
    let lesson = Lesson::read("3-learning/4-what-spikes-cost");
    for learner in ["sdnn", "convertedcnn"] {
        let lab = Lab::open("operation-counts", &format!("learner={learner}"));
        lesson.says(format!(
            "needs {:.2} additions",
            lab.value("Additions for each ordinary multiply-add")
        ));
    }
    let mut lab = Lab::open("energy-map", "");
    let gain = |lab: &Lab, name: &str| {
        lab.points(&format!("{name}, ordinary"))[0][0] / lab.points(name)[0][0]
    };
    lesson.says(format!("{} of the 7 are cheaper", lab.value("Cheaper with spikes, of 7")));
    lesson.says(format!("wins by a factor of {:.0}", gain(&lab, "Deep STDP")));
    lesson.says(format!("lose by a factor of {:.0}", 1.0 / gain(&lab, "Dendritic neurons")));
    let [energy, right] = lab.points("Linear, on pixels")[0];
    lesson.says(format!("reads {right:.1}% right"));
    assert!(energy < lab.points("Tempotrons")[0][0]);
    lesson.says(format!("answer: \"{}\"", lab.set("fetch=5").value("Cheaper with spikes, of 7")));
    assert!(gain(&lab, "Deep STDP") > 10.0 && gain(&lab, "Tempotrons") > 10.0);
}

#[test]
fn only_the_surrogate_learns() {
    for seed in 1..=10 {
        let errors =
            |settings| Lab::seeded("surrogate-gradient", settings, seed).finish().points("error");
        let (flat, falling) = (errors("width=0"), errors(""));
        assert!(flat.iter().all(|point| point[1] == flat[0][1] && point[1] > 1.0));
        assert!(falling[200][1] < 0.5, "{seed}: {:?}", falling[200]);
    }
}
