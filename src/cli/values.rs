//! Values that more than one command takes.

use std::time::Duration;

use crate::tetris::TopOut;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum TopOutName {
    BeforeClear,
    AfterClear,
}

impl From<TopOutName> for TopOut {
    fn from(name: TopOutName) -> Self {
        match name {
            TopOutName::BeforeClear => Self::BeforeClear,
            TopOutName::AfterClear => Self::AfterClear,
        }
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0 to 1000000000, such as 2 or 0.5")
}

pub(super) fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    parse_pair(text, &['x', 'X', '×']).ok_or("expected columns and rows, such as 8x6")
}

pub(super) fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    parse_pair(text, &[','])
        .filter(|&(row, column)| row > 0 && column > 0)
        .ok_or("expected a row and a column from 1, such as 2,5")
}

fn parse_pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
