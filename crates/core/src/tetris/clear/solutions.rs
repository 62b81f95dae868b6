//! Each way to fill a field, and how many queues can build it.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::error::{ClearError, MOST_SOLUTIONS};
use super::fillings::{Fillings, Part};
use super::gaps::{self, Cells, LETTERS};
use super::graph::Graph;
use super::queues;
use super::search::QueueSearch;
use super::setting::Setting;
use super::steps::coordinates;

/// Fillings are tried side by side, in batches of this many.
const BATCH: usize = 1 << 10;

/// The progress of a whole listing. Each step of the enumeration shares its own out evenly among its branches.
const WHOLE_PROGRESS: u64 = 1 << 32;

/// A way to fill the field with pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Each piece, and the bits of its cells.
    parts: Box<[(u8, [u8; 4])]>,
    queues: u64,
}

impl Solution {
    /// The number of queues that can build it.
    pub fn queues(&self) -> u64 {
        self.queues
    }

    /// Each piece's letter, and its cells `(x, y)` from 0 at the bottom left of the field as it was given.
    /// A piece is in two parts if a row between them vanishes before it is placed.
    pub fn pieces(&self) -> impl Iterator<Item = (char, Vec<(usize, usize)>)> {
        self.parts().map(|(piece, cells)| (LETTERS[usize::from(piece)], coordinates(cells)))
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts.iter().map(|(piece, bits)| (*piece, bits.iter().map(|bit| 1 << bit).sum()))
    }
}

/// The orders in which one filling can be built. A field is the set of its parts that are placed.
struct Orders<'a> {
    setting: &'a Setting<'a>,
    parts: &'a [Part],
    /// For each field, where each piece's moves start, and where the last one's end.
    starts: HashMap<u32, [u32; 8]>,
    targets: Vec<u32>,
}

impl Orders<'_> {
    /// Finds the moves from a field that lead to the end, and says whether the end can be reached.
    fn explore(&mut self, placed: u32, gaps: Cells) -> bool {
        if gaps == 0 {
            return true;
        }
        if let Some(starts) = self.starts.get(&placed) {
            return starts[0] < starts[7];
        }
        if self.setting.control.check().is_err() {
            return false;
        }
        let (field, mut moves) = (gaps::fallen(gaps, gaps), Vec::new());
        for (index, &(piece, cells)) in self.parts.iter().enumerate() {
            if cells & gaps == 0 {
                continue;
            }
            let (place, target) = (gaps::fallen(cells, gaps), placed | 1 << index);
            if self.setting.placer.places(field, piece).any(|other| other == place)
                && self.explore(target, gaps ^ cells)
            {
                moves.push((piece, target));
            }
        }
        moves.sort_unstable();
        let start =
            |piece| self.targets.len() + moves.partition_point(|to| usize::from(to.0) < piece);
        self.starts.insert(placed, std::array::from_fn(|piece| start(piece) as u32));
        self.targets.extend(moves.iter().map(|to| to.1));
        !moves.is_empty()
    }
}

impl Graph for Orders<'_> {
    fn moves(&mut self, field: u32, piece: u8) -> Range<u32> {
        let starts = &self.starts[&field][usize::from(piece)..];
        starts[0]..starts[1]
    }

    fn target(&self, index: u32) -> u32 {
        self.targets[index as usize]
    }

    fn bytes(&self) -> usize {
        self.starts.capacity() * 43 + self.targets.len() * 4
    }
}

struct Progress<'a> {
    fillings: Fillings<'a>,
    supplies: HashSet<u64>,
    all_queues: Vec<u64>,
    chosen: Vec<Part>,
    batch: Vec<Vec<Part>>,
    solutions: Vec<Solution>,
}

impl Setting<'_> {
    pub(super) fn list(&self) -> Result<Vec<Solution>, ClearError> {
        self.control.report(0, WHOLE_PROGRESS);
        let (chosen, batch, solutions) = Default::default();
        let (supplies, all_queues) = (self.queues.supplies(), self.queues.all());
        let fillings = Fillings::new(&self.parts);
        let mut progress = Progress { fillings, supplies, all_queues, chosen, batch, solutions };
        self.fill(self.gaps, 0, 0..WHOLE_PROGRESS, &mut progress)?;
        self.try_batch(&mut progress)?;
        self.control.report(WHOLE_PROGRESS, WHOLE_PROGRESS);
        progress.solutions.sort_by_key(|solution| std::cmp::Reverse(solution.queues));
        Ok(progress.solutions)
    }

    fn fill(
        &self,
        gaps: Cells,
        pieces: u64,
        span: Range<u64>,
        progress: &mut Progress,
    ) -> Result<(), ClearError> {
        if gaps == 0 {
            progress.batch.push(progress.chosen.clone());
            return if progress.batch.len() < BATCH { Ok(()) } else { self.try_batch(progress) };
        }
        self.control.check()?;
        if span.start >= self.control.progress().0 + WHOLE_PROGRESS / 10_000 {
            self.control.report(span.start, WHOLE_PROGRESS);
        }
        if progress.fillings.bytes() > self.memory / 8 {
            progress.fillings.forget();
        }
        let branches = if span.is_empty() { 1 } else { self.parts.at_first(gaps).count() as u64 };
        let start = |branch: u64| span.start + (span.end - span.start) * branch / branches;
        for (part @ (piece, cells), branch) in self.parts.at_first(gaps).zip(0..) {
            let (left, pieces) = (gaps ^ cells, pieces + (1 << (8 * piece)));
            if progress.supplies.contains(&pieces)
                && progress.fillings.may_exist(gaps::fallen(left, left))
            {
                progress.chosen.push(part);
                self.fill(left, pieces, start(branch)..start(branch + 1), progress)?;
                progress.chosen.pop();
            }
        }
        Ok(())
    }

    fn try_batch(&self, progress: &mut Progress) -> Result<(), ClearError> {
        let batch = std::mem::take(&mut progress.batch);
        let all = &progress.all_queues;
        let queues = queues::count(all);
        let builders = |failing: Vec<u64>| queues - queues::count(&failing);
        let counts = self.control.map(batch.len() > 64, &batch, |parts| {
            self.failing(parts, all).map(|failing| failing.map_or(0, builders))
        })?;
        for (parts, queues) in batch.iter().zip(counts).filter(|found| found.1 > 0) {
            let packed = |&(piece, cells): &Part| {
                let mut bits = gaps::each_bit(cells);
                (piece, std::array::from_fn(|_| bits.next().unwrap_or(0) as u8))
            };
            progress.solutions.push(Solution { parts: parts.iter().map(packed).collect(), queues });
        }
        match progress.solutions.len() {
            count if count > MOST_SOLUTIONS => Err(ClearError::TooManySolutions),
            count if count * 160 > self.memory / 2 => Err(ClearError::Memory),
            _ => Ok(()),
        }
    }

    /// For each solution, the queues that can't build it.
    pub(super) fn failing_each(&self, solutions: &[Solution]) -> Result<Vec<Vec<u64>>, ClearError> {
        let all = self.queues.all();
        if solutions.len().saturating_mul(8 * all.len()) > self.memory / 2 {
            return Err(ClearError::Memory);
        }
        self.control.map(solutions.len() > 64, solutions, |solution| {
            let failing = self.failing(&Vec::from_iter(solution.parts()), &all)?;
            Ok(failing.unwrap_or_else(|| all.clone()))
        })
    }

    /// The queues that can't build a filling, or `None` if no order of its pieces can.
    fn failing(&self, parts: &[Part], all_queues: &[u64]) -> Result<Option<Vec<u64>>, ClearError> {
        let (starts, targets) = Default::default();
        let mut orders = Orders { setting: self, parts, starts, targets };
        if !orders.explore(0, self.gaps) {
            return Ok(self.control.check().map(|()| None)?);
        }
        let (mut open, memory) = (all_queues.to_vec(), self.memory / 2 / self.control.threads());
        QueueSearch::new(orders, self, memory).strike(0, &mut open)?;
        Ok(Some(open))
    }
}
