//! A least set cover, by branch and bound.
//!
//! Give each element a *price*. A set's *slack* is 1 less its elements' prices. No cover has fewer sets than the sum of all prices
//! and all negative slacks, whatever the prices are (the Lagrangian bound). Subgradient steps raise that sum.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::queues::count;
use crate::control::{Control, Stoppable};
use crate::ones::ones;

/// Far above the rounding errors of a bound.
const TOLERANCE: f64 = 1e-6;

/// A set of solutions that serves every queue that can clear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimal {
    /// Each one's place in the list, and the queues that it adds to those before it. The one that adds most comes next.
    pub solutions: Vec<(usize, u64)>,
    /// No set has fewer. It is the number of solutions, unless the search was stopped.
    pub at_least: usize,
}

/// An element that is still to be covered.
#[derive(Clone)]
struct Row {
    /// Those that have it and may still be taken, ascending.
    sets: Vec<u32>,
    price: f64,
}

struct Search<'a> {
    control: &'a Control,
    sets: usize,
    chosen: Vec<u32>,
    best: Vec<u32>,
    at_least: usize,
}

/// The sets are rows of bits.
pub(super) fn least(sets: &[Vec<u64>], control: &Control) -> Minimal {
    let first = in_order(sets, (0..sets.len() as u32).collect());
    let best = Vec::from_iter(first.iter().map(|it| it.0 as u32));
    let at_least = best.len().min(1);
    let mut search = Search { control, sets: sets.len(), chosen: Vec::new(), best, at_least };
    if rows(sets, control).and_then(|rows| search.cover(rows, true)).is_ok() {
        search.at_least = search.best.len();
    }
    Minimal { solutions: in_order(sets, search.best), at_least: search.at_least }
}

/// Greedily, leaving out those that add nothing.
fn in_order(sets: &[Vec<u64>], chosen: Vec<u32>) -> Vec<(usize, u64)> {
    let (mut covered, mut ordered) = (vec![0; sets.first().map_or(0, Vec::len)], Vec::new());
    let promise = |set: u32| (count(&sets[set as usize]), Reverse(set as usize));
    let mut waiting = std::collections::BinaryHeap::from_iter(chosen.into_iter().map(promise));
    while let Some((promised, Reverse(set))) = waiting.pop() {
        let new =
            sets[set].iter().zip(&covered).map(|(own, all): (_, &u64)| (own & !all).count_ones());
        match new.map(u64::from).sum() {
            0 => {}
            adds if adds < promised => waiting.push((adds, Reverse(set))),
            adds => {
                covered.iter_mut().zip(&sets[set]).for_each(|(all, own)| *all |= own);
                ordered.push((set, adds));
            }
        }
    }
    ordered
}

/// Elements that are in the same sets count once.
fn rows(sets: &[Vec<u64>], control: &Control) -> Stoppable<Vec<Row>> {
    let mut distinct = HashSet::default();
    for word in 0..sets.first().map_or(0, Vec::len) {
        control.check()?;
        let mut rows = [const { Vec::new() }; 64];
        for (set, index) in sets.iter().zip(0..) {
            ones(set[word]).for_each(|bit| rows[bit].push(index));
        }
        distinct.extend(rows.into_iter().filter(|row| !row.is_empty()));
    }
    let mut all = Vec::from_iter(distinct);
    all.sort_unstable();
    Ok(all.into_iter().map(|sets| Row { sets, price: 0.0 }).collect())
}

impl Search<'_> {
    /// Tries every way to cover these rows that could beat the best.
    fn cover(&mut self, mut rows: Vec<Row>, mut is_root: bool) -> Stoppable<()> {
        let depth = self.chosen.len();
        while self.simplify(&mut rows)? && self.chosen.len() < self.best.len() {
            if rows.is_empty() {
                self.best.clone_from(&self.chosen);
                break;
            }
            let (bound, slacks) = self.raise_prices(&mut rows, if is_root { 2000 } else { 60 })?;
            if std::mem::take(&mut is_root) {
                self.at_least = self.best.len().min((bound - TOLERANCE).ceil() as usize);
            }
            let room = self.best.len() as f64 - 1.0 + TOLERANCE - bound;
            if room < 0.0 {
                break;
            }
            // To take a set raises the bound by its slack.
            rows.iter_mut().for_each(|row| row.sets.retain(|&set| slacks[set as usize] <= room));
            let hardest = rows.iter().min_by(|a, b| {
                (a.sets.len() as f64 - a.price).total_cmp(&(b.sets.len() as f64 - b.price))
            });
            let by_slack =
                |&a: &&u32, &b: &&u32| slacks[*a as usize].total_cmp(&slacks[*b as usize]);
            let Some(&set) = hardest.and_then(|row| row.sets.iter().min_by(by_slack)) else {
                break;
            };
            self.chosen.push(set);
            self.cover(
                rows.iter().filter(|row| !row.sets.contains(&set)).cloned().collect(),
                false,
            )?;
            self.chosen.pop();
            rows.iter_mut().for_each(|row| row.sets.retain(|&other| other != set));
        }
        self.chosen.truncate(depth);
        Ok(())
    }

    /// For each set, the rows that it covers.
    fn columns(&self, rows: &[Row]) -> Vec<Vec<u32>> {
        let mut columns = vec![Vec::new(); self.sets];
        for (row, index) in rows.iter().zip(0..) {
            row.sets.iter().for_each(|&set| columns[set as usize].push(index));
        }
        columns
    }

    /// Takes the sets that some row can't do without. Drops a row that is covered whenever another is, and a set that another
    /// can stand in for. Returns whether a cover is left.
    fn simplify(&mut self, rows: &mut Vec<Row>) -> Stoppable<bool> {
        loop {
            if rows.iter().any(|row| row.sets.is_empty()) {
                return Ok(false);
            }
            if let Some(set) = rows.iter().find(|row| row.sets.len() == 1).map(|row| row.sets[0]) {
                self.chosen.push(set);
                rows.retain(|row| row.sets.binary_search(&set).is_err());
                continue;
            }
            let (columns, lists) =
                (self.columns(rows), Vec::from_iter(rows.iter().map(|row| &row.sets[..])));
            let columns = Vec::from_iter(columns.iter().map(Vec::as_slice));
            let (mut idle_rows, mut idle_sets) = (vec![false; rows.len()], vec![false; self.sets]);
            for row in 0..rows.len() {
                self.control.check()?;
                if !idle_rows[row] {
                    supersets(row, &lists, &columns).for_each(|other| idle_rows[other] = true);
                }
            }
            for set in (0..self.sets).rev() {
                self.control.check()?;
                idle_sets[set] = supersets(set, &columns, &lists).any(|other| !idle_sets[other]);
            }
            if !idle_rows.contains(&true) && !idle_sets.contains(&true) {
                return Ok(true);
            }
            let mut is_idle = idle_rows.into_iter();
            rows.retain(|_| is_idle.next() == Some(false));
            rows.iter_mut().for_each(|row| row.sets.retain(|&set| !idle_sets[set as usize]));
        }
    }

    /// Returns the best bound met, which counts the chosen sets, and the slacks that go with it.
    fn raise_prices(&mut self, rows: &mut [Row], steps: usize) -> Stoppable<(f64, Vec<f64>)> {
        let columns = self.columns(rows);
        let live = Vec::from_iter((0..self.sets).filter(|&set| !columns[set].is_empty()));
        let mut prices = Vec::from_iter(rows.iter().map(|row| row.price));
        let (mut best, mut slacks) = ((f64::MIN, Vec::new()), vec![1.0; self.sets]);
        let (mut pace, mut direction) = (1.0, vec![0.0; rows.len()]);
        for step in 1..=steps {
            self.control.check()?;
            let mut bound = self.chosen.len() as f64 + prices.iter().sum::<f64>();
            // Some of the last direction is kept, which stops the steps from zigzagging.
            direction.iter_mut().for_each(|it| *it = 0.7 * *it + 1.0);
            for &set in &live {
                slacks[set] =
                    1.0 - columns[set].iter().map(|&row| prices[row as usize]).sum::<f64>();
                if slacks[set] < 0.0 {
                    bound += slacks[set];
                    columns[set].iter().for_each(|&row| direction[row as usize] -= 1.0);
                }
            }
            if bound > best.0 {
                best = (bound, slacks.clone());
                rows.iter_mut().zip(&prices).for_each(|(row, &price)| row.price = price);
            }
            if step % 30 == 0 {
                self.guess(rows, &columns, &slacks);
            }
            let gap = self.best.len() as f64 - bound;
            if gap < 1.0 - TOLERANCE {
                break;
            }
            pace *= 1.0 - 5.0 / steps as f64;
            let moving =
                direction.iter().zip(&prices).filter(|&(&way, &price)| way > 0.0 || price > 0.0);
            let length = pace * gap / moving.map(|(way, _)| way * way).sum::<f64>().max(1.0);
            prices
                .iter_mut()
                .zip(&direction)
                .for_each(|(price, way)| *price = (*price + length * way).max(0.0));
        }
        Ok(best)
    }

    /// Covers each bare row, the shortest first, with its set of least slack. Then leaves out the sets that the others make needless.
    fn guess(&mut self, rows: &[Row], columns: &[Vec<u32>], slacks: &[f64]) {
        let (mut covers, mut taken) = (vec![0; rows.len()], Vec::new());
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&row| rows[row].sets.len());
        for row in order {
            let cost = |set: u32| {
                let own = columns[set as usize].iter().map(|&row| row as usize);
                let wasted = own.map(|row| if covers[row] > 0 { rows[row].price } else { -1e-3 });
                slacks[set as usize] + wasted.sum::<f64>()
            };
            let offers =
                rows[row].sets.iter().take_while(|_| covers[row] == 0).map(|&set| (cost(set), set));
            if let Some((_, set)) = offers.min_by(|a, b| a.0.total_cmp(&b.0)) {
                columns[set as usize].iter().for_each(|&row| covers[row as usize] += 1);
                taken.push(set);
            }
        }
        taken.retain(|&set| {
            let own = &columns[set as usize];
            let is_needed = own.iter().any(|&row| covers[row as usize] == 1);
            own.iter().for_each(|&row| covers[row as usize] -= i32::from(!is_needed));
            is_needed
        });
        if self.chosen.len() + taken.len() < self.best.len() {
            self.best = [&self.chosen[..], &taken].concat();
        }
    }
}

/// The other lists that hold all of this one's items. `holders` has the lists that hold each item.
fn supersets<'a>(
    list: usize,
    lists: &'a [&[u32]],
    holders: &'a [&[u32]],
) -> impl Iterator<Item = usize> + 'a {
    let rarest = lists[list].iter().map(|&item| holders[item as usize]).min_by_key(|all| all.len());
    let others = rarest.unwrap_or_default().iter().map(|&other| other as usize);
    others.filter(move |&other| {
        other != list
            && lists[other].len() >= lists[list].len()
            && lists[list].iter().all(|item| lists[other].binary_search(item).is_ok())
    })
}
