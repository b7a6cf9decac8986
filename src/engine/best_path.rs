//! The best path under a weight that picks one way over another.

use super::any_rule::AnyRule;
use super::state_map::StateMap;
use super::watch::Watch;
use super::{Path, Tally};
use crate::weight::Selective;
use crate::{Budget, GaveUp};
use alloc::borrow::Cow;
use alloc::vec::Vec;

/// The best way into a state: the state before it, by its place in its stage, and the move.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    choice: usize,
}

type Best<S, W> = StateMap<S, (W, Link)>;
pub(super) type Found<S, W> = Option<(Path<S>, W)>;

pub(super) fn find<M: AnyRule<W>, W: Selective>(
    tally: &Tally<M, W>,
    moves: u64,
    mut accept: impl FnMut(&M::State) -> bool,
    budget: &Budget,
) -> Result<Found<M::State, W>, GaveUp> {
    let context: &W::Context = &tally.context;
    let bytes_each: usize = StateMap::<M::State, Link>::ENTRY_BYTES;
    let mut current: Best<M::State, W> = (tally.iter().enumerate())
        .map(|(i, (state, weight))| {
            (state.clone(), (weight.clone(), Link { parent: 0, choice: i }))
        })
        .collect();
    let mut history: Vec<Vec<(M::State, Link)>> = Vec::new();
    let mut held: usize = current.len();
    for done in 0..moves {
        if current.is_empty() {
            return Ok(None);
        }
        budget.report(done, moves);
        budget.spend(1)?;
        let step: u64 = tally.steps.saturating_add(done);
        let mut next: Best<M::State, W> = StateMap::default();
        for (parent, (state, (weight, _))) in current.entries().iter().enumerate() {
            budget.poll(parent, held + next.len(), bytes_each)?;
            let mut choice: usize = 0;
            tally.moves.spread(step, state, weight, context, |state, weight| {
                let link = Link { parent, choice };
                choice += 1;
                if !weight.is_zero() {
                    let create = |weight: Cow<W>| (weight.into_owned(), link);
                    next.upsert(state, weight, create, |best, weight| {
                        keep_better(best, &weight, link, context);
                    });
                }
            });
        }
        held += next.len();
        budget.allow(held, bytes_each)?;
        history.push(
            current.into_entries().into_iter().map(|(state, (_, link))| (state, link)).collect(),
        );
        current = next;
    }

    let mut best: (W, Option<usize>) = (W::zero(context), None);
    for (index, (state, (weight, _))) in current.entries().iter().enumerate() {
        if accept(state) {
            keep_better(&mut best, weight, Some(index), context);
        }
    }
    let (weight, Some(end)) = best else { return Ok(None) };
    if weight.has_overflowed() {
        return Err(GaveUp::Overflow);
    }
    budget.report(1, 1);
    history
        .push(current.into_entries().into_iter().map(|(state, (_, link))| (state, link)).collect());
    Ok(Some((trace_back(history, end), weight)))
}

/// The sum of two selective weights is one of them, so a change means that the new one won.
pub(super) fn keep_better<W: Selective, T>(
    best: &mut (W, T),
    weight: &W,
    way: T,
    context: &W::Context,
) -> bool {
    let before: W = best.0.clone();
    best.0.plus(weight, context);
    let has_won: bool = best.0 != before;
    if has_won {
        best.1 = way;
    }
    has_won
}

fn trace_back<S>(history: Vec<Vec<(S, Link)>>, mut index: usize) -> Path<S> {
    Path::from_reversed(history.into_iter().rev().map(|mut stage| {
        let (state, link) = stage.swap_remove(index);
        index = link.parent;
        (state, link.choice)
    }))
}
