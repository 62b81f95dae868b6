//! Why polyominoes can't tile a region, in the words of an olympiad's solution.

use gridproof_core::polyomino::{Answer, Argument, Colouring, Covers, Polyomino, Puzzle, Shading};

use crate::wording::{counted, harmless};

/// Longer lists of pieces or of numbers are not spelled out.
const MOST_LISTED: usize = 6;

/// The answer in a line.
pub(crate) fn verdict(answer: &Answer) -> String {
    match answer {
        Answer::Tiling(tiling) => {
            format!("Tiled with {}.", counted(tiling.tiles() as u64, "piece", "pieces"))
        }
        Answer::Colouring(_) | Answer::Cases(_) => "No tiling.".to_owned(),
    }
}

/// A sentence or two. `marked` is what the reader sees of a shaded cell, such as "shaded".
pub fn reason(puzzle: Puzzle, answer: &Answer, marked: &str) -> Option<String> {
    let pieces = puzzle.pieces().all();
    Some(match answer {
        Answer::Tiling(_) => return None,
        Answer::Cases(cells) if cells.len() == 1 => {
            format!("No piece that is left can cover the {marked} cell.")
        }
        Answer::Cases(cells) => format!(
            "However the {marked} cell is covered, some other cell then can't be. The proof follows every way, in {} cases.",
            cells.len()
        ),
        Answer::Colouring(colouring) => match colouring.argument() {
            Argument::Area => by_area(pieces, puzzle.region().cells() as u64),
            Argument::NoRoom(piece) => {
                format!("{} must be used, but fits nowhere in the region.", name(&pieces[*piece]))
            }
            Argument::Shading(shading) => {
                by_shading(pieces, puzzle.region().cells() as u64, shading, marked)
            }
            Argument::Sums => by_sums(puzzle, colouring),
        },
    })
}

fn name(polyomino: &Polyomino) -> String {
    harmless(polyomino.piece().name())
}

fn listed(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {last_word} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn is_exact(piece: &Polyomino) -> bool {
    piece.supply().most() == Some(piece.supply().least())
}

fn by_area(pieces: &[Polyomino], cells: u64) -> String {
    let area = |piece: &Polyomino, copies: u64| piece.size() as u64 * copies;
    let least: u64 = pieces.iter().map(|piece| area(piece, piece.supply().least())).sum();
    let most: Option<u64> =
        pieces.iter().map(|piece| Some(area(piece, piece.supply().most()?))).sum();
    let sizes = Vec::from_iter(
        pieces.iter().filter(|piece| !is_exact(piece)).map(|piece| piece.size() as u64),
    );
    let unit = (1..=256).rev().find(|unit| sizes.iter().all(|size| size % unit == 0)).unwrap_or(1);
    let each = if sizes.iter().all(|&size| size == unit) {
        unit.to_string()
    } else {
        format!("a multiple of {unit}")
    };
    let of_pieces = match most {
        Some(most) if most == least => format!("the pieces have {most}"),
        Some(most) if most < cells => format!("the pieces have at most {most}"),
        _ if least > cells => format!("the pieces have at least {least}"),
        _ if (cells - least).is_multiple_of(unit) => {
            "no allowed choice of pieces has as many".to_owned()
        }
        _ if least == 0 => {
            format!("each piece has {each}, and {cells} is not a multiple of {unit}")
        }
        _ => format!(
            "the pieces that must be used have {least}, each further one has {each}, and the {} left are not a multiple of {unit}",
            cells - least
        ),
    };
    format!("The cells don't add up. The region has {cells}, but {of_pieces}.")
}

fn by_shading(pieces: &[Polyomino], area: u64, shading: &Shading, marked: &str) -> String {
    let &Shading { cells, least, most, step, .. } = shading;
    if shading.covers.is_empty() {
        return format!(
            "No piece can cover {} {marked} cell.",
            if cells == 1 { "the" } else { "a" }
        );
    }
    let subject = |covers: &Covers| match covers.pieces[..] {
        [piece] => format!("each {}", name(&pieces[piece])),
        _ if shading.covers.len() == 1 => "each piece".to_owned(),
        ref some if some.len() > MOST_LISTED => format!("each of {} kinds of piece", some.len()),
        ref some => {
            format!("each {}", listed(some.iter().map(|&piece| name(&pieces[piece])), "or"))
        }
    };
    let clauses = shading.covers.iter().enumerate().map(|(index, covers)| {
        let (fewest, largest) = (covers.shaded[0], covers.shaded[covers.shaded.len() - 1]);
        let (numbers, last) = match covers.shaded[..] {
            [0] => ("no".to_owned(), 0),
            [only] => (format!("exactly {only}"), only),
            _ if cells > most => (format!("at most {largest}"), largest),
            _ if cells < least => (format!("at least {fewest}"), fewest),
            _ => (listed(&covers.shaded, "or"), largest),
        };
        let noun = if index > 0 && last > 0 {
            String::new()
        } else {
            format!(" {marked} cell{}", if last == 1 { "" } else { "s" })
        };
        format!("{} covers {numbers}{noun}", subject(covers))
    });
    let (exact, others): (Vec<_>, Vec<_>) = pieces.iter().partition(|piece| is_exact(piece));
    let left =
        area - exact.iter().map(|piece| piece.size() as u64 * piece.supply().least()).sum::<u64>();
    let other_size = shading
        .covers
        .iter()
        .flat_map(|covers| &covers.pieces)
        .map(|&piece| &pieces[piece])
        .find(|piece| others.contains(piece));
    let copies = exact.iter().map(|piece| piece.supply().least()).sum::<u64>()
        + other_size.map_or(0, |piece| left / piece.size() as u64);
    let would = match step {
        0 => format!("exactly {least}"),
        _ if cells > most => format!("at most {most}"),
        _ if cells < least => format!("at least {least}"),
        2 => format!("an {} number of them", if least % 2 == 1 { "odd" } else { "even" }),
        _ => remainder(i128::from(least % step), step.into()),
    };
    format!(
        "Wherever it lies, {}. So the {} of a tiling would cover {would}, but the region has {cells}.",
        listed(clauses, "and"),
        if copies == 1 { "one piece".to_owned() } else { format!("{copies} pieces") }
    )
}

fn remainder(rest: i128, modulus: i128) -> String {
    if rest == 0 {
        format!("a multiple of {modulus}")
    } else {
        format!("{rest} more than a multiple of {modulus}")
    }
}

fn by_sums(puzzle: Puzzle, colouring: &Colouring) -> String {
    let (region, pieces, modulus) =
        (puzzle.region(), puzzle.pieces().all(), colouring.modulus().map(i128::from));
    let in_row =
        |row| (0..region.width()).map(move |column| i128::from(colouring.cell(row, column)));
    let total: i128 = (0..region.height()).flat_map(in_row).sum();
    let bound = |sum: i128| {
        modulus.map_or(format!("at least {sum}"), |modulus| {
            remainder(sum.rem_euclid(modulus), modulus)
        })
    };
    let sums = Vec::from_iter(colouring.pieces().iter().map(|&number| -i128::from(number)));
    let is_alike = sums.iter().all(|&sum| sum == sums[0]);
    let each = match &pieces {
        [only] => format!("under each {} add up to {}", name(only), bound(sums[0])),
        _ if is_alike => {
            format!("under each piece add up to {}", bound(sums.first().copied().unwrap_or(0)))
        }
        _ => {
            let own = pieces
                .iter()
                .zip(&sums)
                .filter(|it| *it.1 != 0)
                .map(|(piece, &sum)| format!("{} under each {}", bound(sum), name(piece)));
            let others = sums.contains(&0).then(|| format!("{} under any other piece", bound(0)));
            format!("add up to {}", listed(own.chain(others), "and"))
        }
    };
    let copies = |piece: &Polyomino, sum: i128| {
        if sum < 0 { piece.supply().most().unwrap_or(0) } else { piece.supply().least() }
    };
    let of_tiling =
        pieces.iter().zip(&sums).map(|(piece, &sum)| sum * i128::from(copies(piece, sum))).sum();
    if modulus.is_some()
        && pieces.iter().zip(&sums).any(|(piece, &sum)| sum != 0 && !is_exact(piece))
    {
        return format!(
            "Wherever the pieces lie, the numbers {each}. All the numbers add up to {total}, which no allowed choice of pieces gives."
        );
    }
    format!(
        "Wherever the pieces lie, the numbers {each}. So in a tiling all the numbers would add up to {}, but they add up to {total}.",
        bound(of_tiling)
    )
}
