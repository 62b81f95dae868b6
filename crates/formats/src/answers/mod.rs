//! Each answer as text, JSON or a picture.

pub mod clear;
pub mod cover;
pub mod domino;
pub mod fumen;
pub mod polyomino;
pub mod probabilities;
pub mod proofs;
pub mod spiral;
pub mod tetris;
