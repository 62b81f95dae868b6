// Szachownica: a matching between odd and even cells, by augmenting paths. See editorial.md.
use std::io::{self, Read};

/// Finds the cell a partner, moving other dominoes if it must. Cells count from 0.
fn augment(n: usize, cell: usize, blocked: &mut [bool], partner: &mut [Option<usize>]) -> bool {
    let (row, column) = (cell / n, cell % n);
    let beside = [(row, column + 1), (row + 1, column), (row, column.wrapping_sub(1)), (row.wrapping_sub(1), column)];
    for &(row, column) in &beside {
        if row >= n || column >= n || blocked[row * n + column] {
            continue;
        }
        let other = row * n + column;
        blocked[other] = true;
        if partner[other].map_or(true, |rival| augment(n, rival, blocked, partner)) {
            partner[other] = Some(cell);
            return true;
        }
    }
    false
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let cut: Vec<bool> = (1..=n * n).map(|cell| numbers[1..].contains(&cell)).collect();

    let mut partner = vec![None; n * n];
    let dominoes = (0..n * n).step_by(2).filter(|&cell| !cut[cell] && augment(n, cell, &mut cut.clone(), &mut partner)).count();
    if 2 * dominoes != n * n - 3 {
        println!("NIE");
        return;
    }
    for (cell, other) in partner.into_iter().enumerate() {
        if let Some(other) = other {
            println!("{} {}", cell + 1, other + 1);
        }
    }
}
