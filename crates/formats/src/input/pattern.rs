//! Patterns of queues, such as `I,[SZ],*p4`.

use gridproof_core::tetris::Draw;

use super::error::{InputError, Parsed, refuse};
use crate::wording::quoted;

const PIECES: &str = "IOTSZJL";

/// The patterns that `;` or a line's end joins. Letter case and spaces make no difference, and commas may be left out.
/// As in solution-finder, `#` starts a comment, and the quotes that Windows' shell leaves in are dropped.
pub fn read_patterns(text: &str) -> Parsed<Vec<Vec<Draw>>> {
    let mut patterns = Vec::new();
    let text = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    let lines = text.lines().map(|line| line.split_once('#').map_or(line, |parts| parts.0));
    for pattern in lines.flat_map(|line| line.split(';')).filter(|text| !text.trim().is_empty()) {
        let mut draws = Vec::new();
        for part in pattern.split(',') {
            let plain = part.to_ascii_uppercase().replace(char::is_whitespace, "");
            if plain.is_empty() {
                return refuse!("in {}: found a comma with no piece beside it", quoted(pattern));
            }
            let mut rest = plain.as_str();
            while !rest.is_empty() {
                let blame = |why| refuse!("in {}: {why}", quoted(part.trim()));
                draws.push(next_draw(&mut rest).or_else(blame)?);
            }
        }
        patterns.push(draws);
    }
    if patterns.is_empty() {
        return refuse!("found no pieces, expected a pattern such as I,[SZ],*p4");
    }
    Ok(patterns)
}

fn next_draw(rest: &mut &str) -> Parsed<Draw> {
    let set = next_set(rest)?;
    let mut count = 1;
    if let Some(after) = rest.strip_prefix('!') {
        (count, *rest) = (set.len(), after);
    } else if let Some(number) = rest.strip_prefix('P') {
        *rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &number[..number.len() - rest.len()];
        count = digits.parse().map_err(|_| InputError::new("expected 1 to 7 after p"))?;
    }
    Draw::new(&set, count).map_err(InputError::new)
}

fn next_set(rest: &mut &str) -> Parsed<String> {
    let (first, after) = rest.split_at(rest.ceil_char_boundary(1));
    *rest = after;
    match first {
        "*" => return Ok(PIECES.to_owned()),
        "[" => {}
        letter => return Ok(letter.to_owned()),
    }
    let Some((inside, after)) = rest.split_once(']') else {
        return refuse!("found [ with no ] after it, expected a set such as [SZ], with no commas");
    };
    *rest = after;
    let listed = inside.strip_prefix('^').unwrap_or(inside);
    if listed.is_empty() {
        return refuse!("found an empty set, expected pieces between [ and ]");
    }
    Draw::new(listed, 1).map_err(InputError::new)?;
    if let Some(piece) = PIECES.chars().find(|&piece| listed.matches(piece).count() > 1) {
        return refuse!("found {piece} twice in a set, expected different pieces");
    }
    Ok(PIECES.chars().filter(|&piece| listed.contains(piece) == (listed == inside)).collect())
}
