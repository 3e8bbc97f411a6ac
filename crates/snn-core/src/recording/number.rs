//! Numbers as spreadsheets write them.

/// What stands in a cell that has no value, in lower case.
const MISSING: [&str; 10] = ["", "nan", "na", "n/a", "#n/a", "null", "none", "-", "–", "—"];

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// A finite number with this decimal mark. Other marks may group its thousands.
pub(super) fn parse(cell: &str, mark: char) -> Option<f64> {
    let plain = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    if let Some(value) = plain(cell).filter(|_| mark == '.' || !cell.contains('.')) {
        return Some(value);
    }
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
    let mut groups = whole.split(['.', ',', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        let is_thousands =
            group.len() == 3 && !digits.trim_start_matches(['-', '+', '0']).is_empty();
        digits += is_thousands.then_some(group)?;
    }
    plain(&if cell.contains(mark) { format!("{digits}.{fraction}") } else { digits })
}

pub(super) fn is_number(cell: &str) -> bool {
    parse(cell, '.').or_else(|| parse(cell, ',')).is_some()
}

/// The decimal mark of a cell that can be read with only one.
pub(super) fn mark_of(cell: &str) -> Option<char> {
    match ['.', ','].map(|mark| parse(cell, mark).is_some()) {
        [true, false] => Some('.'),
        [false, true] => Some(','),
        _ => None,
    }
}
