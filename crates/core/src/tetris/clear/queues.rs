//! Patterns of queues, merged into one graph whose paths are the queues.
//!
//! A set of a node's continuations is a row of bits. A node with up to 64 of them packs its branches into one
//! word; in a larger one, each branch starts a new word.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::columns::Stock;
use super::error::{ClearError, MOST_QUEUES};
use super::sums::Sums;
use crate::tetris::rules::LETTERS;

/// Pads a queue that has no piece to spare for the hold. It can be held, but not placed.
pub(super) const NO_PIECE: u8 = 7;
/// Bounds the time that merging takes to a fraction of a second, and the nodes to 2²¹.
const MOST_CURSORS: usize = 2_000_000;

/// A part of a pattern: some different pieces of a set, in every order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    set: u8,
    count: u8,
}

impl Draw {
    /// So many of the tetrominoes with these capital letters.
    ///
    /// # Errors
    /// At an unknown letter, or unless `count` is from 1 to the number of different letters.
    pub fn new(letters: &str, count: usize) -> Result<Self, ClearError> {
        let mut set = 0u8;
        for letter in letters.chars() {
            let piece = LETTERS.iter().position(|&known| known == letter);
            set |= 1 << piece.ok_or(ClearError::UnknownPiece(letter))?;
        }
        let pieces = set.count_ones() as usize;
        if !(1..=pieces).contains(&count) {
            return Err(ClearError::Draw { count, pieces });
        }
        Ok(Self { set, count: count as u8 })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) piece: u8,
    pub(super) node: u32,
    /// Its first bit or word in the node that it leaves.
    pub(super) offset: u32,
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) branches: Vec<Branch>,
    pub(super) count: u64,
    pub(super) words: usize,
    /// The length of its continuations.
    pub(super) length: usize,
    /// The pieces of each continuation.
    pub(super) sums: Sums,
    /// The same, with any one of them left out.
    pub(super) sums_but_one: Sums,
    pub(super) stock: Stock,
}

impl Node {
    fn new(count: u64, length: usize, sums: Sums) -> Self {
        let (branches, stock) = Default::default();
        Self { branches, count, words: 1, length, sums, sums_but_one: Sums::NONE, stock }
    }

    pub(super) fn is_small(&self) -> bool {
        self.count <= 64
    }

    /// All the continuations of a small node.
    pub(super) fn all(&self) -> u64 {
        u64::MAX >> (64 - self.count)
    }
}

#[derive(Debug)]
pub(super) struct Queues {
    nodes: Vec<Node>,
    pub(super) root: u32,
    pub(super) has_hold: bool,
}

/// A pattern, its draw under way, and the pieces which that has given.
type Cursor = (usize, usize, u8);

struct Merger<'a> {
    patterns: &'a [Vec<Draw>],
    nodes: Vec<Node>,
    by_cursors: HashMap<(usize, Vec<Cursor>), u32>,
    by_branches: HashMap<Vec<(u8, u32)>, u32>,
    cursors_seen: usize,
}

impl Merger<'_> {
    fn advanced(&self, cursor @ (pattern, index, given): Cursor, piece: u8) -> Option<Cursor> {
        let Some(draw) = self.patterns[pattern].get(index) else {
            return (piece == NO_PIECE).then_some(cursor);
        };
        let is_last = given.count_ones() + 1 == u32::from(draw.count);
        let next =
            if is_last { (pattern, index + 1, 0) } else { (pattern, index, given | 1 << piece) };
        (draw.set & !given & 1 << piece != 0).then_some(next)
    }

    fn node(&mut self, length: usize, cursors: Vec<Cursor>) -> Result<u32, ClearError> {
        if length == 0 {
            return Ok(0);
        }
        self.cursors_seen += cursors.len();
        if self.cursors_seen > MOST_CURSORS {
            return Err(ClearError::TooIntricate);
        }
        let key = (length, cursors);
        if let Some(&node) = self.by_cursors.get(&key) {
            return Ok(node);
        }
        let mut branches = Vec::new();
        for piece in 0..=NO_PIECE {
            let next: Vec<_> = key.1.iter().filter_map(|&at| self.advanced(at, piece)).collect();
            if !next.is_empty() {
                branches.push((piece, self.node(length - 1, next)?));
            }
        }
        let node = match self.by_branches.get(&branches) {
            Some(&node) => node,
            None => self.add(length, branches)?,
        };
        self.by_cursors.insert(key, node);
        Ok(node)
    }

    fn add(&mut self, length: usize, targets: Vec<(u8, u32)>) -> Result<u32, ClearError> {
        let count = targets.iter().map(|target| self.nodes[target.1 as usize].count).sum();
        if count > MOST_QUEUES {
            return Err(ClearError::TooManyQueues);
        }
        let (mut node, mut offset) = (Node::new(count, length, Sums::NONE), 0);
        for &(piece, target) in &targets {
            node.branches.push(Branch { piece, node: target, offset: offset as u32 });
            let target = &self.nodes[target as usize];
            node.sums = node.sums | target.sums.with(piece);
            node.sums_but_one = node.sums_but_one | target.sums_but_one.with(piece) | target.sums;
            node.stock = node.stock.either(target.stock.with(piece));
            offset += if node.is_small() { target.count as usize } else { target.words };
        }
        if !node.is_small() {
            node.words = offset;
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(node);
        self.by_branches.insert(targets, number);
        Ok(number)
    }
}

impl Queues {
    /// The patterns' queues, which must have the `needed` pieces, cut to at most `most`. With hold they get one more, or are padded.
    pub(super) fn new(
        patterns: &[Vec<Draw>],
        needed: usize,
        most: usize,
        has_hold: bool,
    ) -> Result<Self, ClearError> {
        let pieces = |draws: &Vec<Draw>| draws.iter().map(|draw| usize::from(draw.count)).sum();
        let lengths = || patterns.iter().map(pieces);
        let (found, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let length = longest.min(most) + usize::from(has_hold);
        if found < needed {
            return Err(ClearError::ShortQueue { found, needed });
        }
        if found < longest.min(length) {
            return Err(ClearError::UnequalQueues(found, longest));
        }
        let nodes = vec![Node::new(1, 0, Sums::NO_PIECES)];
        let (by_cursors, by_branches, cursors_seen) = Default::default();
        let mut merger = Merger { patterns, nodes, by_cursors, by_branches, cursors_seen };
        let root = merger.node(length, (0..patterns.len()).map(|at| (at, 0, 0)).collect())?;
        Ok(Self { nodes: merger.nodes, root, has_hold })
    }

    /// The piece to place and the piece to hold, for each choice that a drawn piece gives.
    pub(super) fn choices(&self, held: u8, drawn: u8) -> impl Iterator<Item = (u8, u8)> + use<> {
        let count = if self.has_hold && held != drawn { 2 } else { 1 };
        [(drawn, held), (held, drawn)].into_iter().take(count).filter(|choice| choice.0 != NO_PIECE)
    }

    pub(super) fn count(&self) -> u64 {
        self.node(self.root).count
    }

    #[inline]
    pub(super) fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// A branch's words, in those of a large node.
    pub(super) fn words_of(&self, branch: &Branch) -> Range<usize> {
        branch.offset as usize..branch.offset as usize + self.node(branch.node).words
    }

    /// The set of all queues.
    pub(super) fn all(&self) -> Vec<u64> {
        let (mut words, mut pending) = (Vec::new(), vec![self.root]);
        while let Some(node) = pending.pop().map(|node| self.node(node)) {
            if node.is_small() {
                words.push(node.all());
            } else {
                pending.extend(node.branches.iter().rev().map(|branch| branch.node));
            }
        }
        words
    }

    /// The words of all queues, in groups of at most so many that share a prefix.
    pub(super) fn groups(&self, most_words: usize) -> Vec<Range<usize>> {
        let (mut groups, mut pending, mut start) = (Vec::new(), vec![self.root], 0);
        while let Some(node) = pending.pop().map(|node| self.node(node)) {
            if node.words <= most_words.max(1) {
                groups.push(start..start + node.words);
                start += node.words;
            } else {
                pending.extend(node.branches.iter().rev().map(|branch| branch.node));
            }
        }
        groups
    }

    /// The pieces of the queue that has this bit.
    pub(super) fn queue(&self, mut word: u32, mut bit: u32) -> impl Iterator<Item = u8> {
        let mut node = self.node(self.root);
        std::iter::from_fn(move || {
            let place = if node.is_small() { &mut bit } else { &mut word };
            let branch = node.branches.iter().rfind(|branch| branch.offset <= *place)?;
            *place -= branch.offset;
            node = self.node(branch.node);
            Some(branch.piece)
        })
    }

    /// Each choice of pieces that some queue contains, with a byte for the number of each piece.
    pub(super) fn supplies(&self) -> HashSet<u64> {
        let mut level = HashSet::from_iter([(self.root, 0u64)]);
        for _ in 0..self.node(self.root).length {
            let next = level.iter().flat_map(|&(node, pieces)| {
                let branches = self.node(node).branches.iter();
                branches.map(move |branch| (branch.node, pieces + (1 << (8 * branch.piece))))
            });
            level = next.collect();
        }
        let mut pending: Vec<u64> = level.iter().map(|end| end.1).collect();
        let mut supplies = HashSet::default();
        while let Some(pieces) = pending.pop() {
            if supplies.insert(pieces) {
                let present = (0..8).filter(|piece| pieces >> (8 * piece) & 0xFF != 0);
                pending.extend(present.map(|piece| pieces - (1 << (8 * piece))));
            }
        }
        supplies
    }
}

/// The size of a set of queues.
pub(super) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}
