use crate::lab::{Lab, Lesson};

const ERROR: &str = "Error over 3 s, of the side";

fn lesson() -> Lesson {
    Lesson::read("4-decoding/5-many-dimensions")
}

#[test]
fn each_filter_finds_the_pointer() {
    let error = |settings| Lab::open("pointer-decoder", settings).run(5000.0).value(ERROR);
    lesson().says(format!("error is about {:.0}%", error("")));
    lesson().says(format!("grows to about {:.0}%", error("cells=10")));
    for filter in ["filter=bootstrap", "filter=spiking", "filter=grid"] {
        let [x, y] = Lab::open("pointer-decoder", filter)
            .drag(0, &[[0.6, 0.5]])
            .run(3000.0)
            .points("decoded")[0];
        assert!((x - 0.6).hypot(y - 0.5) < 0.25, "{filter}: {x} {y}");
    }
}

#[test]
fn the_curse_is_as_stated() {
    let needed = |seen| {
        let mut lab = Lab::open("dimension-curse", seen);
        [lab.finish().at("bootstrap", 40.0), lab.at("neural", 40.0)]
    };
    let ([bootstrap, neural], [by_spikes, spiking]) = (needed(""), needed("seen=spikes"));
    lesson().says(format!("needs {bootstrap} particles, and the neural filter {neural}."));
    lesson().says(format!("counts are {by_spikes} and {spiking}."));
}
