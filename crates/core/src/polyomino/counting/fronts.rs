//! Finds the fronts that some tiling has at each cell, without listing them.
//!
//! A pass down the board finds the fronts that can be reached, and a pass back keeps those that can be finished. Both work on whole sets.
//! What may stand in one column depends mostly on its neighbours, so a diagram of thousands of nodes holds billions of fronts.

use foldhash::HashMap;

use super::diagram::{Diagram, EMPTY, END, Lists, Node, halves, pair};
use super::steps::{Move, Steps};
use crate::polyomino::puzzle::{Cause, Known, Limited, Work};

/// With more fronts within reach, too many are left to count.
const MOST_REACHED: u64 = 1 << 48;

/// A cell's moves, each after a first letter that is its spending, and the place of the cell's letter.
pub(super) type Step = (Node, usize);

pub(super) struct Fronts<'a> {
    pub(super) rules: Steps<'a>,
    pub(super) diagram: Diagram,
    pub(super) steps: Vec<Step>,
    /// The fronts before each step, and after the last.
    pub(super) sets: Vec<Node>,
    /// For each place, the move that adds nothing from there on.
    idle: Vec<Node>,
}

impl<'a> Fronts<'a> {
    /// The supplies play no part. `None` if there is no tiling.
    pub(super) fn new(rules: Steps<'a>, work: &Work) -> Limited<Option<Self>> {
        let (mut diagram, mut idle) = (Diagram::new(), vec![END]);
        for _ in 0..rules.letters() {
            idle.insert(0, diagram.node(&[pair(0, idle[0])]));
        }
        let cells = Vec::from_iter(rules.cells());
        let fronts = Self { rules, diagram, steps: Vec::new(), sets: vec![idle[0]], idle };
        let mut pass = Pass {
            fronts,
            work,
            own: 0,
            asked: Lists::new(),
            answers: Vec::new(),
            stack: Vec::new(),
            found: Vec::new(),
        };
        work.control.report(0, 4 * cells.len() as u64);
        if !pass.down(&cells)? {
            return Ok(None);
        }
        pass.back().map(|()| Some(pass.fronts))
    }

    /// Whether the rest of a move, from `place` on, leaves a front as it is.
    #[inline]
    pub(super) fn is_idle(&self, place: usize, own: usize, moves: Node) -> bool {
        place > own && moves == self.idle[place]
    }

    pub(super) fn bytes(&self) -> usize {
        self.diagram.bytes() + 32 * self.steps.len()
    }
}

struct Pass<'a, 'w> {
    fronts: Fronts<'a>,
    work: &'w Work<'w>,
    own: usize,
    /// The questions of one step's recursion, and their answers.
    asked: Lists,
    answers: Vec<Node>,
    /// The recursion's arguments and edges, and what it has still to group by letter.
    stack: Vec<u64>,
    found: Vec<(u32, u64)>,
}

impl Pass<'_, '_> {
    fn down(&mut self, cells: &[usize]) -> Limited<bool> {
        // A long strip repeats its steps.
        let mut done = HashMap::default();
        for (passed, &cell) in cells.iter().enumerate() {
            let Fronts { rules, diagram, steps, sets, .. } = &mut self.fronts;
            let moves = rules.moves(cell);
            let of_spending = |alike: &[Move]| {
                pair(
                    alike[0].spending,
                    diagram.of_words(&Vec::from_iter(alike.iter().map(|it| &it.word[..])), 0),
                )
            };
            let edges =
                Vec::from_iter(moves.chunk_by(|a, b| a.spending == b.spending).map(of_spending));
            let (step, set) = ((diagram.node(&edges), rules.place(cell)), sets[passed]);
            steps.push(step);
            self.work.known.set(Known::Swept(passed, diagram.size(set)));
            let next = match done.get(&(step, set)) {
                Some(&next) => next,
                None => {
                    let moves = self.merged(step.0);
                    self.begin(step.1, &[pair(moves, set)]);
                    self.image(0, 0)?
                }
            };
            done.insert((step, set), next);
            self.fronts.sets.push(next);
            self.end_step()?;
            match self.fronts.diagram.size(next) {
                0 => return Ok(false),
                MOST_REACHED.. => return Err(Cause::TooWide),
                _ => {}
            }
        }
        Ok(true)
    }

    fn back(&mut self) -> Limited<()> {
        let (last, mut done) = (self.fronts.steps.len(), HashMap::default());
        for at in (0..last).rev() {
            let (step, set, next) =
                (self.fronts.steps[at], self.fronts.sets[at], self.fronts.sets[at + 1]);
            self.fronts.sets[at] = match done.get(&(step, set, next)) {
                Some(&kept) => kept,
                None => {
                    let moves = self.merged(step.0);
                    self.begin(step.1, &[set.into(), pair(moves, next)]);
                    self.leading_to(0, 0)?
                }
            };
            done.insert((step, set, next), self.fronts.sets[at]);
            self.end_step()?;
        }
        Ok(())
    }

    /// A step's moves, whatever they spend.
    fn merged(&mut self, step: Node) -> Node {
        let sets = Vec::from_iter(self.fronts.diagram.edges(step).map(|edge| edge.1));
        self.fronts.diagram.union(sets)
    }

    fn begin(&mut self, own: usize, question: &[u64]) {
        self.own = own;
        self.asked.clear();
        self.answers.clear();
        self.stack = question.to_vec();
    }

    fn end_step(&self) -> Limited<()> {
        self.work.control.advance(1);
        self.check()
    }

    fn check(&self) -> Limited<()> {
        // Nodes are numbered in 32 bits, and each takes over 32 bytes.
        let bytes = self.fronts.bytes() + self.asked.bytes();
        self.work.check(if bytes as u64 >> 37 > 0 { usize::MAX } else { bytes })
    }

    /// Answers the question on top of the stack, from `start` on, unless it has been asked before. `push_edges` does the work.
    #[inline]
    fn remembered(
        &mut self,
        start: usize,
        push_edges: impl FnOnce(&mut Self) -> Limited<()>,
    ) -> Limited<Node> {
        let (number, is_new) = self.asked.number(&self.stack[start..]);
        if is_new {
            if number % 4096 == 4095 {
                self.check()?;
            }
            self.answers.push(EMPTY);
            let end = self.stack.len();
            push_edges(self)?;
            self.answers[number as usize] = self.fronts.diagram.node(&self.stack[end..]);
        }
        Ok(self.answers[number as usize])
    }

    /// Replaces a question on top of the stack by the edge to its answer.
    fn replace_by_edge(&mut self, start: usize, letter: u32, answer: Node) {
        self.stack.truncate(start);
        if answer != EMPTY {
            self.stack.push(pair(letter, answer));
        }
    }

    /// The question is pairs of moves and fronts, and the answer is all that they lead to.
    fn image(&mut self, place: usize, start: usize) -> Limited<Node> {
        if let &[only] = &self.stack[start..]
            && self.fronts.is_idle(place, self.own, halves(only).0)
        {
            return Ok(halves(only).1);
        }
        self.remembered(start, |this| {
            let (Fronts { rules, diagram, .. }, first) = (&this.fronts, this.found.len());
            for (moves, set) in this.stack[start..].iter().map(|&it| halves(it)) {
                for (added, moves) in diagram.edges(moves) {
                    for (letter, set) in diagram.edges(set) {
                        if let Some(letter) = rules.advance(place, this.own, letter, added) {
                            this.found.push((letter, pair(moves, set)));
                        }
                    }
                }
            }
            this.found[first..].sort_unstable();
            let (mut at, end) = (first, this.found.len());
            while at < end {
                let (letter, start) = (this.found[at].0, this.stack.len());
                while at < end && this.found[at].0 == letter {
                    if this.stack[start..].last() != Some(&this.found[at].1) {
                        this.stack.push(this.found[at].1);
                    }
                    at += 1;
                }
                let answer = this.image(place + 1, start)?;
                this.replace_by_edge(start, letter, answer);
            }
            this.found.truncate(first);
            Ok(())
        })
    }

    /// The question is a set of fronts, and then pairs of moves and next fronts. The answer is those of the set that some pair continues.
    fn leading_to(&mut self, place: usize, start: usize) -> Limited<Node> {
        let (set, end) = (self.stack[start] as Node, self.stack.len());
        match &self.stack[start + 1..] {
            [] => return Ok(EMPTY),
            pairs if place > self.own && pairs.contains(&pair(self.fronts.idle[place], set)) => {
                return Ok(set);
            }
            _ => {}
        }
        self.remembered(start, |this| {
            let mut index = 0;
            while let Some((letter, rest)) = this.fronts.diagram.edge(set, index) {
                let (Fronts { rules, diagram, .. }, question) = (&this.fronts, this.stack.len());
                this.stack.push(rest.into());
                for at in start + 1..end {
                    let (moves, next) = halves(this.stack[at]);
                    for (added, moves) in diagram.edges(moves) {
                        let next = rules
                            .advance(place, this.own, letter, added)
                            .and_then(|letter| diagram.child(next, letter));
                        if let Some(next) = next.filter(|&next| {
                            !this.stack[question + 1..].contains(&pair(moves, next))
                        }) {
                            this.stack.push(pair(moves, next));
                        }
                    }
                }
                this.stack[question + 1..].sort_unstable();
                let answer = this.leading_to(place + 1, question)?;
                this.replace_by_edge(question, letter, answer);
                index += 1;
            }
            Ok(())
        })
    }
}
