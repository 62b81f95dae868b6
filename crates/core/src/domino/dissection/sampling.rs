//! Going down: one tiling, in proportion to its weight.
//!
//! Each white cell on a cut is given to one half or the other. Giving it to one strikes its column out of
//! the other's rows, which changes K⁻¹ by a matrix of rank one. Once the whole cut is given out, the halves
//! are independent. The factors never change, so all draws share them.

use rand_chacha::rand_core::SeedableRng;

use super::factors::Factors;
use super::tree::{Inside, Piece};
use crate::control::{Control, Stoppable};
use crate::domino::graph::NONE;
use crate::domino::numbers::{Matrix, Random, Real, panels, uniform};

/// A draw takes about so many times the multiplications of going up.
pub(super) const PASSES: f64 = 5.0;

/// The larger of two errors. What is no number is the largest of all.
pub(super) fn worse(error: f64, other: f64) -> f64 {
    if other.is_nan() { f64::INFINITY } else { error.max(other) }
}

/// Each black cell's direction, and the furthest that any choice's probabilities were from adding up to 1.
pub(super) type Drawn = (Vec<u8>, f64);

/// What a piece is handed: which white cells of its border it must cover, K⁻¹ there, and room for its dominoes.
struct Share<'a, T> {
    is_own: Vec<bool>,
    inverse: Matrix<T>,
    rng: Random,
    ways: &'a mut [u8],
}

impl<T: Real> Factors<T> {
    pub(super) fn draw(&self, whole: &Piece, rng: Random, control: &Control) -> Stoppable<Drawn> {
        let mut ways = vec![0; whole.blacks];
        let share = Share { is_own: Vec::new(), inverse: Matrix::default(), rng, ways: &mut ways };
        let error = self.draw_in(whole, share, control)?;
        Ok((whole.in_cell_order(ways), error))
    }

    fn draw_in(&self, piece: &Piece, mut share: Share<T>, control: &Control) -> Stoppable<f64> {
        // From here on, the share is about the whole front, and not only its border.
        share.inverse = self.extend(piece, &share.inverse, control)?;
        share.is_own = [vec![true; piece.finished], share.is_own].concat();
        control.advance((PASSES * self.nanoseconds) as u64);
        if share.is_own.iter().filter(|&&is_own| is_own).count() != share.inverse.columns {
            return Ok(f64::INFINITY);
        }
        let (Inside::Halves(pieces), Some(halves)) = (&piece.inside, &self.halves) else {
            return self.lay(share, control);
        };
        let mut cut = Cut::new(piece, self, share.inverse, &share.is_own, control)?;
        cut.give_out(&mut share.rng, control)?;
        let mut hand = |side: usize, ways| {
            let (is_own, inverse) = cut.share(side, &pieces[side], self);
            (side, Share { is_own, inverse, rng: Random::from_rng(&mut share.rng), ways })
        };
        let (before, after) = share.ways.split_at_mut(pieces[0].blacks);
        let (shares, error) = ([hand(0, before), hand(1, after)], cut.error);
        drop(cut);
        let half = |(side, share): (usize, _)| halves[side].draw_in(&pieces[side], share, control);
        let [first, second] = control.both(piece.is_worth_a_thread(), shares, &half)?;
        Ok(error.max(first).max(second))
    }

    /// Lays the dominoes of a smallest piece one by one, and returns the error.
    fn lay(&self, share: Share<T>, control: &Control) -> Stoppable<f64> {
        let Share { is_own: mut is_free, inverse, mut rng, ways } = share;
        // With the columns in the order of the black cells' turns, only later ones need be kept up.
        let mut inverse =
            inverse.gather(&Vec::from_iter(0..inverse.rows as u32), &self.row_places[0]);
        let mut error = 0.0;
        for (turn, (whites, entries)) in self.cells.iter().enumerate() {
            let free = (0..4).filter(|&way| whites[way] != NONE && is_free[whites[way] as usize]);
            let (point, mut sum, mut chosen) = (uniform(&mut rng), 0.0, None);
            for way in free {
                let chance = (entries[way] * inverse[whites[way] as usize][turn]).to_f64();
                chosen = if sum <= point && chance > 0.0 { Some(way) } else { chosen };
                (sum, error) = (sum + chance, worse(error, -chance));
            }
            let Some(way) = chosen else { return Ok(f64::INFINITY) };
            let white = whites[way] as usize;
            (ways[turn], is_free[white], error) =
                (way as u8, false, worse(error, (sum - 1.0).abs()));
            let (all, later) = (0..inverse.rows, turn + 1..inverse.columns);
            let (left, scale) =
                (inverse.copy(all.clone(), turn..turn + 1), inverse[white][turn].recip());
            let mut right = inverse.copy(white..white + 1, later.clone());
            right[0].iter_mut().for_each(|entry| *entry = *entry * scale);
            let (left, right) = (left.block(0, 0), right.block(0, 0));
            inverse.subtract_product((all, later), left, right, 1, control)?;
        }
        Ok(error)
    }
}

/// The white cells of a piece that are its own, while the shared ones are given out.
struct Cut<T> {
    /// A row for each own white. First comes a column for each shared one: K⁻¹ times that white's column
    /// in the first half's rows. Its diagonal entry is the chance of going to the first half. Then comes K⁻¹.
    table: Matrix<T>,
    shared: usize,
    /// For each of the piece's white cells, its row of the table if it has one.
    rows: Vec<Option<usize>>,
    /// The half that each shared white went to.
    sides: Vec<usize>,
    error: f64,
}

impl<T: Real> Cut<T> {
    fn new(
        piece: &Piece,
        factors: &Factors<T>,
        inverse: Matrix<T>,
        is_own: &[bool],
        control: &Control,
    ) -> Stoppable<Self> {
        let own: Vec<u32> = (0..is_own.len() as u32).filter(|&at| is_own[at as usize]).collect();
        let shared = own.partition_point(|&white| (white as usize) < piece.shared);
        // The first half's rows come first.
        let (blacks, firsts) = (factors.row_places.concat(), factors.row_places[0].len());
        let inverse = inverse.gather(&own, &blacks);
        let columns = factors.shared.gather(&blacks, &own[..shared]).negated();
        let mut table = Matrix::zeros(own.len(), shared + blacks.len());
        table.paste(0, shared, &inverse);
        let (left, right) = (inverse.block(0, 0), columns.block(0, 0));
        table.subtract_product((0..own.len(), 0..shared), left, right, firsts, control)?;
        let miss = |white: usize| {
            let terms = (firsts..blacks.len()).map(|row| inverse[white][row] * columns[row][white]);
            terms.fold(table[white][white] - T::ONE, T::sub).to_f64().abs()
        };
        let error = (0..shared).map(miss).fold(0.0, worse);
        let mut rows = vec![None; is_own.len()];
        own.iter().enumerate().for_each(|(row, &white)| rows[white as usize] = Some(row));
        Ok(Self { table, shared, rows, sides: Vec::new(), error })
    }

    /// Gauss and Jordan's elimination, in which a pivot is the chance of going to the first half, less 1 if the
    /// white doesn't.
    fn give_out(&mut self, rng: &mut Random, control: &Control) -> Stoppable<()> {
        let (rows, columns) = (self.table.rows, self.table.columns);
        for whites in panels(self.shared) {
            let mut inverse = self.table.copy(whites.clone(), whites.clone());
            inverse.invert(control, &mut |chance| {
                let rounded = chance.to_f64();
                self.error = worse(self.error, (rounded - rounded.clamp(0.0, 1.0)).abs());
                let goes_first = uniform(rng) < rounded;
                self.sides.push(usize::from(!goes_first));
                if goes_first { chance } else { chance - T::ONE }
            })?;
            let (len, later) = (whites.len(), whites.end..columns);
            let (minus, old) = (inverse.negated(), self.table.block(whites.start, whites.end));
            let new =
                Matrix::minus_product((len, later.len()), minus.block(0, 0), old, len, control)?;
            for others in [0..whites.start, whites.end..rows] {
                let left = self.table.copy(others.clone(), whites.clone());
                let (left, right) = (left.block(0, 0), new.block(0, 0));
                self.table.subtract_product((others, later.clone()), left, right, len, control)?;
            }
            self.table.paste(whites.start, whites.end, &new);
        }
        Ok(())
    }

    fn share(&self, side: usize, half: &Piece, factors: &Factors<T>) -> (Vec<bool>, Matrix<T>) {
        let start = self.shared + side * factors.row_places[0].len();
        let len = factors.row_places[side].len();
        let (mut is_own, mut inverse) = (Vec::new(), Matrix::zeros(half.places.len(), len));
        for (at, &white) in half.places.iter().enumerate() {
            let row = self.rows[white as usize];
            let row = row.filter(|&row| self.sides.get(row).is_none_or(|&went| went == side));
            is_own.push(row.is_some());
            let Some(row) = row else { continue };
            // Such a white's pivot was minus its chance.
            let is_negated = side == 1 && row < self.shared;
            for (to, &from) in inverse[at].iter_mut().zip(&self.table[row][start..]) {
                *to = if is_negated { -from } else { from };
            }
        }
        (is_own, inverse)
    }
}
