//! Finds the least side that fails, and then the smallest window.

use gridproof_judge::{Probe, Result};

use super::input::Input;
use crate::search::{bisect, first_failing};

/// Up to this side every window is tried, and up to the next every spiral.
const EVERY_WINDOW: u32 = 3;
const EVERY_SPIRAL: u32 = 10;
/// A fault that comes and goes with the side defeats bisection, so sides up to this are also tried in turn.
const EVERY_SIDE: u32 = 200;

pub(super) fn shrink(mut least: Input, probe: &mut dyn Probe) -> Result<()> {
    let model = least;
    let small = (2..least.n.min(EVERY_SPIRAL + 1))
        .flat_map(|n| Input::spirals().flat_map(move |spiral| model.moved_to(spiral, n)));
    if let Some(found) = first_failing(probe, small)? {
        least = found;
    } else if least.n > EVERY_SPIRAL {
        least =
            bisect(probe, (EVERY_SPIRAL, least.n), |n| model.moved_to(model, n))?.unwrap_or(least);
    }
    least = smallest_window(least, probe)?;

    let tiny = (2..least.n.min(EVERY_WINDOW + 1)).flat_map(every_window);
    let skipped = (EVERY_SPIRAL + 1..least.n.min(EVERY_SIDE))
        .flat_map(|n| model.moved_to(model, n).into_iter().take(1));
    if let Some(found) = first_failing(probe, tiny.chain(skipped))? {
        smallest_window(found, probe)?;
    }
    Ok(())
}

fn smallest_window(mut least: Input, probe: &mut dyn Probe) -> Result<Input> {
    let mut move_edge = |least: Input, ends, moved: fn(Input, u32) -> Input| {
        bisect(probe, ends, |edge| vec![moved(least, edge)]).map(|found| found.unwrap_or(least))
    };
    least = move_edge(least, (least.y1 - 1, least.y2), |input, y2| Input { y2, ..input })?;
    least = move_edge(least, (least.y2 + 1, least.y1), |input, y1| Input { y1, ..input })?;
    least = move_edge(least, (least.x1 - 1, least.x2), |input, x2| Input { x2, ..input })?;
    least = move_edge(least, (least.x2 + 1, least.x1), |input, x1| Input { x1, ..input })?;
    let Input { n, x1, x2, y1, y2, .. } = least;
    let (west, south) = ((1, x2 - x1 + 1), (1, y2 - y1 + 1));
    let slid = [(west, south), (west, (y1, y2)), ((x1, x2), south)];
    least = first_failing(probe, slid.map(|(xs, ys)| least.framed(n, xs, ys)))?.unwrap_or(least);
    if least.n <= EVERY_WINDOW + 2 {
        let earlier = every_window(least.n).into_iter().take_while(|input| *input != least);
        least = first_failing(probe, earlier)?.unwrap_or(least);
    }
    Ok(least)
}

/// Smallest first.
fn every_window(n: u32) -> Vec<Input> {
    let ranges = || (1..=n).flat_map(move |first| (first..=n).map(move |last| (first, last)));
    let mut all: Vec<_> = Input::spirals()
        .flat_map(|spiral| {
            ranges().flat_map(move |xs| ranges().map(move |ys| spiral.framed(n, xs, ys)))
        })
        .collect();
    all.sort_by_key(|input| (input.x2 - input.x1 + 1) * (input.y2 - input.y1 + 1));
    all
}

impl Input {
    /// Windows of a smaller square that may show what this one does: the middle of the square, and this
    /// window as seen from the near corner and from the far one.
    fn moved_to(self, spiral: Self, n: u32) -> Vec<Self> {
        let shifted = |by: u32| {
            let range = |first: u32, last: u32| {
                let len = (last - first + 1).min(n);
                let first = first.saturating_sub(by).clamp(1, n - len + 1);
                (first, first + len - 1)
            };
            spiral.framed(n, range(self.x1, self.x2), range(self.y1, self.y2))
        };
        let mut inputs = vec![spiral.centred(n, 300, 300), shifted(0), shifted(self.n - n)];
        inputs.dedup();
        inputs
    }
}
