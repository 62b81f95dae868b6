//! Wells and positions as bitboards: cell `(x, y)` is bit `y · width + x`.

use super::bits::Bits;
use super::dealer::{Dealer, Hand};
use super::reachability::{Mover, ROWS_ABOVE};
use crate::tetris::rules::{Kicks, Piece, Rules, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Well<B> {
    pub(crate) cells: B,
    /// The cells at or below the top of their column.
    pub(crate) shadow: B,
    /// The mirror image of `cells`, or of `shadow` in a game with rubble; kept up because that is cheaper
    /// than mirroring.
    pub(crate) image: B,
}

/// The adversary is to deal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position<B> {
    pub(crate) well: Well<B>,
    pub(crate) hand: Hand,
}

/// Neighbouring columns, and a mask of the pieces that may be left in them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane {
    pub(crate) width: u32,
    pub(crate) pieces: u64,
}

impl Lane {
    pub(crate) fn open(width: u32) -> Self {
        Self { width, pieces: u64::MAX }
    }
}

/// A piece in one rotation.
pub(crate) struct Orientation<B> {
    /// The bit of each column's lowest cell, padded with repeats to whole groups.
    pub(crate) underside: Vec<[u32; 4]>,
    /// The places where it lies within the well.
    pub(crate) inside: B,
    /// The places where it sticks out at the top, if that can be survived.
    pub(crate) sticking_out: B,
    /// By place: its part within the well.
    pub(crate) placed: Vec<Well<B>>,
    pub(crate) shape: Shape,
    /// All its rows are full and may vanish above the top, so it can always be played.
    pub(crate) vanishes: bool,
}

/// One set of rules, with the masks and the tables that its moves need.
pub(crate) struct Game<B> {
    pub(crate) rules: Rules,
    pub(crate) dealer: Dealer,
    pub(crate) pieces: Vec<Vec<Orientation<B>>>,
    /// By piece; empty if they fall straight.
    pub(crate) movers: Vec<Mover<B>>,
    pub(crate) width: u32,
    pub(crate) area: u32,
    pub(crate) all: B,
    pub(crate) floor: B,
    left_column: B,
    right_column: B,
    /// The first and the last column of each lane.
    pub(crate) lane_sides: (B, B),
    /// The first columns of the lanes that may change places, and the cells of one moved to the left wall.
    like_lanes: (Vec<u32>, B),
    /// By bit, the rows below it.
    pub(crate) rows_below: Vec<u16>,
    /// Whether a piece can fill a row above the well all by itself.
    pub(crate) clears_above: bool,
    /// Whether a row with a covered hole is *rubble*, which can never be cleared: the goal is a line, and pieces fall straight.
    has_rubble: bool,
}

impl<B: Bits> Game<B> {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self::in_lanes(rules, &[Lane::open(rules.width)])
    }

    /// The game of a player who leaves each piece within one of its lanes. They go from the left, and make up the width.
    pub(crate) fn in_lanes(rules: &Rules, lanes: &[Lane]) -> Self {
        let (width, height) = (rules.width, rules.height);
        let whole_row = (1 << width) - 1;
        let in_mask = |mask: u32| cells(width, mask & whole_row, 0..height);
        let starts =
            lanes.iter().scan(0, |x, &lane| Some((std::mem::replace(x, *x + lane.width), lane)));
        let (lanes, last) = (Vec::from_iter(starts), lanes[lanes.len() - 1]);
        let ends: u32 = lanes.iter().map(|(x, lane)| 1 << (x + lane.width - 1)).sum();
        let spans_the_well =
            |piece: &Piece| [piece.shape.width(), piece.shape.height()].contains(&width);
        let mover = |piece: &Piece| {
            Mover::new(&piece.shape, (width, height), rules.moves, Kicks::srs())
                .expect("the rules allow its moves")
        };
        let is_like_the_last = |it: &&(u32, Lane)| it.1 == last && rules.moves.is_straight();
        let like = lanes.iter().filter(is_like_the_last).map(|it| it.0).collect();
        let mut dealer = Dealer::new(rules);
        dealer.mirrors.take_if(|_| lanes.len() > 1);
        let mut game = Self {
            like_lanes: (like, in_mask((1 << last.width) - 1)),
            rules: rules.clone(),
            dealer,
            pieces: Vec::new(),
            movers: rules.pieces.iter().filter(|_| !rules.moves.is_straight()).map(mover).collect(),
            width,
            area: width * height,
            all: in_mask(whole_row),
            floor: cells(width, whole_row, 0..1),
            left_column: in_mask(1),
            right_column: in_mask(1 << (width - 1)),
            lane_sides: (in_mask(ends << 1 | 1), in_mask(ends)),
            rows_below: (0..(height + 1) * width).map(|bit| (bit / width) as u16).collect(),
            clears_above: rules.top_out.allows_overhang()
                && rules.pieces.iter().any(spans_the_well),
            has_rubble: rules.goal.ends_at_a_clear() && rules.moves.is_straight(),
        };
        let orient = |(piece, index): (&Piece, u32)| {
            let own =
                Vec::from_iter(lanes.iter().copied().filter(|it| it.1.pieces >> index & 1 == 1));
            piece.shape.rotations().into_iter().map(|shape| game.orient(shape, &own)).collect()
        };
        game.pieces = rules.pieces.iter().zip(0..).map(orient).collect();
        game
    }

    /// Each lane comes with its first column.
    fn orient(&self, shape: Shape, lanes: &[(u32, Lane)]) -> Orientation<B> {
        let (width, height) = (self.width, self.rules.height);
        let after_clear = self.rules.top_out.allows_overhang();
        let columns = (width + 1).saturating_sub(shape.width());
        let rows = (height + 1).saturating_sub(shape.height());
        let places =
            |&(x, lane): &(u32, Lane)| x..(x + lane.width + 1).saturating_sub(shape.width());
        let in_a_lane = lanes.iter().flat_map(places).map(|x| 1 << x).sum();
        let lowest = (0..shape.width())
            .filter_map(|x| shape.cells().find(|cell| cell.0 == x && cell.1 < height));
        let lowest: Vec<u32> = lowest.map(|(x, y)| y * width + x).collect();
        let placed = |place: u32| {
            let (x, y) = (place % width, place / width);
            let moved = shape.rows.iter().map(|row| if x < columns { row << x } else { 0 });
            self.well(&std::iter::repeat_n(0, y as usize).chain(moved).collect::<Vec<_>>())
        };
        let sticking_out = if after_clear { rows..height } else { 0..0 };
        Orientation {
            underside: (lowest.chunks(4))
                .map(|group| std::array::from_fn(|at| group[at % group.len()]))
                .collect(),
            inside: cells(width, in_a_lane, 0..rows),
            sticking_out: cells(width, in_a_lane, sticking_out),
            placed: (0..self.area).map(placed).collect(),
            vanishes: after_clear
                && columns > 0
                && shape.rows.iter().all(|row| row.count_ones() == width),
            shape,
        }
    }

    /// The well with these rows, the lowest first. Rows above the top are dropped.
    pub(crate) fn well(&self, rows: &[u16]) -> Well<B> {
        let pack = |mirror: bool| {
            let row = |row: u16| if mirror { row.reverse_bits() >> (16 - self.width) } else { row };
            let within = rows.iter().zip(0..self.rules.height);
            within.fold(B::ZERO, |cells, (&bits, y)| {
                cells | B::from_word(row(bits).into()).up(y * self.width)
            })
        };
        let image = if self.has_rubble { self.shadow_of(pack(true)) } else { pack(true) };
        Well { cells: pack(false), shadow: self.shadow_of(pack(false)), image }
    }

    pub(crate) fn rows(&self, well: Well<B>) -> Vec<u16> {
        (0..self.rules.height)
            .map(|y| (well.cells.down(y * self.width) & self.floor).word(0) as u16)
            .collect()
    }

    pub(crate) fn start(&self) -> Position<B> {
        Position { well: self.well(&self.rules.start), hand: Hand::default() }
    }

    #[inline(always)]
    pub(crate) fn shadow_of(&self, mut cells: B) -> B {
        let mut reach = self.width;
        while reach < self.area {
            (cells, reach) = (cells | cells.down(reach), 2 * reach);
        }
        cells
    }

    #[inline(always)]
    pub(crate) fn stack_height(&self, well: Well<B>) -> u32 {
        self.rows_below[(well.shadow.len() + self.width - 1) as usize].into()
    }

    /// The rightmost bit of each full row: adding one to a row carries that far only if it is full.
    #[inline(always)]
    pub(crate) fn full_rows(&self, cells: B) -> B {
        (cells & !self.right_column).plus(self.left_column) & cells & self.right_column
    }

    /// The rightmost bit of each row that has a covered hole.
    #[inline(always)]
    pub(crate) fn spoiled_rows(&self, well: Well<B>) -> B {
        self.right_column & !self.full_rows(well.cells | !well.shadow)
    }

    /// Equal for two positions only if they have the same value: if they are the same or mirror images,
    /// or, in a game with rubble, differ only in cells that are hidden in spoiled rows.
    #[inline(always)]
    pub(crate) fn key(&self, well: Well<B>, hand: Hand, mirrored_hand: Hand) -> B {
        let (mut seen, mut image) = (well.cells, well.image);
        if self.has_rubble {
            // The key is the shadow, less its covered cells in spoiled rows. Each such row has one, and
            // each column keeps its top, so that tells both the shadow and which rows are spoiled.
            let ends = self.spoiled_rows(well);
            let spoiled = ends | !(!ends).plus(ends.down(self.width - 1));
            let hollowed = |shadow: B| shadow & !(spoiled & shadow.down(self.width));
            (seen, image) = (hollowed(well.shadow), hollowed(well.image));
        }
        let with_hand = |cells: B, hand: Hand| cells | self.dealer.packed(hand, self.area);
        let key = with_hand(seen, hand);
        if self.dealer.mirrors.is_some() { key.min(with_hand(image, mirrored_hand)) } else { key }
    }

    pub(crate) fn has_like_lanes(&self) -> bool {
        self.like_lanes.0.len() > 1
    }

    /// Equal for positions that differ only in the order of their lanes. With straight drops, they have the same value.
    #[inline(always)]
    pub(crate) fn key_in_any_order(&self, well: Well<B>, hand: Hand) -> B {
        let (firsts, lane) = (&self.like_lanes.0, self.like_lanes.1);
        let (mut stacks, mut rest) = ([B::ZERO; 8], well.cells);
        for (stack, &x) in stacks.iter_mut().zip(firsts) {
            (*stack, rest) = (well.cells.down(x) & lane, rest & !lane.up(x));
        }
        // An insertion sort, which for so few is as quick as the library's, and far less code.
        for mut at in 1..firsts.len() {
            while at > 0 && stacks[at] < stacks[at - 1] {
                stacks.swap(at, at - 1);
                at -= 1;
            }
        }
        let hand = self.dealer.packed(hand, self.area);
        stacks.iter().zip(firsts).fold(rest | hand, |key, (stack, &x)| key | stack.up(x))
    }

    #[inline(always)]
    pub(crate) fn key_of(&self, position: Position<B>) -> B {
        self.key(position.well, position.hand, self.dealer.mirrored(position.hand))
    }
}

/// The bits that a game's keys, and the places of its pieces, need.
pub(crate) fn bits_needed(rules: &Rules) -> u32 {
    let above = if rules.moves.is_straight() { 0 } else { rules.width * ROWS_ABOVE };
    rules.width * rules.height + Dealer::new(rules).bits().max(above)
}

/// The cells in these rows, and in the columns of a mask.
fn cells<B: Bits>(width: u32, columns: u32, rows: std::ops::Range<u32>) -> B {
    let row = B::from_word(columns.into());
    rows.fold(B::ZERO, |all, y| all | row.up(y * width))
}
