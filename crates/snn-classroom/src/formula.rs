//! Arithmetic as a teacher writes it. `-x^2` is `-(x^2)`, and `1/2` is a half.

use crate::numbers::Numbers;

const LONGEST: usize = 300;

struct Reader<'a> {
    rest: &'a str,
    numbers: &'a Numbers,
}

/// The value, or what is wrong.
pub fn evaluate(formula: &str, numbers: &Numbers) -> Result<f64, String> {
    if formula.len() > LONGEST {
        return Err(format!("it is longer than {LONGEST} characters"));
    }
    let formula = formula.replace('−', "-").replace(['×', '·'], "*");
    let mut reader = Reader { rest: formula.trim(), numbers };
    let value = reader.sum()?;
    if reader.rest.is_empty() { Ok(value) } else { Err(reader.expected("one of + - * / ^")) }
}

impl Reader<'_> {
    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} before “{rest}”"),
        }
    }

    fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.rest.chars().next().filter(|&sign| signs.contains(sign))?;
        self.rest = self.rest[1..].trim_start();
        Some(sign)
    }

    fn sum(&mut self) -> Result<f64, String> {
        let mut value = self.product()?;
        while let Some(sign) = self.take("+-") {
            value += self.product()? * if sign == '+' { 1.0 } else { -1.0 };
        }
        Ok(value)
    }

    fn product(&mut self) -> Result<f64, String> {
        let mut value = self.power()?;
        while let Some(sign) = self.take("*/") {
            value = if sign == '*' { value * self.power()? } else { value / self.power()? };
        }
        Ok(value)
    }

    fn power(&mut self) -> Result<f64, String> {
        if self.take("-").is_some() {
            return Ok(-self.power()?);
        }
        let base = self.atom()?;
        if self.take("^").is_some() { Ok(libm::pow(base, self.power()?)) } else { Ok(base) }
    }

    fn atom(&mut self) -> Result<f64, String> {
        let is_inside = |sign: char| sign.is_alphanumeric() || "._".contains(sign);
        let (word, rest) =
            self.rest.split_at(self.rest.find(|sign| !is_inside(sign)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        if self.take("(").is_none() {
            let known =
                self.numbers.get(word).copied().or((word == "pi").then_some(std::f64::consts::PI));
            return known.or(word.parse().ok()).ok_or_else(|| match word {
                "" => self.expected("a number or a name"),
                _ => {
                    format!("“{word}” is neither a decimal number nor one of the question’s names")
                }
            });
        }
        let function: fn(f64) -> f64 = match word {
            "" => |value| value,
            "exp" => libm::exp,
            "ln" => libm::log,
            "log2" => libm::log2,
            "sqrt" => f64::sqrt,
            "abs" => f64::abs,
            "floor" => f64::floor,
            "ceil" => f64::ceil,
            _ => {
                return Err(format!(
                    "there is no function “{word}”; there are exp, ln, log2, sqrt, abs, floor and ceil"
                ));
            }
        };
        let value = self.sum()?;
        self.take(")").map(|_| function(value)).ok_or_else(|| self.expected("“)”"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_school_rules_and_names_mistakes() {
        let numbers = Numbers::from([("x".into(), 3.0)]);
        for (formula, value) in [
            ("-x^2", -9.0),
            ("2^x^2", 512.0),
            ("1/2/2 - 1 - 1", -1.75),
            ("2^-1 × (x + 1)", 2.0),
            ("−sqrt(x * 3) * -log2(8)", 9.0),
        ] {
            assert_eq!(evaluate(formula, &numbers), Ok(value), "{formula}");
        }
        for (formula, words) in [
            ("2 x", "before “x”"),
            ("(x", "“)” at its end"),
            ("y", "“y” is neither"),
            ("log(2)", "no function"),
            ("0,5", "before “,5”"),
            ("", "a number"),
        ] {
            assert!(evaluate(formula, &numbers).unwrap_err().contains(words), "{formula}");
        }
    }
}
