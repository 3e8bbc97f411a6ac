//! Dates and clock times as people write them.

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime;

/// Ways to write a date, with a space for any separator. Without a day it is the first.
pub(super) const PATTERNS: [&str; 22] = [
    "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%d %b %Y", "%d %B %Y", "%b %d %Y",
    "%B %d %Y", "%d %b %y", "%Y %b %d", "%Y%m%d", "%Y%m", "%Y %m", "%m %Y", "%b %Y", "%B %Y",
    "%b %y", "%Y %b", "%Y Q%m", "Q%m %Y", "",
];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// Seconds since 1970, if the cell follows the pattern. A clock time may come after the date.
pub(super) fn parse(cell: &str, pattern: &str) -> Option<f64> {
    let (date, clock) = match cell.find(':') {
        None => (cell, Time::midnight()),
        Some(colon) => {
            if let Ok(moment) = cell.parse::<Timestamp>() {
                return (pattern == PATTERNS[0]).then(|| moment.as_duration().as_secs_f64());
            }
            let date = cell[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
            let clock =
                CLOCKS.iter().find_map(|clock| Time::strptime(clock, &cell[date.len()..]).ok());
            (date.strip_suffix('T').unwrap_or(date), clock?)
        }
    };
    let days = day(date, pattern)?.duration_since(jiff::civil::date(1970, 1, 1));
    Some((days + clock.duration_since(Time::midnight())).as_secs_f64())
}

fn day(text: &str, pattern: &str) -> Option<Date> {
    let is_weekday = |word: &str| {
        WEEKDAYS
            .iter()
            .any(|day| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(day)))
    };
    let words =
        text.split([' ', '-', '/', '.', ',']).filter(|word| !word.is_empty() && !is_weekday(word));
    let words = Vec::from_iter(words.map(|word| {
        match word.starts_with(|sign: char| sign.is_ascii_digit()) {
            true => ["st", "nd", "rd", "th"]
                .iter()
                .find_map(|end| word.strip_suffix(end))
                .unwrap_or(word),
            false => word,
        }
    }));
    // A space in a pattern would also match none, and a run of digits any shorter one.
    let has_length = pattern.contains(' ') || text.len() == pattern.len() + 2 || pattern.is_empty();
    if words.len() != pattern.split_whitespace().count() || !has_length {
        return None;
    }
    let parts = strtime::parse(pattern, words.join(" ")).ok()?;
    let month = parts.month().unwrap_or(1);
    let month = if pattern.contains('Q') { 3 * month - 2 } else { month };
    let year = Some(parts.year().unwrap_or(1970)).filter(|year| (1000..2500).contains(year))?;
    Date::new(year, month, parts.day().unwrap_or(1)).ok()
}
