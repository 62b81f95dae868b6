//! Takes the whole terminal, and gives it back.

use std::io;

use crossterm::{cursor, execute, terminal};

pub(crate) fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)
}

/// Does nothing unless it was taken.
pub(crate) fn restore() {
    if terminal::is_raw_mode_enabled().is_ok_and(|is_raw| is_raw) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    }
}
