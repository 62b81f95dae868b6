//! Positions as machine words, and the moves on their first free cell.
//!
//! A table for each byte of the front has the shapes that avoid it, so a few lookups give just those that fit.

use crate::ones::ones;
use crate::polyomino::puzzle::{Board, Placement, Symmetry};

/// A bit for each shape.
type Shapes<const N: usize> = [u64; N];

#[derive(Clone, Copy)]
pub(super) struct Position<const N: usize> {
    /// A bit for the first free cell and each later square, set unless it is a free cell.
    front: u64,
    /// The copies used, in a bit field for each limited piece.
    used: u64,
    allowed: Shapes<N>,
    fitting: Shapes<N>,
    square: u16,
    pub(super) free_cells: u16,
    /// The free cells, less those of the copies that must still be used.
    slack: i16,
    /// How many tilings each one from here stands for.
    pub(super) weight: u8,
}

impl<const N: usize> Position<N> {
    /// Never all 0.
    pub(super) fn key(&self) -> [u64; 3] {
        [self.front, self.used, u64::from(self.square) + 1]
    }
}

struct Move<const N: usize> {
    cells: u64,
    size: u16,
    /// All shapes of its piece.
    siblings: Shapes<N>,
    /// Its piece's field in `used`, and in that place 1, the least copies and the most.
    field: u64,
    unit: u64,
    least: u64,
    most: u64,
}

#[derive(Clone, Copy)]
struct Square<const N: usize> {
    gaps: u64,
    starting: Shapes<N>,
    /// The shapes of a piece that must have been used by now.
    overdue: Shapes<N>,
}

pub(super) struct Bitboard<'a, const N: usize> {
    board: &'a Board,
    moves: Vec<Move<N>>,
    squares: Vec<Square<N>>,
    avoiding: Vec<[Shapes<N>; 256]>,
    /// For each square and shape.
    weights: Vec<u8>,
    /// All ones if no piece could fill a pocket of one cell, and of two.
    dead_pockets: [u64; 2],
}

fn both<const N: usize>(a: Shapes<N>, b: Shapes<N>) -> Shapes<N> {
    std::array::from_fn(|word| a[word] & b[word])
}

fn shapes_with<const N: usize>(board: &Board, has: impl Fn(usize) -> bool) -> Shapes<N> {
    let mut shapes = [0; N];
    (0..board.shapes.len())
        .for_each(|shape| shapes[shape / 64] |= u64::from(has(shape)) << (shape % 64));
    shapes
}

impl<'a, const N: usize> Bitboard<'a, N> {
    /// `None` if the puzzle doesn't fit the words.
    pub(super) fn new(board: &'a Board) -> Option<Self> {
        let span = board.shapes.iter().flat_map(|shape| shape.offsets.last()).max()? + 1;
        if board.is_cell.len() > 1 << 14
            || board.shapes.len() > 64 * N
            || span.max(board.stride() + 1) > 64
        {
            return None;
        }
        let (mut moves, mut next_unit) = (Vec::new(), 1u64);
        for (piece, kind) in board.kinds.iter().enumerate() {
            // One more than can fit stands for any larger number.
            let [least, most] = [kind.least, kind.most]
                .map(|copies| copies.min(board.cells as u64 / kind.size + 1));
            let (unit, values) = if kind.is_limited() {
                (next_unit, (most + 1).next_power_of_two())
            } else {
                (0, 1)
            };
            next_unit = next_unit.checked_mul(values)?;
            let siblings = shapes_with(board, |shape| board.shapes[shape].piece == piece);
            moves.extend(board.shapes.iter().filter(|shape| shape.piece == piece).map(|shape| {
                Move {
                    cells: shape.offsets.iter().map(|offset| 1 << offset).sum(),
                    size: kind.size as u16,
                    siblings,
                    field: (values - 1) * unit,
                    unit,
                    least: least * unit,
                    most: if kind.is_limited() { most * unit } else { u64::MAX },
                }
            }));
        }
        let mut squares = vec![
            Square { gaps: u64::MAX, starting: [u64::MAX; N], overdue: [0; N] };
            board.is_cell.len() + 65
        ];
        for square in (0..board.is_cell.len()).rev() {
            squares[square].gaps =
                squares[square + 1].gaps << 1 | u64::from(!board.is_cell[square]);
        }
        let table = |byte: usize| {
            let mut table = [[u64::MAX; N]; 256];
            for bit in 0..8 {
                let avoiding =
                    shapes_with(board, |shape| moves[shape].cells >> (8 * byte + bit) & 1 == 0);
                (0..1 << bit)
                    .for_each(|lower| table[lower | 1 << bit] = both(table[lower], avoiding));
            }
            table
        };
        let avoiding = (0..span.div_ceil(8)).map(table).collect();
        let dead_pockets =
            [1, 2].map(
                |cells| if board.kinds.iter().all(|kind| kind.size > cells) { u64::MAX } else { 0 },
            );
        Some(Self {
            board,
            weights: vec![1; board.is_cell.len() * moves.len()],
            moves,
            squares,
            avoiding,
            dead_pockets,
        })
    }

    /// A piece with one copy keeps only the first placement of each orbit, which counts for them all.
    pub(super) fn use_symmetry(&mut self) {
        let (board, symmetries) = (self.board, Symmetry::all(self.board));
        let all = Vec::from_iter(board.all_cells().flat_map(|cell| board.starting_at(cell)));
        let of =
            |piece| all.iter().copied().filter(move |&placement| board.piece(placement) == piece);
        let singles = (0..board.kinds.len())
            .filter(|&piece| (board.kinds[piece].least, board.kinds[piece].most) == (1, 1));
        let Some(piece) = singles.min_by_key(|&piece| of(piece).count()) else { return };
        let mut last = 0;
        for placement in of(piece) {
            let (square, shape) = (placement.anchor as usize, placement.shape as usize);
            let mut orbit = Vec::from_iter(
                symmetries.iter().map(|it| it.image(board, board.squares(placement))),
            );
            orbit.sort_unstable();
            orbit.dedup();
            if orbit[0].iter().copied().eq(board.squares(placement)) {
                (self.weights[square * self.moves.len() + shape], last) =
                    (orbit.len() as u8, square);
            } else {
                self.squares[square].starting[shape / 64] &= !(1 << (shape % 64));
            }
        }
        let overdue = shapes_with(board, |shape| board.shapes[shape].piece == piece);
        self.squares[last + 1..].iter_mut().for_each(|square| square.overdue = overdue);
    }

    /// The empty board, whose cells must add up.
    pub(super) fn start(&self) -> Position<N> {
        let (board, square) = (self.board, self.board.all_cells().next().unwrap_or(0));
        let allowed = shapes_with(board, |shape| self.moves[shape].most > 0);
        let slack = board.slack() as i16;
        let (front, free_cells) = (self.squares[square].gaps, board.cells as u16);
        let fitting = self.fitting(square, front, allowed);
        Position {
            front,
            used: 0,
            allowed,
            fitting,
            square: square as u16,
            free_cells,
            slack,
            weight: 1,
        }
    }

    #[inline(always)]
    fn fitting(&self, square: usize, front: u64, allowed: Shapes<N>) -> Shapes<N> {
        let tables = self.avoiding.iter().zip(front.to_le_bytes());
        tables.fold(both(allowed, self.squares[square].starting), |all, (table, byte)| {
            both(all, table[usize::from(byte)])
        })
    }

    /// The first cells of the pockets that no piece is small enough for. What lies past the word is taken to be free.
    #[inline(always)]
    fn pockets(&self, taken: u64) -> u64 {
        let (free, stride) = (!taken, self.board.stride());
        let [left, right, above, below] =
            [free << 1, !(taken >> 1), free << stride, !(taken >> stride)];
        let (in_row, in_column) = (free & !(above | below), free & !(left | right));
        let pairs = (in_row & !left & (in_row & !right) >> 1)
            | (in_column & !above & (in_column & !below) >> stride);
        in_row & in_column & self.dead_pockets[0] | pairs & self.dead_pockets[1]
    }

    /// Calls `visit` with each placement on the first free cell, where it leads, and whether that may have a tiling. It has hardly a branch,
    /// since a processor couldn't guess them.
    #[inline(always)]
    pub(super) fn each_move(
        &self,
        at: &Position<N>,
        mut visit: impl FnMut(Placement, Position<N>, bool),
    ) {
        for (word, &fitting) in at.fitting.iter().enumerate() {
            for shape in ones(fitting).map(|bit| 64 * word + bit) {
                let (made, mut square) = (&self.moves[shape], usize::from(at.square));
                let (mut front, used, free_cells) =
                    (at.front | made.cells, at.used + made.unit, at.free_cells - made.size);
                let slack =
                    at.slack - made.size as i16 * i16::from(at.used & made.field >= made.least);
                let spent = u64::from(used & made.field == made.most).wrapping_neg();
                let allowed = both(at.allowed, made.siblings.map(|siblings| !(siblings & spent)));
                let (weight, pockets) = (
                    at.weight * self.weights[square * self.moves.len() + shape],
                    self.pockets(front),
                );
                while {
                    square += front.trailing_ones() as usize;
                    front = front.unbounded_shr(front.trailing_ones()) | self.squares[square].gaps;
                    front & 1 == 1 && free_cells > 0
                } {}
                let fitting = self.fitting(square, front, allowed);
                let any = |shapes: Shapes<N>| shapes.into_iter().fold(0, |all, word| all | word);
                let faults = pockets
                    | any(both(allowed, self.squares[square].overdue))
                    | u64::from(slack < 0);
                let next = Position {
                    front,
                    used,
                    allowed,
                    fitting,
                    square: square as u16,
                    free_cells,
                    slack,
                    weight,
                };
                let placement = Placement { anchor: at.square.into(), shape: shape as u32 };
                visit(placement, next, (faults == 0) & ((any(fitting) != 0) | (free_cells == 0)));
            }
        }
    }
}
