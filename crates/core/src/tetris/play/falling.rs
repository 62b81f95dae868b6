//! The piece in hand, as a person steers it: one step at a time, and only as the rules allow.

use crate::tetris::bitboard::Landing;
use crate::tetris::rules::{Kicks, Rules, Shape};

/// The rules, and the rows of the well.
pub(crate) type Surroundings<'a> = (&'a Rules, &'a [u16]);

#[derive(Clone)]
pub(crate) struct Falling {
    pub(crate) piece: usize,
    /// Clockwise; under SRS, its four states.
    shapes: Vec<Shape>,
    at: Place,
}

/// An index in the shapes, and the shape's lower left corner.
#[derive(Clone, Copy)]
struct Place {
    state: usize,
    x: i32,
    y: i32,
}

/// The rows above the well that any piece fits in.
pub(crate) fn headroom(rules: &Rules) -> u32 {
    rules.pieces.iter().map(|piece| piece.shape.width().max(piece.shape.height())).fold(0, u32::max)
}

impl Falling {
    /// Just above the middle of the well.
    pub(crate) fn new(rules: &Rules, piece: usize) -> Self {
        let shape = &rules.pieces[piece].shape;
        let shapes = match Kicks::srs().states(shape).filter(|_| rules.moves.has_kicks()) {
            Some(states) => states.into_iter().map(|state| state.shape).collect(),
            None => shape.rotations().into_iter().rev().collect::<Vec<_>>(),
        };
        let state = shapes.iter().position(|other| other == shape).unwrap_or(0);
        let x = rules.width.saturating_sub(shape.width()) as i32 / 2;
        let mut falling = Self { piece, shapes, at: Place { state, x, y: rules.height as i32 } };
        falling.at = falling.between_the_walls(rules, falling.at, 1);
        falling
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        self.shape().cells().map(|(x, y)| (x + self.at.x as u32, y + self.at.y as u32))
    }

    #[cfg(test)]
    pub(crate) fn place(&self) -> (usize, i32, i32) {
        (self.at.state, self.at.x, self.at.y)
    }

    pub(crate) fn step(&mut self, around: Surroundings, right: i32, down: i32) {
        let next = Place { x: self.at.x + right, y: self.at.y - down, ..self.at };
        let must_be_open = around.0.moves.is_straight();
        if self.fits(around, next) && (!must_be_open || self.is_open(around, next)) {
            self.at = next;
        }
    }

    pub(crate) fn turn(&mut self, around @ (rules, _): Surroundings, is_clockwise: bool) {
        let Place { state, x, y } = self.at;
        let states = Kicks::srs().states(self.shape()).filter(|_| rules.moves.has_kicks());
        let kicked = states.as_ref().and_then(|states| {
            let (state, ref kicks) = states[state].turns[usize::from(!is_clockwise)];
            let mut places =
                kicks.iter().map(|(right, up)| Place { state, x: x + right, y: y + up });
            places.find(|&place| self.fits(around, place))
        });
        // Where it could as well have been dropped, it may be turned freely.
        let by = if is_clockwise { 1 } else { self.shapes.len() - 1 };
        let free = self.between_the_walls(rules, Place { state: state + by, ..self.at }, by);
        let is_free = (states.is_none() || y >= rules.height as i32) && self.is_open(around, free);
        if let Some(next) = kicked.or(is_free.then_some(free)) {
            let highest = rules.height + headroom(rules) - self.shapes[next.state].height();
            // The rules let it turn far above the well, so a turn up there must not sink it among the stack.
            let stays_above = y >= rules.height as i32 && self.is_open(around, next);
            let lowest = if stays_above { rules.height as i32 } else { 0 };
            self.at = Place { y: next.y.clamp(lowest, highest as i32), ..next };
        }
    }

    /// As far down as it falls straight.
    pub(crate) fn dropped(&self, around: Surroundings) -> Self {
        let mut at = self.at;
        while self.fits(around, Place { y: at.y - 1, ..at }) {
            at.y -= 1;
        }
        Self { at, ..self.clone() }
    }

    pub(crate) fn is_at(&self, rules: &Rules, landing: Landing) -> bool {
        let corner = (landing.chosen.position.into(), landing.bottom as i32);
        landing.piece == self.piece
            && (self.at.x, self.at.y) == corner
            && *self.shape() == shape_at(rules, landing)
    }

    /// Above the landing if it falls there, and otherwise in it.
    pub(crate) fn aimed(around @ (rules, _): Surroundings, landing: Landing) -> Self {
        let mut falling = Self::new(rules, landing.piece);
        let shape = shape_at(rules, landing);
        let state = falling.shapes.iter().position(|other| *other == shape).unwrap_or(0);
        let place = Place { state, x: landing.chosen.position.into(), y: landing.bottom as i32 };
        falling.at =
            if falling.is_open(around, place) { Place { y: falling.at.y, ..place } } else { place };
        falling
    }

    fn shape(&self) -> &Shape {
        &self.shapes[self.at.state]
    }

    /// Skips, in steps of `by`, the shapes that are wider than the well.
    fn between_the_walls(&self, rules: &Rules, place: Place, by: usize) -> Place {
        let mut states =
            (0..self.shapes.len()).map(|more| (place.state + more * by) % self.shapes.len());
        let fits = |&state: &usize| self.shapes[state].width() <= rules.width;
        let state = states.find(fits).unwrap_or(self.at.state);
        let last = rules.width.saturating_sub(self.shapes[state].width());
        Place { state, x: place.x.min(last as i32), ..place }
    }

    fn fits(&self, (rules, rows): Surroundings, Place { state, x, y }: Place) -> bool {
        let shape = &self.shapes[state];
        let is_inside = x >= 0 && y >= 0 && x as u32 + shape.width() <= rules.width;
        let mut pairs = shape.rows.iter().zip(rows.iter().skip(y as usize));
        is_inside && pairs.all(|(own, row)| own << x & row == 0)
    }

    /// Whether it can fall straight to there.
    fn is_open(&self, around: Surroundings, place: Place) -> bool {
        (place.y..=place.y.max(around.0.height as i32))
            .all(|y| self.fits(around, Place { y, ..place }))
    }
}

fn shape_at(rules: &Rules, landing: Landing) -> Shape {
    rules.pieces[landing.piece].shape.rotations().swap_remove(landing.chosen.rotation.into())
}
