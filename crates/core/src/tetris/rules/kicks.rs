//! Kick tables: where a tetromino may go when it turns.

use std::array::from_fn;
use std::str::FromStr;
use std::sync::LazyLock;

use super::shape::Shape;

/// Rightwards and upwards.
pub(crate) type Offset = (i32, i32);

/// The tetrominoes, in the order of their numbers.
pub(crate) const LETTERS: [char; 7] = ['I', 'O', 'T', 'S', 'Z', 'J', 'L'];
/// Each one's cells round the one that it turns about, when it faces north.
const NORTH: [[Offset; 4]; 7] = [
    [(0, 0), (-1, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (0, 1), (-1, 1)],
    [(0, 0), (-1, 0), (1, 0), (-1, 1)],
    [(0, 0), (-1, 0), (1, 0), (1, 1)],
];
const STATES: [char; 4] = ['N', 'E', 'S', 'W'];
const LONGEST_KICK: i32 = 8;
const MOST_KICKS: usize = 64;

const SRS: &str = include_str!("kicks/srs.properties");
const JSTRIS: &str = include_str!("kicks/jstris.properties");
const TETRIO: &str = include_str!("kicks/tetrio.properties");

/// A piece, and the states that it turns from and to.
type Turn = [usize; 3];
/// The offsets of each [`Turn`].
type Table = Box<[[[Vec<Offset>; 4]; 4]; 7]>;

/// For each turn of each tetromino, the moves of its centre to try, in order.
///
/// It is parsed from solution-finder's `.properties` form, with lines such as `T.NE=(0,0)(-1,0)` and `S.NE=&T.NE`.
/// A table has all quarter turns, and all half turns or none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kicks {
    table: Table,
    /// The most rows by which a turn can lower a shape's corner.
    pub(crate) deepest: u32,
}

/// What is wrong with a kick table, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0}: {1}")]
pub struct KicksError(usize, String);

/// One of a tetromino's four states. Two of them may have the same shape, and still kick differently.
pub(crate) struct State {
    pub(crate) shape: Shape,
    /// Clockwise, back, and by half: the next state, and the moves of the shape's lower left corner to try.
    pub(crate) turns: [(usize, Vec<Offset>); 3],
}

/// A tetromino's cells round its centre, after so many quarter turns clockwise from north.
pub fn tetromino(letter: char, turns: usize) -> Option<[(i32, i32); 4]> {
    let north = NORTH[LETTERS.iter().position(|&own| own == letter)?];
    Some(north.map(|(x, y)| [(x, y), (y, -x), (-x, -y), (-y, x)][turns % 4]))
}

/// Its shape, and that shape's lower left corner as seen from its centre.
fn placed(letter: char, turns: usize) -> (Shape, Offset) {
    let cells = tetromino(letter, turns).unwrap_or_default();
    let (left, bottom) = cells.iter().fold((0, 0), |at, it| (it.0.min(at.0), it.1.min(at.1)));
    (Shape::new(cells.map(|(x, y)| ((x - left) as u32, (y - bottom) as u32))), (left, bottom))
}

impl Kicks {
    /// The tables that are built in.
    pub const NAMES: [&str; 4] = ["srs", "jstris", "tetrio", "none"];

    /// One of the [`NAMES`](Self::NAMES). `jstris` and `tetrio` have half turns. `none` turns as `srs` does, but only in place.
    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|own| own.eq_ignore_ascii_case(name))?;
        let Self { mut table, .. } = [SRS, JSTRIS, TETRIO][..=index % 3].concat().parse().ok()?;
        if Self::NAMES[index] == "none" {
            table.iter_mut().flatten().flatten().for_each(|offsets| offsets.truncate(1));
        }
        Some(Self::new(table))
    }

    fn new(table: Table) -> Self {
        let kicks = Self { table, deepest: 0 };
        let states = LETTERS.iter().filter_map(|&letter| kicks.states(&placed(letter, 0).0));
        let offsets = states.flatten().flat_map(|state| state.turns).flat_map(|turn| turn.1);
        let deepest = offsets.map(|(_, up)| -up).fold(0, i32::max) as u32;
        Self { deepest, ..kicks }
    }

    pub(crate) fn srs() -> &'static Self {
        static TABLE: LazyLock<Kicks> = LazyLock::new(|| SRS.parse().expect("it is tested"));
        &TABLE
    }

    /// The states of a tetromino, clockwise from north. Other pieces have none.
    pub(crate) fn states(&self, shape: &Shape) -> Option<[State; 4]> {
        let mut all =
            LETTERS.iter().map(|&letter| from_fn(|turns| placed(letter, turns))).zip(&*self.table);
        let (placed, table): ([_; 4], _) =
            all.find(|(placed, _): &([_; 4], _)| placed.iter().any(|state| state.0 == *shape))?;
        Some(from_fn(|from| {
            let turn = |to: usize| {
                let (old, new) = (placed[from].1, placed[to].1);
                let corner = |&(x, y): &Offset| (x + new.0 - old.0, y + new.1 - old.1);
                (to, table[from][to].iter().map(corner).collect())
            };
            State {
                shape: placed[from].0.clone(),
                turns: [1, 3, 2].map(|by| turn((from + by) % 4)),
            }
        }))
    }
}

#[derive(Clone)]
enum Entry {
    Offsets(Vec<Offset>),
    SameAs(Turn),
}

impl FromStr for Kicks {
    type Err = KicksError;

    fn from_str(text: &str) -> Result<Self, KicksError> {
        // As in Java's properties, a later line replaces an earlier one.
        let mut entries = std::collections::BTreeMap::new();
        for (line, number) in text.lines().zip(1..) {
            let line = line.split(['#', '!']).next().unwrap_or("").trim().to_ascii_uppercase();
            if !line.is_empty() {
                let (turns, entry) = parse_line(&line).map_err(|why| KicksError(number, why))?;
                entries.extend(turns.into_iter().map(|turn| (turn, (entry.clone(), number))));
            }
        }
        let is_half = |[_, from, to]: Turn| from % 2 == to % 2;
        let (has_halves, mut table) = (entries.keys().any(|&turn| is_half(turn)), Table::default());
        for turn @ [piece, from, to] in (0..7 * 16).map(|at| [at / 16, at / 4 % 4, at % 4]) {
            if from == to || is_half(turn) && !has_halves {
                continue;
            }
            let follow = |(entry, _): &&(Entry, usize)| match entry {
                Entry::SameAs(other) => entries.get(other),
                Entry::Offsets(_) => None,
            };
            let name = |[piece, from, to]: Turn| {
                format!("{}.{}{}", LETTERS[piece], STATES[from], STATES[to])
            };
            let (line, why) =
                match std::iter::successors(entries.get(&turn), follow).take(100).last() {
                    Some((Entry::Offsets(offsets), _)) => {
                        table[piece][from][to].clone_from(offsets);
                        continue;
                    }
                    Some((Entry::SameAs(other), line)) => {
                        (*line, format!("&{} leads to no offsets", name(*other)))
                    }
                    None => {
                        let why = "expected all quarter turns, and all half turns or none";
                        (
                            text.lines().count().max(1),
                            format!("the table ends without {}, {why}", name(turn)),
                        )
                    }
                };
            return Err(KicksError(line, why));
        }
        Ok(Self::new(table))
    }
}

fn parse_line(line: &str) -> Result<(Vec<Turn>, Entry), String> {
    let (key, value) = line.split_once(['=', ':', ' ', '\t']).unwrap_or((line, ""));
    let value = value.replace(char::is_whitespace, "");
    let value = value.trim_start_matches(['=', ':']);
    let found = |text: &str| format!("found {:?}", String::from_iter(text.chars().take(40)));
    let turns = parse_turns(key)
        .ok_or_else(|| found(key) + ", expected a piece and two states, such as T.NE")?;
    let entry = match value.strip_prefix('&') {
        Some(other) => {
            parse_turns(other).filter(|all| all.len() == 1).map(|all| Entry::SameAs(all[0]))
        }
        None => parse_offsets(value).map(Entry::Offsets),
    };
    let expected = format!(
        "up to {MOST_KICKS} offsets within ±{LONGEST_KICK}, such as (0,0)(-1,+2), or &L.NE"
    );
    Ok((turns, entry.ok_or_else(|| format!("{}, expected {expected}", found(value)))?))
}

/// Several pieces may share a line.
fn parse_turns(key: &str) -> Option<Vec<Turn>> {
    let places = |text: &str, all: &[char]| -> Option<Vec<usize>> {
        text.chars().map(|letter| all.iter().position(|&own| own == letter)).collect()
    };
    let (pieces, states) =
        key.split_once('.').filter(|(pieces, _)| (1..=7).contains(&pieces.len()))?;
    let [from, to] =
        places(states, &STATES)?.try_into().ok().filter(|[from, to]: &[_; 2]| from != to)?;
    Some(places(pieces, &LETTERS)?.into_iter().map(|piece| [piece, from, to]).collect())
}

/// `@` marks a kick that scores as a full T-spin, which doesn't matter here.
fn parse_offsets(value: &str) -> Option<Vec<Offset>> {
    let number =
        |text: &str| text.parse().ok().filter(|it| (-LONGEST_KICK..=LONGEST_KICK).contains(it));
    let offset = |pair: &str| {
        let (x, y) = pair.trim_start_matches(',').strip_prefix('(')?.split_once(',')?;
        number(x.trim_start_matches('@')).zip(number(y))
    };
    let offsets: Vec<_> = value.strip_suffix(')')?.split(')').map(offset).collect::<Option<_>>()?;
    (offsets.len() <= MOST_KICKS).then_some(offsets)
}
