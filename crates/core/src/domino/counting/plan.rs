//! The steps that eliminate a part's Kasteleyn matrix. They are the same for every prime.
//!
//! Each dark cell is an equation over its light neighbours. A flat domino weighs 1, and an upright one −1
//! if an odd number of the region's cells lie left of its upper cell. That gives every tiling the same
//! sign in the determinant, even around holes.

use crate::domino::parts::Part;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A light cell with nothing above it becomes a new unknown.
    Unknown { column: u32 },
    /// A dark cell. The weights are 0 where there is no neighbour.
    Equation { column: u32, north: i8, south: i8, west: bool, east: bool, edge: Option<u16> },
    /// No equation needs this column's light cell any more.
    Retire { column: u32 },
    /// Keeps the column's light cell, which ends this edge, to the end.
    Watch { column: u32, edge: u16 },
}

/// An upright domino's place across the cut.
pub(in crate::domino) struct Edge {
    pub(in crate::domino) column: usize,
    pub(super) is_negative: bool,
}

pub(in crate::domino) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) width: usize,
    pub(super) most_unknowns: usize,
    pub(in crate::domino) edges: Vec<Edge>,
    /// Whether the count is minus the determinant, if the i-th constraint removes the i-th unknown.
    pub(super) is_negative: bool,
    /// The count is below 2 to this power.
    pub(in crate::domino) bits: u64,
    /// Roughly how long one prime takes.
    pub(in crate::domino) nanoseconds: u64,
}

impl Plan {
    /// With a `cut`, the sweep also yields the inverse matrix at the edges below that row.
    pub(in crate::domino) fn new(part: &Part, cut: Option<usize>) -> Self {
        let (region, width) = (&part.region, part.region.width());
        let crosses = |row: usize, column: usize| {
            region.contains(row, column) && region.contains(row + 1, column)
        };
        let crossings: Vec<usize> = cut
            .map_or(Vec::new(), |cut| (0..width).filter(|&column| crosses(cut, column)).collect());
        let edge_at = |upper_row: usize, column: usize| {
            crossings
                .binary_search(&column)
                .ok()
                .filter(|_| cut == Some(upper_row))
                .map(|edge| edge as u16)
        };
        let numbers = Numbering::new(part);

        let (mut steps, mut edges) = (Vec::new(), Vec::new());
        let (mut pivots, mut unknowns, mut constraints) =
            (vec![0; part.tiling.len()], Vec::new(), Vec::new());
        let (mut is_negative, mut half_bits) = (false, 0.0);
        let mut weights_above = vec![0i8; width];
        for row in 0..region.height() {
            let columns = numbers.columns(row);
            let is_light = |&&column: &&u32| (row + column as usize) % 2 == 1;
            for &column in columns.iter().filter(is_light) {
                if !crosses(row.wrapping_sub(1).min(region.height()), column as usize) {
                    steps.push(Step::Unknown { column });
                    unknowns.push(numbers.domino(row, column as usize));
                }
                steps
                    .extend(edge_at(row, column as usize).map(|edge| Step::Watch { column, edge }));
            }
            for (to_the_left, &column) in columns.iter().enumerate() {
                let at = column as usize;
                let south = if crosses(row, at) { 1 - 2 * (to_the_left % 2) as i8 } else { 0 };
                let north = std::mem::replace(&mut weights_above[at], south);
                is_negative ^= south < 0 && numbers.domino(row, at) == numbers.domino(row + 1, at);
                edges.extend(edge_at(row, at).map(|_| Edge { column: at, is_negative: south < 0 }));
                if is_light(&&column) {
                    continue;
                }
                let (west, east) =
                    (region.contains(row, at.wrapping_sub(1)), region.contains(row, at + 1));
                let edge = edge_at(row, at).or(edge_at(row.wrapping_sub(1), at));
                steps.push(Step::Equation { column, north, south, west, east, edge });
                steps.extend(edge_at(row, at).map(|edge| Step::Watch { column, edge }));
                // Hadamard: a determinant is at most the product of its rows' lengths. 1.585 exceeds log₂ 3.
                half_bits += [0.0, 0.0, 1.0, 1.585, 2.0]
                    [[north != 0, south != 0, west, east].into_iter().filter(|&is| is).count()];
                is_negative ^= south < 0;
                match south {
                    0 => constraints.push(numbers.domino(row, at)),
                    _ => pivots[numbers.domino(row, at) as usize] = numbers.domino(row + 1, at),
                }
            }
            let last_uses =
                columns.iter().filter(is_light).filter(|&&column| !crosses(row, column as usize));
            steps.extend(last_uses.map(|&column| Step::Retire { column }));
        }
        constraints
            .into_iter()
            .zip(unknowns)
            .for_each(|(equation, unknown)| pivots[equation as usize] = unknown);
        let (most_unknowns, nanoseconds) = forecast(&steps, edges.len());
        let bits = (half_bits / 2.0f64) as u64 + 2;
        Self {
            steps,
            width,
            most_unknowns,
            edges,
            is_negative: is_negative ^ is_odd(pivots),
            bits,
            nanoseconds,
        }
    }
}

/// The most unknowns at one time, and the sweep's time.
fn forecast(steps: &[Step], edges: usize) -> (usize, u64) {
    let (mut unknowns, mut most, mut forms, mut sources, mut time) = (0, 0, 0u64, 0, 0);
    for step in steps {
        let len = (unknowns + sources) as u64;
        time += 10;
        match *step {
            Step::Unknown { .. } => (unknowns, forms) = (unknowns + 1, forms + 1),
            Step::Equation { south: 0, north, .. } => {
                time += 400 + forms * (10 + len * 2 / 5);
                (unknowns, forms) = (unknowns - 1, forms - u64::from(north != 0));
            }
            Step::Equation { north, .. } => {
                (time, forms) = (time + len / 5, forms + u64::from(north == 0))
            }
            Step::Retire { .. } => forms -= 1,
            Step::Watch { .. } => (sources, forms) = (edges, forms + 1),
        }
        most = most.max(unknowns);
    }
    (most, time)
}

pub(super) fn is_odd(mut permutation: Vec<u32>) -> bool {
    let mut is_odd = false;
    for index in 0..permutation.len() {
        while permutation[index] as usize != index {
            let other = permutation[index] as usize;
            permutation.swap(index, other);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// Numbers each cell by its domino in the known tiling, which is then the matrix's diagonal.
struct Numbering {
    /// Row by row: the cells' columns in order, and their dominoes.
    columns: Vec<u32>,
    dominoes: Vec<u32>,
    row_starts: Vec<usize>,
}

impl Numbering {
    fn new(part: &Part) -> Self {
        let numbered = part.tiling.iter().zip(0..).flat_map(|(domino, number)| {
            domino.cells().map(|(row, column)| (row as u32, column as u32, number))
        });
        let mut cells: Vec<(u32, u32, u32)> = numbered.collect();
        cells.sort_unstable();
        let row_starts = (0..=part.region.height() as u32)
            .map(|row| cells.partition_point(|cell| cell.0 < row))
            .collect();
        Self {
            columns: cells.iter().map(|cell| cell.1).collect(),
            dominoes: cells.iter().map(|cell| cell.2).collect(),
            row_starts,
        }
    }

    fn columns(&self, row: usize) -> &[u32] {
        &self.columns[self.row_starts[row]..self.row_starts[row + 1]]
    }

    fn domino(&self, row: usize, column: usize) -> u32 {
        self.dominoes[self.row_starts[row]
            + self.columns(row).partition_point(|&other| (other as usize) < column)]
    }
}
