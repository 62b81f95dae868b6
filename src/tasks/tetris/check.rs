//! Judges moves by playing them cell by cell, with the figures as the statement draws them.

use crate::counted;
use crate::tasks::{Answer, CheckError};

const WIDTH: usize = 3;
const HEIGHT: usize = 4;

pub(super) fn check(types: &[u8], answer: &mut Answer) -> Result<String, CheckError> {
    let mut well = PlainWell::default();
    for (&figure, number) in types.iter().zip(1..) {
        let position = answer.number(format_args!("the position of figure {number}, 0 to 2"))?;
        let rotation = answer.number(format_args!("the rotation of figure {number}, 0 to 3"))?;
        well.play(figure, position, rotation).map_err(|reason| {
            answer.fault(format_args!("figure {number} (type {figure}) {reason}"))
        })?;
        answer.end_line("a position and a rotation")?;
    }
    let moves = counted(types.len() as u64, "move", "moves");
    answer.finish(&moves)?;
    Ok(format!("{moves} without a loss"))
}

/// The rows that hold a cell, the lowest first.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct PlainWell(Vec<[bool; WIDTH]>);

impl PlainWell {
    /// Makes a move, or says how it loses.
    fn play(&mut self, figure: u8, position: u64, rotation: u64) -> Result<(), String> {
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
            return Err(format!(
                "sticks out of the well at position {position} with rotation {rotation}"
            ));
        }
        let cells = |bottom: usize| {
            let rows = picture.iter().rev().zip(bottom..);
            rows.flat_map(move |(row, y)| row.match_indices('#').map(move |(x, _)| (left + x, y)))
        };
        let mut bottom = self.0.len();
        while bottom > 0 && !cells(bottom - 1).any(|(x, y)| self.0.get(y).is_some_and(|row| row[x]))
        {
            bottom -= 1;
        }
        let top = bottom + picture.len();
        if top > HEIGHT {
            let rows: Vec<String> = self
                .0
                .iter()
                .rev()
                .map(|row| row.iter().map(|&full| if full { '#' } else { '.' }).collect())
                .collect();
            return Err(format!(
                "comes to rest in row {top}, above the well, whose rows from the top were {}",
                rows.join(" ")
            ));
        }
        self.0.resize(top.max(self.0.len()), [false; WIDTH]);
        cells(bottom).for_each(|(x, y)| self.0[y][x] = true);
        self.0.retain(|row| row.contains(&false));
        Ok(())
    }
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
                let (mut player, mut well) = state.clone();
                let chosen = player.play(Figure::from_type(figure.into()).unwrap());
                assert_eq!(
                    well.play(figure, chosen.position.into(), chosen.rotation.into()),
                    Ok(())
                );
                pending.push((player, well));
            }
        }
    }

    #[test]
    fn plain_play_reaches_the_known_number_of_wells() {
        let mut seen = HashSet::new();
        let mut pending = vec![PlainWell::default()];
        while let Some(well) = pending.pop() {
            if seen.insert(well.clone()) {
                pending.extend((0..36).filter_map(|code| {
                    let mut next = well.clone();
                    next.play(code as u8 / 12 + 1, code / 4 % 3, code % 4).ok().map(|()| next)
                }));
            }
        }
        assert_eq!(seen.len(), 683);
    }
}
