//! A largest packing, and its proof.

use std::fmt;
use std::io::{self, Write};

use super::board::{self, Board, MARKED, STATE};
use super::domino::Domino;
use super::lattice::Lattice;
use super::region::{Region, RegionError};

/// The mark of each state of a cell.
const MARKS: &[u8; 6] = b".#<>^v";
/// The same for a triangle that points down, and for one that points up. No `v` goes south, and no `^` north.
const TRIANGLE_MARKS: [&[u8; 6]; 2] = [b".vlr b", b".^RLB "];

/// What lies on a cell of a [`Packing`]'s box. The lozenges `left` and `right` are flat dominoes, and `below` is an upright one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    /// No cell of the region.
    Gap,
    /// A cell left uncovered.
    Bare,
    /// The left half of a flat domino.
    Left,
    /// The right half of a flat domino.
    Right,
    /// The top half of an upright domino.
    Top,
    /// The bottom half of an upright domino.
    Bottom,
}

/// As many dominoes as a region can hold, from [`Region::tile`]. It takes a byte
/// for each cell of the box.
///
/// It displays as rows in which `<>` and `^` over `v` are dominoes, `#` is uncovered and `.` is a gap. A lozenge's `^` is
/// `L`, `R` or `B`, by its [`Way`](super::Way), and its `v` is the same in lower case; uncovered triangles are `^` and `v`.
///
/// ```
/// # use gridproof_core as gridproof;
/// # use gridproof::domino::Region;
/// assert_eq!(Region::rectangle(3, 1)?.tile().to_string(), "<>#\n");
/// # Ok::<(), gridproof::domino::RegionError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Packing {
    board: Board,
    dominoes: usize,
    uncovered: usize,
    lattice: Lattice,
    origin: Option<(u64, u64)>,
}

/// Where they come from doesn't matter.
impl PartialEq for Packing {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.lattice) == (&other.board, other.lattice)
    }
}

impl Packing {
    /// From a board of `cells` cells on which exactly the obstruction is marked.
    pub(crate) fn new(board: Board, cells: usize, uncovered: usize) -> Self {
        let dominoes = (cells - uncovered) / 2;
        Self { board, dominoes, uncovered, lattice: Lattice::SQUARE, origin: None }
    }

    pub(crate) fn on(self, lattice: Lattice, origin: Option<(u64, u64)>) -> Self {
        Self { lattice, origin, ..self }
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// A sample's seed, and its number in that seed's series, from 0.
    pub fn origin(&self) -> Option<(u64, u64)> {
        self.origin
    }

    /// A tiling of the cells that these dominoes cover.
    pub(crate) fn from_dominoes(
        width: usize,
        height: usize,
        tiling: impl IntoIterator<Item = Domino>,
    ) -> Self {
        let (mut board, mut cells) = (Board::of_gaps(width, height), 0);
        for Domino { row, column, upright } in tiling {
            cells += 2;
            let direction = if upright { board::SOUTH } else { board::EAST };
            board.lay(board.index(row as usize, column as usize), direction);
        }
        Self::new(board, cells, 0)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The columns of the region's box.
    pub fn width(&self) -> usize {
        self.board.width
    }

    /// The rows of the region's box.
    pub fn height(&self) -> usize {
        self.board.height
    }

    /// The number of dominoes.
    pub fn dominoes(&self) -> usize {
        self.dominoes
    }

    /// The number of cells left uncovered. The packing is a tiling when this is 0.
    pub fn uncovered(&self) -> usize {
        self.uncovered
    }

    /// What lies on a square. Outside the box, that is [`Cover::Gap`].
    #[inline]
    pub fn cover(&self, row: usize, column: usize) -> Cover {
        match self.cell(row, column) & STATE {
            board::BARE => Cover::Bare,
            board::EAST => Cover::Left,
            board::WEST => Cover::Right,
            board::SOUTH => Cover::Top,
            board::NORTH => Cover::Bottom,
            _ => Cover::Gap,
        }
    }

    /// The character that a cell displays as.
    pub fn mark(&self, row: usize, column: usize) -> char {
        let state = usize::from(self.cell(row, column) & STATE);
        marks(self.lattice, row, column)[state].into()
    }

    /// The cells `(row, column)` that some largest packing leaves uncovered, in reading order.
    ///
    /// No two of them touch, and they outnumber their neighbours by [`uncovered`](Self::uncovered).
    /// Each needs a neighbour of its own to be covered, so no packing does better.
    pub fn obstruction(&self) -> impl Iterator<Item = (usize, usize)> {
        let marked = self.board.cells.iter().enumerate().filter(|&(_, cell)| cell & MARKED != 0);
        marked.map(|(index, _)| self.board.place(index))
    }

    /// Whether a cell is part of the [`obstruction`](Self::obstruction).
    #[inline]
    pub fn obstructs(&self, row: usize, column: usize) -> bool {
        self.cell(row, column) & MARKED != 0
    }

    /// Writes the proof as one line of JSON, in the format `gridproof.domino/1` or `gridproof.lozenge/1`. The crate
    /// `gridproof-verify` checks it.
    ///
    /// # Errors
    /// If `sink` fails.
    pub fn write_proof(&self, mut sink: impl Write) -> io::Result<()> {
        self.write_json(&mut sink)
    }

    fn write_json(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut out =
            io::BufWriter::with_capacity((3 * self.board.cells.len() + 256).min(64 << 10), sink);
        let Self { dominoes, uncovered, .. } = self;
        let (piece, pieces) = if self.lattice.is_triangular() {
            ("lozenge", "lozenges")
        } else {
            ("domino", "dominoes")
        };
        write!(out, r#"{{"format":"gridproof.{piece}/1","{pieces}":{dominoes},"#)?;
        if let Some((seed, number)) = self.origin {
            write!(out, r#""seed":{seed},"number":{number},"#)?;
        }
        write!(out, r#""uncovered":{uncovered},"tiling":"#)?;
        self.write_grid(&mut out, |row, text| self.append_marks(row, text))?;
        out.write_all(br#","obstruction":"#)?;
        if self.uncovered == 0 {
            out.write_all(b"null")?;
        } else {
            let mark = |cell: &u8| if cell & MARKED == 0 { b'.' } else { b'x' };
            self.write_grid(&mut out, |row, text| {
                text.extend(self.board.row(row).iter().map(mark))
            })?;
        }
        out.write_all(b"}\n")?;
        // Unlike a flush, this leaves the sink to buffer a long series of proofs.
        out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    }

    fn append_marks(&self, row: usize, text: &mut Vec<u8>) {
        match self.lattice.is_triangular() {
            false => text.extend(self.board.row(row).iter().map(|&cell| tiling_mark(cell))),
            true => text.extend((0..self.width()).map(|column| self.mark(row, column) as u8)),
        }
    }

    fn write_grid(
        &self,
        out: &mut impl Write,
        append: impl Fn(usize, &mut Vec<u8>),
    ) -> io::Result<()> {
        let mut text = Vec::new();
        out.write_all(b"[")?;
        for row in 0..self.height() {
            text.clear();
            text.extend(if row == 0 { &b"\""[..] } else { b",\"" });
            append(row, &mut text);
            text.push(b'"');
            out.write_all(&text)?;
        }
        out.write_all(b"]")
    }

    #[inline]
    fn cell(&self, row: usize, column: usize) -> u8 {
        if row < self.height() && column < self.width() {
            self.board.cells[self.board.index(row, column)]
        } else {
            board::GAP
        }
    }
}

/// The packing in the rows of a proof that the checker has accepted. It trusts them, so `gridproof` doesn't export it.
pub fn verified_packing(
    [tiling, obstruction]: [&[String]; 2],
    lattice: Lattice,
    origin: Option<(u64, u64)>,
) -> Result<Packing, RegionError> {
    let mut board =
        Board::new(&Region::empty(tiling.first().map_or(0, String::len), tiling.len())?);
    let (mut cells, mut uncovered) = (0, 0);
    for (row, text) in tiling.iter().enumerate() {
        let (start, crosses) = (board.index(row, 0), obstruction.get(row));
        for (column, mark) in text.bytes().enumerate() {
            let known = marks(lattice, row, column);
            let state = known.iter().position(|&own| own == mark).unwrap_or_default() as u8;
            let obstructs = crosses.is_some_and(|marks| marks.as_bytes()[column] == b'x');
            board.cells[start + column] = state | if obstructs { MARKED } else { 0 };
            cells += usize::from(state != board::GAP);
            uncovered += usize::from(state == board::BARE);
        }
    }
    Ok(Packing::new(board, cells, uncovered).on(lattice, origin))
}

fn marks(lattice: Lattice, row: usize, column: usize) -> &'static [u8; 6] {
    match lattice.is_triangular() {
        false => MARKS,
        true => TRIANGLE_MARKS[usize::from(lattice.is_dark(row, column))],
    }
}

/// A sum rather than a table, which would stop the loop from becoming vector code.
fn tiling_mark(cell: u8) -> u8 {
    (0..6).fold(0, |mark, at| mark | if cell & STATE == at as u8 { MARKS[at] } else { 0 })
}

impl fmt::Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height()).try_for_each(|row| {
            let mut marks = Vec::new();
            self.append_marks(row, &mut marks);
            writeln!(f, "{}", String::from_utf8_lossy(&marks))
        })
    }
}
