//! Draws primitives. Lines, shapes and text go through plotters on either surface; each surface
//! adds the glows, bitmaps and clipping that plotters lacks.

mod canvas;
mod svg;

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::{DrawingBackend, FontDesc, FontStyle, RGBAColor, ShapeStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub use canvas::Canvas;

use crate::Point;
use crate::paint::{Align, Colour, Primitive};

/// plotters takes whole coordinates, so a surface is scaled to this many units per pixel.
const SUBPIXELS: f64 = 8.0;

/// A line of this many points is drawn in pieces. Its segments are too short for overlaps to show.
const LONG_LINE: usize = 200;

const FONT: &str = "Inter Variable, Inter, system-ui, sans-serif";

/// A plotters backend's units.
struct Units {
    per_pixel: f64,
    font_size: f64,
    /// Segments in each piece of a long line. Browsers fill short paths far faster than long ones.
    piece: usize,
}

impl Units {
    fn length(&self, pixels: f64) -> u32 {
        (pixels * self.per_pixel).round() as u32
    }

    fn point(&self, point: Point) -> (i32, i32) {
        point.map(|value| (value * self.per_pixel).round() as i32).into()
    }

    /// Draws the primitives that plotters knows. Says whether that worked.
    fn draw(&self, backend: &mut impl DrawingBackend, primitive: &Primitive) -> bool {
        let style = |Colour { rgb: [red, green, blue], alpha }: Colour, width: f64| ShapeStyle {
            color: RGBAColor(red, green, blue, alpha),
            filled: false,
            stroke_width: self.length(width),
        };
        let result = match *primitive {
            Primitive::Line { ref points, colour, width, is_dashed } => {
                let (path, style) = (points.iter().map(|&p| self.point(p)), style(colour, width));
                if is_dashed {
                    let [dash, gap] = [5.0, 4.0].map(|pixels| self.length(pixels));
                    DashedPathElement::new(path.clone(), dash, gap, style).draw(
                        path,
                        backend,
                        (0, 0),
                    )
                } else if colour.alpha < 1.0 || points.len() < LONG_LINE {
                    backend.draw_path(path, &style)
                } else {
                    // Pieces overlap by a segment, so that every corner is joined.
                    let starts = (0..points.len().saturating_sub(2)).step_by(self.piece);
                    let piece = |start| path.clone().skip(start).take(self.piece.saturating_add(2));
                    starts.map(piece).try_for_each(|piece| backend.draw_path(piece, &style))
                }
            }
            Primitive::Polygon { ref points, colour } => {
                backend.fill_polygon(points.iter().map(|&p| self.point(p)), &style(colour, 0.0))
            }
            Primitive::Circle { centre, radius, colour, outline } => {
                let style = style(colour, outline.unwrap_or(0.0));
                backend.draw_circle(
                    self.point(centre),
                    self.length(radius),
                    &style,
                    outline.is_none(),
                )
            }
            Primitive::Text { ref text, bounds, align, colour, is_bold } => {
                let [middle, y] = bounds.centre();
                let (x, anchor) = match align {
                    Align::Left => (bounds.left, HPos::Left),
                    Align::Centre => (middle, HPos::Center),
                    Align::Right => (bounds.right, HPos::Right),
                };
                let weight = if is_bold { FontStyle::Bold } else { FontStyle::Normal };
                let font = FontDesc::new(FONT.into(), self.font_size, weight);
                let font =
                    font.color(&style(colour, 0.0).color).pos(Pos::new(anchor, VPos::Center));
                backend.draw_text(text, &font, self.point([x, y]))
            }
            Primitive::Glow { .. } | Primitive::Bitmap { .. } | Primitive::Clip(_) => Ok(()),
        };
        result.is_ok()
    }
}

/// A glow's opacity at fractions of its radius.
const GLOW_STOPS: [(f32, f64); 4] = [(0.0, 1.0), (0.3, 0.5), (0.6, 0.14), (1.0, 0.0)];

fn css(Colour { rgb: [red, green, blue], alpha }: Colour) -> String {
    format!("rgba({red},{green},{blue},{alpha})")
}
