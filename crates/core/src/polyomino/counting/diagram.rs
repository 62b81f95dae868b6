//! Sets of equally long words, as one shared decision diagram.
//!
//! A node stands for a set. Each of its edges has a first letter, and leads to the set of what may follow. Equal sets are the same
//! node. The words of a set are ranked in alphabetical order, so all that share a beginning have consecutive ranks.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

pub(super) type Node = u32;

pub(super) const EMPTY: Node = 0;
/// The set of the word with no letters.
pub(super) const END: Node = 1;

/// Two numbers as one, which sorts by the first.
pub(super) fn pair(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

pub(super) fn halves(pair: u64) -> (u32, u32) {
    ((pair >> 32) as u32, pair as u32)
}

/// Numbers each different list, from 0.
pub(super) struct Lists {
    items: Vec<u64>,
    ends: Vec<usize>,
    /// Hashes are kept, so that growing the table reads no list.
    table: HashTable<(u32, u32)>,
}

impl Lists {
    pub(super) fn new() -> Self {
        Self { items: Vec::new(), ends: vec![0], table: HashTable::new() }
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.ends.truncate(1);
        self.table.clear();
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &[u64] {
        &self.items[self.ends[number as usize]..self.ends[number as usize + 1]]
    }

    /// The list's number, and whether it is new.
    pub(super) fn number(&mut self, list: &[u64]) -> (u32, bool) {
        let hash = FixedState::default().hash_one(list) as u32;
        let is_it = |&(known, number): &(u32, u32)| known == hash && self.get(number) == list;
        if let Some(&(_, number)) = self.table.find(pair(hash, hash), is_it) {
            return (number, false);
        }
        let number = self.ends.len() as u32 - 1;
        self.items.extend(list);
        self.ends.push(self.items.len());
        self.table.insert_unique(pair(hash, hash), (hash, number), |entry| pair(entry.0, entry.0));
        (number, true)
    }

    pub(super) fn bytes(&self) -> usize {
        // A table that grows is held twice.
        8 * (self.items.len() + self.ends.len()) + 3 * self.table.allocation_size()
    }
}

pub(super) struct Diagram {
    /// Each node's edges, as pairs of a letter and a node.
    edges: Lists,
    /// The words in each node's set, up to `u64::MAX`.
    sizes: Vec<u64>,
}

impl Diagram {
    pub(super) fn new() -> Self {
        let mut edges = Lists::new();
        edges.number(&[]);
        edges.number(&[u64::MAX]);
        Self { edges, sizes: vec![0, 1] }
    }

    /// The edges must be in order, and none may lead to [`EMPTY`].
    pub(super) fn node(&mut self, edges: &[u64]) -> Node {
        let (node, is_new) = self.edges.number(edges);
        if is_new {
            let sizes = edges.iter().map(|&edge| self.size(halves(edge).1));
            self.sizes.push(sizes.fold(0, u64::saturating_add));
        }
        node
    }

    /// The set of these words, which must be in order, less their first `skipped` letters.
    pub(super) fn of_words(&mut self, words: &[&[u32]], skipped: usize) -> Node {
        if words[0].len() == skipped {
            return END;
        }
        let groups = words.chunk_by(|a, b| a[skipped] == b[skipped]);
        let edges = Vec::from_iter(
            groups.map(|group| pair(group[0][skipped], self.of_words(group, skipped + 1))),
        );
        self.node(&edges)
    }

    /// For small sets: it remembers nothing.
    pub(super) fn union(&mut self, mut sets: Vec<Node>) -> Node {
        sets.sort_unstable();
        sets.dedup();
        if let [only] = sets[..] {
            return only;
        }
        let mut all = Vec::from_iter(sets.iter().flat_map(|&set| self.edges(set)));
        all.sort_unstable();
        let edge = |alike: &[(u32, Node)]| {
            pair(alike[0].0, self.union(alike.iter().map(|edge| edge.1).collect()))
        };
        let edges = Vec::from_iter(all.chunk_by(|a, b| a.0 == b.0).map(edge));
        self.node(&edges)
    }

    #[inline]
    pub(super) fn edges(&self, node: Node) -> impl Iterator<Item = (u32, Node)> {
        self.edges.get(node).iter().map(|&edge| halves(edge))
    }

    #[inline]
    pub(super) fn edge(&self, node: Node, index: usize) -> Option<(u32, Node)> {
        self.edges.get(node).get(index).map(|&edge| halves(edge))
    }

    #[inline]
    pub(super) fn size(&self, node: Node) -> u64 {
        self.sizes[node as usize]
    }

    #[inline]
    pub(super) fn child(&self, node: Node, letter: u32) -> Option<Node> {
        self.edges(node).find(|edge| edge.0 == letter).map(|edge| edge.1)
    }

    /// What follows a letter, and the rank of the first word that has it.
    #[inline]
    pub(super) fn ranked_child(&self, node: Node, letter: u32) -> Option<(Node, u64)> {
        let child = self.child(node, letter)?;
        let earlier = self.edges(node).take_while(|edge| edge.0 < letter);
        Some((child, earlier.map(|edge| self.size(edge.1)).sum()))
    }

    pub(super) fn rank(&self, set: Node, word: &[u32]) -> Option<u64> {
        let step = |(node, rank), &letter| {
            self.ranked_child(node, letter).map(|(child, more)| (child, rank + more))
        };
        word.iter().try_fold((set, 0), step).map(|end| end.1)
    }

    pub(super) fn bytes(&self) -> usize {
        self.edges.bytes() + 8 * self.sizes.len()
    }
}
