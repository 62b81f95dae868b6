//! Tasks in the formats of other judges.

pub(crate) mod folder;
#[cfg(unix)]
mod kattis;
#[cfg(unix)]
mod open;
#[cfg(unix)]
mod reading;
#[cfg(unix)]
mod referee;
#[cfg(unix)]
mod rules;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod sinol;
#[cfg(unix)]
mod validators;
