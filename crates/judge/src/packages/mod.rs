//! Tasks in the formats of other judges.

mod checker;
mod kattis;
mod open;
mod parsed;
mod rules;
mod sinol;
mod validators;
mod yaml;
