//! Numbers as readers should see them.

/// With `decimals` places and a true minus sign, which a rounded zero does not get.
pub fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

/// A whole number of things, with commas between its thousands.
pub fn count(value: f64) -> String {
    let digits = fixed(value, 0);
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// With at most `digits` significant digits after the whole part is kept, and no trailing zeros.
pub fn brief(value: f64, digits: i32) -> String {
    let magnitude = if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 };
    let text = fixed(value, (digits - 1 - magnitude).clamp(0, 9) as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// A number and its unit, which may be empty.
pub fn with_unit(number: String, unit: &str) -> String {
    match unit {
        "" => number,
        "%" => format!("{number}%"),
        _ => format!("{number} {unit}"),
    }
}

/// The places that multiples of `step` need.
pub fn decimals_of(step: f64) -> usize {
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-6 * value.abs();
    (0..9).find(|&places| is_whole(step * 10f64.powi(places))).unwrap_or(0) as usize
}

/// A number as people type it. "1,000" could be one or a thousand, and is not read.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let is_ambiguous = text.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && !whole.trim_start_matches(['-', '+', '0']).is_empty()
    });
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}
