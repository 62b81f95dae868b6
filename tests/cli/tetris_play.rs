//! Tetris on a real pseudo-terminal.

use rustix::process::Signal;

use crate::support::*;
use crate::terminal::Terminal;

const LEFT: &str = "\x1B[D";
const RIGHT: &str = "\x1B[C";
const UP: &str = "\x1B[A";
const DOWN: &str = "\x1B[B";

#[test]
fn arrows_steer_and_a_blunder_can_be_taken_back() {
    let mut terminal = Terminal::open("tetris play --well 3x3 --pieces I3");
    terminal.wait_for("│░░░░░░│");
    terminal.wait_for("you last for ever");
    terminal.press(&format!("{UP}{RIGHT}{RIGHT}{RIGHT}{LEFT}"));
    terminal.wait_for("│ ·░░ ·│");
    terminal.press(" ");
    terminal.wait_for("Piece 2");
    terminal.wait_for("│ ·██ ·│");
    terminal.press(" ");
    terminal.wait_for("It doesn't fit there");
    terminal.press("q");
    assert!(terminal.finish().success() && terminal.is_restored());

    let mut terminal = Terminal::open("tetris play --well 4x2 --pieces O");
    terminal.wait_for("│ ·░░░░ ·│");
    terminal.press(" ");
    terminal.wait_for("That move threw the game away");
    terminal.wait_for("Game over: piece 2 fits nowhere");
    terminal.press("uh");
    terminal.wait_for("Hint");
    terminal.press("\rh\r");
    terminal.wait_for("Rows cleared: 2");
}

#[test]
fn a_soft_drop_lets_a_piece_slide_under_the_stack() {
    let folder = Folder::new().with("start", "##..\n....\n....\n");
    let start = folder.path("start");
    let mut terminal = Terminal::open(&format!(
        "tetris play --well 4x5 --pieces O --moves slide --start {}",
        start.display()
    ));
    terminal.wait_for("Piece 1");
    terminal.press(&format!("{RIGHT}{}{LEFT}{LEFT}", DOWN.repeat(7)));
    terminal.wait_for("│▓▓▓▓ · ·│");
    terminal.press(" ");
    terminal.wait_for("Piece 2");
    terminal.press(&format!("{RIGHT} "));
    terminal.wait_for("Rows cleared: 2");
}

#[test]
fn pieces_turn_both_ways() {
    for (key, nose) in [("x", "│ ·░░░░ ·│"), ("z", "│░░░░ · ·│")] {
        let mut terminal = Terminal::open("tetris play --well 4x4 --pieces T --moves srs");
        terminal.wait_for("Piece 1");
        terminal.press(key);
        terminal.wait_for(nose);
    }
}

#[test]
fn the_held_piece_and_the_preview_are_drawn() {
    let mut terminal = Terminal::open("tetris play --well 4x4 --pieces I --hold --preview 2");
    terminal.wait_for("Next: I I");
    terminal.wait_for("▓▓▓▓▓▓▓▓  ▓▓▓▓▓▓▓▓");
    terminal.press("c");
    terminal.wait_for("Hold: I");
    terminal.press("c");
    terminal.wait_for("This piece must be placed");
}

#[test]
fn the_strategy_plays_random_pieces() {
    let game = "tetris play --well 10x20 --pieces tetromino --opponent random --seed 1 --max-seconds 0 --watch";
    let mut terminal = Terminal::open(game);
    terminal.wait_for("The pieces are random");
    terminal.wait_for("Piece 4");
}

#[test]
fn the_strategy_plays_in_watch_mode() {
    Terminal::open("tetris play --watch").wait_for("Piece 4");
    Terminal::open("tetris play --watch --well 4x2").wait_for("Game over: piece 3 fits nowhere");
    Terminal::open("tetris play --watch --well 4x5 --pieces tetromino --goal line")
        .wait_for("You cleared a row");
}

#[test]
fn a_game_too_large_to_decide_can_be_played() {
    let mut terminal =
        Terminal::open("tetris play --well 10x20 --pieces tetromino --preview 1 --max-seconds 0.2");
    terminal.wait_for("Undecided");
    terminal.wait_for("Next: ");
    terminal.press("h ");
    terminal.wait_for("Piece 2");
}

#[test]
fn the_terminal_is_restored_on_every_exit() {
    for key in ["q", "\x1B", "\x03"] {
        let mut terminal = Terminal::open("tetris play");
        terminal.wait_for("Piece 1");
        assert!(!terminal.is_restored());
        terminal.press(key);
        assert!(terminal.finish().success() && terminal.is_restored());
    }
    for signal in [Signal::TERM, Signal::INT] {
        let mut terminal = Terminal::open("tetris play");
        terminal.wait_for("Piece 1");
        send_signal(&terminal.child, signal);
        assert!(terminal.finish().code() == Some(3) && terminal.is_restored());
    }
}

#[test]
fn decide_shows_progress_and_ctrl_c_gives_what_is_known() {
    let mut terminal = Terminal::open("tetris decide --well 10x20 --pieces tetromino");
    terminal.wait_for("Searching: the player survives at least");
    terminal.press("\x03");
    assert_eq!(terminal.finish().code(), Some(3));
    assert!(
        terminal.screen().contains("undecided: it was interrupted. The player survives at least")
    );
}

#[test]
fn r_goes_back_to_the_first_piece() {
    let mut terminal = Terminal::open("tetris play --well 4x4 --pieces I");
    terminal.wait_for("Piece 1");
    terminal.press("   ");
    terminal.wait_for("Rows cleared: 3");
    terminal.press("r");
    terminal.wait_for("Rows cleared: 0");
}
