//! Carries out a plan: deletes items, lowers their count, and repairs the numbers that name them.

use std::collections::{BTreeMap, HashSet, VecDeque};

use super::document::{Document, Edit};
use super::layout::{Cell, Items, Layout, Run};
use super::plans::{Plan, Repair};
use super::sections::{Count, Fit};

#[derive(Clone, Copy)]
pub struct Removal<'a> {
    pub document: &'a Document,
    pub layout: &'a Layout,
    pub plan: &'a Plan,
}

/// For some runs, which items go because of the numbers in them.
type Dropped = BTreeMap<usize, Vec<bool>>;

impl<'a> Removal<'a> {
    /// Keeps only these items, given in order.
    pub fn keeping(self, kept: &[usize]) -> Edit<'a> {
        self.keeping_apart(kept, kept)
    }

    /// Keeps some items of the runs of lines, and as many others of the runs across lines.
    pub fn keeping_apart(self, kept: &[usize], kept_across: &[usize]) -> Edit<'a> {
        let Self { document, layout, plan } = self;
        let mut edit = Edit::new(document);
        let dropped = if kept.is_empty() { Dropped::new() } else { self.renumber(kept, &mut edit) };
        for &index in &plan.runs {
            let run = &layout.runs[index];
            let kept = if matches!(run.items, Items::Lines(_)) { kept } else { kept_across };
            let deleted = dropped.get(&index).cloned().unwrap_or_else(|| deleted_items(run, kept));
            self.delete(run, &deleted, &mut edit);
        }
        self.delete_dropped(&dropped, &mut edit);
        if plan.repair == Repair::Rank {
            self.rank(&mut edit);
        }
        for field in plan.bounded.iter().map(|&field| &layout.fields[field]) {
            edit.numbers[field.cells[0].word] = Some(field.most.min(kept.len() as i64));
        }
        if let Some(count) = plan.count {
            edit.numbers[count] = Some(kept.len() as i64);
        }
        edit
    }

    fn delete(self, run: &Run, deleted: &[bool], edit: &mut Edit) {
        match &run.items {
            Items::Lines(bounds) => {
                for (item, _) in bounds.windows(2).zip(deleted).filter(|(_, deleted)| **deleted) {
                    edit.deleted_lines[item[0]..item[1]].fill(true);
                }
            }
            Items::Words(lines) => {
                for line in lines.clone() {
                    let end = self.document.words_of(line).end;
                    edit.deleted_words[end - run.length..end].copy_from_slice(deleted);
                }
            }
            Items::Letters(words) => {
                for word in words.clone().filter(|&word| self.document.letters(word) == run.length)
                {
                    edit.delete_letters(word, deleted);
                }
            }
        }
    }

    /// Deletes the dropped items of other counts from all the runs of those counts.
    fn delete_dropped(self, dropped: &Dropped, edit: &mut Edit) {
        let mut by_count = BTreeMap::<usize, Vec<bool>>::new();
        for (&index, deleted) in dropped.iter().filter(|(run, _)| !self.plan.runs.contains(run)) {
            match self.layout.runs[index].count {
                Some(Count { word, fit: Fit::Same }) => {
                    let all = by_count.entry(word).or_insert_with(|| deleted.clone());
                    all.iter_mut().zip(deleted).for_each(|(all, deleted)| *all |= deleted);
                }
                _ => self.delete(&self.layout.runs[index], deleted, edit),
            }
        }
        for run in &self.layout.runs {
            if let Some(Count { word, fit: Fit::Same }) = run.count
                && let Some(deleted) = by_count.get(&word)
            {
                self.delete(run, deleted, edit);
                edit.numbers[word] =
                    Some(deleted.iter().filter(|&&deleted| !deleted).count() as i64);
            }
        }
    }

    /// The item that a number names.
    fn named(self, cell: &Cell) -> Option<usize> {
        let item = self.document.number(cell.word)?.checked_sub(self.plan.base)?;
        usize::try_from(item).ok().filter(|&item| item < self.plan.length)
    }

    /// The items that some number names, in order, if no other item shows in the text.
    pub fn only_named_items(self) -> Option<Vec<usize>> {
        let Self { layout, plan, .. } = self;
        plan.runs.is_empty().then(|| {
            let cells = plan.indices.iter().flat_map(|&field| &layout.fields[field].cells);
            let mut items: Vec<_> = cells.filter_map(|cell| self.named(cell)).collect();
            items.sort_unstable();
            items
        })
    }

    fn renumber(self, kept: &[usize], edit: &mut Edit) -> Dropped {
        let Self { layout, plan, .. } = self;
        let mut dropped = Dropped::new();
        if plan.indices.is_empty() {
            return dropped;
        }
        let mut places = vec![None; plan.length];
        kept.iter().enumerate().for_each(|(place, &item)| places[item] = Some(place));
        let mut heirs = places.clone();
        match plan.repair {
            Repair::Contract(a, b) => {
                let ends = self.edges(a, b).map(|(_, _, u, v)| (u, v));
                inherit_along(ends.flat_map(|(u, v)| [(u, v), (v, u)]), kept, &mut heirs);
            }
            Repair::Follow(parents) => {
                let cells = &layout.fields[parents].cells;
                let children = cells.iter().zip(plan.length - cells.len()..);
                let links = children.filter_map(|(cell, child)| Some((self.named(cell)?, child)));
                inherit_along(links, kept, &mut heirs);
            }
            _ => {}
        }
        let mut before = 0;
        let inherit = |item: usize| {
            before = places[item].unwrap_or(before);
            heirs[item].unwrap_or(before)
        };
        let heirs: Vec<_> = (0..plan.length).map(inherit).collect();
        let mut mark = |cell: &Cell, is_dropped: bool| {
            if let Some((run, item)) = cell.owner {
                dropped.entry(run).or_insert_with(|| vec![false; layout.runs[run].length])[item] |=
                    is_dropped;
            }
        };
        for cell in plan.indices.iter().flat_map(|&field| &layout.fields[field].cells) {
            if let Some(item) = self.named(cell) {
                edit.numbers[cell.word] = Some(heirs[item] as i64 + plan.base);
                if plan.repair == Repair::Drop {
                    mark(cell, places[item].is_none());
                }
            }
        }
        if let Repair::Contract(a, b) = plan.repair {
            let is_moved = |u: usize, v: usize| places[u].is_none() || places[v].is_none();
            let ends = |u: usize, v: usize| (heirs[u].min(heirs[v]), heirs[u].max(heirs[v]));
            let unmoved = self.edges(a, b).filter(|&(_, _, u, v)| !is_moved(u, v));
            let mut present: HashSet<_> = unmoved.map(|(_, _, u, v)| ends(u, v)).collect();
            let is_ordered = self.edges(a, b).all(|(_, _, u, v)| u <= v);
            for (from, to, u, v) in self.edges(a, b) {
                let is_dropped =
                    is_moved(u, v) && (heirs[u] == heirs[v] || !present.insert(ends(u, v)));
                mark(from, is_dropped);
                mark(to, is_dropped);
                if is_ordered && heirs[u] > heirs[v] {
                    edit.numbers.swap(from.word, to.word);
                }
            }
        }
        dropped
    }

    /// The cells of each edge, and the items that they name.
    fn edges(self, a: usize, b: usize) -> impl Iterator<Item = (&'a Cell, &'a Cell, usize, usize)> {
        let pairs = self.layout.fields[a].cells.iter().zip(&self.layout.fields[b].cells);
        pairs.filter_map(move |(from, to)| Some((from, to, self.named(from)?, self.named(to)?)))
    }

    fn rank(self, edit: &mut Edit) {
        let Self { document, layout, plan } = self;
        let fields = plan.indices.iter().map(|&field| &layout.fields[field]);
        for field in fields.filter(|field| plan.owns(field)) {
            let words: Vec<_> = field.words().filter(|&word| edit.keeps(word)).collect();
            let mut values = Vec::from_iter(words.iter().flat_map(|&word| document.number(word)));
            values.sort_unstable();
            values.dedup();
            for word in words {
                let rank = values.partition_point(|&value| Some(value) < document.number(word));
                edit.numbers[word] = Some(rank as i64 + plan.base);
            }
        }
    }
}

fn deleted_items(run: &Run, kept: &[usize]) -> Vec<bool> {
    let mut deleted = vec![true; run.length];
    match run.count.map_or(Fit::Same, |count| count.fit) {
        Fit::Same => kept.iter().for_each(|&item| deleted[item] = false),
        // The first item has no entry, as the root has no parent.
        Fit::OneLess => kept.iter().skip(1).for_each(|&item| deleted[item - 1] = false),
        Fit::OneMore => {
            kept.iter().map(|item| item + 1).chain([0]).for_each(|item| deleted[item] = false)
        }
        Fit::Double => kept.iter().for_each(|&item| deleted[2 * item..2 * item + 2].fill(false)),
    }
    deleted
}

/// An item's heir is the kept item that takes over its name. A deleted item gets the heir of the one from
/// which a breadth-first search along the links reaches it.
fn inherit_along(
    links: impl Iterator<Item = (usize, usize)>,
    kept: &[usize],
    heirs: &mut [Option<usize>],
) {
    let mut next = vec![Vec::new(); heirs.len()];
    links.for_each(|(from, to)| next[from].push(to));
    let mut is_reached = vec![false; heirs.len()];
    let mut is_new = |item: usize| !std::mem::replace(&mut is_reached[item], true);
    let mut pending = VecDeque::new();
    for &root in kept {
        pending.extend(is_new(root).then_some(root));
        while let Some(from) = pending.pop_front() {
            for &to in next[from].iter().filter(|&&to| is_new(to)) {
                heirs[to] = heirs[to].or(heirs[from]);
                pending.push_back(to);
            }
        }
    }
}
