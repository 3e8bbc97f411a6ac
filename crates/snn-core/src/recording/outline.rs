//! Finds the table in a text: its lines, its delimiter, its header and its first row.

use csv::{ReaderBuilder, StringRecord};

use super::columns::is_time_name;
use super::dates;
use super::number::{is_missing, is_number};

/// In order of preference. A comma may also be a decimal mark, and a space part of a name.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// The lines that decide the delimiter and the header.
pub(super) const SAMPLE: usize = 300;

/// A line's cells, without empty ones at its end.
pub(super) struct Line {
    pub number: u32,
    pub cells: StringRecord,
    pub is_comment: bool,
    /// A digit follows the comment's sign, as in a unit called `#3`.
    is_numbered: bool,
}

impl Line {
    pub fn has_number(&self) -> bool {
        self.cells.iter().any(is_number)
    }

    pub fn could_be_row(&self, width: usize) -> bool {
        self.is_numbered && self.cells.len() == width && self.has_number()
    }

    fn is_data(&self) -> bool {
        !self.is_comment && self.has_number()
    }
}

/// The lines that are not blank.
pub(super) fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
    let mut options = ReaderBuilder::new();
    options.has_headers(false).flexible(true).delimiter(delimiter);
    let (mut reader, mut record) = (options.from_reader(text.as_bytes()), StringRecord::new());
    let next = move || {
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        // The reader has passed the record's end, and any line breaks in its quotes.
        let breaks = record.as_slice().split_inclusive('\n').count().max(1) as u64;
        let first = record.get(0).unwrap_or_default().trim_start();
        let comment = first
            .strip_prefix(['#', '%'])
            .or(first.strip_prefix("//"))
            .filter(|_| !is_missing(first));
        let mut cells = StringRecord::with_capacity(record.as_slice().len(), record.len());
        let all =
            std::iter::once(comment.unwrap_or(first)).chain(record.iter().skip(1)).map(str::trim);
        cells.extend(all.filter(|cell| delimiter != b' ' || !cell.is_empty()));
        cells.truncate(cells.len() - cells.iter().rev().take_while(|cell| cell.is_empty()).count());
        Some(Line {
            number: (reader.position().line() - breaks).max(1) as u32,
            cells,
            is_comment: comment.is_some(),
            is_numbered: comment
                .is_some_and(|rest| rest.starts_with(|sign: char| sign.is_ascii_digit())),
        })
    };
    std::iter::from_fn(next).filter(|line| !line.cells.is_empty())
}

/// The commonest width of the rows of data, and how many have it.
pub(super) fn usual_width(lines: &[Line]) -> (usize, usize) {
    let widths =
        Vec::from_iter(lines.iter().filter(|line| line.is_data()).map(|line| line.cells.len()));
    let tally =
        widths.iter().map(|&width| (width, widths.iter().filter(|&&other| other == width).count()));
    tally.max_by_key(|&(width, count)| (count, width)).unwrap_or_default()
}

/// The first delimiter that splits most rows of data. If none does, there is one column.
pub(super) fn find_delimiter(text: &str) -> u8 {
    let splits = |&delimiter: &u8| {
        let sample = Vec::from_iter(lines(text, delimiter).take(SAMPLE));
        let Some(start) = first_row(&sample) else { return false };
        let rows = Vec::from_iter(sample[start..].iter().filter(|line| !line.is_comment));
        let is_split = |line: &&&Line| line.cells.len() > 1 && line.has_number();
        let is_one_column = delimiter == b',' && has_decimal_commas(&sample[..start], &rows);
        2 * rows.iter().filter(is_split).count() > rows.len() && !is_one_column
    };
    DELIMITERS.into_iter().find(splits).unwrap_or(DELIMITERS[0])
}

/// Whether rows such as `0,067` are one number each.
fn has_decimal_commas(above: &[Line], rows: &[&Line]) -> bool {
    let is_digits =
        |cell: &str| cell.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let could_be = rows.iter().all(|row| row.cells.len() <= 2 && row.cells.iter().all(is_digits));
    let has_leading_zero =
        |row: &&Line| row.cells.get(1).is_some_and(|cell| cell.len() > 1 && cell.starts_with('0'));
    could_be
        && match above.last() {
            Some(header) if header.cells.len() > 1 => false,
            Some(header) if is_time_name(&header.cells[0]) => true,
            _ => rows.iter().any(has_leading_zero),
        }
}

/// The index of the first row of data. Titles and facts such as `rate,30` may come before it.
pub(super) fn first_row(lines: &[Line]) -> Option<usize> {
    let is_header = |line: &Line| !line.has_number() && line.cells.iter().any(is_time_name);
    let after_header = lines.iter().take(SAMPLE / 10).position(is_header).map(|header| header + 1);
    let (width, _) = usual_width(&lines[after_header.unwrap_or(0)..]);
    // Under a header a short row is one with a gap. Without one it is a title.
    let is_row = |line: &Line| {
        line.is_data()
            && (line.cells.len() >= width
                || line.cells.iter().all(is_number) && after_header.is_some())
    };
    let start = after_header.unwrap_or(0);
    let first = start + lines[start..].iter().position(is_row)?;
    // Rows without a number may be data too, such as a unit that never fired.
    let is_dated = |line: &Line| {
        dates::PATTERNS.iter().any(|pattern| {
            [line, &lines[first]].iter().all(|line| {
                !line.cells[0].is_empty() && dates::parse(&line.cells[0], pattern).is_some()
            })
        })
    };
    let is_gap = |line: &&Line| {
        !line.is_comment && (after_header.is_some() && line.cells.len() < width || is_dated(line))
    };
    Some(first - lines[start..first].iter().rev().take_while(is_gap).count())
}

/// The line above the data that names the time, or else the last that fits. Units may follow it.
pub(super) fn headers(above: &[Line], width: usize) -> Vec<String> {
    // If a plain header is narrower than the rows, it is the rows that are wrong.
    let is_plain = |line: &Line| {
        !line.is_comment && line.cells.len() > 1 && line.cells.iter().any(is_time_name)
    };
    let width = above
        .last()
        .filter(|line| is_plain(line))
        .map_or(width, |line| line.cells.len().min(width));
    let fitting =
        Vec::from_iter(above.iter().filter(|line| line.cells.len() >= width && !line.has_number()));
    let naming = fitting.iter().rposition(|line| line.cells.iter().any(is_time_name));
    let exact = || fitting.iter().rposition(|line| line.cells.len() == width);
    let Some(at) = naming.or_else(exact) else { return Vec::new() };
    let units = fitting.get(at + 1).filter(|line| !line.is_comment);
    let header = |(column, name): (usize, &str)| match units.and_then(|line| line.cells.get(column))
    {
        None | Some("") => name.to_owned(),
        Some(unit) => format!("{name} ({})", unit.trim_matches(['(', ')', '[', ']'])),
    };
    fitting[at].cells.iter().enumerate().map(header).collect()
}
