//! Judges a tiling by laying its dominoes one by one.

use std::collections::BTreeMap;

use gridproof_formats::wording::counted;
use gridproof_judge::{Answer, CheckError};

use super::input::Input;

pub(super) fn check(input: &Input, answer: &mut Answer) -> Result<String, CheckError> {
    let (n, last) = (u64::from(input.n), u64::from(input.n).pow(2));
    let place = |cell: u64| ((cell - 1) / n, (cell - 1) % n);

    // A tiling needs as many cells of each colour. `CutBoard`'s doc proves that this is enough.
    let dark_cuts =
        input.cuts.map(place).iter().filter(|(row, column)| (row + column) % 2 == 0).count() as u64;
    let dark = last.div_ceil(2) - dark_cuts;
    let light = last - 3 - dark;
    if dark != light {
        let reason = format!("{dark} cells of one colour are left, and {light} of the other");
        answer.word("NIE", format_args!("NIE: {reason}"))?;
        answer.finish("NIE")?;
        return Ok(format!("no tiling exists: {reason}"));
    }
    answer.require(answer.peek() != Some(b"NIE"), "the answer is NIE, but a tiling exists")?;

    let mut covered = Runs::default();
    for laid in 0..dark {
        if answer.is_over() {
            let bare = covered.first_missing(&input.cuts);
            return Err(answer.fault(format_args!(
                "the output ends after {laid} of {dark} dominoes; cell {bare} is not covered"
            )));
        }
        let cells @ [a, b] =
            [answer.number("a domino's first cell")?, answer.number("the domino's second cell")?];
        for cell in cells {
            let unknown = format_args!("there is no cell {cell}; the cells are 1 to {last}");
            answer.require((1..=last).contains(&cell), unknown)?;
            answer.require(!input.cuts.contains(&cell), format_args!("cell {cell} is cut out"))?;
        }
        let [first, second] = cells.map(place);
        let distance = first.0.abs_diff(second.0) + first.1.abs_diff(second.1);
        answer.require(distance == 1, format_args!("cells {a} and {b} are not neighbours"))?;
        for cell in cells {
            let twice = format_args!("cell {cell} is already covered by an earlier domino");
            answer.require(covered.insert(cell), twice)?;
        }
        answer.end_line("two cells")?;
    }
    let dominoes = counted(dark, "domino", "dominoes");
    answer.finish(&dominoes)?;
    Ok(format!("{dominoes} cover the board"))
}

/// A set of cells as runs `start → end`, so that memory follows the answer and not the board.
#[derive(Default)]
struct Runs(BTreeMap<u64, u64>);

impl Runs {
    /// Adds the cell, unless it is there already.
    fn insert(&mut self, cell: u64) -> bool {
        let end = self.0.remove(&(cell + 1)).unwrap_or(cell + 1);
        match self.0.range_mut(..=cell).next_back() {
            Some((_, before)) if *before > cell => return false,
            Some((_, before)) if *before == cell => *before = end,
            _ => drop(self.0.insert(cell, end)),
        }
        true
    }

    fn first_missing(&self, cuts: &[u64]) -> u64 {
        let mut cell = 1;
        while let Some(next) =
            self.0.get(&cell).copied().or(cuts.contains(&cell).then_some(cell + 1))
        {
            cell = next;
        }
        cell
    }
}
