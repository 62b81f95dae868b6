//! Judges moves by playing them cell by cell, with the figures as the statement draws them.

use gridproof_core::tetris::TopOut;
use gridproof_formats::wording::counted;
use gridproof_judge::{Answer, CheckError};

const WIDTH: usize = 3;
pub(super) const HEIGHT: usize = 4;

pub(super) fn check(
    types: &[u8],
    top_out: TopOut,
    answer: &mut Answer,
) -> Result<String, CheckError> {
    let mut well = PlainWell::default();
    for (&figure, number) in types.iter().zip(1..) {
        let position = answer.number(format_args!("the position of figure {number}, 0 to 2"))?;
        let rotation = answer.number(format_args!("the rotation of figure {number}, 0 to 3"))?;
        well = well.after(figure, (position, rotation), top_out).map_err(|reason| {
            answer.fault(format_args!("figure {number} (type {figure}) {reason}"))
        })?;
        answer.end_line("a position and a rotation")?;
    }
    let moves = counted(types.len() as u64, "move", "moves");
    answer.finish(&moves)?;
    Ok(format!("{moves} without a loss"))
}

/// A position and a rotation.
type Move = (u64, u64);

pub(super) fn read_move(line: &str) -> Option<Move> {
    let numbers: Vec<u64> =
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    <[u64; 2]>::try_from(numbers).ok().map(Into::into)
}

/// The rows that hold a cell, the lowest first: `#` is the stack, and `@` a figure that has just landed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PlainWell(Vec<[u8; WIDTH]>);

impl PlainWell {
    /// The well after a move, or how the move loses.
    pub(super) fn after(&self, figure: u8, chosen: Move, top_out: TopOut) -> Result<Self, String> {
        let Self(mut rows) = self.landed(figure, chosen)?;
        let top = rows.len();
        rows.retain(|row| row.contains(&b'.'));
        if (if top_out == TopOut::AfterClear { rows.len() } else { top }) > HEIGHT {
            return Err(format!(
                "comes to rest in row {top}, above the well, whose rows from the top were {}",
                self.drawn().join(" ")
            ));
        }
        redraw(&mut rows, b'@', b'#');
        Ok(Self(rows))
    }

    /// Each move that doesn't lose, with the well that it leaves.
    pub(super) fn moves(&self, figure: u8, top_out: TopOut) -> impl Iterator<Item = (Move, Self)> {
        let all = (0..4).flat_map(|rotation| (0..3).map(move |position| (position, rotation)));
        all.filter_map(move |chosen| Some((chosen, self.after(figure, chosen, top_out).ok()?)))
    }

    /// The whole well from the top, with the figure if a move was chosen and it can fall there.
    pub(super) fn picture(&self, figure: u8, chosen: Option<Move>) -> Vec<String> {
        let landed = chosen.and_then(|chosen| self.landed(figure, chosen).ok());
        let mut well = landed.unwrap_or_else(|| self.clone());
        well.0.resize(well.0.len().max(HEIGHT), [b'.'; WIDTH]);
        redraw(&mut well.0[HEIGHT..], b'.', b' ');
        well.drawn()
    }

    fn drawn(&self) -> Vec<String> {
        self.0.iter().rev().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    fn landed(&self, figure: u8, (position, rotation): Move) -> Result<Self, String> {
        if position > 2 {
            return Err(format!("has the position {position}, but positions are 0 to 2"));
        }
        if rotation > 3 {
            return Err(format!("has the rotation {rotation}, but rotations are 0 to 3"));
        }
        let picture: &[&str] = match (figure, rotation) {
            (1, 0 | 2) => &["###"],
            (1, _) => &["#", "#", "#"],
            (2, 0 | 2) => &["##"],
            (2, _) => &["#", "#"],
            (_, 0) => &["#.", "##"],
            (_, 1) => &[".#", "##"],
            (_, 2) => &["##", ".#"],
            (_, _) => &["##", "#."],
        };
        let left = position as usize;
        if left + picture[0].len() > WIDTH {
            let place = format!("at position {position} with rotation {rotation}");
            return Err(format!("sticks out of the well {place}"));
        }
        let cells = |bottom: usize| {
            let rows = picture.iter().rev().zip(bottom..);
            rows.flat_map(move |(row, y)| row.match_indices('#').map(move |(x, _)| (left + x, y)))
        };
        let mut rows = self.0.clone();
        let mut bottom = rows.len();
        while bottom > 0
            && !cells(bottom - 1).any(|(x, y)| rows.get(y).is_some_and(|row| row[x] == b'#'))
        {
            bottom -= 1;
        }
        rows.resize(rows.len().max(bottom + picture.len()), [b'.'; WIDTH]);
        cells(bottom).for_each(|(x, y)| rows[y][x] = b'@');
        Ok(Self(rows))
    }
}

fn redraw(rows: &mut [[u8; WIDTH]], old: u8, new: u8) {
    rows.iter_mut().flatten().filter(|cell| **cell == old).for_each(|cell| *cell = new);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tetris::{Figure, MiniPlayer};

    /// The player's state is finite, so this walk proves the strategy for every n.
    #[test]
    fn the_strategy_survives_every_figure_in_every_well_it_reaches() {
        let mut seen = HashSet::new();
        let mut pending = vec![(MiniPlayer::new(), PlainWell::default())];
        while let Some(state) = pending.pop() {
            if !seen.insert(state.clone()) {
                continue;
            }
            for figure in 1..=3 {
                let (mut player, well) = state.clone();
                let chosen = player.play(Figure::from_type(figure.into()).unwrap());
                let chosen = (chosen.position.into(), chosen.rotation.into());
                let next = well.after(figure, chosen, TopOut::BeforeClear);
                pending.push((player, next.unwrap()));
            }
        }
    }
}
