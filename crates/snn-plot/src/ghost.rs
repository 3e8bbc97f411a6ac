//! Lays a pinned run under the present one.

use crate::{Backdrop, Geometry, Ink, Mark, Picture, Point, Style};

impl Picture {
    /// Adds the curves, points and rasters of `pinned` in grey, to each plot with the same axes.
    /// The axes grow to hold it. On a scrolling axis it `follows` the window, or keeps its times.
    pub fn add_ghost(&mut self, pinned: &Self, follows: bool) {
        for (panel, old) in self.panels.iter_mut().zip(&pinned.panels) {
            let same_axes = (panel.x.title(), panel.y.title()) == (old.x.title(), old.y.title());
            if panel.backdrop != Backdrop::Plot || !same_axes {
                continue;
            }
            panel.x.widen_to(&old.x);
            panel.y.widen_to(&old.y);
            let shift =
                if panel.x.scrolls && follows { panel.x.range[0] - old.x.range[0] } else { 0.0 };
            let moved = |points: &[Point]| points.iter().map(|&[x, y]| [x + shift, y]).collect();
            let ghosts = old.marks.iter().filter(|mark| !mark.name.is_empty()).filter_map(|mark| {
                let geometry = match &mark.geometry {
                    Geometry::Line(points) | Geometry::Bars(points, _) => {
                        Geometry::Line(moved(points))
                    }
                    Geometry::Ticks(points) => Geometry::Ticks(moved(points)),
                    Geometry::Raster(points) => Geometry::Raster(moved(points)),
                    Geometry::Dots(points) | Geometry::Rings(points) => {
                        Geometry::Rings(moved(points))
                    }
                    _ => return None,
                };
                let width = mark.style.width.min(1.5);
                let style = Style { ink: Ink::Muted, opacity: 0.5, width, ..mark.style };
                Some(Mark {
                    name: format!(
                        "{} (pinned{})",
                        mark.name,
                        if shift == 0.0 { "" } else { ", shifted" }
                    ),
                    geometry,
                    style,
                })
            });
            panel.marks.splice(0..0, ghosts);
        }
    }
}
