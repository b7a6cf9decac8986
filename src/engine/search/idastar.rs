//! Iterative-deepening A*, which holds one path and the moves beside it.

use super::order::{after_move, estimate, is_better};
use crate::budget::{Budget, Gauge, GaveUp, Meter};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::hash;
use crate::engine::tally::Tally;
use crate::engine::trellis::check_known;
use crate::engine::watch::listed_bytes;
use crate::weight::Selective;
use alloc::vec::Vec;
use hashbrown::HashTable;

impl<M: AnyRule<W>, W: Selective> Tally<M, W> {
    /// Like [`astar`](Self::astar), but for spaces too large to hold: its memory grows only with
    /// the length of the path. This is iterative-deepening A\*.
    ///
    /// It searches depth first among the paths whose estimate is within a limit, and raises the
    /// limit until it reaches a goal. It never goes round a cycle, but it does not recognise a
    /// state that it reaches again by another path. So it suits puzzles that have a good heuristic
    /// and a few small integer costs. On a grid, where many paths meet, or with costs that all
    /// differ, it is far slower than `astar`.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Sort pancakes by turning over the top of the stack. The last one is the plate.
    /// let flip = weighted_rule(|stack: [u8; 11]| {
    ///     (2..=10).map(move |top| {
    ///         let mut flipped = stack;
    ///         flipped[..top].reverse();
    ///         (flipped, MinPlus::new(1))
    ///     })
    /// });
    /// let gaps = |stack: &[u8; 11]| {
    ///     MinPlus::new(stack.windows(2).filter(|w| w[0].abs_diff(w[1]) > 1).count())
    /// };
    /// let start = flip.tally([[1, 3, 5, 7, 9, 0, 2, 4, 6, 8, 10]]);
    /// let (path, _) = start.idastar(|stack| stack.is_sorted(), gaps, &Budget::new())?.unwrap();
    /// assert_eq!(path.moves(), 10);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`astar`](Self::astar) does. A state costs one step each time that it is expanded.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    #[doc(alias("ida star", "iterative deepening", "IDA*"))]
    pub fn idastar(
        &self,
        mut accept: impl FnMut(&M::State) -> bool,
        heuristic: impl FnMut(&M::State) -> W,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        let (mut gauge, mut meter) = (budget.gauge(), budget.meter());
        let mut search = Deepening {
            tally: self,
            heuristic,
            path: Vec::new(),
            on_path: HashTable::new(),
            waiting: Vec::new(),
            limit: None,
            next_limit: None,
            has_overflowed: false,
        };
        loop {
            if let Some(cost) = search.pass(&mut accept, &mut gauge, &mut meter)? {
                let hops = search.path.into_iter().map(|way| (way.state, way.choice));
                return Ok(Some((Path::new(hops), cost)));
            }
            search.limit = search.next_limit.take();
            if search.limit.is_none() {
                return if search.has_overflowed { Err(GaveUp::Overflow) } else { Ok(None) };
            }
        }
    }
}

/// The last move of a way.
struct Way<S, W> {
    state: S,
    cost: W,
    choice: usize,
    /// The number of states before this one.
    depth: usize,
}

struct Deepening<'a, M: AnyRule<W>, W: Selective, H> {
    tally: &'a Tally<M, W>,
    heuristic: H,
    path: Vec<Way<M::State, W>>,
    /// The depths on the path, by the hash of their states. A step rule has no cycles to look for.
    on_path: HashTable<usize>,
    /// The ways within the limit that branch off the path, the next one last.
    waiting: Vec<Way<M::State, W>>,
    /// The first pass has none, and only finds the best estimate of a start.
    limit: Option<W>,
    next_limit: Option<W>,
    has_overflowed: bool,
}

impl<M: AnyRule<W>, W: Selective, H: FnMut(&M::State) -> W> Deepening<'_, M, W, H> {
    const WAY_BYTES: usize = listed_bytes::<(Way<M::State, W>, usize)>();

    /// Searches within the limit. If that finds a goal, the path leads to it.
    fn pass(
        &mut self,
        accept: &mut impl FnMut(&M::State) -> bool,
        gauge: &mut Gauge<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<W>, GaveUp> {
        let tally = self.tally;
        for (choice, (state, cost)) in tally.iter().enumerate() {
            check_known(cost)?;
            self.offer(Way { state: state.clone(), cost: cost.clone(), choice, depth: 0 }, gauge)?;
            gauge.tick()?;
        }
        self.waiting.reverse();
        while let Some(way) = self.waiting.pop() {
            self.retreat_to(way.depth, gauge);
            if accept(&way.state) {
                let cost = way.cost.clone();
                self.path.push(way);
                return Ok(Some(cost));
            }
            meter.step()?;
            let (first_new, depth, mut outcome) = (self.waiting.len(), way.depth + 1, Ok(()));
            tally.coming_step().later(way.depth as u64).expand(
                &way.state,
                gauge,
                |next, gauge| {
                    let stays = M::IS_STEADY && next.to == way.state;
                    if !next.is_possible() || outcome.is_err() {
                        return;
                    }
                    outcome = match after_move(&way.cost, next.weight.as_ref(), &tally.context) {
                        Ok(_) if stays => Ok(()),
                        Ok(cost) => self
                            .offer(Way { state: next.to, cost, choice: next.choice, depth }, gauge),
                        Err(cause) => Err(cause),
                    };
                },
            )?;
            outcome?;
            self.waiting[first_new..].reverse();
            self.advance(way);
        }
        self.retreat_to(0, gauge);
        Ok(None)
    }

    /// Lets a way wait for its turn if it is within the limit, and else notes its estimate.
    #[inline]
    fn offer(&mut self, way: Way<M::State, W>, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if self.is_on_path(&way.state) {
            return Ok(());
        }
        let context = &self.tally.context;
        let estimate = estimate(&way.cost, Some((self.heuristic)(&way.state)), context)?;
        if estimate.has_overflowed() {
            self.has_overflowed = true;
        } else if estimate.is_zero() {
            // A dead end.
        } else if self.limit.as_ref().is_some_and(|limit| !is_better(limit, &estimate, context)) {
            gauge.charge(1, Self::WAY_BYTES);
            self.waiting.push(way);
        } else if self.next_limit.as_ref().is_none_or(|next| is_better(&estimate, next, context)) {
            self.next_limit = Some(estimate);
        }
        Ok(())
    }

    #[inline]
    fn is_on_path(&self, state: &M::State) -> bool {
        let is_here = |&depth: &usize| self.path[depth].state == *state;
        M::IS_STEADY && self.on_path.find(hash(state), is_here).is_some()
    }

    #[inline]
    fn advance(&mut self, way: Way<M::State, W>) {
        if M::IS_STEADY {
            let rehash = |&depth: &usize| hash(&self.path[depth].state);
            self.on_path.insert_unique(hash(&way.state), way.depth, rehash);
        }
        self.path.push(way);
    }

    #[inline]
    fn retreat_to(&mut self, depth: usize, gauge: &mut Gauge<'_>) {
        for left in self.path.drain(depth..) {
            gauge.release(1, Self::WAY_BYTES);
            if let Ok(entry) = self.on_path.find_entry(hash(&left.state), |&at| at == left.depth) {
                entry.remove();
            }
        }
    }
}
