//! The best path of any length up to a limit: Bellman and Ford's method, one stage a move.

use crate::budget::{Budget, Gauge, GaveUp, MOST_STATES};
use crate::engine::arena::{Arena, Link};
use crate::engine::graph::Explored;
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateMap;
use crate::engine::step::extended;
use crate::engine::tally::Tally;
use crate::engine::trellis::{BestEnd, Lengths};
use crate::engine::watch::{Watch, listed_bytes};
use crate::weight::Selective;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

impl<M: AnyRule<W>, W: Selective> Tally<M, W> {
    /// Finds the best path of at most `moves` moves to a state for which `accept` returns true,
    /// with its weight. Returns `None` if there is no such path.
    ///
    /// This is the Bellman-Ford algorithm, so costs may be negative. If none is,
    /// [`dijkstra`](Self::dijkstra) is quicker. If several paths are equally good, it is
    /// unspecified which one you get.
    ///
    /// Each round expands only the states that the last round improved, and the search ends when
    /// there are none. So if the states are finite, you can pass `u64::MAX` to allow any length.
    /// With a rule that depends on the step, every stage is kept until no state is left.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let flights =
    ///     [("LHR", "JFK", 900), ("LHR", "KEF", 200), ("KEF", "JFK", 300), ("KEF", "LHR", 150)];
    /// let fly = weighted_rule(|at: &str| {
    ///     flights
    ///         .iter()
    ///         .filter(move |flight| flight.0 == at)
    ///         .map(|&(_, to, fare)| (to, MinPlus::new(fare)))
    /// });
    /// let (trips, budget) = (fly.tally(["LHR"]), Budget::new());
    /// let (trip, fare) = trips.best_path_up_to(u64::MAX, |&at| at == "JFK", &budget)?.unwrap();
    /// assert_eq!((trip.states(), fare.get()?), (&["LHR", "KEF", "JFK"][..], Some(500)));
    /// assert_eq!(
    ///     trips.best_path_up_to(1, |&at| at == "JFK", &budget)?.unwrap().1.get()?,
    ///     Some(900)
    /// );
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, where each round costs one step. It also fails if the weight
    /// of a path that might be the best overflows or is NaN.
    ///
    /// If `moves` is above 2 × 10⁹, which is longer than any path that can be held, a cycle that
    /// improves the path to an accepted state on every lap is reported as
    /// [`GaveUp::NegativeCycle`].
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    #[doc(alias("cheapest path", "bellman ford", "bellman-ford", "spfa", "negative cycle"))]
    pub fn best_path_up_to(
        &self,
        moves: u64,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        if !M::IS_STEADY {
            return self.best_path_of(Lengths::UpTo(moves), accept, budget);
        }
        let (context, gauge) = (&self.context, &mut budget.gauge());
        let mut search = Search::new();
        for (choice, (state, weight)) in self.iter().enumerate() {
            search.offer(state.clone(), weight, Link::start(choice), context, gauge);
        }
        let mut next_look_for_cycles = 0;
        for _ in 0..moves {
            // The weights are taken first, or one stage could make several moves.
            let improved = search.begin_stage();
            if improved.is_empty() {
                break;
            }
            budget.spend(1)?;
            for (node, weight) in improved {
                let state = search.state(node).clone();
                self.coming_step().expand(&state, gauge, |next, gauge| {
                    let weight = extended(&weight, next.weight.as_ref(), context);
                    search.offer(next.to, &weight, Link::new(node, next.choice), context, gauge);
                })?;
            }
            if W::GAINS_REPEAT && moves > MOST_STATES && search.links.len() >= next_look_for_cycles
            {
                next_look_for_cycles = search.links.len() + 2 * search.best.len();
                self.give_up_cycles(&mut search, &mut accept, gauge)?;
            }
        }
        let mut best = BestEnd::new(context);
        for (state, known) in search.best.entries() {
            if let Some(node) = known.node.filter(|_| accept(state)) {
                best.offer(node, &known.weight, context);
            }
        }
        best.into_path(&search.links, |node| search.state(node).clone())
    }

    /// Fails if a cycle of gains leads to an accepted state, and else drops all that it leads to.
    fn give_up_cycles(
        &self,
        search: &mut Search<M::State, W>,
        mut accept: impl FnMut(&M::State) -> bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let mut downstream = Explored::new(search.states_on_cycles(), gauge.clone());
        while !downstream.is_whole() {
            if downstream.newest().any(&mut accept) {
                return Err(GaveUp::NegativeCycle);
            }
            downstream.grow(self.coming_step(), &self.context)?;
        }
        for (state, ()) in downstream.states.into_entries() {
            search.known(state, &self.context, gauge).1.is_dropped = true;
        }
        Ok(())
    }
}

struct Known<W> {
    weight: W,
    /// The node of the way that has this weight.
    node: Option<usize>,
    is_dropped: bool,
}

/// A node is a way into a state that was, at its stage, the best one known.
struct Search<S, W> {
    best: StateMap<S, Known<W>>,
    links: Arena,
    /// The place in `best` of each node's state.
    places: Vec<u32>,
    /// The first node of the stage that is being made.
    stage_start: usize,
}

impl<S: Clone + Eq + Hash, W: Selective> Search<S, W> {
    fn new() -> Self {
        Self {
            best: StateMap::default(),
            links: Arena::default(),
            places: Vec::new(),
            stage_start: 0,
        }
    }

    fn state(&self, node: usize) -> &S {
        self.best.state(self.places[node] as usize)
    }

    fn known(
        &mut self,
        state: S,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> (usize, &mut Known<W>) {
        let create = |()| {
            gauge.charge(0, StateMap::<S, Known<W>>::ENTRY_BYTES);
            Known { weight: W::zero(context), node: None, is_dropped: false }
        };
        let place = self.best.upsert(state, (), create, |_, ()| {});
        (place, self.best.value_mut(place))
    }

    /// Records a way if it is the best so far.
    fn offer(
        &mut self,
        state: S,
        weight: &W,
        link: Link,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) {
        if weight.is_zero() {
            return;
        }
        let (stage_start, new_node) = (self.stage_start, self.links.len());
        let (place, known) = self.known(state, context, gauge);
        if known.is_dropped || !gauge.improve(&mut known.weight, weight, context) {
            return;
        }
        // Nothing has gone on from a node of this stage yet, so a better way takes its place.
        if let Some(beaten) = known.node.filter(|&node| node >= stage_start) {
            self.links.relink(beaten, link);
        } else {
            known.node = Some(new_node);
            gauge.charge(1, listed_bytes::<u32>());
            self.places.push(place as u32);
            self.links.push(link, gauge);
        }
    }

    /// The nodes of the last stage, with their weights.
    fn begin_stage(&mut self) -> Vec<(usize, W)> {
        let nodes = core::mem::replace(&mut self.stage_start, self.links.len())..self.links.len();
        let known = nodes.map(|node| (node, &self.best.entries()[self.places[node] as usize].1));
        known
            .filter(|(_, known)| !known.is_dropped)
            .map(|(node, k)| (node, k.weight.clone()))
            .collect()
    }

    /// One state of each cycle that the best ways form. Every link of such a cycle was once an
    /// improvement, so the whole of it is a gain.
    fn states_on_cycles(&self) -> Vec<S> {
        let parent = |place: usize| {
            let known = &self.best.entries()[place].1;
            let node =
                known.node.filter(|_| !known.is_dropped && !known.weight.has_overflowed())?;
            Some(self.places[self.links.parent(node)?] as usize)
        };
        let mut walked_from: Vec<Option<usize>> = vec![None; self.best.len()];
        let mut found = Vec::new();
        for first in 0..self.best.len() {
            let mut at = Some(first);
            while let Some(place) = at.filter(|&place| walked_from[place].is_none()) {
                walked_from[place] = Some(first);
                at = parent(place);
            }
            if let Some(place) = at.filter(|&place| walked_from[place] == Some(first)) {
                found.push(self.best.state(place).clone());
            }
        }
        found
    }
}
