//! One step of a sweep's arithmetic: each front's count is the sum of those of the fronts that follow it.
//!
//! Counts lie in the order of their fronts' ranks, with no keys. A move changes only a few letters, so it maps long runs of
//! ranks to runs, and the step is mostly additions of slices.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use num_bigint::BigUint;

use super::diagram::Node;
use super::fronts::Fronts;
use super::stocks::Shift;
use crate::control::{Control, Stoppable};
use crate::polyomino::puzzle::{Limited, Work};

/// So many words of sums stay in the cache while they are added to.
const CHUNK: usize = 1 << 15;
/// A part of up to so many runs is copied where it is used, since they may then join their neighbours.
const INLINED: usize = 4;

/// A count for each of a set's fronts, and within that for each stock. Each has so many words, the lowest first.
#[derive(Clone, Default)]
pub(super) struct Counts {
    pub(super) words: Vec<u64>,
    pub(super) width: usize,
}

impl Counts {
    pub(super) fn get(&self, index: usize) -> BigUint {
        let words = &self.words[index * self.width..][..self.width];
        BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
    }

    /// The largest of the highest words.
    pub(super) fn top(&self) -> u64 {
        self.words.chunks_exact(self.width).map(|count| count[self.width - 1]).max().unwrap_or(0)
    }

    pub(super) fn widen(&mut self) {
        let (len, width) = (self.words.len() / self.width, self.width);
        self.words.reserve_exact(len);
        self.words.resize(len * (width + 1), 0);
        for at in (0..len).rev() {
            self.words.copy_within(at * width..(at + 1) * width, at * (width + 1));
            self.words[at * (width + 1) + width] = 0;
        }
        self.width += 1;
    }
}

/// Adds to `len` counts from the rank `to` on. If `part` is empty, it adds as many from the rank `from` on. Otherwise it does the
/// runs of that part, whose ranks count from these two.
#[derive(Clone)]
struct Run {
    to: u32,
    from: u32,
    len: u32,
    part: Range<u32>,
}

pub(super) struct Transfer {
    runs: Vec<Run>,
    /// The runs of the moves that have each spending.
    wholes: Vec<(Option<Shift>, Range<u32>)>,
    fronts: usize,
    stocks: usize,
}

struct Builder<'a> {
    fronts: &'a Fronts<'a>,
    work: &'a Work<'a>,
    own: usize,
    runs: Vec<Run>,
    open: Vec<Run>,
    parts: HashMap<[Node; 3], Range<u32>>,
}

impl Builder<'_> {
    /// The runs by which `moves` lead from `set` to `next`, all three from `place` on.
    fn part(&mut self, place: usize, [set, moves, next]: [Node; 3]) -> Limited<Range<u32>> {
        if let Some(part) = self.parts.get(&[set, moves, next]) {
            return Ok(part.clone());
        }
        if self.parts.len() % 4096 == 4095 {
            self.work.check(self.fronts.bytes() + 20 * self.runs.len() + 64 * self.parts.len())?;
        }
        let (Fronts { rules, diagram, .. }, start, mut to) = (self.fronts, self.open.len(), 0);
        for (letter, set) in diagram.edges(set) {
            let len = diagram.size(set) as u32;
            for (added, moves) in diagram.edges(moves) {
                let letter = rules.advance(place, self.own, letter, added);
                let Some((next, from)) =
                    letter.and_then(|letter| diagram.ranked_child(next, letter))
                else {
                    continue;
                };
                let from = from as u32;
                if set == next && self.fronts.is_idle(place + 1, self.own, moves) {
                    self.push(start, Run { to, from, len, part: 0..0 });
                    continue;
                }
                let part = self.part(place + 1, [set, moves, next])?;
                if part.len() > INLINED {
                    self.push(start, Run { to, from, len, part });
                    continue;
                }
                for at in part {
                    let run = self.runs[at as usize].clone();
                    self.push(start, Run { to: to + run.to, from: from + run.from, ..run });
                }
            }
            to += len;
        }
        let first = self.runs.len() as u32;
        self.runs.extend(self.open.drain(start..));
        self.parts.insert([set, moves, next], first..self.runs.len() as u32);
        Ok(first..self.runs.len() as u32)
    }

    fn push(&mut self, start: usize, run: Run) {
        let goes_on = |last: &&mut Run| {
            last.part.is_empty()
                && run.part.is_empty()
                && (last.to + last.len, last.from + last.len) == (run.to, run.from)
        };
        match self.open[start..].iter_mut().rev().take(4).find(goes_on) {
            Some(last) => last.len += run.len,
            None => self.open.push(run),
        }
    }
}

impl Transfer {
    /// From the fronts after a step to those before it. Each set must have fewer than 2³² fronts.
    pub(super) fn new(fronts: &Fronts, step: usize, work: &Work) -> Limited<Self> {
        let ((moves, own), set) = (fronts.steps[step], fronts.sets[step]);
        let mut builder = Builder {
            fronts,
            work,
            own,
            runs: Vec::new(),
            open: Vec::new(),
            parts: HashMap::default(),
        };
        let (stocks, next) = (&fronts.rules.stocks, fronts.sets[step + 1]);
        let whole =
            |(spending, moves)| Ok((stocks.shift(spending), builder.part(0, [set, moves, next])?));
        let wholes = fronts.diagram.edges(moves).map(whole).collect::<Limited<_>>()?;
        Ok(Self {
            runs: builder.runs,
            wholes,
            fronts: fronts.diagram.size(set) as usize,
            stocks: stocks.len,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.runs.capacity() * size_of::<Run>()
    }

    /// With no modulus, the sums must fit the width of `next`.
    pub(super) fn apply(
        &self,
        next: &Counts,
        sums: &mut Counts,
        modulus: Option<NonZeroU64>,
        control: &Control,
    ) -> Stoppable<()> {
        let (width, in_front) = (next.width, self.stocks * next.width);
        sums.width = width;
        sums.words.reserve_exact((self.fronts * in_front).saturating_sub(sums.words.len()));
        sums.words.resize(self.fronts * in_front, 0);
        let in_chunk = CHUNK.div_ceil(in_front);
        let chunks =
            Vec::from_iter(sums.words.chunks_mut(in_chunk * in_front).enumerate().map(Mutex::new));
        let add_up = |chunk: &Mutex<(usize, &mut [u64])>| {
            let (index, sums) = &mut *chunk.lock().unwrap_or_else(PoisonError::into_inner);
            sums.fill(0);
            let ranks = *index * in_chunk..*index * in_chunk + sums.len() / in_front;
            let mut chunk =
                Chunk { runs: &self.runs, next: &next.words, sums, ranks, in_front, shift: None };
            for (shift, whole) in &self.wholes {
                chunk.shift = shift
                    .as_ref()
                    .map(|it| [it.by, it.period, it.allowed].map(|stocks| stocks * width));
                match modulus {
                    Some(modulus) => chunk.run(whole, 0, 0, &|sums, next| {
                        for (sum, &more) in sums.iter_mut().zip(next) {
                            let room = modulus.get() - more;
                            *sum = if *sum >= room { *sum - room } else { *sum + more };
                        }
                    }),
                    None if width == 1 => chunk.run(whole, 0, 0, &|sums, next| {
                        sums.iter_mut().zip(next).for_each(|(sum, more)| *sum += more)
                    }),
                    // No count overflows, so a run of them adds like one long number.
                    None => chunk.run(whole, 0, 0, &|sums, next| {
                        let mut carry = false;
                        sums.iter_mut()
                            .zip(next)
                            .for_each(|(sum, &more)| (*sum, carry) = sum.carrying_add(more, carry));
                    }),
                }
            }
            control.check()
        };
        control.map(chunks.len() > 2, &chunks, add_up).map(drop)
    }
}

/// The sums of some ranks.
struct Chunk<'a> {
    runs: &'a [Run],
    next: &'a [u64],
    sums: &'a mut [u64],
    ranks: Range<usize>,
    /// The words of one front, and a [`Shift`] in words.
    in_front: usize,
    shift: Option<[usize; 3]>,
}

impl Chunk<'_> {
    fn run(
        &mut self,
        part: &Range<u32>,
        to: usize,
        from: usize,
        add: &impl Fn(&mut [u64], &[u64]),
    ) {
        for run in &self.runs[part.start as usize..part.end as usize] {
            let (to, from) = (to + run.to as usize, from + run.from as usize);
            let (start, end) =
                (to.max(self.ranks.start), self.ranks.end.min(to + run.len as usize));
            if start >= end {
                continue;
            } else if !run.part.is_empty() {
                self.run(&run.part, to, from, add);
                continue;
            }
            let sums = &mut self.sums[(start - self.ranks.start) * self.in_front
                ..(end - self.ranks.start) * self.in_front];
            let next = &self.next[(from + start - to) * self.in_front..];
            let Some([by, period, allowed]) = self.shift else {
                add(sums, next);
                continue;
            };
            sums.chunks_mut(period)
                .zip(next.chunks(period))
                .for_each(|(sums, next)| add(&mut sums[..allowed], &next[by..]));
        }
    }
}
