//! A class's marks.

use std::collections::BTreeMap;

use serde::Serialize;
use snn_plot::inert;

use crate::answers::{plain, seed};
use crate::{Answers, Assignment, Question, Task, Verdict};

/// Shorter texts may be alike by chance.
const TELLING_LENGTH: usize = 30;

/// A row for each file, by student.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "ClassReport"))]
pub struct Report {
    /// The marks that can be had.
    pub possible: usize,
    /// A student's latest file comes first.
    pub rows: Vec<Row>,
}

/// One file.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    /// Its name.
    pub file: String,
    /// The ID in it.
    pub student: String,
    /// `None` if it answers another assignment.
    pub marks: Option<usize>,
    /// One for each of the teacher's questions.
    pub cells: Vec<Cell>,
    /// What the teacher should look into.
    pub flags: Vec<String>,
}

/// One answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Cell {
    /// As in [`crate::Reply::given`].
    pub given: String,
    /// The right answer for this student, where there is one.
    pub expected: String,
    /// By the teacher's copy of the question.
    pub verdict: Verdict,
}

fn row(assignment: &Assignment, file: &str, answers: &Answers) -> Row {
    let (is_ours, mut flags) = (answers.assignment.id == assignment.id, Vec::new());
    if !is_ours {
        flags.push(format!("answers another assignment, “{}”", answers.assignment.title));
    }
    let mut cell = |(number, question): (usize, &Question)| {
        let mut seen = answers.assignment.questions.iter().zip(&answers.replies);
        let Some((seen, reply)) = seen.find(|(seen, _)| is_ours && seen.id == question.id) else {
            flags.extend(is_ours.then(|| format!("lacks question {number}")));
            return Cell { given: String::new(), expected: String::new(), verdict: Verdict::Blank };
        };
        // The mark is for the numbers that were asked, which an edit of the assignment may have changed since.
        if question.numbers(seed(assignment, &answers.student)).ok().as_ref()
            != Some(&reply.numbers)
        {
            flags.push(format!("the numbers of question {number} are not this ID’s"));
        } else if seen.text != question.text || seen.choices() != question.choices() {
            flags.push(format!("saw another text of question {number}"));
        }
        let reply = &reply.carried(seen, question);
        let expected = match &question.task {
            Task::Choice { choices, answer } => choices.get(*answer).cloned(),
            _ => question
                .solution(&reply.numbers)
                .ok()
                .flatten()
                .map(|[answer, _]| snn_plot::format::brief(answer, 4)),
        };
        Cell {
            given: reply.given.clone(),
            expected: expected.unwrap_or_default(),
            verdict: reply.verdict(question),
        }
    };
    let cells = Vec::from_iter((1..).zip(&assignment.questions).map(&mut cell));
    let marks = is_ours.then(|| cells.iter().filter(|cell| cell.verdict == Verdict::Right).count());
    Row { file: file.into(), student: answers.student.clone(), marks, cells, flags }
}

/// Flags each row whose key another student's row has too.
fn flag_copies(rows: &mut [Row], what: &str, key: impl Fn(&Row) -> Option<String>) {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, row) in rows.iter().enumerate() {
        key(row).into_iter().for_each(|key| groups.entry(key).or_default().push(at));
    }
    for group in groups.values() {
        for &at in group {
            let other = group
                .iter()
                .map(|&other| &rows[other].student)
                .find(|other| plain(other) != plain(&rows[at].student));
            let more =
                if group.len() > 2 { format!(", in {} files", group.len()) } else { String::new() };
            if let Some(other) = other.cloned() {
                rows[at].flags.push(format!("{what} is the same as {other}’s{more}"));
            }
        }
    }
}

impl Report {
    /// Marks files, given with their names, by the teacher's own copy of the assignment.
    pub fn new(assignment: &Assignment, files: &[(String, Answers)]) -> Self {
        let mut files = Vec::from_iter(files.iter().map(|(name, one)| {
            ((one.assignment.id != assignment.id, plain(&one.student)), name, one)
        }));
        files
            .sort_by(|a, b| a.0.cmp(&b.0).then(b.2.saved.total_cmp(&a.2.saved)).then(a.1.cmp(b.1)));
        let mut rows = Vec::new();
        for own in files.chunk_by(|a, b| a.0 == b.0) {
            for (rank, (_, name, answers)) in own.iter().enumerate() {
                let row = rows.push_mut(row(assignment, name, answers));
                let which = if rank == 0 { "the latest" } else { "an earlier one" };
                row.flags
                    .extend((own.len() > 1).then(|| {
                        format!("duplicate: {which} of {} files with this ID", own.len())
                    }));
            }
        }
        for at in 0..assignment.questions.len() {
            flag_copies(&mut rows, &format!("answer {}", at + 1), |row| {
                let Cell { given, verdict, .. } = &row.cells[at];
                Some(plain(given))
                    .filter(|text| *verdict == Verdict::Given && text.len() >= TELLING_LENGTH)
            });
        }
        let is_marked = |question: &&Question| {
            matches!(question.task, Task::Number { .. } | Task::Choice { .. })
        };
        Self { possible: assignment.questions.iter().filter(is_marked).count(), rows }
    }

    /// A line for each row. `site` is the front page's address, for links to what was handed in.
    pub fn to_csv(&self, assignment: &Assignment, site: &str) -> csv::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let columns = (1..=assignment.questions.len()).flat_map(|number| {
            ["mark", "given", "expected"].map(|part| format!("q{number}_{part}"))
        });
        writer.write_record(
            ["student", "marks", "possible", "flags", "file"]
                .map(String::from)
                .into_iter()
                .chain(columns),
        )?;
        for Row { file, student, marks, cells, flags } in &self.rows {
            let marks = marks.map(|marks| marks.to_string()).unwrap_or_default();
            let mut record = vec![
                student.clone(),
                marks,
                self.possible.to_string(),
                flags.join("; "),
                file.clone(),
            ];
            for (Cell { given, expected, verdict }, question) in
                cells.iter().zip(&assignment.questions)
            {
                let (mark, given) = match question.task {
                    Task::Number { .. } | Task::Choice { .. } => {
                        (u8::from(*verdict == Verdict::Right).to_string(), given.clone())
                    }
                    Task::Figure { .. } | Task::Scene {} if *verdict == Verdict::Given => {
                        (String::new(), format!("{site}embed/#{given}"))
                    }
                    _ => (String::new(), given.clone()),
                };
                record.extend([mark, given, expected.clone()]);
            }
            writer.write_record(record.into_iter().map(inert))?;
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| error.into_error())?)
            .into())
    }
}
