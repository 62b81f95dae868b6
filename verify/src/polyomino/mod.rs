//! The format `gridproof.polyomino/1`: a tiling, a colouring that forbids one, or a search in which every case fails.

mod cases;
mod colouring;
mod puzzle;

use serde::Deserialize;
use serde_json::value::RawValue;

use self::puzzle::{Piece, Puzzle};
use crate::claim::{Claim, Error, require_memory, unreadable};
use crate::grid::{Cell, Grid};
use crate::stop::Stop;
use crate::wording::{counted, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proof<'a> {
    #[serde(rename = "format")]
    _format: String,
    #[serde(borrow)]
    region: &'a RawValue,
    pieces: Vec<Piece>,
    one_sided: bool,
    kind: Kind,
    tiling: Option<Vec<Tile>>,
    colouring: Option<Vec<Vec<Option<i64>>>>,
    piece_numbers: Option<Vec<i64>>,
    modulus: Option<i64>,
    cases: Option<Vec<(usize, usize)>>,
    // A sample's, and no part of the claim.
    #[serde(rename = "seed")]
    _seed: Option<u64>,
    #[serde(rename = "number")]
    _number: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Tiling,
    Colouring,
    Cases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tile {
    piece: usize,
    cells: Vec<(usize, usize)>,
}

pub(crate) fn check(json: &str, stop: &Stop) -> Result<Claim, Error> {
    // A number of two characters takes sixteen bytes, in a list that grows by doubling.
    require_memory(json.len().saturating_mul(16))?;
    let proof: Proof = serde_json::from_str(json).map_err(unreadable)?;
    let region = Grid::parse(proof.region).map_err(unreadable)?;
    let puzzle = Puzzle::new(region, proof.pieces, proof.one_sided, stop).map_err(Error::Wrong)?;
    let (verdict, reason) = match (
        proof.kind,
        proof.tiling,
        (proof.colouring, proof.piece_numbers, proof.modulus),
        proof.cases,
    ) {
        (Kind::Tiling, Some(tiles), (None, None, None), None) => {
            check_tiling(&puzzle, &tiles, stop).map_err(Error::Wrong)?;
            ("a", format!("it has {}", counted(tiles.len(), "piece", "pieces")))
        }
        (Kind::Colouring, None, (Some(cells), Some(pieces), modulus), None) => {
            colouring::check(&puzzle, &cells, &pieces, modulus, stop)?;
            ("no", "a colouring forbids one".to_owned())
        }
        (Kind::Cases, None, (None, None, None), Some(cases)) => {
            cases::check(&puzzle, &cases, stop).map_err(Error::Wrong)?;
            ("no", format!("a search of {} finds none", counted(cases.len(), "case", "cases")))
        }
        _ => {
            return Err(Error::Unreadable(
                "not a proof: its keys are not those of its kind".into(),
            ));
        }
    };
    let sentence = format!(
        "the region of {} has {verdict} tiling by {puzzle}; {reason}",
        counted(puzzle.cells, "cell", "cells")
    );
    Ok(Claim { sentence, region: Some(puzzle.region), chance: None })
}

fn check_tiling(puzzle: &Puzzle, tiles: &[Tile], stop: &Stop) -> Result<(), String> {
    let (mut bare, mut copies) = (puzzle.region.clone(), vec![0; puzzle.pieces.len()]);
    for (tile, number) in
        tiles.iter().zip(1..).take_while(|tile| !stop.after(32 * tile.0.cells.len()))
    {
        let cells = Vec::from_iter(tile.cells.iter().copied().map(Cell::counted_from_1));
        for &cell in &cells {
            require!(
                bare.at(cell) == b'#',
                "tile {number}: {cell} is no cell of the region, or is covered twice"
            );
            bare.set(cell, b'.');
        }
        require!(
            puzzle.is_shaped_as(tile.piece, &cells),
            "tile {number} doesn't have the shape of piece {}",
            tile.piece
        );
        copies[tile.piece] += 1;
    }
    if let Some(cell) = bare.find("#", stop).next() {
        return Err(format!("{cell}: no tile covers the cell"));
    }
    for (index, (piece, copies)) in puzzle.pieces.iter().zip(copies).enumerate() {
        let is_allowed = (piece.least..=piece.most.unwrap_or(u64::MAX)).contains(&copies);
        require!(
            is_allowed,
            "the tiling has {copies} of piece {index}, which its supply doesn't allow"
        );
    }
    Ok(())
}
