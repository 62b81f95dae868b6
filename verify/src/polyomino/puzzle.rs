//! A proof's region and pieces, and where a piece can lie.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;

use crate::grid::{Cell, Grid};
use crate::stop::Stop;
use crate::wording::require;

/// Steps down and to the right from the first cell to each, in reading order.
pub(super) type Shape = Vec<(isize, isize)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Piece {
    #[serde(rename = "name")]
    _name: String,
    rows: Vec<String>,
    pub(super) least: u64,
    pub(super) most: Option<u64>,
}

pub(super) struct Puzzle {
    pub(super) region: Grid,
    pub(super) cells: usize,
    pub(super) pieces: Vec<Piece>,
    /// Each piece's orientations.
    pub(super) shapes: Vec<BTreeSet<Shape>>,
    is_one_sided: bool,
}

fn shape(cells: impl Iterator<Item = (isize, isize)>) -> Shape {
    let cells = BTreeSet::from_iter(cells);
    let first = cells.first().copied().unwrap_or_default();
    cells.into_iter().map(|(row, column)| (row - first.0, column - first.1)).collect()
}

impl Puzzle {
    pub(super) fn new(
        region: Grid,
        pieces: Vec<Piece>,
        is_one_sided: bool,
        stop: &Stop,
    ) -> Result<Self, String> {
        region.check("region", "#.", stop)?;
        require!(
            pieces.len() <= 256,
            "there are {} pieces, but at most 256 are allowed",
            pieces.len()
        );
        let mut shapes = Vec::new();
        for (index, Piece { rows, least, most, .. }) in pieces.iter().enumerate() {
            let is_row =
                |row: &String| row.len() <= 16 && row.bytes().all(|mark| b"#.".contains(&mark));
            let is_drawing =
                rows.len() <= 16 && rows.iter().all(is_row) && rows.concat().contains('#');
            require!(is_drawing, "piece {index} is no drawing of # and . within 16 × 16");
            let is_supply = *least <= most.unwrap_or(u64::MAX) && most.unwrap_or(*least) < 1 << 48;
            require!(is_supply, "piece {index} has a supply that is empty, or not below 2^48");
            let cells = rows.iter().zip(0..).flat_map(|(text, row)| {
                text.match_indices('#').map(move |at| (row, at.0 as isize))
            });
            let moved = |how: fn((isize, isize)) -> (isize, isize)| {
                move |own: &Shape| shape(own.iter().copied().map(how))
            };
            let turns =
                std::iter::successors(Some(shape(cells)), |own| Some(moved(|(r, c)| (c, -r))(own)))
                    .take(4);
            let flips =
                turns.clone().map(|own| moved(|(r, c)| (r, -c))(&own)).filter(|_| !is_one_sided);
            shapes.push(turns.chain(flips).collect());
        }
        Ok(Self { cells: region.count(b'#', stop), region, pieces, shapes, is_one_sided })
    }

    pub(super) fn is_shaped_as(&self, piece: usize, cells: &[Cell]) -> bool {
        let own = shape(cells.iter().map(|cell| (cell.row as isize, cell.column as isize)));
        self.shapes.get(piece).is_some_and(|shapes| shapes.contains(&own))
    }

    pub(super) fn size(&self, piece: usize) -> usize {
        self.shapes[piece].first().map_or(0, Vec::len)
    }
}

/// The cells of a shape whose first cell is this one.
pub(super) fn placed(shape: &Shape, first: Cell) -> impl Iterator<Item = Cell> + Clone {
    shape.iter().map(move |&(down, right)| first.step(down, right))
}

/// The pieces by their drawings, since a name could mislead.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces =
            self.pieces.iter().map(|Piece { rows, least, most, .. }| match (least, most) {
                (0, None) => rows.join("/"),
                (_, None) => format!("{}:{least}..", rows.join("/")),
                (_, Some(most)) if most == least => format!("{}:{most}", rows.join("/")),
                (_, Some(most)) => format!("{}:{least}..{most}", rows.join("/")),
            });
        let sides = if self.is_one_sided { "that only turn" } else { "that turn and flip" };
        write!(f, "pieces {sides} ({})", Vec::from_iter(pieces).join(", "))
    }
}
