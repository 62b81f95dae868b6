//! Positions in a plain form, which doesn't depend on the size of the bitboards.

use super::bits::Bits;
use super::dealer::{Dealer, Hand};
use super::game::{Game, Position};
use super::rules::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// A mask for each row of the well, the lowest first.
    pub(super) rows: Vec<u16>,
    pub(super) hand: Hand,
}

impl State {
    pub(super) fn start(rules: &Rules) -> Self {
        Self { rows: rules.start.clone(), hand: Hand::default() }
    }

    pub(super) fn preview(&self, rules: &Rules) -> Vec<usize> {
        Dealer::new(rules).preview(self.hand)
    }
}

impl<B: Bits> Game<B> {
    pub(super) fn position(&self, state: &State) -> Position<B> {
        Position { well: self.well(&state.rows), hand: state.hand }
    }

    pub(super) fn state(&self, position: Position<B>) -> State {
        State { rows: self.rows(position.well), hand: position.hand }
    }
}
