//! Admits or refuses work by its estimate, before any of it is done.

use std::time::Duration;

use gridproof_core::domino::{Estimate, Unfinished};
use gridproof_core::memory::try_reserve;
use gridproof_formats::message::Message;
use gridproof_formats::wording::counted;

use crate::context::Context;
use crate::error::{Error, Kind};
use crate::machine::free_memory;

const WORTH_A_FORECAST: Duration = Duration::from_secs(20);
/// Asking the machine takes longer than a job that needs fewer bytes.
const WORTH_ASKING: u64 = 16 << 20;
/// What the program takes before it searches.
const OWN_BYTES: u64 = 6 << 20;

impl Context {
    /// Also announces long work, and makes the estimate the total of the progress. `advice` ends a refusal or an announcement.
    pub(crate) fn admit(
        &self,
        Estimate { time, bytes, .. }: Estimate,
        advice: &dyn Fn() -> Message,
    ) -> Result<(), Error> {
        let advised = |mut error: Error| {
            error.cause = error.cause.and(advice());
            error
        };
        if time > self.longest_estimate() {
            let cause = format!("this would take {}", roughly(time));
            return Err(advised(Error::new(Kind::Time(Some(time)), cause)));
        }
        self.require_memory(bytes).map_err(advised)?;
        if time > WORTH_A_FORECAST {
            self.listener
                .forecast(Message::from(format!("this will take {}", roughly(time))).and(advice()));
        }
        self.control.report(0, time.as_nanos().try_into().unwrap_or(u64::MAX));
        Ok(())
    }

    pub(crate) fn longest_estimate(&self) -> Duration {
        self.budget.max_seconds.unwrap_or(self.budget.longest_estimate)
    }

    /// Fails unless so many more bytes can be filled.
    pub fn require_memory(&self, bytes: u64) -> Result<(), Error> {
        let is_granted = |bytes| try_reserve(&mut Vec::<u8>::new(), bytes);
        if bytes < WORTH_ASKING
            || bytes <= self.memory() && usize::try_from(bytes).is_ok_and(is_granted)
        {
            return Ok(());
        }
        Err(Error::new(Kind::Memory, Unfinished::Memory(bytes)))
    }

    /// Runs work that learns its needs on the way, and admits the memory of each stage.
    pub(crate) fn in_stages<T>(
        &self,
        work: impl FnOnce(&dyn Fn(u64) -> bool) -> Result<T, Unfinished>,
    ) -> Result<T, Error> {
        work(&|bytes| self.require_memory(bytes).is_ok()).map_err(|reason| match reason {
            Unfinished::Stopped(_) => self.stopped(),
            Unfinished::Memory(_) => Error::new(Kind::Memory, reason),
            _ => Error::new(Kind::Size, reason),
        })
    }

    pub(crate) fn memory(&self) -> u64 {
        self.max_bytes().or_else(free_memory).unwrap_or(u64::MAX)
    }

    /// A search fills whatever it is given, so by default it gets half of what is free, up to 4 GiB.
    pub(crate) fn search_memory(&self) -> usize {
        let by_default = || free_memory().map_or(1 << 30, |free| (free / 2).min(4 << 30));
        let bytes = self.max_bytes().unwrap_or_else(by_default);
        usize::try_from(bytes.saturating_sub(OWN_BYTES).max(bytes / 4)).unwrap_or(usize::MAX / 2)
    }

    fn max_bytes(&self) -> Option<u64> {
        self.budget.max_memory.map(|mib| u64::from(mib) << 20)
    }
}

pub(crate) fn roughly(time: Duration) -> String {
    if time < Duration::from_secs(10) {
        let decimals = (1.0 - time.as_secs_f64().max(1e-6).log10().floor()) as usize;
        return format!("about {:.decimals$} seconds on one core", time.as_secs_f64());
    }
    let units = [(31_557_600, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let (seconds, unit) =
        units.into_iter().find(|unit| time.as_secs() >= 2 * unit.0).unwrap_or((1, "second"));
    let count = (time.as_secs_f64() / seconds as f64).round() as u64;
    format!("about {} on one core", counted(count, unit, &format!("{unit}s")))
}
