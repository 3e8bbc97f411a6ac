//! What a teacher sets.

use serde::{Deserialize, Serialize};
use snn_core::{Error, Result};
use snn_plot::format;

use crate::formula::evaluate;
use crate::numbers::{self, Numbers};

const MOST_QUESTIONS: usize = 100;
const LONGEST_TEXT: usize = 5000;

/// A list of questions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// 1.
    pub version: u32,
    /// It stays through edits, so that answers find their assignment.
    pub id: u32,
    /// Text.
    pub title: String,
    /// Whether students may check their answers.
    pub feedback: bool,
    /// In order.
    pub questions: Vec<Question>,
}

/// Its texts may hold `$maths$`, `*emphasis*` and the `[name]` of a number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// It stays through edits.
    pub id: u32,
    /// What is asked.
    pub text: String,
    /// Shown after a right answer, if there is feedback.
    pub explain: String,
    /// What is to be given.
    pub task: Task,
}

/// The first two are marked, with one mark each. The teacher reads the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
#[expect(missing_docs, reason = "docs/classroom.md has the format")]
pub enum Task {
    Number { vary: String, formula: String, tolerance: String, unit: String },
    Choice { choices: Vec<String>, answer: usize },
    Text {},
    Figure { figure: String },
    Scene {},
}

impl Question {
    pub(crate) fn choices(&self) -> &[String] {
        if let Task::Choice { choices, .. } = &self.task { choices } else { &[] }
    }

    /// The numbers for a seed. Those that give no finite answer are drawn again.
    pub(crate) fn numbers(&self, seed: u32) -> Result<Numbers> {
        let Task::Number { vary, .. } = &self.task else { return Ok(Numbers::new()) };
        for attempt in 0..100 {
            let drawn = numbers::draw(vary, &format!("{seed} {} {attempt}", self.id));
            let drawn = drawn.map_err(|problem| Error::new("numbers", problem))?;
            if self.solution(&drawn)?.is_some_and(|[answer, _]| answer.is_finite()) {
                return Ok(drawn);
            }
        }
        Err(Error::new("answer", "it is not a finite number"))
    }

    /// For a number: the right one, and how far off an answer may be.
    pub(crate) fn solution(&self, numbers: &Numbers) -> Result<Option<[f64; 2]>> {
        let Task::Number { formula, tolerance, .. } = &self.task else { return Ok(None) };
        let answer = evaluate(formula, numbers).map_err(|problem| Error::new("answer", problem))?;
        let (amount, unit) = tolerance
            .trim()
            .strip_suffix('%')
            .map_or((&tolerance[..], 1.0), |amount| (amount, answer.abs() / 100.0));
        let amount = format::parse_number(amount).filter(|&amount| amount >= 0.0);
        let amount = amount.ok_or_else(|| Error::new("tolerance", "write it as 0.5, or as 2%"))?;
        Ok(Some([answer, amount * unit + 1e-9 * answer.abs()]))
    }

    fn check(&self) -> Result<()> {
        if self.text.trim().is_empty()
            || serde_json::to_vec(self).map_or(0, |all| all.len()) > LONGEST_TEXT
        {
            return Err(Error::new(
                "text",
                format!("it must have from 1 to {LONGEST_TEXT} characters in all"),
            ));
        }
        if let Some(name) =
            self.numbers(0)?.keys().find(|name| !self.text.contains(&format!("[{name}]")))
        {
            return Err(Error::new("text", format!("it does not tell the student [{name}]")));
        }
        match &self.task {
            Task::Choice { choices, answer } => {
                let is_usable = |(at, choice): (usize, &String)| {
                    !choice.trim().is_empty() && !choices[..at].contains(choice)
                };
                let is_whole =
                    choices.len() > 1.max(*answer) && choices.iter().enumerate().all(is_usable);
                is_whole.then_some(()).ok_or_else(|| {
                    Error::new(
                        "choices",
                        "there must be two or more different ones, and a right one",
                    )
                })
            }
            Task::Figure { figure } => snn_figures::describe(figure).map(drop),
            _ => Ok(()),
        }
    }
}

impl Assignment {
    /// Names the first thing that would stop a student.
    pub fn check(&self) -> Result<()> {
        crate::file::check_version(self.version)?;
        if self.title.trim().is_empty() || self.title.len() > 300 {
            return Err(Error::new("title", "it must have from 1 to 300 characters"));
        }
        if !(1..=MOST_QUESTIONS).contains(&self.questions.len()) {
            return Err(Error::new("questions", format!("there must be 1 to {MOST_QUESTIONS}")));
        }
        for (at, question) in self.questions.iter().enumerate() {
            let is_repeated = self.questions[..at].iter().any(|other| other.id == question.id);
            let checked = if is_repeated {
                Err(Error::new("id", "another question has it"))
            } else {
                question.check()
            };
            checked.map_err(|error| {
                Error::new(format!("Question {}, {}", at + 1, error.field), error.problem)
            })?;
        }
        Ok(())
    }

    /// The fragment of its link: `assignment=PACKED&v=1`.
    pub fn link(&self) -> Result<String> {
        self.check().and_then(|()| snn_sandbox::link::pack("assignment", self))
    }

    /// Reads such a fragment.
    pub fn from_link(fragment: &str) -> Result<Self> {
        crate::Document::read("link", &snn_sandbox::link::unpack("assignment", fragment)?)
            .map(crate::Document::into_assignment)
    }
}
