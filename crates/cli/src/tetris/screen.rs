//! What `tetris play` shows. Each kind of cell has its own glyph, so colour is only an aid.

use gridproof_core::tetris::Piece;
use gridproof_core::tetris::session::Square;
use gridproof_formats::live_game::LiveGame;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

pub(super) fn draw(frame: &mut Frame, game: &LiveGame) {
    let (mut squares, (width, height)) = (game.session().squares(), game.session().rules().well());
    let [left, right] =
        Layout::horizontal([Constraint::Length(2 * width as u16 + 2), Constraint::Fill(1)])
            .spacing(3)
            .horizontal_margin(1)
            .areas(frame.area());
    // On a short screen, empty rows give way, and then the bottom of the stack.
    let surplus = (squares.len() + 1).saturating_sub(left.height.into());
    let above = squares.len() - height;
    let empty_rows =
        squares[above..].iter().take_while(|row| !row.contains(&Square::Stack)).count();
    squares.drain(above..above + surplus.min(empty_rows.saturating_sub(above)));
    let rows = squares.iter().enumerate().map(|(index, row)| {
        let wall = || Span::raw(if index < above { " " } else { "│" });
        Line::from_iter([wall()].into_iter().chain(row.iter().map(glyph)).chain([wall()]))
    });
    let floor = Line::raw(format!("└{}┘", "──".repeat(width)));
    frame.render_widget(Paragraph::new(rows.chain([floor]).collect::<Vec<_>>()), left);
    frame.render_widget(Paragraph::new(panel(game)).wrap(Wrap { trim: false }), right);
}

fn glyph(square: &Square) -> Span<'static> {
    match square {
        Square::Stack => "██".blue(),
        Square::Landing => "░░".yellow(),
        Square::InHand { fits: true } => "▓▓".yellow(),
        Square::InHand { fits: false } => "><".red(),
        Square::Empty => " ·".dim(),
        Square::Above => Span::raw("  "),
    }
}

fn panel(game: &LiveGame) -> Vec<Line<'_>> {
    let session = game.session();
    let mut lines = vec![
        Line::from(format!("Piece {}: {}", session.pieces_played() + 1, session.piece().name()))
            .bold(),
        Line::from(format!("Rows cleared: {}", session.rows_cleared())),
    ];
    let preview: Vec<&str> = session.preview().map(Piece::name).collect();
    if !preview.is_empty() {
        lines.push(Line::from(format!("Next: {}", preview.join(" "))));
    }
    let watch = if game.is_watching() { "w stop watching" } else { "w watch" };
    lines.extend([
        Line::default(),
        Line::from(game.outlook()),
        Line::from(game.message()).bold().yellow(),
        Line::default(),
        Line::from("← → move   ↑ turn   ↓ drop").dim(),
        Line::from(format!("u undo   h hint   {watch}   q quit")).dim(),
    ]);
    lines
}
