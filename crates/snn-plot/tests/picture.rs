//! What works on any picture.

#![cfg(test)]

use snn_plot::paint::{Primitive, paint};
use snn_plot::{Axis, Geometry, Grid, Ink, Panel, Picture, Rect, Side, Theme, format};

fn plot() -> Panel {
    let (x, y) = (Axis::new("time", "ms", [0.0, 100.0]), Axis::new("voltage", "mV", [-10.0, 10.0]));
    Panel::plot(Rect::sized(470.0, 300.0), x, y)
}

fn ramp(name: &str) -> Picture {
    let mut panel = plot();
    panel.line([[0.0, -10.0], [100.0, 10.0]], Ink::Voltage).named(name);
    Picture::new([panel])
}

#[test]
fn thinning_keeps_a_single_peak_among_a_million_points() {
    let mut panel = plot();
    let height = |index| if index == 654_321 { 9.0 } else { f64::from(index % 3) };
    panel.line((0..1_000_000).map(|index| [f64::from(index) / 1e4, height(index)]), Ink::Text);
    let mut picture = Picture::new([panel]);
    picture.thin(2.0);
    let points = picture.panels[0].marks[0].geometry.points();
    assert!(points.len() < 2 * 410 && points.contains(&[65.4321, 9.0]));
}

#[test]
fn a_frame_of_a_crowded_raster_or_heat_map_costs_by_pixels() {
    let mut panel = plot();
    panel.raster(
        (0..500_000).map(|index| [f64::from(index) / 5e3, f64::from(index % 10)]),
        Ink::Text,
    );
    panel.heat(Grid::counting(1000, vec![0.5; 1_000_000], [0.0, 1.0], ""), Ink::Text);
    let Geometry::Heat(grid) = &mut panel.marks[1].geometry else { unreachable!() };
    grid.corners = [[0.0, -10.0], [100.0, 10.0]];
    let mut picture = Picture::new([panel]);
    picture.thin(1.0);
    for mark in &picture.panels[0].marks {
        assert!(
            matches!(&mark.geometry, Geometry::Bitmap { levels, .. } if levels.len() < 470 * 300)
        );
    }
}

#[test]
fn hovering_reads_a_curve_and_its_ghost() {
    let mut picture = ramp("membrane");
    picture.add_ghost(&ramp("membrane"), true);
    let pixel = picture.panels[0].to_pixel([25.0, 3.0]);
    let lines = picture.inspect(pixel).unwrap().lines;
    let lines: Vec<_> = lines.iter().map(|line| (&*line.name, &*line.value)).collect();
    assert_eq!(lines, [("time", "25 ms"), ("membrane (pinned)", "−5 mV"), ("membrane", "−5 mV")]);
    assert_eq!(picture.inspect([1.0, 1.0]), None);
}

#[test]
fn text_stays_text_in_csv_and_svg() {
    let mut picture = ramp("=SUM(A1), \"x\"").readout("Rate", 0.1 + 0.2, 1, "Hz");
    picture.panels[0].label("<script>", [50.0, 5.0], Side::Above, Ink::Text);
    let expected = "series,x_axis,x,y_axis,y,value
\"'=SUM(A1), \"\"x\"\"\",time (ms),0,voltage (mV),-10,
\"'=SUM(A1), \"\"x\"\"\",time (ms),100,voltage (mV),10,
Rate (Hz),,,,,0.3
";
    assert_eq!(picture.to_csv().unwrap(), expected);
    let svg = picture.to_svg([470.0, 300.0], Theme::Light);
    assert!(svg.contains("&lt;script&gt;") && svg.matches("<svg").count() == 1);
}

#[test]
fn labels_at_one_point_give_way_to_each_other() {
    let mut picture = ramp("membrane");
    for text in ["first", "second", "third"] {
        picture.panels[0].label(text, [99.0, 9.9], Side::Above, Ink::Text);
    }
    let bounds = |primitive| {
        if let Primitive::Text { bounds, .. } = primitive { Some(bounds) } else { None }
    };
    let texts: Vec<Rect> =
        paint(&picture, Theme::Dark, 1.0).into_iter().filter_map(bounds).collect();
    for (index, text) in texts.iter().enumerate() {
        assert!(texts[..index].iter().all(|other| !other.overlaps(text)));
    }
}

#[test]
fn what_is_not_finite_is_named() {
    let mut picture = ramp("membrane");
    assert_eq!(picture.first_non_finite(), None);
    picture.panels[0].dots([[1.0, f64::NAN]], Ink::Text).named("estimate");
    assert_eq!(picture.first_non_finite(), Some("estimate"));
}

#[test]
fn numbers_are_brief() {
    let briefs = [0.0, -0.012_345, 1234.56, 100.0, -1e-12].map(|value| format::brief(value, 3));
    assert_eq!(briefs, ["0", "−0.0123", "1235", "100", "0"]);
    assert_eq!([1.0, 0.25, 0.1 + 0.2, 500.0].map(format::decimals_of), [0, 2, 1, 0]);
}
