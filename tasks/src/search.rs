//! Steps that the searches for small failing inputs share.

use gridproof_judge::{Halt, Probe};

/// The first of the inputs that fails.
pub(super) fn first_failing<T: ToString>(
    probe: &mut dyn Probe,
    inputs: impl IntoIterator<Item = T>,
) -> Result<Option<T>, Halt> {
    for input in inputs {
        if probe.fails(&input.to_string())? {
            return Ok(Some(input));
        }
    }
    Ok(None)
}

/// Closes in from a failing size towards a passing one, which may be the larger, for as long as `fails` holds.
pub(super) fn bisect(
    mut passing: u32,
    mut failing: u32,
    mut fails: impl FnMut(u32) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    while passing.abs_diff(failing) > 1 {
        let middle = passing.midpoint(failing);
        *(if fails(middle)? { &mut failing } else { &mut passing }) = middle;
    }
    Ok(())
}
