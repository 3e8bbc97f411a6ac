//! Finds the table in a text file: its delimiter, its header and its rows.

use csv::{ReaderBuilder, StringRecord};

use super::columns::is_time_name;
use super::number::{self, is_missing, is_number};
use crate::{Error, Result, limits};

/// In order of preference. A comma may also be a decimal mark, and a space part of a name.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// The lines that decide the delimiter and the header.
const SAMPLE: usize = 300;

/// The cells of a file's rows.
#[derive(Debug, Clone)]
pub struct Table {
    name: String,
    /// Empty where the file gives none.
    headers: Vec<String>,
    delimiter: u8,
    /// Every cell, one after another, and where each ends.
    text: String,
    ends: Vec<u32>,
    /// Each row's line in the file.
    lines: Vec<u32>,
}

/// A line's cells, without empty ones at its end.
struct Line {
    number: u32,
    cells: StringRecord,
    is_comment: bool,
    /// A digit follows the comment's sign, as in a unit called `#3`.
    is_numbered: bool,
}

impl Line {
    fn has_number(&self) -> bool {
        self.cells.iter().any(is_number)
    }

    fn could_be_row(&self, width: usize) -> bool {
        self.is_numbered && self.cells.len() == width && self.has_number()
    }

    fn is_data(&self) -> bool {
        !self.is_comment && self.has_number()
    }
}

impl Table {
    /// Reads UTF-8, or UTF-16 with a byte order mark. Errors call the file `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::check_size(name, bytes.len() as f64)?;
        // With one kind of line break, and one at the end, the reader counts lines as an editor does.
        let text =
            encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        if text.contains('\0') {
            return Err(Error::new(name, "it is not text; save it as CSV or TSV"));
        }
        let delimiter = find_delimiter(&text);
        let sample = Vec::from_iter(lines(&text, delimiter).take(SAMPLE));
        let start = first_row(&sample).ok_or_else(|| {
            Error::new(name, "it holds no rows of numbers, other than in comments")
        })?;
        let (above, below) = sample.split_at(start);
        let usual = usual_width(below).0;
        let headers = headers(above, usual);
        let width = if headers.is_empty() { usual } else { headers.len() };
        if width > limits::UNITS {
            return Err(Error::new(
                name,
                format!("it has {width} columns, but the limit is {}", limits::UNITS),
            ));
        }
        let (cells, ends, numbers) = Default::default();
        let mut table =
            Self { name: name.into(), headers, delimiter, text: cells, ends, lines: numbers };
        table.headers.resize(width, String::new());
        let first = start - above.iter().rev().take_while(|line| line.could_be_row(width)).count();
        for line in lines(&text, delimiter).skip(first) {
            if line.could_be_row(width) {
                let problem = "it may be a comment or a row; put a space after its first sign, or remove the sign";
                return Err(Error::new(format!("{name}, line {}", line.number), problem));
            }
            // Files that were joined repeat their header.
            let is_header = |header: &Line| header.cells == line.cells && !header.has_number();
            if !line.is_comment && !above.iter().any(is_header) {
                table.push(&line)?;
            }
        }
        Ok(table)
    }

    /// Refuses a file that is too large, before it is read.
    pub fn check_size(name: &str, bytes: f64) -> Result<()> {
        let [size, most] = [bytes, limits::TABLE_BYTES].map(|bytes| (bytes / 1e6).ceil());
        if size > most {
            return Err(Error::new(name, format!("it has {size} MB, but the limit is {most}")));
        }
        Ok(())
    }

    fn push(&mut self, Line { number, cells, .. }: &Line) -> Result<()> {
        self.lines.push(*number);
        if cells.as_slice().contains('\n') {
            return Err(self.fault(self.rows() - 1, "a quotation mark is not closed on its line"));
        }
        let (found, width) = (cells.len(), self.width());
        if found > width {
            let hint = if self.delimiter == b',' {
                "; with decimal commas, save it with semicolons"
            } else {
                ""
            };
            return Err(self.fault(
                self.rows() - 1,
                format!("it has {found} values, but the table has {width} columns{hint}"),
            ));
        }
        if self.ends.len() > limits::TABLE_CELLS {
            return Err(Error::new(
                &self.name,
                format!("it has over {} cells, which is the limit", limits::TABLE_CELLS),
            ));
        }
        for column in 0..width {
            self.text += cells.get(column).unwrap_or_default();
            self.ends.push(self.text.len() as u32);
        }
        Ok(())
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its columns.
    pub fn width(&self) -> usize {
        self.headers.len()
    }

    /// Its rows of data.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// A column's name in the file. It may be empty.
    pub fn header(&self, column: usize) -> &str {
        &self.headers[column]
    }

    /// The same, or else its number.
    pub fn title(&self, column: usize) -> String {
        match self.header(column) {
            "" => format!("column {}", column + 1),
            header => header.into(),
        }
    }

    /// A column's cells.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        (column..self.ends.len()).step_by(self.width()).map(|at| {
            let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
            &self.text[start as usize..self.ends[at] as usize]
        })
    }

    /// A column's numbers, with NaN where one is missing.
    pub fn numbers(&self, column: usize) -> Result<Vec<f64>> {
        let mark = self.decimal_mark(column)?;
        let read = |(row, cell): (usize, &str)| match number::parse(cell, mark) {
            Some(value) => Ok(value),
            None if is_missing(cell) => Ok(f64::NAN),
            None if is_number(cell) => Err(self.misread(
                row,
                column,
                cell,
                &format!("does not have the others’ decimal mark, “{mark}”"),
            )),
            None => Err(self.misread(row, column, cell, "is not a number")),
        };
        self.cells(column).enumerate().map(read).collect()
    }

    fn decimal_mark(&self, column: usize) -> Result<char> {
        let marked =
            |column| self.cells(column).enumerate().filter(|(_, cell)| cell.contains([',', '.']));
        let Some((row, first)) = marked(column).next() else { return Ok('.') };
        let columns = std::iter::once(column).chain(0..self.width());
        match columns.flat_map(marked).find_map(|(_, cell)| number::mark_of(cell)) {
            Some(mark) => Ok(mark),
            None if !first.contains(',') || !is_number(first) => Ok('.'),
            None if self.delimiter == b';' => Ok(','),
            None => Err(self.misread(row, column, first, "could have a decimal comma or a comma for thousands; save the file with decimal points")),
        }
    }

    fn misread(&self, row: usize, column: usize, cell: &str, problem: &str) -> Error {
        let cell = String::from_iter(cell.chars().take(40));
        self.fault(row, format!("“{cell}” in {} {problem}", self.title(column)))
    }

    /// An error that names a row's line.
    pub(super) fn fault(&self, row: usize, problem: impl std::fmt::Display) -> Error {
        Error::new(format!("{}, line {}", self.name, self.lines[row]), problem)
    }
}

/// The lines that are not blank.
fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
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
fn usual_width(lines: &[Line]) -> (usize, usize) {
    let widths =
        Vec::from_iter(lines.iter().filter(|line| line.is_data()).map(|line| line.cells.len()));
    let tally =
        widths.iter().map(|&width| (width, widths.iter().filter(|&&other| other == width).count()));
    tally.max_by_key(|&(width, count)| (count, width)).unwrap_or_default()
}

/// The first delimiter that splits most rows of data. If none does, there is one column.
fn find_delimiter(text: &str) -> u8 {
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
fn first_row(lines: &[Line]) -> Option<usize> {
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
    let is_gap =
        |line: &&Line| after_header.is_some() && !line.is_comment && line.cells.len() < width;
    Some(first - lines[start..first].iter().rev().take_while(is_gap).count())
}

/// The line above the data that names the time, or else the last that fits. Units may follow it.
fn headers(above: &[Line], width: usize) -> Vec<String> {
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
