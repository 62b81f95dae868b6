//! A proof's rules, checked and ready to play by.

use super::moves::{Moves, Piece, Place};
use super::proof::{Rules, either};
use super::shape::marked;
use super::well::Well;
use crate::wording::require;

pub(super) struct Game {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) start: Well,
    pub(super) pieces: Vec<Piece>,
    pub(super) goal_line: bool,
    pub(super) bag: bool,
    pub(super) preview: usize,
    pub(super) after_clear: bool,
    pub(super) moves: Moves,
    pub(super) hold: bool,
    /// With these, the game from a position's mirror image is the image of its game.
    pub(super) mirrors: Option<Vec<usize>>,
}

impl Game {
    pub(super) fn new(rules: &Rules, mirrors: Option<&[usize]>) -> Result<Self, String> {
        let Rules { width, height, preview, .. } = *rules;
        require!(
            width <= 16 && (1..=256).contains(&width.saturating_mul(height)),
            "the well must have 1 to 16 columns and 1 to 256 cells"
        );
        require!(
            (1..=64).contains(&rules.pieces.len()) && preview <= 8,
            "the rules need 1 to 64 pieces, and a preview of up to 8"
        );
        let start = Well::new(width, &marked(&rules.start, (width, height), "the start")?);
        require!(!start.rows.contains(&start.full_row()), "the start has a full row");
        let moves = match rules.moves.as_deref() {
            None | Some("drop") => Moves::Drop,
            Some("slide") => Moves::Slide,
            Some("srs") => Moves::Srs,
            Some(word) => return Err(format!("found {word:.20?}, expected drop, slide or srs")),
        };
        let pieces = rules.pieces.iter().map(|piece| Piece::new(&piece.rows, moves));
        let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
        if let Some(mirrors) = mirrors {
            match moves {
                Moves::Drop | Moves::Slide => {}
                Moves::Srs => Err("the kicks are not symmetric, so srs allows no mirrors")?,
            }
            require!(
                mirrors.len() == pieces.len(),
                "\"mirrors\" must have an entry for each piece"
            );
            for (piece, &image) in mirrors.iter().enumerate() {
                require!(
                    mirrors.get(image) == Some(&piece)
                        && pieces[image].rotations.contains(&pieces[piece].rotations[0].mirrored()),
                    "piece {piece} is not paired with its mirror image"
                );
            }
        }
        Ok(Self {
            width,
            height,
            start,
            pieces,
            goal_line: either(&rules.goal, "line", "survive")?,
            bag: either(&rules.deal, "bag", "any")?,
            preview,
            after_clear: either(&rules.top_out, "after-clear", "before-clear")?,
            moves,
            hold: rules.hold == Some(true),
            mirrors: mirrors.map(<[usize]>::to_vec),
        })
    }

    /// Until a row vanishes, no piece that falls straight fills a covered hole. So for the goal line,
    /// its row is just rubble.
    pub(super) fn has_rubble(&self) -> bool {
        match self.moves {
            Moves::Drop => self.goal_line,
            Moves::Slide | Moves::Srs => false,
        }
    }

    /// Makes `after` the well after a placement. Says whether a row vanished; `None` if it doesn't fit.
    #[inline]
    pub(super) fn place(
        &self,
        well: &Well,
        piece: usize,
        (rotation, x, y): Place,
        after: &mut Well,
    ) -> Option<bool> {
        let shape = &self.pieces[piece].rotations[rotation];
        let clears = well.is_cleared_by(shape, (x, y));
        if y + shape.height > self.height && !(self.after_clear && clears) {
            return None;
        }
        after.place(well, shape, (x, y));
        if clears {
            after.clear_full_rows();
        }
        if self.has_rubble() {
            after.spoil_rows_with_holes();
        }
        (after.rows.len() <= self.height).then_some(clears)
    }
}
