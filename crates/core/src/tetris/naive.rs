//! A Tetris that moves cell by cell and is solved by listing every position, for the tests to hold the engine to.

use std::collections::{BTreeSet, HashMap};

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::rules::{Deal, Goal, Kicks, Moves, Piece, Rules, Shape, TopOut};
use super::search::Value;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Position {
    well: Cells,
    out_of_the_bag: Vec<usize>,
    queue: Vec<usize>,
    held: Option<usize>,
    has_just_stored: bool,
}

pub(crate) type Cells = BTreeSet<(i32, i32)>;

/// The cells of each place at which the piece can be left.
pub(crate) fn naive_places(
    shape: &Shape,
    width: i32,
    stack: &Cells,
    (moves, kicks): (Moves, &Kicks),
) -> BTreeSet<Cells> {
    let states = kicks.states(shape).filter(|_| moves == Moves::Srs);
    let shapes = (states.as_ref())
        .map_or(shape.rotations(), |all| all.iter().map(|state| state.shape.clone()).collect());
    let shapes: Vec<Vec<_>> = shapes.iter().map(|shape| shape.cells().collect()).collect();
    let cells = |(state, x, y): (usize, i32, i32)| {
        shapes[state].iter().map(move |cell| (x + cell.0 as i32, y + cell.1 as i32))
    };
    let sky = stack.iter().map(|cell| cell.1).max().unwrap_or(0) + 3 + kicks.deepest.max(4) as i32;
    let mut is_filled = vec![[false; 16]; sky as usize + 20];
    stack.iter().for_each(|&(x, y)| is_filled[y as usize][x as usize] = true);
    let fits = |place: &(usize, i32, i32)| {
        cells(*place)
            .all(|(x, y)| (0..width).contains(&x) && y >= 0 && !is_filled[y as usize][x as usize])
    };
    let starts = (0..shapes.len()).flat_map(|state| (0..width).map(move |x| (state, x, sky)));
    let mut pending: Vec<_> = starts.filter(fits).collect();
    let (mut seen, mut places) = (vec![[[false; 4]; 16]; sky as usize + 1], BTreeSet::new());
    while let Some(place @ (state, x, y)) = pending.pop() {
        if y > sky || std::mem::replace(&mut seen[y as usize][x as usize][state], true) {
            continue;
        }
        if fits(&(state, x, y - 1)) {
            pending.push((state, x, y - 1));
        } else {
            places.insert(cells(place).collect());
        }
        if moves != Moves::Drop {
            pending.extend([(state, x - 1, y), (state, x + 1, y)].into_iter().filter(fits));
        }
        for &(to, ref offsets) in states.iter().flat_map(|all| &all[state].turns) {
            pending.extend(offsets.iter().map(|by| (to, x + by.0, y + by.1)).find(fits));
        }
    }
    places
}

/// One that is built in, or else any offsets at all.
pub(crate) fn random_kicks(rng: &mut ChaCha8Rng) -> Kicks {
    if let Some(name) = Kicks::NAMES.get(rng.random_range(0..6)) {
        return Kicks::named(name).unwrap();
    }
    let mut text = String::new();
    for turn in "NE NS NW EN ES EW SN SE SW WN WE WS".split(' ') {
        let offset = |_| format!("({},{})", rng.random_range(-3..=3), rng.random_range(-4..=3));
        text += &format!("IOTSZJL.{turn}={}\n", String::from_iter((0..3).map(offset)));
    }
    text.parse().unwrap()
}

pub(crate) fn cells_of(rows: &[u16]) -> Cells {
    let row = |(row, y): (&u16, i32)| {
        (0..16).filter(|x| row >> x & 1 == 1).map(|x| (x, y)).collect::<Vec<_>>()
    };
    rows.iter().zip(0..).flat_map(row).collect()
}

/// The wells that a piece can lead to, and whether a row vanishes on the way.
pub(crate) fn naive_moves(rules: &Rules, well: &Cells, piece: usize) -> Vec<(Cells, bool)> {
    let (width, height) = (rules.width as i32, rules.height as i32);
    let mut moves = Vec::new();
    for place in naive_places(&rules.pieces[piece].shape, width, well, (rules.moves, Kicks::srs()))
    {
        let landed = well | &place;
        let full: Vec<i32> =
            (0..height + 8).filter(|&y| (0..width).all(|x| landed.contains(&(x, y)))).collect();
        let kept = landed.iter().filter(|cell| !full.contains(&cell.1));
        let next: Cells = kept
            .map(|&(x, y)| (x, y - full.iter().filter(|&&row| row < y).count() as i32))
            .collect();
        let tested = if rules.top_out == TopOut::AfterClear { &next } else { &landed };
        if tested.iter().all(|cell| cell.1 < height) {
            moves.push((next, !full.is_empty()));
        }
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// What may follow the deal of a piece, before any is placed: the position, and the piece to place.
fn plays(rules: &Rules, position: &Position, piece: usize) -> Vec<(Position, Option<usize>)> {
    let mut next = Position { has_just_stored: false, ..position.clone() };
    next.out_of_the_bag.push(piece);
    next.out_of_the_bag.sort_unstable();
    if rules.deal == Deal::Any || next.out_of_the_bag.len() == rules.pieces.len() {
        next.out_of_the_bag.clear();
    }
    next.queue.push(piece);
    let played = (next.queue.len() > rules.preview as usize).then(|| next.queue.remove(0));
    let mut plays = vec![(next.clone(), played)];
    if rules.hold && played.is_some() && !position.has_just_stored {
        plays.push((
            Position { held: played, has_just_stored: next.held.is_none(), ..next },
            position.held,
        ));
    }
    plays
}

/// `None` if the game has too many positions for a quick test.
pub(crate) fn naive_value(rules: &Rules) -> Option<Value> {
    // Position 0 is the goal line reached, where no piece is dealt.
    let start = Position { well: cells_of(&rules.start), ..Position::default() };
    let mut positions = vec![Position::default(), start.clone()];
    let (mut numbers, mut known_moves) = (HashMap::from([(start, 1)]), HashMap::new());
    // By position and deal: the pieces that each answer places, and where it leads.
    let mut deals: Vec<Vec<Vec<(u16, usize)>>> = vec![Vec::new()];
    while let Some(position) = positions.get(deals.len()).cloned() {
        if positions.len() > 3000 {
            return None;
        }
        let mut answer = |piece: usize| {
            let mut answers = Vec::new();
            for (next, played) in plays(rules, &position, piece) {
                let moves = known_moves.entry((next.well.clone(), played)).or_insert_with(|| {
                    played.map_or(vec![(next.well.clone(), false)], |piece| {
                        naive_moves(rules, &next.well, piece)
                    })
                });
                for (well, clears) in moves.iter().cloned() {
                    let number = if clears && rules.goal == Goal::Line {
                        0
                    } else {
                        *numbers.entry(Position { well, ..next.clone() }).or_insert_with_key(
                            |new| {
                                positions.push(new.clone());
                                positions.len() - 1
                            },
                        )
                    };
                    answers.push((played.is_some().into(), number));
                }
            }
            answers
        };
        let pieces =
            (0..rules.pieces.len()).filter(|piece| !position.out_of_the_bag.contains(piece));
        deals.push(pieces.map(&mut answer).collect());
    }
    let mut fatal = vec![u16::MAX; positions.len()];
    loop {
        let after = |&(placed, next): &(u16, usize)| fatal[next].saturating_add(placed);
        let deal_value = |answers: &Vec<_>| answers.iter().map(after).max().unwrap_or(1);
        let improved: Vec<u16> = deals
            .iter()
            .map(|deals| deals.iter().map(deal_value).min().unwrap_or(u16::MAX))
            .collect();
        if improved == fatal {
            return Some(match fatal[1] {
                u16::MAX => Value::Won,
                fatal => Value::Lost((rules.goal == Goal::Survive).then_some(fatal)),
            });
        }
        fatal = improved;
    }
}

pub(crate) fn random_rules(rng: &mut ChaCha8Rng) -> Rules {
    let moves = [Moves::Drop, Moves::Drop, Moves::Slide, Moves::Srs][rng.random_range(0..4)];
    let width = rng.random_range(1..=7);
    let height = rng.random_range(1..=(18 / width).min(7));
    let mut pool = Piece::list("mini,mini,mini,tetromino,tetromino,U5,I5,P5").unwrap();
    pool.push(Piece::new("dot", [(0, 0)]).unwrap());
    pool.retain(|piece| moves != Moves::Srs || piece.shape.cells().count() == 4);
    let count = rng.random_range(1..=3);
    let mut pieces: Vec<Piece> = pool.choose_multiple(rng, count).cloned().collect();
    if rng.random_bool(0.2) {
        pieces.splice(..1, Piece::list(["S,Z", "L,J"][rng.random_range(0..2)]).unwrap());
    }
    let rules = Rules::new(width, height, pieces).unwrap().with_moves(moves).unwrap();
    let rules = rules.with_preview([0, 0, 1, 2][rng.random_range(0..4)]).unwrap();
    let rules = rules.with_hold(rng.random_bool(0.3));
    let rules = rules.with_goal([Goal::Survive, Goal::Survive, Goal::Line][rng.random_range(0..3)]);
    let rules = rules.with_deal([Deal::Any, Deal::Bag][rng.random_range(0..2)]);
    let rules =
        rules.with_top_out([TopOut::BeforeClear, TopOut::AfterClear][rng.random_range(0..2)]);
    let density = [0.0, 0.0, 0.15, 0.5][rng.random_range(0..4)];
    let start: Vec<_> = (0..width * height)
        .filter(|_| rng.random_bool(density))
        .map(|cell| (cell % width, cell / width))
        .collect();
    rules.clone().with_start(start).unwrap_or(rules)
}
