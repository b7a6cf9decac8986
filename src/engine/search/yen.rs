//! The k cheapest paths without loops: Yen's algorithm, with Lawler's partition of the rest.

use super::best_first::{BestFirst, no_heuristic};
use super::order::Priority;
use crate::budget::{Budget, Gauge, GaveUp, owned_bytes};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin};
use crate::engine::table::{Path, StateSet, Tables};
use crate::weight::{Selective, Weight};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::Hash;

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
    /// Finds the `k` cheapest paths to a state for which `accept` returns true, with their costs,
    /// cheapest first. It returns fewer if there are not that many.
    ///
    /// No path visits a state twice, unless the moves depend on the step, and each ends at the
    /// first accepted state that it meets.
    ///
    /// This is Yen's algorithm, which runs [`dijkstra`](Self::dijkstra) up to once for each move of
    /// each path that it returns. If infinitely many states can be reached, the search for a detour
    /// that does not exist can use up the budget. For paths of one fixed length,
    /// [`Trellis::best_paths`](crate::engine::Trellis::best_paths) is far quicker.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let roads = [
    ///     ('A', 'B', 1),
    ///     ('A', 'C', 4),
    ///     ('B', 'A', 1),
    ///     ('B', 'C', 1),
    ///     ('B', 'D', 7),
    ///     ('C', 'D', 2),
    /// ];
    /// let drive = weighted_rule(|at: char| {
    ///     roads.iter().filter(move |road| road.0 == at).map(|&(_, to, km)| (to, MinPlus::new(km)))
    /// });
    /// let routes = drive.tally(['A']).k_cheapest_paths(5, |&at| at == 'D', &Budget::new())?;
    /// let routes = Vec::from_iter(
    ///     routes.iter().map(|(path, km)| format!("{}: {km}", String::from_iter(path))),
    /// );
    /// assert_eq!(routes, ["ABCD: 4", "ACD: 6", "ABD: 8"]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`dijkstra`](Self::dijkstra) does. The steps of all the searches add up.
    #[doc(alias("yen", "k shortest paths"))]
    pub fn k_cheapest_paths(
        &self,
        k: usize,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Vec<(Path<M::State>, W)>, GaveUp>
    where
        W: Selective,
    {
        let ((origin, mut gauge), limit) = (self.origin(budget)?, self.limit.as_ref());
        if M::IS_STEADY {
            return yen(&origin, k, accept, limit, &mut gauge);
        }
        let found =
            yen(&origin.timed(&mut gauge)?, k, |(state, _)| accept(state), limit, &mut gauge)?;
        Ok(found.into_iter().map(|(path, cost)| (path.map(|(state, _)| state), cost)).collect())
    }
}

/// A state of a path, with the choice that led to it and the cost so far.
type Hop<S, W> = (S, usize, W);

/// The best of the paths that share their first `shared` states with the path number `parent`, and
/// whose next choice is not banned.
struct Candidate<S, W> {
    parent: usize,
    shared: usize,
    banned: Vec<usize>,
    /// The hops after those that are shared.
    rest: Vec<Hop<S, W>>,
}

impl<S: Hash, W> Candidate<S, W> {
    fn bytes(&self) -> usize {
        let states: usize = self.rest.iter().map(|(state, ..)| owned_bytes(state)).sum();
        states
            + size_of_val(self.rest.as_slice())
            + size_of_val(self.banned.as_slice())
            + 2 * size_of::<(Self, W, u64, usize)>()
    }
}

/// The path that was found last, which others may leave after its first `shared` states or later.
struct Last<'p, S, W> {
    hops: &'p [Hop<S, W>],
    /// The states of `hops`, in their order.
    places: StateSet<S>,
    shared: usize,
    banned: Vec<usize>,
}

impl<S: Eq + Hash, W> Last<'_, S, W> {
    /// Whether a detour after so many shared hops may visit a state.
    fn is_free(&self, state: &S, shared: usize) -> bool {
        self.places.place_of(state).is_none_or(|place| place >= shared)
    }
}

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn yen<M: AnyRule<W>, W: Selective>(
    origin: &Origin<M, W>,
    k: usize,
    mut accept: impl FnMut(&M::State) -> bool,
    limit: Option<&W>,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<(Path<M::State>, W)>, GaveUp> {
    let mut waiting = BTreeMap::<Priority<'_, W>, Candidate<M::State, W>>::new();
    let mut found: Vec<Vec<Hop<M::State, W>>> = Vec::new();
    let (mut shared, mut banned, mut turn, mut has_overflowed) = (0, Vec::new(), 0, false);
    let mut search = BestFirst::empty(origin, no_heuristic, limit, gauge.clone());
    while found.len() < k {
        let (wanted, hops) = (k - found.len(), found.last().map_or(&[][..], Vec::as_slice));
        let (places, _) =
            StateSet::numbered(hops.iter().map(|(state, ..)| state.clone()), &mut gauge.clone())?;
        let last = Last { hops, places, shared, banned };
        // Late splits come first: they are short searches, and set a limit for the others.
        for shared in (shared..hops.len().max(1)).rev() {
            let to_beat = waiting
                .last_key_value()
                .filter(|_| waiting.len() == wanted)
                .map(|(rank, _)| &rank.weight);
            // No detour can beat the path that it leaves.
            if to_beat.is_some() && to_beat == hops.last().map(|(.., cost)| cost) {
                break;
            }
            search.clear(gauge.clone())?;
            match detour(&mut search, origin, (&last, shared), to_beat, &mut accept)? {
                Some((rest, banned)) => {
                    let weight = rest[rest.len() - 1].2.clone();
                    let candidate =
                        Candidate { parent: found.len().wrapping_sub(1), shared, banned, rest };
                    gauge.count(candidate.rest.len())?;
                    gauge.own(candidate.bytes())?;
                    turn += 1;
                    waiting.insert(Priority { weight, turn, context: &origin.context }, candidate);
                }
                None => {
                    has_overflowed |= search.has_lost_paths(|state| last.is_free(state, shared))
                }
            }
            if waiting.len() > wanted
                && let Some((_, dropped)) = waiting.pop_last()
            {
                gauge.release(dropped.rest.len(), 0);
                gauge.disown(dropped.bytes());
            }
        }
        let Some((_, best)) = waiting.pop_first() else {
            if has_overflowed {
                return Err(GaveUp::Overflow);
            }
            break;
        };
        let first = found.get(best.parent).map_or(&[][..], |parent| &parent[..best.shared]);
        gauge.count(first.len())?;
        gauge.own(first.iter().map(|(state, ..)| owned_bytes(state)).sum())?;
        let hops = gauge.collect(first.iter().cloned().chain(best.rest))?;
        gauge.push(&mut found, hops)?;
        (shared, banned) = (best.shared, best.banned);
    }
    let into_path = |hops: Vec<Hop<M::State, W>>| {
        let cost = hops[hops.len() - 1].2.clone();
        (Path::new(hops.into_iter().map(|(state, choice, _)| (state, choice))), cost)
    };
    Ok(found.into_iter().map(into_path).collect())
}

/// The rest of the best path that leaves `last` after `shared` states, if it is better than
/// `to_beat`, and the choices that it could not make there.
#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn detour<M: AnyRule<W>, W: Selective>(
    search: &mut BestFirst<'_, M, W, impl FnMut(&M::State) -> Result<Option<W>, GaveUp>>,
    origin: &Origin<M, W>,
    (last, shared): (&Last<'_, M::State, W>, usize),
    to_beat: Option<&W>,
    accept: &mut impl FnMut(&M::State) -> bool,
) -> Result<Option<(Vec<Hop<M::State, W>>, Vec<usize>)>, GaveUp> {
    let mut banned = Vec::from_iter(last.hops.get(shared).map(|&(_, choice, _)| choice));
    banned.extend(last.banned.iter().filter(|_| shared == last.shared));
    banned.sort_unstable();
    let is_allowed = |choice: usize| banned.binary_search(&choice).is_err();
    if let Some((state, _, cost)) = shared.checked_sub(1).map(|place| &last.hops[place]) {
        search.start(state.clone(), cost.clone(), 0)?;
        if let Some(node) = search.close_next()? {
            search.expand(node, is_allowed)?;
        }
    } else {
        for (choice, (state, cost)) in
            origin.starts.iter().enumerate().filter(|&(choice, _)| is_allowed(choice))
        {
            search.start(state.clone(), cost.clone(), choice)?;
        }
    }
    let is_within =
        |cost: &W| to_beat.is_none_or(|to_beat| cost.is_better(to_beat, &origin.context));
    while let Some(node) = search.close_next()?.filter(|&node| is_within(search.cost(node))) {
        if !last.is_free(search.state(node), shared) {
            continue;
        }
        if !accept(search.state(node)) {
            search.expand(node, |_| true)?;
            continue;
        }
        let (links, known) = (&search.best.links, &search.best.known);
        let hop = |node: usize| {
            (known.state(node).clone(), links.choice(node), known.value(node).cost.clone())
        };
        let mut rest = search
            .gauge
            .collect(links.ancestry(node).filter(|&node| shared == 0 || node > 0).map(hop))?;
        rest.reverse();
        return Ok(Some((rest, banned)));
    }
    Ok(None)
}
