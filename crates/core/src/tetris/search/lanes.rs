//! Ways to part a well into lanes, across which the player leaves no piece.

use std::collections::HashMap;
use std::sync::Arc;

use num_integer::gcd;

use super::closed_set::{ClosedSet, PlayerSearch, Status};
use crate::ones::ones;
use crate::tetris::bitboard::{FOR_EVER, Game, Lane, bits_needed};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::{Deal, Piece, Rules};

const WIDEST: u32 = 6;
/// Of each kind.
const MOST_WAYS: usize = 10;
/// A lane's own pieces are first tried alone, in so many rows and for so many moves.
const TRIAL: (u32, usize) = (10, 20_000);

/// Those whose lanes take any piece, the narrowest first.
pub(super) fn open(rules: &Rules) -> Vec<Vec<Lane>> {
    // Where one piece may come for ever, it must be able to fill each lane by itself.
    let fills = |piece: &Piece, width: u32| {
        let shapes = piece.shape.rotations().into_iter().filter(|shape| shape.width() <= width);
        width.is_multiple_of(shapes.flat_map(|shape| shape.rows).map(u16::count_ones).fold(0, gcd))
    };
    let may_last = |widths: &Vec<u32>| match rules.deal {
        Deal::Any => rules
            .pieces
            .iter()
            .all(|it| !fills(it, rules.width) || widths.iter().all(|&own| fills(it, own))),
        Deal::Bag => true,
    };
    let ways = widths(rules.width).into_iter().filter(may_last).take(MOST_WAYS);
    ways.map(|widths| widths.into_iter().map(Lane::open).collect()).collect()
}

/// A bag can be shared out among the lanes, so that they fill about equally fast. One that would lag takes any piece.
pub(super) fn with_own_pieces(rules: &Rules) -> Vec<Vec<Lane>> {
    let count = match rules.deal {
        Deal::Bag if rules.pieces.len() <= 7 => rules.pieces.len() as u32,
        Deal::Bag | Deal::Any => return Vec::new(),
    };
    let cells = |pieces: u64| {
        ones(pieces).map(|at| rules.pieces[at].shape.cells().count() as u32).sum::<u32>()
    };
    let surplus = |lane: &Lane| {
        f64::from(cells(lane.pieces))
            - f64::from(cells((1 << count) - 1) * lane.width) / f64::from(rules.width)
    };
    let (mut lasts, mut ways) = (HashMap::new(), Vec::new());
    for widths in widths(rules.width).into_iter().filter(|widths| widths.len() <= 3) {
        let base = widths.len() as u32;
        for digits in 0..base.pow(count) {
            let own = |lane: u32| {
                (0..count)
                    .filter(|&at| digits / base.pow(at) % base == lane)
                    .map(|at| 1 << at)
                    .sum()
            };
            let lanes = Vec::from_iter(
                widths.iter().zip(0..).map(|(&width, at)| Lane { width, pieces: own(at) }),
            );
            if lanes.windows(2).all(|pair| pair[0].width != pair[1].width || pair[0] < pair[1])
                && lanes.iter().all(|lane| lane.pieces != 0 && surplus(lane).abs() < 2.0)
                && lanes.iter().all(|&it| {
                    *lasts.entry((it.width, it.pieces)).or_insert_with(|| lasts_alone(rules, it))
                })
            {
                let widened =
                    |lane: &Lane| if surplus(lane) < 0.0 { Lane::open(lane.width) } else { *lane };
                ways.push(lanes.iter().map(widened).collect());
            }
        }
    }
    ways.truncate(MOST_WAYS);
    ways
}

fn lasts_alone(rules: &Rules, Lane { width, pieces }: Lane) -> bool {
    let (pieces, (height, steps)) =
        (ones(pieces).map(|at| rules.pieces[at].clone()).collect(), TRIAL);
    let alone = Rules { width, height, pieces, start: vec![0; height as usize], ..rules.clone() };
    bits_needed(&alone) <= u128::BITS && {
        let game = Arc::new(Game::<u128>::new(&alone));
        let mut search =
            ClosedSet::new(game.clone(), game.start(), FOR_EVER, MoveOrdering::CLOSING);
        search.grow(steps, usize::MAX);
        search.status() == Status::Closed
    }
}

/// Each way to add up to the width, with at most one 1. The commonest width comes last, since lanes like the last may change places.
fn widths(total: u32) -> Vec<Vec<u32>> {
    let (mut all, mut pending) = (Vec::new(), vec![Vec::new()]);
    while let Some(mut widths) = pending.pop() {
        let (left, least) =
            (total - widths.iter().sum::<u32>(), widths.last().map_or(1, |&last| last.max(2)));
        pending.extend((least..=left.min(WIDEST)).map(|next| [&widths[..], &[next]].concat()));
        if left == 0 && widths.len() > 1 {
            let copy = widths.clone();
            widths.sort_by_key(|width| copy.iter().filter(|&other| other == width).count());
            all.push(widths);
        }
    }
    // Wide lanes, and lanes of unlike widths, have the most stacks.
    all.sort_by_key(|widths| {
        (
            widths.iter().filter(|&it| Some(it) != widths.last()).count(),
            std::cmp::Reverse(widths.len()),
        )
    });
    all
}
