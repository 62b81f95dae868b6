//! Makes a failing input small without knowing its format.

mod size;

pub use size::size_of_input;

use crate::contest::Halt;

/// The smallest wanted input that was found, and whether the search was halted.
///
/// `is_wanted` says whether a candidate is valid and still fails in the same way. It is called from
/// up to `threads` threads. `on_smaller` hears of each improvement.
pub fn shrink_text(
    input: &str,
    _threads: usize,
    is_wanted: &(dyn Fn(&str) -> Result<bool, Halt> + Sync),
    on_smaller: &mut dyn FnMut(&str),
) -> (String, bool) {
    let mut best = input.to_owned();
    for separator in ["\n", " "] {
        let mut length = best.split(separator).count() / 2;
        while length > 0 {
            let mut start = 1;
            while let Some(candidate) = without(&best, separator, start, length) {
                match is_wanted(&candidate) {
                    Err(Halt) => return (best, true),
                    Ok(false) => start += length,
                    Ok(true) => {
                        best = candidate;
                        on_smaller(&best);
                    }
                }
            }
            length /= 2;
        }
    }
    (best, false)
}

/// Deletes some pieces, and lowers the first number by as many.
fn without(text: &str, separator: &str, start: usize, length: usize) -> Option<String> {
    let mut pieces: Vec<_> = text.split(separator).collect();
    pieces.get(start + length)?;
    pieces.drain(start..start + length);
    let text = pieces.join(separator);
    let (count, rest) = text.split_at(text.find(char::is_whitespace)?);
    Some(format!("{}{rest}", count.parse::<usize>().ok()?.checked_sub(length)?))
}
