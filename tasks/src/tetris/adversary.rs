//! Looks for a short loss by learning how the solution plays.
//!
//! The adversary notes the solution's move for each well and figure that it meets, and steers each game
//! towards a pair that it has not yet seen. If the solution's moves depend on the well alone, that
//! covers all its play, and the shortest loss is a shortest path in the notes. Other solutions may
//! contradict the notes, so every loss is replayed before it counts, and then shortened by trial.

use std::collections::{HashMap, HashSet, VecDeque};

use gridproof_core::tetris::TopOut;
use gridproof_judge::{Probe, Result};

use super::check::{PlainWell, read_move};
use super::generate::MOST_FIGURES;
use super::input::Input;
use crate::search::{bisect, first_failing};

/// Each game ends in a loss, with nothing new in reach, or after 1000 figures.
const MOST_GAMES: usize = 40;
/// Every sequence up to this length is tried.
const EXHAUSTIVE_LEN: usize = 4;

/// For a well and a figure, the well that the solution made of them; `None` if it lost.
type Notes = HashMap<(PlainWell, u8), Option<PlainWell>>;

/// The shortest sequence found on which the solution fails, if it is shorter than `to_beat`.
pub(super) fn attack(
    top_out: TopOut,
    to_beat: usize,
    probe: &mut dyn Probe,
) -> Result<Option<Input>> {
    let mut notes = Notes::new();
    let mut shortest: Option<Input> = None;
    for _ in 0..MOST_GAMES {
        let (played, lost) = explore(top_out, &mut notes, probe)?;
        let by_notes = route(&notes, &PlainWell::default(), |seen| seen == Some(&None));
        let mut suspects: Vec<Vec<u8>> = by_notes.into_iter().collect();
        if lost {
            // A solution may play its last figures differently, so the game is also tried at its announced length.
            let mut padded = played.clone();
            padded.resize(MOST_FIGURES, played[0]);
            suspects.extend([played, padded]);
        }
        let to_beat = shortest.as_ref().map_or(to_beat, |input| input.0.len());
        let suspects = suspects.into_iter().filter(|types| types.len() < to_beat).map(Input);
        shortest = first_failing(probe, suspects)?.or(shortest);

        // Nothing unseen is near enough to the start to give a shorter loss.
        let to_beat = shortest.as_ref().map_or(to_beat, |input| input.0.len());
        let unseen = route(&notes, &PlainWell::default(), |seen| seen.is_none());
        if unseen.is_none_or(|unseen| unseen.len() >= to_beat) {
            break;
        }
    }
    Ok(shortest)
}

/// Plays one game, and returns its figures and whether the last one was fatal.
fn explore(top_out: TopOut, notes: &mut Notes, probe: &mut dyn Probe) -> Result<(Vec<u8>, bool)> {
    let (mut played, mut well, mut lost) = (Vec::new(), PlainWell::default(), true);
    probe.interact(&mut |answer| {
        if let (Some(line), Some(&figure)) = (answer, played.last()) {
            let next = read_move(line).and_then(|chosen| well.after(figure, chosen, top_out).ok());
            notes.insert((well.clone(), figure), next.clone());
            well = next?;
        }
        let route = route(notes, &well, |seen| seen.is_none());
        let Some(route) = route.filter(|_| played.len() < MOST_FIGURES) else {
            lost = false;
            return None;
        };
        played.push(route[0]);
        let opening = if answer.is_none() { format!("{MOST_FIGURES}\n") } else { String::new() };
        Some(format!("{opening}{}\n", route[0]))
    })?;
    // Silence or a crash counts as a loss too.
    if let Some(&figure) = played.last().filter(|_| lost) {
        notes.insert((well, figure), None);
    }
    let lost = lost && !played.is_empty();
    Ok((played, lost))
}

/// The fewest figures that lead, by the notes, from a well through a move whose note is wanted.
fn route(
    notes: &Notes,
    from: &PlainWell,
    is_wanted: impl Fn(Option<&Option<PlainWell>>) -> bool,
) -> Option<Vec<u8>> {
    let (mut seen, mut pending) = (HashSet::from([from]), VecDeque::from([(from, Vec::new())]));
    while let Some((well, figures)) = pending.pop_front() {
        for figure in 1..=3 {
            let note = notes.get(&(well.clone(), figure));
            let longer = || [&figures[..], &[figure]].concat();
            if is_wanted(note) {
                return Some(longer());
            }
            if let Some(Some(next)) = note
                && seen.insert(next)
            {
                pending.push_back((next, longer()));
            }
        }
    }
    None
}

pub(super) fn shrink(top_out: TopOut, mut least: Vec<u8>, probe: &mut dyn Probe) -> Result<()> {
    let prefix = |len: u32| vec![Input(least[..len as usize].to_vec())];
    least = bisect(probe, (0, least.len() as u32), prefix)?.map_or(least, |found| found.0);
    least = attack(top_out, least.len(), probe)?.map_or(least, |found| found.0);

    let sequences = |len: u32| {
        (0..3u32.pow(len)).map(move |code| {
            (0..len).rev().map(|place| (code / 3u32.pow(place) % 3) as u8 + 1).collect()
        })
    };
    let earlier = (1..=EXHAUSTIVE_LEN as u32)
        .flat_map(sequences)
        .take_while(|types: &Vec<u8>| (types.len(), types) < (least.len(), &least));
    if first_failing(probe, earlier.map(Input))?.is_some() || least.len() <= EXHAUSTIVE_LEN + 1 {
        return Ok(());
    }
    // Cuts out ever shorter stretches, and at last tries a single type.
    let mut stretch = least.len() / 2;
    while stretch > 0 {
        let cuts = (0..=least.len() - stretch)
            .step_by(stretch.div_ceil(4))
            .map(|at| Input([&least[..at], &least[at + stretch..]].concat()));
        match first_failing(probe, cuts)? {
            Some(shorter) => least = shorter.0,
            None => stretch = if stretch > 8 { stretch / 2 } else { stretch - 1 },
        }
        stretch = stretch.min(least.len() - 1);
    }
    first_failing(probe, (1..=3).map(|figure| Input(vec![figure; least.len()]))).map(drop)
}
