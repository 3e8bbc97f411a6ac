//! A picture's data as CSV, one value to a row.

use crate::{Axis, Backdrop, Geometry, Grid, Panel, Picture, Point};

impl Picture {
    /// Every named mark and read-out. `value` holds a heat map's cell or a read-out.
    pub fn to_csv(&self) -> csv::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["series", "x_axis", "x", "y_axis", "y", "value"])?;
        for panel in &self.panels {
            let [x_axis, y_axis] = [&panel.x, &panel.y].map(|axis| inert(axis.title()));
            for mark in panel.marks.iter().filter(|mark| !mark.name.is_empty()) {
                let mut write = |suffix: &str, [x, y]: Point| {
                    let series = inert(format!("{}{suffix}", mark.name));
                    writer.write_record([&series, &x_axis, &number(x), &y_axis, &number(y), ""])
                };
                match &mark.geometry {
                    Geometry::Hint(..) => {}
                    // The height of a tick means nothing.
                    Geometry::Ticks(events) => {
                        for &[x, _] in events {
                            let series = inert(mark.name.clone());
                            writer.write_record([&series, &x_axis, &number(x), "", "", ""])?;
                        }
                    }
                    Geometry::Band(rows) => {
                        for (suffix, edge) in [(", low", 1), (", high", 2)] {
                            for row in rows {
                                write(suffix, [row[0], row[edge]])?;
                            }
                        }
                    }
                    Geometry::Heat(grid) => {
                        let series = inert(format!("{}{}", mark.name, in_brackets(&grid.unit)));
                        for (cell, value) in grid.values.iter().enumerate() {
                            let [x_axis, x, y_axis, y] = cell_place(panel, grid, cell);
                            writer.write_record([
                                &series,
                                &x_axis,
                                &x,
                                &y_axis,
                                &y,
                                &value.to_string(),
                            ])?;
                        }
                    }
                    other => {
                        other.points().iter().try_for_each(|&at| write("", at))?;
                    }
                }
            }
        }
        for readout in &self.readouts {
            let series = inert(format!("{}{}", readout.label, in_brackets(&readout.unit)));
            let value = readout.value.map(number).unwrap_or_default();
            writer.write_record([&series, "", "", "", "", &value])?;
        }
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// A cell by its axes' values or, where there are no axes, by its column and row.
fn cell_place(panel: &Panel, grid: &Grid, cell: usize) -> [String; 4] {
    if panel.backdrop != Backdrop::Plot {
        let (column, row) = (cell % grid.columns, cell / grid.columns);
        return ["column".into(), column.to_string(), "row".into(), row.to_string()];
    }
    let along = |axis: &Axis, value: f64| {
        axis.name_of(value).map_or_else(|| number(value), |name| inert(name.into()))
    };
    let [x, y] = grid.centre_of(cell);
    [inert(panel.x.title()), along(&panel.x, x), inert(panel.y.title()), along(&panel.y, y)]
}

fn in_brackets(unit: &str) -> String {
    if unit.is_empty() { String::new() } else { format!(" ({unit})") }
}

/// Twelve digits: all that was computed, without the dust of binary fractions.
pub fn number(value: f64) -> String {
    format!("{value:.11e}").parse().unwrap_or(value).to_string()
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: String) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text }
}
