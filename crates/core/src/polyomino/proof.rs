//! Writes the format `gridproof.polyomino/1`.

use std::io::{self, Write};

use serde_json::json;

use super::questions::Puzzle;
use super::tiling::Answer;

impl Puzzle<'_> {
    /// Writes an answer to this puzzle as one line of JSON, which `gridproof-verify` checks. A `sample` has its seed and its number.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_proof(
        self,
        answer: &Answer,
        sample: Option<(u64, u64)>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (region, mut line) = (self.region(), Line(Vec::new(), out));
        line.text(r#"{"format":"gridproof.polyomino/1","region":"#);
        line.list(0..region.height(), |line, row| {
            line.text("\"");
            line.0.extend(
                (0..region.width())
                    .map(|column| if region.contains(row, column) { b'#' } else { b'.' }),
            );
            line.0.write_all(b"\"")
        })?;
        line.text(r#","pieces":"#);
        line.list(self.pieces().all(), |line, polyomino| {
            let (piece, supply) = (polyomino.piece(), polyomino.supply());
            let (name, rows) = (json!(piece.name()), piece.picture().join(r#"",""#));
            write!(
                line.0,
                r#"{{"name":{name},"rows":["{rows}"],"least":{},"most":{}}}"#,
                supply.least(),
                json!(supply.most())
            )
        })?;
        write!(line.0, r#","one_sided":{},"kind":"#, self.pieces().is_one_sided())?;
        match answer {
            Answer::Tiling(tiling) => {
                line.text(r#""tiling","tiling":"#);
                line.list(tiling.cells().into_iter().enumerate(), |line, (tile, cells)| {
                    write!(line.0, r#"{{"piece":{},"cells":"#, tiling.piece(tile))?;
                    line.list(cells, Line::cell)?;
                    line.0.write_all(b"}")
                })?;
            }
            Answer::Colouring(colouring) => {
                line.text(r#""colouring","colouring":"#);
                line.list(0..region.height(), |line, row| {
                    let number =
                        |column| region.contains(row, column).then(|| colouring.cell(row, column));
                    line.list((0..region.width()).map(number), |line, number| {
                        Ok(serde_json::to_writer(&mut line.0, &number)?)
                    })
                })?;
                write!(
                    line.0,
                    r#","piece_numbers":{},"modulus":{}"#,
                    json!(colouring.pieces()),
                    json!(colouring.modulus())
                )?;
            }
            Answer::Cases(cells) => {
                line.text(r#""cases","cases":"#);
                line.list(
                    cells.iter().map(|&(row, column)| (row as usize, column as usize)),
                    Line::cell,
                )?;
            }
        }
        if let Some((seed, number)) = sample {
            write!(line.0, r#","seed":{seed},"number":{number}"#)?;
        }
        line.text("}\n");
        line.1.write_all(&line.0)
    }
}

/// Gathers many small writes.
struct Line<'a>(Vec<u8>, &'a mut dyn Write);

impl Line<'_> {
    fn text(&mut self, text: &str) {
        self.0.extend(text.as_bytes());
    }

    fn cell(&mut self, (row, column): (usize, usize)) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.0, &[row + 1, column + 1])?)
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.text("[");
        for (index, item) in items.into_iter().enumerate() {
            self.text(if index == 0 { "" } else { "," });
            write(self, item)?;
            if self.0.len() >= 1 << 16 {
                self.1.write_all(&std::mem::take(&mut self.0))?;
            }
        }
        self.0.write_all(b"]")
    }
}
