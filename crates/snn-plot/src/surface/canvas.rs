//! Draws on an offscreen canvas, in device pixels. Without a GPU, filling a frame's pixels takes
//! longer than a page's main thread can spare, so this runs in the worker.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use js_sys::Reflect;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{ImageBitmap, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use super::{GLOW_STOPS, SUBPIXELS, Units, css};
use crate::paint::{Colour, FONT_SIZE, Primitive, paint};
use crate::{Ink, Picture, Rect, Theme};

const GLOW_SIDE: u32 = 96;

/// Turns pictures into images.
pub struct Canvas {
    target: Layer,
    /// Bitmaps are put here and then scaled onto the target.
    scratch: Layer,
    /// Stamping a glow is far quicker than filling a gradient.
    glows: BTreeMap<[u8; 3], Layer>,
}

struct Layer {
    element: OffscreenCanvas,
    context: OffscreenCanvasRenderingContext2d,
}

impl Layer {
    fn new() -> Result<Self, JsValue> {
        let element = OffscreenCanvas::new(1, 1)?;
        let context = element.get_context("2d")?.ok_or("the canvas cannot draw")?.dyn_into()?;
        Ok(Self { element, context })
    }

    /// Setting a size clears a canvas and is slow, even if the size is the same.
    fn resize(&self, width: u32, height: u32) {
        if (self.element.width(), self.element.height()) != (width, height) {
            self.element.set_width(width);
            self.element.set_height(height);
        }
    }

    fn stamp(&self, image: &Self, area: Rect) -> Result<(), JsValue> {
        self.context.draw_image_with_offscreen_canvas_and_dw_and_dh(
            &image.element,
            area.left,
            area.top,
            area.width(),
            area.height(),
        )
    }
}

impl Canvas {
    /// Call it in a worker.
    pub fn new() -> Result<Self, JsValue> {
        // plotters-canvas asks for the page's kind of context by name. A worker has only the
        // offscreen kind, whose methods are the same.
        let global = js_sys::global();
        let offscreen = Reflect::get(&global, &"OffscreenCanvasRenderingContext2D".into())?;
        Reflect::set(&global, &"CanvasRenderingContext2D".into(), &offscreen)?;
        Ok(Self { target: Layer::new()?, scratch: Layer::new()?, glows: BTreeMap::new() })
    }

    /// Draws a thinned picture of `size` CSS pixels, at `ratio` device pixels to each.
    pub fn draw(
        &mut self,
        picture: &Picture,
        size: [f64; 2],
        ratio: f64,
        theme: Theme,
    ) -> Result<ImageBitmap, JsValue> {
        let [width, height] = size.map(|side| (side * ratio).round());
        self.target.resize(width as u32, height as u32);
        let context = self.target.context.clone();
        context.reset_transform()?;
        context.set_fill_style_str(&css(Colour { rgb: Ink::Surface.rgb(theme), alpha: 1.0 }));
        context.fill_rect(0.0, 0.0, width, height);
        context.scale(1.0 / SUBPIXELS, 1.0 / SUBPIXELS)?;
        context.set_line_join("round");

        let per_pixel = ratio * SUBPIXELS;
        let units = Units { per_pixel, font_size: FONT_SIZE * per_pixel, piece: 24 };
        let scaled = |rect: Rect| {
            let [left, top, right, bottom] =
                [rect.left, rect.top, rect.right, rect.bottom].map(|edge| edge * per_pixel);
            Rect { left, top, right, bottom }
        };
        let mut backend =
            CanvasBackend::with_canvas_object(self.target.element.clone().unchecked_into())
                .ok_or("the canvas cannot draw")?;
        for primitive in paint(picture, theme, ratio) {
            match primitive {
                Primitive::Clip(Some(rect)) => {
                    let rect = scaled(rect);
                    context.save();
                    context.begin_path();
                    context.rect(rect.left, rect.top, rect.width(), rect.height());
                    context.clip();
                }
                Primitive::Clip(None) => context.restore(),
                Primitive::Glow { centre, radius, colour } => {
                    self.glow(scaled(Rect::around(centre, [2.0 * radius; 2])), colour)?;
                }
                Primitive::Bitmap { area, columns, levels, colour } => {
                    self.bitmap(scaled(area), columns, &levels, colour)?;
                }
                other => units.draw(&mut backend, &other).then_some(()).ok_or("drawing failed")?,
            }
        }
        self.target.element.transfer_to_image_bitmap()
    }

    fn glow(&mut self, area: Rect, Colour { rgb, alpha }: Colour) -> Result<(), JsValue> {
        let sprite = match self.glows.entry(rgb) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(glow_sprite(Layer::new()?, rgb)?),
        };
        self.target.context.set_image_smoothing_enabled(false);
        self.target.context.set_global_alpha(alpha);
        let stamped = self.target.stamp(sprite, area);
        self.target.context.set_global_alpha(1.0);
        stamped
    }

    fn bitmap(
        &self,
        area: Rect,
        columns: usize,
        levels: &[u8],
        colour: Colour,
    ) -> Result<(), JsValue> {
        let [red, green, blue] = colour.rgb;
        let opacity = (colour.alpha * 256.0) as u32;
        let pixel = |&level: &u8| [red, green, blue, ((u32::from(level) * opacity) >> 8) as u8];
        let pixels: Vec<[u8; 4]> = levels.iter().map(pixel).collect();
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), columns as u32)?;
        self.scratch.resize(image.width(), image.height());
        self.scratch.context.put_image_data(&image, 0.0, 0.0)?;
        self.target.context.set_image_smoothing_enabled(false);
        self.target.stamp(&self.scratch, area)
    }
}

fn glow_sprite(layer: Layer, rgb: [u8; 3]) -> Result<Layer, JsValue> {
    layer.resize(GLOW_SIDE, GLOW_SIDE);
    let middle = f64::from(GLOW_SIDE) / 2.0;
    let gradient =
        layer.context.create_radial_gradient(middle, middle, 0.0, middle, middle, middle)?;
    for (offset, alpha) in GLOW_STOPS {
        gradient.add_color_stop(offset, &css(Colour { rgb, alpha }))?;
    }
    layer.context.set_fill_style_canvas_gradient(&gradient);
    layer.context.fill_rect(0.0, 0.0, 2.0 * middle, 2.0 * middle);
    Ok(layer)
}
