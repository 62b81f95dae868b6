//! The shared search, held to a twin that plays each queue by itself, cell by cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroUsize;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::columns::{Columns, Stock};
use super::error::ClearError;
use super::gaps::{LETTERS, shapes};
use super::problem::PerfectClear;
use super::queues::Draw;
use crate::control::Control;
use crate::tetris::naive::{Cells, naive_places};
use crate::tetris::rules::{Moves, Piece, Shape};

type Filling = BTreeSet<(char, Cells)>;

struct Twin {
    lines: i32,
    moves: Moves,
    has_hold: bool,
    places: HashMap<(Cells, char), Vec<Cells>>,
}

impl Twin {
    fn open_rows(&self, filled: &Cells) -> Vec<i32> {
        (0..self.lines).filter(|&y| (0..10).any(|x| !filled.contains(&(x, y)))).collect()
    }

    /// Full rows stay among the filled cells, and so places are in the rows of the start.
    fn places(&mut self, filled: &Cells, piece: char) -> Vec<Cells> {
        let (rows, moves) = (self.open_rows(filled), self.moves);
        let find = || {
            let fallen = |&(x, y): &(i32, i32)| Some((x, rows.binary_search(&y).ok()? as i32));
            let shape = &Piece::list(&piece.to_string()).unwrap()[0].shape;
            let places =
                naive_places(shape, 10, &filled.iter().filter_map(fallen).collect(), moves);
            let risen = |&(x, y): &(i32, i32)| Some((x, *rows.get(y as usize)?));
            places.iter().filter_map(|cells| cells.iter().map(risen).collect()).collect()
        };
        self.places.entry((filled.clone(), piece)).or_insert_with(find).clone()
    }

    fn fillings(
        &mut self,
        filled: &Cells,
        held: Option<char>,
        queue: &[char],
    ) -> BTreeSet<Filling> {
        if filled.len() == 10 * self.lines as usize {
            return BTreeSet::from([Filling::new()]);
        }
        let (current, rest) = (queue.first().copied(), queue.get(1..).unwrap_or_default());
        let mut choices = vec![(current, held, rest)];
        match held {
            _ if !self.has_hold => {}
            Some(_) => choices.push((held, current, rest)),
            None => {
                choices.push((rest.first().copied(), current, rest.get(1..).unwrap_or_default()))
            }
        }
        let mut all = BTreeSet::new();
        for (piece, held, rest) in choices {
            let Some(piece) = piece else { continue };
            for cells in self.places(filled, piece) {
                for mut filling in self.fillings(&(filled | &cells), held, rest) {
                    filling.insert((piece, cells.clone()));
                    all.insert(filling);
                }
            }
        }
        all
    }
}

/// Digs a connected hollow from the top row, so that there are overhangs and rows of unlike lengths.
fn random_field(rng: &mut ChaCha8Rng, lines: i32, pieces: usize) -> Cells {
    let mut filled: Cells = (0..10 * lines).map(|at| (at % 10, at / 10)).collect();
    let mut dug = vec![(rng.random_range(0..10), lines - 1)];
    filled.remove(&dug[0]);
    while dug.len() < 4 * pieces {
        let (x, y) = *dug.choose(rng).unwrap();
        let steps = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), (x, y + 1)];
        dug.extend(filled.take(steps.choose(rng).unwrap()));
    }
    filled
}

fn random_pattern(rng: &mut ChaCha8Rng, length: usize) -> (Vec<Draw>, Vec<String>) {
    let (mut draws, mut queues) = (Vec::new(), vec![String::new()]);
    while queues[0].len() < length {
        let mut letters = LETTERS;
        letters.shuffle(rng);
        let set = &letters[..rng.random_range(1..=if queues.len() > 10 { 2 } else { 7 })];
        let (count, start) = (rng.random_range(1..=set.len().min(2)), queues[0].len());
        draws.push(Draw::new(&String::from_iter(set), count).unwrap());
        for _ in 0..count {
            let longer = queues.iter().flat_map(|queue| {
                let unused = set.iter().filter(move |&&piece| !queue[start..].contains(piece));
                unused.map(move |piece| format!("{queue}{piece}"))
            });
            queues = longer.collect();
        }
    }
    (draws, queues)
}

fn signed(cells: &[(usize, usize)]) -> Cells {
    cells.iter().map(|&(x, y)| (x as i32, y as i32)).collect()
}

/// Plays the steps by the rules.
fn check_steps(twin: &mut Twin, start: &Cells, queue: &str, problem: &PerfectClear) {
    let (mut filled, mut held, mut queue) = (start.clone(), None, queue.chars());
    for step in problem.steps(&Control::new()).unwrap().unwrap() {
        let mut piece = queue.next();
        if step.uses_hold {
            assert!(twin.has_hold);
            piece = std::mem::replace(&mut held, piece).or_else(|| queue.next());
        }
        let rows = twin.open_rows(&filled);
        let cells = step.cells.iter().map(|&(x, y)| (x as i32, rows[y])).collect();
        assert!(piece == Some(step.piece) && twin.places(&filled, step.piece).contains(&cells));
        filled.extend(cells);
    }
    assert!(twin.open_rows(&filled).is_empty());
}

#[test]
fn every_answer_is_that_of_playing_each_queue() {
    let (mut rng, control, mut mixed) = (ChaCha8Rng::seed_from_u64(1), Control::new(), 0);
    for _ in 0..70 {
        let (lines, pieces) = (rng.random_range(2..=8), rng.random_range(1..=4));
        let (start, has_hold) = (random_field(&mut rng, lines, pieces), rng.random_bool(0.7));
        let moves = *[Moves::Drop, Moves::Slide, Moves::Srs, Moves::Srs].choose(&mut rng).unwrap();
        let (patterns, queues): (Vec<_>, Vec<_>) = (0..rng.random_range(1..=2))
            .map(|more| random_pattern(&mut rng, pieces + more))
            .unzip();
        let cut = |queue: &String| queue.chars().take(pieces + usize::from(has_hold)).collect();
        let queues: BTreeSet<String> = queues.iter().flatten().map(cut).collect();
        let problem = |patterns: &[Vec<Draw>]| {
            let filled = start.iter().map(|&(x, y)| (x as usize, y as usize));
            PerfectClear::new(filled, lines as usize, patterns, has_hold).unwrap().with_moves(moves)
        };

        let mut twin = Twin { lines, moves, has_hold, places: HashMap::new() };
        let (mut failing, mut builders) = (BTreeSet::new(), BTreeMap::new());
        for (index, queue) in queues.iter().enumerate() {
            let fillings = twin.fillings(&start, None, &Vec::from_iter(queue.chars()));
            if index % 16 == 0 {
                let draws = queue.chars().map(|piece| Draw::new(&piece.to_string(), 1).unwrap());
                let alone = problem(&[draws.collect()]);
                if fillings.is_empty() {
                    assert_eq!(alone.steps(&control), Ok(None));
                } else {
                    check_steps(&mut twin, &start, queue, &alone);
                }
            }
            if fillings.is_empty() {
                failing.insert(queue.clone());
            }
            fillings.into_iter().for_each(|filling| *builders.entry(filling).or_insert(0) += 1);
        }

        let chance = problem(&patterns).chance(&control).unwrap();
        assert_eq!(chance.failing().collect::<BTreeSet<_>>(), failing, "{start:?} {patterns:?}");
        assert_eq!(chance.queues(), queues.len() as u64);
        assert_eq!(chance.cleared(), (queues.len() - failing.len()) as u64);
        let solutions = problem(&patterns).solutions(&control).unwrap();
        assert!(solutions.is_sorted_by(|first, second| first.queues() >= second.queues()));
        let found = solutions.iter().map(|solution| {
            let pieces = solution.pieces().map(|(piece, cells)| (piece, signed(&cells)));
            (pieces.collect::<Filling>(), solution.queues())
        });
        assert_eq!((solutions.len(), found.collect()), (builders.len(), builders));
        mixed += usize::from(!failing.is_empty() && !solutions.is_empty());
    }
    assert!(mixed > 12, "{mixed}");
}

#[test]
fn threads_forgetting_and_lone_queues_change_no_answer() {
    let filled = (0..4).flat_map(|y| (0..5 - y).map(move |x| (x, y))).chain([(9, 0), (9, 1)]);
    let pattern = vec![Draw::new("IOTSZJL", 5).unwrap(), Draw::new("IOTSZJL", 2).unwrap()];
    let problem = PerfectClear::new(filled.clone(), 4, &[pattern], true).unwrap();
    let failing = |threads, memory| {
        let control = Control::new().with_threads(NonZeroUsize::new(threads).unwrap());
        let chance = problem.clone().with_memory(memory).chance(&control)?;
        Ok(chance.failing().collect::<Vec<_>>())
    };
    let expected = failing(3, 1 << 30).unwrap();
    assert!(!expected.is_empty());
    let start = filled.clone().map(|(x, y)| (x as i32, y as i32)).collect();
    let mut twin = Twin { lines: 4, moves: Moves::Srs, has_hold: true, places: HashMap::new() };
    for queue in ["IOTSZJL", "LJZSTOI", "SZOJLSZ", "OSZTLOS", "ZSJOIZO", &expected[0]] {
        let draws = queue.chars().map(|piece| Draw::new(&piece.to_string(), 1).unwrap());
        let alone = PerfectClear::new(filled.clone(), 4, &[draws.collect()], true).unwrap();
        if expected.iter().any(|failing| failing == queue) {
            assert_eq!(alone.steps(&Control::new()), Ok(None));
        } else {
            check_steps(&mut twin, &start, queue, &alone);
        }
    }
    assert_eq!(failing(1, 2 << 20), Ok(expected));
    assert_eq!(failing(1, 1 << 10), Err(ClearError::Memory));

    let stopped = Control::new();
    stopped.stop();
    assert!(matches!(problem.chance(&stopped), Err(ClearError::Stopped(_))));
    assert!(matches!(problem.solutions(&stopped), Err(ClearError::Stopped(_))));
}

/// Tries each piece, or none, in every rotation and column.
fn naively_adds_up(numbers: [i32; 10], pieces: &[u8], shapes: &[Vec<Shape>]) -> bool {
    let Some((&piece, others)) = pieces.split_first() else { return numbers == [0; 10] };
    let taken = |shape: &Shape, left: u32| {
        let mut numbers = numbers;
        shape.cells().for_each(|(x, _)| numbers[(left + x) as usize] -= 1);
        numbers.iter().all(|&number| number >= 0) && naively_adds_up(numbers, others, shapes)
    };
    let mut rotations = shapes[usize::from(piece)].iter();
    rotations.any(|shape| (0..=10 - shape.width()).any(|left| taken(shape, left)))
        || naively_adds_up(numbers, others, shapes)
}

#[test]
fn columns_add_up_when_some_pieces_do() {
    let (mut rng, mut columns, mut outcomes) =
        (ChaCha8Rng::seed_from_u64(4), Columns::new(), [0; 2]);
    for _ in 0..400 {
        let (count, mut numbers, mut gaps) = (rng.random_range(1..=4), [8; 10], (1 << 80) - 1);
        for (x, y) in random_field(&mut rng, 8, count) {
            numbers[x as usize] -= 1;
            gaps ^= 1 << (10 * y + x);
        }
        let pieces: Vec<u8> =
            (0..count + rng.random_range(0..2)).map(|_| rng.random_range(0..7)).collect();
        let stock = pieces.iter().copied().fold(Stock::default(), Stock::with);
        let expected = naively_adds_up(numbers, &pieces, &shapes());
        assert_eq!(columns.add_up(gaps, stock), expected, "{numbers:?} {pieces:?}");
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

/// These are long enough for their columns to be added up.
#[test]
fn a_single_queue_has_the_answer_of_playing_it() {
    let (mut rng, mut outcomes) = (ChaCha8Rng::seed_from_u64(5), [0; 2]);
    let start: Cells = (0..24).map(|at| (at % 6, at / 6)).collect();
    let filled = || start.iter().map(|&(x, y)| (x as usize, y as usize));
    let mut twin = Twin { lines: 4, moves: Moves::Srs, has_hold: true, places: HashMap::new() };
    for _ in 0..30 {
        twin.has_hold = rng.random();
        let queue: Vec<char> =
            (0..rng.random_range(4..=5)).map(|_| *LETTERS.choose(&mut rng).unwrap()).collect();
        let draws = queue.iter().map(|piece| Draw::new(&piece.to_string(), 1).unwrap()).collect();
        let problem = PerfectClear::new(filled(), 4, &[draws], twin.has_hold).unwrap();
        let expected = !twin.fillings(&start, None, &queue).is_empty();
        assert_eq!(
            problem.chance(&Control::new()).unwrap().cleared(),
            u64::from(expected),
            "{queue:?}"
        );
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 3), "{outcomes:?}");
}
