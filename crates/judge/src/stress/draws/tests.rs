use std::collections::{HashMap, HashSet, VecDeque};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::stress::draws::shrink;
use crate::stress::draws::shrinker::DrawShrinker;
use crate::stress::draws::tape::{Draw, Generated};

/// Plays a hook's part. Past the end of a queue it draws at random.
struct Random {
    queues: HashMap<u64, VecDeque<u64>>,
    rng: ChaCha8Rng,
    drawn: Vec<Draw>,
}

impl Random {
    #[track_caller]
    fn between(&mut self, low: u64, high: u64) -> u64 {
        let caller = std::panic::Location::caller();
        let (site, most) = (u64::from(caller.line() << 8 | caller.column()), high - low);
        let queued = self.queues.get_mut(&site).and_then(VecDeque::pop_front);
        let value = queued.map_or_else(|| self.rng.random_range(0..=most), |value| value.min(most));
        self.drawn.push(Draw { site, most, value });
        low + value
    }
}

type Rows = Vec<Vec<u64>>;

fn generate(generator: fn(&mut Random) -> Rows, draws: &[Draw], seed: u64) -> Generated {
    let rng = ChaCha8Rng::seed_from_u64(seed);
    let mut random = Random { queues: HashMap::new(), rng, drawn: Vec::new() };
    draws.iter().for_each(|draw| random.queues.entry(draw.site).or_default().push_back(draw.value));
    let input = serde_json::to_string(&generator(&mut random)).unwrap();
    Generated {
        draws: random.drawn,
        input: input.replace('[', "[ ").replace(']', " ]").replace(',', " , "),
    }
}

/// Shrinks the first few failures, on one thread and on three, with no luck from fresh draws.
#[track_caller]
fn assert_shrinks(
    generator: fn(&mut Random) -> Rows,
    fails: fn(&Rows) -> bool,
    is_least: fn(&Rows) -> bool,
) {
    let rows = |input: &str| serde_json::from_str::<Rows>(input).unwrap();
    let made = (0..).map(|seed| generate(generator, &[], seed));
    for first in made.filter(|made| fails(&rows(&made.input))).take(4) {
        let [alone, together] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let replay = |draws: &[Draw]| Ok(Some(generate(generator, draws, 0)));
                let (is_wanted, mut ignore) =
                    (|input: &str| Ok(fails(&rows(input))), |_: &Generated| {});
                let mut shrinker = DrawShrinker {
                    best: first.clone(),
                    replay: &replay,
                    tries: 0,
                    is_wanted: &is_wanted,
                    on_smaller: &mut ignore,
                    useless: Default::default(),
                };
                assert!(shrink(&mut shrinker, 0, 200).is_ok());
                rows(&shrinker.best.input)
            })
        });
        assert!(fails(&alone) && is_least(&alone), "{alone:?}");
        assert_eq!(alone, together);
    }
}

#[test]
fn two_arrays_lose_the_same_places() {
    assert_shrinks(
        |random| {
            let n = random.between(1, 300);
            let first = (0..n).map(|_| random.between(1, 1000)).collect();
            vec![first, (0..n).map(|_| random.between(1, 1000)).collect()]
        },
        |rows| rows[0].iter().zip(&rows[1]).any(|(a, b)| a + b == 777),
        |rows| rows[0].len() == 1,
    );
}

#[test]
fn equal_values_are_lowered_together() {
    assert_shrinks(
        |random| vec![(0..random.between(1, 300)).map(|_| random.between(1, 100_000)).collect()],
        |rows| rows[0].iter().collect::<HashSet<_>>().len() < rows[0].len(),
        |rows| rows[0] == [1, 1],
    );
}

#[test]
fn cases_of_different_lengths_go_whole() {
    assert_shrinks(
        |random| {
            let case = |random: &mut Random| {
                (0..random.between(1, 30)).map(|_| random.between(0, 999)).collect()
            };
            (0..random.between(1, 30)).map(|_| case(random)).collect()
        },
        |rows| {
            rows.windows(2).any(|pair| pair[0].contains(&500) && pair[1].iter().any(|&x| x > 990))
        },
        |rows| rows.len() == 2 && rows.concat().len() == 2,
    );
}

fn has_corner(rows: &Rows) -> bool {
    let is_corner = |pair: &[Vec<u64>], x: usize| pair[0][x] == 7 && pair[1][x + 1] == 13;
    rows.windows(2).any(|pair| (0..pair[0].len() - 1).any(|x| is_corner(pair, x)))
}

#[test]
fn grids_lose_rows_and_columns() {
    fn grid(random: &mut Random, height: u64, width: u64) -> Rows {
        (0..height).map(|_| (0..width).map(|_| random.between(0, 40)).collect()).collect()
    }
    let is_least = |rows: &Rows| rows.concat().len() == 4;
    let oblong = |random: &mut Random| {
        let (height, width) = (random.between(1, 30), random.between(1, 30));
        grid(random, height, width)
    };
    let square = |random: &mut Random| {
        let side = random.between(1, 30);
        grid(random, side, side)
    };
    assert_shrinks(oblong, has_corner, is_least);
    assert_shrinks(square, has_corner, is_least);
}

#[test]
fn a_tree_keeps_its_shape_as_vertices_go() {
    assert_shrinks(
        |random| {
            (1..random.between(2, 300))
                .map(|v| vec![random.between(0, v - 1), random.between(0, 60)])
                .collect()
        },
        |edges| {
            edges
                .iter()
                .any(|edge| edge[1] == 7 && edge[0] > 0 && edges[edge[0] as usize - 1][1] == 13)
        },
        |edges| edges.len() == 2,
    );
}

#[test]
fn a_graph_without_repeated_edges_is_renumbered() {
    assert_shrinks(
        |random| {
            let n = random.between(2, 100);
            let (m, mut rows) = (random.between(1, n - 1), vec![vec![n]]);
            while rows.len() as u64 <= m {
                let mut edge = vec![random.between(1, n), random.between(1, n)];
                edge.sort_unstable();
                if edge[0] != edge[1] && !rows.contains(&edge) {
                    rows.push(edge);
                }
            }
            rows
        },
        |rows| {
            let closes = |a: &[u64], b: &[u64]| a[1] == b[0] && rows.contains(&vec![a[0], b[1]]);
            rows[1..].iter().any(|a| rows[1..].iter().any(|b| closes(a, b)))
        },
        |rows| rows.len() == 4 && rows[0] == [4],
    );
}

#[test]
fn a_size_can_be_a_remainder_or_a_fraction_of_a_raw_draw() {
    fn array(random: &mut Random, n: u64) -> Rows {
        vec![(0..n).map(|_| random.between(0, 299)).collect()]
    }
    let fails = |rows: &Rows| rows[0].contains(&100) && rows[0].contains(&200);
    let remainder = |random: &mut Random| {
        let n = random.between(0, u32::MAX.into()) % 300 + 1;
        array(random, n)
    };
    let fraction = |random: &mut Random| {
        let n = ((random.between(0, u32::MAX.into()) * 300) >> 32) + 1;
        array(random, n)
    };
    assert_shrinks(remainder, fails, |rows| rows[0].len() == 2);
    assert_shrinks(fraction, fails, |rows| rows[0].len() == 2);
}
