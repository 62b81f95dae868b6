//! For the goal line, a win in a low well is one in every taller well, with the same moves. In a tall well the searches find that far
//! later, since a bad move takes so long to lose. So lower wells take turns with the real one, from the lowest up.

use std::collections::VecDeque;

use super::engine::{Engine, engine};
use crate::tetris::bitboard::State;
use crate::tetris::rules::{Rules, stack_height};
use crate::tetris::search::{Clock, PLAYERS_SHARE, Value};

/// So many lower wells are searched at once, since one that is just too low is slow to lose.
const AT_ONCE: usize = 2;

/// The game's value, the engine that found it, and the rules that it played by.
pub(super) fn solve(
    rules: &Rules,
    memory: usize,
    clock: &Clock,
) -> (Value, Box<dyn Engine>, Rules) {
    let stack = stack_height(&rules.start);
    let heights = (stack + 1..rules.height as usize).filter(|_| rules.goal.ends_at_a_clear());
    let mut lower = heights.map(|height| {
        let lower =
            Rules { height: height as u32, start: rules.start[..height].to_vec(), ..rules.clone() };
        (engine(&lower, memory / 4), lower)
    });
    let (mut real, start) = (engine(rules, memory), State::start(rules));
    let mut open = VecDeque::from_iter(lower.by_ref().take(AT_ONCE));
    while let Some((mut own, played)) = open.pop_front() {
        if let Some(value) = real.turn(&start, PLAYERS_SHARE, clock) {
            return (value, real, rules.clone());
        }
        // Only a win would carry over, so the player gets most of the time.
        match own.turn(&State::start(&played), 1.0 - PLAYERS_SHARE, clock) {
            Some(Value::Won) => return (Value::Won, own, played),
            Some(_) => open.extend(lower.next()),
            None => open.push_back((own, played)),
        }
        // The tables grow only as needed, and the real well's comes first.
        open.retain(|_| real.bytes() < memory / 8);
    }
    (real.value(&start, clock), real, rules.clone())
}
