//! Images with titles, alone or in rows.

use crate::prelude::*;

const TITLE_HEIGHT: f64 = 28.0;

/// A title, and under it a blank panel of `size` cells, as large as fits.
pub fn titled(area: Rect, title: &str, size: [f64; 2]) -> [Panel; 2] {
    let room = Rect { top: area.top + TITLE_HEIGHT - 8.0, ..area }.inset(8.0);
    let scale = (room.width() / size[0]).min(room.height() / size[1]);
    let frame = Rect::around(room.centre(), size.map(|cells| cells * scale));
    let strip = Rect { top: frame.top - TITLE_HEIGHT, bottom: frame.top, ..area };
    let mut heading = Panel::diagram(strip, [1.0, 1.0]);
    heading.label(title, [0.5, 0.5], Side::Centre, Ink::Text);
    [heading, Panel::diagram(frame, size)]
}

/// Square images in rows, a cell apart.
pub struct Sheet {
    pub side: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Sheet {
    pub fn single(side: usize) -> Self {
        Self { side, columns: 1, rows: 1 }
    }

    fn cells(&self) -> [usize; 2] {
        [self.columns, self.rows].map(|count| count * (self.side + 1) - 1)
    }

    /// The top left corner of an image.
    pub fn corner(&self, image: usize) -> Point {
        let [across, down] =
            [image % self.columns, image / self.columns].map(|at| at * (self.side + 1));
        [across as f64, (self.cells()[1] - down) as f64]
    }

    /// A title, and a pale square for each image.
    pub fn panels(&self, area: Rect, title: &str) -> [Panel; 2] {
        let [heading, mut panel] = titled(area, title, self.cells().map(|cells| cells as f64));
        for [x, y] in (0..self.columns * self.rows).map(|image| self.corner(image)) {
            panel
                .rectangle([x, y], [x + self.side as f64, y - self.side as f64], Ink::Grid)
                .opacity(0.45);
        }
        [heading, panel]
    }

    /// As many of `images` as fit, as one heat map from 0 to `full`.
    pub fn grid(&self, images: impl IntoIterator<Item = Vec<f32>>, full: f64) -> Grid {
        let [width, height] = self.cells();
        let mut values = vec![0.0; width * height];
        for (index, image) in (0..self.columns * self.rows).zip(images) {
            let start = (index / self.columns * width + index % self.columns) * (self.side + 1);
            for (row, cells) in image.chunks(self.side).enumerate() {
                values[start + row * width..][..self.side].copy_from_slice(cells);
            }
        }
        let corners = [[0.0, height as f64], [width as f64, 0.0]];
        Grid { corners, columns: width, values, range: [0.0, full], unit: String::new() }
    }
}

pub fn grey_levels(image: &[u8]) -> Vec<f32> {
    image.iter().map(|&level| level.into()).collect()
}
