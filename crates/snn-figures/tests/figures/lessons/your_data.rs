use snn_core::random::Stream;
use snn_figures::File;

use crate::lab::Lab;

const ERROR: &str = "Median error, grid";

fn file(name: &str, text: impl Into<String>) -> File {
    File { name: name.into(), bytes: text.into().into() }
}

/// A walk in a box of 100 by 100 for 200 s, with 25 place cells. After 100 s, `shift` is added to x.
fn arena(shift: f64) -> [File; 2] {
    let mut stream = Stream::new(1, &[]);
    let (mut spikes, mut path) = ("time (ms),cell\n".to_owned(), "t,=x,y\n".to_owned());
    for step in 0..2000 {
        let time = f64::from(step) / 10.0;
        let [x, y] = [0.31, 0.47].map(|pace| 50.0 + 45.0 * (pace * time).sin());
        path += &format!("{time},{:.2},{y:.2}\n", x + if time > 101.0 { shift } else { 0.0 });
        for cell in 0..25 {
            let distance = (x - f64::from(cell % 5) * 25.0).hypot(y - f64::from(cell / 5) * 25.0);
            for _ in 0..stream.poisson(2.0 * (-distance * distance / 400.0).exp()) {
                spikes += &format!("{:.1},=cell{cell}\n", 1e3 * time + stream.between(-50.0, 50.0));
            }
        }
    }
    [file("b.csv", path), file("a.csv", spikes)]
}

fn opened(files: &[File]) -> Lab {
    let mut lab = Lab::open("your-data", "particles=200");
    lab.session.open_files("", files).unwrap();
    lab.finish();
    lab
}

fn saved(lab: &Lab) -> String {
    String::from_utf8(lab.session.save().unwrap()).unwrap()
}

#[test]
fn the_example_is_labelled_and_decoded() {
    let lab = Lab::open("your-data", "");
    assert!(
        lab.picture().to_svg([800.0; 2], snn_plot::Theme::Light).contains("A simulated example")
    );
    assert!(lab.value(ERROR) < lab.value("Median error, constant") / 10.0);
}

#[test]
fn two_dimensions_decode_and_names_stay_text() {
    let mut lab = opened(&arena(0.0));
    for filter in ["grid", "bootstrap", "spiking"] {
        assert!(lab.value(&format!("Median error, {filter}")) < 8.0, "{filter}");
    }
    assert!(saved(&lab).starts_with("\u{feff}time_s,'=x,grid =x,grid =x sd,"));
    assert!(
        !lab.picture()
            .to_csv()
            .unwrap()
            .lines()
            .any(|line| line.split(',').any(|cell| cell.starts_with('=')))
    );
    assert!(
        lab.set("tuning=loglinear").finish().value(ERROR)
            < lab.value("Median error, constant") / 2.0
    );
}

#[test]
fn the_decoded_part_of_the_signal_reaches_no_estimate() {
    let estimates = |shift| {
        Vec::from_iter(
            saved(&opened(&arena(shift)))
                .lines()
                .map(|line| line.splitn(3, ',').last().unwrap().to_owned()),
        )
    };
    assert_eq!(estimates(0.0), estimates(500.0));
}

#[test]
fn a_bad_file_or_choice_loses_nothing() {
    let mut lab = opened(&arena(0.0));
    let before = saved(&lab);
    let bad = [file("bad.csv", "unit,time\n1,0.5\n2,oops\n1,0.7\n")];
    let message = lab.session.open_files("Open spikes", &bad).unwrap_err().to_string();
    assert_eq!(message, "bad.csv, line 3: “oops” in time is not a number");
    lab.session.open_files("", &arena(0.0)[1..]).unwrap();
    lab.session.choose("Signal times are in", 1).unwrap();
    assert!(
        lab.session
            .choose("Spike times are in", 3)
            .unwrap_err()
            .to_string()
            .contains("hardly overlap")
    );
    lab.session.choose("Spike times are in", 2).unwrap();
    lab.session.choose("Bin width", 10).unwrap();
    lab.set("fitted=10").request.elapsed = 1e9;
    assert!(lab.frame().1.refusal.unwrap().contains("but that needs 100"));
    assert_eq!(saved(&lab), before);
}
