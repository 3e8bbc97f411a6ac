//! A picture's data as small tables, for a reader who cannot see it.

use serde::Serialize;

use crate::{Geometry, Mark, Panel, Picture, format};

/// Longer series are sampled evenly, with both their ends.
const MOST_ROWS: usize = 40;

/// One series.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Listing {
    /// Its name.
    pub title: String,
    /// Their headings.
    pub columns: Vec<String>,
    /// A text for each column.
    pub rows: Vec<Vec<String>>,
    /// The rows that the whole series has.
    pub total: usize,
}

fn sampled(
    title: &str,
    columns: Vec<String>,
    total: usize,
    row: impl Fn(usize) -> Vec<String>,
) -> Listing {
    let count = total.min(MOST_ROWS);
    let rows = (0..count).map(|at| row(at * (total - 1) / (count - 1).max(1))).collect();
    Listing { title: title.into(), columns, rows, total }
}

fn listing(Panel { x, y, .. }: &Panel, Mark { name, geometry, .. }: &Mark) -> Listing {
    let [across, up] = [x, y].map(|axis| axis.quantity.clone());
    match geometry {
        Geometry::Band(rows) => sampled(
            name,
            vec![across, format!("{up}, low"), format!("{up}, high")],
            rows.len(),
            |at| vec![x.describe(rows[at][0]), y.describe(rows[at][1]), y.describe(rows[at][2])],
        ),
        Geometry::Heat(grid) => {
            sampled(name, vec![across, up, "value".into()], grid.values.len(), |cell| {
                let (place, value) =
                    (grid.centre_of(cell), format::brief(grid.values[cell].into(), 4));
                vec![
                    x.describe(place[0]),
                    y.describe(place[1]),
                    format::with_unit(value, &grid.unit),
                ]
            })
        }
        Geometry::Ticks(events) => {
            sampled(name, vec![across], events.len(), |at| vec![x.describe(events[at][0])])
        }
        other => {
            let points = other.points();
            sampled(name, vec![across, up], points.len(), |at| {
                vec![x.describe(points[at][0]), y.describe(points[at][1])]
            })
        }
    }
}

impl Picture {
    /// The read-outs, the parts that hovering tells of, and every named series that is not empty.
    pub fn listings(&self) -> Vec<Listing> {
        let marks = || {
            self.panels.iter().flat_map(|panel| panel.marks.iter().map(move |mark| (panel, mark)))
        };
        let hint = |mark: &Mark| {
            if let Geometry::Hint(_, text) = &mark.geometry {
                Some(vec![mark.name.clone(), text.clone()])
            } else {
                None
            }
        };
        let readouts =
            self.readouts.iter().map(|readout| vec![readout.label.clone(), readout.text()]);
        let named = [
            ("Read-outs", Vec::from_iter(readouts)),
            ("Parts", marks().filter_map(|(_, mark)| hint(mark)).collect()),
        ];
        let named = named.map(|(title, rows)| {
            sampled(title, vec!["name".into(), "value".into()], rows.len(), |at| rows[at].clone())
        });
        let series = marks()
            .filter(|(_, mark)| !mark.name.is_empty() && hint(mark).is_none())
            .map(|(panel, mark)| listing(panel, mark));
        named.into_iter().chain(series).filter(|listing| listing.total > 0).collect()
    }
}
