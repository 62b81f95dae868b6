//! A loss that follows from counting, with no search.
//!
//! Say that each row of a piece, however it is turned, has an even number of cells, and that each row of the well lacks
//! an odd number. Then an adversary who deals only that piece never lets a row fill. The same goes for any divisor.
//!
//! The pieces then just pile up. Mark a lattice of cells so that the piece covers a mark wherever it lies:
//!
//! ```text
//! .#.#.      Each O covers one mark, so at most 4 fit, and the player loses by piece 5.
//! .....
//! .#.#.
//! .....
//! ```

use num_integer::gcd;

use crate::tetris::bitboard::{Dealer, Hand};
use crate::tetris::rules::{Deal, Rules, Shape};

pub(crate) struct CountingBound {
    /// The only one that is dealt.
    pub(crate) piece: usize,
    /// A mask for each row, the lowest first.
    pub(crate) marks: Vec<u16>,
    pub(crate) most_pieces: u16,
}

impl CountingBound {
    /// The best bound of this kind for a position, if there is any.
    pub(crate) fn best(rules: &Rules, rows: &[u16], hand: Hand) -> Option<Self> {
        match rules.deal {
            Deal::Bag if rules.pieces.len() > 1 => return None,
            Deal::Any | Deal::Bag => {}
        }
        let waiting =
            Dealer::new(rules).preview(hand).into_iter().chain(hand.held()).collect::<Vec<_>>();
        (0..rules.pieces.len())
            .filter(|piece| waiting.iter().all(|other| other == piece))
            .filter_map(|piece| Self::with_piece(rules, rows, piece))
            .min_by_key(|counting| counting.most_pieces)
    }

    fn with_piece(rules: &Rules, rows: &[u16], piece: usize) -> Option<Self> {
        let mut shapes = rules.pieces[piece].shape.rotations();
        shapes.retain(|shape| shape.width() <= rules.width);
        let divisor =
            shapes.iter().flat_map(|shape| &shape.rows).map(|row| row.count_ones()).reduce(gcd)?;
        let can_fill = |row: &u16| (rules.width - row.count_ones()).is_multiple_of(divisor);
        if rows.iter().chain(&[0]).any(can_fill) {
            return None;
        }
        // The piece is made of blocks about as wide as the divisor, so marks that far apart are the fewest that catch it.
        let offsets = (0..divisor).flat_map(|left| (0..divisor).map(move |bottom| (left, bottom)));
        let lattices = offsets.map(|corner| lattice(rules, corner, divisor));
        let lattices = lattices.chain([lattice(rules, (0, 0), 1)]);
        let bound = |marks: Vec<u16>| {
            let free: u32 =
                marks.iter().zip(rows).map(|(marks, row)| (marks & !row).count_ones()).sum();
            let covered = |shape| fewest_covered(shape, &marks, rules.width);
            let each = shapes.iter().filter_map(covered).min()?;
            Some(Self { piece, most_pieces: free.checked_div(each)? as u16, marks })
        };
        lattices.filter_map(bound).min_by_key(|counting| counting.most_pieces)
    }
}

fn lattice(rules: &Rules, (left, bottom): (u32, u32), step: u32) -> Vec<u16> {
    let row = (left..rules.width).step_by(step as usize).map(|x| 1 << x).sum();
    (0..rules.height).map(|y| if y % step == bottom { row } else { 0 }).collect()
}

/// Over all the shape's places in the empty well; `None` if it has none.
fn fewest_covered(shape: &Shape, marks: &[u16], width: u32) -> Option<u32> {
    let covered = |band: &[u16], x: u32| {
        band.iter().zip(&shape.rows).map(|(marks, row)| (marks & row << x).count_ones()).sum()
    };
    let bands = marks.windows(shape.rows.len());
    bands.flat_map(|band| (0..=width - shape.width()).map(move |x| covered(band, x))).min()
}
