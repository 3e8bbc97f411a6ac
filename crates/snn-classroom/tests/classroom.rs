//! From an assignment to its marks.

#![cfg(test)]

use proptest::prelude::*;
use snn_classroom::{Answers, Assignment, Document, Report, Task, Verdict};

/// They must never be made anew.
const ANSWERS_1: &str = include_str!("answers-v1.json");
const LINK_1: &str = include_str!("link-v1.txt");

fn stored() -> Answers {
    let Ok(Document::Answers(answers)) = Document::read("file", ANSWERS_1) else { panic!() };
    answers
}

fn answering(student: &str, change: impl Fn(&mut Answers)) -> (String, Answers) {
    let mut answers = Answers::new(stored().assignment, student).unwrap();
    let [r, i] = ["R", "I"].map(|name| answers.replies[0].numbers[name]);
    answers.replies[0].given = format!("{:.2} mV", r * i).replace('.', ",");
    change(&mut answers);
    (format!("{student}.json"), answers)
}

#[test]
fn version_1_opens_whole_and_its_numbers_are_drawn_again_alike() {
    let answers = stored();
    assert_eq!(Assignment::from_link(LINK_1.trim()).unwrap(), answers.assignment);
    let row = &Report::new(&answers.assignment, &[("file".into(), answers.clone())]).rows[0];
    assert_eq!((row.marks, &row.flags[..]), (Some(2), &[][..]));
    assert!(row.cells[2..].iter().all(|cell| cell.verdict == Verdict::Given));
    assert!(!answers.posed()[0].text.contains('['));
}

#[test]
fn a_class_gets_its_own_numbers_and_its_marks() {
    let class = Vec::from_iter((0..100).map(|id| {
        answering(&format!("s{id:03}"), |one| one.replies[1].given = ["up", "down"][id % 2].into())
    }));
    let distinct = std::collections::BTreeSet::from_iter(
        class.iter().map(|one| one.1.posed()[0].text.clone()),
    );
    assert!(distinct.len() > 70);
    let report = Report::new(&stored().assignment, &class);
    assert!(
        report
            .rows
            .iter()
            .enumerate()
            .all(|(id, row)| row.marks == Some(2 - id % 2) && row.flags.is_empty())
    );
}

#[test]
fn copies_and_edits_are_flagged_and_no_file_marks_itself() {
    let essay = "The leak wins, because it grows with the voltage.";
    let class = [
        answering("a", |one| one.replies[2].given = essay.into()),
        answering("b", |one| one.replies[2].given = essay.to_uppercase()),
        answering("c", |one| one.saved = 1.0),
        answering(" C ", |one| (one.saved, one.replies[0].given) = (2.0, "0".into())),
        answering("a", |one| one.student = "d".into()),
        answering("e", |one| {
            one.assignment.questions[1].task =
                Task::Choice { choices: vec!["up".into(), "down".into()], answer: 1 };
            one.replies[1].given = "down".into();
        }),
        answering("f", |one| one.assignment.id += 1),
        answering("=g()", |one| one.replies[4].given = "javascript:alert(1)".into()),
    ];
    let assignment = stored().assignment;
    let report = Report::new(&assignment, &class);
    let rows = Vec::from_iter(
        report.rows.iter().map(|row| (&row.student[..], row.marks, row.flags.join("|"))),
    );
    let expected = [
        ("=g()", Some(1), ""),
        ("a", Some(1), "answer 3 is the same as b’s"),
        ("b", Some(1), "answer 3 is the same as a’s"),
        ("C", Some(0), "duplicate: the latest of 2 files with this ID"),
        ("c", Some(1), "duplicate: an earlier one of 2 files with this ID"),
        ("d", Some(1), "the numbers of question 1 are not this ID’s"),
        ("e", Some(1), ""),
        ("f", None, "answers another assignment, “Week 1”"),
    ];
    assert_eq!(rows, expected.map(|(student, marks, flags)| (student, marks, flags.to_owned())));
    assert_eq!(report.rows[0].cells[4].verdict, Verdict::Unreadable);
    assert!(report.to_csv(&assignment, "").unwrap().contains("\n'=g(),1,2,,'=g().json,1,"));
}

#[test]
fn a_corrected_typo_costs_no_mark_and_no_answer() {
    let old = stored();
    let mut corrected = old.assignment.clone();
    corrected.questions[1].task =
        Task::Choice { choices: vec!["upwards".into(), "down".into()], answer: 0 };
    corrected.questions[2].text += " Explain.";
    let row = &Report::new(&corrected, &[("file".into(), old.clone())]).rows[0];
    assert_eq!((row.marks, row.flags.len()), (Some(2), 2));
    let mut new = Answers::new(corrected, "s1024").unwrap();
    assert_eq!(
        new.go_on_from(&[answering("other", |one| one.saved = 9e12).1, old.clone()]),
        [2, 3]
    );
    assert_eq!((&new.replies[1].given[..], &new.replies[2..]), ("upwards", &old.replies[2..]));
}

#[test]
fn a_number_may_carry_its_unit_and_its_spaces() {
    for (formula, unit, given) in [
        ("1600", "", "1 600"),
        ("2", "µJ", "2 uJ"),
        ("2", "µJ", "2μJ"),
        ("0.63", "", "63 %"),
        ("63", "%", "63%"),
    ] {
        let mut answers = stored();
        answers.assignment.questions[0].task = Task::Number {
            vary: String::new(),
            formula: formula.into(),
            tolerance: "0".into(),
            unit: unit.into(),
        };
        answers.replies[0].given = given.into();
        assert_eq!(answers.posed()[0].verdict, Verdict::Right, "{given}");
    }
}

#[test]
fn mistakes_in_an_assignment_are_named() {
    for (from, to, message) in [
        ("R * I", "R * J", "Question 1, answer: “J” is neither"),
        ("R * I", "ln(-R)", "Question 1, answer: it is not a finite number"),
        ("by 5", "by 0", "Question 1, numbers: “R: 50 to 150 by 0” is not like"),
        ("[I]", "I", "Question 1, text: it does not tell the student [I]"),
        ("2%", "a bit", "Question 1, tolerance"),
        ("\"down\"", "\"up\"", "Question 2, choices"),
        ("\"version\": 1", "\"version\": 2", "version: got 2"),
    ] {
        let error = Document::read("file", &ANSWERS_1.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_survives_its_file_and_any_formula_is_read_or_refused(given in ".{0,40}", formula in "[-+*/^() RI0-9.é×]{0,12}") {
        let (name, answers) = answering("a", |one| one.replies.iter_mut().for_each(|reply| reply.given.clone_from(&given)));
        prop_assert_eq!(Document::read(&name, &serde_json::to_string(&answers).unwrap()).unwrap(), Document::Answers(answers.clone()));
        prop_assert_eq!(&Report::new(&answers.assignment, &[(name, answers.clone())]).rows[0].cells[2].given, &given);
        if let Err(error) = Document::read("file", &ANSWERS_1.replace("R * I", &formula)) {
            prop_assert!(error.problem.starts_with("Question 1, answer"));
        }
    }
}
