//! Exact counts and draws for thin components, by elimination in whole numbers.
//!
//! A thin component's fronts are tiny, whatever its box, and its numbers are only as long as its pieces' counts. So the time follows
//! the cells and the answer's length. A front is held times the determinant of all that was eliminated below it. Its entries are then
//! minors of K, and each step's division is exact (Bareiss).

use num_bigint::{BigInt, BigUint};

use super::tree::{Inside, Piece, SMALLEST_PIECE};
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::{Component, Graph, NONE, WholeWeights};
use crate::domino::grid::Tiling;
use crate::domino::numbers::{Random, Whole, uniform_below};

const COUNT_NANOSECONDS: f64 = 900.0;
const DRAW_NANOSECONDS: f64 = 1500.0;

#[derive(Clone)]
struct Front {
    rows: Vec<Vec<Whole>>,
    /// The determinant so far.
    scale: Whole,
}

/// What a draw needs of a piece that has halves: its front, in which so many rows come from the first.
struct Cut {
    front: Front,
    firsts: usize,
    halves: [Option<Box<Cut>>; 2],
}

/// Draws exactly uniform tilings from the fronts that the elimination kept.
pub(crate) struct BareissSampler {
    graph: Graph,
    whole: Piece,
    cut: Option<Box<Cut>>,
}

/// Whether it is worth the time to work out this method's [`cost`], when another method takes so long.
pub(crate) fn may_suit(graph: &Graph, other_nanoseconds: f64) -> bool {
    other_nanoseconds > 10_000.0 * graph.len() as f64
        && graph.share_on_boundary(0..graph.len()) > 0.05
}

/// Of the count and then so many draws, if the count has about `bits` bits.
pub(crate) fn cost(graph: &Graph, bits: u64, draws: u64, control: &Control) -> Stoppable<Cost> {
    let (whole, draws) = (Piece::new(graph, SMALLEST_PIECE, control)?, draws as f64);
    let words = |piece: &Piece| bits as f64 / 64.0 * piece.blacks as f64 / graph.len() as f64;
    let rows = |piece: &Piece| (piece.finished + piece.whites.len()) as f64 / 2.0;
    let nanoseconds = whole.total(&|piece| {
        let (words, rows, pivots) = (words(piece), rows(piece), piece.finished as f64);
        let step = 100.0 * words.min(4.0) + 12.0 * words * words.sqrt();
        let count = (0.3 + 0.45 * pivots) * rows * piece.whites.len() as f64;
        let draw = (piece.shared + 1) as f64 * rows * rows * rows / 4.0;
        if matches!(piece.inside, Inside::Halves(_)) { step * (count + draws * draw) } else { 0.0 }
    });
    let front =
        |piece: &Piece| rows(piece) * piece.whites.len() as f64 * (48.0 + 8.0 * words(piece));
    let each = match draws {
        0.0 => Cost::new(COUNT_NANOSECONDS, 200.0),
        _ => Cost::new(3.0 * COUNT_NANOSECONDS + draws * DRAW_NANOSECONDS, 1000.0),
    };
    let kept = if draws > 0.0 { whole.total(&front) } else { 12.0 * front(&whole) };
    Ok(Cost::new(nanoseconds, kept) + each * graph.len() as f64)
}

pub(crate) fn count(
    graph: &Graph,
    weights: Option<&WholeWeights>,
    control: &Control,
) -> Stoppable<BigUint> {
    let climb = Climb { graph, weights, is_for_draws: false, control };
    Ok(climb.from(&Piece::new(graph, 6, control)?)?.0.scale.size())
}

/// The elimination, from the smallest pieces up.
struct Climb<'a> {
    graph: &'a Graph,
    weights: Option<&'a WholeWeights>,
    is_for_draws: bool,
    control: &'a Control,
}

impl Climb<'_> {
    /// What is left of a piece's front once its finished white cells are eliminated.
    fn from(&self, piece: &Piece) -> Stoppable<(Front, Option<Box<Cut>>)> {
        let (blank, mut cut) = (|| vec![Whole::ZERO; piece.whites.len()], None);
        let mut front = Front { rows: Vec::new(), scale: Whole::ONE };
        match &piece.inside {
            Inside::Cells(cells) => {
                for &(black, columns) in cells {
                    let mut row = blank();
                    for way in (0..4).filter(|&way| columns[way] != NONE) {
                        row[columns[way] as usize] = self.entry(black as usize, way);
                    }
                    front.rows.push(row);
                }
            }
            Inside::Halves(pieces) => {
                let half = |half: &Piece| self.from(half);
                let [(first, first_cut), (second, second_cut)] =
                    self.control.both(piece.is_worth_a_thread(), pieces.each_ref(), &half)?;
                for (half, (rest, other)) in
                    pieces.iter().zip([(&first, &second), (&second, &first)])
                {
                    for entries in &rest.rows {
                        let mut row = blank();
                        for (&column, entry) in half.places.iter().zip(&entries[half.finished..]) {
                            row[column as usize] = entry.times(&other.scale);
                        }
                        front.rows.push(row);
                    }
                }
                front.scale = first.scale.times(&second.scale);
                let (firsts, halves) = (first.rows.len(), [first_cut, second_cut]);
                let kept = || Box::new(Cut { front: front.clone(), firsts, halves });
                cut = self.is_for_draws.then(kept);
            }
        }
        if piece.is_worth_a_thread() {
            self.control.advance((piece.blacks as f64 * COUNT_NANOSECONDS / 8.0) as u64);
        }
        front.eliminate(piece.finished, self.control)?;
        Ok((front, cut))
    }

    fn entry(&self, black: usize, way: usize) -> Whole {
        let sign = if self.graph.is_negative[black][way] { -1 } else { 1 };
        self.weights.map_or(Whole::Small(sign), |rows| {
            (BigInt::from(rows.kinds[rows.kind_of[black] as usize][way].clone()) * sign).into()
        })
    }
}

impl Front {
    /// Eliminates the first so many columns, and drops their pivots' rows. If they have no pivots, the scale becomes 0.
    fn eliminate(&mut self, columns: usize, control: &Control) -> Stoppable<()> {
        for column in 0..columns {
            let Some(found) = self.rows.iter().position(|row| !row[column].is_zero()) else {
                self.scale = Whole::ZERO;
                break;
            };
            let mut pivot = self.rows.swap_remove(found);
            for row in &mut self.rows {
                let factor = std::mem::replace(&mut row[column], Whole::ZERO);
                for (entry, other) in row.iter_mut().zip(&pivot).skip(column + 1) {
                    control.check()?;
                    *entry =
                        Whole::condensed([entry, &pivot[column]], [&factor, other], &self.scale);
                }
            }
            self.scale = pivot.swap_remove(column);
        }
        Ok(())
    }

    /// The tilings that a square front stands for.
    fn count(mut self, control: &Control) -> Stoppable<BigUint> {
        self.eliminate(self.rows.len(), control)?;
        Ok(self.scale.size())
    }
}

impl BareissSampler {
    pub(crate) fn new(component: &Component, control: &Control) -> Stoppable<Self> {
        let graph = Graph::new(component, None, control)?;
        let whole = Piece::new(&graph, 1, control)?;
        let cut =
            Climb { graph: &graph, weights: None, is_for_draws: true, control }.from(&whole)?.1;
        Ok(Self { graph, whole, cut })
    }

    /// A tiling that is exactly uniform.
    pub(crate) fn draw(&self, rng: &mut Random, control: &Control) -> Stoppable<Tiling> {
        let mut ways = vec![0; self.graph.len()];
        let mut pending = vec![(&self.whole, &self.cut, vec![true; self.whole.whites.len()])];
        while let Some((piece, cut, is_own)) = pending.pop() {
            match (&piece.inside, cut) {
                (Inside::Halves(pieces), Some(cut)) => {
                    let sides = cut.give_out(piece, &is_own, rng, control)?;
                    for (side, half) in pieces.iter().enumerate() {
                        let gets = |&at: &u32| {
                            is_own[at as usize]
                                && sides.get(at as usize).is_none_or(|&went| went == side)
                        };
                        let finished = std::iter::repeat_n(true, half.finished);
                        let is_own = finished.chain(half.places.iter().map(gets)).collect();
                        pending.push((half, &cut.halves[side], is_own));
                    }
                }
                (Inside::Cells(cells), _) => {
                    let (black, whites) = cells[0];
                    let way = whites.iter().position(|&at| is_own.get(at as usize) == Some(&true));
                    ways[black as usize] = way.expect("a black cell is given one white cell") as u8;
                }
                _ => unreachable!("the cuts have the pieces' shape"),
            }
        }
        control.advance((self.graph.len() as f64 * DRAW_NANOSECONDS) as u64);
        Ok(self.graph.dominoes(&ways).collect())
    }
}

impl Cut {
    /// The half that each shared white goes to. To give it to one half is to strike it from the other's rows.
    fn give_out(
        &self,
        piece: &Piece,
        is_own: &[bool],
        rng: &mut Random,
        control: &Control,
    ) -> Stoppable<Vec<usize>> {
        let own: Vec<usize> = (0..is_own.len()).filter(|&at| is_own[at]).collect();
        let rows =
            self.front.rows.iter().map(|row| own.iter().map(|&at| row[at].clone()).collect());
        let mut front = Front { rows: rows.collect(), scale: self.front.scale.clone() };
        let strike = |front: &mut Front, column: usize, side: usize| {
            let (firsts, seconds) = front.rows.split_at_mut(self.firsts);
            let others = if side == 0 { seconds } else { firsts };
            others.iter_mut().for_each(|row| row[column] = Whole::ZERO);
        };
        let (mut sides, mut total) = (vec![0; piece.shared], front.clone().count(control)?);
        for (column, &white) in own.iter().take_while(|&&at| at < piece.shared).enumerate() {
            let mut trial = front.clone();
            strike(&mut trial, column, 0);
            let first = trial.count(control)?;
            let goes_first =
                first == total || first != BigUint::ZERO && uniform_below(&total, rng) < first;
            (sides[white], total) = if goes_first { (0, first) } else { (1, total - first) };
            strike(&mut front, column, sides[white]);
        }
        Ok(sides)
    }
}
