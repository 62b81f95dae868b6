//! A live game, as the list of all that the player did. The engines count work in place of time here, so a list
//! always leads to the same position.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::tetris::session::{Opponent, Session, Square, Value};
use gridproof_core::tetris::{Limit, Piece};
use gridproof_formats::live_game::{Action, LiveGame};
use serde::Deserialize;
use serde_json::json;

use super::rules::Question;
use crate::budget::MEMORY;
use crate::host;
use crate::reply::{Answer, Failure, Reply};

const THINKING_TIME: Duration = Duration::from_secs(1);

thread_local! {
    static PLAYED: RefCell<Option<Played>> = const { RefCell::new(None) };
}

#[derive(Deserialize, PartialEq)]
struct Game {
    rules: Question,
    /// With one, the pieces come at random.
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub(crate) struct Playing {
    game: Game,
    /// A letter for each action.
    play: String,
}

struct Played {
    game: Game,
    letters: String,
    live: LiveGame,
    /// By the piece's number: the length of `letters` just before a move that threw the game away, and the well then.
    blunders: BTreeMap<usize, (usize, Vec<String>)>,
}

pub(crate) fn play(Playing { game, play }: Playing) -> Answer {
    let kept = PLAYED.take().filter(|kept| kept.game == game && play.starts_with(&kept.letters));
    let mut played = kept.map_or_else(|| Played::start(game), Ok)?;
    let (new, control) = (&play[played.letters.len()..], host::control());
    for (done, letter) in (0..).zip(new.chars()) {
        control.report(done, new.len() as u64);
        played.act(letter)?;
    }
    let reply = Reply::new(played.position());
    PLAYED.set(Some(played));
    Ok(reply)
}

impl Played {
    fn start(game: Game) -> Result<Self, Failure> {
        let rules = game.rules.read(&mut Vec::new())?;
        let opponent = game.seed.map_or(Opponent::Adversary, |seed| Opponent::Random { seed });
        let session = Session::new(rules, opponent, MEMORY, THINKING_TIME, Control::new());
        let live = LiveGame::new(session.map_err(|limit| game.rules.refuse(limit, "play"))?);
        Ok(Self { game, letters: String::new(), live, blunders: BTreeMap::new() })
    }

    fn act(&mut self, letter: char) -> Result<(), Failure> {
        let action = match letter {
            'l' => Action::Left,
            'r' => Action::Right,
            't' => Action::TurnClockwise,
            'b' => Action::TurnCounterClockwise,
            's' => Action::SoftDrop,
            'd' => Action::HardDrop,
            'c' => Action::Hold,
            'u' => Action::Undo,
            'h' => Action::Hint,
            _ => return Err(Failure::new("there is no such action")),
        };
        let session = self.live.session();
        let may_blunder =
            matches!(action, Action::HardDrop | Action::Hold) && session.value() == Value::Won;
        let before = may_blunder.then(|| (self.letters.len(), rows(session)));
        self.live.act(action).map_err(|limit: Limit| self.game.rules.refuse(limit, "play"))?;
        self.blunders.extend(self.live.session().blunder().zip(before));
        self.letters.push(letter);
        Ok(())
    }

    fn position(&self) -> serde_json::Value {
        let session = self.live.session();
        let named = |piece: &Piece| {
            let rows =
                piece.picture().into_iter().map(|row| row.replace('.', " ").replace('#', "@"));
            json!([piece.name(), Vec::from_iter(rows)])
        };
        let blunder = session.blunder().and_then(|piece| {
            let (letters, rows) = self.blunders.get(&piece)?;
            Some(json!({"piece": piece, "letters": letters, "rows": rows}))
        });
        let prospect = match session.value() {
            Value::Won => "won",
            _ if session.is_over() => "lost",
            Value::Lost(_) if session.opponent() == Opponent::Adversary => "lost",
            _ => "unknown",
        };
        json!({
            "rows": rows(session),
            "height": session.rules().well().1,
            "description": description(session),
            "next": Vec::from_iter(session.preview().map(named)),
            "held": session.held().map(named),
            "played": session.pieces_played(),
            "cleared": session.rows_cleared(),
            "isOver": session.is_over(),
            "prospect": prospect,
            "outlook": self.live.outlook(),
            "message": self.live.message(),
            "pace": self.live.pace().as_millis() as u64,
            "blunder": blunder,
        })
    }
}

/// In the marks of `web/src/ui/wells.ts`.
fn rows(session: &Session) -> Vec<String> {
    let mark = |square: Square| match square {
        Square::Stack => '#',
        Square::Landing => '*',
        Square::InHand { fits: true } => '@',
        Square::InHand { fits: false } => '!',
        Square::Empty => '.',
        Square::Above => ' ',
    };
    session.squares().into_iter().map(|row| row.into_iter().map(mark).collect()).collect()
}

/// For those who can't see the well.
fn description(session: &Session) -> String {
    let squares = session.squares();
    let count =
        |x: usize, kind: fn(&Square) -> bool| squares.iter().filter(|row| kind(&row[x])).count();
    let columns = 0..session.rules().well().0;
    let in_hand = columns.clone().filter_map(|x| {
        let cells = count(x, |square| matches!(square, Square::InHand { .. }));
        (cells > 0).then(|| format!("{cells} in column {}", x + 1))
    });
    let heights = columns
        .map(|x| squares.iter().skip_while(|row| row[x] != Square::Stack).count().to_string());
    format!(
        "Piece {}, with its cells {}. The stack's heights: {}.",
        session.piece().name(),
        Vec::from_iter(in_hand).join(", "),
        Vec::from_iter(heights).join(", "),
    )
}
