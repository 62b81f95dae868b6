//! Solves a small game by listing all its positions, and writes proofs as docs/proofs.md says.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::{Value, json};

use super::naive::{Cells, Rules, mapped, rotations, tight};

const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const WON: u64 = u64::MAX;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Position {
    well: Cells,
    gone: BTreeSet<usize>,
    queue: Vec<usize>,
    held: Option<usize>,
    locked: bool,
}

/// What the player can do after a deal.
struct Reply {
    digits: Vec<usize>,
    places: bool,
    /// `None` if it clears the row that is the goal.
    next: Option<usize>,
}

pub(super) struct Solution {
    rules: Rules,
    positions: Vec<Position>,
    /// By position: each piece that can be dealt, and the replies.
    deals: Vec<Vec<(usize, Vec<Reply>)>>,
    /// By position: how many pieces the player can place, or `WON`.
    values: Vec<u64>,
}

impl Solution {
    /// `None` if the game has too many positions.
    pub(super) fn new(rules: &Rules, most: usize) -> Option<Self> {
        let start = Position { well: rules.start.clone(), ..Position::default() };
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let (mut positions, mut deals) = (vec![start], Vec::new());
        let mut placements = HashMap::new();
        while let Some(position) = positions.get(deals.len()).cloned() {
            if positions.len() > most {
                return None;
            }
            let mut number = |next: Position| {
                *numbers.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            let pieces = (0..rules.pieces.len()).filter(|piece| !position.gone.contains(piece));
            let mut options = Vec::new();
            for piece in pieces {
                let mut replies = Vec::new();
                for (digits, next, placed) in turns(rules, &position, piece) {
                    let Some(placed) = placed else {
                        replies.push(Reply { digits, places: false, next: Some(number(next)) });
                        continue;
                    };
                    let known = placements.entry((next.well.clone(), placed));
                    for (code, well) in known.or_insert_with(|| wells(rules, &next.well, placed)) {
                        let next =
                            well.clone().map(|well| number(Position { well, ..next.clone() }));
                        replies.push(Reply {
                            digits: [&digits, &code[..]].concat(),
                            places: true,
                            next,
                        });
                    }
                }
                options.push((piece, replies));
            }
            deals.push(options);
        }
        // A position counts as won until its successors show otherwise.
        let values = vec![WON; positions.len()];
        let mut solution = Self { rules: rules.clone(), positions, deals, values };
        loop {
            let value = |deals: &Vec<(usize, Vec<Reply>)>| {
                deals.iter().map(|deal| solution.best(&deal.1)).min().unwrap()
            };
            let values: Vec<_> = solution.deals.iter().map(value).collect();
            if values == solution.values {
                return Some(solution);
            }
            solution.values = values;
        }
    }

    fn value(&self, reply: &Reply) -> u64 {
        reply.next.map_or(WON, |next| self.values[next]).saturating_add(reply.places.into())
    }

    fn best(&self, replies: &[Reply]) -> u64 {
        replies.iter().map(|reply| self.value(reply)).max().unwrap_or(0)
    }

    pub(super) fn player_wins(&self) -> bool {
        self.values[0] == WON
    }

    pub(super) fn loses_on(&self) -> Option<u64> {
        (!self.player_wins() && !self.rules.goal_line).then(|| self.values[0] + 1)
    }

    pub(super) fn true_proof(&self) -> Value {
        self.proof(self.player_wins(), self.loses_on())
    }

    /// Each side's best try at a claim, true or not.
    pub(super) fn proof(&self, player_wins: bool, loses_on: Option<u64>) -> Value {
        let keys = json!({
            "loses_on": loses_on,
            "mirrors": self.mirrors(),
            "adversary": (!player_wins).then(|| self.walk(false, loses_on)),
            "player": (player_wins || loses_on.is_some()).then(|| self.walk(true, loses_on)),
        });
        self.rules.proof(if player_wins { "player" } else { "adversary" }, keys)
    }

    fn walk(&self, is_player: bool, fatal: Option<u64>) -> String {
        let end = fatal.map_or(WON, |fatal| fatal.saturating_sub(is_player.into()));
        let (mut digits, mut seen, mut found) = (Vec::new(), HashSet::new(), vec![(0, 0)]);
        let mirrors = self.mirrors();
        while !found.is_empty() {
            if !is_player && fatal.is_some() {
                seen.clear();
            }
            for (number, placed) in std::mem::take(&mut found) {
                let position = &self.positions[number];
                let image = mirrors.as_ref().map(|mirrors| self.mirrored(position, mirrors));
                let is_met = image.is_some_and(|image| seen.contains(&self.as_rubble(&image)));
                if placed == end || is_met || !seen.insert(self.as_rubble(position)) {
                    continue;
                }
                let deals = self.deals[number].iter();
                let replies: Vec<_> = if is_player {
                    let best = deals.filter_map(|deal| deal.1.iter().max_by_key(|r| self.value(r)));
                    best.inspect(|reply| digits.extend(&reply.digits)).collect()
                } else {
                    let (piece, replies) = deals.min_by_key(|deal| self.best(&deal.1)).unwrap();
                    digits.push(*piece);
                    replies.iter().collect()
                };
                let entered = |reply: &Reply| Some((reply.next?, placed + u64::from(reply.places)));
                found.extend(replies.into_iter().filter_map(entered));
            }
        }
        digits.into_iter().map(|digit: usize| char::from(DIGITS[digit])).collect()
    }

    fn mirrors(&self) -> Option<Vec<usize>> {
        let pieces = &self.rules.pieces;
        let image = |piece: &Cells| {
            let image = tight(&mapped(piece, |x, y| (-x, y)));
            pieces.iter().position(|other| rotations(other).contains(&image))
        };
        pieces.iter().map(image).collect::<Option<_>>().filter(|_| self.rules.moves != "srs")
    }

    fn mirrored(&self, position: &Position, mirrors: &[usize]) -> Position {
        Position {
            well: mapped(&position.well, |x, y| (self.rules.width - 1 - x, y)),
            gone: position.gone.iter().map(|&piece| mirrors[piece]).collect(),
            queue: position.queue.iter().map(|&piece| mirrors[piece]).collect(),
            held: position.held.map(|piece| mirrors[piece]),
            locked: position.locked,
        }
    }

    /// The position with its holes filled, and the rows that had any.
    fn as_rubble(&self, position: &Position) -> (Position, BTreeSet<i32>) {
        let mut well = position.well.clone();
        if self.rules.goal_line && self.rules.moves == "drop" {
            well.extend(position.well.iter().flat_map(|&(x, top)| (0..top).map(move |y| (x, y))));
        }
        let spoiled = well.difference(&position.well).map(|hole| hole.1).collect();
        (Position { well, ..position.clone() }, spoiled)
    }
}

/// After a deal, each use of the hold: its digits, the position, and the piece that must be placed.
fn turns(
    rules: &Rules,
    from: &Position,
    piece: usize,
) -> Vec<(Vec<usize>, Position, Option<usize>)> {
    let mut dealt = from.clone();
    dealt.gone.insert(piece);
    if !rules.bag || dealt.gone.len() == rules.pieces.len() {
        dealt.gone.clear();
    }
    dealt.queue.push(piece);
    if dealt.queue.len() <= rules.preview {
        return vec![(vec![], dealt, None)];
    }
    let in_play = Some(dealt.queue.remove(0));
    if !rules.hold || dealt.locked {
        return vec![(vec![], Position { locked: false, ..dealt }, in_play)];
    }
    let swapped = Position { held: in_play, locked: from.held.is_none(), ..dealt.clone() };
    vec![(vec![0], dealt, in_play), (vec![1], swapped, from.held)]
}

/// Each placement that fits: its digits, and the well unless the goal is reached.
fn wells(rules: &Rules, well: &Cells, piece: usize) -> Vec<(Vec<usize>, Option<Cells>)> {
    let piece = &rules.pieces[piece];
    let made = |(rotation, x, y): (usize, i32, i32)| {
        let (well, clears) = rules.place(well, piece, (rotation, x, y))?;
        let mut digits = vec![16 * rotation + x as usize, y as usize / 64, y as usize % 64];
        digits.truncate(if rules.moves == "drop" { 1 } else { 3 });
        Some((digits, Some(well).filter(|_| !(rules.goal_line && clears))))
    };
    rules.places(well, piece).into_iter().filter_map(made).collect()
}
