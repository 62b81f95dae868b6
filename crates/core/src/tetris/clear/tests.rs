//! The shared search, held to a twin that plays each queue by itself, cell by cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroUsize;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::columns::{Columns, Stock};
use super::error::ClearError;
use super::gaps::shapes;
use super::problem::PerfectClear;
use super::queues::Draw;
use super::set_cover;
use super::setup::Setup;
use crate::control::Control;
use crate::tetris::naive::{Cells, naive_places, random_kicks};
use crate::tetris::rules::{Kicks, LETTERS, Moves, Piece, Shape};

type Filling = BTreeSet<(char, Cells)>;

struct Twin {
    lines: i32,
    moves: (Moves, Kicks),
    has_hold: bool,
    places: HashMap<(Cells, char), Vec<Cells>>,
}

impl Twin {
    fn open_rows(&self, filled: &Cells) -> Vec<i32> {
        (0..self.lines).filter(|&y| (0..10).any(|x| !filled.contains(&(x, y)))).collect()
    }

    /// Full rows stay among the filled cells, and so places are in the rows of the start.
    fn places(&mut self, filled: &Cells, piece: char) -> Vec<Cells> {
        let (rows, moves) = (self.open_rows(filled), (self.moves.0, &self.moves.1));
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
        let (lines, pieces) = (rng.random_range(2..=12), rng.random_range(1..=4));
        let (start, has_hold) = (random_field(&mut rng, lines, pieces), rng.random_bool(0.7));
        let moves = *[Moves::Drop, Moves::Slide, Moves::Srs, Moves::Srs].choose(&mut rng).unwrap();
        let kicks = random_kicks(&mut rng);
        let spare = rng.random_range(0..2);
        let (patterns, queues): (Vec<_>, Vec<_>) =
            (0..=spare).map(|_| random_pattern(&mut rng, pieces + spare)).unzip();
        let cut = |queue: &String| queue.chars().take(pieces + usize::from(has_hold)).collect();
        let queues: BTreeSet<String> = queues.iter().flatten().map(cut).collect();
        let problem = |patterns: &[Vec<Draw>]| {
            let filled = start.iter().map(|&(x, y)| (x as usize, y as usize));
            PerfectClear::new(filled, lines as usize, patterns, has_hold)
                .unwrap()
                .with_moves(moves)
                .with_kicks(kicks.clone())
        };

        let mut twin =
            Twin { lines, moves: (moves, kicks.clone()), has_hold, places: HashMap::new() };
        let (mut failing, mut builders) = (BTreeSet::new(), BTreeMap::new());
        let mut saves = LETTERS.map(|letter| (letter, 0));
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
            for (letter, count) in &mut saves {
                let used =
                    |filling: &Filling| filling.iter().filter(|part| part.0 == *letter).count();
                *count +=
                    u64::from(fillings.iter().any(|it| used(it) < queue.matches(*letter).count()));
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
        assert_eq!(problem(&patterns).builders(&solutions, &control).unwrap().saves(), saves);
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
    let mut twin = Twin {
        lines: 4,
        moves: (Moves::Srs, Kicks::srs().clone()),
        has_hold: true,
        places: HashMap::new(),
    };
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
    let mut twin = Twin {
        lines: 4,
        moves: (Moves::Srs, Kicks::srs().clone()),
        has_hold: true,
        places: HashMap::new(),
    };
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

#[test]
fn a_least_cover_is_that_of_trying_every_choice() {
    let (mut rng, mut beats_greedy) = (ChaCha8Rng::seed_from_u64(6), 0);
    for _ in 0..300 {
        let (len, density) = (rng.random_range(0..=14), rng.random_range(0.1..0.5));
        let set = |_| {
            (0..rng.random_range(30..=64))
                .fold(0, |set, _| set << 1 | u64::from(rng.random_bool(density)))
        };
        let words = Vec::from_iter((0..len).map(set).map(|word| word & ((1 << 30) - 1)));
        let union = |choice: u64| crate::ones::ones(choice).fold(0, |all, at| all | words[at]);
        let all = union((1 << len) - 1);
        let least = (0..1 << len).filter(|&choice| union(choice) == all).map(u64::count_ones).min();
        let (sets, stopped) =
            (Vec::from_iter(words.iter().map(|&word| vec![word])), Control::new());
        stopped.stop();
        let [found, rough] =
            [Control::new(), stopped].map(|control| set_cover::least(&sets, &control));
        for cover in [&found, &rough] {
            assert_eq!(union(cover.solutions.iter().map(|it| 1 << it.0).sum()), all);
            assert_eq!(
                cover.solutions.iter().map(|it| it.1).sum::<u64>(),
                u64::from(all.count_ones())
            );
            assert!(cover.at_least <= found.at_least);
        }
        assert_eq!(
            (Some(found.solutions.len() as u32), found.at_least),
            (least, found.solutions.len())
        );
        beats_greedy += usize::from(found.solutions.len() < rough.solutions.len());
    }
    assert!(beats_greedy > 20, "{beats_greedy}");
}

/// Whether some way to play the queue puts all the parts in their places.
fn builds(
    twin: &mut Twin,
    filled: &Cells,
    parts: &Filling,
    held: Option<char>,
    queue: &[char],
) -> bool {
    let (current, rest) = (queue.first().copied(), queue.get(1..).unwrap_or_default());
    let mut play = |piece: Option<char>, held: Option<char>, rest: &[char]| {
        parts.iter().filter(|part| Some(part.0) == piece).any(|part| {
            let others = parts.iter().filter(|other| *other != part).cloned().collect();
            twin.places(filled, part.0).contains(&part.1)
                && builds(twin, &(filled | &part.1), &others, held, rest)
        })
    };
    let swapped = match held {
        Some(_) => (held, rest),
        None => (rest.first().copied(), rest.get(1..).unwrap_or_default()),
    };
    let (keeps, swaps) = (play(current, held, rest), play(swapped.0, current, swapped.1));
    parts.is_empty() || keeps || swaps && twin.has_hold
}

#[test]
fn a_setups_queues_are_those_that_can_play_it() {
    let (mut rng, mut mixed) = (ChaCha8Rng::seed_from_u64(7), 0);
    for _ in 0..60 {
        let (moves, kicks) =
            (*[Moves::Drop, Moves::Srs].choose(&mut rng).unwrap(), random_kicks(&mut rng));
        let (start, has_hold) = (random_field(&mut rng, 4, 3), rng.random());
        let mut twin =
            Twin { lines: 22, moves: (moves, kicks.clone()), has_hold, places: HashMap::new() };
        let (pattern, queues) = random_pattern(&mut rng, 5);
        // As a fumen has it, full rows stay until the first piece is placed.
        let (mut filled, mut parts, mut played) = (start.clone(), Filling::new(), Vec::new());
        for piece in queues.choose(&mut rng).unwrap().chars().take(rng.random_range(2..=4)) {
            let mut places = twin.places(&filled, piece);
            places.sort_by_key(|cells| cells.iter().map(|cell| cell.1).sum::<i32>());
            let cells = places[rng.random_range(0..3)].clone();
            let rows = if played.is_empty() { (0..22).collect() } else { twin.open_rows(&filled) };
            let shown = cells.iter().map(|(x, y)| (*x as usize, rows.binary_search(y).unwrap()));
            played.push((piece, shown.collect()));
            filled.extend(&cells);
            parts.insert((piece, cells));
        }
        let can = |queue: &&String| {
            builds(&mut twin, &start, &parts, None, &Vec::from_iter(queue.chars()))
        };
        let expected = queues.iter().filter(can).count() as u64;
        let start = Vec::from_iter(start.iter().map(|&(x, y)| (x as usize, y as usize)));
        let setups = [Setup::new(&start, &played).unwrap()];
        let found =
            Setup::cover(&setups, &[pattern], has_hold, (moves, &kicks), 1 << 30, &Control::new())
                .unwrap();
        assert_eq!(
            (found.queues, found.each, found.any, found.all),
            (queues.len() as u64, vec![expected], expected, expected)
        );
        mixed += usize::from(expected < found.queues);
    }
    assert!(mixed > 30, "{mixed}");
}
