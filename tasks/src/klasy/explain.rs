//! Shows a wrong window beside the right one.

use gridproof_judge::Explanation;

use super::check::value_at;
use super::input::Input;

/// Larger squares are not drawn.
const LARGEST_DRAWN: u32 = 12;

pub(super) fn explain(input: &Input, line: u64) -> Explanation {
    let value = |x: u32, y: u32| value_at(input, x.into(), y.into());
    let y = u64::from(input.y2 + 1).checked_sub(line).filter(|&y| y >= input.y1.into());
    let expected = y.map(|y| {
        (input.x1..=input.x2).map(|x| value(x, y as u32).to_string()).collect::<Vec<_>>().join(" ")
    });
    let mut picture = String::new();
    if input.n <= LARGEST_DRAWN {
        picture += "The whole square, with the window in brackets:\n";
        let width = input.n.pow(2).to_string().len();
        for y in (1..=input.n).rev() {
            for x in 1..=input.n {
                let inside =
                    (input.x1..=input.x2).contains(&x) && (input.y1..=input.y2).contains(&y);
                let (open, close) = if inside { ('[', ']') } else { (' ', ' ') };
                picture += &format!("{open}{:width$}{close}", value(x, y));
            }
            picture = picture.trim_end().to_owned() + "\n";
        }
    }
    Explanation { expected, picture }
}
