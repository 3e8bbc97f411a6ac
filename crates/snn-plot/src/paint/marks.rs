//! The primitives of each kind of mark.

use super::{Painter, Primitive};
use crate::picture::Projection;
use crate::{Geometry, Mark, Point, Rect};

impl Painter {
    pub(super) fn mark(&mut self, Mark { geometry, style, .. }: &Mark, projection: &Projection) {
        let colour = self.colour_of(style);
        let radius = f64::from(style.radius);
        let pixels = projection.pixels(geometry.points());
        match geometry {
            Geometry::Line(_) => self.stroke(pixels, style),
            Geometry::Segments(_) => {
                pixels.chunks_exact(2).for_each(|ends| self.stroke(ends.to_vec(), style));
            }
            Geometry::Polygon(_) => {
                self.primitives.push(Primitive::Polygon { points: pixels, colour })
            }
            Geometry::Band(rows) => {
                let lower = rows.iter().map(|&[x, low, _]| [x, low]);
                let upper = rows.iter().rev().map(|&[x, _, high]| [x, high]);
                let points = lower.chain(upper).map(|point| projection.pixel(point)).collect();
                self.primitives.push(Primitive::Polygon { points, colour });
            }
            Geometry::Dots(_) | Geometry::Rings(_) => {
                let outline = matches!(geometry, Geometry::Rings(_)).then_some(style.width.into());
                let circle = |centre| Primitive::Circle { centre, radius, colour, outline };
                self.primitives.extend(pixels.into_iter().map(circle));
            }
            Geometry::Glows(_) => {
                let glow = |centre| Primitive::Glow { centre, radius, colour };
                self.primitives.extend(pixels.into_iter().map(glow));
            }
            Geometry::Bars(tops, width) => {
                for &[x, y] in tops {
                    let corners = [[x - width / 2.0, 0.0], [x + width / 2.0, y]];
                    let [foot, top] = corners.map(|corner| projection.pixel(corner));
                    let bar = Rect::spanning(foot, top);
                    let gap = if bar.width() > 4.0 { 1.0 } else { 0.0 };
                    self.fill(Rect { right: bar.right - gap, ..bar }, colour);
                }
            }
            Geometry::Ticks(_) => {
                for [x, y] in pixels {
                    self.stroke(vec![[x, y - radius], [x, y + radius]], style);
                }
            }
            Geometry::Raster(_) => {
                let row = (projection.pixel([0.0, 1.0])[1] - projection.pixel([0.0, 0.0])[1]).abs();
                let (width, least) = if pixels.len() > 300 { (1.5, 2.0) } else { (2.0, 4.0) };
                let size = [width, (0.8 * row).clamp(least, 16.0)];
                let size = size.map(|side| self.snap(side));
                pixels.into_iter().for_each(|centre| self.fill(Rect::around(centre, size), colour));
            }
            Geometry::Bitmap { corners, columns, levels } => {
                let [near, far] = corners.map(|corner| projection.pixel(corner));
                let area = self.snapped(Rect::spanning(near, far));
                let levels = from_top_left(levels, *columns, near, far);
                self.primitives.push(Primitive::Bitmap { area, columns: *columns, levels, colour });
            }
            // Labels come last, and thinning has dealt with the others.
            Geometry::Label(..) | Geometry::Heat(_) | Geometry::Hint(..) => {}
        }
    }
}

fn from_top_left(levels: &[u8], columns: usize, first: Point, last: Point) -> Vec<u8> {
    let mut rows: Vec<&[u8]> = levels.chunks(columns).collect();
    if first[1] > last[1] {
        rows.reverse();
    }
    let mut levels = rows.concat();
    if first[0] > last[0] {
        levels.chunks_mut(columns).for_each(<[u8]>::reverse);
    }
    levels
}
