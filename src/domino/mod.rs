//! Dominoes on a grid.

mod cut_board;

pub use cut_board::{CutBoard, CutBoardError, CutBoardTiling};
