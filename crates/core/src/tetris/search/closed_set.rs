//! The player's search: a set of positions in which every deal has a move that stays in the set.
//!
//! Each position is taken to be safe until shown otherwise. For each deal it picks one move: back into
//! the set if it can, and else to the new well with the least penalty in the move ordering. A position with no move left is dropped, and
//! those that relied on it pick again. When nothing is left to pick, the set is closed, which is a proof
//! whatever guesses led to it.
//!
//! Wells above a bound on that penalty are not tried, since proving them lost is what costs most. If the
//! root is dropped, the search starts again under a looser bound. If the bound ruled nothing out, the
//! root is lost.
//!
//! Where lanes of one width may change places, the search first ignores their order, which makes it far smaller. The set that
//! closes then guides a second search, over real positions, in which no move can fail.
//!
//! With a horizon, the player need only place so many pieces. Positions then have an age, those at the horizon need no
//! moves, and no move may lead to a position that is older than the move makes it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::ones::ones;
use crate::tetris::bitboard::{Bits, FOR_EVER, Game, Hand, Position, State, Well};
use crate::tetris::evaluation::MoveOrdering;

const NONE: u32 = u32::MAX;

pub(crate) type KeyMap<B, V> = HashMap<B, V, foldhash::fast::FixedState>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Growing,
    Closed,
    Lost,
    OutOfMemory,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Its moves are picked, or are waiting to be.
    Live,
    /// Nothing relied on it when its turn came.
    Dormant,
    Dropped,
}

struct Node<B> {
    position: Position<B>,
    state: Standing,
    /// The pieces placed since the root, or 0 without a horizon.
    age: u16,
    /// The head of the list of picks that lead here.
    first_user: u32,
}

/// That `node` answers the deal of `piece` by moving to the owner of this list.
struct Pick {
    node: u32,
    piece: u8,
    next: u32,
}

/// A [`ClosedSet`] on bitboards of any size.
pub(crate) trait PlayerSearch: Send + Sync {
    /// Picks up to `steps` moves.
    fn grow(&mut self, steps: usize, most_bytes: usize);
    fn status(&self) -> Status;
    /// With room for the vectors and the map to double.
    fn bytes(&self) -> usize;
    fn visit(&self, visit: &mut dyn FnMut(State, u16));
}

pub(crate) struct ClosedSet<B> {
    pub(crate) game: Arc<Game<B>>,
    pub(crate) root: Position<B>,
    pub(crate) horizon: u16,
    ordering: MoveOrdering,
    status: Status,
    nodes: Vec<Node<B>>,
    by_key: KeyMap<B, u32>,
    picks: Vec<Pick>,
    /// Positions and deals that need a move; repairs go first.
    pending: VecDeque<(u32, u8)>,
    bound: u32,
    /// The least penalty that the bound ruled out.
    least_refused: u32,
    /// By how much the bound was last loosened, and the size reached before that.
    loosening: (u32, usize),
    /// A closed set that ignores the order of lanes. Only moves into it are tried.
    guide: Option<Box<Self>>,
}

impl<B: Bits> ClosedSet<B> {
    /// The horizon may be [`FOR_EVER`].
    pub(crate) fn new(
        game: Arc<Game<B>>,
        root: Position<B>,
        horizon: u16,
        ordering: MoveOrdering,
    ) -> Self {
        // On the way to a horizon the well may have to fill up, so nothing is ruled out.
        let bound = if horizon == FOR_EVER { ordering.penalty(&game, root.well) } else { u32::MAX };
        let (nodes, by_key, picks, pending) = Default::default();
        let mut set = Self {
            game,
            root,
            horizon,
            ordering,
            status: Status::Growing,
            nodes,
            by_key,
            picks,
            pending,
            bound,
            least_refused: u32::MAX,
            loosening: (1, 0),
            guide: None,
        };
        set.restart(bound, None);
        set
    }

    fn restart(&mut self, bound: u32, guide: Option<Box<Self>>) {
        self.abandon(Status::Growing);
        (self.bound, self.least_refused, self.guide) = (bound, u32::MAX, guide);
        let Position { well, hand } = self.root;
        let node = self.add(self.key(well, hand, self.game.dealer.mirrored(hand)), self.root, 0);
        self.wake(node);
    }

    fn ignores_order(&self) -> bool {
        self.guide.is_none() && self.game.has_like_lanes()
    }

    #[inline(always)]
    fn key(&self, well: Well<B>, hand: Hand, mirrored_hand: Hand) -> B {
        if self.ignores_order() {
            self.game.key_in_any_order(well, hand)
        } else {
            self.game.key(well, hand, mirrored_hand)
        }
    }

    /// The node with this key, and its state for a move that arrives at this age.
    #[inline(always)]
    fn find(&self, key: B, age: u16) -> (Option<u32>, Standing) {
        let known = self.by_key.get(&key).copied();
        match known.map(|known| &self.nodes[known as usize]) {
            Some(node) if node.age > age => (known, Standing::Dropped),
            Some(node) => (known, node.state),
            None => (None, Standing::Dormant),
        }
    }

    /// The positions of a closed set, each with the pieces that the player can place from there.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (Position<B>, u16)> {
        let live = self.nodes.iter().filter(|node| node.state == Standing::Live);
        live.map(|node| (node.position, self.horizon - node.age))
    }

    fn abandon(&mut self, status: Status) {
        self.guide = None;
        (self.status, self.nodes, self.by_key, self.picks, self.pending) =
            (status, Vec::new(), KeyMap::default(), Vec::new(), Default::default());
    }

    /// Starts again, aiming at twice the size, so that all earlier tries together cost no more than the last.
    fn loosen(&mut self) {
        if self.least_refused == u32::MAX {
            return self.abandon(Status::Lost);
        }
        let ((step, earlier_len), len) = (self.loosening, self.nodes.len());
        self.loosening = (step + u32::from(len < 2 * earlier_len), len);
        self.restart(self.least_refused.max(self.bound + self.loosening.0), None);
    }

    fn add(&mut self, key: B, position: Position<B>, age: u16) -> u32 {
        self.by_key.insert(key, self.nodes.len() as u32);
        self.nodes.push(Node { position, state: Standing::Dormant, age, first_user: NONE });
        self.nodes.len() as u32 - 1
    }

    fn wake(&mut self, node: u32) {
        let Node { position, state, age, .. } = &mut self.nodes[node as usize];
        if *state == Standing::Dormant {
            *state = Standing::Live;
            let deals =
                if *age == self.horizon { 0 } else { self.game.dealer.choices(position.hand) };
            self.pending.extend(ones(deals).map(|piece| (node, piece as u8)));
        }
    }

    fn users(&self, node: u32) -> impl Iterator<Item = &Pick> {
        let first = self.picks.get(self.nodes[node as usize].first_user as usize);
        std::iter::successors(first, |pick| self.picks.get(pick.next as usize))
            .filter(|pick| self.nodes[pick.node as usize].state == Standing::Live)
    }

    fn pick(&mut self, node: u32, piece: u8) {
        let Node { position, state, age, .. } = self.nodes[node as usize];
        if state != Standing::Live {
            return;
        }
        if node != 0 && self.users(node).next().is_none() {
            self.nodes[node as usize].state = Standing::Dormant;
            return;
        }
        let (game, mut least_refused) = (&*self.game, self.least_refused);
        let mut best: Option<(u32, _, _, _, _)> = None;
        for (hand, played) in game.dealer.plays(position.hand, piece.into()) {
            let mirrored_hand = game.dealer.mirrored(hand);
            let age = age + u16::from(played.is_some() && self.horizon != FOR_EVER);
            let mut consider = |well| {
                let penalty = self.ordering.penalty(game, well);
                if penalty > self.bound {
                    least_refused = least_refused.min(penalty);
                    return false;
                }
                if best.is_some_and(|(least, ..)| least <= penalty) {
                    return false;
                }
                let leaves = |guide: &Self| {
                    guide.find(game.key_in_any_order(well, hand), age).1 != Standing::Live
                };
                if self.guide.as_deref().is_some_and(leaves) {
                    return false;
                }
                let key = self.key(well, hand, mirrored_hand);
                let (known, state) = self.find(key, age);
                let rank =
                    penalty + if state == Standing::Live { 0 } else { self.ordering.new_well };
                if state != Standing::Dropped && best.is_none_or(|(least, ..)| rank < least) {
                    best = Some((rank, key, known, Position { well, hand }, age));
                }
                false
            };
            match played {
                Some(played) => {
                    game.any_placement(position.well, played, |placement| consider(placement.well))
                }
                None => consider(position.well),
            };
        }
        self.least_refused = least_refused;
        let Some((_, key, known, next, age)) = best else {
            self.nodes[node as usize].state = Standing::Dropped;
            let users: Vec<_> = self.users(node).map(|pick| (pick.node, pick.piece)).collect();
            return users.into_iter().for_each(|user| self.pending.push_front(user));
        };
        let target = known.unwrap_or_else(|| self.add(key, next, age));
        let next =
            std::mem::replace(&mut self.nodes[target as usize].first_user, self.picks.len() as u32);
        self.picks.push(Pick { node, piece, next });
        self.wake(target);
    }
}

impl<B: Bits> PlayerSearch for ClosedSet<B> {
    fn grow(&mut self, steps: usize, most_bytes: usize) {
        for _ in 0..steps {
            if self.status != Status::Growing {
                return;
            }
            match self.pending.pop_front() {
                None if self.ignores_order() => {
                    let fresh =
                        Self::new(self.game.clone(), self.root, self.horizon, self.ordering);
                    let guide = std::mem::replace(self, fresh);
                    self.restart(u32::MAX, Some(Box::new(guide)));
                }
                None => self.status = Status::Closed,
                Some(_) if self.bytes() > most_bytes || self.picks.len() >= NONE as usize / 2 => {
                    self.abandon(Status::OutOfMemory)
                }
                Some((node, piece)) => self.pick(node, piece),
            }
            if self.status == Status::Growing && self.nodes[0].state == Standing::Dropped {
                self.loosen();
            }
        }
    }

    fn status(&self) -> Status {
        self.status
    }

    fn bytes(&self) -> usize {
        let per_node = 2 * size_of::<Node<B>>() + 3 * size_of::<(B, u32)>();
        self.nodes.len() * per_node
            + 2 * self.picks.len() * size_of::<Pick>()
            + 2 * self.pending.len() * size_of::<(u32, u8)>()
            + self.guide.as_ref().map_or(0, |guide| guide.bytes())
    }

    fn visit(&self, visit: &mut dyn FnMut(State, u16)) {
        self.positions().for_each(|(position, lasts)| visit(self.game.state(position), lasts));
    }
}
