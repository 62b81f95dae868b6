//! A winning Mini Tetris player behind the contest's four functions, for C and C++ graders.
//!
//! Call [`init`], then for each figure [`new_figure`] followed by [`get_position`] and
//! [`get_rotation`], in either order and as often as you like. A call out of order, or with a bad
//! argument, prints one line on standard error and ends the process with exit code 2.

#![allow(unsafe_code, reason = "the C interface exports unmangled names, which the contest fixes")]

use std::ffi::c_int;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use gridproof::tetris::{Figure, MiniPlayer, Move};

struct Game {
    player: MiniPlayer,
    announced: c_int,
    dealt: c_int,
    last_move: Option<Move>,
}

static GAME: Mutex<Option<Game>> = Mutex::new(None);

/// Starts a game of `n` figures in an empty well, dropping any earlier game.
#[unsafe(no_mangle)]
pub extern "C" fn init(n: c_int) {
    call("init", |game| {
        if n < 0 {
            return Err(format!("found n = {n}, expected 0 or more figures"));
        }
        *game = Some(Game { player: MiniPlayer::new(), announced: n, dealt: 0, last_move: None });
        Ok(())
    });
}

/// Plays the next figure, of type 1, 2 or 3.
#[unsafe(no_mangle)]
pub extern "C" fn new_figure(figure_type: c_int) {
    call("new_figure", |game| {
        let game = game.as_mut().ok_or("called before init")?;
        let figure = u32::try_from(figure_type).ok().and_then(Figure::from_type);
        let figure =
            figure.ok_or_else(|| format!("found the type {figure_type}, expected 1, 2 or 3"))?;
        if game.dealt == game.announced {
            return Err(format!("called more often than init({}) announced", game.announced));
        }
        game.dealt += 1;
        game.last_move = Some(game.player.play(figure));
        Ok(())
    });
}

/// The leftmost column of the last figure, 0 to 2.
#[unsafe(no_mangle)]
pub extern "C" fn get_position() -> c_int {
    last_move("get_position").position.into()
}

/// The last figure's quarter turns counter-clockwise, 0 to 3.
#[unsafe(no_mangle)]
pub extern "C" fn get_rotation() -> c_int {
    last_move("get_rotation").rotation.into()
}

macro_rules! aliases {
    ($($symbol:literal = $function:ident($($argument:ident)?) $(-> $result:ty)?;)*) => {$(
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn alias($($argument: c_int)?) $(-> $result)? {
                $function($($argument)?)
            }
        };
    )*};
}

aliases! {
    // The Polish statement's spellings.
    "getPosition" = get_position() -> c_int;
    "getRotation" = get_rotation() -> c_int;
    // The names that GCC and Clang look for when a C++ grader brings its own declarations.
    "_Z4initi" = init(n);
    "_Z10new_figurei" = new_figure(figure_type);
    "_Z12get_positionv" = get_position() -> c_int;
    "_Z12get_rotationv" = get_rotation() -> c_int;
    "_Z11getPositionv" = get_position() -> c_int;
    "_Z11getRotationv" = get_rotation() -> c_int;
}

fn last_move(function: &str) -> Move {
    call(function, |game| {
        let game = game.as_ref().ok_or("called before init")?;
        Ok(game.last_move.ok_or("called before new_figure")?)
    })
}

/// Runs one call on the game. The interface has no way to return an error, so one ends the process.
fn call<T>(function: &str, action: impl FnOnce(&mut Option<Game>) -> Result<T, String>) -> T {
    let result = action(&mut GAME.lock().unwrap_or_else(PoisonError::into_inner));
    result.unwrap_or_else(|message| {
        let _ = writeln!(std::io::stderr(), "minitetris: {function}: {message}");
        std::process::exit(2)
    })
}
