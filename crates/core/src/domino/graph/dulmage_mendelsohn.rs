//! The Dulmage–Mendelsohn decomposition: splits a tiled region into components that are tiled independently.
//!
//! Two tilings differ by cycles of dominoes, each of which slides round by one cell. Let a domino point
//! to those whose white half touches its black half. The cycles of that graph are the ones that can slide,
//! so every tiling keeps within its strongly connected components. A component of one is a forced domino.

use super::component::Component;
use super::kasteleyn::{BLACK, Graph, NONE};
use crate::control::{Control, Stoppable};
use crate::domino::grid::board::{DIRECTIONS, EAST, GAP, SOUTH, STATE};
use crate::domino::grid::{Board, Domino, Lattice, Packing};

#[derive(Clone, Debug, Default)]
pub(crate) struct Split {
    /// The dominoes that every tiling has.
    pub(crate) forced: Vec<Domino>,
    pub(crate) components: Vec<Component>,
}

impl Split {
    /// For a packing that leaves nothing uncovered.
    pub(crate) fn of_packing(packing: &Packing, control: &Control) -> Stoppable<Self> {
        // A domino goes by half the index of its even cell.
        let (board, lattice): (&Board, _) = (packing.board(), packing.lattice());
        let mate = |index: usize| board.step(index, board.cells[index]);
        let domino = |half: usize| {
            let first = (2 * half).min(mate(2 * half));
            let (row, column) = board.place(first);
            debug_assert!(matches!(board.cells[first] & STATE, EAST | SOUTH));
            Domino::new(row, column, board.cells[first] & STATE == SOUTH)
        };
        let next = |half: usize, way: usize| {
            let neighbour = board.step(2 * half, DIRECTIONS[way]);
            let is_joined = || {
                let (row, column) = board.place(neighbour.min(2 * half));
                lattice.joins(Domino::new(row, column, way >= 2))
            };
            (board.cells[neighbour] != GAP && (!lattice.is_triangular() || is_joined()))
                .then(|| mate(neighbour) / 2)
        };
        let mut split = Self::default();
        let is_domino = |half: usize| board.cells[2 * half] != GAP;
        split.add_components((board.cells.len() / 2, lattice), is_domino, next, domino, control)?;
        Ok(split)
    }

    /// Adds what a tiled graph splits into. `place` says where its dominoes lie on the lattice.
    pub(crate) fn add_graph(
        &mut self,
        graph: &Graph,
        lattice: Lattice,
        place: impl Fn(Domino) -> Domino,
        control: &Control,
    ) -> Stoppable<()> {
        let mates = graph.mates_of_whites();
        let next = |black: usize, way: usize| {
            let white = graph.neighbours[BLACK][black][way];
            (white != NONE).then(|| mates[white as usize] as usize)
        };
        let domino = |black: usize| place(graph.domino(black, graph.tiling[black].into()));
        self.add_components((graph.len(), lattice), |_| true, next, domino, control)
    }

    /// Gabow's path-based algorithm, without recursion. `next` is the domino that one points to in a direction.
    fn add_components(
        &mut self,
        (len, lattice): (usize, Lattice),
        is_domino: impl Fn(usize) -> bool,
        next: impl Fn(usize, usize) -> Option<usize>,
        domino: impl Fn(usize) -> Domino,
        control: &Control,
    ) -> Stoppable<()> {
        const DONE: u32 = u32::MAX;
        // By domino: 0 if unseen, else its place in `open` plus one.
        let mut places = vec![0; len];
        let (mut open, mut roots, mut path) = (Vec::new(), Vec::new(), Vec::<(u32, u8)>::new());
        for start in (0..len).filter(|&index| is_domino(index)) {
            let mut entering = (places[start] == 0).then_some(start as u32);
            loop {
                if let Some(index) = entering.take() {
                    control.check()?;
                    open.push(index);
                    places[index as usize] = open.len() as u32;
                    roots.push(open.len() as u32);
                    path.push((index, 0));
                }
                let Some((index, tried)) = path.last_mut() else { break };
                if *tried < 4 {
                    match next(*index as usize, usize::from(*tried)).map(|at| (at, places[at])) {
                        None => {}
                        Some((unseen, 0)) => entering = Some(unseen as u32),
                        Some((_, place)) => while roots.pop_if(|root| *root > place).is_some() {},
                    }
                    *tried += 1;
                    continue;
                }
                let place = places[*index as usize];
                path.pop();
                if roots.pop_if(|root| *root == place).is_some() {
                    let members = open.drain(place as usize - 1..);
                    let dominoes = members.map(|member| {
                        places[member as usize] = DONE;
                        domino(member as usize)
                    });
                    match dominoes.len() {
                        1 => self.forced.extend(dominoes),
                        _ => self.components.push(Component::new(dominoes.collect(), lattice)),
                    }
                }
            }
        }
        Ok(())
    }
}
