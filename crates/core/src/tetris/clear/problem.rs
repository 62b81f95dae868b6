//! The question of a perfect clear.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::builders::Builders;
use super::chance::Chance;
use super::error::{ClearError, MOST_LINES};
use super::fillings::Parts;
use super::gaps::{self, Cells, WIDTH};
use super::graph::Fields;
use super::placer::Placer;
use super::queues::{self, Draw, Queues};
use super::search::{BREADTHS, QueueSearch};
use super::setting::Setting;
use super::solutions::Solution;
use super::steps::{self, Step};
use crate::control::Control;
use crate::tetris::rules::{Kicks, Moves};

/// Each thread finds the fields for itself, so more of them would mostly repeat each other.
const MOST_THREADS: usize = 4;

/// A field 10 wide, and the queues with which the player tries to clear its lowest rows and leave it
/// empty. The player knows the whole queue, and no piece may rest above the rows that remain.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::Control;
/// use gridproof::tetris::{Draw, PerfectClear};
///
/// // Two rows, with a gap four wide on the right, and any two of I, O and J twice over.
/// let filled = (0..6).flat_map(|x| [(x, 0), (x, 1)]);
/// let pattern = vec![Draw::new("IOJ", 1)?; 2];
/// let chance = PerfectClear::new(filled, 2, &[pattern], false)?.chance(&Control::new())?;
/// assert_eq!((chance.cleared(), chance.queues()), (3, 9));
/// assert_eq!(chance.failing().next().unwrap(), "IO");
/// # Ok::<(), gridproof::tetris::ClearError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PerfectClear {
    gaps: Cells,
    lines: u32,
    queues: Arc<Queues>,
    moves: Moves,
    kicks: Kicks,
    memory: usize,
}

impl PerfectClear {
    /// The `filled` cells are `(x, y)`, from 0 at the bottom left. A row that is full already counts as
    /// one of the `lines`. The queues are those of all the `patterns`, cut to the pieces that the field
    /// needs, and one more with hold. Pieces move by [`Moves::Srs`].
    ///
    /// # Errors
    /// Unless there are 1 to 12 lines, they contain the filled cells, their empty cells make whole pieces,
    /// the queues are equally long and have that many, and there are at most 50 million queues.
    pub fn new(
        filled: impl IntoIterator<Item = (usize, usize)>,
        lines: usize,
        patterns: &[Vec<Draw>],
        has_hold: bool,
    ) -> Result<Self, ClearError> {
        let gaps = empty_cells(filled, lines)?;
        let pieces = gaps.count_ones() as usize / 4;
        let queues = Arc::new(Queues::new(patterns, pieces, pieces, has_hold)?);
        let (moves, kicks) = (Moves::Srs, Kicks::srs().clone());
        Ok(Self { gaps, lines: lines as u32, queues, moves, kicks, memory: 2 << 30 })
    }

    /// Checks a field before any queue is known.
    ///
    /// # Errors
    /// Those of [`new`](Self::new) that concern the field.
    pub fn check_field(filled: &[(usize, usize)], lines: usize) -> Result<(), ClearError> {
        empty_cells(filled.iter().copied(), lines).map(drop)
    }

    /// Sets how pieces may move.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets how pieces turn under [`Moves::Srs`].
    #[must_use]
    pub fn with_kicks(self, kicks: Kicks) -> Self {
        Self { kicks, ..self }
    }

    /// Sets the bytes that the work may use, which are 2 GiB at first.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        // Below this, the numbers of fields and moves fit 32 bits.
        Self { memory: (bytes as u64).min(16 << 30) as usize, ..self }
    }

    /// Finds the queues that can clear the field. The progress counts queues.
    ///
    /// # Errors
    /// If it is stopped, or reaches the limit of memory.
    pub fn chance(&self, control: &Control) -> Result<Chance, ClearError> {
        let setting = &self.setting(control);
        let mut failing = self.queues.all();
        let groups = self.queues.groups((failing.len() / 32).max(64));
        let threads = control.threads().min(MOST_THREADS).min(groups.len());
        control.report(0, queues::count(&failing));
        let next_group = AtomicUsize::new(0);
        let results = control.map(true, &vec![(); threads], |()| {
            let mut search = QueueSearch::new(
                Fields::new(setting),
                &self.queues,
                self.memory / threads,
                control,
            );
            let start = search.graph.number(gaps::fallen(self.gaps, self.gaps));
            let (mut open, mut results) = (vec![0; failing.len()], Vec::new());
            while let Some(group) = groups.get(next_group.fetch_add(1, Relaxed)) {
                open[group.clone()].copy_from_slice(&failing[group.clone()]);
                for breadth in BREADTHS {
                    search.breadth = breadth;
                    (search.strike(start, &mut open))
                        .inspect_err(|_| next_group.store(groups.len(), Relaxed))?;
                }
                results.push((group, open[group.clone()].to_vec()));
                open[group.clone()].fill(0);
                control.advance(queues::count(&failing[group.clone()]));
            }
            Ok::<_, ClearError>(results)
        })?;
        for (group, words) in results.into_iter().flatten() {
            failing[group.clone()].copy_from_slice(&words);
        }
        Ok(Chance { queues: Arc::clone(&self.queues), failing })
    }

    /// Each way to fill the field that some queue can build, the most useful first. The progress is the
    /// share of the ways that have been tried, roughly.
    ///
    /// # Errors
    /// If it is stopped, reaches the limit of memory, or finds more than a million.
    pub fn solutions(&self, control: &Control) -> Result<Vec<Solution>, ClearError> {
        self.setting(control).list()
    }

    /// Which queues can build each of this problem's `solutions`. That gives the saves and a minimal set.
    ///
    /// # Errors
    /// If it is stopped, or reaches the limit of memory.
    pub fn builders(
        &self,
        solutions: &[Solution],
        control: &Control,
    ) -> Result<Builders, ClearError> {
        Builders::new(&self.setting(control), Arc::clone(&self.queues), solutions)
    }

    /// The moves in order, if there is just one queue and it can clear the field. Rows that are full at the
    /// start vanish before the first move.
    ///
    /// # Errors
    /// If it is stopped, or reaches the limit of memory.
    pub fn steps(&self, control: &Control) -> Result<Option<Vec<Step>>, ClearError> {
        if self.queues.count() > 1 {
            return Ok(None);
        }
        let setting = &self.setting(control);
        let mut search = QueueSearch::new(Fields::new(setting), &self.queues, self.memory, control);
        let pass = |breadth| {
            search.breadth = breadth;
            steps::find(&mut search, setting).transpose()
        };
        BREADTHS.into_iter().find_map(pass).transpose()
    }

    fn setting<'a>(&'a self, control: &'a Control) -> Setting<'a> {
        let Self { gaps, memory, ref queues, .. } = *self;
        let (placer, parts) =
            (Placer::new(self.moves, &self.kicks, self.lines), Parts::new(self.lines));
        Setting { gaps, placer, parts, queues, memory, control }
    }
}

fn empty_cells(
    filled: impl IntoIterator<Item = (usize, usize)>,
    lines: usize,
) -> Result<Cells, ClearError> {
    if !(1..=MOST_LINES).contains(&lines) {
        return Err(ClearError::Lines(lines));
    }
    let mut gaps = gaps::rows_below(lines as u32);
    for (x, y) in filled {
        if x >= WIDTH as usize || y >= lines {
            return Err(ClearError::Outside { x, y, lines });
        }
        gaps &= !(1 << (WIDTH as usize * y + x));
    }
    match gaps.count_ones() as usize {
        empty if empty == 0 || !empty.is_multiple_of(4) => Err(ClearError::EmptyCells(empty)),
        _ => Ok(gaps),
    }
}
