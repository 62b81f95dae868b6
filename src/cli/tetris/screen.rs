//! What `tetris play` shows. Each kind of cell has its own glyph, so colour is only an aid.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::play::Table;
use crate::counted;
use crate::tetris::Goal;
use crate::tetris::session::{Session, Value};

pub(super) fn draw(frame: &mut Frame, table: &Table) {
    let well = well(table);
    let well_width = 2 * table.session.rules.width as u16 + 2;
    let [left, right] = Layout::horizontal([Constraint::Length(well_width), Constraint::Fill(1)])
        .spacing(3)
        .horizontal_margin(1)
        .areas(frame.area());
    // On a short screen, empty rows give way, and then the bottom of the stack.
    let surplus = well.len().saturating_sub(left.height.into());
    let empty_rows =
        table.session.round().dealt.state.rows.iter().rev().take_while(|&&row| row == 0).count();
    let above = well.len() - 1 - table.session.rules.height as usize;
    let hidden = above..above + surplus.min(empty_rows.saturating_sub(above));
    let shown = well
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !hidden.contains(index))
        .map(|(_, line)| line);
    frame.render_widget(Paragraph::new(shown.collect::<Vec<_>>()), left);
    frame.render_widget(Paragraph::new(panel(table)).wrap(Wrap { trim: false }), right);
}

/// The piece in hand above the well, its landing place, and the stack.
fn well(table: &Table) -> Vec<Line<'static>> {
    let (rules, round) = (&table.session.rules, table.session.round());
    let shape = &rules.pieces[round.dealt.piece].shape.rotations()[usize::from(table.aim.rotation)];
    let covers = |bottom: u32, x: u32, y: u32| {
        shape
            .cells()
            .any(|cell| (cell.0 + u32::from(table.aim.position), cell.1 + bottom) == (x, y))
    };
    let headroom = rules
        .pieces
        .iter()
        .map(|piece| piece.shape.width().max(piece.shape.height()))
        .max()
        .unwrap_or(0);
    let cell = |x: u32, y: u32| match round.dealt.state.rows.get(y as usize) {
        Some(row) if row >> x & 1 == 1 => "██".blue(),
        _ if table.landing().is_some_and(|landing| covers(landing.bottom, x, y)) => "░░".yellow(),
        _ if !round.is_won && covers(rules.height + headroom - shape.height(), x, y) => {
            if table.landing().is_some() { "▓▓".yellow() } else { "><".red() }
        }
        Some(_) => " ·".dim(),
        None => Span::raw("  "),
    };
    let row = |y: u32| {
        let wall = || Span::raw(if y < rules.height { "│" } else { " " });
        Line::from_iter(
            [wall()].into_iter().chain((0..rules.width).map(|x| cell(x, y))).chain([wall()]),
        )
    };
    let floor = Line::raw(format!("└{}┘", "──".repeat(rules.width as usize)));
    (0..rules.height + headroom).rev().map(row).chain([floor]).collect()
}

fn panel(table: &Table) -> Vec<Line<'static>> {
    let (session, round) = (&table.session, table.session.round());
    let name = |piece: usize| session.rules.pieces[piece].name();
    let mut lines = vec![
        Line::from(format!("Piece {}: {}", session.pieces_played() + 1, name(round.dealt.piece)))
            .bold(),
        Line::from(format!("Rows cleared: {}", round.rows_cleared)),
    ];
    let preview: Vec<&str> =
        round.dealt.state.preview(&session.rules).into_iter().map(name).collect();
    if !preview.is_empty() {
        lines.push(Line::from(format!("Next: {}", preview.join(" "))));
    }
    let watch = if table.next_move.is_some() { "w stop watching" } else { "w watch" };
    lines.extend([
        Line::default(),
        Line::from(outlook(session)),
        Line::from(table.message.clone()).bold().yellow(),
        Line::default(),
        Line::from("← → move   ↑ turn   ↓ drop").dim(),
        Line::from(format!("u undo   h hint   {watch}   q quit")).dim(),
    ]);
    lines
}

fn outlook(session: &Session) -> String {
    let pieces = |count: u16| counted(count.into(), "more piece", "more pieces");
    match (session.round().value, session.rules.goal) {
        _ if session.round().is_won => "You cleared a row, and win.".to_owned(),
        _ if session.is_over() => {
            format!("Game over: piece {} fits nowhere.", session.pieces_played() + 1)
        }
        (Value::Won, Goal::Line) => "With best play you clear a row.".to_owned(),
        (Value::Won, _) => "With best play you last for ever.".to_owned(),
        (Value::Lost(Some(fatal)), _) => {
            format!("Lost: with best play you place {}.", pieces(fatal - 1))
        }
        (Value::Lost(None), _) => "Lost: the opponent can stop every row.".to_owned(),
        (Value::Unknown { .. }, Goal::Line) => {
            "Undecided: the game is too large to see to its end.".to_owned()
        }
        (Value::Unknown { survives, .. }, _) => {
            format!("Undecided: with best play you place at least {}.", pieces(survives))
        }
    }
}
