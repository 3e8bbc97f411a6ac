//! What the site's pages and workers call to show figures. It is not part of the public API.

use js_sys::{Date, Uint8Array};
use snn_core::speech::Sound;
use snn_figures::link::Link;
use snn_figures::{Description, File, Request, Session, Setup, describe};
use snn_plot::{Canvas, Ink, Theme};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{self, object, plain};

pub fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

/// What can be known of figures without running them.
#[wasm_bindgen]
pub struct Figures;

#[wasm_bindgen]
impl Figures {
    /// A figure's size, clock and parameters.
    pub fn describe(figure: &str) -> Result<Ts<Description>, JsError> {
        Ok(Ts::from_rust(&describe(figure)?)?)
    }

    /// Every figure's name.
    pub fn names() -> Vec<String> {
        snn_figures::names().map(Into::into).collect()
    }

    /// Reads a typed value.
    #[wasm_bindgen(unchecked_return_type = "Value")]
    pub fn parse(figure: &str, parameter: &str, text: &str) -> Result<JsValue, JsError> {
        plain(&describe(figure)?.parameter(parameter)?.parse(text)?)
    }

    /// Reads a typed number.
    #[wasm_bindgen(js_name = parseNumber)]
    pub fn parse_number(text: &str) -> Option<f64> {
        snn_plot::format::parse_number(text)
    }

    /// A link's fragment.
    #[wasm_bindgen(js_name = writeLink)]
    pub fn write_link(
        figure: String,
        setup: Ts<Setup>,
        paused_at: Option<f64>,
    ) -> Result<String, JsError> {
        Ok(Link { figure, setup: setup.to_rust()?, paused_at }.write()?)
    }

    /// Reads a link's fragment.
    #[wasm_bindgen(js_name = readLink, unchecked_return_type = "Link")]
    pub fn read_link(fragment: &str) -> Result<JsValue, JsError> {
        plain(&Link::read(fragment)?)
    }

    /// A seed that is short enough to read out.
    #[wasm_bindgen(js_name = newSeed)]
    pub fn new_seed() -> Result<u32, JsError> {
        Ok(getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000)
    }

    /// Refuses files that are too large to open.
    #[wasm_bindgen(js_name = checkFileSize)]
    pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
        Ok(File::check_size(bytes)?)
    }

    /// Does another worker's errand. The front page has none.
    pub fn work(errand: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(if cfg!(feature = "whole") {
            snn_core::digits::sdnn::errand::work(errand)?
        } else {
            Vec::new()
        })
    }

    /// Each ink's red, green and blue.
    #[wasm_bindgen(unchecked_return_type = "[Ink, number[]][]")]
    pub fn palette(is_dark: bool) -> Result<JsValue, JsError> {
        plain(&Vec::from_iter(Ink::all().map(|ink| (ink, ink.rgb(theme(is_dark))))))
    }
}

/// A figure that runs and is drawn in a worker.
#[wasm_bindgen]
pub struct FigureSession {
    session: Session,
    canvas: Canvas,
}

#[wasm_bindgen]
impl FigureSession {
    /// Starts at the figure's opening moment, or a looping figure at `time`.
    #[wasm_bindgen(constructor)]
    pub fn new(figure: &str, setup: Ts<Setup>, time: Option<f64>) -> Result<Self, JsValue> {
        let open = || Ok::<_, JsError>(Session::open(figure, &setup.to_rust()?, time)?);
        Ok(Self { session: open()?, canvas: Canvas::new()? })
    }

    /// Simulates for at most about `budget` real ms, and draws the result.
    #[wasm_bindgen(unchecked_return_type = "{ image: ImageBitmap; frame: Frame }")]
    pub fn frame(
        &mut self,
        request: Ts<Request>,
        budget: f64,
        is_dark: bool,
    ) -> Result<JsValue, JsValue> {
        let deadline = Date::now() + budget;
        let request = request.to_rust().map_err(JsError::from)?;
        let has_time = &mut || Date::now() < deadline;
        let (picture, frame) = self.session.frame(&request, has_time).map_err(JsError::from)?;
        let image = self.canvas.draw(&picture, request.size, request.ratio, theme(is_dark))?;
        Ok(object([("image", image.into()), ("frame", plain(&frame)?)]))
    }

    /// Takes the reader's files through a `button`, or without one those that a frame wanted.
    pub fn take(
        &mut self,
        names: Vec<String>,
        contents: Vec<Uint8Array>,
        button: Option<String>,
    ) -> Result<(), JsError> {
        let files = Vec::from_iter(
            names
                .into_iter()
                .zip(contents)
                .map(|(name, bytes)| File { name, bytes: bytes.to_vec() }),
        );
        Ok(match button {
            Some(label) => self.session.open_files(&label, &files),
            None => self.session.supply(&files),
        }?)
    }

    /// Answers one of the figure's menus.
    pub fn choose(&mut self, label: &str, option: usize) -> Result<(), JsError> {
        Ok(self.session.choose(label, option)?)
    }

    /// The file that the figure's Save button gives.
    pub fn save(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.session.save()?)
    }

    /// What a button plays.
    #[wasm_bindgen(unchecked_return_type = "Sound")]
    pub fn sound(&self, label: &str) -> JsValue {
        convert::sound(&self.session.sound(label))
    }

    /// Takes the microphone's latest samples.
    pub fn hear(&mut self, samples: Vec<f32>, rate: f64) -> Result<(), JsError> {
        Ok(self.session.hear(&Sound::new(samples, rate)?)?)
    }

    /// Work for `Figures.work`.
    pub fn errand(&mut self) -> Option<Vec<u8>> {
        self.session.training()?.errand()
    }

    /// Takes what `Figures.work` returned.
    pub fn accept(&mut self, result: &[u8]) {
        if let Some(training) = self.session.training() {
            training.accept(result);
        }
    }

    /// The fragment of a link that opens its scene in the sandbox. The front page has none.
    #[wasm_bindgen(js_name = sandboxLink)]
    pub fn sandbox_link(&self) -> Result<String, JsError> {
        #[cfg(feature = "whole")]
        if let Some(scene) = self.session.scene() {
            return Ok(snn_sandbox::link::write(&scene)?);
        }
        Err(JsError::new("This figure is not a scene."))
    }

    /// All the data of the present picture.
    pub fn csv(&self) -> Result<String, JsError> {
        Ok(self.session.data()?.to_csv()?)
    }

    /// The same as small tables.
    #[wasm_bindgen(unchecked_return_type = "Listing[]")]
    pub fn listings(&self) -> Result<JsValue, JsError> {
        plain(&self.session.data()?.listings())
    }

    /// The present picture as an SVG file.
    pub fn svg(&self, is_dark: bool) -> Result<String, JsError> {
        let mut picture = self.session.picture()?;
        picture.thin(2.0);
        Ok(picture.to_svg(self.session.size(), theme(is_dark)))
    }
}
