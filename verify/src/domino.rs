//! The formats `gridproof.domino/1` and `gridproof.lozenge/1`. A lozenge is a domino whose cells have only three neighbours.
//!
//! The tiling shows that so many dominoes fit. The obstruction shows that no more do: no two of its
//! cells touch, so each one that is covered uses up a neighbour, and there are too few of those.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::claim::{Claim, Error, unreadable};
use crate::grid::{Cell, Grid};
use crate::stop::Stop;
use crate::wording::{counted, require};

/// Takes the place of an `x` once a slide has uncovered it.
const REACHED: u8 = b'X';

#[derive(Deserialize)]
pub(crate) struct Proof<'a> {
    dominoes: Option<i128>,
    lozenges: Option<i128>,
    uncovered: i128,
    #[serde(borrow)]
    tiling: &'a RawValue,
    obstruction: Option<&'a RawValue>,
}

pub(crate) fn check(proof: Proof, is_triangular: bool, stop: &Stop) -> Result<Claim, Error> {
    let (claimed, words @ [_, key]) = match is_triangular {
        false => (proof.dominoes, ["domino", "dominoes"]),
        true => (proof.lozenges, ["lozenge", "lozenges"]),
    };
    let claimed =
        claimed.ok_or_else(|| Error::Unreadable(format!("not a proof: missing field `{key}`")))?;
    let mut tiling = Grid::parse(proof.tiling).map_err(unreadable)?;
    let obstruction = proof.obstruction.map(Grid::parse).transpose().map_err(unreadable)?;
    tiling
        .check("tiling", if is_triangular { "LRB^lrbv." } else { "<>^v#." }, stop)
        .map_err(Error::Wrong)?;
    if is_triangular {
        tiling.flatten(["LRB^", "lrbv", "><^#<>v#"], stop).map_err(Error::Wrong)?;
    }
    let counts = [claimed, proof.uncovered];
    let sentence = check_grids(counts, words, &tiling, obstruction, stop).map_err(Error::Wrong)?;
    Ok(Claim { sentence, region: Some(tiling), chance: None })
}

fn check_grids(
    claimed: [i128; 2],
    [one, many]: [&str; 2],
    tiling: &Grid,
    obstruction: Option<Grid>,
    stop: &Stop,
) -> Result<String, String> {
    for cell in tiling.find("<>^v", stop) {
        let whole = tiling.mate(cell).and_then(|mate| tiling.mate(mate)) == Some(cell);
        require!(whole, "{cell}: the half of a {one} has no other half");
    }
    let (dominoes, uncovered) =
        (tiling.count(b'<', stop) + tiling.count(b'^', stop), tiling.count(b'#', stop));
    for (key, claimed, verb, found) in
        [(many, claimed[0], "has", dominoes), ("uncovered", claimed[1], "leaves", uncovered)]
    {
        require!(claimed == found as i128, "\"{key}\" is {claimed}, but the tiling {verb} {found}");
    }

    let region = format!("the region of {}", counted(2 * dominoes + uncovered, "cell", "cells"));
    let packing = counted(dominoes, one, many);
    Ok(match (obstruction, tiling.find("#", stop).next()) {
        (None, None) => format!("{region} has a tiling with {packing}"),
        (None, Some(cell)) => {
            return Err(format!("{cell}: the cell is uncovered, but there is no obstruction"));
        }
        (Some(_), None) => {
            return Err("nothing is uncovered, but the obstruction is not null".into());
        }
        (Some(obstruction), Some(_)) => {
            check_obstruction(tiling, obstruction, stop)?;
            format!(
                "{region} has no tiling; a largest packing has {packing} and leaves {uncovered} uncovered"
            )
        }
    })
}

fn check_obstruction(tiling: &Grid, mut obstruction: Grid, stop: &Stop) -> Result<(), String> {
    obstruction.check("obstruction", "x.", stop)?;
    let [own, other] =
        [&obstruction, tiling].map(|grid| format!("{} × {}", grid.width, grid.height));
    require!(own == other, "the obstruction is {own}, but the tiling is {other}");
    let touches = |grid: &Grid, cell: Cell| tiling.beside(cell).any(|other| grid.at(other) != b'.');
    for cell in obstruction.find("x", stop) {
        require!(tiling.at(cell) != b'.', "{cell}: the mark lies outside the region");
        require!(!touches(&obstruction, cell), "{cell}: the marked cell touches another");
    }
    let marked = obstruction.count(b'x', stop);

    // Slide dominoes onto uncovered cells. Every cell that this can uncover must be marked, and no other.
    let mut pending = VecDeque::new();
    for start in tiling.find("#", stop) {
        pending.push_back(start);
        while let Some(cell) = pending.pop_front()
            && !stop.after(1)
        {
            require!(
                obstruction.at(cell) != b'.',
                "{cell}: a packing of this size leaves the cell uncovered, but it is not marked"
            );
            if obstruction.at(cell) != REACHED {
                obstruction.set(cell, REACHED);
                pending.extend(tiling.beside(cell).filter_map(|neighbour| tiling.mate(neighbour)));
            }
        }
    }
    if let Some(cell) = obstruction.find("x", stop).next() {
        return Err(format!("{cell}: the cell is marked, but sliding dominoes never uncovers it"));
    }

    // The above implies this, but it is the argument that the claim rests on, so it is counted too.
    let neighbours = tiling.find("<>^v#", stop).filter(|&cell| touches(&obstruction, cell)).count();
    let uncovered = tiling.count(b'#', stop);
    require!(
        marked == neighbours + uncovered,
        "{marked} marked cells with {neighbours} neighbours don't explain {uncovered} uncovered"
    );
    Ok(())
}
