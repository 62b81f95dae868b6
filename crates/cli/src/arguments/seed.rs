//! A seed for those who gave none.

use crate::process::failure::{Failure, notice};

/// It is printed, so that the run can be repeated.
pub(crate) fn random_seed() -> Result<u64, Failure> {
    let seed = getrandom::u32().map_err(|error| {
        Failure::new(format_args!("no random seed is to be had ({error}); give --seed"))
    })?;
    notice(format_args!("seed: {seed}"));
    Ok(seed.into())
}
