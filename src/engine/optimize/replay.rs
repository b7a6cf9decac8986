//! Turns the choices of a solution back into its states, and holds the bound to it.

use super::model::{Model, SumOf};
use super::sum::Sum;
use crate::budget::{GaveUp, uncharged};
use crate::engine::error::ModelError;
use crate::engine::table::{Path, StateSet};
use alloc::format;
use alloc::vec::Vec;

pub(super) type Fault<P> = ModelError<<P as Model>::State>;

/// The path that makes these choices, of which the first is among the `starts`, at this `cost`.
pub(super) fn replay<P: Model>(
    model: &P,
    starts: &[(P::State, SumOf<P>)],
    choices: &[usize],
    cost: SumOf<P>,
) -> Result<Path<P::State>, Fault<P>> {
    let (path, weights, so_far) = follow(model, starts, choices)?;
    if so_far != cost || !model.accepts(path.end()) {
        return Err(GaveUp::UnstableMoves.into());
    }
    if model.has_bound() { check_bound(model, path, &weights) } else { Ok(path) }
}

/// The states of the first cycle on the path that makes these choices.
pub(super) fn cycle_on<P: Model>(
    model: &P,
    starts: &[(P::State, SumOf<P>)],
    choices: &[usize],
) -> Result<Vec<P::State>, GaveUp> {
    let (path, mut seen) = (follow(model, starts, choices)?.0, StateSet::default());
    for state in path {
        if let (first, false) = seen.meet(state, &mut uncharged())? {
            return Ok(seen.into_states().split_off(first));
        }
    }
    Ok(Vec::new())
}

/// The path, the weight of each of its moves, and its cost.
#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn follow<P: Model>(
    model: &P,
    starts: &[(P::State, SumOf<P>)],
    choices: &[usize],
) -> Result<(Path<P::State>, Vec<SumOf<P>>, SumOf<P>), GaveUp> {
    let (start, mut so_far) = starts[choices[0]].clone();
    let (mut states, mut weights) = (Vec::from([start]), Vec::new());
    for (depth, &choice) in choices[1..].iter().enumerate() {
        let mut chosen = None;
        model.step(depth as u64).for_each(&states[depth], |next| {
            if next.choice == choice {
                chosen = Some(next);
            }
        });
        let next = chosen.ok_or(GaveUp::UnstableMoves)?;
        let weight = next.weight.map_or(Ok(Some(Sum::ZERO)), Sum::of)?;
        let weight = weight.ok_or(GaveUp::UnstableMoves)?;
        so_far = so_far.checked_add(weight).ok_or(GaveUp::UnstableMoves)?;
        states.push(next.to);
        weights.push(weight);
    }
    Ok((Path::new(states.into_iter().zip(choices.iter().copied())), weights, so_far))
}

/// Fails at the last state whose bound promises less than the rest of the path delivers. That is
/// the smallest case of the mistake.
fn check_bound<P: Model>(
    model: &P,
    path: Path<P::State>,
    weights: &[SumOf<P>],
) -> Result<Path<P::State>, Fault<P>> {
    let magnitude = weights.iter().map(|weight| weight.to_f64().abs()).sum();
    let mut rest = Sum::ZERO;
    for (state, &weight) in path.iter().rev().zip([Sum::ZERO].iter().chain(weights.iter().rev())) {
        let Some(longer) = rest.checked_add(weight) else { break };
        rest = longer;
        let (rest_is, is_end) = (rest.to_f64(), core::ptr::eq(state, path.end()));
        let detail = match model.rest(state)? {
            None => "it calls a state of a solution a dead end".into(),
            // The bound's own sum is rounded too, and may have more terms than the path.
            Some(bound)
                if !is_end && bound.is_clearly_worse(rest, magnitude, weights.len() + 64) =>
            {
                format!(
                    "it allows nothing better than {}, but the rest of a solution comes to {rest_is}",
                    bound.to_f64()
                )
            }
            Some(_) => continue,
        };
        return Err(ModelError::new(GaveUp::WrongBound, [state.clone()]).with_detail(detail));
    }
    Ok(path)
}
