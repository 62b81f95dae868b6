// Klasy: a closed form for each cell. See editorial.md.
use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let words: Vec<&str> = input.split_whitespace().collect();
    let number = |index: usize| words[index].parse::<u64>().unwrap();
    let (n, x1, x2, y1, y2) = (number(0), number(3), number(4), number(5), number(6));
    let right = words[2] == "PRAWO";
    let (starts_east, starts_north, vertical) = match words[1] {
        "POLNOC" => (!right, false, true),
        "WSCHOD" => (false, right, false),
        "POLUDNIE" => (right, true, true),
        _ => (true, !right, false),
    };

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    for y in (y1..=y2).rev() {
        for x in x1..=x2 {
            let dx = if starts_east { n - x } else { x - 1 };
            let dy = if starts_north { n - y } else { y - 1 };
            let (along, across) = if vertical { (dy, dx) } else { (dx, dy) };
            let ring = along.min(across).min(n - 1 - along.max(across));
            let distance = along + across - 2 * ring;
            let walked = if across <= along { distance } else { 4 * (n - 1 - 2 * ring) - distance };
            write!(out, "{}{}", 4 * ring * (n - ring) + walked + 1, if x < x2 { ' ' } else { '\n' })?;
        }
    }
    out.flush()
}
