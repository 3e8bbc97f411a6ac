//! Which part of the stage is in view.

use serde::{Deserialize, Serialize};
use snn_core::Scene;
use snn_plot::{Point, Rect};

use crate::layout;
use crate::plots::MOST_PLOTS;

const ZOOMS: [f64; 2] = [0.02, 4.0];

/// Maps the stage's own pixels to the picture's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Camera {
    /// The point of the stage at the picture's top left.
    pub corner: [f64; 2],
    /// The picture's pixels for each of the stage's.
    pub zoom: f64,
}

impl Camera {
    /// With everything in view.
    pub(crate) fn fitted(scene: &Scene, area: Rect) -> Self {
        // The page writes a hint along the bottom.
        let area = Rect { bottom: area.bottom - 22.0, ..area };
        let union = |a: Rect, b: Rect| {
            Rect::spanning(
                [a.left.min(b.left), a.top.min(b.top)],
                [a.right.max(b.right), a.bottom.max(b.bottom)],
            )
        };
        let loops = layout::Layout::of(scene)
            .routes
            .into_iter()
            .map(|route| Rect::around(route.at(0.5), [20.0; 2]));
        let all =
            layout::occupied(scene).chain(loops).reduce(union).unwrap_or_default().inset(-14.0);
        let zoom =
            (area.width() / all.width()).min(area.height() / all.height()).clamp(ZOOMS[0], 1.0);
        Self { corner: [0, 1].map(|axis| all.centre()[axis] - area.centre()[axis] / zoom), zoom }
    }

    /// The point of the stage under a pixel.
    pub fn to_stage(self, pixel: Point) -> Point {
        [0, 1].map(|axis| self.corner[axis] + pixel[axis] / self.zoom)
    }

    /// The pixel of a point of the stage.
    pub fn to_pixel(self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.corner[axis]) * self.zoom)
    }

    /// Moves so that `point` is under `pixel`.
    pub(crate) fn hold(&mut self, point: Point, pixel: Point) {
        self.corner = [0, 1].map(|axis| (point[axis] - pixel[axis] / self.zoom).clamp(-9e5, 9e5));
    }

    pub(crate) fn magnify(&mut self, factor: f64, pixel: Point) {
        let point = self.to_stage(pixel);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.hold(point, pixel);
    }
}

/// The stage and the plots under it.
pub fn areas([width, height]: [f64; 2], scene: &Scene) -> [Rect; 2] {
    let plots = (170.0 + 85.0 * scene.probes.len().min(MOST_PLOTS) as f64).min(0.58 * height);
    Rect::sized(width, height).rows([height - plots, plots])
}
