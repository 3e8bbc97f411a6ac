//! Panels that tell how a classifier is doing.

use snn_core::digits::SIDE;
use snn_core::digits::sdnn::Encoder;
use snn_core::stdp::CONVERGED;

use super::course::Course;
use super::sheet::{Sheet, grey_levels};
use crate::kit::headroom;
use crate::prelude::*;

/// A bar with a caption across the top of an area, and the rest of the area.
pub fn progress(whole: Rect, (doing, share): (&str, f64)) -> (Panel, Rect) {
    let area = Rect { bottom: whole.top + 40.0, ..whole };
    let [width, height] = [area.width(), area.height()];
    let mut panel = Panel::diagram(area, [width, height]);
    for (share, ink) in [(1.0, Ink::Grid), (share, Ink::Weight)] {
        panel.rectangle([14.0, 0.0], [14.0 + share * (width - 28.0), 4.0], ink);
    }
    panel.label(doing, [width / 2.0, height / 2.0], Side::Centre, Ink::Text).bold();
    (panel, Rect { top: area.bottom, ..whole })
}

/// What the first maps of a layer look for.
pub fn kernels(area: Rect, encoder: &Encoder, layer: usize, title: &str) -> [Panel; 2] {
    let images = Vec::from_iter((0..32).map(|map| encoder.preferred_image(layer, map)));
    signed(area, title, [8, 4], &images, &format!("layer {} wants", layer + 1))
}

/// Square images in columns and rows, with an ink for each sign. Each is scaled by itself.
pub fn signed(
    area: Rect,
    title: &str,
    [columns, rows]: [usize; 2],
    images: &[Vec<f32>],
    subject: &str,
) -> [Panel; 2] {
    let sheet = Sheet { side: images[0].len().isqrt(), columns, rows };
    let [heading, mut panel] = sheet.panels(area, title);
    for (sign, name, ink) in
        [(1.0, "more ink", Ink::Excitation), (-1.0, "less ink", Ink::Inhibition)]
    {
        let part = |image: &Vec<f32>| {
            let largest = image.iter().fold(0.3f32, |most, value| most.max(value.abs()));
            image.iter().map(|value| (sign * value / largest).max(0.0)).collect()
        };
        panel
            .heat(sheet.grid(images.iter().map(part), 1.0), ink)
            .named(format!("{subject} {name}"));
    }
    [heading, panel]
}

pub fn convergence(area: Rect, curves: &[Vec<Point>; 2]) -> Panel {
    let images = curves.iter().flatten().map(|point| point[0]).fold(0.0, f64::max);
    let x = Axis::new("images shown", "", [0.0, headroom(images, 3000.0)]);
    let mut panel = Panel::plot(area, x, Axis::new("convergence C", "", [0.0, 0.25]));
    panel.level(CONVERGED, Ink::Threshold);
    for (curve, (name, ink)) in
        curves.iter().zip([("layer 1", Ink::Weight), ("layer 2", Ink::Voltage)])
    {
        panel.line(curve.iter().copied(), ink).named(format!("C of {name}"));
        panel.key(name);
    }
    panel
}

/// An axis with a place for each label, and the names of as many as fit.
pub fn label_axis(quantity: &str, labels: &[u8]) -> Axis {
    let ticks = labels.iter().enumerate().step_by(labels.len().div_ceil(10).max(1));
    Axis::counting(quantity, labels.len())
        .named(ticks.map(|(at, label)| (at as f64, label.to_string())))
}

/// The right answers are left out, since beside them no mistake would show.
pub fn confusion(area: Rect, course: Option<&Course>) -> Panel {
    let known = course.and_then(Course::classifier).map(|classifier| classifier.classes());
    let mut labels = known.map_or_else(|| (0..10).collect(), <[u8]>::to_vec);
    labels.extend(course.iter().flat_map(|course| course.test.classes()));
    labels.sort_unstable();
    labels.dedup();
    let place = |label: u8| labels.partition_point(|&other| other < label);
    let mut counts = vec![0.0f32; labels.len().pow(2)];
    if let Some(course) = course {
        for image in course.mistakes() {
            counts[place(course.test.labels()[image]) * labels.len()
                + place(course.answers[image])] += 1.0;
        }
    }
    let most = counts.iter().copied().fold(1.0, f32::max);
    let mut panel = Panel::plot(
        area,
        label_axis("read as", &labels),
        label_axis("mistakes, by true label", &labels).reversed(),
    );
    panel
        .heat(Grid::counting(labels.len(), counts, [0.0, most.into()], ""), Ink::Threshold)
        .named("mistakes");
    panel
}

pub fn mistakes(area: Rect, course: Option<&Course>) -> [Panel; 2] {
    let sheet = Sheet { side: SIDE, columns: 6, rows: 3 };
    let [heading, mut panel] = sheet.panels(area, "label above, misread below");
    if let Some(course) = course {
        let images = course.mistakes().map(|image| grey_levels(&course.test.images()[image]));
        panel.heat(sheet.grid(images, 255.0), Ink::Text);
        for (place, image) in (0..sheet.columns * sheet.rows).zip(course.mistakes()) {
            let ([x, y], answer) = (sheet.corner(place), course.answers[image]);
            panel
                .label(answer.to_string(), [x + 24.5, y - 23.5], Side::Centre, Ink::Threshold)
                .bold();
            let label = course.test.labels()[image];
            panel.label(label.to_string(), [x + 3.5, y - 5.0], Side::Centre, Ink::Muted);
            let text = format!("labelled {label}, read as {answer}");
            panel.hint(format!("test image {image}"), text, [x + 14.0, y - 14.0], 22.0);
        }
    }
    [heading, panel]
}

/// A bar for each label's score. The highest is the answer.
pub fn scores(area: Rect, quantity: &str, labels: &[u8], scores: &[f32]) -> Panel {
    let mut panel = Panel::plot(
        area,
        label_axis(quantity, labels),
        Axis::new("read-out’s score", "", [-4.0, 4.0]),
    );
    let bars = Vec::from_iter((0..).zip(scores).map(|(at, &score)| [f64::from(at), score.into()]));
    let best = bars.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1]));
    panel.bars(bars, 0.7, Ink::Muted).named("score").opacity(0.5);
    panel.bars(best, 0.7, Ink::Estimate);
    panel.level(0.0, Ink::Muted);
    panel
}
