//! The steps that eliminate a part's Kasteleyn matrix. They are the same for every modulus.
//!
//! Each dark cell is an equation: its light neighbours, with the signs that `graph/kasteleyn.rs` explains, add up
//! to 0. Going down the rows, a light cell with nothing above it becomes an *unknown*. A dark cell with a light one below it
//! *gives* that cell in terms of the unknowns, with a pivot of ±1. One with nothing below is a *constraint*, which removes an unknown.
//!
//! Here is a ring, with its dark cells in capitals. Only the joint from e to H has a minus.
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
//! 2. a minus below a dark cell that gives, since the sweep leaves those pivots out: none here;
//! 3. an odd permutation from the equations to their pivots' cells. Here they are Ad, Ce, Fb, Hg. A has F's mate and F has A's, which
//!    is one exchange, so −2 becomes 2.
//!
//! The plan supposes that the i-th constraint removes the i-th unknown. The sweep corrects for the order that it takes.

use crate::domino::graph::{DARK, EAST, Graph, LIGHT, NONE, NORTH, SOUTH, WEST};

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A light cell with nothing above it becomes a new unknown.
    Unknown { row: u32, column: u32 },
    /// A dark cell. The signs are 0 where there is no joint.
    Equation {
        dark: u32,
        column: u32,
        north: i8,
        south: i8,
        west: bool,
        east: bool,
        edge: Option<u16>,
    },
    /// No equation needs this column's light cell any more.
    Retire { column: u32 },
    /// Keeps the column's light cell, which ends this edge, to the end.
    Watch { column: u32, edge: u16 },
}

/// An upright domino's place across the cut.
pub(crate) struct Edge {
    pub(crate) column: usize,
    pub(super) is_negative: bool,
}

pub(crate) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) most_unknowns: usize,
    pub(crate) edges: Vec<Edge>,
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
        let mates = graph.mates_of_lights();
        let mut steps = Vec::with_capacity(graph.len());
        let (mut pivots, mut unknowns, mut constraints) = (vec![0; graph.len()], vec![], vec![]);
        let mut is_negative = graph.has_negative_tiling();
        let (mut darks, mut lights) = (0..0, 0..0);
        for row in 0.. {
            (darks, lights) = (in_row(DARK, darks.end, row), in_row(LIGHT, lights.end, row));
            if darks.start == graph.len() && lights.start == graph.len() {
                break;
            }
            for light in lights.clone() {
                let column = graph.places[LIGHT][light].1;
                if !has(LIGHT, light, NORTH) {
                    steps.push(Step::Unknown { row, column });
                    unknowns.push(mates[light]);
                }
                steps.extend(edge_at(row, column).map(|edge| Step::Watch { column, edge }));
            }
            // The constraints come last, so that a replay can do the rest of the row at once.
            let gives = |&dark: &usize| has(DARK, dark, SOUTH);
            for dark in darks.clone().filter(gives).chain(darks.clone().filter(|dark| !gives(dark)))
            {
                let (column, minus) = (graph.places[DARK][dark].1, graph.is_negative[dark]);
                let sign = |way: usize| i8::from(has(DARK, dark, way)) * (1 - 2 * minus[way] as i8);
                let (north, south) = (sign(NORTH), sign(SOUTH));
                let (west, east) = (has(DARK, dark, WEST), has(DARK, dark, EAST));
                let edge = edge_at(row, column).or(edge_at(row.wrapping_sub(1), column));
                steps.push(Step::Equation {
                    dark: dark as u32,
                    column,
                    north,
                    south,
                    west,
                    east,
                    edge,
                });
                steps.extend(edge_at(row, column).map(|edge| Step::Watch { column, edge }));
                is_negative ^= minus[SOUTH];
                match graph.neighbours[DARK][dark][SOUTH] {
                    NONE => constraints.push(dark),
                    below => pivots[dark] = mates[below as usize],
                }
            }
            let last_uses = lights.clone().filter(|&light| !has(LIGHT, light, SOUTH));
            steps.extend(
                last_uses.map(|light| Step::Retire { column: graph.places[LIGHT][light].1 }),
            );
        }
        constraints.into_iter().zip(unknowns).for_each(|(dark, unknown)| pivots[dark] = unknown);
        let (most_unknowns, forecast) = forecast(&steps, edges.len());
        Self {
            steps,
            width: graph.places.iter().flatten().map(|at| at.1 as usize + 1).fold(0, usize::max),
            height: graph
                .places
                .iter()
                .flat_map(|all| all.last())
                .map(|at| at.0 as usize + 1)
                .fold(0, usize::max),
            most_unknowns,
            edges,
            is_negative: is_negative ^ is_odd(pivots),
            forecast,
        }
    }
}

fn edges_below(graph: &Graph, cut: u32) -> Vec<Edge> {
    let places = &graph.places[DARK];
    let darks =
        places.partition_point(|at| at.0 < cut)..places.partition_point(|at| at.0 <= cut + 1);
    let edge = |dark: usize| {
        let ((row, column), ways) = (places[dark], graph.neighbours[DARK][dark]);
        let way = if row == cut { SOUTH } else { NORTH };
        let is_negative = graph.is_negative[dark][way];
        (ways[way] != NONE).then_some(Edge { column: column as usize, is_negative })
    };
    let mut edges: Vec<Edge> = darks.filter_map(edge).collect();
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
            Step::Equation { south: 0, north, .. } => {
                work.constraints += 1.0;
                work.changed += forms;
                work.multiplied += forms * len;
                (unknowns, forms) = (unknowns - 1, forms - f64::from(north != 0));
            }
            Step::Equation { north, .. } => {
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
