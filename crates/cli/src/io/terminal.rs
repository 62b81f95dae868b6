//! Gives the terminal back after `tetris play`, however that ends.

use std::io;

use crossterm::{cursor, execute, terminal};

/// Does nothing unless it was taken.
pub(crate) fn restore() {
    if terminal::is_raw_mode_enabled().is_ok_and(|is_raw| is_raw) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    }
}
