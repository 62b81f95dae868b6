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

/// A sentence or two.
pub fn reason(puzzle: Puzzle, answer: &Answer) -> Option<String> {
    let pieces = puzzle.pieces().all();
    Some(match answer {
        Answer::Tiling(_) => return None,
        Answer::Cases(cells) if cells.len() == 1 => {
            "No piece that may be used can cover the shaded cell.".to_owned()
        }
        Answer::Cases(cells) => format!(
            "However the shaded cell is covered, some other cell then can't be. The proof follows every way, in {} cases.",
            cells.len()
        ),
        Answer::Colouring(colouring) => match colouring.argument() {
            Argument::Area => by_area(pieces, puzzle.region().cells() as u64),
            Argument::NoRoom(piece) => {
                format!("{} must be used, but fits nowhere in the region.", name(&pieces[*piece]))
            }
            Argument::Shading(shading) => {
                by_shading(pieces, puzzle.region().cells() as u64, shading)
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

fn is_offered(piece: &Polyomino) -> bool {
    piece.supply().most() != Some(0)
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

fn by_shading(pieces: &[Polyomino], area: u64, shading: &Shading) -> String {
    let &Shading { cells, least, most, step, .. } = shading;
    if shading.covers.is_empty() {
        return format!("No piece can cover {} shaded cell.", if cells == 1 { "the" } else { "a" });
    }
    let subject = |covers: &Covers| match covers.pieces[..] {
        [piece] => format!("each {}", name(&pieces[piece])),
        ref all if all.len() == pieces.len() => "each piece".to_owned(),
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
            _ if cells < least && fewest == 0 => ("any number of".to_owned(), 0),
            _ if cells < least => (format!("at least {fewest}"), fewest),
            _ => (listed(&covers.shaded, "or"), largest),
        };
        let noun = if index > 0 && last > 0 {
            String::new()
        } else {
            format!(" shaded cell{}", if last == 1 { "" } else { "s" })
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
    let argued: usize = shading.covers.iter().map(|covers| covers.pieces.len()).sum();
    let others = if argued < pieces.iter().filter(|piece| is_offered(piece)).count() {
        ", and no other piece has room"
    } else {
        ""
    };
    format!(
        "Wherever it lies, {}{others}. So the {} of a tiling would cover {would}, but the region has {cells}.",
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
    let sums = pieces.iter().zip(colouring.pieces()).filter(|it| is_offered(it.0));
    let sums = Vec::from_iter(sums.map(|(piece, &number)| (piece, -i128::from(number))));
    let each = match sums[..] {
        [(only, sum)] => format!("under each {} add up to {}", name(only), bound(sum)),
        [(_, sum), ..] if sums.iter().all(|it| it.1 == sum) => {
            format!("under each piece add up to {}", bound(sum))
        }
        _ => {
            let own = sums
                .iter()
                .filter(|it| it.1 != 0)
                .map(|&(piece, sum)| format!("{} under each {}", bound(sum), name(piece)));
            let others = sums
                .iter()
                .any(|it| it.1 == 0)
                .then(|| format!("{} under any other piece", bound(0)));
            format!("add up to {}", listed(own.chain(others), "and"))
        }
    };
    let limited = sums.iter().filter(|it| it.1 != 0);
    let copies = |piece: &Polyomino, sum: i128| {
        if sum < 0 && modulus.is_none() {
            piece.supply().most().unwrap_or(0)
        } else {
            piece.supply().least()
        }
    };
    let supplies = limited.clone().map(|&(piece, sum)| match (piece.supply().most(), modulus) {
        _ if is_exact(piece) => format!("{} of {}", copies(piece, sum), name(piece)),
        (Some(most), Some(_)) => format!("{} to {most} of {}", piece.supply().least(), name(piece)),
        _ => format!(
            "at {} {} of {}",
            if sum < 0 && modulus.is_none() { "most" } else { "least" },
            copies(piece, sum),
            name(piece)
        ),
    });
    let with = match limited.clone().count() {
        0 => "in a tiling".to_owned(),
        1..=MOST_LISTED => format!("with {},", listed(supplies, "and")),
        _ => "with the copies given,".to_owned(),
    };
    let would = match modulus.filter(|_| limited.clone().any(|it| !is_exact(it.0))) {
        Some(modulus) => {
            format!("could never add up to {}", remainder(total.rem_euclid(modulus), modulus))
        }
        None => format!(
            "would add up to {}",
            bound(limited.map(|&(piece, sum)| sum * i128::from(copies(piece, sum))).sum())
        ),
    };
    format!(
        "Wherever the pieces lie, the numbers {each}. So {with} all the numbers {would}, but they add up to {total}."
    )
}
