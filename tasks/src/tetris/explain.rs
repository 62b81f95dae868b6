//! Shows a lost game as wells, and marks the move that left the safe set.

use std::collections::{HashMap, HashSet};

use gridproof_core::tetris::TopOut;
use gridproof_formats::draw::wells_in_bands;
use gridproof_judge::Explanation;

use super::check::{HEIGHT, PlainWell, read_move};

/// Of a longer game, only the end is shown.
const MOST_WELLS: usize = 24;

pub(super) fn explain(top_out: TopOut, types: &[u8], output: &str) -> Explanation {
    let safe = safe_wells(top_out);
    let (mut well, mut shown, mut blunder, mut expected) =
        (PlainWell::default(), Vec::new(), None, None);
    let mut lines = output.lines();
    for (&figure, number) in types.iter().zip(1..) {
        let chosen = lines.next().and_then(read_move);
        let next = chosen.and_then(|chosen| well.after(figure, chosen, top_out).ok());
        let is_blunder = blunder.is_none()
            && chosen.is_some()
            && !next.as_ref().is_some_and(|next| safe.contains(next));
        if is_blunder {
            let good = well.moves(figure, top_out).find(|(_, next)| safe.contains(next));
            blunder =
                good.map(|((position, rotation), _)| (number, format!("{position} {rotation}")));
        }
        let caption = format!("{}{number}: type {figure}", if is_blunder { "*" } else { "" });
        shown.push((caption, well.picture(figure, chosen)));
        let Some(next) = next else {
            expected = blunder.as_ref().filter(|_| is_blunder).map(|blunder| blunder.1.clone());
            break;
        };
        well = next;
    }
    let wells = wells_in_bands(&shown[shown.len().saturating_sub(MOST_WELLS)..], HEIGHT, 96);
    let mut picture = format!("The game, move by move; @ is the new figure:\n{wells}");
    if let Some((number, good)) = blunder {
        picture += &format!(
            "\n* Move {number} left the safe set: the wells from which any figures can be survived. \"{good}\" stays in it.\n"
        );
    }
    Explanation { expected, picture }
}

/// Each well that play can reach, with the wells that each figure can make of it.
fn reachable_wells(top_out: TopOut) -> HashMap<PlainWell, [Vec<PlainWell>; 3]> {
    let mut moves = HashMap::new();
    let mut pending = vec![PlainWell::default()];
    while let Some(well) = pending.pop() {
        moves.entry(well).or_insert_with_key(|well: &PlainWell| {
            let by_figure = [1, 2, 3].map(|figure| {
                well.moves(figure, top_out).map(|(_, next)| next).collect::<Vec<_>>()
            });
            pending.extend(by_figure.iter().flatten().cloned());
            by_figure
        });
    }
    moves
}

fn safe_wells(top_out: TopOut) -> HashSet<PlainWell> {
    let moves = reachable_wells(top_out);
    let mut safe: HashSet<_> = moves.keys().cloned().collect();
    loop {
        let has_way_on = |well: &&PlainWell| {
            moves[*well].iter().all(|options| options.iter().any(|next| safe.contains(next)))
        };
        let kept: HashSet<_> = safe.iter().filter(has_way_on).cloned().collect();
        if kept.len() == safe.len() {
            return safe;
        }
        safe = kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_play_reaches_the_known_number_of_wells() {
        assert_eq!(reachable_wells(TopOut::BeforeClear).len(), 683);
    }

    #[test]
    fn the_safe_sets_have_their_known_sizes() {
        assert_eq!(
            [TopOut::BeforeClear, TopOut::AfterClear].map(|top_out| safe_wells(top_out).len()),
            [245, 833]
        );
    }
}
