//! Best-first search: Dijkstra's algorithm, or A* if it is given a heuristic.

use super::order::{after_move, estimate, is_better};
use super::queue::Queue;
use crate::budget::{Gauge, GaveUp, Meter};
use crate::engine::arena::{Arena, Link};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::{StateMap, hash};
use crate::engine::step::Step;
use crate::engine::tally::Tally;
use crate::engine::trellis::check_known;
use crate::engine::watch::Watch;
use crate::weight::{Private, Selective};
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem;

#[derive(Clone)]
pub(super) struct Known<W> {
    /// It has overflowed only if every way found so far has.
    pub(super) cost: W,
    /// Whether the state waits to be expanded at this cost.
    is_open: bool,
}

/// The heuristic of Dijkstra's algorithm.
pub(super) fn no_heuristic<S, W>(_: &S) -> Option<W> {
    None
}

/// A search under a steady rule. A state's place in `known` is its node in the arena.
pub(super) struct BestFirst<'a, M: AnyRule<W>, W: Selective, H> {
    pub(super) step: Step<'a, M, W>,
    pub(super) gauge: Gauge<'a>,
    pub(super) ways: Ways<'a, M::State, W, H>,
    meter: Meter<'a>,
    /// Successors wait here while their slots in a large table are fetched from memory, but never
    /// past the turn that one of them might have.
    pending: Vec<Way<M::State, W>>,
    /// No pending way has a priority whose sort key is less than this.
    soonest: u64,
}

const MOST_PENDING: usize = 64;
/// A smaller table is in the cache, so its successors need not wait.
const LARGE_TABLE: usize = 1 << 13;

/// The last move of a way.
struct Way<S, W> {
    state: S,
    hash: u64,
    cost: W,
    link: Link,
    /// Whether the move cost anything.
    has_advanced: bool,
}

/// The best way found so far to each state.
pub(super) struct Ways<'a, S, W: Selective, H> {
    pub(super) known: StateMap<S, Known<W>>,
    pub(super) links: Arena,
    queue: Queue<'a, W>,
    heuristic: H,
    context: &'a W::Context,
    has_heuristic: bool,
    /// Whether a state was left out because its cost and its heuristic overflowed together.
    has_lost_estimates: bool,
}

impl<'a, M, W, H> BestFirst<'a, M, W, H>
where
    M: AnyRule<W>,
    W: Selective,
    H: FnMut(&M::State) -> Option<W>,
{
    /// A search with no starts yet.
    pub(super) fn empty(tally: &'a Tally<M, W>, heuristic: H, gauge: Gauge<'a>) -> Self {
        let (context, (known, links)) = (&tally.context, Default::default());
        let queue = Queue::new(context);
        let (has_heuristic, has_lost_estimates) = (false, false);
        let ways =
            Ways { known, links, queue, heuristic, context, has_heuristic, has_lost_estimates };
        let (step, meter) = (tally.coming_step(), gauge.budget().meter());
        Self { step, gauge, ways, meter, pending: Vec::new(), soonest: u64::MAX }
    }

    pub(super) fn new(
        tally: &'a Tally<M, W>,
        heuristic: H,
        gauge: Gauge<'a>,
    ) -> Result<Self, GaveUp> {
        let mut search = Self::empty(tally, heuristic, gauge);
        search.start(tally, |_| true)?;
        Ok(search)
    }

    /// Opens those of the tally's states whose place among them `is_allowed`.
    pub(super) fn start(
        &mut self,
        tally: &Tally<M, W>,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Result<(), GaveUp> {
        for (choice, (state, cost)) in tally.iter().enumerate() {
            check_known(cost)?;
            if is_allowed(choice) {
                let (hash, link) = (hash(state), Link::start(choice));
                let way = Way {
                    state: state.clone(),
                    hash,
                    cost: cost.clone(),
                    link,
                    has_advanced: false,
                };
                self.ways.offer(way, &mut self.gauge)?;
                self.gauge.tick()?;
            }
        }
        Ok(())
    }

    /// Adds a new state that is never expanded, and that no way as costly can pass through.
    pub(super) fn add_closed(&mut self, state: M::State, cost: W, link: Link) {
        self.gauge.charge(1, StateMap::<M::State, Known<W>>::ENTRY_BYTES);
        self.ways.known.insert(state, Known { cost: self.gauge.keep(cost), is_open: false });
        self.ways.links.push(link, &mut self.gauge);
    }

    /// Takes the most promising open node.
    #[inline]
    pub(super) fn close_next(&mut self) -> Result<Option<usize>, GaveUp> {
        loop {
            let can_wait = self.pending.len() < MOST_PENDING
                && self.ways.known.len() >= LARGE_TABLE
                && self.ways.queue.has_key_within(self.soonest);
            if !can_wait {
                self.offer_pending()?;
            }
            let Some(node) = self.ways.queue.pop() else { return Ok(None) };
            self.gauge.release(0, Queue::<W>::ENTRY_BYTES);
            // A node is queued again with each improvement, and only its first turn counts.
            if mem::take(&mut self.ways.known.value_mut(node).is_open) {
                return Ok(Some(node));
            }
        }
    }

    #[inline]
    fn offer_pending(&mut self) -> Result<(), GaveUp> {
        if self.ways.known.len() >= LARGE_TABLE {
            self.pending.iter().for_each(|way| self.ways.known.prefetch_entry(way.hash));
        }
        for way in self.pending.drain(..) {
            self.ways.offer(way, &mut self.gauge)?;
            self.gauge.check()?;
        }
        self.soonest = u64::MAX;
        Ok(())
    }

    /// Pays one step, and makes each move out of `node` whose choice `is_allowed`.
    #[inline]
    pub(super) fn expand(
        &mut self,
        node: usize,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Result<(), GaveUp> {
        self.meter.step()?;
        let Self { ways, pending, soonest, .. } = self;
        let ((state, Known { cost: so_far, .. }), mut fault) = (&ways.known.entries()[node], None);
        self.step.expand(state, &mut self.gauge, |next, gauge| {
            if !next.is_possible() || !is_allowed(next.choice) {
                return;
            }
            let cost = match after_move(so_far, next.weight.as_ref(), ways.context) {
                Ok(cost) => cost,
                Err(cause) => return fault = Some(cause),
            };
            let (hash, link) = (hash(&next.to), Link::new(node, next.choice));
            ways.known.prefetch_slot(hash);
            *soonest = cost.sort_key(Private).unwrap_or(0).min(*soonest);
            if pending.len() == pending.capacity() {
                gauge.charge(0, size_of_val(pending.as_slice()));
            }
            pending.push(Way { state: next.to, hash, has_advanced: cost != *so_far, cost, link });
        })?;
        // A heuristic is asked only about ways that are kept, so any of these may be next in turn.
        if self.ways.has_heuristic {
            self.soonest = self.ways.queue.last_key();
        }
        fault.map_or(Ok(()), Err)
    }

    /// Searches on to the first node that `is_last` accepts, given its state and its cost.
    pub(super) fn run_until(
        &mut self,
        mut is_last: impl FnMut(&M::State, &W) -> bool,
    ) -> Result<Option<usize>, GaveUp> {
        while let Some(node) = self.close_next()? {
            if is_last(self.state(node), self.cost(node)) {
                return Ok(Some(node));
            }
            self.expand(node, |_| true)?;
        }
        Ok(None)
    }

    /// Searches on to the first accepted node. `None` means that there is no path.
    pub(super) fn find(
        &mut self,
        mut accept: impl FnMut(&M::State) -> bool,
    ) -> Result<Option<usize>, GaveUp> {
        match self.run_until(|state, _| accept(state))? {
            None if self.has_lost_ways() => Err(GaveUp::Overflow),
            end => Ok(end),
        }
    }

    /// Whether an overflow has kept the search from some state.
    pub(super) fn has_lost_ways(&self) -> bool {
        let mut costs = self.ways.known.entries().iter().map(|(_, known)| &known.cost);
        self.ways.has_lost_estimates || costs.any(W::has_overflowed)
    }

    #[inline]
    pub(super) fn state(&self, node: usize) -> &M::State {
        self.ways.known.state(node)
    }

    #[inline]
    pub(super) fn cost(&self, node: usize) -> &W {
        &self.ways.known.entries()[node].1.cost
    }

    pub(super) fn path(&self, end: usize) -> Path<M::State> {
        self.ways.links.path(end, |node| self.state(node).clone())
    }
}

impl<S: Eq + Hash, W: Selective, H: FnMut(&S) -> Option<W>> Ways<'_, S, W, H> {
    /// Records a way into `state` and opens that, if the way is the best so far.
    #[inline(always)]
    fn offer(&mut self, way: Way<S, W>, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let Way { state, hash, cost, link, has_advanced } = way;
        if cost.is_zero() {
            return Ok(());
        }
        let is_lost = cost.has_overflowed();
        let create = |()| Known { cost: cost.clone(), is_open: !is_lost };
        let node = self.known.upsert_hashed(state, hash, (), create, |_, ()| {});
        if node == self.links.len() {
            gauge.charge(1, StateMap::<S, Known<W>>::ENTRY_BYTES + cost.heap_bytes());
            self.links.push(link, gauge);
            if is_lost {
                return Ok(());
            }
        } else {
            let known = self.known.value_mut(node);
            if is_lost
                || !(is_better(&cost, &known.cost, self.context) || known.cost.has_overflowed())
            {
                return Ok(());
            }
            gauge.resize(known.cost.heap_bytes(), cost.heap_bytes());
            *known = Known { cost: cost.clone(), is_open: true };
            self.links.relink(node, link);
        }
        let rest = (self.heuristic)(self.known.state(node));
        self.has_heuristic = rest.is_some();
        let priority = estimate(&cost, rest, self.context)?;
        if priority.has_overflowed() {
            self.has_lost_estimates = true;
        } else if !priority.is_zero() {
            gauge.charge(0, Queue::<W>::ENTRY_BYTES);
            self.queue.push(priority, node, has_advanced);
        }
        Ok(())
    }
}
