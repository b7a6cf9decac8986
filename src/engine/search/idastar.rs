//! Iterative-deepening A*, which holds one path and the moves beside it.

use super::order::{after_move, check_estimates, estimate, guess};
use crate::budget::{Budget, Gauge, GaveUp, Meter, owned_bytes};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin};
use crate::engine::table::{Path, Tables, hash, make_room_in};
use crate::weight::{Selective, Weight, check_known};
use alloc::vec::Vec;
use hashbrown::HashTable;

impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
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
    pub fn idastar<E: Into<W>>(
        &self,
        accept: impl FnMut(&M::State) -> bool,
        mut heuristic: impl FnMut(&M::State) -> E,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp>
    where
        W: Selective,
    {
        let ((origin, mut gauge), mut meter) = (self.origin(budget)?, budget.meter());
        let mut search = Deepening {
            origin: &origin,
            heuristic: |state: &M::State| heuristic(state).into(),
            accept,
            path: Vec::new(),
            on_path: HashTable::new(),
            waiting: Vec::new(),
            limit: None,
            next_limit: None,
            has_overflowed: false,
        };
        loop {
            if let Some(cost) = search.pass(&mut gauge, &mut meter)? {
                let Deepening { path, heuristic, .. } = &mut search;
                let estimates = path
                    .iter()
                    .rev()
                    .map(|way| estimate(&way.cost, Some(heuristic(&way.state)), &self.context));
                check_estimates(estimates, &self.context)?;
                let hops = search.path.into_iter().map(|way| (way.state, way.choice));
                return Ok(Some((Path::new(hops), cost)));
            }
            search.limit = search.next_limit.take();
            if let Some(most) = self.limit.as_ref().filter(|most| !most.has_overflowed())
                && search.limit.as_ref().is_none_or(|limit| most.is_better(limit, &self.context))
            {
                return Ok(None);
            }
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

struct Deepening<'a, M: AnyRule<W>, W: Selective, H, A> {
    origin: &'a Origin<M, W>,
    heuristic: H,
    accept: A,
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

impl<M, W, H, A> Deepening<'_, M, W, H, A>
where
    M: AnyRule<W>,
    W: Selective,
    H: FnMut(&M::State) -> W,
    A: FnMut(&M::State) -> bool,
{
    /// Searches within the limit. If that finds a goal, the path leads to it.
    fn pass(&mut self, gauge: &mut Gauge<'_>, meter: &mut Meter<'_>) -> Result<Option<W>, GaveUp> {
        let origin = self.origin;
        for (choice, (state, cost)) in origin.starts.iter().enumerate() {
            check_known(cost)?;
            self.offer(Way { state: state.clone(), cost: cost.clone(), choice, depth: 0 }, gauge)?;
            gauge.tick()?;
        }
        self.waiting.reverse();
        while let Some(way) = self.waiting.pop() {
            self.retreat_to(way.depth, gauge);
            if (self.accept)(&way.state) {
                let cost = way.cost.clone();
                gauge.push(&mut self.path, way)?;
                return Ok(Some(cost));
            }
            meter.step()?;
            let (first_new, depth) = (self.waiting.len(), way.depth + 1);
            origin.step(way.depth as u64).expand(&way.state, gauge, |next, gauge| {
                if !next.is_possible() {
                    return Ok(());
                }
                let cost = after_move(&way.cost, next.weight.as_ref(), &origin.context)?;
                let stays = M::IS_STEADY && next.to == way.state;
                if stays {
                    Ok(())
                } else {
                    self.offer(Way { state: next.to, cost, choice: next.choice, depth }, gauge)
                }
            })?;
            self.waiting[first_new..].reverse();
            self.advance(way, gauge)?;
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
        let context = &self.origin.context;
        let rest = guess(&way.state, (self.heuristic)(&way.state), &mut self.accept)?;
        let estimate = estimate(&way.cost, rest, context)?;
        if estimate.has_overflowed() {
            self.has_overflowed = true;
        } else if estimate.is_zero() {
            // The estimate says that no goal lies this way, so the move is dropped.
        } else if self.limit.as_ref().is_some_and(|limit| !limit.is_better(&estimate, context)) {
            gauge.count(1)?;
            gauge.own_state(&way.state)?;
            gauge.push(&mut self.waiting, way)?;
        } else if self.next_limit.as_ref().is_none_or(|next| estimate.is_better(next, context)) {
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
    fn advance(&mut self, way: Way<M::State, W>, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if M::IS_STEADY {
            let rehash = |&depth: &usize| hash(&self.path[depth].state);
            make_room_in(&mut self.on_path, rehash, gauge)?;
            self.on_path.insert_unique(hash(&way.state), way.depth, rehash);
        }
        gauge.push(&mut self.path, way)
    }

    #[inline]
    fn retreat_to(&mut self, depth: usize, gauge: &mut Gauge<'_>) {
        for left in self.path.drain(depth..) {
            gauge.release(1, 0);
            gauge.disown(owned_bytes(&left.state));
            if let Ok(entry) = self.on_path.find_entry(hash(&left.state), |&at| at == left.depth) {
                entry.remove();
            }
        }
    }
}
