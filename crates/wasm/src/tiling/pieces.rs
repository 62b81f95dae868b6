//! Pieces as the page's controls hold them: a list of names, and shapes that were painted on one sheet.

use std::collections::BTreeSet;

use gridproof_core::tetris::Piece;
use gridproof_formats::message::shell_word;
use gridproof_jobs::polyomino::{PieceList, Question};

use crate::failure::{Failure, printed};

/// `None` if there are neither names nor shapes. The sheet's rows are like `XX__X`, with `/` between them.
pub(super) fn list(
    names: &str,
    sheet: &str,
    one_sided: bool,
) -> Result<Option<PieceList>, Failure> {
    let pieces = Some(names.to_owned()).filter(|names| !names.trim().is_empty());
    let pieces_file = Some(drawings(sheet)?.join("\n\n")).filter(|text| !text.is_empty());
    Ok((pieces.is_some() || pieces_file.is_some()).then_some(PieceList {
        pieces,
        pieces_file,
        one_sided,
    }))
}

/// One for each group of squares that are joined by their sides.
fn drawings(sheet: &str) -> Result<Vec<String>, Failure> {
    let rows = sheet.split('/').enumerate();
    let mut left = BTreeSet::from_iter(
        rows.flat_map(|(row, marks)| marks.match_indices('X').map(move |mark| (row, mark.0))),
    );
    let mut all = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut cells, mut done) = (vec![first], 0);
        while let Some(&(r, c)) = cells.get(done) {
            let beside = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
            cells.extend(beside.into_iter().filter(|cell| left.remove(cell)));
            done += 1;
        }
        all.push(Piece::new("a drawn piece", cells).map_err(Failure::new)?.picture().join("\n"));
    }
    Ok(all)
}

/// What gives them to the program.
pub(super) fn flags(PieceList { pieces, pieces_file, one_sided }: &PieceList) -> String {
    let names = pieces.iter().map(|names| format!(" --pieces {}", shell_word(names)));
    let drawn = pieces_file.iter().map(|text| format!(" --pieces-file <({})", printed(text)));
    names.chain(drawn).chain(one_sided.then(|| " --one-sided".into())).collect()
}

pub(super) fn pictures(question: &Question) -> impl Iterator<Item = (String, Vec<String>)> {
    question.puzzle().pieces().all().iter().map(|it| {
        let copies = match (it.supply().least(), it.supply().most()) {
            (0, None) => String::new(),
            (least, None) => format!(" × {least}+"),
            (least, Some(most)) if least == most => format!(" × {least}"),
            (least, Some(most)) => format!(" × {least}–{most}"),
        };
        (format!("{}{copies}", it.piece().name()), it.piece().picture())
    })
}
