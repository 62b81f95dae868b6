//! What the weights come to at each order.
//!
//! Only a square's *ratio* matters: the product of its two flat dominoes' weights over that of its upright ones.
//! A block's bias is ratio / (1 + ratio). The squares between the blocks are the blocks of the next smaller diamond,
//! and get their ratios from the four blocks round them. A q multiplies all blocks' ratios alike, so they still repeat.
//! Given dominoes break that only in a *patch*, which grows by a row and a column at each order.

use std::ops::Range;

use crate::control::{Control, Stoppable};
use crate::domino::graph::Model;
use crate::domino::grid::Domino;
use crate::domino::numbers::Scaled;

pub(super) const NANOSECONDS: f64 = 10.0;

/// Rows and columns of blocks.
type Area = [Range<usize>; 2];

#[derive(Clone)]
struct Table<T> {
    area: Area,
    entries: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { area: Area::default(), entries: Vec::new() }
    }
}

/// An entry for each block: a square that repeats, under a patch.
#[derive(Clone)]
pub(crate) struct Patched<T> {
    period: usize,
    tables: [Table<T>; 2],
}

impl<T: Copy> Patched<T> {
    pub(super) fn row<'a>(&'a self, i: usize, len: usize, spare: &'a mut Vec<T>) -> &'a [T] {
        self.part(i, &(0..len), true, spare)
    }

    fn part<'a>(
        &'a self,
        i: usize,
        &Range { start, end }: &Range<usize>,
        with_patch: bool,
        spare: &'a mut Vec<T>,
    ) -> &'a [T] {
        let ([square, patch], len) = (&self.tables, end - start);
        let row = &square.entries[i % self.period * square.area[1].len()..][..self.period];
        let is_patched = with_patch && patch.area[0].contains(&i);
        if !is_patched && end <= row.len() {
            return &row[start..end];
        }
        spare.clear();
        spare.extend(row.iter().cycle().skip(start % row.len()).take(row.len().min(len)));
        while spare.len() < len {
            spare.extend_from_within(..spare.len().min(len - spare.len()));
        }
        let [rows, columns] = &patch.area;
        let (from, to) = (start.max(columns.start), end.min(columns.end));
        if is_patched && from < to {
            let row = &patch.entries[(i - rows.start) * columns.len() + from - columns.start..];
            spare[from - start..to - start].copy_from_slice(&row[..to - from]);
        }
        spare
    }
}

/// What is held at one order.
#[derive(Clone)]
pub(super) struct Extent {
    pub(super) order: usize,
    areas: [Area; 2],
}

impl Extent {
    pub(super) fn of(Model { component, weights, .. }: Model) -> Self {
        let (order, corner) = (component.width / 2, component.place(Domino::new(0, 0, false)));
        let side = order.min(weights.tables_period());
        let patch = [-1, 1].map(|sign| {
            let blocks = weights.given_cells().map(|(row, column)| {
                let across = column as i64 - i64::from(corner.column) + 1 - order as i64;
                (row as i64 - i64::from(corner.row) + sign * across) / 2
            });
            let within = |at: i64| at.clamp(0, order as i64) as usize;
            let ends = blocks.clone().min().zip(blocks.max());
            ends.map_or(0..0, |(first, last)| within(first - 3)..within(last + 3))
        });
        Self { order, areas: [[0..side, 0..side], patch] }
    }

    fn next(&self) -> Self {
        let (order, has_patch) = (self.order - 1, self.areas[1].iter().all(|it| !it.is_empty()));
        let grown = |it: Range<usize>| it.start.max(1) - 1..order.min(it.end);
        let [square, patch] = self.areas.clone().map(|area: Area| area.map(grown));
        Self { order, areas: [square, if has_patch { patch } else { Area::default() }] }
    }

    /// The blocks that are held at each order above `done`.
    pub(super) fn sizes(&self, done: usize) -> impl Iterator<Item = f64> + use<> {
        let all = std::iter::successors(Some(self.clone()), |it| (it.order > 0).then(|| it.next()));
        let size = |[rows, columns]: Area| (rows.len() * columns.len()) as f64;
        all.take(self.order - done).map(move |it| it.areas.into_iter().map(size).sum())
    }
}

#[derive(Clone)]
pub(crate) struct Ratios {
    pub(super) extent: Extent,
    blocks: Patched<Scaled>,
    /// At (i, j), the square between the blocks (i, j) and (i + 1, j + 1).
    between: Patched<Scaled>,
}

/// What a forbidden domino weighs. No product of the other weights makes up for it.
pub(super) fn forbidden() -> Scaled {
    Scaled::ONE.times_power_of_two(-1 << 37)
}

fn weight(model: Model, row: usize, column: usize, upright: bool) -> Scaled {
    model.rounded_weight(Domino::new(row, column, upright)).unwrap_or(forbidden())
}

impl Ratios {
    pub(super) fn new(model: Model, control: &Control) -> Stoppable<Self> {
        let (extent, tables_alone) = (Extent::of(model), model.weights.without_given());
        let table = |model: Model, area: &Area, below: usize| {
            let ratio = |i: usize, j: usize| {
                let (row, column) = (i + j + below, extent.order - 1 + j - i);
                weight(model, row, column, false) * weight(model, row + 1, column, false)
                    / (weight(model, row, column, true) * weight(model, row, column + 1, true))
            };
            let mut entries = Vec::new();
            for i in area[0].clone() {
                control.check()?;
                entries.extend(area[1].clone().map(|j| ratio(i, j)));
            }
            Ok(Table { area: area.clone(), entries })
        };
        let ([square, patch], plain) = (&extent.areas, Model { weights: &tables_alone, ..model });
        let patched = |below| -> Stoppable<_> {
            let tables = [table(plain, square, below)?, table(model, patch, below)?];
            Ok(Patched { period: square[0].len(), tables })
        };
        Ok(Self { blocks: patched(0)?, between: patched(1)?, extent })
    }

    /// Returns this order's biases, and goes down to the next.
    pub(super) fn shrink(&mut self, control: &Control) -> Stoppable<Patched<f64>> {
        control.check()?;
        let next = self.extent.next();
        let [square, patch] = &next.areas;
        let (square, has_patch) =
            (self.step(square, false), !self.blocks.tables[1].entries.is_empty());
        let patch = if has_patch { self.step(patch, true) } else { Default::default() };
        control
            .advance(NANOSECONDS as u64 * (square.0.entries.len() + patch.0.entries.len()) as u64);
        let (biases, period) = (
            Patched { period: self.blocks.period, tables: [square.0, patch.0] },
            next.areas[0][0].len(),
        );
        self.blocks = Patched { period, tables: [square.1, patch.1] };
        self.between = Patched { period, tables: [square.2, patch.2] };
        self.extent = next;
        Ok(biases)
    }

    /// The biases of the blocks round an area of the next order, and that area's two kinds of ratio.
    fn step(&self, area: &Area, with_patch: bool) -> (Table<f64>, Table<Scaled>, Table<Scaled>) {
        let round = area.clone().map(|range| range.start..range.end + 1);
        let mut biases = Vec::with_capacity(round[0].len() * round[1].len());
        let [mut blocks, mut between] = [(); 2].map(|()| Vec::with_capacity(biases.capacity()));
        // For each block of a row: its ratio, 1 more, and its bias.
        let (mut upper, mut lower, mut spare) = (Vec::<[Scaled; 3]>::new(), Vec::new(), Vec::new());
        for i in round[0].clone() {
            lower.clear();
            lower.extend(self.blocks.part(i, &round[1], with_patch, &mut spare).iter().map(
                |&ratio| {
                    let sum = ratio + Scaled::ONE;
                    [ratio, sum, ratio / sum]
                },
            ));
            biases.extend(lower.iter().map(|[.., bias]| bias.to_f64()));
            if i > round[0].start {
                let old = self.between.part(i - 1, &area[1], with_patch, &mut spare);
                blocks.extend(old.iter().zip(upper.windows(2).zip(lower.windows(2))).map(
                    |(&old, (upper, lower))| {
                        upper[0][2] * lower[1][2] * (lower[0][1] * upper[1][1]) / old
                    },
                ));
                between.extend(lower[1..].iter().map(|[ratio, ..]| *ratio));
            }
            std::mem::swap(&mut upper, &mut lower);
        }
        let table = |entries| Table { area: area.clone(), entries };
        (Table { area: round, entries: biases }, table(blocks), table(between))
    }
}
