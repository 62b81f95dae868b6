// Mini Tetris: stay inside the greatest safe set of wells. See editorial.md.
// A well is a bitboard: the cell in column x of row y, from the bottom, is bit 3y + x.
use std::cell::RefCell;

/// Each type's rotations, as bitboard and width.
const SHAPES: [&[(usize, usize)]; 3] = [
    &[(0o7, 3), (0o111, 1)],
    &[(0o3, 2), (0o11, 1)],
    &[(0o13, 2), (0o23, 2), (0o32, 2), (0o31, 2)],
];
const WELLS: usize = 1 << 12;

#[derive(Default)]
struct Game {
    safe: Vec<bool>,
    well: usize,
    position: usize,
    rotation: usize,
}

thread_local!(static GAME: RefCell<Game> = RefCell::default());

/// The well after a shape has fallen into it, unless that loses.
fn fall(well: usize, shape: usize) -> Option<usize> {
    let rest = (0..4).rev().find(|row| well & (shape << (3 * row)) != 0).map_or(0, |row| row + 1);
    let cells = well | (shape << (3 * rest));
    let rows = (0..4).rev().map(|row| (cells >> (3 * row)) & 7);
    Some(rows.filter(|&row| row != 7).fold(0, |above, row| above * 8 + row)).filter(|_| cells < WELLS)
}

/// A position, a rotation, and the safe well that they lead to.
fn safe_move(safe: &[bool], well: usize, figure: usize) -> Option<(usize, usize, usize)> {
    SHAPES[figure].iter().enumerate().find_map(|(rotation, &(shape, width))| {
        (0..=3 - width).find_map(|position| {
            fall(well, shape << position).filter(|&next| safe[next]).map(|next| (position, rotation, next))
        })
    })
}

pub fn init(_n: i32) {
    let mut safe = vec![true; WELLS];
    loop {
        let still_safe: Vec<bool> =
            (0..WELLS).map(|well| (0..3).all(|figure| safe_move(&safe, well, figure).is_some())).collect();
        if still_safe == safe {
            break;
        }
        safe = still_safe;
    }
    GAME.with(|game| game.replace(Game { safe, ..Game::default() }));
}

pub fn new_figure(figure_type: i32) {
    GAME.with(|game| {
        let game = &mut *game.borrow_mut();
        (game.position, game.rotation, game.well) = safe_move(&game.safe, game.well, figure_type as usize - 1).unwrap();
    });
}

pub fn get_position() -> i32 {
    GAME.with(|game| game.borrow().position as i32)
}

pub fn get_rotation() -> i32 {
    GAME.with(|game| game.borrow().rotation as i32)
}
