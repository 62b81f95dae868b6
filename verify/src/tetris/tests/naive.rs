//! Tetris cell by cell. Its SRS is stated another way than the checker's: a piece turns about one of its
//! cells, and a kick is the difference of two states' offsets.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

pub(super) type Cells = BTreeSet<(i32, i32)>;

pub(super) const TETROMINOES: [&str; 7] =
    ["####", "##/##", ".#./###", ".##/##.", "##./.##", "#../###", "..#/###"];

/// Rows from the top, parted by `/`.
pub(super) fn rows(drawing: &str) -> Vec<String> {
    drawing.split_terminator('/').map(str::to_owned).collect()
}

pub(super) fn cells(drawing: &str) -> Cells {
    let in_row = |(row, y): (&str, i32)| {
        row.match_indices('#').map(|(x, _)| (x as i32, y)).collect::<Vec<_>>()
    };
    drawing.rsplit('/').zip(0..).flat_map(in_row).collect()
}

pub(super) fn drawn(cells: &Cells) -> String {
    let (width, height) = cells.iter().fold((0, 0), |(w, h), &(x, y)| (w.max(x + 1), h.max(y + 1)));
    let row = |y| (0..width).map(|x| if cells.contains(&(x, y)) { '#' } else { '.' }).collect();
    (0..height).rev().map(row).collect::<Vec<String>>().join("/")
}

pub(super) fn mapped(cells: &Cells, map: impl Fn(i32, i32) -> (i32, i32)) -> Cells {
    cells.iter().map(|&(x, y)| map(x, y)).collect()
}

fn corner(cells: &Cells) -> (i32, i32) {
    (cells.first().unwrap().0, cells.iter().map(|cell| cell.1).min().unwrap())
}

pub(super) fn tight(cells: &Cells) -> Cells {
    let (left, bottom) = corner(cells);
    mapped(cells, |x, y| (x - left, y - bottom))
}

pub(super) fn rotations(piece: &Cells) -> Vec<Cells> {
    let turned = |shape: &Cells| Some(tight(&mapped(shape, |x, y| (-y, x))));
    std::iter::successors(Some(piece.clone()), turned).take(4).collect()
}

fn offsets(tetromino: usize, state: usize) -> [(i32, i32); 5] {
    match (tetromino, state) {
        (0, 0) => [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        (0, 1) => [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
        (0, 2) => [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
        (0, _) => [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        (1, _) => [[(0, 0), (0, -1), (-1, -1), (-1, 0)][state]; 5],
        (_, 1) => [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        (_, 3) => [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        _ => [(0, 0); 5],
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) pieces: Vec<Cells>,
    pub(super) goal_line: bool,
    pub(super) bag: bool,
    pub(super) preview: usize,
    pub(super) after_clear: bool,
    pub(super) start: Cells,
    pub(super) moves: &'static str,
    pub(super) hold: bool,
}

impl Rules {
    /// Each piece is a tetromino's letter, or a drawing.
    pub(super) fn new(width: i32, height: i32, pieces: &str, moves: &'static str) -> Self {
        let piece = |name| cells("IOTSZJL".find(name).map_or(name, |index| TETROMINOES[index]));
        let (pieces, start) = (pieces.split(',').map(piece).collect(), Cells::new());
        let (goal_line, bag, after_clear, hold) = (false, false, false, false);
        Self { width, height, pieces, goal_line, bag, preview: 0, after_clear, start, moves, hold }
    }

    /// A proof with these keys, and null for the rest.
    pub(super) fn proof(&self, winner: &str, keys: Value) -> Value {
        let piece = |piece| json!({"name": "P", "rows": rows(&drawn(piece))});
        let mut proof = json!({
            "format": "gridproof.tetris/2", "winner": winner, "loses_on": null, "mirrors": null,
            "adversary": null, "counting": null, "player": null,
            "rules": {
                "width": self.width, "height": self.height, "preview": self.preview,
                "pieces": self.pieces.iter().map(piece).collect::<Vec<_>>(),
                "goal": if self.goal_line { "line" } else { "survive" },
                "deal": if self.bag { "bag" } else { "any" },
                "top_out": if self.after_clear { "after-clear" } else { "before-clear" },
                "start": rows(&drawn(&self.start)), "moves": self.moves, "hold": self.hold,
            },
        });
        keys.as_object().unwrap().iter().for_each(|(key, value)| proof[key] = value.clone());
        proof
    }

    /// Each resting place as its rotation, column and row.
    pub(super) fn places(&self, well: &Cells, piece: &Cells) -> BTreeSet<(usize, i32, i32)> {
        let rotations = rotations(piece);
        let is_it = |drawing: &&str| rotations.contains(&cells(drawing));
        let tetromino = TETROMINOES.iter().position(is_it).filter(|_| self.moves == "srs");
        let states = tetromino.map_or(rotations.clone(), |index| {
            let first = mapped(&cells(TETROMINOES[index]), |x, y| (x - i32::from(index != 1), y));
            let turned = |state: &Cells| Some(mapped(state, |x, y| (y, -x)));
            std::iter::successors(Some(first), turned).take(4).collect()
        });
        let sky = self.height + 6;
        let fits = |&(state, left, bottom): &(usize, i32, i32)| {
            let mut cells = states[state].iter().map(|(x, y)| (left + x, bottom + y));
            cells.all(|(x, y)| (0..self.width).contains(&x) && y >= 0 && !well.contains(&(x, y)))
        };
        let starts = (0..4).flat_map(|state| (0..self.width).map(move |x| (state, x, sky)));
        let mut open: Vec<_> = starts.filter(fits).collect();
        let (mut met, mut places) = (HashSet::new(), BTreeSet::new());
        while let Some((state, x, y)) = open.pop() {
            if y > sky || !met.insert((state, x, y)) {
                continue;
            }
            let steps = [(state, x, y - 1), (state, x - 1, y), (state, x + 1, y)];
            open.extend(
                steps.into_iter().take(if self.moves == "drop" { 1 } else { 3 }).filter(fits),
            );
            if let Some(index) = tetromino {
                for to in [(state + 1) % 4, (state + 3) % 4] {
                    let pairs = offsets(index, state).into_iter().zip(offsets(index, to));
                    open.extend(pairs.map(|(a, b)| (to, x + a.0 - b.0, y + a.1 - b.1)).find(fits));
                }
            }
            if !fits(&steps[0]) {
                let (shape, (left, bottom)) = (tight(&states[state]), corner(&states[state]));
                let rotation = rotations.iter().position(|other| *other == shape).unwrap();
                places.insert((rotation, x + left, y + bottom));
            }
        }
        places
    }

    /// The well after a placement that fits, and whether a row vanished.
    pub(super) fn place(
        &self,
        well: &Cells,
        piece: &Cells,
        (rotation, left, bottom): (usize, i32, i32),
    ) -> Option<(Cells, bool)> {
        let before = well | &mapped(&rotations(piece)[rotation], |x, y| (left + x, bottom + y));
        let is_full = |y| (0..self.width).all(|x| before.contains(&(x, y)));
        let lowered = |&(x, y): &(i32, i32)| (x, (0..y).filter(|&y| !is_full(y)).count() as i32);
        let after: Cells = before.iter().filter(|cell| !is_full(cell.1)).map(lowered).collect();
        let tested = if self.after_clear { &after } else { &before };
        let clears = after.len() < before.len();
        tested.iter().all(|cell| cell.1 < self.height).then_some((after, clears))
    }
}
