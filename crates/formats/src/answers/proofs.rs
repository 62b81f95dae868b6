//! A count's proof, and what a file of proofs shows.

use std::io::{self, Write};

use gridproof_core::domino::{Region, Weight, Weights};
use serde_json::json;

use crate::format::Format;
use crate::json::write_json_array;

/// One line in the format `gridproof.count/1` or `gridproof.lozenge-count/1`. `count` is the sum of the weights, as it displays.
pub fn write_count_proof(
    region: &Region,
    weights: &Weights,
    count: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let write_weights = |out: &mut dyn Write, row: &[Weight]| {
        write_json_array(out, row, |out, weight| write!(out, "\"{weight}\""))
    };
    let lattice = region.lattice();
    let (name, cells) =
        if lattice.is_triangular() { ("lozenge-count", ['v', '^']) } else { ("count", ['#'; 2]) };
    write!(out, r#"{{"format":"gridproof.{name}/1","region":"#)?;
    write_json_array(out, 0..region.height(), |out, row| {
        let cell = |column| cells[usize::from(lattice.is_dark(row, column))];
        let mark = |column| if region.contains(row, column) { cell(column) } else { '.' };
        write!(out, "\"{}\"", String::from_iter((0..region.width()).map(mark)))
    })?;
    for &way in lattice.ways() {
        write!(out, r#","{}":"#, way.name())?;
        write_json_array(out, weights.rows(way), write_weights)?;
    }
    writeln!(out, r#","count":{}}}"#, json!(count))
}

/// The checker's word on a file.
pub enum Verdict {
    /// With the largest of the claims' chances of passing though false, if any check was random.
    Valid {
        false_pass_chance: Option<f64>,
    },
    Wrong(String),
}

impl Verdict {
    /// As JSON, or else as text.
    pub fn write(
        &self,
        mut claims: impl Iterator<Item = io::Result<String>>,
        format: Format,
        is_of_given_region: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let region = if is_of_given_region { "; it is the given region" } else { "" };
        match self {
            Self::Wrong(reason) if format != Format::Json => writeln!(out, "WRONG: {reason}"),
            Self::Valid { .. } if format != Format::Json => {
                claims.try_for_each(|claim| writeln!(out, "OK: {}{region}", claim?))
            }
            Self::Wrong(reason) => {
                writeln!(out, "{}", json!({"valid": false, "claims": [], "reason": reason}))
            }
            Self::Valid { false_pass_chance } => {
                out.write_all(br#"{"valid":true,"claims":"#)?;
                write_json_array(out, claims, |out, claim| write!(out, "{}", json!(claim?)))?;
                let chance =
                    false_pass_chance.map(|chance| format!(r#","false_pass_chance":{chance:e}"#));
                writeln!(out, r#","reason":null{}}}"#, chance.unwrap_or_default())
            }
        }
    }
}
