// Klasy. Test it with: gridproof judge klasy FILE.rs
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let words: Vec<&str> = input.split_whitespace().collect();
    let [n, x1, x2, y1, y2]: [i32; 5] = [0, 3, 4, 5, 6].map(|index| words[index].parse().unwrap());
    let heading = words[1]; // POLNOC, WSCHOD, POLUDNIE or ZACHOD
    let turn = words[2]; // PRAWO or LEWO
    let mut out = BufWriter::new(io::stdout().lock());

    // TODO: write to `out` a line for each row from y2 down to y1, with the numbers in columns x1 to x2.

    out.flush()
}
