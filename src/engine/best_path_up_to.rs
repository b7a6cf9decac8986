//! The best path of any length up to a limit: Bellman and Ford's method, one stage a move.

use super::any_rule::{AnyRule, Steady};
use super::best_path::{Found, keep_better};
use super::state_map::StateSet;
use super::watch::Watch;
use super::{Path, Tally};
use crate::weight::Selective;
use crate::{Budget, GaveUp};
use alloc::vec::Vec;
use core::iter;

/// A way into a state that was, at its stage, the best one known.
#[derive(Clone, Copy)]
struct Arrival {
    state: usize,
    before: Option<usize>,
    choice: usize,
}

struct Search<S, W> {
    states: StateSet<S>,
    /// For each state, its best weight so far and the arrival that has it.
    best: Vec<(W, Option<usize>)>,
    arrivals: Vec<Arrival>,
}

impl<S: Clone + Eq + core::hash::Hash, W: Selective> Search<S, W> {
    /// Records a way if it is the best so far. A stage's arrivals start at `stage_start`.
    fn offer(
        &mut self,
        state: S,
        weight: &W,
        (before, choice): (Option<usize>, usize),
        stage_start: usize,
        context: &W::Context,
    ) {
        let state: usize = self.states.insert(state, ());
        self.best.resize(self.states.len(), (W::zero(context), None));
        let best: &mut (W, Option<usize>) = &mut self.best[state];
        // Nothing has gone on from an arrival of this stage yet, so a better one takes its place.
        let place: usize =
            best.1.filter(|&place| place >= stage_start).unwrap_or(self.arrivals.len());
        if keep_better(best, weight, Some(place), context) {
            let arrival = Arrival { state, before, choice };
            match self.arrivals.get_mut(place) {
                Some(beaten) => *beaten = arrival,
                None => self.arrivals.push(arrival),
            }
        }
    }

    fn state(&self, index: usize) -> &S {
        &self.states.entries()[index].0
    }
}

pub(super) fn find<M: AnyRule<W> + Steady, W: Selective>(
    tally: &Tally<M, W>,
    most_moves: u64,
    mut accept: impl FnMut(&M::State) -> bool,
    budget: &Budget,
) -> Result<Found<M::State, W>, GaveUp> {
    let context: &W::Context = &tally.context;
    let bytes_each: usize =
        StateSet::<M::State>::ENTRY_BYTES + 2 * size_of::<(W, Option<usize>, Arrival)>();
    let mut search = Search { states: StateSet::default(), best: Vec::new(), arrivals: Vec::new() };
    for (choice, (state, weight)) in tally.iter().enumerate() {
        search.offer(state.clone(), weight, (None, choice), 0, context);
    }
    let mut improved = 0..search.arrivals.len();
    for _ in 0..most_moves {
        if improved.is_empty() {
            break;
        }
        budget.spend(1)?;
        // The weights are taken first, or one stage could make several moves.
        let weight_at = |place: usize| search.best[search.arrivals[place].state].0.clone();
        let weights: Vec<W> = improved.clone().map(weight_at).collect();
        for (expanded, (before, weight)) in improved.clone().zip(weights).enumerate() {
            budget.poll(expanded, search.arrivals.len().max(search.states.len()), bytes_each)?;
            let (from, mut choice) = (search.state(search.arrivals[before].state).clone(), 0);
            tally.moves.spread(0, &from, &weight, context, |state, weight| {
                search.offer(state, &weight, (Some(before), choice), improved.end, context);
                choice += 1;
            });
        }
        improved = improved.end..search.arrivals.len();
    }

    let mut best: (W, Option<usize>) = (W::zero(context), None);
    for (state, (weight, arrival)) in search.states.states().zip(&search.best) {
        if arrival.is_some() && accept(state) {
            keep_better(&mut best, weight, *arrival, context);
        }
    }
    let (weight, Some(end)) = best else { return Ok(None) };
    if weight.has_overflowed() {
        return Err(GaveUp::Overflow);
    }
    let way =
        iter::successors(Some(search.arrivals[end]), |last| Some(search.arrivals[last.before?]));
    let hops = way.map(|arrival| (search.state(arrival.state).clone(), arrival.choice));
    Ok(Some((Path::from_reversed(hops), weight)))
}
