//! Counts the ways to finish each front, from the last cell back to the first.

use std::num::NonZeroU64;
use std::ops::Range;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::diagram::Node;
use super::fronts::{Fronts, Step};
use super::steps::{Move, Steps};
use super::transfer::{Counts, Transfer};
use crate::polyomino::puzzle::{Board, Known, Limited, Placement, Symmetry, Work};

/// Transfers are kept for steps that repeat, and counts for samples, up to so many bytes each.
const KEPT_BYTES: usize = 64 << 20;

pub(crate) struct Sweep<'a> {
    fronts: Fronts<'a>,
    /// For each kind of step, how often it comes, and its transfer if that is kept.
    transfers: HashMap<(Step, Node, Node), (usize, Option<Transfer>)>,
    /// The counts before some steps, the latest step first. The others are worked out again from these.
    checkpoints: Vec<(usize, Counts)>,
    /// The bytes of kept transfers and counts.
    held: usize,
}

impl<'a> Sweep<'a> {
    /// For the tilings that a symmetry maps to themselves. `None` if there are none, whatever the supplies.
    pub(crate) fn new(board: &'a Board, symmetry: Symmetry, work: &Work) -> Limited<Option<Self>> {
        let Some(fronts) = Fronts::new(Steps::new(board, symmetry)?, work)? else {
            return Ok(None);
        };
        let mut sweep =
            Self { fronts, transfers: HashMap::default(), checkpoints: Vec::new(), held: 0 };
        for step in 0..sweep.last() {
            sweep.transfers.entry(sweep.kind(step)).or_default().0 += 1;
        }
        Ok(Some(sweep))
    }

    fn last(&self) -> usize {
        self.fronts.steps.len()
    }

    fn kind(&self, step: usize) -> (Step, Node, Node) {
        (self.fronts.steps[step], self.fronts.sets[step], self.fronts.sets[step + 1])
    }

    /// The counts before a step, up to `u64::MAX`.
    fn size(&self, step: usize) -> u64 {
        self.fronts
            .diagram
            .size(self.fronts.sets[step])
            .saturating_mul(self.fronts.rules.stocks.len as u64)
    }

    /// All the counts that it works out.
    pub(crate) fn cost(&self) -> u64 {
        (0..self.last()).map(|step| self.size(step)).fold(0, u64::saturating_add)
    }

    /// The counts after the last step, if there is room for those before it.
    fn begin(&self, work: &Work) -> Limited<Counts> {
        let most = (0..=self.last()).map(|step| self.size(step)).fold(0, u64::max);
        work.known.set(Known::Counts(most));
        // Ranks have 32 bits.
        work.check(
            u32::try_from(most).map_or(usize::MAX, |most| (most as usize).saturating_mul(12)),
        )?;
        work.control.report(self.cost(), 2 * self.cost());
        let stocks = &self.fronts.rules.stocks;
        Ok(Counts {
            words: (0..stocks.len).map(|stock| stocks.is_enough(stock).into()).collect(),
            width: 1,
        })
    }

    pub(crate) fn count(&mut self, modulus: Option<NonZeroU64>, work: &Work) -> Limited<BigUint> {
        Ok(self.back(0..self.last(), self.begin(work)?, modulus, work, &mut |_, _| 0)?.get(0))
    }

    /// From the counts after some steps to those before them. `keep` sees each set's counts, and returns the bytes that it keeps.
    fn back(
        &mut self,
        steps: Range<usize>,
        mut counts: Counts,
        modulus: Option<NonZeroU64>,
        work: &Work,
        keep: &mut dyn FnMut(usize, &Counts) -> usize,
    ) -> Limited<Counts> {
        // `top` bounds the highest words, so that they are seldom read.
        let (mut spare, mut top, mut kept) = (Counts::default(), u64::MAX, 0);
        for step in steps.rev() {
            // A sum has a term for each move, and a carry from each.
            let terms = self.fronts.diagram.size(self.fronts.steps[step].0);
            let grown = |top: u64| top.checked_add(1)?.checked_mul(terms);
            let next_top =
                grown(top).or_else(|| grown(if modulus.is_some() { 0 } else { counts.top() }));
            let width = counts.width + usize::from(next_top.is_none());
            let [own, other] = [(step, &spare), (step + 1, &counts)].map(|(step, held)| {
                (self.size(step) as usize).saturating_mul(8 * width).max(8 * held.words.capacity())
            });
            work.check(
                own.saturating_add(other).saturating_add(self.fronts.bytes() + self.held + kept),
            )?;
            if next_top.is_none() {
                counts.widen();
            }
            top = next_top.unwrap_or(terms);

            let kind = self.kind(step);
            let (times, known) = self.transfers.entry(kind).or_default();
            let transfer = known.take().inspect(|it| self.held -= it.bytes());
            let transfer = transfer.map_or_else(|| Transfer::new(&self.fronts, step, work), Ok)?;
            transfer.apply(&counts, &mut spare, modulus, work.control)?;
            if *times > 1 && self.held < KEPT_BYTES.min(work.max_bytes / 8) {
                self.held += transfer.bytes();
                *known = Some(transfer);
            }
            std::mem::swap(&mut counts, &mut spare);
            kept += keep(step, &counts);
            work.control.advance(self.size(step));
        }
        Ok(counts)
    }

    /// The count, keeping what [`unrank`](Self::unrank) needs: all counts if they are few, and else a square root of the sets.
    pub(crate) fn prepare(&mut self, work: &Work) -> Limited<BigUint> {
        let (last, mut bytes, most) = (self.last(), 0, KEPT_BYTES.min(work.max_bytes / 8));
        let mut checkpoints = vec![(last, self.begin(work)?)];
        let counts =
            self.back(0..last, checkpoints[0].1.clone(), None, work, &mut |step, counts| {
                let more = if bytes < most || step % last.isqrt() == 0 {
                    8 * counts.words.len() + 64
                } else {
                    return 0;
                };
                checkpoints.push((step, counts.clone()));
                bytes += more;
                more
            })?;
        (self.checkpoints, self.held) = (checkpoints, self.held + bytes);
        Ok(counts.get(0))
    }

    /// The tilings with these ranks. They are built side by side, so counts that were not kept are worked out once for them all.
    pub(crate) fn unrank(
        &mut self,
        mut ranks: Vec<BigUint>,
        work: &Work,
    ) -> Limited<Vec<Vec<Placement>>> {
        let mut tilings = vec![(vec![0; self.fronts.rules.letters()], 0, Vec::new()); ranks.len()];
        let cells = Vec::from_iter(self.fronts.rules.cells());
        for at in (1..self.checkpoints.len()).rev() {
            let (first, end, mut between) =
                (self.checkpoints[at].0, self.checkpoints[at - 1].0, Vec::new());
            if end > first + 1 {
                self.back(
                    first + 1..end,
                    self.checkpoints[at - 1].1.clone(),
                    None,
                    work,
                    &mut |_, counts| {
                        between.push(counts.clone());
                        8 * counts.words.len()
                    },
                )?;
            }
            let Fronts { rules, diagram, steps, sets, .. } = &self.fronts;
            for (step, counts) in
                (first..end).zip(between.iter().rev().chain([&self.checkpoints[at - 1].1]))
            {
                work.control.check()?;
                let moves = rules.moves(cells[step]);
                for ((front, stock, tiling), rank) in tilings.iter_mut().zip(&mut ranks) {
                    for Move { spending, word: added, placement } in &moves {
                        let letter = |place: usize| {
                            rules.advance(place, steps[step].1, front[place], added[place])
                        };
                        let Some(next) = (0..front.len()).map(letter).collect::<Option<Vec<_>>>()
                        else {
                            continue;
                        };
                        let Some((at, after)) = diagram
                            .rank(sets[step + 1], &next)
                            .zip(rules.stocks.after(*stock, *spending))
                        else {
                            continue;
                        };
                        let ways = counts.get(at as usize * rules.stocks.len + after);
                        if *rank < ways {
                            (*front, *stock) = (next, after);
                            tiling.extend(placement);
                            break;
                        }
                        *rank -= ways;
                    }
                }
            }
        }
        Ok(tilings.into_iter().map(|it| it.2).collect())
    }
}
