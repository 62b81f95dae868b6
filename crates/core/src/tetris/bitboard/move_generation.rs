//! Move generation: the player's placements of a piece, on bitboards.
//!
//! The *shadow* is the cells at or below the top of their column. Only it can stop a piece that falls straight. Shifting it by each cell of the piece's underside marks
//! every blocked place at once, and the landing places are the free ones just above those. A piece that slides or
//! turns has more only if some cell is covered: any other place is open to the sky.

use super::bits::Bits;
use super::game::{Game, Orientation, Position, Well};
use crate::clock::count_work;
use crate::ones::ones;
use crate::tetris::rules::Move;

/// A depth that stands for the whole game.
pub(crate) const FOR_EVER: u16 = u16::MAX;

/// What is left of a depth when one more piece has been placed.
#[inline(always)]
pub(crate) fn after_placing(depth: u16) -> u16 {
    if depth == FOR_EVER { depth } else { depth.saturating_sub(1) }
}

/// A place for a piece that doesn't lose at once.
#[derive(Clone, Copy)]
pub(crate) struct Placement<B> {
    pub(crate) well: Well<B>,
    pub(crate) clears: bool,
    pub(crate) rotation: u8,
    /// The bit at the piece's lower left corner.
    pub(crate) place: u16,
}

type Accept<'a, B> = dyn FnMut(Placement<B>) -> bool + 'a;

/// A [`Choice`] on bitboards.
pub(crate) type Answer<B> = Choice<Position<B>>;

/// One way to meet a deal, and the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<P> {
    pub(crate) next: P,
    pub(crate) swaps: bool,
    /// None if the piece is stored, or the preview is still filling.
    pub(crate) landing: Option<Landing>,
}

/// Where a piece is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Landing {
    pub(crate) piece: usize,
    pub(crate) chosen: Move,
    /// The row of its lowest cell.
    pub(crate) bottom: u32,
    pub(crate) clears: bool,
}

impl<P> Choice<P> {
    pub(crate) fn leading_to<Q>(&self, next: Q) -> Choice<Q> {
        Choice { next, swaps: self.swaps, landing: self.landing }
    }

    /// The pieces still to be placed after it, of `depth` before.
    pub(crate) fn leaves(&self, depth: u16) -> u16 {
        if self.landing.is_some() { after_placing(depth) } else { depth }
    }

    pub(crate) fn clears(&self) -> bool {
        self.landing.is_some_and(|landing| landing.clears)
    }
}

impl<B: Bits> Game<B> {
    /// Lists the ways to meet a deal, in a proof's order: without a swap first, then by rotation, column and row.
    pub(crate) fn list_answers(
        &self,
        position: Position<B>,
        piece: usize,
        answers: &mut Vec<Answer<B>>,
    ) {
        answers.clear();
        self.each_answer(position, piece, |answer| answers.push(answer));
        answers.sort_unstable_by_key(|answer| {
            let order = |at: Landing| (at.chosen.rotation, at.chosen.position, at.bottom);
            (answer.swaps, answer.landing.map(order))
        });
    }

    pub(crate) fn answers(&self, position: Position<B>, piece: usize) -> Vec<Answer<B>> {
        let mut answers = Vec::new();
        self.list_answers(position, piece, &mut answers);
        answers
    }

    /// Visits the ways to meet a deal, in any order.
    #[inline(always)]
    pub(crate) fn each_answer(
        &self,
        position: Position<B>,
        piece: usize,
        mut visit: impl FnMut(Answer<B>),
    ) {
        for ((hand, played), swaps) in self.dealer.plays(position.hand, piece).zip([false, true]) {
            let Some(piece) = played else {
                visit(Answer { next: Position { hand, ..position }, swaps, landing: None });
                continue;
            };
            self.any_placement(position.well, piece, |placement| {
                let Placement { well, clears, rotation, place } = placement;
                let bottom = u32::from(self.rows_below[usize::from(place)]);
                let chosen =
                    Move { position: (u32::from(place) - bottom * self.width) as u8, rotation };
                let landing = Some(Landing { piece, chosen, bottom, clears });
                visit(Answer { next: Position { well, hand }, swaps, landing });
                false
            });
        }
    }

    #[inline(always)]
    fn landings(&self, orientation: &Orientation<B>, shadow: B) -> B {
        let mut blocked = B::ZERO;
        for &[a, b, c, d] in &orientation.underside {
            blocked = blocked | shadow.down(a) | shadow.down(b) | shadow.down(c) | shadow.down(d);
        }
        !blocked & (blocked.up(self.width) | self.floor)
    }

    /// All of a piece's resting places, by rotation, if they can be more than its straight drops.
    #[inline(always)]
    fn places_by_moving(&self, well: Well<B>, piece: usize) -> Option<[B; 4]> {
        let mover = self.movers.get(piece).filter(|_| well.cells != well.shadow)?;
        Some(mover.resting_places(well.cells, [self.all; 4]))
    }

    /// How many of a piece's straight drops end within the well before any row vanishes.
    #[inline(always)]
    pub(crate) fn room_for(&self, well: Well<B>, piece: usize) -> u32 {
        let mut room = 0;
        for orientation in &self.pieces[piece] {
            room += (self.landings(orientation, well.shadow) & orientation.inside).count();
        }
        room
    }

    /// Whether one of the pieces in a mask has no move.
    #[inline(always)]
    pub(crate) fn is_stuck(&self, well: Well<B>, pieces: u64) -> bool {
        'pieces: for piece in ones(pieces) {
            for orientation in &self.pieces[piece] {
                if (self.landings(orientation, well.shadow) & orientation.inside).any() {
                    continue 'pieces;
                }
            }
            let may_fit = self.rules.top_out.allows_overhang() || !self.movers.is_empty();
            if !may_fit || !self.any_placement(well, piece, |_| true) {
                return true;
            }
        }
        false
    }

    /// Offers the piece's moves to `accept` until it takes one.
    #[inline(always)]
    pub(crate) fn any_placement(
        &self,
        well: Well<B>,
        piece: usize,
        mut accept: impl FnMut(Placement<B>) -> bool,
    ) -> bool {
        if B::IS_WIDE {
            self.offer_wide(well, piece, &mut accept)
        } else {
            self.offer(well, piece, accept)
        }
    }

    /// One copy for all callers.
    #[inline(never)]
    fn offer_wide(&self, well: Well<B>, piece: usize, accept: &mut Accept<B>) -> bool {
        self.offer(well, piece, accept)
    }

    #[inline(always)]
    fn offer(
        &self,
        well: Well<B>,
        piece: usize,
        mut accept: impl FnMut(Placement<B>) -> bool,
    ) -> bool {
        let moved = self.places_by_moving(well, piece);
        let effort = if moved.is_some() { 8 } else { 4 };
        count_work(effort * self.pieces[piece].len() * self.width as usize * size_of::<B>());
        for (orientation, rotation) in self.pieces[piece].iter().zip(0..) {
            let mut places = match &moved {
                Some(places) => places[usize::from(rotation)],
                None => self.landings(orientation, well.shadow),
            } & (orientation.inside | orientation.sticking_out);
            // A piece of full rows vanishes on top of the stack, and leaves the well as it was. That place may lie
            // beyond the last bit, so the bit of the stack's highest cell stands for it.
            let mut on_the_stack = u32::MAX;
            if orientation.vanishes {
                on_the_stack = well.shadow.len().saturating_sub(1);
                places = places & B::from_word(1).up(on_the_stack).plus(!B::ZERO)
                    | B::from_word(1).up(on_the_stack);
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
                if place == on_the_stack {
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
                let clears = full.any() || !is_inside || orientation.vanishes;
                if accept(Placement { well: next, clears, rotation, place: place as u16 }) {
                    return true;
                }
            }
        }
        false
    }

    /// Removes the full rows. In a game with rubble, that ends the game, and spoils `image`.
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
