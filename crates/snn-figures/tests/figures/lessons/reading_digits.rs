//! The lesson's scores need MNIST, so the browser tests check those.

use snn_figures::File;

use crate::lab::Lab;

const PAD: usize = 1;

#[test]
fn the_pad_reads_digits_that_are_small_or_off_centre() {
    let mut lab = Lab::open("draw-digit", "");
    assert_eq!(lab.value("Answer"), 3.0);
    let leader = lab.run(50.0).points("score").into_iter().max_by(|a, b| a[1].total_cmp(&b[1]));
    assert_eq!(leader.unwrap()[0], 3.0, "the right bar leads at step 20 of 30");
    lab.drag(PAD, &[[4.0, 96.0], [16.0, 96.0], [9.0, 78.0]]);
    assert_eq!(lab.value("Answer"), 7.0);
    lab.press("Clear");
    assert_eq!(lab.picture().value("Answer"), None);
    lab.drag(PAD, &[[60.0, 95.0], [40.0, 45.0], [98.0, 45.0]])
        .drag(PAD, &[[82.0, 90.0], [80.0, 3.0]]);
    assert_eq!(lab.value("Answer"), 4.0);
}

#[test]
fn own_symbols_are_learned_and_their_model_opens_on_the_pad() {
    let triangle =
        |size: f64| [[10.0, 10.0], [10.0 + size / 2.0, 70.0], [10.0 + size, 12.0], [10.0, 10.0]];
    let zigzag = |size: f64| [[10.0, 70.0], [10.0 + size, 70.0], [12.0, 10.0], [10.0 + size, 10.0]];
    let mut lab = Lab::open("own-symbols", "");
    assert!(lab.press("Keep as 1").unwrap().contains("draw the symbol first"));
    assert!(lab.press("Train").unwrap().contains("at least two symbols"));
    for size in [45.0, 70.0] {
        lab.drag(PAD, &triangle(size)).press("Keep as 1");
        lab.drag(PAD, &zigzag(size)).press("Keep as 3");
    }
    lab.drag(PAD, &zigzag(30.0)).press("Keep as 2");
    lab.press("Take back");
    assert_eq!(lab.value("Examples"), 4.0);
    lab.press("Train");
    assert_eq!(lab.finish().drag(PAD, &zigzag(55.0)).value("Answer"), 3.0);

    let mut pad = Lab::open("draw-digit", "");
    let file = File { name: "symbols.snn".into(), bytes: lab.session.save().unwrap() };
    let refusal = Lab::open("train-digits", "")
        .session
        .open_files("", std::slice::from_ref(&file))
        .unwrap_err();
    assert!(refusal.to_string().starts_with("symbols.snn: it has not learned"));
    pad.session.open_files("", &[file]).unwrap();
    assert_eq!(pad.drag(PAD, &triangle(60.0)).value("Answer"), 1.0);
}
