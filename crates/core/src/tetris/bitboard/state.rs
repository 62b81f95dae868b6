//! Positions in a plain form, which doesn't depend on the size of the bitboards.

use super::bits::Bits;
use super::dealer::{Dealer, Hand};
use super::game::{Game, Position};
use crate::tetris::rules::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// A mask for each row of the well, the lowest first.
    pub(crate) rows: Vec<u16>,
    pub(crate) hand: Hand,
}

impl State {
    pub(crate) fn start(rules: &Rules) -> Self {
        Self { rows: rules.start.clone(), hand: Hand::default() }
    }

    pub(crate) fn preview(&self, rules: &Rules) -> Vec<usize> {
        Dealer::new(rules).preview(self.hand)
    }
}

impl<B: Bits> Game<B> {
    pub(crate) fn position(&self, state: &State) -> Position<B> {
        Position { well: self.well(&state.rows), hand: state.hand }
    }

    pub(crate) fn state(&self, position: Position<B>) -> State {
        State { rows: self.rows(position.well), hand: position.hand }
    }
}
