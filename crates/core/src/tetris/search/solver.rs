//! Runs the adversary's search and the player's in turns, until one of them settles the game or a limit is reached.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::best_first::BestFirst;
use super::closed_set::{KeyMap, Status};
use super::counting::CountingBound;
use super::limits::{Clock, Limit};
use super::minimax::{Minimax, Paused, Team};
use super::portfolio::Portfolio;
use super::transposition_table::TranspositionTable;
use crate::clock::Moment;
use crate::tetris::bitboard::{Bits, FOR_EVER, Game, Position};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::{Goal, Rules};

/// Deeper than this, only the player's search goes on, unless it has found the game lost.
const IDLE_DEPTH: u16 = 300;
/// The search recurses once for each piece. Deeper than this, it gets a thread with a stack to match.
const SHALLOW_DEPTH: usize = 100;
/// With no thread to be had, it goes this deep on the caller's stack, and then gives up.
const DEPTH_WITHOUT_THREADS: usize = 400;
const STACK_BYTES_PER_PIECE: usize = 16 << 10;
const FIRST_TABLE_BYTES: usize = 1 << 20;
/// Of the time, for the goal line.
pub(crate) const PLAYERS_SHARE: f64 = 0.25;
const TURN: Duration = Duration::from_millis(40);

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The player reaches the goal.
    Won,
    /// With the number of the fatal piece, for the goal survive.
    Lost(Option<u16>),
    /// The search gave up.
    Unknown {
        /// The pieces that the player is known to place.
        survives: u16,
        /// Why it gave up.
        limit: Limit,
    },
}

/// A question about one item, for one thread's search.
type Ask<'a, B, T, R> = &'a (dyn Fn(&Solver<B>, &mut Minimax<B>, &T) -> Result<R, Paused> + Sync);

pub(crate) struct Solver<B> {
    pub(crate) game: Arc<Game<B>>,
    pub(crate) ordering: MoveOrdering,
    table: TranspositionTable<B>,
    /// Keys added since the table was made, counting those since replaced.
    entries: u64,
    largest_table: usize,
    pub(crate) memory: usize,
    /// The positions of the sets that have been closed, each with the pieces that the player can place.
    lasting: KeyMap<B, u16>,
    /// None once it has outgrown its memory.
    best_first: Option<BestFirst<B>>,
}

impl<B: Bits> Solver<B> {
    /// The table gets up to 60% of `memory`, and a quarter as much again while it grows. The player's searches get 25%.
    pub(crate) fn new(rules: &Rules, memory: usize) -> Self {
        let largest_table = memory / 5 * 3;
        let mut bytes = largest_table;
        while bytes > FIRST_TABLE_BYTES {
            bytes /= 4;
        }
        let (game, ordering) = (Arc::new(Game::new(rules)), MoveOrdering::of(rules));
        let (table, lasting) = (TranspositionTable::new(bytes), KeyMap::default());
        Self {
            game,
            ordering,
            table,
            entries: 0,
            largest_table,
            memory,
            lasting,
            best_first: Some(BestFirst::new()),
        }
    }

    /// Whether a closed set shows that the player can place so many pieces.
    pub(crate) fn is_safe(&self, position: Position<B>, depth: u16) -> bool {
        self.lasting.get(&self.game.key_of(position)).is_some_and(|&lasts| lasts >= depth)
    }

    pub(crate) fn counting(&self, position: Position<B>) -> Option<CountingBound> {
        CountingBound::best(&self.game.rules, &self.game.rows(position.well), position.hand)
    }

    /// The bytes that neither the table nor a closed set may claim.
    pub(crate) fn spare_memory(&self) -> usize {
        let players = self.lasting.capacity() * size_of::<(B, u16)>()
            + self.best_first.as_ref().map_or(0, BestFirst::bytes);
        self.memory.saturating_sub(self.table.bytes() + players)
    }

    pub(crate) fn solve(&mut self, root: Position<B>, clock: &Clock) -> Value {
        self.entries = self.entries.min(self.table.capacity());
        match self.game.rules.goal {
            Goal::Line => loop {
                if let Some(value) = self.turn_for_a_line(root, PLAYERS_SHARE, clock) {
                    break value;
                }
            },
            Goal::Survive => {
                self.solve_survival(root, self.counting(root).map(|it| it.most_pieces), clock)
            }
        }
    }

    /// A turn for each search, and the value if that is then settled. Either can settle it for either side, but each is far quicker for one.
    pub(crate) fn turn_for_a_line(
        &mut self,
        root: Position<B>,
        players_share: f64,
        clock: &Clock,
    ) -> Option<Value> {
        if self.is_safe(root, FOR_EVER) {
            return Some(Value::Won);
        }
        if self.counting(root).is_some() {
            return Some(Value::Lost(None));
        }
        match self.search(root, FOR_EVER, clock, Moment::now() + TURN.mul_f64(1.0 - players_share))
        {
            Ok(Some(dies)) => return Some(if dies { Value::Lost(None) } else { Value::Won }),
            Ok(None) => clock.control.report(self.entries, 0),
            Err(limit) => return Some(Value::Unknown { survives: 0, limit }),
        }
        let end = Moment::now() + TURN.mul_f64(players_share);
        while let Some(mut player) = self.best_first.take_if(|_| Moment::now() < end) {
            match player.grow(&self.game, root) {
                Some(true) => {
                    self.lasting.extend(player.wins().map(|key| (key, FOR_EVER)));
                    self.best_first = Some(BestFirst::new());
                    return Some(Value::Won);
                }
                None if player.bytes() <= self.memory / 4 => self.best_first = Some(player),
                // A loss is left to the adversary's search, which the proof follows.
                _ => {}
            }
        }
        None
    }

    /// Iterative deepening for the adversary, in turns with the player's search. `most_pieces` is a bound from counting.
    fn solve_survival(
        &mut self,
        root: Position<B>,
        most_pieces: Option<u16>,
        clock: &Clock,
    ) -> Value {
        let horizon = most_pieces.unwrap_or(FOR_EVER);
        let at_the_horizon = most_pieces.map_or(Value::Won, |most| Value::Lost(Some(most + 1)));
        if self.is_safe(root, horizon) {
            return at_the_horizon;
        }
        let mut portfolio = Portfolio::new(&self.game, root, horizon);
        let (mut survives, mut table_is_spent) = (0, false);
        let set_memory = (self.memory / 4).min(self.spare_memory());
        let mut turn = Duration::from_millis(1);
        loop {
            let is_alone = table_is_spent || survives >= IDLE_DEPTH;
            let players_turn =
                if is_alone { TURN } else { turn.mul_f64(self.players_share(survives)) };
            let players_end = Moment::now() + players_turn;
            while portfolio.status() == Status::Growing && Moment::now() < players_end {
                portfolio.grow(set_memory, &clock.control);
            }
            let status = portfolio.status();
            if status == Status::Closed {
                portfolio.visit(|position, lasts| {
                    let known = self.lasting.entry(self.game.key_of(position)).or_default();
                    *known = lasts.max(*known);
                });
                return at_the_horizon;
            }

            let end = Moment::now() + turn;
            let deepest =
                horizon.min(if status == Status::Lost { FOR_EVER - 1 } else { IDLE_DEPTH });
            while !table_is_spent && survives < deepest && Moment::now() < end {
                match self.search(root, survives + 1, clock, end) {
                    Ok(Some(true)) => return Value::Lost(Some(survives + 1)),
                    Ok(Some(false)) => survives += 1,
                    Ok(None) => {}
                    Err(Limit::Memory) => table_is_spent = true,
                    Err(_) => break,
                }
                clock.control.report(survives.into(), 0);
            }
            if survives == horizon {
                return at_the_horizon;
            }
            if let Err(limit) = clock.check() {
                return Value::Unknown { survives, limit };
            }
            if status != Status::Growing && (table_is_spent || survives >= deepest) {
                return Value::Unknown { survives, limit: Limit::Memory };
            }
            turn = TURN.min(2 * turn);
        }
    }

    /// The player's time for each unit of the adversary's. Forced losses mostly come within a few
    /// fillings of the well, and each piece on the way multiplies the search. So a player who has lasted
    /// long, or cheaply, is likely to last for ever. And a search that is large before the well is half full won't get far.
    fn players_share(&self, survives: u16) -> f64 {
        let rules = &self.game.rules;
        let fillings =
            f64::from(survives) * rules.mean_piece_cells() / f64::from(rules.width * rules.height);
        if fillings < 0.5 && self.entries > 1 << 17 {
            return 8.0;
        }
        let ease = f64::from(survives) / (self.entries.max(1 << 16) as f64).log2();
        (fillings / 4.0).max(ease / 1.75).powi(5).clamp(1.0 / 16.0, 8.0)
    }

    /// Whether the player dies within `depth`, however long that takes.
    pub(crate) fn dies(
        &mut self,
        position: Position<B>,
        depth: u16,
        clock: &Clock,
    ) -> Result<bool, Limit> {
        loop {
            if let Some(dies) = self.search(position, depth, clock, Moment::now() + TURN)? {
                return Ok(dies);
            }
        }
    }

    /// Searches until `end`; `None` if that was too soon. The table keeps what was found.
    fn search(
        &mut self,
        root: Position<B>,
        depth: u16,
        clock: &Clock,
        end: Moment,
    ) -> Result<Option<bool>, Limit> {
        if let Some(dies) = self.table.get(self.game.key_of(root)).dies_within(depth) {
            return Ok(Some(dies));
        }
        let (team, verdict) = (Team::new(), OnceLock::new());
        self.in_threads(self.entries > 2000, Some(&team), depth, clock, end, &|_, minimax| {
            if let Ok(dies) = minimax.dies(root, depth) {
                verdict.get_or_init(|| dies);
            }
            team.finished.store(true, Relaxed);
        })?;
        Ok(verdict.into_inner())
    }

    /// Answers a question for each item, sharing them out among the threads.
    pub(crate) fn search_each<T: Sync, R: Send + Sync>(
        &mut self,
        items: &[T],
        depth: u16,
        clock: &Clock,
        ask: Ask<B, T, R>,
    ) -> Result<Vec<R>, Limit> {
        let answers: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
        let share = (items.len() / 64).max(1);
        let shares = || items.chunks(share).zip(answers.chunks(share));
        self.entries = self.entries.min(self.table.capacity());
        while answers.iter().any(|answer| answer.get().is_none()) {
            let (next, end) = (AtomicUsize::new(0), Moment::now() + TURN);
            let is_worth_threads = items.len() > 1 && self.entries > 2000;
            self.in_threads(is_worth_threads, None, depth, clock, end, &|solver, minimax| {
                while let Some((items, answers)) = shares().nth(next.fetch_add(1, Relaxed))
                    && clock.check().is_ok()
                {
                    for (item, slot) in items.iter().zip(answers).filter(|at| at.1.get().is_none())
                    {
                        let Ok(answer) = ask(solver, minimax, item) else { return };
                        let _ = slot.set(answer);
                    }
                }
            })?;
        }
        Ok(answers.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    /// Runs `work` on each thread, with a search that pauses at `end` or when the table should grow.
    fn in_threads(
        &mut self,
        is_worth_threads: bool,
        team: Option<&Team>,
        depth: u16,
        clock: &Clock,
        end: Moment,
        work: &(dyn Fn(&Self, &mut Minimax<B>) + Sync),
    ) -> Result<(), Limit> {
        clock.check()?;
        self.make_room(clock)?;
        let threads = if is_worth_threads { clock.control.threads() } else { 1 };
        let room = (self.table.capacity() * 7 / 8).saturating_sub(self.entries);
        let most_entries = if self.can_grow() { room / threads as u64 } else { u64::MAX };
        let pieces = if depth == FOR_EVER { self.game.area as usize / 2 } else { depth.into() };
        let new_entries = AtomicU64::new(0);
        on_deep_stacks(threads, pieces, &|| {
            let mut minimax = Minimax {
                game: &self.game,
                table: &self.table,
                ordering: self.ordering,
                team: team.filter(|_| threads > 1),
                end,
                most_entries,
                new_entries: 0,
                children: Vec::new(),
                visits: 0,
            };
            work(self, &mut minimax);
            new_entries.fetch_add(minimax.new_entries, Relaxed);
        })?;
        self.entries += new_entries.into_inner();
        Ok(())
    }

    fn can_grow(&self) -> bool {
        self.table.bytes() * 2 <= self.largest_table
    }

    /// Grows a table that is three quarters full. A table that can't grow goes on by replacing entries, until it
    /// has been overwritten so often that the search would mostly repeat itself.
    fn make_room(&mut self, clock: &Clock) -> Result<(), Limit> {
        if self.entries >= self.table.capacity() * 3 / 4 && self.can_grow() {
            let bytes = (self.table.bytes() * 4).min(self.largest_table);
            match self.table.enlarged(bytes, clock)? {
                Some(larger) => self.table = larger,
                None => self.largest_table = 0,
            }
        }
        if self.entries > 8 * self.table.capacity() { Err(Limit::Memory) } else { Ok(()) }
    }
}

/// Runs `work` on up to so many threads, with stacks for a search of so many pieces.
fn on_deep_stacks(threads: usize, pieces: usize, work: &(dyn Fn() + Sync)) -> Result<(), Limit> {
    let is_shallow = pieces <= SHALLOW_DEPTH;
    let stack = (SHALLOW_DEPTH + pieces) * STACK_BYTES_PER_PIECE;
    std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, work).ok();
        let wanted = (usize::from(is_shallow)..threads).filter(|_| cfg!(feature = "threads"));
        let helpers: Vec<_> = wanted.filter_map(spawn).collect();
        if helpers.is_empty() && pieces > DEPTH_WITHOUT_THREADS {
            return Err(Limit::Memory);
        }
        if is_shallow || helpers.is_empty() {
            work();
        }
        helpers.into_iter().for_each(|helper| helper.join().expect("the search doesn't panic"));
        Ok(())
    })
}
