//! The ways to delete items under a layout, each with a cost that says how unlikely it is.

use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;

use super::document::Document;
use super::layout::{Field, Items, Layout, Role};
use super::sections::Fit;
use super::shrinker::fingerprint;

/// The greatest number that is taken to count things with no items of their own, as vertices.
const MOST_VERTICES: usize = 2_000_000;
/// How many counts of a layout get plans.
const MOST_COUNTS: usize = 60;

/// What becomes of a number that names a deleted item.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Repair {
    /// It names the item before, as the end of a range should.
    Clamp,
    /// The record that holds it is deleted too.
    Drop,
    /// These two fields are the ends of edges. It names a neighbour, and loops and doubles go.
    Contract(usize, usize),
    /// This field holds the parent of each item. It names the nearest ancestor.
    Follow(usize),
    /// The values left in the deleted runs are replaced by their ranks, as a permutation needs.
    Rank,
}

#[derive(Clone)]
pub struct Plan {
    /// The word that counts the items.
    pub count: Option<usize>,
    pub length: usize,
    /// The runs that lose items.
    pub runs: Vec<usize>,
    /// The fields that name items.
    pub indices: Vec<usize>,
    /// The number of the first item.
    pub base: i64,
    pub repair: Repair,
    /// Scalars that may not exceed the count.
    pub bounded: Vec<usize>,
    pub cost: usize,
}

impl Plan {
    /// A hash of the plan's shape, by which the same plan is known in a smaller text.
    pub fn kind(&self, layout: &Layout) -> u64 {
        let runs = self.runs.iter().map(|&run| &layout.runs[run]);
        let runs = runs.map(|run| (discriminant(&run.items), run.count.map(|count| count.fit)));
        let roles = self.indices.iter().map(|&field| layout.fields[field].role);
        let (runs, roles): (Vec<_>, Vec<_>) = (runs.collect(), roles.collect());
        let count = self.count.map(|word| word.min(4));
        fingerprint((count, runs, roles, self.base, discriminant(&self.repair), self.bounded.len()))
    }

    /// Where in the text its items are.
    pub fn place(&self, layout: &Layout) -> Option<usize> {
        self.count.or(self.runs.first().map(|&run| match &layout.runs[run].items {
            Items::Lines(bounds) => bounds[0],
            Items::Words(range) | Items::Letters(range) => range.start,
        }))
    }

    /// Whether the field stands in one of the runs that lose items.
    pub fn owns(&self, field: &Field) -> bool {
        field.run().is_some_and(|run| self.runs.contains(&run))
    }
}

pub fn plans(document: &Document, layout: &Layout) -> Vec<Plan> {
    let of = |count, length, runs, cost: usize| {
        let (indices, bounded, cost) = (Vec::new(), Vec::new(), layout.cost + cost);
        let (base, repair) = (1, Repair::Clamp);
        let plain = Plan { count, length, runs, indices, base, repair, bounded, cost };
        variants(document, layout, plain)
    };
    let (mut plans, mut counted) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (index, run) in layout.runs.iter().enumerate() {
        match run.count {
            Some(count) => counted.entry(count.word).or_default().push(index),
            None => plans.extend(of(None, run.length, vec![index], run.cost)),
        }
    }
    for field in &layout.fields {
        if field.role == Role::Scalar && (2..=MOST_VERTICES as i64).contains(&field.most) {
            counted.entry(field.cells[0].word).or_default();
        }
    }
    for (word, runs) in counted.into_iter().take(MOST_COUNTS) {
        let starts_line =
            document.lines.binary_search_by_key(&word, |line| line.words.start).is_ok();
        let cost = runs.first().map_or(usize::from(!starts_line) * 2, |&run| layout.runs[run].cost);
        let length = document.count(word).unwrap_or(0);
        plans.extend(of(Some(word), length, runs, cost));
    }
    plans.retain(|plan| plan.length > 0 && !(plan.runs.is_empty() && plan.indices.is_empty()));
    plans
}

/// The plan with each likely choice of indices and of their repair.
fn variants(document: &Document, layout: &Layout, plain: Plan) -> Vec<Plan> {
    let (mut variants, mut has_indices) = (Vec::new(), false);
    for base in [1, 0] {
        let plan = Plan { base, ..plain.clone() };
        for (indices, cost) in index_choices(layout, &plan) {
            has_indices |= cost == 0;
            let has_zero = indices.iter().any(|&field| layout.fields[field].least == 0);
            let cost =
                cost + if base == 1 { usize::from(has_zero) } else { usize::from(!has_zero) * 2 };
            let plan = Plan { indices, cost: plan.cost + cost, ..plan.clone() };
            for (repair, cost) in repairs(document, layout, &plan) {
                variants.push(Plan { repair, cost: plan.cost + cost, ..plan.clone() });
            }
        }
    }
    if !plain.runs.is_empty() {
        variants.insert(0, Plan { cost: plain.cost + usize::from(has_indices), ..plain });
    }
    variants.into_iter().flat_map(|plan| with_scalars(layout, plan)).collect()
}

/// Sets of fields that might name the items.
fn index_choices(layout: &Layout, plan: &Plan) -> Vec<(Vec<usize>, usize)> {
    let end = plan.length as i64 + plan.base;
    let whole = Field::is_whole;
    let spread = |field: &Field| 2 * field.most >= end || field.cells.len() < 4;
    let column = |field: &Field| match field.role {
        Role::Column(column) | Role::ColumnOfType(column) => Some(column),
        _ => None,
    };
    let typed_runs: Vec<_> =
        layout.fields.iter().filter(|field| !whole(field)).map(Field::run).collect();
    let typed = |field: &Field| !whole(field) || !typed_runs.contains(&field.run());
    type Test<'a> = &'a dyn Fn(&Field) -> bool;
    let choices: [(Test, usize); 10] = [
        (&|field| whole(field) && spread(field), 0),
        (&|field| typed(field) && spread(field), 0),
        (&|field| whole(field) && column(field).is_some_and(|column| column < 2), 1),
        (&|field| whole(field) && !plan.owns(field), 1),
        (&|field| typed(field) && !plan.owns(field), 1),
        (&whole, 1),
        (&|field| typed(field) && column(field).is_some_and(|column| column < 2), 2),
        (&|field| whole(field) && plan.owns(field), 2),
        (&|field| whole(field) && column(field).is_some_and(|column| column % 2 == 0), 2),
        (&|field| whole(field) && column(field).is_some_and(|column| column % 2 == 1), 2),
    ];
    let mut found: Vec<(Vec<usize>, usize)> = Vec::new();
    let in_range = |&index: &usize| {
        let field = &layout.fields[index];
        // Values below the base, as -1, stand for no item.
        field.role != Role::Scalar
            && field.least >= -1
            && (plan.base..end).contains(&field.most)
            && plan.count.is_none_or(|count| count < field.cells[0].word)
    };
    let in_range: Vec<_> = (0..layout.fields.len()).filter(in_range).collect();
    let alone = in_range.iter().take(4).map(|&field| (vec![field], 3));
    let chosen = choices.map(|(test, cost)| {
        (in_range.iter().copied().filter(|&field| test(&layout.fields[field])).collect(), cost)
    });
    for (indices, cost) in chosen.into_iter().chain(alone) {
        if !indices.is_empty() && found.iter().all(|(other, _)| *other != indices) {
            found.push((indices, cost));
        }
    }
    found
}

fn repairs(document: &Document, layout: &Layout, plan: &Plan) -> Vec<(Repair, usize)> {
    let field = |index: usize| &layout.fields[index];
    let count = |index| field(index).run().and_then(|run| layout.runs[run].count);
    let is_one_each =
        |index| plan.owns(field(index)) && count(index).is_none_or(|count| count.fit == Fit::Same);
    let is_permutation = |index: usize| {
        let values = field(index).cells.iter().map(|cell| document.number(cell.word));
        is_one_each(index) && values.collect::<HashSet<_>>().len() == plan.length
    };
    let pairs = plan.indices.windows(2).map(|pair| (pair[0], pair[1])).filter(|&(a, b)| {
        count(a) == count(b)
            && field(a).cells.len() == field(b).cells.len()
            && field(a).run().is_some()
    });
    let edges = pairs.min_by_key(|&(a, _)| is_one_each(a));
    let own = || plan.indices.iter().copied().filter(|&index| plan.owns(field(index)));
    let has_permutation = own().any(is_permutation);
    let mut repairs = Vec::new();
    let mut is_graph = false;
    if let Some((a, b)) = edges {
        let is_tree = plan.owns(field(a)) && !is_one_each(a);
        let mut ends = field(a).words().zip(field(b).words());
        let is_ordered = ends.all(|(a, b)| document.number(a) <= document.number(b));
        is_graph = is_tree || plan.runs.is_empty() || !(is_ordered || is_one_each(a));
        repairs.push((Repair::Contract(a, b), if is_graph { 0 } else { 2 }));
    }
    if own().any(is_one_each) {
        repairs.push((Repair::Rank, usize::from(!has_permutation)));
    }
    if let Some(parents) = own().find(|&index| field(index).cells.len() <= plan.length) {
        let cost = usize::from(has_permutation) + usize::from(edges.is_some());
        repairs.push((Repair::Follow(parents), cost));
    }
    if has_permutation || own().count() < plan.indices.len() {
        repairs.push((Repair::Drop, 1 + usize::from(has_permutation)));
    }
    repairs.push((Repair::Clamp, usize::from(is_graph) * 2 + usize::from(own().count() > 0)));
    repairs
}

/// The plan with each likely treatment of the numbers in headers: a bound, an index, or neither.
fn with_scalars(layout: &Layout, plan: Plan) -> Vec<Plan> {
    let is_in_range = |&index: &usize| {
        let field = &layout.fields[index];
        field.role == Role::Scalar
            && Some(field.cells[0].word) != plan.count
            && (plan.base + 1..=plan.length as i64).contains(&field.most)
            && (field.most > 1 || plan.count < Some(field.cells[0].word))
    };
    let scalars: Vec<_> = (0..layout.fields.len()).filter(is_in_range).take(6).collect();
    if scalars.is_empty() {
        return vec![plan];
    }
    let as_indices = |scalars: &[usize], cost| Plan {
        indices: [&plan.indices, scalars].concat(),
        cost: plan.cost + cost,
        ..plan.clone()
    };
    let has_indices = usize::from(!plan.indices.is_empty());
    let mut plans = vec![
        Plan { bounded: scalars.clone(), cost: plan.cost + has_indices, ..plan.clone() },
        as_indices(&scalars, 1 - has_indices),
        as_indices(&[], 1),
    ];
    if has_indices == 0 {
        plans.push(Plan { base: 0, ..as_indices(&scalars, 2) });
    }
    if scalars.len() > 1 {
        plans.extend(scalars.chunks(1).map(|one| as_indices(one, 2)));
    }
    if scalars.len() > 2 {
        plans.extend(scalars.windows(2).map(|two| as_indices(two, 2)));
    }
    plans.retain(|plan| !plan.runs.is_empty() || has_indices == 1);
    plans
}
