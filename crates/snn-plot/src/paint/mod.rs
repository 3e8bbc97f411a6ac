//! Turns a thinned picture into primitives in CSS pixels. Canvas and SVG draw the same list, and
//! tests read it.

mod axes;
mod labels;
mod marks;

use crate::{Backdrop, Ink, Panel, Picture, Point, Rect, Style, Theme};

/// The size of all text, in CSS pixels.
pub const FONT_SIZE: f64 = 12.0;

/// A colour with its opacity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colour {
    /// Red, green and blue.
    pub rgb: [u8; 3],
    /// From 0 to 1.
    pub alpha: f64,
}

/// One thing to draw, in CSS pixels.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Primitive {
    Line {
        points: Vec<Point>,
        colour: Colour,
        width: f64,
        is_dashed: bool,
    },
    Polygon {
        points: Vec<Point>,
        colour: Colour,
    },
    /// Filled, unless it has an outline's width.
    Circle {
        centre: Point,
        radius: f64,
        colour: Colour,
        outline: Option<f64>,
    },
    Glow {
        centre: Point,
        radius: f64,
        colour: Colour,
    },
    /// Levels of opacity, by rows from the top.
    Bitmap {
        area: Rect,
        columns: usize,
        levels: Vec<u8>,
        colour: Colour,
    },
    Text {
        text: String,
        bounds: Rect,
        align: Align,
        colour: Colour,
        is_bold: bool,
    },
    /// Limits what follows to a rectangle, or lifts the limit.
    Clip(Option<Rect>),
}

/// Which part of its estimated bounds a text holds on to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name is its meaning")]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// `ratio` is device pixels per CSS pixel.
pub fn paint(picture: &Picture, theme: Theme, ratio: f64) -> Vec<Primitive> {
    let mut painter = Painter { primitives: Vec::new(), theme, ratio, background: Ink::Surface };
    for panel in &picture.panels {
        let is_stage = panel.backdrop == Backdrop::Stage;
        painter.theme = if is_stage { Theme::Dark } else { theme };
        painter.background = if is_stage { Ink::Stage } else { Ink::Surface };
        painter.panel(panel);
    }
    painter.primitives
}

/// An estimate for Inter. Layout uses it so as to be the same in a worker, in SVG and in tests.
pub fn text_width(text: &str, is_bold: bool) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        'i' | 'l' | 'j' | 'I' | '.' | ',' | ':' | ';' | '\'' | ' ' | '·' => 0.28,
        'f' | 't' | 'r' | '(' | ')' | '/' | '-' | '1' => 0.39,
        'm' | 'w' | 'M' | 'W' | '%' => 0.9,
        'A'..='Z' | 'Ω' | 'Δ' => 0.69,
        '0'..='9' | '−' | '+' | '=' => 0.63,
        _ => 0.59,
    });
    ems.sum::<f64>() * FONT_SIZE * if is_bold { 1.06 } else { 1.0 }
}

fn text_size(text: &str, is_bold: bool) -> [f64; 2] {
    [text_width(text, is_bold), FONT_SIZE + 1.0]
}

struct Painter {
    primitives: Vec<Primitive>,
    theme: Theme,
    ratio: f64,
    background: Ink,
}

impl Painter {
    fn panel(&mut self, panel: &Panel) {
        let frame = panel.frame();
        let is_plot = panel.backdrop == Backdrop::Plot;
        match panel.backdrop {
            Backdrop::Plot => self.axes(panel),
            Backdrop::Stage => self.fill(panel.area, self.colour(Ink::Stage, 1.0)),
            Backdrop::Diagram => {}
        }
        // A curve along the frame's edge keeps its whole width.
        let clip = if is_plot { frame.inset(-5.0) } else { frame };
        self.primitives.push(Primitive::Clip(Some(clip)));
        let first_mark = self.primitives.len();
        let projection = panel.projection();
        panel.marks.iter().for_each(|mark| self.mark(mark, &projection));
        let marks = first_mark..self.primitives.len();
        if let Some(now) = panel.playhead {
            let [x, _] = projection.pixel([now, 0.0]);
            self.fill(Rect { left: x, ..clip }, self.colour(self.background, 0.52));
            self.hairline([x, frame.top], [x, frame.bottom], Ink::Muted);
        }
        self.primitives.push(Primitive::Clip(None));
        self.labels(panel, marks);
    }

    fn colour(&self, ink: Ink, alpha: f64) -> Colour {
        Colour { rgb: ink.rgb(self.theme), alpha }
    }

    fn colour_of(&self, style: &Style) -> Colour {
        self.colour(style.ink, style.opacity.into())
    }

    fn snap(&self, position: f64) -> f64 {
        (position * self.ratio).round() / self.ratio
    }

    fn snapped(&self, rect: Rect) -> Rect {
        let [left, top, right, bottom] =
            [rect.left, rect.top, rect.right, rect.bottom].map(|edge| self.snap(edge));
        Rect { left, top, right, bottom }
    }

    fn fill(&mut self, rect: Rect, colour: Colour) {
        self.primitives.push(Primitive::Polygon { points: self.snapped(rect).corners(), colour });
    }

    /// A level or upright line is moved onto whole device pixels, which keeps it sharp.
    fn stroke(&mut self, mut points: Vec<Point>, style: &Style) {
        let mut width = f64::from(style.width);
        if let [start, end] = &mut points[..]
            && let Some(axis) = (0..2).find(|&axis| start[axis] == end[axis])
        {
            width = self.snap(width).max(1.0 / self.ratio);
            start[axis] = self.snap(start[axis] - width / 2.0) + width / 2.0;
            end[axis] = start[axis];
        }
        let (colour, is_dashed) = (self.colour_of(style), style.is_dashed);
        self.primitives.push(Primitive::Line { points, colour, width, is_dashed });
    }

    fn hairline(&mut self, from: Point, to: Point, ink: Ink) {
        self.stroke(vec![from, to], &Style { width: 1.0, ..ink.into() });
    }

    /// Text whose `align` edge is at `x` and whose middle is at `y`.
    fn text(&mut self, text: String, [x, y]: Point, align: Align, ink: Ink) {
        let size = text_size(&text, false);
        let shift = match align {
            Align::Left => size[0] / 2.0,
            Align::Centre => 0.0,
            Align::Right => -size[0] / 2.0,
        };
        let (bounds, colour) = (Rect::around([x + shift, y], size), self.colour(ink, 1.0));
        self.primitives.push(Primitive::Text { text, bounds, align, colour, is_bold: false });
    }
}
