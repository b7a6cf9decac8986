//! The best path of any length up to a limit: Bellman and Ford's method, one stage a move.

use super::order::{BestEnd, unscored};
use crate::budget::{Budget, Gauge, GaveUp, MOST_STATES};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Explored, Found, Origin, ToScore, extended};
use crate::engine::table::{Arena, Link, Path, StateMap, Store, hash};
use crate::weight::rounding::{added_slack, slack_of, ties};
use crate::weight::{Ranked, Selective};
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter;

impl<M: AnyRule<W>, W: Ranked, K: Store<M::State>> Tally<M, W, K> {
    /// Finds the best path of at most `moves` moves to a state for which `accept` returns true,
    /// with its weight. Returns `None` if there is no such path.
    ///
    /// This is the Bellman-Ford algorithm, so costs may be negative. If none is,
    /// [`dijkstra`](Self::dijkstra) is quicker. Float costs that differ by no more than their
    /// rounding error tie, so a cycle whose costs cancel is no gain. If several paths are equally
    /// good, it is unspecified which one you get.
    ///
    /// Each round expands only the states that the last round improved, and the search ends when
    /// there are none. So if the states are finite, you can pass `u64::MAX` to allow any length.
    /// With a rule that depends on the step, every stage is kept until no state is left.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, weight::MinPlus, weighted_rule};
    ///
    /// let trades = |back: i32| weighted_rule(move |at: char| {
    ///     let moves = [('a', 'b', 4), ('b', 'c', -3), ('a', 'c', 2), ('c', 'b', back)];
    ///     moves.into_iter().filter(move |one| one.0 == at).map(|(_, to, cost)| (to, MinPlus::new(cost)))
    /// }).tally(['a']);
    /// let (path, cost) = trades(3).best_path_up_to(u64::MAX, |&at| at == 'c', &Budget::new())?.unwrap();
    /// assert_eq!((path.to_string(), cost.value()?), ("a -> b -> c".into(), 1));
    ///
    /// let error = trades(2).best_path_up_to(u64::MAX, |&at| at == 'c', &Budget::new()).unwrap_err();
    /// assert_eq!((error.cause(), error.states()), (&GaveUp::NegativeCycle, &['b', 'c'][..]));
    /// # Ok::<(), GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, where each round costs one step. It also fails if the weight
    /// of a path that might be the best overflows or is NaN.
    ///
    /// If `moves` is above 2 × 10⁹, which is longer than any path that can be held, a cycle that
    /// improves the path to an accepted state on every lap is a [`GaveUp::NegativeCycle`], and the
    /// error lists its states.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    #[doc(alias("cheapest path", "bellman ford", "bellman-ford", "spfa", "negative cycle"))]
    pub fn best_path_up_to(
        &self,
        moves: u64,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, ModelError<M::State>> {
        let (origin, mut gauge) = self.origin(budget)?;
        let origin = origin.converted::<ToScore<W>>(self.context.clone(), &mut gauge)?;
        let found = if M::IS_STEADY {
            bellman_ford(&origin, moves, accept, &mut gauge)?
        } else {
            let found = bellman_ford(
                &origin.timed(&mut gauge)?,
                moves,
                |(state, _)| accept(state),
                &mut gauge,
            );
            found.map_err(GaveUp::from)?.map(|(path, score)| (path.map(|(state, _)| state), score))
        };
        Ok(unscored(found)?)
    }
}

fn bellman_ford<M: AnyRule<W>, W: Selective>(
    origin: &Origin<M, W>,
    moves: u64,
    mut accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Found<M::State, W, ModelError<M::State>> {
    let context = &origin.context;
    let (mut search, mut next_look_for_cycles) = (Search::new(), 0);
    for (choice, (state, weight)) in origin.starts.iter().enumerate() {
        search.offer(
            state.clone(),
            (weight, slack_of(weight)),
            Link::start(choice),
            context,
            gauge,
        )?;
    }
    let mut improved = Vec::new();
    for _ in 0..moves {
        // The weights are taken first, or one stage could make several moves.
        search.begin_stage(&mut improved, gauge)?;
        if improved.is_empty() {
            break;
        }
        gauge.budget().spend(1)?;
        for (node, so_far, slack) in improved.drain(..) {
            origin.step(0).expand(&search.state(node).clone(), gauge, |next, gauge| {
                let weight = extended(&so_far, next.weight.as_ref(), context);
                let slack = slack + added_slack(&so_far, next.weight.as_ref(), &weight);
                search.offer(
                    next.to,
                    (&weight, slack),
                    Link::new(node, next.choice),
                    context,
                    gauge,
                )
            })?;
        }
        if W::GAINS_REPEAT && moves > MOST_STATES && search.links.len() >= next_look_for_cycles {
            next_look_for_cycles = search.links.len() + 2 * search.best.len();
            give_up_cycles(origin, &mut search, &mut accept, gauge)?;
        }
    }
    let mut best = BestEnd::new(context);
    for (state, known) in search.best.entries() {
        if let Some(node) = known.node.filter(|_| accept(state)) {
            best.offer(node, &known.weight, context);
        }
    }
    let Some((end, weight)) = best.checked()? else { return Ok(None) };
    Ok(Some((search.links.path(end, |node| search.state(node).clone(), gauge)?, weight)))
}

/// Fails if a cycle of gains leads to an accepted state, and else drops all that it leads to.
fn give_up_cycles<M: AnyRule<W>, W: Selective>(
    origin: &Origin<M, W>,
    search: &mut Search<M::State, W>,
    mut accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Result<(), ModelError<M::State>> {
    let on_cycles = search.places_on_cycles(&mut gauge.clone())?;
    let mut downstream = Explored::new(
        on_cycles.iter().map(|&place| search.best.state(place).clone()),
        gauge.clone(),
    )?;
    while !downstream.is_whole() {
        let first = downstream.edges.sources();
        let Some(offset) = downstream.newest().position(&mut accept) else {
            downstream.grow(origin.step(0), &origin.context)?;
            continue;
        };
        // Each node but a start was found from an earlier one, so this leads back to its cycle.
        let mut node = first + offset;
        for source in (0..first).rev() {
            if node >= on_cycles.len()
                && source < node
                && downstream.edges.from(source).any(|edge| edge.target == node)
            {
                node = source;
            }
        }
        return Err(ModelError::new(GaveUp::NegativeCycle, search.cycle_through(on_cycles[node])));
    }
    for state in downstream.states.into_states() {
        search.known(state, &origin.context, gauge)?.1.is_dropped = true;
    }
    Ok(())
}

struct Known<W> {
    weight: W,
    /// A bound on the weight's rounding error.
    slack: f64,
    /// The node of the path that has this weight.
    node: Option<usize>,
    is_dropped: bool,
}

/// A node is a path to a state that was, at its stage, the best one known.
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

    /// Nodes count as the states of this search, so an entry of `best` does not.
    fn known(
        &mut self,
        state: S,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(usize, &mut Known<W>), GaveUp> {
        let (hash, unknown) = (
            hash(&state),
            Known { weight: W::zero(context), slack: 0.0, node: None, is_dropped: false },
        );
        let (place, is_new) = self.best.insert_hashed(state, hash, |_| Ok(unknown), gauge)?;
        gauge.release(is_new.into(), 0);
        Ok((place, self.best.value_mut(place)))
    }

    /// Records a path if it is the best so far.
    fn offer(
        &mut self,
        state: S,
        (weight, slack): (&W, f64),
        link: Link,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if weight.is_zero() {
            return Ok(());
        }
        let (stage_start, new_node) = (self.stage_start, self.links.len());
        let (place, known) = self.known(state, context, gauge)?;
        if known.is_dropped
            || !weight.is_better(&known.weight, context)
            || ties(weight, &known.weight, slack)
        {
            return Ok(());
        }
        gauge.plus(&mut known.weight, weight, context)?;
        known.slack = slack;
        // Nothing has gone on from a node of this stage yet, so a better path takes its place.
        if let Some(beaten) = known.node.filter(|&node| node >= stage_start) {
            self.links.relink(beaten, link);
            return Ok(());
        }
        known.node = Some(new_node);
        gauge.count(1)?;
        gauge.push(&mut self.places, place as u32)?;
        self.links.push(link, gauge)
    }

    /// Lists the nodes of the last stage, with their weights and slacks.
    fn begin_stage(
        &mut self,
        improved: &mut Vec<(usize, W, f64)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        for node in core::mem::replace(&mut self.stage_start, self.links.len())..self.links.len() {
            let known = self.best.value(self.places[node] as usize);
            if !known.is_dropped {
                gauge.push(improved, (node, known.weight.clone(), known.slack))?;
            }
        }
        Ok(())
    }

    /// The place of the state before this one on its best path.
    fn parent(&self, place: usize) -> Option<usize> {
        let known = self.best.value(place);
        let node = known.node.filter(|_| !known.is_dropped && !known.weight.has_overflowed())?;
        Some(self.places[self.links.parent(node)?] as usize)
    }

    /// One place of each cycle that the best paths form. Every link of such a cycle was once an
    /// improvement, so the whole of it is a gain.
    fn places_on_cycles(&self, gauge: &mut Gauge<'_>) -> Result<Vec<usize>, GaveUp> {
        const UNSEEN: u32 = u32::MAX;
        let (mut walked_from, mut found) = (gauge.filled(UNSEEN, self.best.len())?, Vec::new());
        for first in 0..self.best.len() {
            let mut at = Some(first);
            while let Some(place) = at.filter(|&place| walked_from[place] == UNSEEN) {
                walked_from[place] = first as u32;
                at = self.parent(place);
            }
            if let Some(place) = at.filter(|&place| walked_from[place] == first as u32) {
                gauge.push(&mut found, place)?;
            }
        }
        Ok(found)
    }

    /// The states of a cycle in the order of its moves, from the one that was found first.
    fn cycle_through(&self, place: usize) -> impl Iterator<Item = S> {
        let lap =
            iter::successors(Some(place), |&at| self.parent(at).filter(|&before| before != place));
        let mut places = Vec::from_iter(lap);
        places.reverse();
        let first = (0..places.len()).min_by_key(|&at| places[at]).unwrap_or(0);
        places.rotate_left(first);
        places.into_iter().map(|place| self.best.state(place).clone())
    }
}
