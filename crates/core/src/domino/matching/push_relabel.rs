//! Push-relabel with global relabelling, after Goldberg and Kennedy's double push.
//!
//! Cells of the scarcer bare colour are *bidders*, and the others are *seats*. A seat's label is at
//! most the number of dominoes on the way from it to a bare seat. A bare bidder takes its
//! lowest-labelled seat, raises that label past its second choice, and leaves the seat's old holder
//! bare. Every so often a breadth-first search makes all labels exact. A bidder with only unreachable
//! seats has no augmenting path and never will, so the packing is largest when no other is left.
//!
//! Each colour has its own arrays, numbered so that bidder `b` touches the seats `b + offsets[side]`.

use super::exposed::{Exposed, Report};
use crate::control::Stoppable;
use crate::domino::grid::board::*;
use crate::domino::grid::{Board, is_open, opposite};
use crate::memory;

/// The direction from a bidder to its seat on each side.
const SIDES: [u8; 4] = [NORTH, WEST, EAST, SOUTH];
/// In place of a side: the cell is bare, or out of play.
const NO_SIDE: u8 = 4;
/// Labels step by 4, leaving two bits for a side.
const UNREACHABLE: u32 = !3;
/// So many bidders take many turns together: enough to overlap their cache misses, and few enough that
/// the seats around them stay in the cache.
const BATCH: usize = 32;
const MOST_ROUNDS: usize = 128;

pub(super) fn augment(board: &mut Board, bare: Exposed, report: Report) -> Stoppable<()> {
    let colour = usize::from(bare[1].len() < bare[0].len());
    let mut auction = Auction::new(board, colour, bare);
    while !auction.bare_bidders.is_empty() && !auction.bare_seats.is_empty() {
        report(auction.bare_bidders.len().min(auction.bare_seats.len()))?;
        let reached = auction.relabel();
        // Bids and searches cost about the same, and the total changes little around this balance.
        auction.push(reached / 2 + 1);
    }
    auction.write_back(board, colour);
    Ok(())
}

struct Auction {
    offsets: [usize; 4],
    /// By seat: the side of its holder on which it lies.
    seat_sides: Vec<u8>,
    /// The same by bidder. It is derived when needed, and the search wipes it to mark its visits.
    bidder_sides: Vec<u8>,
    labels: Vec<u32>,
    bare_bidders: Vec<u32>,
    bare_seats: Vec<u32>,
    /// For the sides of a seat's four bidders, as octal digits: how many of them hold a seat, and
    /// where those seats lie. One look-up then does the work of four branches.
    fans: Box<[Fan; FANS]>,
}

const FANS: usize = 8 * 8 * 8 * 8;

#[derive(Clone, Copy, Default)]
struct Fan {
    steps: [u32; 4],
    len: u32,
}

impl Auction {
    fn new(board: &Board, colour: usize, bare: Exposed) -> Self {
        let stride = board.stride;
        let offsets = [0, stride / 2, stride / 2 + 1, stride];
        let len = board.cells.len() / 2 + stride;
        let mut seat_sides = memory::filled(NO_SIDE, len);
        let seats = board.cells[1 - colour..].as_chunks::<2>().0;
        let first_seat = seat_number(1 - colour, colour, stride);
        for (side, &cells) in seat_sides[first_seat..].iter_mut().zip(seats) {
            *side = which_side(|at| u16::from_le_bytes(cells) as u8 == opposite(SIDES[at]));
        }

        let [mut bare_bidders, mut bare_seats] = bare;
        if colour == 1 {
            std::mem::swap(&mut bare_bidders, &mut bare_seats);
        }
        bare_bidders.iter_mut().for_each(|cell| *cell /= 2);
        bare_seats.iter_mut().for_each(|at| *at = seat_number(*at as usize, colour, stride) as u32);
        let (labels, bidder_sides) = (memory::filled(0, len), memory::filled(NO_SIDE, len));
        let fans = fans(offsets);
        Self { offsets, bidder_sides, seat_sides, labels, bare_bidders, bare_seats, fans }
    }

    fn find_bidder_sides(&mut self) {
        let len = self.seat_sides.len() - self.offsets[3];
        let seats = self.offsets.map(|offset| &self.seat_sides[offset..][..len]);
        for (bidder, side) in self.bidder_sides[..len].iter_mut().enumerate() {
            *side = which_side(|at| seats[at][bidder] == at as u8);
        }
    }

    /// Makes every label exact, and returns how many seats can reach a bare one.
    fn relabel(&mut self) -> usize {
        self.labels.fill(UNREACHABLE);
        self.find_bidder_sides();
        let stride = self.offsets[3];
        let (labels, unvisited, fans) =
            (&mut self.labels[..], &mut self.bidder_sides[..], &*self.fans);
        let (mut level, mut next) = (self.bare_seats.clone(), Vec::new());
        let (mut len, mut label, mut reached) = (level.len(), 0, 0);
        while len > 0 {
            if next.len() < 4 * len {
                next.resize(4 * len, 0);
            }
            let mut next_len = 0;
            for &seat in &level[..len] {
                labels[seat as usize] = label;
                let around = &mut unvisited[seat as usize - stride..][..=stride];
                let mut code = 0;
                for at in [0, stride / 2, stride / 2 + 1, stride] {
                    code = code * 8 + usize::from(std::mem::replace(&mut around[at], NO_SIDE));
                }
                let fan = &fans[code % FANS];
                next[next_len..next_len + 4]
                    .copy_from_slice(&fan.steps.map(|step| seat.wrapping_add(step)));
                next_len += fan.len as usize;
            }
            std::mem::swap(&mut level, &mut next);
            (reached, len, label) = (reached + len, next_len, label + 4);
        }
        reached
    }

    /// Lets the bare bidders bid in turn, about `budget` times in all.
    fn push(&mut self, budget: usize) {
        let (mut bidders, mut bids) = (std::mem::take(&mut self.bare_bidders), 0);
        while !bidders.is_empty() && bids < budget {
            let rounds = ((budget - bids) / bidders.len()).clamp(1, MOST_ROUNDS);
            let mut kept = 0;
            for first in (0..bidders.len()).step_by(BATCH) {
                let mut len = BATCH.min(bidders.len() - first);
                for _ in 0..rounds {
                    bids += len;
                    len = self.bid(&mut bidders[first..first + len]);
                }
                bidders.copy_within(first..first + len, kept);
                kept += len;
            }
            bidders.truncate(kept);
        }
        self.bare_bidders = bidders;
        self.bare_seats.retain(|&seat| self.seat_sides[seat as usize] == NO_SIDE);
    }

    /// Lets each bid once. Those whom they unseat take their places; returns how many.
    fn bid(&mut self, bidders: &mut [u32]) -> usize {
        let (offsets, stride) = (self.offsets, self.offsets[3]);
        let (labels, seat_sides) = (&mut self.labels[..], &mut self.seat_sides[..]);
        let mut kept = 0;
        for turn in 0..bidders.len() {
            let bidder = bidders[turn] as usize;
            let around = &labels[bidder..][..=stride];
            let [a, b, c, d] =
                [around[0], around[stride / 2] | 1, around[stride / 2 + 1] | 2, around[stride] | 3];
            let best = a.min(b).min(c.min(d));
            let second = a.min(b).max(c.min(d)).min(a.max(b).min(c.max(d)));
            if best >= UNREACHABLE {
                continue;
            }
            let side = best % 4;
            let seat = bidder + offsets[side as usize];
            labels[seat] = second.saturating_add(4) & !3;
            let old_side = std::mem::replace(&mut seat_sides[seat], side as u8);
            if let Some(offset) = offsets.get(usize::from(old_side)) {
                let unseated = seat - offset;
                for at in [0, stride / 2, stride] {
                    memory::prefetch(labels, unseated + at);
                    memory::prefetch(seat_sides, unseated + at);
                }
                bidders[kept] = unseated as u32;
                kept += 1;
            }
        }
        kept
    }

    fn write_back(mut self, board: &mut Board, colour: usize) {
        self.find_bidder_sides();
        let seat_sides = &self.seat_sides[seat_number(1 - colour, colour, board.stride)..];
        copy_sides(&self.bidder_sides, SIDES, &mut board.cells[colour..]);
        copy_sides(seat_sides, SIDES.map(opposite), &mut board.cells[1 - colour..]);
    }
}

/// The one side that passes the test, if any does. It is a sum, so that loops over it become vector code.
#[inline(always)]
fn which_side(is_it: impl Fn(usize) -> bool) -> u8 {
    NO_SIDE - (0..4).map(|at| u8::from(is_it(at)) * (NO_SIDE - at as u8)).sum::<u8>()
}

/// Sets every other cell, where it is open. Working on pairs lets this become vector code.
fn copy_sides(sides: &[u8], directions: [u8; 4], cells: &mut [u8]) {
    for (pair, &side) in cells.as_chunks_mut().0.iter_mut().zip(sides) {
        let both = u16::from_le_bytes(*pair);
        let laid = BARE
            + (0..4).map(|at| u8::from(side == at as u8) * (directions[at] - BARE)).sum::<u8>();
        *pair =
            if is_open(both as u8) { both & 0xFF00 | u16::from(laid) } else { both }.to_le_bytes();
    }
}

/// A seat has the number of the bidder to its south, and bidder `b` is the cell `2b + colour`.
fn seat_number(cell: usize, colour: usize, stride: usize) -> usize {
    (cell + stride - colour) / 2
}

fn fans(offsets: [usize; 4]) -> Box<[Fan; FANS]> {
    let mut fans = Box::new([Fan::default(); FANS]);
    for (code, fan) in fans.iter_mut().enumerate() {
        for (touching, to_bidder) in offsets.into_iter().enumerate() {
            if let Some(to_seat) = offsets.get(code >> (3 * touching) & 7) {
                fan.steps[fan.len as usize] = to_seat.wrapping_sub(to_bidder) as u32;
                fan.len += 1;
            }
        }
    }
    fans
}
