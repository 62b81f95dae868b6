//! Judges a window by following the statement's walker round the cell's ring.

use gridproof_core::spiral::{Heading, Turn};
use gridproof_formats::wording::counted;
use gridproof_judge::{Answer, CheckError};

use super::input::Input;

pub(super) fn check(input: &Input, answer: &mut Answer) -> Result<String, CheckError> {
    let row = counted((input.x2 - input.x1 + 1).into(), "number", "numbers");
    for y in (input.y1..=input.y2).rev() {
        for x in input.x1..=input.x2 {
            let value = value_at(input, x.into(), y.into());
            let expected = format_args!("{value} for the cell x = {x}, y = {y}");
            answer.word(itoa::Buffer::new().format(value), expected)?;
        }
        answer.end_line(&row)?;
    }
    let rows = counted((input.y2 - input.y1 + 1).into(), "row", "rows");
    answer.finish(&rows)?;
    Ok(format!("{rows} of {row}"))
}

pub(super) fn value_at(input: &Input, x: i64, y: i64) -> u64 {
    use Heading::*;
    use Turn::*;
    let n = i64::from(input.n);
    let low = x.min(y).min(n + 1 - x).min(n + 1 - y);
    let high = n + 1 - low;
    let (mut corner_x, mut corner_y) = match (input.heading, input.turn) {
        (North, Right) | (East, Left) => (low, low),
        (East, Right) | (South, Left) => (low, high),
        (South, Right) | (West, Left) => (high, high),
        (West, Right) | (North, Left) => (high, low),
    };
    let (mut dx, mut dy) = match input.heading {
        North => (0, 1),
        East => (1, 0),
        South => (0, -1),
        West => (-1, 0),
    };
    let leg = high - low;
    let mut corner_value = (n as u64).pow(2) - (leg as u64 + 1).pow(2) + 1;
    loop {
        let steps = (x - corner_x) * dx + (y - corner_y) * dy;
        if (corner_x + steps * dx, corner_y + steps * dy) == (x, y) {
            return corner_value + steps as u64;
        }
        (corner_x, corner_y, corner_value) =
            (corner_x + leg * dx, corner_y + leg * dy, corner_value + leg as u64);
        (dx, dy) = if input.turn == Right { (dy, -dx) } else { (-dy, dx) };
    }
}
