//! A live game, as the list of all that the player did. The engines count work in place of time here, so a list
//! always leads to the same position.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::tetris::Piece;
use gridproof_core::tetris::session::{Opponent, Session, Square, Value};
use gridproof_formats::draw::CaptionedField;
use gridproof_jobs::Error;
use gridproof_jobs::tetris::{Action, Game, LiveGame, OpponentKind, Play};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::command::refuse;
use crate::call::{BUDGET, Call};
use crate::failure::Failure;

const THINKING_TIME: Duration = Duration::from_secs(1);

thread_local!(static PLAYED: RefCell<Option<Played>> = RefCell::default());

#[derive(Clone, Deserialize, PartialEq, TS)]
pub(crate) struct TetrisGame {
    rules: Game,
    /// With one, the pieces come at random.
    seed: Option<u64>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TetrisPosition {
    /// The well is the last `height` of these.
    rows: Vec<String>,
    height: usize,
    description: String,
    next: Vec<CaptionedField>,
    held: Option<CaptionedField>,
    played: usize,
    cleared: u32,
    is_over: bool,
    #[ts(type = r#""won" | "lost" | "unknown""#)]
    prospect: &'static str,
    outlook: String,
    message: String,
    /// The milliseconds for which the strategy shows each of its moves.
    pace: u64,
    blunder: Option<Blunder>,
}

/// A move that turned a won game into a lost one.
#[derive(Clone, Serialize, TS)]
struct Blunder {
    piece: usize,
    /// How many actions came before it, and the well then.
    letters: usize,
    rows: Vec<String>,
}

struct Played {
    game: TetrisGame,
    letters: String,
    live: LiveGame,
    /// By the piece's number.
    blunders: BTreeMap<usize, Blunder>,
}

/// `letters` has one for each action.
pub(crate) fn play(
    (game, letters): (TetrisGame, String),
    call: &Call,
) -> Result<TetrisPosition, Failure> {
    let refuse = |error| refuse(error, "play", &game.rules);
    let kept = PLAYED.take().filter(|kept| kept.game == game && letters.starts_with(&kept.letters));
    let mut played = kept.map_or_else(|| Played::start(game.clone()), Ok).map_err(refuse)?;
    let new = &letters[played.letters.len()..];
    for (done, letter) in (0..).zip(new.chars()) {
        call.context.control.report(done, new.len() as u64);
        played.act(letter).map_err(refuse)?;
    }
    let position = played.position();
    PLAYED.set(Some(played));
    Ok(position)
}

impl Played {
    fn start(game: TetrisGame) -> Result<Self, Error> {
        // The bar follows the actions, and not the searches inside them.
        let context = Call::new(Vec::new(), BUDGET, Control::new()).context;
        let opponent = game.seed.map_or(OpponentKind::Adversary, |_| OpponentKind::Random);
        let live =
            Play::new(&game.rules, opponent, game.seed, &context)?.run(THINKING_TIME, &context)?;
        Ok(Self { game, letters: String::new(), live, blunders: BTreeMap::new() })
    }

    fn act(&mut self, letter: char) -> Result<(), Error> {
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
            _ => return Err(Error::input("there is no such action")),
        };
        let session = self.live.session();
        let may_blunder =
            matches!(action, Action::HardDrop | Action::Hold) && session.value() == Value::Won;
        let before = may_blunder.then(|| (self.letters.len(), rows(session)));
        self.live.act(action)?;
        if let Some((piece, (letters, rows))) = self.live.session().blunder().zip(before) {
            self.blunders.insert(piece, Blunder { piece, letters, rows });
        }
        self.letters.push(letter);
        Ok(())
    }

    fn position(&self) -> TetrisPosition {
        let session = self.live.session();
        let named = |piece: &Piece| {
            let rows =
                piece.picture().into_iter().map(|row| row.replace('.', " ").replace('#', "@"));
            (piece.name().to_owned(), rows.collect())
        };
        let prospect = match session.value() {
            Value::Won => "won",
            _ if session.is_over() => "lost",
            Value::Lost(_) if session.opponent() == Opponent::Adversary => "lost",
            _ => "unknown",
        };
        TetrisPosition {
            rows: rows(session),
            height: session.rules().well().1,
            description: description(session),
            next: session.preview().map(named).collect(),
            held: session.held().map(named),
            played: session.pieces_played(),
            cleared: session.rows_cleared(),
            is_over: session.is_over(),
            prospect,
            outlook: self.live.outlook(),
            message: self.live.message().into(),
            pace: self.live.pace().as_millis() as u64,
            blunder: session.blunder().and_then(|piece| self.blunders.get(&piece).cloned()),
        }
    }
}

/// In the marks of `web/src/ui/wells.tsx`.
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
