//! Steps that the searches for small failing inputs share.

use gridproof_judge::{Probe, Result};

/// The first of the inputs that fails.
pub(super) fn first_failing<T: ToString>(
    probe: &mut dyn Probe,
    inputs: impl IntoIterator<Item = T>,
) -> Result<Option<T>> {
    for input in inputs {
        if probe.fails(&input.to_string())? {
            return Ok(Some(input));
        }
    }
    Ok(None)
}

/// Closes in from a failing size towards a passing one, which may be the larger. A size fails if one of its
/// inputs does. Returns the last input that failed.
pub(super) fn bisect<T: ToString>(
    probe: &mut dyn Probe,
    (mut passing, mut failing): (u32, u32),
    inputs: impl Fn(u32) -> Vec<T>,
) -> Result<Option<T>> {
    let mut last = None;
    while passing.abs_diff(failing) > 1 {
        let middle = passing.midpoint(failing);
        match first_failing(probe, inputs(middle))? {
            None => passing = middle,
            found => (failing, last) = (middle, found),
        }
    }
    Ok(last)
}
