//! The command for a game that is too large for the page.

use gridproof_formats::message::shell_word;
use gridproof_jobs::Error;
use gridproof_jobs::tetris::Game;
use serde_json::{Value, json};

use crate::failure::{Failure, printed};

/// The command has a flag for each field that is not the default.
pub(super) fn refuse(error: Error, verb: &str, game: &Game) -> Failure {
    let (fields, usual) = (json!(game), json!(Game::DEFAULT));
    let changed =
        fields.as_object().into_iter().flatten().filter(|(name, value)| **value != usual[name]);
    let flags = changed.map(|(name, value)| {
        let value = match (name.as_str(), value) {
            ("pieces_file" | "start", Value::String(drawing)) => {
                format!(" <({})", printed(drawing))
            }
            (_, Value::String(text)) => format!(" {}", shell_word(text)),
            (_, Value::Array(sides)) => format!(" {}x{}", sides[0], sides[1]),
            (_, Value::Bool(_)) => String::new(),
            (_, number) => format!(" {number}"),
        };
        format!(" --{}{value}", name.replace('_', "-"))
    });
    Failure::or_run(error, format!("gridproof tetris {verb}{}", String::from_iter(flags)))
}
