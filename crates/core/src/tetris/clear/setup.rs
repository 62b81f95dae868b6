//! Setups, such as openers: which queues can put some pieces in their given places?

use super::error::{ClearError, MOST_PARTS, MOST_ROWS};
use super::gaps::{self, WIDTH};
use super::queues::{Draw, Queues, count};
use super::{orders, placer};
use crate::control::Control;
use crate::ones::ones;
use crate::tetris::bitboard::{Bits, Mover, Widest};
use crate::tetris::rules::{Kicks, LETTERS, Moves, Shape};

/// A queue has at most so many pieces that count.
const LONGEST_QUEUE: usize = 64;
const FULL: u16 = (1 << WIDTH) - 1;

/// A mask for each row of the start, the lowest first.
type Rows = [u16; MOST_ROWS];

/// A field 10 wide, and pieces to be placed on it in any order that the moves allow. Rows may vanish on the way.
#[derive(Clone, Debug)]
pub struct Setup {
    start: Rows,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    piece: u8,
    rotation: usize,
    left: u32,
    /// Those between them must vanish first.
    rows: Vec<(usize, u16)>,
}

/// How many queues can build some setups.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// All different queues.
    pub queues: u64,
    /// For each setup, those that can build it.
    pub each: Vec<u64>,
    /// Those that can build one or more.
    pub any: u64,
    /// Those that can build each.
    pub all: u64,
}

impl Setup {
    /// From the filled cells, and one order of play: each piece's letter and its cells. A cell is `(x, y)`, from 0 at the
    /// bottom left of the rows that remain. Full rows vanish after each piece.
    ///
    /// # Errors
    /// Unless there are 1 to 30 pieces, each a tetromino in empty cells.
    pub fn new(
        filled: &[(usize, usize)],
        pieces: &[(char, Vec<(usize, usize)>)],
    ) -> Result<Self, ClearError> {
        if !(1..=MOST_PARTS).contains(&pieces.len()) {
            return Err(ClearError::SetupPieces(pieces.len()));
        }
        let mut start = [0; MOST_ROWS];
        for &(x, y) in filled {
            let row = start.get_mut(y).filter(|_| x < WIDTH as usize);
            *row.ok_or(ClearError::Outside { x, y, lines: MOST_ROWS })? |= 1 << x;
        }
        let (mut stack, mut open, mut parts) = (start, Vec::from_iter(0..MOST_ROWS), Vec::new());
        for (letter, cells) in pieces {
            let part = Part::new(*letter, cells, &open);
            let part = part.filter(|part| part.rows.iter().all(|&(y, own)| stack[y] & own == 0));
            let part = part.ok_or(ClearError::Misplaced(parts.len() + 1))?;
            part.rows.iter().for_each(|&(y, own)| stack[y] |= own);
            open.retain(|&y| stack[y] != FULL);
            parts.push(part);
        }
        Ok(Self { start, parts })
    }

    /// Counts the queues of the patterns that can build each setup. They are not cut, and the player knows each in full.
    ///
    /// # Errors
    /// If a queue is too short, there are too many, it is stopped, or it needs more than so many bytes of `memory`.
    pub fn cover(
        setups: &[Self],
        patterns: &[Vec<Draw>],
        has_hold: bool,
        (moves, kicks): (Moves, &Kicks),
        memory: usize,
        control: &Control,
    ) -> Result<Coverage, ClearError> {
        let needed = setups.iter().map(|setup| setup.parts.len()).max().unwrap_or(0);
        let queues = Queues::new(patterns, needed, LONGEST_QUEUE, has_hold)?;
        let movers = placer::movers(MOST_ROWS as u32, moves, kicks);
        let (mut all, mut each) = (queues.all(), Vec::new());
        let mut any = vec![0; all.len()];
        control.report(0, setups.len() as u64);
        for batch in setups.chunks(control.threads()) {
            let sets = control.map(true, batch, |setup| {
                let pieces = Vec::from_iter(setup.parts.iter().map(|part| part.piece));
                let can_place = |placed, part| setup.can_place(placed, &setup.parts[part], &movers);
                orders::builders(&pieces, &can_place, &queues, memory / batch.len(), control)
            })?;
            for set in sets {
                each.push(count(&set));
                for ((any, all), own) in any.iter_mut().zip(&mut all).zip(set) {
                    (*any, *all) = (*any | own, *all & own);
                }
                control.advance(1);
            }
        }
        Ok(Coverage { queues: queues.count(), each, any: count(&any), all: count(&all) })
    }

    fn can_place(&self, placed: u32, part: &Part, movers: &[Mover<Widest>]) -> bool {
        let mut rows = self.start;
        ones(placed.into())
            .flat_map(|at| &self.parts[at].rows)
            .for_each(|&(y, own)| rows[y] |= own);
        let open = |rows: &[u16]| rows.iter().filter(|&&row| row != FULL).count();
        let (lowest, highest) = (part.rows[0].0, part.rows[part.rows.len() - 1].0);
        if open(&rows[lowest..=highest]) > part.rows.len() {
            return false;
        }
        let remaining = rows.iter().rev().filter(|&&row| row != FULL);
        let stack = remaining.fold(Widest::ZERO, |above, &row| above.up(WIDTH) | Widest::from(row));
        let mut wanted = [Widest::ZERO; 4];
        wanted[part.rotation] = Widest::ONE.up(WIDTH * open(&rows[..lowest]) as u32 + part.left);
        movers[usize::from(part.piece)].resting_places(stack, wanted)[part.rotation].any()
    }
}

impl Part {
    /// `open` lists the rows that remain.
    fn new(letter: char, cells: &[(usize, usize)], open: &[usize]) -> Option<Self> {
        let piece = LETTERS.iter().position(|&own| own == letter)?;
        let (left, bottom) =
            (cells.iter().map(|it| it.0).min()?, cells.iter().map(|it| it.1).min()?);
        let is_inside = cells.iter().all(|&(x, y)| x < WIDTH as usize && y < open.len());
        let moved = cells.iter().map(|&(x, y)| ((x - left) as u32, (y - bottom) as u32));
        let shape = is_inside.then(|| Shape::new(moved))?;
        let rotation = gaps::shapes()[piece].iter().position(|own| *own == shape)?;
        let rows = open[bottom..].iter().zip(&shape.rows).map(|(&y, row)| (y, row << left));
        Some(Self { piece: piece as u8, rotation, left: left as u32, rows: rows.collect() })
    }
}
