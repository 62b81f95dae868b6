//! Plays one side's strategy against everything that the other side can do, a deal at a time.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use foldhash::SharedSeed;
use foldhash::fast::SeedableRandomState;

use super::game::Game;
use super::hand::Hand;
use super::key::{Key, Layout};
use super::moves::{Moves, Reachability};
use super::well::Well;
use crate::claim::Error;
use crate::stop::Stop;
use crate::wording::{counted, require};

const ENDS_EARLY: &str = "the choices end before the game does";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Adversary,
    Player,
}

/// A side and its choices. With a fatal piece, the adversary must stop that one at the latest, and the
/// player must place all before it.
type Strategy<'a> = (Side, &'a str, Option<u64>);

/// Checks that the strategy wins, and returns the number of positions.
pub(super) fn check(game: &Game, strategy: Strategy, stop: &Stop) -> Result<usize, Error> {
    match Layout::new(game).words {
        1 => walk::<1>(game, strategy, stop),
        2 => walk::<2>(game, strategy, stop),
        3 | 4 => walk::<4>(game, strategy, stop),
        _ => walk::<11>(game, strategy, stop),
    }
}

fn walk<const N: usize>(game: &Game, strategy: Strategy, stop: &Stop) -> Result<usize, Error> {
    let (side, digits, fatal) = strategy;
    let name = if side == Side::Player { "player" } else { "adversary" };
    let wrong = |reason: String| Error::Wrong(format!("the {name}'s strategy: {reason}"));
    // A proof's author can't choose the hash. Where the system has no random numbers, it still changes with every digit.
    let secret = RandomState::new().hash_one(digits);
    let hash = || SeedableRandomState::with_seed(secret, SharedSeed::global_random());
    let layout = Layout::new(game);
    assert!(layout.words <= N);
    let mut well = game.start.clone();
    if game.has_rubble() {
        well.spoil_rows_with_holes();
    }
    let mut step = Step::<N> {
        game,
        side,
        digits: digits.bytes(),
        is_last: false,
        reachability: Reachability::default(),
        after: well.clone(),
        found: Found { game, layout: &layout, keys: Vec::new() },
    };
    if !(side == Side::Player && fatal == Some(1)) {
        step.found.add(&well, &Hand::default());
    }
    let mut seen = HashSet::with_hasher(hash());
    seen.extend(step.found.keys.iter().map(|keys| keys.1));
    let mut level: Vec<_> = step.found.keys.drain(..).map(|keys| keys.0).collect();
    let (mut deals, mut positions) = (0, 0);
    while !level.is_empty() {
        positions += level.len();
        if side == Side::Adversary && fatal.is_some() {
            // A position that comes again later has fewer pieces left to be lost in.
            seen = HashSet::with_hasher(hash());
            seen.try_reserve(level.len()).map_err(|_| Error::OutOfMemory)?;
        }
        for key in std::mem::take(&mut level) {
            if stop.after(64 * game.pieces.len()) {
                return Err(Error::Stopped);
            }
            let hand = layout.unpack(key, &mut well);
            let placed = deals - hand.waiting();
            step.is_last = fatal == Some(placed + if side == Side::Player { 2 } else { 1 });
            step.deal(&well, hand)
                .map_err(|reason| wrong(format!("deal {}, well {well}: {reason}", deals + 1)))?;
            let found = &mut step.found.keys;
            (seen.try_reserve(found.len()).and(level.try_reserve(found.len())))
                .map_err(|_| Error::OutOfMemory)?;
            level.extend(found.drain(..).filter(|keys| seen.insert(keys.1)).map(|keys| keys.0));
            // Each position leads to a choice of its own, so a short proof can't cause long work.
            if level.len() > step.digits.len() {
                return Err(wrong(ENDS_EARLY.to_owned()));
            }
        }
        deals += 1;
    }
    if step.digits.len() > 0 {
        let left = counted(step.digits.len(), "choice is", "choices are");
        return Err(wrong(format!("{left} left when the game is over")));
    }
    Ok(positions)
}

/// The successors of one position.
struct Found<'a, const N: usize> {
    game: &'a Game,
    layout: &'a Layout,
    /// Each one's own key, and the key that it shares with its mirror image.
    keys: Vec<(Key<N>, Key<N>)>,
}

impl<const N: usize> Found<'_, N> {
    #[inline]
    fn add(&mut self, well: &Well, hand: &Hand) {
        let key = self.layout.pack(well.rows.iter().copied(), hand);
        let image = self.game.mirrors.as_ref().map_or(key, |mirrors| {
            let rows = well.rows.iter().map(|&row| well.mirrored_row(row));
            self.layout.pack(rows, &hand.mirrored(mirrors))
        });
        self.keys.push((key, key.min(image)));
    }
}

/// Goes from a position to its successors, less those where the side has done its job.
struct Step<'a, const N: usize> {
    game: &'a Game,
    side: Side,
    digits: std::str::Bytes<'a>,
    /// The next placement is the one that the adversary must stop, or the last that the player must make.
    is_last: bool,
    reachability: Reachability,
    after: Well,
    found: Found<'a, N>,
}

impl<const N: usize> Step<'_, N> {
    fn choice(&mut self) -> Result<usize, String> {
        Ok(usize::from(match self.digits.next().ok_or(ENDS_EARLY)? {
            digit @ b'0'..=b'9' => digit - b'0',
            digit @ b'A'..=b'Z' => digit - b'A' + 10,
            digit @ b'a'..=b'z' => digit - b'a' + 36,
            b'-' => 62,
            b'_' => 63,
            _ => return Err("a choice is not a digit of the format".to_owned()),
        }))
    }

    fn deal(&mut self, well: &Well, hand: Hand) -> Result<(), String> {
        let game = self.game;
        if self.side == Side::Adversary {
            let piece = self.choice()?;
            require!(hand.can_deal(game, piece), "piece {piece} can't be dealt");
            return self.play(well, hand.dealt(game, piece));
        }
        let mut pieces = (0..game.pieces.len()).filter(|&piece| hand.can_deal(game, piece));
        pieces.try_for_each(|piece| self.play(well, hand.dealt(game, piece)))
    }

    fn play(&mut self, well: &Well, (hand, in_play): (Hand, Option<u8>)) -> Result<(), String> {
        let Some(in_play) = in_play else {
            self.found.add(well, &hand);
            return Ok(());
        };
        let swaps: &[bool] = match self.side {
            _ if !hand.can_swap(self.game) => &[false],
            Side::Adversary => &[false, true],
            Side::Player => match self.choice()? {
                0 => &[false],
                1 => &[true],
                other => return Err(format!("found {other}, expected 0 to keep or 1 to swap")),
            },
        };
        for &swaps in swaps {
            match (hand.played(in_play, swaps), self.side) {
                ((hand, None), _) => self.found.add(well, &hand),
                ((hand, Some(piece)), Side::Adversary) => {
                    self.try_all(well, &hand, piece.into())?
                }
                ((hand, Some(piece)), Side::Player) => self.follow(well, &hand, piece.into())?,
            }
        }
        Ok(())
    }

    /// Makes every placement that fits.
    fn try_all(&mut self, well: &Well, hand: &Hand, piece: usize) -> Result<(), String> {
        let game = self.game;
        for &place in self.reachability.places(well, &game.pieces[piece], game.moves) {
            let Some(clears) = game.place(well, piece, place, &mut self.after) else { continue };
            let shown = || shown(piece, place.0, place.1, Some(place.2));
            require!(!self.is_last, "the player survives the fatal piece: {} fits", shown());
            require!(!(game.goal_line && clears), "{} clears a row", shown());
            self.found.add(&self.after, hand);
        }
        Ok(())
    }

    /// Makes the placement that the proof names.
    fn follow(&mut self, well: &Well, hand: &Hand, piece: usize) -> Result<(), String> {
        let (game, code) = (self.game, self.choice()?);
        let (rotation, x) = (code / 16 % game.pieces[piece].rotations.len(), code % 16);
        let y = match game.moves {
            Moves::Drop => None,
            Moves::Slide | Moves::Srs => Some(64 * self.choice()? + self.choice()?),
        };
        let shown = || shown(piece, code / 16, x, y);
        let mut places = self.reachability.places(well, &game.pieces[piece], game.moves).iter();
        let place = places
            .find(|place| (place.0, place.1) == (rotation, x) && y.is_none_or(|y| y == place.2))
            .ok_or_else(|| format!("{} is no resting place that can be reached", shown()))?;
        let clears = game
            .place(well, piece, *place, &mut self.after)
            .ok_or_else(|| format!("{} doesn't fit", shown()))?;
        if !(self.is_last || game.goal_line && clears) {
            self.found.add(&self.after, hand);
        }
        Ok(())
    }
}

fn shown(piece: usize, rotation: usize, x: usize, y: Option<usize>) -> String {
    let row = y.map_or(String::new(), |y| format!(", row {y}"));
    format!("piece {piece} with rotation {rotation} at column {x}{row}")
}
