//! What `tetris play` shows. Each kind of cell has its own glyph, so colour is only an aid.

use std::io::{self, Write};

use console::{Style, measure_text_width, style, truncate_str};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use gridproof_core::tetris::Piece;
use gridproof_core::tetris::session::{Session, Square};
use gridproof_jobs::tetris::LiveGame;

/// The whole terminal, which is given back when this is dropped.
pub(super) struct Screen {
    shown: (Vec<String>, (u16, u16)),
}

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        let screen = Self { shown: Default::default() };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide).map(|()| screen)
    }

    pub(super) fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let size @ (columns, rows) = terminal::size()?;
        if (&lines, size) == (&self.shown.0, self.shown.1) {
            return Ok(());
        }
        let mut frame = Vec::new();
        for row in 0..rows {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            frame.extend(truncate_str(line, columns.into(), "").bytes());
        }
        self.shown = (lines, size);
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }

    /// The well, and beside it the panel.
    pub(super) fn draw(&mut self, game: &LiveGame) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        let well = well(game.session(), rows.into());
        let width = measure_text_width(&well[0]);
        let panel = panel(game, usize::from(columns).saturating_sub(width + 5).max(1));
        let (no_well, no_panel) = (" ".repeat(width), String::new());
        let line = |y| {
            format!(" {}   {}", well.get(y).unwrap_or(&no_well), panel.get(y).unwrap_or(&no_panel))
        };
        self.show((0..well.len().max(panel.len())).map(line).collect())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        crate::io::terminal::restore();
    }
}

fn well(session: &Session, screen_rows: usize) -> Vec<String> {
    let (mut squares, (width, height)) = (session.squares(), session.rules().well());
    // On a short screen, empty rows give way, and then the bottom of the stack.
    let surplus = (squares.len() + 1).saturating_sub(screen_rows);
    let above = squares.len() - height;
    let empty_rows =
        squares[above..].iter().take_while(|row| !row.contains(&Square::Stack)).count();
    squares.drain(above..above + surplus.min(empty_rows.saturating_sub(above)));
    let rows = squares.iter().enumerate().map(|(index, row)| {
        let wall = if index < above { " " } else { "│" };
        format!("{wall}{}{wall}", String::from_iter(row.iter().map(glyph)))
    });
    rows.chain([format!("└{}┘", "──".repeat(width))]).collect()
}

fn glyph(square: &Square) -> String {
    match square {
        Square::Stack => style("██").blue(),
        Square::Landing => style("░░").yellow(),
        Square::InHand { fits: true } => style("▓▓").yellow(),
        Square::InHand { fits: false } => style("><").red(),
        Square::Empty => style(" ·").dim(),
        Square::Above => style("  "),
    }
    .to_string()
}

fn panel(game: &LiveGame, width: usize) -> Vec<String> {
    let (session, plain, mut lines) = (game.session(), Style::new, Vec::new());
    let mut add = |text: &str, style: Style| {
        lines.extend(
            textwrap::wrap(text, width).iter().map(|line| style.apply_to(line).to_string()),
        );
    };
    add(
        &format!("Piece {}: {}", session.pieces_played() + 1, session.piece().name()),
        plain().bold(),
    );
    add(&format!("Rows cleared: {}", session.rows_cleared()), plain());
    let (has_hold, next) = (session.rules().has_hold(), Vec::from_iter(session.preview()));
    let held = has_hold.then(|| ("Hold", Vec::from_iter(session.held())));
    for (title, pieces) in held.into_iter().chain((!next.is_empty()).then_some(("Next", next))) {
        let names = Vec::from_iter(pieces.iter().map(|piece| piece.name()));
        add(&format!("\n{title}: {}", names.join(" ")), plain());
        add(&side_by_side(&pieces), plain().yellow());
    }
    add(&format!("\n{}", game.outlook()), plain());
    add(game.message(), plain().bold().yellow());
    let hold = if has_hold { "   c hold" } else { "" };
    let watch = if game.is_watching() { "w stop watching" } else { "w watch" };
    add(&format!("\n← → move   ↑ x z turn{hold}\n↓ soft drop   space hard drop"), plain().dim());
    add(&format!("u undo   h hint   {watch}   q quit"), plain().dim());
    lines
}

/// In at least two rows, so that the panel keeps still.
fn side_by_side(pieces: &[&Piece]) -> String {
    let pictures = Vec::from_iter(pieces.iter().map(|piece| piece.picture()));
    let row = |y: usize| {
        let rows = pictures.iter().map(|rows| match rows.get(y) {
            Some(row) => row.replace('#', "▓▓").replace('.', "  "),
            None => "  ".repeat(rows[0].len()),
        });
        Vec::from_iter(rows).join("  ")
    };
    Vec::from_iter((0..pictures.iter().map(Vec::len).fold(2, usize::max)).map(row)).join("\n")
}
