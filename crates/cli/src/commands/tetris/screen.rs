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
    let has_hold = session.rules().has_hold();
    if has_hold {
        lines.extend(side_by_side("Hold", &Vec::from_iter(session.held())));
    }
    if session.preview().next().is_some() {
        lines.extend(side_by_side("Next", &Vec::from_iter(session.preview())));
    }
    let watch = if game.is_watching() { "w stop watching" } else { "w watch" };
    lines.extend([
        Line::default(),
        Line::from(game.outlook()),
        Line::from(game.message()).bold().yellow(),
        Line::default(),
        Line::from(format!("← → move   ↑ x z turn{}", if has_hold { "   c hold" } else { "" }))
            .dim(),
        Line::from("↓ soft drop   space hard drop").dim(),
        Line::from(format!("u undo   h hint   {watch}   q quit")).dim(),
    ]);
    lines
}

/// The pieces' names, and under them their shapes, in at least two rows so that the panel keeps still.
fn side_by_side(title: &str, pieces: &[&Piece]) -> Vec<Line<'static>> {
    let names: Vec<_> = pieces.iter().map(|piece| piece.name()).collect();
    let pictures: Vec<_> = pieces.iter().map(|piece| piece.picture()).collect();
    let row = |y: usize| {
        let rows = pictures.iter().map(|rows| match rows.get(y) {
            Some(row) => row.replace('#', "▓▓").replace('.', "  "),
            None => "  ".repeat(rows[0].len()),
        });
        Line::from(rows.collect::<Vec<_>>().join("  ").trim_end().to_owned()).yellow()
    };
    let rows = (0..pictures.iter().map(Vec::len).fold(2, usize::max)).map(row);
    [Line::default(), Line::from(format!("{title}: {}", names.join(" ")))]
        .into_iter()
        .chain(rows)
        .collect()
}
