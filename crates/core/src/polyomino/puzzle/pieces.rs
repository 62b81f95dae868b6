//! Polyominoes, their supplies, and the lists that name them.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::tetris::Piece;

const MOST_PIECES: usize = 256;

/// Rows and columns in reading order, touching row 0 and column 0.
pub(crate) type Cells = Vec<(usize, usize)>;

/// Why a list doesn't name pieces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PiecesError {
    /// No piece or set has this name.
    #[error(
        "found the unknown piece {0:?}, expected a name such as I1, L3, T or Y5, or tromino, tetromino, pentomino or hexomino"
    )]
    Unknown(String),
    /// This text is no supply.
    #[error("found the supply {0:?}, expected a number such as 15, or a range such as 0..3")]
    Supply(String),
    /// There are too many different pieces.
    #[error("found more than {MOST_PIECES} different pieces")]
    TooMany,
}

/// How many copies of a piece a tiling has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Supply {
    least: u64,
    most: Option<u64>,
}

impl Supply {
    /// Any number, or none.
    pub const ANY: Self = Self { least: 0, most: None };

    /// The fewest copies.
    pub fn least(self) -> u64 {
        self.least
    }

    /// The most copies, if there is a bound.
    pub fn most(self) -> Option<u64> {
        self.most
    }

    pub(crate) fn allows(self, copies: u64) -> bool {
        (self.least..=self.most.unwrap_or(u64::MAX)).contains(&copies)
    }
}

/// From `15`, `0..3` or `2..`.
impl FromStr for Supply {
    type Err = PiecesError;

    fn from_str(text: &str) -> Result<Self, PiecesError> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (number(least), number(most)) {
            (Some(least), None) if most.trim().is_empty() => Ok(Self { least, most: None }),
            (Some(least), Some(most)) if least <= most => Ok(Self { least, most: Some(most) }),
            _ => Err(PiecesError::Supply(text.chars().take(24).collect())),
        }
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            Some(most) if most == self.least => write!(f, "{most}"),
            Some(most) => write!(f, "{}..{most}", self.least),
            None => write!(f, "{}..", self.least),
        }
    }
}

/// A piece with its supply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyomino {
    piece: Piece,
    supply: Supply,
    pub(crate) orientations: BTreeSet<Cells>,
}

impl Polyomino {
    /// Its name and its shape.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// How many copies a tiling has.
    pub fn supply(&self) -> Supply {
        self.supply
    }

    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.orientations.first().map_or(0, Vec::len)
    }

    pub(crate) fn has_shape(&self, cells: &[(usize, usize)]) -> bool {
        self.orientations.contains(&in_corner(cells.to_vec()))
    }
}

/// The pieces that a region may be tiled with. No two have the same shape.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::polyomino::Pieces;
///
/// assert_eq!(Pieces::two_sided().with_list("tetromino")?.all().len(), 5);
/// assert_eq!(Pieces::one_sided().with_list("tetromino:2,I1:0..3")?.all().len(), 8);
/// # Ok::<(), gridproof::polyomino::PiecesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    all: Vec<Polyomino>,
    is_one_sided: bool,
}

impl Pieces {
    /// No pieces yet. Those that are added turn and flip.
    pub fn two_sided() -> Self {
        Self { all: Vec::new(), is_one_sided: false }
    }

    /// No pieces yet. Those that are added only turn.
    pub fn one_sided() -> Self {
        Self { all: Vec::new(), is_one_sided: true }
    }

    /// Adds a piece. If its shape is there already, the supplies add up.
    ///
    /// # Errors
    /// Past 256 pieces.
    pub fn with(mut self, piece: Piece, supply: Supply) -> Result<Self, PiecesError> {
        let orientations = orientations(&cells_of(&piece), self.is_one_sided);
        match self.all.iter_mut().find(|known| known.orientations == orientations) {
            Some(Polyomino { supply: known, .. }) => {
                known.least += supply.least;
                known.most = known.most.zip(supply.most).map(|(a, b)| a + b);
            }
            None => self.all.push(Polyomino { piece, supply, orientations }),
        }
        if self.all.len() > MOST_PIECES { Err(PiecesError::TooMany) } else { Ok(self) }
    }

    /// Adds a list of [`names`](Self::names) in any letter case, such as `T:15,O:1` or `pentomino:0..1`. After a set, the supply
    /// is that of each piece.
    ///
    /// # Errors
    /// At the first unknown name or bad supply.
    pub fn with_list(mut self, list: &str) -> Result<Self, PiecesError> {
        for item in list.split([',', ' ']).filter(|item| !item.is_empty()) {
            let (name, supply) = match item.split_once(':') {
                Some((name, supply)) => (name, supply.parse()?),
                None => (item, Supply::ANY),
            };
            let unknown = || PiecesError::Unknown(name.chars().take(24).collect());
            let mut set = named(name).ok_or_else(unknown)?;
            // Of a piece and its mirror image, L is the name that puzzles use.
            set.sort_by_key(|piece| piece.name() == "J");
            let mut seen = BTreeSet::new();
            for piece in set {
                if seen.insert(orientations(&cells_of(&piece), self.is_one_sided)) {
                    self = self.with(piece, supply)?;
                }
            }
        }
        Ok(self)
    }

    /// The names of sets and of pieces, except those of single hexominoes, `H1` to `H35`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["I1", "tromino", "hexomino"].into_iter().chain(Piece::names())
    }

    /// The pieces, in the order in which they were added.
    pub fn all(&self) -> &[Polyomino] {
        &self.all
    }

    /// Whether the pieces only turn.
    pub fn is_one_sided(&self) -> bool {
        self.is_one_sided
    }
}

fn named(name: &str) -> Option<Vec<Piece>> {
    match name.to_uppercase().as_str() {
        "" => None,
        "I1" => Some(vec![Piece::new("I1", [(0, 0)]).ok()?]),
        "TROMINO" => Piece::list("I3,L3").ok(),
        "HEXOMINO" => Some(hexominoes()),
        name if name.starts_with('H') => {
            Some(vec![hexominoes().into_iter().find(|piece| piece.name() == name)?])
        }
        name => Piece::list(name).ok(),
    }
}

/// `H1` to `H35` in the order of their cells, each followed by its mirror image, such as `H2M`.
fn hexominoes() -> Vec<Piece> {
    let mut shapes = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..6 {
        let grown = shapes.iter().flat_map(|shape: &Cells| {
            let shape = Vec::from_iter(shape.iter().map(|&(row, column)| (row + 1, column + 1)));
            let beside =
                |&(r, c): &(usize, usize)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
            let new = shape.iter().flat_map(beside).filter(|cell| !shape.contains(cell));
            Vec::from_iter(new.map(|cell| [&shape[..], &[cell]].concat()))
        });
        shapes = grown.filter_map(|shape| orientations(&shape, false).pop_first()).collect();
    }
    let sides = shapes.iter().zip(1..).flat_map(|(shape, number)| {
        let mirrored = shape.iter().map(|&(row, column)| (row, 5 - column));
        [
            Piece::new(&format!("H{number}"), shape.clone()),
            Piece::new(&format!("H{number}M"), mirrored),
        ]
    });
    sides.flatten().collect()
}

fn cells_of(piece: &Piece) -> Cells {
    let rows = piece.picture();
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(text, row)| text.match_indices('#').map(move |at| (row, at.0)));
    cells.collect()
}

fn orientations(cells: &[(usize, usize)], is_one_sided: bool) -> BTreeSet<Cells> {
    let (mut cells, mut all) = (cells.to_vec(), BTreeSet::new());
    for step in 0..if is_one_sided { 4 } else { 8 } {
        // Four turns, then a flip and three more.
        let moved =
            |&(row, column): &(usize, usize)| (column, if step == 4 { row } else { 16 - row });
        cells = in_corner(cells.iter().map(moved).collect());
        all.insert(cells.clone());
    }
    all
}

fn in_corner(mut cells: Cells) -> Cells {
    let (top, left) = cells
        .iter()
        .fold((usize::MAX, usize::MAX), |(top, left), at| (at.0.min(top), at.1.min(left)));
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
    cells.sort_unstable();
    cells
}
