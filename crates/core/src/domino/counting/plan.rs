//! The steps that eliminate a component's Kasteleyn matrix. They are the same for every modulus.
//!
//! Each black cell is an equation: its white neighbours, with the signs that `graph/kasteleyn.rs` explains, add up
//! to 0. Going down the rows, a white cell with nothing above it becomes an *unknown*. A black cell with a white one below it
//! *gives* that cell in terms of the unknowns, with a pivot of ±1. One with nothing below is a *constraint*, which removes an unknown.
//!
//! Here is a ring, with its black cells in capitals. Only the edge from e to H has a minus.
//!
//! ```text
//!     A ─ b ─ C      b is an unknown.
//!     │       │      A: b + d = 0 gives d = −b.       C: b + e = 0 gives e = −b.
//!     d   .   e      g is an unknown.
//!     │       │ −    F: d + g = −b + g = 0 removes b, with the pivot −1. Now e = −g.
//!     F ─ g ─ H      H: g − e = 2g = 0 removes g, with the pivot 2.
//! ```
//!
//! The constraints' pivots multiply to −2, and the count is 2. A residue has no absolute value to take, so the plan must know that
//! sign. All tilings have the same one in the determinant, and it reads it off the known tiling, say Ab, Ce, Fd, Hg. Number the cells by
//! those dominoes, so that the tiling is the matrix's diagonal. Then each of these flips the sign:
//!
//! 1. a minus on a domino of the known tiling: none here;
//! 2. a minus below a black cell that gives, since the sweep leaves those pivots out: none here;
//! 3. an odd permutation from the equations to their pivots' cells. Here they are Ad, Ce, Fb, Hg. A has F's mate and F has A's, which
//!    is one exchange, so −2 becomes 2.
//!
//! The plan supposes that the i-th constraint removes the i-th unknown. The sweep corrects for the order that it takes.

use crate::domino::graph::{BLACK, EAST, Graph, NONE, NORTH, SOUTH, WEST, WHITE};

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A white cell with nothing above it becomes a new unknown.
    Unknown {
        row: u32,
        column: u32,
    },
    Equation(Equation),
    /// No equation needs this column's white cell any more.
    Retire {
        column: u32,
    },
    /// Keeps the column's white cell, which ends this edge, to the end.
    Watch {
        column: u32,
        edge: u16,
    },
}

/// A black cell's row of the matrix. The signs are 0 where there is no edge.
#[derive(Clone, Copy)]
pub(super) struct Equation {
    pub(super) black: u32,
    pub(super) column: u32,
    pub(super) north: i8,
    pub(super) south: i8,
    pub(super) west: bool,
    pub(super) east: bool,
    /// Its edge across the plan's cut, if it has one.
    pub(super) edge: Option<u16>,
}

/// An upright edge across the cut at which a sampler halves the component.
pub(crate) struct CutEdge {
    pub(crate) column: usize,
    pub(super) is_negative: bool,
}

pub(crate) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) most_unknowns: usize,
    pub(crate) edges: Vec<CutEdge>,
    /// Whether the count is minus the determinant, if the i-th constraint removes the i-th unknown.
    pub(super) is_negative: bool,
    pub(super) forecast: Forecast,
}

/// What one sweep does.
#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    pub(super) steps: f64,
    pub(super) constraints: f64,
    /// The entries of the forms that equations add up.
    pub(super) added: f64,
    /// The forms that constraints change.
    pub(super) changed: f64,
    /// The entries of those.
    pub(super) multiplied: f64,
}

impl Plan {
    /// With a `cut`, the sweep also yields the inverse matrix at the edges below that row.
    /// Time: linear in the cells.
    pub(crate) fn new(graph: &Graph, cut: Option<u32>) -> Self {
        let has =
            |colour: usize, cell: usize, way: usize| graph.neighbours[colour][cell][way] != NONE;
        let in_row = |colour: usize, start: usize, row: u32| {
            start..start + graph.places[colour][start..].iter().take_while(|at| at.0 == row).count()
        };
        let edges = cut.map_or(Vec::new(), |cut| edges_below(graph, cut));
        let edge_at = |upper_row: u32, column: u32| {
            let edge = edges.binary_search_by_key(&(column as usize), |edge| edge.column).ok();
            edge.filter(|_| cut == Some(upper_row)).map(|edge| edge as u16)
        };
        let mates = graph.mates_of_whites();
        let mut steps = Vec::with_capacity(graph.len());
        let (mut pivots, mut unknowns, mut constraints) = (vec![0; graph.len()], vec![], vec![]);
        let mut is_negative = graph.has_negative_tiling();
        let (mut blacks, mut whites) = (0..0, 0..0);
        for row in 0.. {
            (blacks, whites) = (in_row(BLACK, blacks.end, row), in_row(WHITE, whites.end, row));
            if blacks.start == graph.len() && whites.start == graph.len() {
                break;
            }
            for white in whites.clone() {
                let column = graph.places[WHITE][white].1;
                if !has(WHITE, white, NORTH) {
                    steps.push(Step::Unknown { row, column });
                    unknowns.push(mates[white]);
                }
                steps.extend(edge_at(row, column).map(|edge| Step::Watch { column, edge }));
            }
            // The constraints come last, so that a replay can do the rest of the row at once.
            let gives = |&black: &usize| has(BLACK, black, SOUTH);
            for black in
                blacks.clone().filter(gives).chain(blacks.clone().filter(|black| !gives(black)))
            {
                let (column, minus) = (graph.places[BLACK][black].1, graph.is_negative[black]);
                let sign =
                    |way: usize| i8::from(has(BLACK, black, way)) * (1 - 2 * minus[way] as i8);
                let (north, south) = (sign(NORTH), sign(SOUTH));
                let (west, east) = (has(BLACK, black, WEST), has(BLACK, black, EAST));
                let edge = edge_at(row, column).or(edge_at(row.wrapping_sub(1), column));
                let equation =
                    Equation { black: black as u32, column, north, south, west, east, edge };
                steps.push(Step::Equation(equation));
                steps.extend(edge_at(row, column).map(|edge| Step::Watch { column, edge }));
                is_negative ^= minus[SOUTH];
                match graph.neighbours[BLACK][black][SOUTH] {
                    NONE => constraints.push(black),
                    below => pivots[black] = mates[below as usize],
                }
            }
            let last_uses = whites.clone().filter(|&white| !has(WHITE, white, SOUTH));
            steps.extend(
                last_uses.map(|white| Step::Retire { column: graph.places[WHITE][white].1 }),
            );
        }
        constraints.into_iter().zip(unknowns).for_each(|(black, unknown)| pivots[black] = unknown);
        let (most_unknowns, forecast) = forecast(&steps, edges.len());
        let width = graph.places.iter().flatten().map(|at| at.1 as usize + 1).fold(0, usize::max);
        let lasts = graph.places.iter().flat_map(|all| all.last());
        let height = lasts.map(|at| at.0 as usize + 1).fold(0, usize::max);
        is_negative ^= is_odd(pivots);
        Self { steps, width, height, most_unknowns, edges, is_negative, forecast }
    }
}

fn edges_below(graph: &Graph, cut: u32) -> Vec<CutEdge> {
    let places = &graph.places[BLACK];
    let blacks =
        places.partition_point(|at| at.0 < cut)..places.partition_point(|at| at.0 <= cut + 1);
    let edge = |black: usize| {
        let ((row, column), ways) = (places[black], graph.neighbours[BLACK][black]);
        let way = if row == cut { SOUTH } else { NORTH };
        let is_negative = graph.is_negative[black][way];
        (ways[way] != NONE).then_some(CutEdge { column: column as usize, is_negative })
    };
    let mut edges: Vec<CutEdge> = blacks.filter_map(edge).collect();
    edges.sort_unstable_by_key(|edge| edge.column);
    edges
}

/// The most unknowns at one time, and the work.
fn forecast(steps: &[Step], edges: usize) -> (usize, Forecast) {
    let (mut unknowns, mut most, mut forms, mut sources) = (0, 0, 0.0, 0);
    let mut work = Forecast { steps: steps.len() as f64, ..Forecast::default() };
    for step in steps {
        let len = (unknowns + sources) as f64;
        match *step {
            Step::Unknown { .. } => (unknowns, forms) = (unknowns + 1, forms + 1.0),
            Step::Equation(Equation { south: 0, north, .. }) => {
                work.constraints += 1.0;
                work.changed += forms;
                work.multiplied += forms * len;
                (unknowns, forms) = (unknowns - 1, forms - f64::from(north != 0));
            }
            Step::Equation(Equation { north, .. }) => {
                work.added += len;
                forms += f64::from(north == 0);
            }
            Step::Retire { .. } => forms -= 1.0,
            Step::Watch { .. } => (sources, forms) = (edges, forms + 1.0),
        }
        most = most.max(unknowns);
    }
    (most, work)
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
