// Mini Tetris. Test it with: gridproof judge tetris FILE.rs
// The judge adds main, and calls these four functions.
use std::sync::Mutex;

struct Game {
    position: i32, // 0 to 2: the leftmost column of the rotated figure
    rotation: i32, // 0 to 3 quarter turns counter-clockwise
}

static GAME: Mutex<Game> = Mutex::new(Game { position: 0, rotation: 0 });

pub fn init(n: i32) {
    // TODO: start with an empty well. There will be n figures.
}

pub fn new_figure(figure_type: i32) {
    let mut game = GAME.lock().unwrap();
    // TODO: choose a move for this figure, of type 1, 2 or 3.
    game.position = 0;
    game.rotation = 0;
}

pub fn get_position() -> i32 {
    GAME.lock().unwrap().position
}

pub fn get_rotation() -> i32 {
    GAME.lock().unwrap().rotation
}
