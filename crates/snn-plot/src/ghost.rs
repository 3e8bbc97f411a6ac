//! Lays a pinned run under the present one.

use crate::{Backdrop, Geometry, Ink, Mark, Picture, Point, Style};

impl Picture {
    /// Adds the curves, points and rasters of `pinned` in grey, to each plot with the same axes.
    pub fn add_ghost(&mut self, pinned: &Self) {
        for (panel, old) in self.panels.iter_mut().zip(&pinned.panels) {
            let same_axes = (panel.x.title(), panel.y.title()) == (old.x.title(), old.y.title());
            if panel.backdrop != Backdrop::Plot || !same_axes {
                continue;
            }
            let shift = if panel.x.scrolls { panel.x.range[0] - old.x.range[0] } else { 0.0 };
            let moved = |points: &[Point]| points.iter().map(|&[x, y]| [x + shift, y]).collect();
            let ghosts = old.marks.iter().filter(|mark| !mark.name.is_empty()).filter_map(|mark| {
                let geometry = match &mark.geometry {
                    Geometry::Line(points) => Geometry::Line(moved(points)),
                    Geometry::Ticks(points) => Geometry::Ticks(moved(points)),
                    Geometry::Raster(points) => Geometry::Raster(moved(points)),
                    Geometry::Dots(points)
                    | Geometry::Rings(points)
                    | Geometry::Bars(points, _) => Geometry::Rings(moved(points)),
                    _ => return None,
                };
                let width = mark.style.width.min(1.5);
                let style = Style { ink: Ink::Muted, opacity: 0.5, width, ..mark.style };
                Some(Mark { name: format!("{} (pinned)", mark.name), geometry, style })
            });
            panel.marks.splice(0..0, ghosts);
        }
    }
}
