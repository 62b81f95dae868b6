//! Augmenting paths found by heading for a target.
//!
//! Rounds of doubling reach pair near cells first, which keeps the paths short. A search expands the
//! cell nearest its target, and takes any bare cell that it meets. One that runs out of cells has
//! found a part of the board that no augmenting path will ever enter, and settles it. One that runs
//! out of steps changes nothing, and too many of those end the stage.

use super::exposed::{Exposed, Report, possible_gain};
use crate::control::Stoppable;
use crate::domino::grid::board::*;
use crate::domino::grid::{Board, is_open};

const FIRST_REACH: usize = 8;
/// A search may visit this many cells for each unit of its round's reach.
const PATIENCE: usize = 8;
const NONE: u32 = u32::MAX;

/// To the right, and down.
type Offset = (i32, i32);

/// Lays what it can, and leaves in `bare` the cells that are still open.
pub(super) fn augment(
    board: &mut Board,
    bare: &mut Exposed,
    cells: usize,
    report: Report,
) -> Stoppable<()> {
    // Push-relabel costs several visits a cell however little is left, so this stage pays only if it finishes.
    let (most_work, most_waste) = (2 * cells, cells / 8);
    let (mut work, mut waste) = (0, 0);
    let mut search = BestFirst::default();
    let mut reach = FIRST_REACH;
    while possible_gain(bare) > 0
        && reach / 8 <= board.stride + board.height
        && work <= most_work
        && waste <= most_waste
    {
        let targets = Targets::new(board, &bare[1], reach);
        for (turn, &source) in bare[0].iter().enumerate() {
            if turn % 256 == 0 {
                report(possible_gain(bare))?;
            }
            let Some(offset) = targets.nearest(board, source as usize) else { continue };
            let decided = search.run(board, source, offset, (PATIENCE * reach).min(cells / 8 + 64));
            work += search.visits.len();
            waste += if decided { 0 } else { search.visits.len() };
            if work > most_work || waste > most_waste {
                break;
            }
        }
        bare.iter_mut().for_each(|list| list.retain(|&index| board.cells[index as usize] == BARE));
        reach *= 2;
    }
    Ok(())
}

/// The bare cells of one colour, in square buckets as wide as the reach.
struct Targets {
    reach: usize,
    columns: usize,
    first: Vec<u32>,
    entries: Vec<Target>,
}

struct Target {
    x: u32,
    y: u32,
    next: u32,
}

impl Targets {
    fn new(board: &Board, cells: &[u32], reach: usize) -> Self {
        // A ring of empty buckets spares the tests at the border.
        let (columns, rows) = (board.stride / reach + 3, board.height / reach + 3);
        let (first, entries) = (vec![NONE; columns * rows], Vec::with_capacity(cells.len()));
        let mut targets = Self { reach, columns, first, entries };
        for (&cell, entry) in cells.iter().zip(0..) {
            let (x, y) = (cell % board.stride as u32, cell / board.stride as u32);
            let bucket = targets.bucket(x, y);
            let next = std::mem::replace(&mut targets.first[bucket], entry);
            targets.entries.push(Target { x, y, next });
        }
        targets
    }

    fn bucket(&self, x: u32, y: u32) -> usize {
        let shift = self.reach.trailing_zeros();
        ((y as usize >> shift) + 1) * self.columns + (x as usize >> shift) + 1
    }

    /// The source's offset from the nearest target that is still bare, if one is within reach.
    fn nearest(&self, board: &Board, source: usize) -> Option<Offset> {
        let (x, y) = (source as u32 % board.stride as u32, source as u32 / board.stride as u32);
        let middle = self.bucket(x, y);
        let (mut nearest, mut least) = (None, self.reach + 1);
        for row in [middle - self.columns, middle, middle + self.columns] {
            for mut entry in self.first[row - 1..=row + 1].iter().copied() {
                while let Some(target) = self.entries.get(entry as usize) {
                    let distance = (x.abs_diff(target.x) + y.abs_diff(target.y)) as usize;
                    if distance < least
                        && board.cells[target.y as usize * board.stride + target.x as usize] == BARE
                    {
                        nearest = Some((x as i32 - target.x as i32, y as i32 - target.y as i32));
                        least = distance;
                    }
                    entry = target.next;
                }
            }
        }
        nearest
    }
}

/// A cell of the source's colour that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    /// The visit that led here, and the direction in which its cell would turn.
    parent: u32,
    direction: u8,
    /// From the target.
    offset: Offset,
    /// The unexpanded visit before it at the same distance.
    next: u32,
}

impl Visit {
    /// In double steps.
    fn distance(&self) -> usize {
        (self.offset.0.unsigned_abs() + self.offset.1.unsigned_abs()) as usize / 2
    }
}

#[derive(Default)]
struct BestFirst {
    visits: Vec<Visit>,
    /// The latest unexpanded visit at each distance. All are `NONE` between searches.
    at_distance: Vec<u32>,
}

enum End {
    Found { visit: usize, direction: u8 },
    Enclosed,
    OutOfSteps,
}

impl BestFirst {
    /// Returns whether the source's fate was decided.
    fn run(&mut self, board: &mut Board, source: u32, offset: Offset, most_visits: usize) -> bool {
        self.visits.clear();
        self.visits.push(Visit { cell: source, parent: NONE, direction: GAP, offset, next: NONE });
        let farthest = self.visits[0].distance() + most_visits + 4;
        self.at_distance.resize(farthest.max(self.at_distance.len()), NONE);

        let end = self.explore(board, most_visits);
        for visit in &self.visits {
            self.at_distance[visit.distance()] = NONE;
            let mate = board.step(visit.cell as usize, board.cells[visit.cell as usize]);
            board.cells[mate] &= STATE;
        }
        match end {
            End::Found { mut visit, mut direction } => {
                while let Some(step) = self.visits.get(visit) {
                    board.lay(step.cell as usize, direction);
                    (visit, direction) = (step.parent as usize, step.direction);
                }
            }
            End::Enclosed => self.visits.iter().for_each(|visit| board.settle(visit.cell as usize)),
            End::OutOfSteps => return false,
        }
        true
    }

    fn explore(&mut self, board: &mut Board, most_visits: usize) -> End {
        const MOVES: [(i32, i32); 8] =
            [(0, 0), (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0, 0), (0, 0)];
        let (mut current, mut nearest) = (0, self.visits[0].distance());
        for expanded in 1..most_visits {
            let here = self.visits[current];
            for direction in DIRECTIONS {
                let neighbour = board.step(here.cell as usize, direction);
                let state = board.cells[neighbour];
                if state == BARE {
                    return End::Found { visit: current, direction };
                }
                if !is_open(state) {
                    continue;
                }
                board.cells[neighbour] |= MARKED;
                let (first, second) =
                    (MOVES[usize::from(direction)], MOVES[usize::from(state & STATE)]);
                let offset =
                    (here.offset.0 + first.0 + second.0, here.offset.1 + first.1 + second.1);
                let cell = board.step(neighbour, state) as u32;
                let mut visit =
                    Visit { cell, parent: current as u32, direction, offset, next: NONE };
                let latest = &mut self.at_distance[visit.distance()];
                visit.next = std::mem::replace(latest, self.visits.len() as u32);
                nearest = nearest.min(visit.distance());
                self.visits.push(visit);
            }
            if expanded == self.visits.len() {
                return End::Enclosed;
            }
            if self.visits.len() > most_visits {
                break;
            }
            while self.at_distance[nearest] == NONE {
                nearest += 1;
            }
            current = self.at_distance[nearest] as usize;
            self.at_distance[nearest] = self.visits[current].next;
        }
        End::OutOfSteps
    }
}
