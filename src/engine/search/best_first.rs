//! Best-first search: Dijkstra's algorithm, or A* if it is given a heuristic.

use super::order::{after_move, check_estimates, estimate};
use super::queue::Queue;
use crate::budget::{Gauge, GaveUp, Meter};
use crate::engine::moves::{AnyRule, Origin, Step};
use crate::engine::table::{Arena, Batch, Link, Path, StateMap, hash};
use crate::weight::{Selective, check_known};
use core::hash::Hash;
use core::mem;

#[derive(Clone)]
pub(crate) struct Known<W> {
    /// It has overflowed only if every path found so far has.
    pub(crate) cost: W,
    /// Whether the state waits to be expanded at this cost.
    is_open: bool,
}

/// The heuristic of Dijkstra's algorithm.
pub(crate) fn no_heuristic<S, W>(_: &S) -> Result<Option<W>, GaveUp> {
    Ok(None)
}

/// A search under a steady rule. A state's place in `known` is its node in the arena.
pub(crate) struct BestFirst<'a, M: AnyRule<W>, W: Selective, H> {
    step: Step<'a, M, W>,
    pub(crate) gauge: Gauge<'a>,
    pub(crate) best: BestSoFar<'a, M::State, W, H>,
    meter: Meter<'a>,
    /// Successors wait here while their slots in a large table are fetched from memory, but never
    /// past the turn that one of them might have.
    pending: Batch<M::State, Arrival<W>>,
    /// No pending path has a priority whose sort key is less than this.
    soonest: u64,
    /// The sort key whose turn it is, and the number of states that were known when that began.
    plateau: (u64, usize),
}

/// The last move of a path.
struct Arrival<W> {
    cost: W,
    link: Link,
    /// Whether the move cost anything.
    has_advanced: bool,
}

/// The best path found so far to each state.
pub(crate) struct BestSoFar<'a, S, W: Selective, H> {
    pub(crate) known: StateMap<S, Known<W>>,
    pub(crate) links: Arena,
    queue: Queue<'a, W>,
    heuristic: H,
    context: &'a W::Context,
    limit: Option<&'a W>,
    has_heuristic: bool,
    /// Whether a state was left out because its cost and its heuristic overflowed together.
    has_lost_estimates: bool,
}

impl<'a, M, W, H> BestFirst<'a, M, W, H>
where
    M: AnyRule<W>,
    W: Selective,
    H: FnMut(&M::State) -> Result<Option<W>, GaveUp>,
{
    /// A search with no starts yet, which drops any path that is sure to end worse than `limit`.
    pub(super) fn empty(
        origin: &'a Origin<M, W>,
        heuristic: H,
        limit: Option<&'a W>,
        gauge: Gauge<'a>,
    ) -> Self {
        let (context, (known, links, has_heuristic, has_lost_estimates)) =
            (&origin.context, Default::default());
        let queue = Queue::new(context);
        let best = BestSoFar {
            known,
            links,
            queue,
            heuristic,
            context,
            limit,
            has_heuristic,
            has_lost_estimates,
        };
        let meter = gauge.budget().meter();
        let (step, pending) = (origin.step(0), Batch::new());
        Self { step, gauge, best, meter, pending, soonest: u64::MAX, plateau: (0, 0) }
    }

    pub(crate) fn new(
        origin: &'a Origin<M, W>,
        heuristic: H,
        limit: Option<&'a W>,
        gauge: Gauge<'a>,
    ) -> Result<Self, GaveUp> {
        let mut search = Self::empty(origin, heuristic, limit, gauge);
        if limit.is_some_and(|limit| limit.check() == Err(GaveUp::NotANumber)) {
            return Err(GaveUp::NotANumber);
        }
        for (choice, (state, cost)) in origin.starts.iter().enumerate() {
            search.start(state.clone(), cost.clone(), choice)?;
        }
        Ok(search)
    }

    /// Forgets every state, and goes on with another gauge. The tables keep their room.
    pub(super) fn clear(&mut self, gauge: Gauge<'a>) -> Result<(), GaveUp> {
        (self.gauge, self.pending) = (gauge, Batch::new());
        (self.soonest, self.plateau, self.best.has_lost_estimates) = (u64::MAX, (0, 0), false);
        let BestSoFar { known, links, queue, .. } = &mut self.best;
        known.clear();
        links.clear();
        known.charge(&mut self.gauge)?;
        links.charge(&mut self.gauge)?;
        queue.clear(&mut self.gauge)
    }

    /// Opens a start, which has the number `choice`.
    pub(super) fn start(&mut self, state: M::State, cost: W, choice: usize) -> Result<(), GaveUp> {
        check_known(&cost)?;
        let (hash, arrival) =
            (hash(&state), Arrival { cost, link: Link::start(choice), has_advanced: false });
        self.best.offer(state, hash, arrival, &mut self.gauge)?;
        self.gauge.tick()
    }

    /// Takes the most promising open node.
    #[inline]
    pub(crate) fn close_next(&mut self) -> Result<Option<usize>, GaveUp> {
        loop {
            let must_dive = self.best.has_heuristic && self.is_on_long_plateau();
            let can_wait = !self.pending.is_full()
                && self.best.known.is_large()
                && self.best.queue.has_key_within(self.soonest);
            if must_dive || !can_wait {
                self.offer_pending()?;
            }
            let Some(node) = self.best.queue.pop(&mut self.gauge)? else { return Ok(None) };
            // A node is queued again with each improvement, and only its first turn counts.
            if mem::take(&mut self.best.known.value_mut(node).is_open) {
                return Ok(Some(node));
            }
        }
    }

    /// Where a heuristic is exact, the search must follow one path, and not a batch of them.
    #[inline]
    fn is_on_long_plateau(&mut self) -> bool {
        let (key, known) = (self.best.queue.last_key(), self.best.known.len());
        if key != self.plateau.0 {
            self.plateau = (key, known);
        }
        let before = self.plateau.1;
        known - before >= before / 8
    }

    #[inline]
    pub(crate) fn offer_pending(&mut self) -> Result<(), GaveUp> {
        for (state, hash, arrival) in self.pending.drain(&self.best.known, &mut self.gauge) {
            self.best.offer(state, hash, arrival, &mut self.gauge)?;
        }
        self.soonest = u64::MAX;
        Ok(())
    }

    /// Pays one step, and makes each move out of `node` whose choice is allowed.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        node: usize,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Result<(), GaveUp> {
        self.meter.step()?;
        let Self { best, pending, soonest, .. } = self;
        let (state, Known { cost: so_far, .. }) = &best.known.entries()[node];
        self.step.expand(
            state,
            &mut self.gauge,
            #[inline(always)]
            |next, gauge| {
                if !next.is_possible() || !is_allowed(next.choice) {
                    return Ok(());
                }
                let cost = after_move(so_far, next.weight.as_ref(), best.context)?;
                *soonest = cost.sort_key().unwrap_or(0).min(*soonest);
                let arrival = Arrival {
                    has_advanced: cost != *so_far,
                    cost,
                    link: Link::new(node, next.choice),
                };
                pending.push(next.to, arrival, &best.known, gauge)
            },
        )?;
        // A heuristic is asked only about paths that are kept, so any of these may be next in turn.
        if self.best.has_heuristic {
            self.soonest = self.best.queue.last_key();
        }
        Ok(())
    }

    /// Searches on to the first accepted node. `None` means that there is no path.
    pub(crate) fn find(
        &mut self,
        mut accept: impl FnMut(&M::State) -> bool,
    ) -> Result<Option<usize>, GaveUp> {
        while let Some(node) = self.close_next()? {
            if accept(self.state(node)) {
                return Ok(Some(node));
            }
            self.expand(node, |_| true)?;
        }
        if self.has_lost_paths(|_| true) { Err(GaveUp::Overflow) } else { Ok(None) }
    }

    /// Whether an overflow has kept the search from some state that matters.
    pub(super) fn has_lost_paths(&self, matters: impl Fn(&M::State) -> bool) -> bool {
        let mut entries = self.best.known.entries().iter();
        self.best.has_lost_estimates
            || entries.any(|(state, known)| known.cost.has_overflowed() && matters(state))
    }

    /// Fails if the heuristic has overestimated the rest of the path to `end`.
    pub(super) fn check_heuristic(&mut self, end: usize) -> Result<(), GaveUp> {
        let BestSoFar { known, links, heuristic, context, has_heuristic: true, .. } =
            &mut self.best
        else {
            return Ok(());
        };
        let estimates = links
            .ancestry(end)
            .map(|node| estimate(&known.value(node).cost, heuristic(known.state(node))?, context));
        check_estimates(estimates, context)
    }

    #[inline]
    pub(crate) fn state(&self, node: usize) -> &M::State {
        self.best.known.state(node)
    }

    #[inline]
    pub(crate) fn cost(&self, node: usize) -> &W {
        &self.best.known.value(node).cost
    }

    pub(super) fn path(&mut self, end: usize) -> Result<Path<M::State>, GaveUp> {
        self.best.links.path(end, |node| self.best.known.state(node).clone(), &mut self.gauge)
    }
}

impl<S: Eq + Hash, W: Selective, H: FnMut(&S) -> Result<Option<W>, GaveUp>> BestSoFar<'_, S, W, H> {
    #[inline(always)]
    fn is_past_limit(&self, cost: &W) -> bool {
        let is_past = |limit: &W| {
            !limit.has_overflowed()
                && (cost.has_overflowed() || limit.is_better(cost, self.context))
        };
        self.limit.is_some_and(is_past)
    }

    /// Records a path to `state` and opens that, if the path is the best so far.
    #[inline(always)]
    fn offer(
        &mut self,
        state: S,
        hash: u64,
        arrival: Arrival<W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let Arrival { cost, link, has_advanced } = arrival;
        if cost.is_zero() || self.is_past_limit(&cost) {
            return Ok(());
        }
        let is_lost = cost.has_overflowed();
        let create = |gauge: &mut Gauge<'_>| {
            Ok(Known { cost: gauge.keep(cost.clone())?, is_open: !is_lost })
        };
        let (node, is_new) = self.known.insert_hashed(state, hash, create, gauge)?;
        if is_new {
            self.links.push(link, gauge)?;
            if is_lost {
                return Ok(());
            }
        } else {
            let known = self.known.value_mut(node);
            if is_lost
                || !(cost.is_better(&known.cost, self.context) || known.cost.has_overflowed())
            {
                return Ok(());
            }
            gauge.forget(&known.cost);
            *known = Known { cost: gauge.keep(cost.clone())?, is_open: true };
            self.links.relink(node, link);
        }
        let rest = (self.heuristic)(self.known.state(node))?;
        self.has_heuristic = rest.is_some();
        let priority = estimate(&cost, rest, self.context)?;
        if priority.is_zero() || self.has_heuristic && self.is_past_limit(&priority) {
            return Ok(());
        }
        self.has_lost_estimates |= priority.has_overflowed();
        if priority.has_overflowed() {
            Ok(())
        } else {
            self.queue.push((priority, cost), node, has_advanced, gauge)
        }
    }
}
