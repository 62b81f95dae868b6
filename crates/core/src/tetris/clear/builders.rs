//! Which queues can build which solutions, and what players ask of that.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chance::members;
use super::cuts::Cut;
use super::error::ClearError;
use super::queues::Queues;
use super::set_cover::{self, Minimal};
use super::setting::Setting;
use super::solutions::Solution;
use crate::control::Control;
use crate::tetris::rules::LETTERS;

/// The queues that can build each of a list of solutions. A solution is known by its place in that list.
#[derive(Clone, Debug)]
pub struct Builders {
    queues: Arc<Queues>,
    sets: Vec<Vec<u64>>,
    /// How many of each piece each solution uses.
    used: Vec<[u8; 7]>,
}

impl Builders {
    pub(super) fn new(
        setting: &Setting,
        queues: Arc<Queues>,
        solutions: &[Solution],
    ) -> Result<Self, ClearError> {
        let words = queues.node(queues.root).words;
        if solutions.len().saturating_mul(8 * words + 64) > setting.memory / 4 {
            return Err(ClearError::Memory);
        }
        let sets = setting.control.map(solutions.len() > 64, solutions, |solution| {
            setting.builders(&Vec::from_iter(
                solution.parts().map(|(piece, cells)| Cut::new(piece, cells)),
            ))
        })?;
        let used = |solution: &Solution| {
            LETTERS.map(|letter| {
                solution.parts().filter(|part| LETTERS[usize::from(part.0)] == letter).count() as u8
            })
        };
        Ok(Self { queues, sets, used: solutions.iter().map(used).collect() })
    }

    /// Each queue, with the solutions that it can build.
    pub fn by_queue(&self) -> impl Iterator<Item = (String, Vec<usize>)> {
        members(&self.queues, self.queues.all()).map(|(queue, word, bit)| {
            let builds = |&index: &usize| self.sets[index][word] >> bit & 1 == 1;
            (queue, (0..self.sets.len()).filter(builds).collect())
        })
    }

    /// For each piece, the queues with some solution that leaves it unused.
    pub fn saves(&self) -> [(char, u64); 7] {
        let mut by_pieces = BTreeMap::new();
        for (set, used) in self.sets.iter().zip(&self.used) {
            let all = by_pieces.entry(used).or_insert_with(|| vec![0; set.len()]);
            all.iter_mut().zip(set).for_each(|(all, own)| *all |= own);
        }
        let mut saves = LETTERS.map(|letter| (letter, 0));
        for (queue, word, bit) in members(&self.queues, self.queues.all()) {
            for (piece, (letter, count)) in saves.iter_mut().enumerate() {
                let has = queue.matches(*letter).count() as u8;
                let leaves_one = |(used, set): (&&[u8; 7], &Vec<u64>)| {
                    used[piece] < has && set[word] >> bit & 1 == 1
                };
                *count += u64::from(by_pieces.iter().any(leaves_one));
            }
        }
        saves
    }

    /// A smallest set of solutions that serves every queue that any serves. That is a hard problem, so if it is stopped, it gives the best so far.
    pub fn minimal(&self, control: &Control) -> Minimal {
        set_cover::least(&self.sets, control)
    }
}
