//! The dissection tree: a component's black cells, halved again and again into *pieces*.
//!
//! A piece *finishes* the white cells whose neighbours all lie inside it, and can eliminate them with no word from outside.
//! The other white cells that it touches are its *border*, which it hands up to the piece above.

use super::separators::{Black, halve};
use crate::control::{Control, Stoppable};
use crate::domino::graph::{BLACK, Graph, Model, NONE, WHITE};

/// Floating point gains nothing from smaller pieces.
pub(crate) const SMALLEST_PIECE: usize = 32;
/// Smaller pieces don't repay a thread.
const WORTH_A_THREAD: usize = 2048;

/// A set of black cells.
pub(crate) struct Piece {
    pub(crate) blacks: usize,
    /// The white cells that they touch, less those that a smaller piece finished.
    pub(crate) whites: Vec<u32>,
    /// The first so many white cells touch no black cell outside this piece. The rest are its border.
    pub(crate) finished: usize,
    /// The first so many white cells are on the borders of both halves.
    pub(crate) shared: usize,
    /// Where each white of the border stands among the white cells of the piece above.
    pub(crate) places: Vec<u32>,
    pub(crate) inside: Inside,
}

pub(crate) enum Inside {
    Halves(Box<[Piece; 2]>),
    /// Each black cell, and where its neighbours stand among the white cells.
    Cells(Vec<(u32, [u32; 4])>),
}

/// A white cell of a border, and how many of its neighbours lie inside.
#[derive(Clone, Copy)]
struct Touched {
    white: u32,
    times: u32,
    is_shared: bool,
}

impl Model<'_> {
    /// The graph and its whole tree of pieces, which an estimate may have kept.
    pub(crate) fn dissect(self, control: &Control) -> Stoppable<(Graph, Piece)> {
        self.take().map(Ok).unwrap_or_else(|| {
            let graph = self.graph(control)?;
            Piece::new(&graph, SMALLEST_PIECE, control).map(|whole| (graph, whole))
        })
    }
}

impl Piece {
    /// The whole graph, down to pieces of at most `smallest` black cells.
    pub(crate) fn new(graph: &Graph, smallest: usize, control: &Control) -> Stoppable<Self> {
        Self::whole(graph, smallest, true, control)
    }

    /// With only straight cuts. In a maze they are longer, but far quicker to find.
    pub(crate) fn straight(graph: &Graph, control: &Control) -> Stoppable<Self> {
        Self::whole(graph, SMALLEST_PIECE, false, control)
    }

    fn whole(graph: &Graph, smallest: usize, may_wind: bool, control: &Control) -> Stoppable<Self> {
        let diagonals = |(&(row, column), black): (&(u32, u32), u32)| {
            ([(row + column) / 2, (row + (1 << 30) - column) / 2], black)
        };
        let mut blacks: Vec<_> = graph.places[BLACK].iter().zip(0..).map(diagonals).collect();
        Ok(Self::of(graph, &mut blacks, smallest, may_wind, control)?.0)
    }

    /// Also returns the border, which is in the order of the white cells' numbers.
    fn of(
        graph: &Graph,
        blacks: &mut [Black],
        smallest: usize,
        may_wind: bool,
        control: &Control,
    ) -> Stoppable<(Self, Vec<Touched>)> {
        control.check()?;
        let len = blacks.len();
        let (mut inside, mut touched) = if len <= smallest {
            let whites = blacks.iter().flat_map(|&(_, black)| graph.edges(black as usize));
            let touched =
                whites.map(|(_, at)| Touched { white: at as u32, times: 1, is_shared: false });
            let cells =
                blacks.iter().map(|&(_, black)| (black, graph.neighbours[BLACK][black as usize]));
            (Inside::Cells(cells.collect()), touched.collect::<Vec<_>>())
        } else {
            let half = |blacks| Self::of(graph, blacks, smallest, may_wind, control);
            let halves = halve(graph, blacks, may_wind, control)?;
            let [first, second] = control.both(len > WORTH_A_THREAD, halves, &half)?;
            (Inside::Halves(Box::new([first.0, second.0])), [first.1, second.1].concat())
        };
        touched.sort_by_key(|touched| touched.white);
        touched.dedup_by(|later, first| {
            let is_same = later.white == first.white;
            if is_same {
                (first.times, first.is_shared) = (first.times + later.times, len > smallest);
            }
            is_same
        });
        let is_finished = |touched: &Touched| {
            let neighbours = graph.neighbours[WHITE][touched.white as usize];
            neighbours.iter().filter(|&&black| black != NONE).count() == touched.times as usize
        };
        let class = |touched: &Touched| match touched {
            _ if is_finished(touched) => 0,
            Touched { is_shared: true, .. } => 1,
            _ => 2,
        };
        let count = |below: usize| touched.iter().filter(|&one| class(one) < below).count();
        let (finished, shared) = (count(1), count(2));
        let (mut whites, mut next) = (vec![0; touched.len()], [0, finished, shared]);
        let mut places = Vec::with_capacity(touched.len());
        for one in &touched {
            let next = &mut next[class(one)];
            whites[*next] = one.white;
            places.push(*next as u32);
            *next += 1;
        }
        let place = |white: u32| places[touched.partition_point(|one| one.white < white)];
        match &mut inside {
            Inside::Halves(halves) => {
                for half in halves.iter_mut() {
                    half.places = half.whites[half.finished..].iter().copied().map(place).collect();
                }
            }
            Inside::Cells(cells) => {
                let neighbours = cells.iter_mut().flat_map(|cell| &mut cell.1);
                neighbours.filter(|white| **white != NONE).for_each(|white| *white = place(*white));
            }
        }
        touched.retain(|touched| !is_finished(touched));
        touched.iter_mut().for_each(|touched| touched.is_shared = false);
        Ok((Self { blacks: len, whites, finished, shared, places: Vec::new(), inside }, touched))
    }

    pub(crate) fn is_worth_a_thread(&self) -> bool {
        self.blacks > WORTH_A_THREAD
    }

    /// The sum of a figure over this piece and all below it.
    pub(crate) fn total(&self, figure: &dyn Fn(&Self) -> f64) -> f64 {
        let Inside::Halves(halves) = &self.inside else { return figure(self) };
        figure(self) + (halves[0].total(figure) + halves[1].total(figure))
    }

    /// Sorts values by their black cells' numbers. They come in the order in which a walk through the pieces meets the cells.
    pub(crate) fn in_cell_order<T: Copy>(&self, walked: Vec<T>) -> Vec<T> {
        let (mut sorted, mut walked, mut pending) =
            (walked.clone(), walked.into_iter(), vec![self]);
        while let Some(piece) = pending.pop() {
            match &piece.inside {
                Inside::Halves(halves) => pending.extend(halves.iter().rev()),
                Inside::Cells(cells) => cells
                    .iter()
                    .zip(&mut walked)
                    .for_each(|(at, value)| sorted[at.0 as usize] = value),
            }
        }
        sorted
    }
}
