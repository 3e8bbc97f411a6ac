use snn_figures::File;

use crate::lab::{Lab, Lesson};

#[test]
fn new_vowels_are_read_until_they_hiss() {
    let [clean, noisy] = ["", "noise=30"].map(|settings| {
        let mut lab = Lab::open("hear-words", settings);
        let is_right = |vowel: &u32| {
            lab.press("Another vowel").is_none()
                && lab.value("Answer, by its bar") == f64::from(vowel % 5 + 1)
        };
        (1..=50).filter(is_right).count()
    });
    let lesson = Lesson::read("3-learning/8-spoken-words");
    lesson.says(format!("reads {clean} of 50"));
    lesson.says(format!("It gets {noisy}."));
}

#[test]
fn saved_words_of_version_1_open_train_and_save_again() {
    let glide = |sign: f64| {
        Vec::from_iter(
            (0..2400)
                .map(|at| f64::from(at) / 8000.0)
                .map(|time| (32_767.0 * (6283.0 * time * (1.0 + sign * time)).sin()) as i16),
        )
    };
    let text =
        format!(r#"{{"version":1,"words":[["up",{:?}],["down",{:?}]]}}"#, glide(1.0), glide(-1.0));
    let file = |bytes: &[u8]| [File { name: "words.json".into(), bytes: bytes.into() }];
    let mut lab = Lab::open("hear-words", "");
    lab.session.open_files("", &file(text.as_bytes())).unwrap();
    assert_eq!(lab.press("Train"), None);
    let saved = lab.finish().session.save().unwrap();
    lab.session.open_files("Test WAV files", &file(&saved)).unwrap();
    assert_eq!(lab.value("Test files right"), 100.0);
    assert!(lab.session.open_files("", &file(&saved[..99])).is_err());
    assert_eq!(lab.value("Your examples"), 2.0);
}
