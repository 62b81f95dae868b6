//! The graders that call a solution's four functions.

use gridproof_judge::{Grader, Language};

macro_rules! file {
    ($name:literal) => {
        ($name, include_str!(concat!("../../tetris/graders/", $name)))
    };
}

const HEADER: &str = include_str!("../../tetris/graders/tetris_c.h");

/// `None` for a solution that has no such functions, and so must speak the text form itself.
pub(super) fn grader(language: Language, uses: &dyn Fn(&str) -> bool) -> Option<Grader> {
    if !uses("new_figure") && !uses("newFigure") {
        return None;
    }
    let (files, appendix) = match language {
        Language::C | Language::Cpp => {
            (vec![file!("grader.c"), ("tetris.h", HEADER), ("tetris_c.h", HEADER)], "")
        }
        Language::Rust => (vec![file!("main.rs")], file!("grader.rs").1),
        Language::Python => (vec![file!("grader.py")], ""),
        Language::Java => (vec![file!("Grader.java")], ""),
        Language::Pascal => (vec![file!("grader.pas"), file!("gridproof_channels.pas")], ""),
        Language::Executable => return None,
    };
    // Python's and Java's graders find the spelling as they run.
    let respelled = |text: &str| {
        let spellings = [("get_position()", "getPosition()"), ("get_rotation()", "getRotation()")];
        let used = spellings.into_iter().filter(|(usual, polish)| {
            !uses(usual.trim_end_matches("()")) && uses(polish.trim_end_matches("()"))
        });
        used.fold(text.to_owned(), |text, (usual, polish)| text.replace(usual, polish))
    };
    let files = files.into_iter().map(|(name, text)| (name, respelled(text))).collect();
    Some(Grader { files, module: "tetris", header: "tetris_c.h", appendix: respelled(appendix) })
}
