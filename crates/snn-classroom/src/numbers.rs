//! The numbers that differ from student to student.

use std::collections::BTreeMap;
use std::hash::Hasher;

use snn_plot::format;

/// By name.
pub type Numbers = BTreeMap<String, f64>;

/// Part of the format: marking draws a student's numbers again, perhaps in a later release.
pub fn hash(parts: &[&str]) -> u32 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(parts.join("\0").as_bytes());
    // FNV alone hardly stirs the last letter into its high bits.
    let sum = hasher.finish();
    ((sum ^ sum >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// Draws from lines such as `tau: 10 to 40 by 5`.
pub fn draw(ranges: &str, key: &str) -> Result<Numbers, String> {
    let one = |line: &str| {
        let (name, range) = line.split_once([':', '='])?;
        let [low, "to", high, "by", step] = Vec::from_iter(range.split_whitespace())[..] else {
            return None;
        };
        let [low, high, step] =
            [format::parse_number(low)?, format::parse_number(high)?, format::parse_number(step)?];
        let (name, steps) = (name.trim(), ((high - low) / step + 1e-9).floor());
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
        let value = || low + step * f64::from(hash(&[key, name]) % (steps as u32 + 1));
        (is_name && step > 0.0 && (0.0..1e9).contains(&steps))
            .then(|| Some((name.into(), snn_plot::cell_number(value()).parse().ok()?)))?
    };
    let lines = ranges.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty());
    lines
        .map(|line| one(line).ok_or_else(|| format!("“{line}” is not like “tau: 10 to 40 by 5”")))
        .collect()
}

/// Puts each number in place of its `[name]`.
pub fn fill(text: &str, numbers: &Numbers) -> String {
    numbers.iter().fold(text.into(), |text: String, (name, value)| {
        text.replace(&format!("[{name}]"), &value.to_string().replace('-', "−"))
    })
}
