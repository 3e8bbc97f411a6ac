//! Writes SVG.

use std::collections::BTreeMap;

use plotters::prelude::SVGBackend;

use super::{GLOW_STOPS, SUBPIXELS, Units};
use crate::paint::{Colour, FONT_SIZE, Primitive, paint};
use crate::{Ink, Picture, Rect, Theme};

/// plotters' SVG backend divides font sizes by this.
const SVG_FONT_FACTOR: f64 = 1.24;
const UNITS: Units = Units {
    per_pixel: SUBPIXELS,
    font_size: FONT_SIZE * SUBPIXELS * SVG_FONT_FACTOR,
    piece: usize::MAX,
};

impl Picture {
    /// An SVG file of a thinned picture, `width` by `height` CSS pixels.
    pub fn to_svg(&self, [width, height]: [f64; 2], theme: Theme) -> String {
        let [view_width, view_height] = [width, height].map(|side| UNITS.length(side));
        let paper = hex(Ink::Surface.rgb(theme));
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {view_width} {view_height}" stroke-linejoin="round">
<rect width="100%" height="100%" fill="{paper}"/>
"#
        );
        for (id, primitive) in paint(self, theme, 2.0).iter().enumerate() {
            svg += &match *primitive {
                Primitive::Clip(Some(rect)) => {
                    let rect = attributes(rect);
                    format!(
                        "<clipPath id=\"c{id}\"><rect {rect}/></clipPath><g clip-path=\"url(#c{id})\">\n"
                    )
                }
                Primitive::Clip(None) => "</g>\n".into(),
                Primitive::Glow { centre, radius, colour } => {
                    glow(id, Rect::around(centre, [2.0 * radius; 2]), colour)
                }
                Primitive::Bitmap { area, columns, ref levels, colour } => {
                    bitmap(area, columns, levels, colour)
                }
                _ => through_plotters(primitive),
            };
        }
        svg + "</svg>\n"
    }
}

/// The backend writes whole documents, so this takes the element out of its wrapper.
fn through_plotters(primitive: &Primitive) -> String {
    let mut document = String::new();
    UNITS.draw(&mut SVGBackend::with_string(&mut document, (0, 0)), primitive);
    let body = document.split_once('\n').and_then(|(_, rest)| rest.rsplit_once("</svg>"));
    body.map_or("", |(body, _)| body).into()
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn attributes(rect: Rect) -> String {
    let (x, y) = UNITS.point([rect.left, rect.top]);
    let [width, height] = [rect.width(), rect.height()].map(|side| UNITS.length(side));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn glow(id: usize, area: Rect, Colour { rgb, alpha }: Colour) -> String {
    let stop = |(offset, opacity)| {
        format!(r#"<stop offset="{offset}" stop-color="{}" stop-opacity="{opacity}"/>"#, hex(rgb))
    };
    let (stops, area) = (GLOW_STOPS.map(stop).concat(), attributes(area));
    format!(
        "<radialGradient id=\"g{id}\">{stops}</radialGradient><rect {area} fill=\"url(#g{id})\" opacity=\"{alpha:.2}\"/>\n"
    )
}

/// One path for each level of ink.
fn bitmap(area: Rect, columns: usize, levels: &[u8], Colour { rgb, alpha }: Colour) -> String {
    let mut paths: BTreeMap<u8, String> = BTreeMap::new();
    for (cell, &level) in levels.iter().enumerate().filter(|&(_, &level)| level > 0) {
        *paths.entry(level).or_default() +=
            &format!("M{} {}h1v1h-1z", cell % columns, cell / columns);
    }
    let path = |(level, cells): (u8, String)| {
        format!("<path opacity=\"{:.3}\" d=\"{cells}\"/>\n", alpha * f64::from(level) / 255.0)
    };
    format!(
        "<svg {} viewBox=\"0 0 {columns} {}\" preserveAspectRatio=\"none\" shape-rendering=\"crispEdges\" fill=\"{}\">\n{}</svg>\n",
        attributes(area),
        levels.len() / columns,
        hex(rgb),
        paths.into_iter().map(path).collect::<String>(),
    )
}
