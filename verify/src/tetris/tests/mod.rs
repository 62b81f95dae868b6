//! None of these tests uses an engine. `naive` and `solver` stand in for one.

mod by_hand;
mod naive;
mod routines;
mod solved;
mod solver;
