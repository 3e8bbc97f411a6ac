//! What the classroom's pages call. It is not part of the public API.

use snn_classroom::{Answers, Assignment, Document, Report};
use snn_figures::Subject;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::plain;

/// Assignments, answers and sweeps.
#[wasm_bindgen]
pub struct Classroom;

#[wasm_bindgen]
impl Classroom {
    /// Refuses a file that is too large to open.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(name: &str, bytes: f64) -> Result<(), JsError> {
        Ok(snn_classroom::check_size(name, bytes)?)
    }

    /// Reads an assignment or answers.
    #[wasm_bindgen(unchecked_return_type = "ClassDocument")]
    pub fn read(name: &str, text: &str) -> Result<JsValue, JsError> {
        plain(&Document::read(name, text)?)
    }

    /// Checks an assignment, and gives its link's fragment.
    pub fn link(assignment: Ts<Assignment>) -> Result<String, JsError> {
        Ok(assignment.to_rust()?.link()?)
    }

    /// Reads such a fragment.
    #[wasm_bindgen(js_name = readLink, unchecked_return_type = "Assignment")]
    pub fn read_link(fragment: &str) -> Result<JsValue, JsError> {
        plain(&Assignment::from_link(fragment)?)
    }

    /// A student's blank answers.
    #[wasm_bindgen(unchecked_return_type = "Answers")]
    pub fn begin(assignment: Ts<Assignment>, student: &str) -> Result<JsValue, JsError> {
        plain(&Answers::new(assignment.to_rust()?, student)?)
    }

    /// The same with what the student has answered before, and the questions that have changed since.
    #[wasm_bindgen(js_name = goOn, unchecked_return_type = "[Answers, number[]]")]
    pub fn go_on(
        blank: Ts<Answers>,
        #[wasm_bindgen(unchecked_param_type = "Answers[]")] earlier: JsValue,
    ) -> Result<JsValue, JsError> {
        let mut answers = blank.to_rust()?;
        let changed = answers.go_on_from(&serde_wasm_bindgen::from_value::<Vec<Answers>>(earlier)?);
        plain(&(answers, changed))
    }

    /// The questions as this student has them.
    #[wasm_bindgen(unchecked_return_type = "Posed[]")]
    pub fn pose(answers: Ts<Answers>) -> Result<JsValue, JsError> {
        plain(&answers.to_rust()?.posed())
    }

    /// The marks of these files, and the same as CSV with links into `site`.
    #[wasm_bindgen(unchecked_return_type = "[ClassReport, string]")]
    pub fn mark(
        assignment: Ts<Assignment>,
        #[wasm_bindgen(unchecked_param_type = "[string, Answers][]")] files: JsValue,
        site: &str,
    ) -> Result<JsValue, JsError> {
        let files: Vec<(String, Answers)> = serde_wasm_bindgen::from_value(files)?;
        let assignment = assignment.to_rust()?;
        let report = Report::new(&assignment, &files);
        plain(&(&report, report.to_csv(&assignment, site)?))
    }

    /// The numbers that a sweep can vary.
    #[wasm_bindgen(unchecked_return_type = "Knob[]")]
    pub fn knobs(subject: Ts<Subject>) -> Result<JsValue, JsError> {
        plain(&subject.to_rust()?.knobs()?)
    }
}
