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
    let (above, colour) = (squares.len() - height, colour(session.piece()));
    let empty_rows =
        squares[above..].iter().take_while(|row| !row.contains(&Square::Stack)).count();
    squares.drain(above..above + surplus.min(empty_rows.saturating_sub(above)));
    let rows = squares.iter().enumerate().map(|(index, row)| {
        let wall = if index < above { " " } else { "│" };
        format!(
            "{wall}{}{wall}",
            String::from_iter(row.iter().map(|square| glyph(square, &colour)))
        )
    });
    rows.chain([format!("└{}┘", "──".repeat(width))]).collect()
}

/// The tetrominoes have their usual colours, and any other piece one by its name.
fn colour(piece: &Piece) -> Style {
    let by_name = || piece.name().bytes().map(usize::from).sum::<usize>();
    let index =
        "IOTSZJL".find(piece.name()).filter(|_| piece.name().len() == 1).unwrap_or_else(by_name);
    Style::new().color256([37, 178, 134, 34, 160, 33, 208][index % 7])
}

fn glyph(square: &Square, colour: &Style) -> String {
    match square {
        Square::Stack => style("██").color256(244),
        Square::Landing => colour.apply_to("░░"),
        Square::InHand { fits: true } => colour.apply_to("▓▓"),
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
        add(&side_by_side(&pieces), plain());
    }
    add(&format!("\n{}", game.outlook()), plain());
    add(game.message(), plain().bold().yellow());
    let hold = if has_hold { "   c hold" } else { "" };
    let watch = if game.is_watching() { "w stop watching" } else { "w watch" };
    add(&format!("\n← → move   ↑ x z turn{hold}\n↓ soft drop   space hard drop"), plain().dim());
    add(&format!("u undo   r restart\nh hint   {watch}   q quit"), plain().dim());
    lines
}

/// In at least two rows, so that the panel keeps still.
fn side_by_side(pieces: &[&Piece]) -> String {
    let pictures = Vec::from_iter(pieces.iter().map(|piece| piece.picture()));
    let row = |y: usize| {
        let rows = pictures.iter().zip(pieces).map(|(rows, piece)| match rows.get(y) {
            Some(row) => {
                colour(piece).apply_to(row.replace('#', "▓▓").replace('.', "  ")).to_string()
            }
            None => "  ".repeat(rows[0].len()),
        });
        Vec::from_iter(rows).join("  ")
    };
    Vec::from_iter((0..pictures.iter().map(Vec::len).fold(2, usize::max)).map(row)).join("\n")
}
