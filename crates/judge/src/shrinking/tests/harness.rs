//! Strict validators, generators, and the check that a task shrinks.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::shrinking::shrink_text;

pub const BIG: i64 = 1_000_000_000;
pub type Edges = Vec<Vec<i64>>;

pub struct Reader<'a>(pub std::iter::Peekable<std::str::SplitInclusive<'a, char>>);

impl<'a> Reader<'a> {
    pub fn line(&mut self) -> Option<&'a str> {
        self.0.next()?.strip_suffix('\n')
    }

    pub fn numbers(&mut self) -> Option<Vec<i64>> {
        let number = |word: &str| word.parse().ok().filter(|n: &i64| n.to_string() == word);
        let line = self.line()?;
        if line.is_empty() { Some(Vec::new()) } else { line.split(' ').map(number).collect() }
    }

    pub fn row(&mut self, length: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let is_valid =
            |row: &Vec<_>| row.len() as i64 == length && row.iter().all(|x| range.contains(x));
        self.numbers().filter(is_valid)
    }

    pub fn rows(&mut self, height: i64, width: i64, range: RangeInclusive<i64>) -> Option<Edges> {
        (0..height).map(|_| self.row(width, range.clone())).collect()
    }

    pub fn header<const N: usize>(&mut self) -> Option<[i64; N]> {
        self.row(N as i64, 1..=BIG)?.try_into().ok()
    }

    pub fn letters(&mut self, length: i64, alphabet: &str) -> Option<&'a str> {
        self.line().filter(|line| {
            line.len() as i64 == length && line.chars().all(|c| alphabet.contains(c))
        })
    }

    /// A connected graph with no loops or doubles, as the neighbours of each vertex from 0.
    pub fn graph(&mut self, n: i64, m: i64, width: i64, base: i64) -> Option<Vec<Vec<usize>>> {
        let mut graph = vec![Vec::new(); usize::try_from(n).ok().filter(|&n| n < 10_000)?];
        for edge in self.rows(m, width, 0..=BIG)? {
            need(edge[..2].iter().all(|end| (base..base + n).contains(end)))?;
            let (u, v) = ((edge[0] - base) as usize, (edge[1] - base) as usize);
            need(u != v && !graph[u].contains(&v))?;
            graph[u].push(v);
            graph[v].push(u);
        }
        need(!distances(&graph, 0).contains(&-1)).map(|()| graph)
    }
}

pub fn need(condition: bool) -> Option<()> {
    condition.then_some(())
}

pub fn distances(graph: &[Vec<usize>], start: usize) -> Vec<i64> {
    let (mut distances, mut queue) =
        (vec![-1; graph.len()], std::collections::VecDeque::from([start]));
    distances[start] = 0;
    while let Some(u) = queue.pop_front() {
        for &v in &graph[u] {
            if distances[v] < 0 {
                distances[v] = distances[u] + 1;
                queue.push_back(v);
            }
        }
    }
    distances
}

/// The length of the longest decreasing subsequence.
pub fn longest_fall(values: &[i64]) -> usize {
    let mut tails = Vec::new();
    for &value in values {
        let at = tails.partition_point(|&tail| tail > value);
        tails.splice(at..tails.len().min(at + 1), [value]);
    }
    tails.len()
}

pub struct Random(pub ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.random_range(range)
    }

    pub fn row(&mut self, length: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        (0..length).map(|_| self.roll(range.clone())).collect()
    }

    pub fn rows(&mut self, height: i64, width: i64, range: RangeInclusive<i64>) -> Edges {
        (0..height).map(|_| self.row(width, range.clone())).collect()
    }

    pub fn ranges(&mut self, count: i64, range: RangeInclusive<i64>) -> Edges {
        let mut ranges = self.rows(count, 2, range);
        ranges.iter_mut().for_each(|range| range.sort_unstable());
        ranges
    }

    pub fn letters(&mut self, length: i64, alphabet: &str) -> String {
        let places = self.row(length, 0..=alphabet.len() as i64 - 1);
        places
            .into_iter()
            .map(|at| char::from(alphabet.as_bytes()[at as usize]))
            .chain(['\n'])
            .collect()
    }

    pub fn permutation(&mut self, n: i64, base: i64) -> Vec<i64> {
        let mut values: Vec<_> = (base..base + n).collect();
        values.shuffle(&mut self.0);
        values
    }

    /// A connected graph with no loops or doubles. Columns after the second are weights.
    pub fn graph(&mut self, n: i64, m: i64, width: i64, base: i64) -> Edges {
        let mut ends: Vec<_> = (1..n).map(|v| vec![self.roll(0..=v - 1), v]).collect();
        while (ends.len() as i64) < m {
            let edge = self.ranges(1, 0..=n - 1).remove(0);
            if edge[0] != edge[1] && !ends.contains(&edge) {
                ends.push(edge);
            }
        }
        ends.shuffle(&mut self.0);
        let names = self.permutation(n, base);
        let edge = |ends: Vec<i64>| {
            [ends.iter().map(|&v| names[v as usize]).collect(), self.row(width - 2, 1..=100)]
                .concat()
        };
        ends.into_iter().map(edge).collect()
    }
}

pub fn line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

pub fn lines(rows: &[Vec<i64>]) -> String {
    rows.iter().map(|row| line(row)).collect()
}

/// The size of a valid input, and whether the planted fault shows on it.
pub type Verdict = Option<(i64, bool)>;

pub fn verdict(text: &str, judge: impl Fn(&mut Reader) -> Verdict) -> Verdict {
    let mut reader = Reader(text.split_inclusive('\n').peekable());
    judge(&mut reader).filter(|_| reader.0.next().is_none())
}

/// Shrinks failing inputs of several seeds to within 2 of `least`, in few calls of the oracle.
#[track_caller]
pub fn check(
    least: i64,
    generate: impl Fn(&mut Random) -> String,
    judge: impl Fn(&mut Reader) -> Verdict + Sync,
) {
    check_within(least..=least + 2, generate, judge);
}

#[track_caller]
pub fn check_within(
    sizes: RangeInclusive<i64>,
    generate: impl Fn(&mut Random) -> String,
    judge: impl Fn(&mut Reader) -> Verdict + Sync,
) {
    let inputs = (0..1000).map(|seed| generate(&mut Random::new(seed)));
    let failing =
        inputs.filter(|input| verdict(input, &judge).expect("the generator's input is valid").1);
    let mut costs = Vec::new();
    for input in failing.take(SEEDS) {
        let calls = AtomicUsize::new(0);
        let is_wanted = |text: &str| {
            calls.fetch_add(1, Ordering::Relaxed);
            Ok(verdict(text, &judge).is_some_and(|(_, fails)| fails))
        };
        let (small, ending) = shrink_text(&input, 1, &is_wanted, &mut |_| {});
        let ((size, fails), calls) = (verdict(&small, &judge).unwrap(), calls.into_inner());
        assert!(fails && ending.is_ok());
        assert!(sizes.contains(&size), "size {size} after {calls} calls:\n{small:.400}");
        assert!(calls <= 2500, "{calls} calls for\n{small}");
        costs.push((size - sizes.start(), calls));
    }
    assert_eq!(costs.len(), SEEDS);
    println!("{}: excess and calls {costs:?}", std::thread::current().name().unwrap_or_default());
}

const SEEDS: usize = 2;
