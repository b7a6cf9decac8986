//! Turns the choices of a solution back into its states, and holds the bound to it.

use super::error::{OptimizeError, WrongBound};
use super::model::{Model, SumOf};
use super::sum::Sum;
use crate::engine::path::Path;
use crate::engine::watch::Unwatched;
use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) type Fault<P> = OptimizeError<<P as Model>::State, <P as Model>::Weight>;

/// The path that makes these choices, of which the first is among the `starts`, at this `cost`.
pub(super) fn replay<P: Model>(
    model: &P,
    starts: &[(P::State, SumOf<P>)],
    choices: &[usize],
    cost: SumOf<P>,
) -> Result<Path<P::State>, Fault<P>> {
    let (start, mut so_far) = starts[choices[0]].clone();
    let (mut states, mut weights) = (Vec::from([start]), Vec::new());
    for (depth, &choice) in choices[1..].iter().enumerate() {
        let mut chosen = None;
        let Ok(()) = model.step(depth as u64).expand(&states[depth], &mut Unwatched, |next, _| {
            if next.choice == choice {
                chosen = Some(next);
            }
        });
        let next = chosen.ok_or(OptimizeError::UnstableMoves)?;
        let weight = next.weight.map_or(Ok(Some(Sum::ZERO)), Sum::of)?;
        let weight = weight.ok_or(OptimizeError::UnstableMoves)?;
        so_far = so_far.checked_add(weight).ok_or(OptimizeError::UnstableMoves)?;
        states.push(next.to);
        weights.push(weight);
    }
    let path = Path::new(states.into_iter().zip(choices.iter().copied()));
    if so_far != cost || !model.accepts(path.end()) {
        return Err(OptimizeError::UnstableMoves);
    }
    if model.has_bound() { check_bound(model, path, &weights, cost) } else { Ok(path) }
}

/// Fails at the last state whose bound promises less than the rest of the path delivers. That is
/// the smallest case of the mistake.
fn check_bound<P: Model>(
    model: &P,
    path: Path<P::State>,
    weights: &[SumOf<P>],
    cost: SumOf<P>,
) -> Result<Path<P::State>, Fault<P>> {
    let magnitude = weights.iter().map(|weight| weight.to_f64().abs()).sum();
    let mut rest = Sum::ZERO;
    for (position, &weight) in weights.iter().enumerate().rev() {
        let Some(longer) = rest.checked_add(weight) else { break };
        rest = longer;
        // The bound's own sum is rounded too, and may have more terms than the path.
        let is_wrong =
            |bound: &SumOf<P>| bound.is_clearly_worse(rest, magnitude, weights.len() + 64);
        if let Some(bound) = model.rest(&path.states()[position])?.filter(is_wrong) {
            let [weight, bound, rest] = [cost, bound, rest].map(Sum::weight);
            let wrong = WrongBound { path, weight, position, bound, rest };
            return Err(OptimizeError::WrongBound(Box::new(wrong)));
        }
    }
    Ok(path)
}
