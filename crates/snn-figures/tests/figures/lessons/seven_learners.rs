use snn_figures::{Control, describe};

use crate::lab::{Lab, Lesson};

#[test]
fn the_table_beats_each_paper_and_the_lesson_quotes_it() {
    let lesson = Lesson::read("3-learning/3-seven-learners");
    let mistakes = |learner: &str| {
        let lab = Lab::open("seven-learners", &format!("learner={learner}"));
        assert!(lab.value("Ours") >= lab.value("Published"), "{learner}");
        100.0 * (100.0 - lab.value("Ours"))
    };
    let Control::Choice { options } = &describe("seven-learners").unwrap().parameters[0].control
    else {
        panic!()
    };
    assert!(options.iter().all(|option| mistakes(&option.0) > 0.0));
    let [few, many] = ["convertedcnn", "diehlcook"].map(mistakes);
    lesson.says(format!("makes {few:.0} mistakes"));
    lesson.says(format!("at {:.2}%? answer: {many:.0}", 100.0 - many / 100.0));
    assert!(many > 7.0 * few);
}

#[test]
fn a_rows_button_trains_that_row_and_its_score_stays() {
    let mut lab = Lab::open("seven-learners", "");
    lab.drag(0, &[[-30.0, 5.5 * 32.0]]).finish();
    assert_eq!((lab.value("Published"), lab.value("Yours")), (91.3, 100.0));
    assert_eq!(lab.drag(0, &[[-400.0, 6.5 * 32.0]]).finish().picture().value("Yours"), None);
    assert_eq!(lab.set("learner=tempotron").value("Yours"), 100.0);
}

#[test]
fn all_seven_read_the_example_and_a_drawn_one() {
    let mut lab = Lab::open("seven-readers", "");
    assert_eq!((lab.value("Most say"), lab.value("Agreeing, of 7")), (3.0, 7.0));
    lab.drag(1, &[[55.0, 90.0], [45.0, 10.0]]);
    assert_eq!((lab.value("Most say"), lab.value("Agreeing, of 7")), (1.0, 7.0));
}
