//! Writes fumens.

use fumen::{CellColor, Fumen, Piece, PieceType, RotationState};
use gridproof_core::tetris::tetromino;

use crate::input::Cells;

/// Rows from the bottom: `.` is empty, `#` is filled, and a letter is that piece.
pub(super) type Grid = Vec<[char; 10]>;

fn kind(letter: char) -> Option<PieceType> {
    use PieceType::{I, J, L, O, S, T, Z};
    Some([I, O, T, S, Z, J, L]["IOTSZJL".find(letter)?])
}

/// A page for each grid, with its comment.
pub(super) fn of_grids(grids: impl IntoIterator<Item = (Grid, Option<String>)>) -> String {
    let colour = |mark| match mark {
        '.' => CellColor::Empty,
        _ => kind(mark).map_or(CellColor::Grey, CellColor::from),
    };
    let mut fumen = Fumen::default();
    for (grid, comment) in grids {
        let page = fumen.add_page();
        page.field = std::array::from_fn(|y| grid.get(y).unwrap_or(&['.'; 10]).map(colour));
        page.comment = comment;
    }
    fumen.encode()
}

/// A page for each piece.
pub fn of_moves(filled: &[(usize, usize)], pieces: &[(char, Cells)]) -> String {
    let mut fumen = Fumen::default();
    let first = fumen.add_page();
    filled.iter().for_each(|&(x, y)| first.field[y][x] = CellColor::Grey);
    for (index, (letter, cells)) in pieces.iter().enumerate() {
        let page = if index == 0 { &mut fumen.pages[0] } else { fumen.add_page() };
        page.piece = piece(*letter, cells);
    }
    fumen.encode()
}

fn piece(letter: char, cells: &[(usize, usize)]) -> Option<Piece> {
    use RotationState::{East, North, South, West};
    let is_one = |x: i32, y: i32| cells.contains(&(x as usize, y as usize));
    let mut centres =
        (0..4).flat_map(|turns| cells.iter().map(move |&(x, y)| (turns, x as i32, y as i32)));
    let (turns, x, y) = centres.find(|&(turns, x, y)| {
        tetromino(letter, turns).iter().flatten().all(|(right, up)| is_one(x + right, y + up))
    })?;
    Some(Piece {
        kind: kind(letter)?,
        rotation: [North, East, South, West][turns],
        x: x as u32,
        y: y as u32,
    })
}
