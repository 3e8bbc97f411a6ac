use snn_figures::link::Link;
use snn_figures::{Setup, Value, describe, names};
use snn_plot::format::parse_number;

#[test]
fn every_figure_survives_a_link_and_no_part_of_a_link_passes_for_the_whole() {
    for name in names() {
        let values = describe(name).unwrap().complete(&Default::default()).unwrap();
        let link =
            Link { figure: name.into(), setup: Setup { seed: 77, values }, paused_at: Some(2.5) };
        let fragment = link.write().unwrap();
        assert!(fragment.len() < 1800, "{name}");
        assert_eq!(Link::read(&format!("{fragment}).")), Ok(link));
        assert!((0..fragment.len()).all(|end| Link::read(&fragment[..end]).is_err()));
    }
}

/// Links as version 1 wrote them. They must open, with the same values, in every later release.
#[test]
fn stored_links_open() {
    for fragment in include_str!("links-v1.txt").lines() {
        let rewritten = Link::read(fragment).unwrap().write().unwrap();
        assert!(
            fragment.split('&').all(|pair| rewritten.split('&').any(|other| other == pair)),
            "{fragment}"
        );
    }
}

#[test]
fn damage_is_named() {
    let cases = [
        ("figure=charging&current=0.2", "link: its end is missing"),
        ("figure=charging&v=2", "link: it has version “2”, and this site reads 1"),
        ("figure=nothing&v=1", "figure: there is none called “nothing”"),
        ("figure=charging&seed=-1&v=1", "seed: got “-1”, but it must be a whole number"),
        ("figure=charging&t=NaN&v=1", "t: got “NaN”, but it must be a time in ms"),
        ("figure=charging&curent=0.2&v=1", "curent: this figure has no such setting"),
        (
            "figure=charging&current=9&v=1",
            "Current: got “9”, but it must be a number from 0.01 to 0.5 nA",
        ),
        (
            "figure=cuba&watched=1.5&v=1",
            "Neuron to watch: got “1.5”, but it must be a whole number from 0 to 3999",
        ),
        (
            "figure=leaky-neuron&shape=1_1&v=1",
            "Shape of the current: got “1_1”, but it must be 50 numbers from 0 to 50",
        ),
    ];
    for (fragment, message) in cases {
        assert_eq!(Link::read(fragment).unwrap_err().to_string(), message);
    }
    assert!(Link::read(&"x".repeat(1_000_000)).unwrap_err().problem.contains("longer"));
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let description = describe("leaky-neuron").unwrap();
    let parse = |name, text| description.parameter(name).unwrap().parse(text).ok();
    for text in ["0.125", " 0,125 nA", ".125nA", "1.25e-1"] {
        assert_eq!(parse("current", text), Some(Value::Number(0.125)), "{text}");
    }
    assert_eq!(parse("reset", "−3 mV"), Some(Value::Number(-3.0)));
    assert_eq!([parse("current", "0.2 pA"), parse("current", "")], [None, None]);
    assert_eq!(["1,000", "inf", "1,2,3"].map(parse_number), [None; 3]);
}
