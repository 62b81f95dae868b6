//! Decides which plan to try next, and which items to delete by it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::document::Document;
use super::layout::{Items, Layout, layouts};
use super::plans::{Plan, plans};
use super::removal::Removal;
use super::shrinker::Shrinker;
use crate::error::Result;
use crate::sorting::sorted_by;

/// The greatest cost of a plan that is tried.
const MOST_EFFORT: usize = 4;
/// A plan that has worked before goes on until the items are in this many chunks.
const MOST_CHUNKS: usize = 1024;

/// The kinds of plan that the oracle has accepted.
pub type Proven = HashSet<u64>;

/// The plans for a text, the most promising first, each with its layout.
pub fn ranked_plans<'a>(
    document: &Document,
    layouts: &'a [Layout],
    proven: &Proven,
) -> Vec<(&'a Layout, Plan)> {
    let mut ranked = Vec::new();
    for layout in layouts {
        for mut plan in plans(document, layout) {
            if proven.contains(&plan.kind(layout)) {
                plan.cost = plan.cost.min(layout.cost / 2);
            }
            ranked.push((layout, plan));
        }
    }
    ranked.retain(|(_, plan)| plan.cost <= MOST_EFFORT);
    sorted_by(ranked, |(layout, plan)| {
        let is_cases = layout.fields.is_empty()
            && layout.runs.len() == 1
            && matches!(layout.runs[0].items, Items::Lines(_));
        (plan.cost, !is_cases, !proven.contains(&plan.kind(layout)), Reverse(plan.length))
    })
}

/// Deletes items until no plan helps. More effort admits costlier plans, and smaller chunks.
pub fn delete_items(shrinker: &mut Shrinker, proven: &mut Proven) -> Result<()> {
    let mut effort = 0;
    while effort <= MOST_EFFORT {
        let (before, mut tried) = (shrinker.size, HashSet::new());
        // After a success, cheap plans may work again, and they should have the first turn.
        while delete_by_one_plan(shrinker, proven, effort, &mut tried)? && effort == 0 {}
        effort = if shrinker.size < before { 0 } else { effort + 1 };
    }
    Ok(())
}

fn delete_by_one_plan(
    shrinker: &mut Shrinker,
    proven: &mut Proven,
    effort: usize,
    tried: &mut HashSet<(u64, Option<usize>)>,
) -> Result<bool> {
    let document = Document::new(&shrinker.best);
    let (layouts, tried_before) = (layouts(&document), tried.clone());
    for (layout, plan) in ranked_plans(&document, &layouts, proven) {
        let (kind, place) = (plan.kind(layout), plan.place(layout));
        if plan.cost > effort || tried_before.contains(&(kind, place)) {
            continue;
        }
        tried.insert((kind, place));
        let is_last_resort = effort == MOST_EFFORT && plan.cost == 0;
        let chunks = if is_last_resort { MOST_CHUNKS } else { 4 << (effort - plan.cost) };
        if delete_chunks(shrinker, Removal { document: &document, layout, plan: &plan }, chunks)? {
            proven.insert(kind);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deletes halves, then quarters, and so on. Sizes are powers of two, which keeps a length even.
fn delete_chunks(
    shrinker: &mut Shrinker,
    removal: Removal,
    mut most_chunks: usize,
) -> Result<bool> {
    let mut kept: Vec<_> = (0..removal.plan.length).collect();
    let named = removal.only_named_items();
    let mut size = (kept.len().next_power_of_two() / 2).max(1);
    while size > 0 && kept.len() <= size * most_chunks {
        let mut end = kept.len();
        loop {
            // An empty list is seldom valid, so it comes last.
            let is_tried =
                |chunk: &Range<usize>| chunk.len() < kept.len() || (size == 1 && most_chunks > 16);
            let chunks = || unlike_chunks(&kept[..end], size, named.as_deref()).filter(is_tried);
            let rest = |chunk: Range<usize>| [&kept[..chunk.start], &kept[chunk.end..]].concat();
            let text = |chunk| removal.keeping(&rest(chunk)).text();
            let adopted = shrinker.adopt_first(&mut chunks().map(text))?;
            let Some(chunk) = adopted.and_then(|index| chunks().nth(index)) else { break };
            end = chunk.start;
            kept.drain(chunk);
            most_chunks = most_chunks.max(8);
        }
        size /= 2;
    }
    Ok(kept.len() < removal.plan.length)
}

/// Chunks of the items, from the last. Of those between the same two named items, one stands for
/// all: a short text may count a million vertices, and a candidate takes time for each.
pub(super) fn unlike_chunks(
    items: &[usize],
    size: usize,
    named: Option<&[usize]>,
) -> impl Iterator<Item = Range<usize>> {
    let gap_of = move |chunk: &Range<usize>| {
        let named = named?;
        let gap = named.partition_point(|&item| item < items[chunk.start]);
        let is_within = named.get(gap).is_none_or(|&next| next > items[chunk.end - 1]);
        is_within.then_some((gap, chunk.len()))
    };
    let chunks =
        (1..=items.len()).rev().step_by(size).map(move |end| end.saturating_sub(size)..end);
    let mut last = None;
    chunks.filter(move |chunk| gap_of(chunk).is_none_or(|gap| last.replace(gap) != Some(gap)))
}
