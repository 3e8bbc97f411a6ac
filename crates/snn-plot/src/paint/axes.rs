//! A plot's grid, ticks, titles and keys.

use super::{Align, Painter, Primitive, text_width};
use crate::picture::{HEADER_ROW, KEY_SAMPLE, Sample};
use crate::{Ink, Panel};

impl Painter {
    pub(super) fn axes(&mut self, panel: &Panel) {
        self.header(panel);
        let projection = panel.projection();
        let frame = projection.frame;

        let mut last_label = f64::INFINITY;
        for (value, label) in panel.y.ticks((frame.height() / 34.0) as usize + 1) {
            let [_, y] = projection.pixel([0.0, value]);
            self.hairline([frame.left, y], [frame.right, y], Ink::Grid);
            if (y - last_label).abs() >= 13.0 {
                self.text(label, [frame.left - 8.0, y], Align::Right, Ink::Muted);
                last_label = y;
            }
        }

        let ticks = panel.x.ticks((frame.width() / 62.0) as usize + 1);
        if ticks.is_empty() {
            return;
        }
        let base = frame.bottom + 4.0;
        self.hairline([frame.left, base], [frame.right, base], Ink::Grid);
        let mut free_from = panel.area.left;
        for (value, label) in ticks {
            let [x, _] = projection.pixel([value, 0.0]);
            self.hairline([x, base], [x, base + 3.0], Ink::Muted);
            let half = text_width(&label, false) / 2.0;
            if x - half >= free_from && x + half <= panel.area.right {
                self.text(label, [x, base + 12.0], Align::Centre, Ink::Muted);
                free_from = x + half + 4.0;
            }
        }
        self.text(panel.x.title(), [frame.right, base + 28.0], Align::Right, Ink::Muted);
    }

    fn header(&mut self, panel: &Panel) {
        let middle = |row: usize| panel.area.top + 17.0 + HEADER_ROW * row as f64;
        self.text(panel.y.title(), [panel.title_start(), middle(0)], Align::Left, Ink::Text);
        for ((text, style, sample), (row, left)) in panel.keys.iter().zip(panel.key_places()) {
            let y = middle(row);
            if *sample == Sample::Line {
                self.stroke(vec![[left, y], [left + KEY_SAMPLE - 6.0, y]], style);
            } else {
                let (centre, colour) = ([left + KEY_SAMPLE - 10.0, y], self.colour_of(style));
                let outline = (*sample == Sample::Ring).then_some(style.width.into());
                self.primitives.push(Primitive::Circle { centre, radius: 3.5, colour, outline });
            }
            self.text(text.clone(), [left + KEY_SAMPLE, y], Align::Left, style.ink);
        }
    }
}
