//! Compares an output with an answer, token by token, as the default validator of Kattis does, or as SIO2 does.

use gridproof_formats::wording::quoted;

use crate::error::{Result, refused};
use crate::task::answer::Fault;

#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    ignores_case: bool,
    minds_spaces: bool,
    minds_lines: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

impl Comparison {
    /// As SIO2's oicompare does: line breaks count, except at the end. A NUL is a space, and a form feed is none.
    pub(crate) fn by_lines() -> Self {
        Self { minds_lines: true, ..Self::default() }
    }

    /// Numbers may differ by this much, absolutely or relatively.
    pub(crate) fn within(self, tolerance: f64) -> Self {
        Self { absolute_tolerance: Some(tolerance), relative_tolerance: Some(tolerance), ..self }
    }

    /// From the flags that a Kattis package gives.
    pub(crate) fn with_flags(flags: &[String]) -> Result<Self> {
        let mut comparison = Self { ignores_case: true, ..Self::default() };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let value = flags.next().and_then(|value| decimal(value.as_bytes()));
                let missing = || refused!("found no number after the flag {flag}");
                value.filter(|&value| value >= 0.0).map(Some).ok_or_else(missing)
            };
            match flag.as_str() {
                "case_sensitive" => comparison.ignores_case = false,
                "space_change_sensitive" => comparison.minds_spaces = true,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute_tolerance = tolerance()?;
                    comparison.relative_tolerance = comparison.absolute_tolerance;
                }
                _ => {
                    let fault = "which the default comparison doesn't have";
                    return Err(refused!("found the flag {}, {fault}", quoted(flag)));
                }
            }
        }
        Ok(comparison)
    }

    /// The output's first fault, and the answer's line at the same token.
    pub(crate) fn difference(&self, output: &[u8], answer: &[u8]) -> Option<(Fault, Vec<u8>)> {
        if output == answer {
            return None;
        }
        let odd_space = if self.minds_lines { 0 } else { b'\x0c' };
        let [mut found, mut wanted] =
            [output, answer].map(|text| Tokens { text, at: 0, odd_space });
        let shown = |bytes: &[u8]| quoted(&String::from_utf8_lossy(bytes));
        let reason = loop {
            let ((found_gap, found), (wanted_gap, wanted)) = (found.next(), wanted.next());
            let gaps = [found_gap, wanted_gap];
            if !self.matches(found, wanted) {
                let [found, wanted] = [found, wanted].map(|token| match token {
                    [] => "the end of the output".to_owned(),
                    _ => shown(token),
                });
                break format!("found {found}, expected {wanted}");
            } else if self.minds_spaces && found_gap != wanted_gap {
                let [found, wanted] = gaps.map(shown);
                break format!("found the spacing {found}, expected {wanted}");
            } else if wanted.is_empty() {
                return None;
            } else if self.minds_lines && line_breaks(found_gap) != line_breaks(wanted_gap) {
                let ([breaks, wanted], token) = (gaps.map(line_breaks), shown(found));
                break format!("found {breaks} line breaks before {token}, expected {wanted}");
            }
        };
        let expected = answer.split(|&byte| byte == b'\n').nth(wanted.line() - 1);
        Some((Fault { line: found.line() as u64, reason }, expected.unwrap_or_default().to_vec()))
    }

    fn matches(&self, found: &[u8], wanted: &[u8]) -> bool {
        if found == wanted || self.ignores_case && found.eq_ignore_ascii_case(wanted) {
            return true;
        }
        let (Some(found), Some(wanted)) = (decimal(found), decimal(wanted)) else { return false };
        let error = (found - wanted).abs();
        self.absolute_tolerance.is_some_and(|most| error <= most)
            || self.relative_tolerance.is_some_and(|most| error <= most * wanted.abs())
    }
}

pub(crate) fn decimal(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
    /// The one byte that some judges take for a space, and others don't.
    odd_space: u8,
}

impl<'a> Tokens<'a> {
    /// The spaces before the next token, and the token, which is empty at the end.
    fn next(&mut self) -> (&'a [u8], &'a [u8]) {
        let mut take = |spaces: bool| {
            let rest = &self.text[self.at..];
            let ends = |&byte: &u8| {
                (matches!(byte, b' ' | b'\t'..=b'\x0b' | b'\r') || byte == self.odd_space) != spaces
            };
            let len = rest.iter().position(ends).unwrap_or(rest.len());
            self.at += len;
            &rest[..len]
        };
        (take(true), take(false))
    }

    fn line(&self) -> usize {
        1 + line_breaks(&self.text[..self.at])
    }
}

fn line_breaks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(flags: &str, output: &str, answer: &str) -> bool {
        let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
        let comparison = Comparison::with_flags(&flags).unwrap();
        comparison.difference(output.as_bytes(), answer.as_bytes()).is_none()
    }

    #[test]
    fn flags_decide_what_differs() {
        for (flags, output, answer, right) in [
            ("", "yes  1\r\n\n", "YES\n1", true),
            ("", "1.0", "1", false),
            ("", "1 2", "1", false),
            ("", "", "1", false),
            ("case_sensitive", "yes", "YES", false),
            ("space_change_sensitive", "1  2\n", "1 2\n", false),
            ("space_change_sensitive", "a 2", "A 2\n", false),
            ("space_change_sensitive", "a 2\n", "A 2\n", true),
            ("float_tolerance 1e-3", "1.0009e3 .0009", "1000 0", true),
            ("float_tolerance 1e-3", "1002", "1000", false),
            ("float_tolerance 1e-3", "nan", "1", false),
            ("float_tolerance 1e-3", "inf", "1e308", false),
            ("float_tolerance 1e-3", "1x", "1", false),
            ("float_absolute_tolerance 1e-3", "1000.9", "1000", false),
            ("float_relative_tolerance 1e-3", "0.0009", "0", false),
            ("float_relative_tolerance 1e-3", "-1000.9", "-1000", true),
        ] {
            assert_eq!(accepts(flags, output, answer), right, "{flags}: {output:?} for {answer:?}");
        }
    }

    #[test]
    fn agrees_with_splitting_on_all_short_texts() {
        let text = |code: u32| {
            (0..4)
                .map(|at| ["", "a", "1", " ", "\n"][(code / 5u32.pow(at) % 5) as usize])
                .collect::<String>()
        };
        let texts: Vec<_> = (0..625).map(text).collect();
        for output in &texts {
            for answer in &texts {
                let same = output.split_whitespace().eq(answer.split_whitespace());
                let difference =
                    Comparison::default().difference(output.as_bytes(), answer.as_bytes());
                assert_eq!(difference.is_none(), same, "{output:?} for {answer:?}");
            }
        }
    }
}
