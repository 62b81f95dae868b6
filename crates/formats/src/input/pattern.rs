//! Patterns of queues, such as `I,[SZ],*p4`.

use gridproof_core::tetris::Draw;

use super::error::{InputError, Parsed, refuse};
use crate::wording::quoted;

const PIECES: &str = "IOTSZJL";

/// The patterns that `;` or a line's end joins. Letter case and spaces make no difference, and nor do commas.
/// As in solution-finder, `#` starts a comment, and the quotes that Windows' shell leaves in are dropped.
pub fn read_patterns(text: &str) -> Parsed<Vec<Vec<Draw>>> {
    let mut patterns = Vec::new();
    for pattern in text.lines().flat_map(patterns_of_line) {
        let mut draws = Vec::new();
        for part in pattern.split(',') {
            let plain = part.to_ascii_uppercase().replace(char::is_whitespace, "");
            let mut rest = plain.as_str();
            while !rest.is_empty() {
                let blame = |why| refuse!("in {}: {why}", quoted(part.trim()));
                draws.push(next_draw(&mut rest).or_else(blame)?);
            }
        }
        patterns.extend(Some(draws).filter(|draws| !draws.is_empty()));
    }
    if patterns.is_empty() {
        return refuse!("found no pieces, expected a pattern such as I,[SZ],*p4");
    }
    Ok(patterns)
}

/// A quiz, such as `#Q=[L](T)IO`, is the queue of its held piece, its current one and the rest.
fn patterns_of_line(line: &str) -> Vec<String> {
    let line = line.trim();
    let line = line.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(line);
    match line.strip_prefix("#Q=").or(line.strip_prefix("#q=")) {
        Some(quiz) => vec![quiz.split(';').next().unwrap_or("").replace(['[', ']', '(', ')'], "")],
        None => line.split('#').next().unwrap_or("").split(';').map(str::to_owned).collect(),
    }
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
    if inside.is_empty() {
        return refuse!("found an empty set, expected pieces between [ and ]");
    }
    Draw::new(&format!("{listed}I"), 1).map_err(InputError::new)?;
    if let Some(piece) = PIECES.chars().find(|&piece| listed.matches(piece).count() > 1) {
        return refuse!("found {piece} twice in a set, expected different pieces");
    }
    Ok(PIECES.chars().filter(|&piece| listed.contains(piece) == (listed == inside)).collect())
}
