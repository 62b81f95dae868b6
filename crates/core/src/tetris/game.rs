//! The rules on bitboards: cell `(x, y)` is bit `y · width + x`.
//!
//! A piece falls straight down, so only the *shadow* can stop it: the cells at or below the top of their
//! column. Shifting the shadow by each cell of a piece's underside marks every blocked place at once.
//! The landing places are the free ones just above those.

use super::bits::Bits;
use super::dealer::{Dealer, Hand, members};
use super::rules::{Goal, Move, Rules, TopOut};
use super::shape::Shape;
use super::weights::Weights;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Well<B> {
    pub(super) cells: B,
    pub(super) shadow: B,
    /// The mirror image of `cells`, or of `shadow` for the goal line; kept up because that is cheaper
    /// than mirroring.
    image: B,
}

/// The adversary is to deal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Position<B> {
    pub(super) well: Well<B>,
    pub(super) hand: Hand,
}

/// A move that doesn't lose at once.
#[derive(Clone, Copy)]
pub(super) struct Reply<B> {
    pub(super) well: Well<B>,
    pub(super) clears: bool,
    pub(super) rotation: u8,
    /// The bit at the piece's lower left corner.
    pub(super) place: u16,
}

struct Orientation<B> {
    /// The bit of each column's lowest cell, padded with repeats to whole groups.
    underside: Vec<[u32; 4]>,
    /// The places where it lies within the well.
    inside: B,
    /// The places where it sticks out at the top, if that can be survived.
    sticking_out: B,
    /// By place: its part within the well.
    placed: Vec<Well<B>>,
    shape: Shape,
    /// All its rows are full and may vanish above the top, so it can always be played.
    vanishes: bool,
}

pub(super) struct Game<B> {
    pub(super) rules: Rules,
    pub(super) dealer: Dealer,
    pub(super) weights: Weights,
    pieces: Vec<Vec<Orientation<B>>>,
    width: u32,
    area: u32,
    pub(super) all: B,
    floor: B,
    pub(super) left_column: B,
    pub(super) right_column: B,
    /// By bit, the rows below it.
    rows_below: Vec<u16>,
    /// Whether a piece can fill a row above the well all by itself.
    clears_above: bool,
}

impl<B: Bits> Game<B> {
    pub(super) fn new(rules: &Rules) -> Self {
        let (width, height) = (rules.width, rules.height);
        let cells = |xs: std::ops::Range<u32>, ys: std::ops::Range<u32>| {
            ys.flat_map(|y| xs.clone().map(move |x| B::from_word(1).up(y * width + x)))
                .fold(B::ZERO, |all, cell| all | cell)
        };
        let after_clear = rules.top_out == TopOut::AfterClear;
        let mut game = Self {
            rules: rules.clone(),
            dealer: Dealer::new(rules),
            weights: Weights::of(rules),
            pieces: Vec::new(),
            width,
            area: width * height,
            all: cells(0..width, 0..height),
            floor: cells(0..width, 0..1),
            left_column: cells(0..1, 0..height),
            right_column: cells(width - 1..width, 0..height),
            rows_below: (0..(height + 1) * width).map(|bit| (bit / width) as u16).collect(),
            clears_above: after_clear
                && rules
                    .pieces
                    .iter()
                    .any(|piece| [piece.shape.width(), piece.shape.height()].contains(&width)),
        };
        let orient = |shape: Shape| {
            let (columns, rows) = (
                (width + 1).saturating_sub(shape.width()),
                (height + 1).saturating_sub(shape.height()),
            );
            let lowest = (0..shape.width())
                .filter_map(|x| shape.cells().find(|cell| cell.0 == x && cell.1 < height));
            let lowest: Vec<u32> = lowest.map(|(x, y)| y * width + x).collect();
            let placed = |place: u32| {
                let moved = shape
                    .rows
                    .iter()
                    .map(|row| if place % width < columns { row << (place % width) } else { 0 });
                game.well(
                    &std::iter::repeat_n(0, (place / width) as usize)
                        .chain(moved)
                        .collect::<Vec<_>>(),
                )
            };
            Orientation {
                underside: lowest
                    .chunks(4)
                    .map(|group| std::array::from_fn(|at| group[at % group.len()]))
                    .collect(),
                inside: cells(0..columns, 0..rows),
                sticking_out: if after_clear { cells(0..columns, rows..height) } else { B::ZERO },
                placed: (0..game.area).map(placed).collect(),
                vanishes: after_clear
                    && columns > 0
                    && shape.rows.iter().all(|row| row.count_ones() == width),
                shape,
            }
        };
        game.pieces = rules
            .pieces
            .iter()
            .map(|piece| piece.shape.rotations().into_iter().map(orient).collect())
            .collect();
        game
    }

    /// The bits that a [`key`](Self::key) needs.
    pub(super) fn key_bits(rules: &Rules) -> u32 {
        let (bag, queue) = Dealer::new(rules).bits();
        rules.width * rules.height + bag + queue
    }

    /// The well with these rows, the lowest first. Rows above the top are dropped.
    pub(super) fn well(&self, rows: &[u16]) -> Well<B> {
        let pack = |mirror: bool| {
            let row = |row: u16| if mirror { row.reverse_bits() >> (16 - self.width) } else { row };
            let within = rows.iter().zip(0..self.rules.height);
            within.fold(B::ZERO, |cells, (&bits, y)| {
                cells | B::from_word(row(bits).into()).up(y * self.width)
            })
        };
        let image =
            if self.rules.goal == Goal::Line { self.shadow_of(pack(true)) } else { pack(true) };
        Well { cells: pack(false), shadow: self.shadow_of(pack(false)), image }
    }

    pub(super) fn rows(&self, well: Well<B>) -> Vec<u16> {
        (0..self.rules.height)
            .map(|y| (well.cells.down(y * self.width) & self.floor).word(0) as u16)
            .collect()
    }

    pub(super) fn start(&self) -> Position<B> {
        Position { well: self.well(&self.rules.start), hand: Hand::default() }
    }

    pub(super) fn to_move(&self, reply: &Reply<B>) -> Move {
        Move {
            position: (reply.place - self.rows_below[usize::from(reply.place)] * self.width as u16)
                as u8,
            rotation: reply.rotation,
        }
    }

    #[inline(always)]
    fn shadow_of(&self, mut cells: B) -> B {
        let mut reach = self.width;
        while reach < self.area {
            (cells, reach) = (cells | cells.down(reach), 2 * reach);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn stack_height(&self, well: Well<B>) -> u32 {
        self.rows_below[(well.shadow.len() + self.width - 1) as usize].into()
    }

    /// The rightmost bit of each full row: adding one to a row carries that far only if it is full.
    #[inline(always)]
    fn full_rows(&self, cells: B) -> B {
        (cells & !self.right_column).plus(self.left_column) & cells & self.right_column
    }

    /// The rightmost bit of each row that has a covered hole.
    #[inline(always)]
    pub(super) fn spoiled_rows(&self, well: Well<B>) -> B {
        self.right_column & !self.full_rows(well.cells | !well.shadow)
    }

    /// For the goal line: a covered hole stays until a row is cleared, so if every row has one, none will be.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, well: Well<B>) -> bool {
        self.spoiled_rows(well) == self.right_column && !self.clears_above
    }

    /// Equal for two positions only if they have the same value: if they are the same or mirror images,
    /// or, for the goal line, differ only in cells that are hidden in spoiled rows.
    #[inline(always)]
    pub(super) fn key(&self, well: Well<B>, hand: Hand, mirrored_hand: Hand) -> B {
        let (mut seen, mut image) = (well.cells, well.image);
        if self.rules.goal == Goal::Line {
            // The key is the shadow, less its covered cells in spoiled rows. Each such row has one, and
            // each column keeps its top, so that tells both the shadow and which rows are spoiled.
            let ends = self.spoiled_rows(well);
            let spoiled = ends | !(!ends).plus(ends.down(self.width - 1));
            let hollowed = |shadow: B| shadow & !(spoiled & shadow.down(self.width));
            (seen, image) = (hollowed(well.shadow), hollowed(well.image));
        }
        let with_hand = |cells: B, hand: Hand| {
            let Hand { dealt: bag, queue } = hand;
            cells
                | B::from_word(bag).up(self.area)
                | B::from_word(queue).up(self.area + self.dealer.bits().0)
        };
        let key = with_hand(seen, hand);
        if self.dealer.mirrors.is_some() { key.min(with_hand(image, mirrored_hand)) } else { key }
    }

    #[inline(always)]
    pub(super) fn key_of(&self, position: Position<B>) -> B {
        self.key(position.well, position.hand, self.dealer.mirrored(position.hand))
    }

    #[inline(always)]
    fn landings(&self, orientation: &Orientation<B>, shadow: B) -> B {
        let mut blocked = B::ZERO;
        for &[a, b, c, d] in &orientation.underside {
            blocked = blocked | shadow.down(a) | shadow.down(b) | shadow.down(c) | shadow.down(d);
        }
        !blocked & (blocked.up(self.width) | self.floor)
    }

    /// How many of a piece's moves end within the well before any row vanishes.
    #[inline(always)]
    pub(super) fn room_for(&self, well: Well<B>, piece: usize) -> u32 {
        let mut room = 0;
        for orientation in &self.pieces[piece] {
            room += (self.landings(orientation, well.shadow) & orientation.inside).count();
        }
        room
    }

    /// Whether one of the pieces in a mask has no move.
    #[inline(always)]
    pub(super) fn is_stuck(&self, well: Well<B>, pieces: u64) -> bool {
        'pieces: for piece in members(pieces) {
            for orientation in &self.pieces[piece] {
                if (self.landings(orientation, well.shadow) & orientation.inside).any() {
                    continue 'pieces;
                }
            }
            if self.rules.top_out == TopOut::BeforeClear || !self.any_reply(well, piece, |_| true) {
                return true;
            }
        }
        false
    }

    /// Offers the piece's moves to `accept` until it takes one.
    #[inline(always)]
    pub(super) fn any_reply(
        &self,
        well: Well<B>,
        piece: usize,
        mut accept: impl FnMut(Reply<B>) -> bool,
    ) -> bool {
        for (orientation, rotation) in self.pieces[piece].iter().zip(0..) {
            let mut places = self.landings(orientation, well.shadow)
                & (orientation.inside | orientation.sticking_out);
            if orientation.vanishes {
                // Wherever it lands, it leaves the well as it was.
                places = B::from_word(1);
            }
            while places.any() {
                let mut place = places.lowest();
                let is_inside = (places & !places.without_lowest() & orientation.inside).any();
                places = places.without_lowest();
                let placed = &orientation.placed[place as usize];
                let mut next = Well {
                    cells: well.cells | placed.cells,
                    shadow: well.shadow | placed.shadow,
                    image: well.image | placed.image,
                };
                let full = self.full_rows(next.cells);
                if orientation.vanishes {
                    (next, place) = (well, self.stack_height(well) * self.width);
                } else if !is_inside {
                    if !full.any() && !self.clears_above {
                        continue;
                    }
                    let Some(lowered) = self.lower(next, full, orientation, place) else {
                        continue;
                    };
                    next = lowered;
                } else if full.any() {
                    next = self.clear(next, full);
                }
                if accept(Reply {
                    well: next,
                    clears: full.any() || !is_inside || orientation.vanishes,
                    rotation,
                    place: place as u16,
                }) {
                    return true;
                }
            }
        }
        false
    }

    /// All the piece's moves, by rotation and then by position.
    pub(super) fn replies(&self, well: Well<B>, piece: usize) -> Vec<Reply<B>> {
        let mut replies = Vec::new();
        self.list_replies(well, piece, &mut replies);
        replies
    }

    /// [`replies`](Self::replies), into the caller's vector.
    pub(super) fn list_replies(&self, well: Well<B>, piece: usize, replies: &mut Vec<Reply<B>>) {
        replies.clear();
        self.any_reply(well, piece, |reply| {
            replies.push(reply);
            false
        });
        replies.sort_unstable_by_key(|reply| (reply.rotation, self.to_move(reply).position));
    }

    /// Removes the full rows. For the goal line, that ends the game, and spoils `image`.
    #[inline(always)]
    fn clear(&self, mut well: Well<B>, mut full: B) -> Well<B> {
        while full.any() {
            let below = B::from_word(1).up(full.len() - self.width).plus(!B::ZERO);
            let remove = |cells: B| (cells & below) | (cells.down(self.width) & !below);
            (well.cells, well.image, full) = (remove(well.cells), remove(well.image), full & below);
        }
        Well { shadow: self.shadow_of(well.cells), ..well }
    }

    /// Removes the full rows when a piece sticks out at the top, if all the rest then fits.
    #[inline(always)]
    fn lower(
        &self,
        well: Well<B>,
        full: B,
        orientation: &Orientation<B>,
        place: u32,
    ) -> Option<Well<B>> {
        let bottom = u32::from(self.rows_below[place as usize]);
        let mut next = self.clear(well, full);
        let mut at = self.area - full.count() * self.width;
        for &row in &orientation.shape.rows[(self.rules.height - bottom) as usize..] {
            let row = row << (place - bottom * self.width);
            if row.count_ones() < self.width {
                if at == self.area {
                    return None;
                }
                next.cells = next.cells | B::from_word(row.into()).up(at);
                next.image = next.image
                    | B::from_word((row.reverse_bits() >> (16 - self.width)).into()).up(at);
                at += self.width;
            }
        }
        Some(Well { shadow: self.shadow_of(next.cells), ..next })
    }
}
