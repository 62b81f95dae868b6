//! Admits or refuses a job on a region, before any of its work is done.

use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino::{
    Estimate, Region, RegionError, Tilings, Unanswered, WeightedTilings, Weights,
};

use crate::wording::counted;

/// Longer work is announced before it starts.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);
const NOT_WORTH_ASKING: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this would take {}; to try all the same, raise --max-seconds", roughly(*.0))]
    Time(Duration),
    #[error("this region needs about {} MiB of memory, which is not to be had", .0 >> 20)]
    Memory(u64),
    #[error(transparent)]
    Size(#[from] RegionError),
    #[error("{}", imprecise(.0))]
    Unanswered(#[from] Unanswered),
}

fn imprecise(reason: &Unanswered) -> String {
    match reason {
        Unanswered::Imprecise { next: Some(next), .. } => format!(
            "{reason}, and longer ones would take {} and {} MiB; if the memory is there, raise --max-seconds",
            roughly(next.time),
            next.bytes >> 20
        ),
        _ => reason.to_string(),
    }
}

/// What a front end has to spare.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    /// The bytes that can be filled without hurting others, where that is known. Small jobs don't ask.
    pub free_memory: fn() -> Option<u64>,
}

impl Allowance {
    pub fn admit_tiling(&self, region: &Region) -> Result<(), Refusal> {
        self.require_memory(5 * (region.width() as u64 + 2) * (region.height() as u64 + 2))
    }

    /// Prepares a region for counting or sampling.
    pub fn tilings(&self, region: &Region) -> Result<Tilings, Refusal> {
        self.require_memory(region.tilings_bytes())?;
        Ok(region.tilings()?)
    }

    /// Gives the tilings weights, and this allowance as their budget for precision.
    pub fn weighted(
        &self,
        tilings: Tilings,
        weights: Weights,
        control: &Control,
    ) -> Result<WeightedTilings, Refusal> {
        let weighted = tilings.weighted(weights, control).map_err(Unanswered::from)?;
        Ok(weighted.within(self.time, (self.free_memory)().unwrap_or(u64::MAX)))
    }

    /// Admits some work. Returns its time, and a notice if that is long.
    pub fn admit(&self, work: Estimate) -> Result<(Duration, Option<String>), Refusal> {
        let time = work.time;
        if time > self.time {
            return Err(Refusal::Time(time));
        }
        self.require_memory(work.bytes)?;
        Ok((time, (time > WORTH_A_NOTICE).then(|| format!("this will take {}", roughly(time)))))
    }

    pub fn require_memory(&self, bytes: u64) -> Result<(), Refusal> {
        let can_spare = bytes < NOT_WORTH_ASKING
            || (self.free_memory)().is_none_or(|free| bytes <= free)
                && usize::try_from(bytes).is_ok_and(|bytes| {
                    gridproof_core::memory::try_reserve(&mut Vec::<u8>::new(), bytes)
                });
        if can_spare { Ok(()) } else { Err(Refusal::Memory(bytes)) }
    }
}

pub fn roughly(time: Duration) -> String {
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
