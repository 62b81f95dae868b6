//! What the marks of a grid mean.

use crate::input::error::{Notices, Parsed, refuse};
use crate::wording::quoted;

#[derive(Clone, Copy, PartialEq)]
pub enum Marks<'a> {
    Usual,
    /// These are cells, and any other mark is a gap.
    Chosen(&'a str),
    /// The usual ones, in a file that no flag applies to.
    Piece,
    /// As a piece's, but every letter is a cell too.
    Well,
}

impl Marks<'_> {
    pub fn is_cell(self, mark: char) -> bool {
        match self {
            Self::Chosen(chosen) => chosen.chars().any(|own| own.eq_ignore_ascii_case(&mark)),
            _ => "#XxOo1*".contains(mark) || self == Self::Well && mark.is_ascii_alphabetic(),
        }
    }

    /// Whether a character is a mark by itself, whatever the rest of the file shows.
    pub fn is_known(self, mark: char) -> bool {
        let is_own =
            if self == Self::Well { "ITSZJLGitszjlg".contains(mark) } else { self.is_cell(mark) };
        is_own || "#XxOo1*.0_- ".contains(mark)
    }

    /// Advice about flags, where the command has them.
    pub fn advice(self) -> &'static str {
        let flags =
            "; --cell CHARS names the marks, and --skip-rows N and --skip-columns N drop the rest";
        if matches!(self, Self::Piece | Self::Well) { "" } else { flags }
    }
}

/// Fails unless the marks that a grid uses, each with its first place, leave no doubt.
pub fn check_marks(used: &[(char, String)], marks: Marks, notices: Notices) -> Parsed<()> {
    let list = |marks: &[&(char, String)]| {
        Vec::from_iter(marks.iter().take(8).map(|mark| quoted(&mark.0.to_string()))).join(" and ")
    };
    let (cells, mut unknown): (Vec<_>, Vec<_>) =
        used.iter().partition(|mark| marks.is_cell(mark.0));
    unknown.retain(|mark| !marks.is_known(mark.0));
    match (marks, &cells[..], &unknown[..]) {
        (Marks::Chosen(_), ..) if !unknown.iter().any(|mark| mark.0.is_control()) => {
            notices.extend(
                (!unknown.is_empty())
                    .then(|| format!("read {} as gaps", list(&unknown)))
                    .map(crate::message::Message::from),
            );
            notices.extend(
                (cells.is_empty() && !marks.is_cell(' '))
                    .then(|| "the grid has none of the marks given with --cell".into()),
            );
        }
        (.., [(_, place), ..]) => {
            let expected = "one of # X O 1 * for a cell, or . 0 _ - for a gap";
            return refuse!(
                "{place}: found {}, expected {expected}{}",
                list(&unknown[..1]),
                marks.advice()
            );
        }
        (Marks::Usual | Marks::Piece, [_, (_, place), ..], _) => {
            let advice =
                if marks == Marks::Usual { "; say which are cells with --cell CHARS" } else { "" };
            return refuse!(
                "{place}: found the marks {}, expected one for cells{advice}",
                list(&cells)
            );
        }
        _ => {}
    }
    Ok(())
}
