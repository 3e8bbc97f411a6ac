//! What the sandbox's page and worker call. It is not part of the public API.

use js_sys::Date;
use snn_plot::Canvas;
use snn_sandbox::{Command, Editor, Order, Simulation, Touch, View, document, link};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{object, plain};
use crate::figure::theme;

/// The scene that the reader is building.
#[wasm_bindgen]
pub struct SandboxEditor(Editor);

#[wasm_bindgen]
impl SandboxEditor {
    /// Opens a file's text, for a picture of this size.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, width: f64, height: f64) -> Result<Self, JsError> {
        Ok(Self(Editor::new(document::read(text)?, [width, height])))
    }

    /// The text of the scene in a link's fragment.
    #[wasm_bindgen(js_name = readLink)]
    pub fn read_link(fragment: &str) -> Result<String, JsError> {
        Ok(document::write(&link::read(fragment)?))
    }

    /// Refuses a file that is too large to open.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(bytes: f64) -> Result<(), JsError> {
        Ok(document::check_size(bytes)?)
    }

    /// Its file.
    pub fn text(&self) -> String {
        self.0.text().into()
    }

    /// Its link's fragment.
    pub fn link(&self) -> Result<String, JsError> {
        Ok(link::write(self.0.scene())?)
    }

    /// Carries out a command.
    pub fn apply(&mut self, command: Ts<Command>) -> Result<(), JsError> {
        Ok(self.0.apply(command.to_rust()?)?)
    }

    /// Answers the pointer, and returns what it fires.
    #[wasm_bindgen(unchecked_return_type = "Shot[]")]
    pub fn touch(&mut self, touch: Ts<Touch>) -> Result<JsValue, JsError> {
        plain(&Vec::from_iter(self.0.touch(touch.to_rust()?)?))
    }

    /// What a key fires.
    #[wasm_bindgen(unchecked_return_type = "Shot[]")]
    pub fn shots(&self, key: &str) -> Result<JsValue, JsError> {
        plain(&self.0.shots(key))
    }

    /// Takes the picture's size.
    pub fn resize(&mut self, width: f64, height: f64) {
        self.0.resize([width, height]);
    }

    /// What the picture should show.
    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn view(&self) -> Result<JsValue, JsError> {
        plain(self.0.view())
    }

    /// The stage's height in the picture.
    #[wasm_bindgen(js_name = stageHeight)]
    pub fn stage_height(&self) -> f64 {
        self.0.stage().height()
    }

    /// What the page should show.
    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self) -> Result<JsValue, JsError> {
        plain(&self.0.overview()?)
    }
}

/// That scene, run and drawn in a worker.
#[wasm_bindgen]
pub struct SandboxRun {
    simulation: Simulation,
    canvas: Canvas,
}

#[wasm_bindgen]
impl SandboxRun {
    /// With nothing to run yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsValue> {
        Ok(Self { simulation: Simulation::default(), canvas: Canvas::new()? })
    }

    /// Simulates for at most about `budget` real ms, and draws the result.
    #[wasm_bindgen(unchecked_return_type = "{ image: ImageBitmap; report: Report }")]
    pub fn frame(
        &mut self,
        order: Ts<Order>,
        budget: f64,
        is_dark: bool,
    ) -> Result<JsValue, JsValue> {
        let (deadline, order) = (Date::now() + budget, order.to_rust().map_err(JsError::from)?);
        let (picture, report) =
            self.simulation.frame(&order, &mut || Date::now() < deadline).map_err(JsError::from)?;
        let image = self.canvas.draw(&picture, order.view.size, order.ratio, theme(is_dark))?;
        Ok(object([("image", image.into()), ("report", plain(&report)?)]))
    }

    /// The plots as small tables.
    #[wasm_bindgen(unchecked_return_type = "Listing[]")]
    pub fn listings(&self, view: Ts<View>) -> Result<JsValue, JsError> {
        plain(&self.simulation.picture(&view.to_rust()?).listings())
    }

    /// The data of the plots.
    pub fn csv(&self, view: Ts<View>) -> Result<String, JsError> {
        Ok(self.simulation.picture(&view.to_rust()?).to_csv()?)
    }
}
