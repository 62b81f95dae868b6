//! The flag that bounds long work.

use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino::Estimate;
use gridproof_formats::admission::Allowance;

use crate::arguments::values::parse_seconds;
use crate::process::failure::{Failure, notice};
use crate::process::machine::free_memory;

#[derive(clap::Args)]
pub(crate) struct Patience {
    /// Refuse work that is estimated to take longer than this
    #[arg(long, value_name = "S", default_value = "3600", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Duration,
}

impl Patience {
    pub(crate) fn allowance(&self) -> Allowance {
        Allowance { time: self.max_seconds, free_memory }
    }

    /// Refuses work that is too long or too large, announces long work, and sets the progress bar's length.
    pub(crate) fn admit(&self, work: Estimate, control: &Control) -> Result<(), Failure> {
        let (time, warning) = self.allowance().admit(work)?;
        if let Some(warning) = warning {
            notice(format_args!("note: {warning}"));
        }
        control.report(0, time.as_nanos().try_into().unwrap_or(u64::MAX));
        Ok(())
    }
}
