//! The adversary's search: depth-limited minimax on the question "can it stop one of the next so many pieces?".
//!
//! A position is lost if some piece *kills*: every placement of it leads to a position that is lost with one piece less.
//! The search is exhaustive. Move ordering, the transposition table and the other threads change only how soon it ends.
//! Threads all start at the root. Each marks the deep positions that it is working on, and puts off
//! those that another has marked until it has nothing else to do (Weill's ABDADA).
//!
//! The hot path is inlined, closures too, so that all of it is compiled for the processor that `first_fatal_piece` picks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use multiversion::multiversion;

use super::transposition_table::{Bounds, TranspositionTable};
use crate::clock::Moment;
use crate::ones::ones;
use crate::tetris::bitboard::{
    Bits, FOR_EVER, Game, Hand, Placement, Position, Well, after_placing,
};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::MOST_PIECES;

/// Threads share the work of positions at least this deep.
const SHARED_DEPTH: u16 = 5;
/// From this depth on, it pays to rank pieces by the wells that they leave, not only by their room.
const CAREFUL_DEPTH: u16 = 5;
/// The rank of a piece with no placement.
const WORST_PENALTY: u32 = 1 << 16;
const MARKS: usize = 1 << 12;

/// What the threads of one search have in common.
pub(crate) struct Team {
    /// Hashes of the positions being worked on.
    marks: Vec<AtomicU64>,
    pub(crate) finished: AtomicBool,
}

impl Team {
    pub(crate) fn new() -> Self {
        Self { marks: (0..MARKS).map(|_| 0.into()).collect(), finished: false.into() }
    }
}

/// The search was cut off, and its answer is unknown.
pub(crate) struct Paused;

/// One thread's search.
pub(crate) struct Minimax<'a, B> {
    pub(crate) game: &'a Game<B>,
    pub(crate) table: &'a TranspositionTable<B>,
    pub(crate) ordering: MoveOrdering,
    pub(crate) team: Option<&'a Team>,
    /// It pauses at this time, or when it has added `most_entries` keys to the table.
    pub(crate) end: Moment,
    pub(crate) most_entries: u64,
    pub(crate) new_entries: u64,
    /// The open placements of every position on the current path.
    pub(crate) children: Vec<Child<B>>,
    pub(crate) visits: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Child<B> {
    well: Well<B>,
    key: B,
    penalty: u32,
    /// Which of the deal's two hands it has.
    swapped: bool,
}

impl<B: Bits> Minimax<'_, B> {
    fn must_pause(&self) -> bool {
        self.team.is_some_and(|team| team.finished.load(Relaxed))
            || self.new_entries > self.most_entries
            || Moment::now() >= self.end
    }

    /// Whether the adversary can stop one of the next `depth` pieces. For the goal line the depth is
    /// [`FOR_EVER`], and the answer is whether the adversary wins.
    pub(crate) fn dies(&mut self, position: Position<B>, depth: u16) -> Result<bool, Paused> {
        self.children.clear();
        self.look_up(position, depth)
    }

    fn look_up(&mut self, position: Position<B>, depth: u16) -> Result<bool, Paused> {
        let key = self.game.key_of(position);
        let known = self.table.get(key).dies_within(depth);
        known.map_or_else(|| self.expand(position, key, depth), Ok)
    }

    #[inline(always)]
    fn expand(&mut self, position: Position<B>, key: B, depth: u16) -> Result<bool, Paused> {
        let dies = first_fatal_piece(self, position, depth)?.is_some();
        self.new_entries += u64::from(self.table.put(key, Bounds::proving(dies, depth)));
        Ok(dies)
    }

    /// The first piece, in an order that depends on the position alone, with which the adversary does that.
    pub(crate) fn fatal_piece(
        &mut self,
        position: Position<B>,
        depth: u16,
    ) -> Result<Option<usize>, Paused> {
        self.children.clear();
        first_fatal_piece(self, position, depth)
    }

    /// The pieces that may be dealt, each as `rank << 8 | piece`, the likeliest to kill first.
    #[inline(always)]
    fn rank_pieces<'r>(
        &self,
        position: Position<B>,
        depth: u16,
        ranks: &'r mut [u32; MOST_PIECES],
    ) -> &'r mut [u32] {
        let (game, mut len) = (self.game, 0);
        let choices = game.dealer.choices(position.hand);
        for piece in ones(choices) {
            let rank = if choices.is_power_of_two() {
                0
            } else if depth < CAREFUL_DEPTH {
                game.room_for(position.well, piece)
            } else {
                let (mut least, mut count) = (WORST_PENALTY, 0);
                game.any_placement(
                    position.well,
                    piece,
                    #[inline(always)]
                    |placement| {
                        let wins = depth == FOR_EVER && placement.clears;
                        let penalty =
                            if wins { 0 } else { self.ordering.penalty(game, placement.well) };
                        (least, count) = (least.min(penalty), count + 1);
                        false
                    },
                );
                WORST_PENALTY - least + count * self.ordering.placement
            };
            ranks[len] = rank << 8 | piece as u32;
            len += 1;
        }
        ranks[..len].sort_unstable();
        &mut ranks[..len]
    }

    /// Whether dealing this piece kills. `None` if another thread seems to be finding out, and the
    /// caller is `impatient`.
    #[inline(always)]
    fn kills(
        &mut self,
        position: Position<B>,
        piece: usize,
        depth: u16,
        impatient: bool,
    ) -> Result<Option<bool>, Paused> {
        let game = self.game;
        if game.rules.hold {
            return kills_despite_hold(self, position, piece, depth, impatient);
        }
        let (hand, played) = game.dealer.deal(position.hand, piece);
        let Some(played) = played else {
            return self.look_up(Position { hand, ..position }, depth).map(Some);
        };
        if depth <= 2 {
            let next_pieces = if depth == 1 { 0 } else { game.dealer.playable(hand) };
            return Ok(Some(!leaves_room(game, position.well, played, next_pieces)));
        }
        if depth == 3 {
            return Ok(Some(!game.any_placement(
                position.well,
                played,
                #[inline(always)]
                |placement| !dies_within_two(game, Position { well: placement.well, hand }),
            )));
        }

        let first = self.children.len();
        let verdict = if self.add_children(position.well, played, hand, false, depth) {
            Ok(Some(false))
        } else {
            self.all_die(first, [hand; 2], after_placing(depth), impatient)
        };
        self.children.truncate(first);
        verdict
    }

    /// Adds a child for each of a piece's moves, unless one reaches the goal line: then it returns true.
    #[inline(always)]
    fn add_children(
        &mut self,
        well: Well<B>,
        piece: usize,
        hand: Hand,
        swapped: bool,
        depth: u16,
    ) -> bool {
        let (game, table) = (self.game, self.table);
        let mirrored_hand = game.dealer.mirrored(hand);
        game.any_placement(
            well,
            piece,
            #[inline(always)]
            |Placement { well, clears, .. }| {
                if depth == FOR_EVER && clears {
                    return true;
                }
                let key = game.key(well, hand, mirrored_hand);
                table.prefetch(key);
                let penalty = self.ordering.penalty(game, well);
                self.children.push(Child { well, key, penalty, swapped });
                false
            },
        )
    }

    /// Whether the player dies after each of the children from `first` on.
    #[inline(always)]
    fn all_die(
        &mut self,
        first: usize,
        hands: [Hand; 2],
        depth: u16,
        impatient: bool,
    ) -> Result<Option<bool>, Paused> {
        let (all, mut end) = (self.children.len(), first);
        for index in first..all {
            let child = self.children[index];
            match self.table.get(child.key).dies_within(depth) {
                Some(false) => return Ok(Some(false)),
                Some(true) => {}
                None => (self.children[end], end) = (child, end + 1),
            }
        }
        self.children.truncate(end);
        self.children[first..].sort_unstable_by_key(|child| child.penalty);

        let mut index = first;
        while let Some(&child) = self.children.get(index) {
            index += 1;
            let hash = child.key.mixed();
            let team = self.team.filter(|_| depth >= SHARED_DEPTH);
            let mark = team.map(|team| &team.marks[hash as usize % MARKS]);
            if index <= end && mark.is_some_and(|mark| mark.load(Relaxed) == hash) {
                // With no placement refuted yet, this piece may well fail; another is the better use of time.
                if impatient && index == first + 1 && end == all {
                    return Ok(None);
                }
                self.children.push(child);
                continue;
            }
            let dies = match self.table.get(child.key).dies_within(depth) {
                Some(dies) => dies,
                None => {
                    mark.inspect(|mark| mark.store(hash, Relaxed));
                    let next =
                        Position { well: child.well, hand: hands[usize::from(child.swapped)] };
                    let dies = self.expand(next, child.key, depth);
                    mark.inspect(|mark| mark.store(0, Relaxed));
                    dies?
                }
            };
            if !dies {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }
}

#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
fn first_fatal_piece<B: Bits>(
    minimax: &mut Minimax<B>,
    position: Position<B>,
    depth: u16,
) -> Result<Option<usize>, Paused> {
    minimax.visits += 1;
    if minimax.visits.is_multiple_of(256) && minimax.must_pause() {
        return Err(Paused);
    }
    let mut ranks = [0; MOST_PIECES];
    let ranks = minimax.rank_pieces(position, depth, &mut ranks);
    let (mut len, mut impatient) = (ranks.len(), ranks.len() > 1);
    while len > 0 {
        let mut put_off = 0;
        for index in 0..len {
            let piece = ranks[index] as u8 as usize;
            match minimax.kills(position, piece, depth, impatient)? {
                Some(true) => return Ok(Some(piece)),
                Some(false) => {}
                None => (ranks[put_off], put_off) = (ranks[index], put_off + 1),
            }
        }
        (len, impatient) = (put_off, false);
    }
    Ok(None)
}

/// [`Minimax::kills`] with hold. It is kept apart, so that games without hold don't pay for it.
#[multiversion(targets("x86_64+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
fn kills_despite_hold<B: Bits>(
    minimax: &mut Minimax<B>,
    position: Position<B>,
    piece: usize,
    depth: u16,
    impatient: bool,
) -> Result<Option<bool>, Paused> {
    let (game, first) = (minimax.game, minimax.children.len());
    let (mut hands, mut lasts) = ([position.hand; 2], false);
    for ((hand, played), swapped) in game.dealer.plays(position.hand, piece).zip([false, true]) {
        hands[usize::from(swapped)] = hand;
        lasts = match (played, hand.held()) {
            (None, _) => !minimax.look_up(Position { hand, ..position }, depth)?,
            (Some(played), _) if depth == 1 => !game.is_stuck(position.well, 1 << played),
            (Some(played), Some(held)) if depth == 2 => {
                game.any_placement(position.well, played, |placement| {
                    !game.is_stuck(placement.well, 1 << held)
                        || !game.is_stuck(placement.well, game.dealer.playable(hand))
                })
            }
            (Some(played), _) => minimax.add_children(position.well, played, hand, swapped, depth),
        };
        if lasts {
            break;
        }
    }
    let verdict = if lasts {
        Ok(Some(false))
    } else {
        minimax.all_die(first, hands, after_placing(depth), impatient)
    };
    minimax.children.truncate(first);
    verdict
}

/// So near the end, trying every move is cheaper than one look at the table.
#[inline(always)]
fn dies_within_two<B: Bits>(game: &Game<B>, position: Position<B>) -> bool {
    for piece in ones(game.dealer.choices(position.hand)) {
        if let (hand, Some(played)) = game.dealer.deal(position.hand, piece)
            && !leaves_room(game, position.well, played, game.dealer.playable(hand))
        {
            return true;
        }
    }
    false
}

/// Whether the piece has a placement after which each of the `next` ones, a mask, has one too.
#[inline(always)]
fn leaves_room<B: Bits>(game: &Game<B>, well: Well<B>, piece: usize, next: u64) -> bool {
    game.any_placement(
        well,
        piece,
        #[inline(always)]
        |placement| !game.is_stuck(placement.well, next),
    )
}
