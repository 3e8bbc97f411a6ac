//! What a student hands in.

use serde::{Deserialize, Serialize};
use snn_core::{Error, Result};
use snn_figures::link::Link;
use snn_plot::format;

use crate::numbers::{self, Numbers};
use crate::{Assignment, Question, Task};

/// One student's answers. They carry their assignment, so they open anywhere.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Answers {
    /// 1.
    pub version: u32,
    /// The ID as it was typed.
    pub student: String,
    /// Follows from the ID and the assignment's.
    pub seed: u32,
    /// When they were last changed, in ms since 1970.
    pub saved: f64,
    /// One for each question.
    pub replies: Vec<Reply>,
    /// As the student saw it.
    pub assignment: Assignment,
}

/// The answer to one question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Reply {
    /// Those that the student was given.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, number>"))]
    pub numbers: Numbers,
    /// What was typed, the text of a choice, or the fragment of a figure's or a scene's link.
    pub given: String,
}

/// What an answer is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing was given.
    Blank,
    /// It is no number, or no figure or scene of the kind asked for.
    Unreadable,
    /// It earns its mark.
    Right,
    /// It does not.
    Wrong,
    /// It is for the teacher to read.
    Given,
}

/// A question with a student's numbers in it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Posed {
    /// What is asked.
    pub text: String,
    /// Its explanation.
    pub explain: String,
    /// The right number, rounded.
    pub solution: Option<String>,
    /// Of the present answer.
    pub verdict: Verdict,
}

/// IDs that differ only in case or spaces are one student's.
pub(crate) fn plain(text: &str) -> String {
    String::from_iter(text.split_whitespace()).to_lowercase()
}

pub(crate) fn seed(assignment: &Assignment, student: &str) -> u32 {
    numbers::hash(&[&assignment.id.to_string(), &plain(student)])
}

/// It may carry its unit. A bare share may be given in percent.
fn number(given: &str, unit: &str) -> Option<f64> {
    let [given, unit] = [given, unit]
        .map(|text| String::from_iter(text.split_whitespace()).replace(['µ', 'μ'], "u"));
    match given.strip_suffix('%').filter(|_| unit.is_empty()) {
        Some(percent) => Some(format::parse_number(percent)? / 100.0),
        None => format::parse_number(given.strip_suffix(&unit).unwrap_or(&given)),
    }
}

impl Reply {
    /// The same answer to a later edition of its question. A choice that was reworded keeps its place.
    pub(crate) fn carried(&self, seen: &Question, now: &Question) -> Self {
        let (before, after) = (seen.choices(), now.choices());
        let place = before.iter().position(|choice| *choice == self.given);
        let reworded =
            place.filter(|_| before.len() == after.len() && !after.contains(&self.given));
        let new = reworded.map(|place| &after[place]).filter(|new| !before.contains(new));
        Self { given: new.unwrap_or(&self.given).clone(), numbers: self.numbers.clone() }
    }

    pub(crate) fn verdict(&self, question: &Question) -> Verdict {
        let given = self.given.trim();
        let judged = |is_right| if is_right { Verdict::Right } else { Verdict::Wrong };
        let verdict = match &question.task {
            _ if given.is_empty() => Some(Verdict::Blank),
            Task::Number { unit, .. } => {
                let value = number(given, unit);
                let solution = question.solution(&self.numbers).ok().flatten();
                value
                    .zip(solution)
                    .map(|(value, [answer, tolerance])| judged((value - answer).abs() <= tolerance))
            }
            Task::Choice { choices, answer } => choices
                .iter()
                .position(|choice| choice.trim() == given)
                .map(|chosen| judged(chosen == *answer)),
            Task::Text {} => Some(Verdict::Given),
            Task::Figure { figure } => {
                Link::read(given).is_ok_and(|link| link.figure == *figure).then_some(Verdict::Given)
            }
            Task::Scene {} => snn_sandbox::link::read(given).is_ok().then_some(Verdict::Given),
        };
        verdict.unwrap_or(Verdict::Unreadable)
    }
}

impl Answers {
    /// Blank ones, with this student's numbers.
    pub fn new(assignment: Assignment, student: &str) -> Result<Self> {
        assignment.check()?;
        let seed = seed(&assignment, student);
        let reply = |question: &Question| {
            Ok(Reply { numbers: question.numbers(seed)?, given: String::new() })
        };
        let replies = assignment.questions.iter().map(reply).collect::<Result<_>>()?;
        let answers = Self {
            version: 1,
            student: student.trim().into(),
            seed,
            saved: 0.0,
            replies,
            assignment,
        };
        answers.check().map(|()| answers)
    }

    /// Takes over what the same student has answered in `earlier` sittings, even to other editions.
    /// Returns the numbers of the answered questions that have changed since.
    pub fn go_on_from(&mut self, earlier: &[Self]) -> Vec<usize> {
        let mut own = Vec::from_iter(
            earlier
                .iter()
                .filter(|one| one.assignment.id == self.assignment.id && one.seed == self.seed),
        );
        own.sort_by(|a, b| {
            b.saved
                .total_cmp(&a.saved)
                .then((b.assignment == self.assignment).cmp(&(a.assignment == self.assignment)))
        });
        if let Some(latest) = own.first() {
            (self.student, self.saved) = (latest.student.clone(), latest.saved);
        }
        let mut changed = Vec::new();
        for (number, (question, reply)) in
            (1..).zip(self.assignment.questions.iter().zip(&mut self.replies))
        {
            let mut all =
                own.iter().flat_map(|one| one.assignment.questions.iter().zip(&one.replies));
            if let Some((seen, old)) = all.find(|(seen, _)| seen.id == question.id) {
                reply.given = old.carried(seen, question).given;
                let is_same = seen.text == question.text
                    && seen.choices() == question.choices()
                    && old.numbers == reply.numbers;
                changed.extend((!is_same && !old.given.is_empty()).then_some(number));
            }
        }
        changed
    }

    pub(crate) fn check(&self) -> Result<()> {
        crate::file::check_version(self.version)?;
        if !(1..=100).contains(&self.student.trim().chars().count()) {
            return Err(Error::new("student ID", "it must have from 1 to 100 characters"));
        }
        if self.replies.len() != self.assignment.questions.len() {
            return Err(Error::new("replies", "there must be one for each question"));
        }
        self.assignment.check()
    }

    /// The questions as this student has them.
    pub fn posed(&self) -> Vec<Posed> {
        let pose = |(question, reply): (&Question, &Reply)| Posed {
            text: numbers::fill(&question.text, &reply.numbers),
            explain: numbers::fill(&question.explain, &reply.numbers),
            solution: question
                .solution(&reply.numbers)
                .ok()
                .flatten()
                .map(|[answer, _]| format::brief(answer, 4)),
            verdict: reply.verdict(question),
        };
        self.assignment.questions.iter().zip(&self.replies).map(pose).collect()
    }
}
