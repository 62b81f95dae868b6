// Szachownica. Test it with: gridproof judge szachownica FILE.rs
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let cut = [numbers[1], numbers[2], numbers[3]]; // Cells count from 1, row by row.
    let mut out = BufWriter::new(io::stdout().lock());

    // TODO: write to `out` NIE, or a line for each domino, with the numbers of its two cells.

    out.flush()
}
