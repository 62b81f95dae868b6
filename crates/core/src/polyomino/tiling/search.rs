//! An exhaustive search for placements that cover some cells.
//!
//! It branches on a cell that has few ways left to be covered, and prefers cells that have been dead ends before. When a failure
//! doesn't depend on the latest placements, it jumps back past them (Prosser's conflict-directed backjumping). What is left of the
//! tree is a proof by cases: the chosen cells, in preorder.

use std::ops::Range;

use foldhash::HashMap;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::polyomino::puzzle::{Board, Limited, Placement, Stock, Work};

const OPEN: u32 = u32::MAX;
/// Marks a way that is closed for want of copies, not by an overlap.
const BY_STOCK: u32 = 1 << 31;
/// Added to a covered cell's number of ways.
const COVERED: u32 = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Found,
    /// There is no further solution.
    Exhausted,
    OutOfSteps,
}

/// A cell that is being covered in each way in turn.
struct Level {
    cell: usize,
    /// Its ways in `Search::untried`, and the one that is placed.
    ways: Range<usize>,
    placed: u32,
    /// The lengths of the trail and the proof when it began.
    trail: usize,
    proof: usize,
    /// Each failed way, and its part of the proof.
    failed: Vec<(u32, Range<usize>)>,
    blamed: Blame,
}

/// The levels whose placements a failure depends on.
#[derive(Default)]
struct Blame {
    is_on_all: bool,
    levels: Vec<u64>,
}

impl Blame {
    fn add(&mut self, level: usize) {
        self.levels.resize(self.levels.len().max(level / 64 + 1), 0);
        self.levels[level / 64] |= 1 << (level % 64);
    }

    fn has(&self, level: usize) -> bool {
        self.is_on_all
            || self.levels.get(level / 64).is_some_and(|word| word >> (level % 64) & 1 == 1)
    }

    fn join(&mut self, other: Self) {
        self.is_on_all |= other.is_on_all;
        self.levels.resize(self.levels.len().max(other.levels.len()), 0);
        self.levels.iter_mut().zip(other.levels).for_each(|(word, more)| *word |= more);
    }
}

pub(crate) struct Search<'a> {
    board: &'a Board,
    pub(crate) stock: Stock<'a>,
    /// The cells that must be covered. In the lists below they come first, and then those that may be.
    required: Vec<usize>,
    /// The ways: by piece, and then by their cells in reading order, as a proof has them.
    ways: Vec<Placement>,
    cells_of: Vec<u32>,
    starts: Vec<u32>,
    ways_of_piece: Vec<Range<u32>>,
    ways_of_cell: Vec<Vec<u32>>,
    /// For each way, the level that closed it. The trail has the closed ways in that order.
    closed_by: Vec<u32>,
    trail: Vec<u32>,
    open_ways: Vec<u32>,
    /// How often each cell has been a dead end, and each piece left over at the deepest point.
    trouble: Vec<f32>,
    piece_trouble: Vec<f32>,
    deepest: (usize, Vec<u64>),
    levels: Vec<Level>,
    untried: Vec<u32>,
    is_at_solution: bool,
    /// Squares of the board. It is kept only while no solution has been found.
    pub(crate) proof: Option<Vec<u32>>,
}

impl<'a> Search<'a> {
    /// About what a search for so many cells takes.
    pub(crate) fn bytes(board: &Board, cells: usize) -> usize {
        cells.saturating_mul(
            64 + board.shapes.iter().map(|shape| 24 + 12 * shape.offsets.len()).sum::<usize>(),
        )
    }

    /// `required` is in reading order.
    pub(crate) fn new(
        board: &'a Board,
        stock: Stock<'a>,
        required: Vec<usize>,
        is_free: impl Fn(usize) -> bool,
    ) -> Self {
        let mut index: HashMap<_, _> = required.iter().copied().zip(0u32..).collect();
        let mut ways = Vec::new();
        for &cell in &required {
            // Each way is found from the first required cell that it has.
            let is_usable =
                |square| is_free(square) && (square >= cell || !index.contains_key(&square));
            ways.extend(
                board.covering(cell, is_usable).filter(|&way| stock.allows(board.piece(way))),
            );
        }
        ways.sort_unstable_by_key(|&way| (board.piece(way), way));
        let (mut cells_of, mut starts, mut ways_of_cell) =
            (Vec::new(), vec![0], vec![Vec::new(); required.len()]);
        for (&way, number) in ways.iter().zip(0..) {
            for square in board.squares(way) {
                let cell = *index.entry(square).or_insert(ways_of_cell.len() as u32);
                ways_of_cell.resize(ways_of_cell.len().max(cell as usize + 1), Vec::new());
                ways_of_cell[cell as usize].push(number);
                cells_of.push(cell);
            }
            starts.push(cells_of.len() as u32);
        }
        let before = |piece| ways.partition_point(|&way| board.piece(way) < piece) as u32;
        Self {
            ways_of_piece: (0..board.kinds.len())
                .map(|piece| before(piece)..before(piece + 1))
                .collect(),
            closed_by: vec![OPEN; ways.len()],
            open_ways: ways_of_cell.iter().map(|ways| ways.len() as u32).collect(),
            trouble: vec![1.0; required.len()],
            piece_trouble: vec![0.0; board.kinds.len()],
            deepest: (0, stock.used.clone()),
            board,
            stock,
            required,
            ways,
            cells_of,
            starts,
            ways_of_cell,
            trail: Vec::new(),
            levels: Vec::new(),
            untried: Vec::new(),
            is_at_solution: false,
            proof: Some(Vec::new()),
        }
    }

    pub(crate) fn of_whole(board: &'a Board) -> Self {
        Self::new(board, Stock::new(board), board.all_cells().collect(), |_| true)
    }

    pub(crate) fn cells_required(&self) -> usize {
        self.required.len()
    }

    pub(crate) fn solution(&self) -> impl Iterator<Item = Placement> {
        self.levels.iter().map(|level| self.ways[level.placed as usize])
    }

    /// Goes on from where it was, and counts down `steps`. With `random`, the ways to cover a cell are shuffled.
    pub(crate) fn run(
        &mut self,
        steps: &mut u64,
        mut random: Option<&mut ChaCha8Rng>,
        work: &Work,
    ) -> Limited<Outcome> {
        if std::mem::take(&mut self.is_at_solution) {
            self.proof = None;
            if !self.back_up(Blame { is_on_all: true, levels: Vec::new() }, 0) {
                return Ok(Outcome::Exhausted);
            }
        }
        while *steps > 0 {
            *steps -= 1;
            // A proof is held twice over, and then written.
            work.check(16 * self.proof_len())?;
            let Some(cell) = self.choose() else {
                self.is_at_solution = true;
                return Ok(Outcome::Found);
            };
            let (first, proof) = (self.untried.len(), self.proof_len());
            self.proof.iter_mut().for_each(|proof| proof.push(self.required[cell] as u32));
            if self.open_ways[cell] == 0 {
                self.trouble[cell] += 1.0;
                if self.levels.len() > self.deepest.0 {
                    self.deepest = (self.levels.len(), self.stock.used.clone());
                }
                if !self.back_up(self.blame_for_closed(cell), proof) {
                    return Ok(Outcome::Exhausted);
                }
                continue;
            }
            self.untried.extend(
                self.ways_of_cell[cell].iter().filter(|&&way| self.closed_by[way as usize] == OPEN),
            );
            if let Some(random) = &mut random {
                self.untried[first..].sort_by_cached_key(|&way| {
                    let trouble = self.piece_trouble[self.board.piece(self.ways[way as usize])];
                    ((random.next_u32() >> 16) as f32 / (1.0 + trouble)) as u32
                });
            }
            let (ways, trail, failed, blamed) =
                (first..self.untried.len(), self.trail.len(), Vec::new(), Blame::default());
            self.levels.push(Level { cell, ways, placed: 0, trail, proof, failed, blamed });
            self.place_next();
        }
        Ok(Outcome::OutOfSteps)
    }

    /// Starts again, but remembers which cells and pieces gave trouble.
    pub(crate) fn restart(&mut self) {
        while !self.levels.is_empty() {
            self.lift();
            self.levels.pop();
        }
        for ((trouble, kind), &used) in
            self.piece_trouble.iter_mut().zip(&self.board.kinds).zip(&self.deepest.1)
        {
            *trouble = 0.98 * *trouble + f32::from(used < kind.least);
        }
        (self.untried, self.proof, self.deepest.0) = (Vec::new(), Some(Vec::new()), 0);
    }

    fn proof_len(&self) -> usize {
        self.proof.as_ref().map_or(0, Vec::len)
    }

    fn choose(&self) -> Option<usize> {
        let mut best = (f32::INFINITY, None);
        for (cell, (&ways, trouble)) in self.open_ways.iter().zip(&self.trouble).enumerate() {
            if ways == 0 {
                return Some(cell);
            } else if ways < COVERED && ((ways - 1) as f32) < best.0 * trouble {
                best = ((ways - 1) as f32 / trouble, Some(cell));
            }
        }
        best.1
    }

    #[inline]
    fn cells(&self, way: u32) -> Range<usize> {
        self.starts[way as usize] as usize..self.starts[way as usize + 1] as usize
    }

    #[inline]
    fn close(&mut self, way: u32, by: u32) {
        if self.closed_by[way as usize] == OPEN {
            self.closed_by[way as usize] = by;
            self.trail.push(way);
            self.cells_of[self.cells(way)]
                .iter()
                .for_each(|&cell| self.open_ways[cell as usize] -= 1);
        }
    }

    fn place_next(&mut self) {
        let depth = self.levels.len() - 1;
        let level = &mut self.levels[depth];
        let way = self.untried[level.ways.start + level.failed.len()];
        level.placed = way;
        for at in self.cells(way) {
            let cell = self.cells_of[at] as usize;
            (0..self.ways_of_cell[cell].len())
                .for_each(|at| self.close(self.ways_of_cell[cell][at], depth as u32));
            self.open_ways[cell] += COVERED;
        }
        let before = self.board.has_limits().then(|| self.stock.clone());
        self.stock.take(self.board.piece(self.ways[way as usize]));
        for piece in 0..self.board.kinds.len() {
            if before.as_ref().is_some_and(|before| before.allows(piece))
                && !self.stock.allows(piece)
            {
                self.ways_of_piece[piece]
                    .clone()
                    .for_each(|way| self.close(way, depth as u32 | BY_STOCK));
            }
        }
    }

    /// Takes back the last level's placement.
    fn lift(&mut self) {
        let &Level { placed, trail, .. } = &self.levels[self.levels.len() - 1];
        for &way in &self.trail[trail..] {
            self.closed_by[way as usize] = OPEN;
            self.cells_of[self.cells(way)]
                .iter()
                .for_each(|&cell| self.open_ways[cell as usize] += 1);
        }
        self.trail.truncate(trail);
        self.cells_of[self.cells(placed)]
            .iter()
            .for_each(|&cell| self.open_ways[cell as usize] -= COVERED);
        self.stock.put_back(self.board.piece(self.ways[placed as usize]));
    }

    fn blame_for_closed(&self, cell: usize) -> Blame {
        let (mut blame, mut last_piece) = (Blame::default(), usize::MAX);
        for &way in &self.ways_of_cell[cell] {
            match self.closed_by[way as usize] {
                OPEN => {}
                level @ ..BY_STOCK => blame.add(level as usize),
                _ => {
                    let piece = self.board.piece(self.ways[way as usize]);
                    if std::mem::replace(&mut last_piece, piece) != piece {
                        // If it was the slack that ran out, any placement may have had a part.
                        blame.is_on_all |= !self.stock.is_out_of(piece);
                        let copies = self
                            .solution()
                            .enumerate()
                            .filter(|it| self.board.piece(it.1) == piece);
                        copies.for_each(|(level, _)| blame.add(level));
                    }
                }
            }
        }
        blame
    }

    /// After a failure whose proof starts at `start`, places the next way that may avoid it. False if there is none.
    fn back_up(&mut self, mut blame: Blame, mut start: usize) -> bool {
        while let Some(depth) = self.levels.len().checked_sub(1) {
            self.lift();
            let end = self.proof_len();
            let level = &mut self.levels[depth];
            let is_blamed = blame.has(depth);
            if is_blamed {
                level.blamed.join(std::mem::take(&mut blame));
                level.failed.push((level.placed, start..end));
                if level.failed.len() < level.ways.len() {
                    self.place_next();
                    return true;
                }
            }
            let Some(mut level) = self.levels.pop() else { break };
            self.untried.truncate(level.ways.start);
            if is_blamed {
                blame = self.blame_for_closed(level.cell);
                blame.join(level.blamed);
                if let Some(proof) =
                    self.proof.as_mut().filter(|_| !level.failed.is_sorted_by_key(|it| it.0))
                {
                    level.failed.sort_unstable_by_key(|it| it.0);
                    let sorted = Vec::from_iter(
                        level.failed.into_iter().flat_map(|it| &proof[it.1]).copied(),
                    );
                    proof[level.proof + 1..].copy_from_slice(&sorted);
                }
            } else if let Some(proof) = &mut self.proof {
                // The failure holds without this level, so its proof takes the level's place.
                proof.drain(level.proof..start);
            }
            if let Some(word) = blame.levels.get_mut(depth / 64) {
                *word &= !(1 << (depth % 64));
            }
            start = level.proof;
        }
        false
    }
}
