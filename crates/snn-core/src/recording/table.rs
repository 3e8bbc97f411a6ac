//! A file's cells, as text and as numbers.

use super::number::{self, is_missing, is_number};
use super::outline::{Line, SAMPLE, find_delimiter, first_row, headers, lines, usual_width};
use crate::{Error, Result, limits};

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

    /// Whether its two columns might be the halves of one number with a decimal comma.
    pub(super) fn could_be_one_column(&self) -> bool {
        let is_digits =
            |cell: &str| cell.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        self.delimiter == b','
            && self.headers == ["", ""]
            && self.cells(0).chain(self.cells(1)).all(is_digits)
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

    pub(super) fn misread(&self, row: usize, column: usize, cell: &str, problem: &str) -> Error {
        let cell = String::from_iter(cell.chars().take(40));
        self.fault(row, format!("“{cell}” in {} {problem}", self.title(column)))
    }

    /// An error that names a row's line.
    pub(super) fn fault(&self, row: usize, problem: impl std::fmt::Display) -> Error {
        Error::new(format!("{}, line {}", self.name, self.lines[row]), problem)
    }
}
